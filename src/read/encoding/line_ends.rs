//! Converts CRLF and CR line ends to LF.

/// Most lines of a record are shorter than this.
const SHORT_LINE: usize = 32;

/// The same bytes with LF for each line end. They may be in any ASCII-compatible encoding.
///
/// It works in place, since the page faults of a second buffer would cost more than the copying.
pub(crate) fn with_lf(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut read = 0;
    let mut written = 0;
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        // A copy of constant length needs no call to `memmove`, which saves 5% of checking a CRLF
        // archive. The surplus bytes fall in the gap that the removed CRs have left.
        if length <= SHORT_LINE && written + SHORT_LINE <= read && read + SHORT_LINE <= bytes.len()
        {
            bytes.copy_within(read..read + SHORT_LINE, written);
        } else {
            bytes.copy_within(read..read + length, written);
        }
        read += length + 1;
        written += length;
        if bytes.get(read) != Some(&b'\n') {
            bytes[written] = b'\n';
            written += 1;
        }
    }
    bytes.drain(written..read);
    bytes
}

#[test]
fn it_agrees_with_replacing() {
    let pieces = ["\r", "\n", "\r\n", "a", "1. R: d6-e7", "Zoë’s ladder"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let count = random.usize(..400);
        let text: String = (0..count).map(|_| pieces[random.usize(..6)]).collect();
        let expected = text.replace("\r\n", "\n").replace('\r', "\n");
        assert_eq!(with_lf(text.into_bytes()), expected.as_bytes());
    }
}
