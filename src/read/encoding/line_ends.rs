//! CRLF and CR to LF.

/// A bit of a `u64` for each byte.
const BLOCK: usize = 64;

/// The same bytes with LF for each line end. They may be in any encoding that keeps ASCII.
///
/// A record's lines are so short that a search and a copy for each would cost a fifth of checking
/// it. So the CRs of a whole block are found at once, and every copy has one fixed length.
pub(crate) fn with_lf(mut bytes: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    // A second buffer for each batch would cost more in page faults than the copying does.
    let (length, mut written, mut block) = (bytes.len(), 0, [0; 2 * BLOCK]);
    for read in (0..length).step_by(BLOCK) {
        let (rest, size) = (&bytes[read..], BLOCK.min(length - read));
        let dropped = match rest.first_chunk() {
            Some(from) => copy_block(from, &mut block),
            None => copy_block(
                &std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)),
                &mut block,
            ),
        };
        match size {
            BLOCK => bytes[written..][..BLOCK].copy_from_slice(&block[..BLOCK]),
            _ => bytes[written..][..size].copy_from_slice(&block[..size]),
        }
        written += size - dropped;
    }
    bytes.truncate(written);
    bytes
}

/// Copies the first half of `from`, and says how many bytes that dropped.
fn copy_block(from: &[u8; 2 * BLOCK], to: &mut [u8; 2 * BLOCK]) -> usize {
    to[..BLOCK].copy_from_slice(&from[..BLOCK]);
    let (mut returns, mut dropped) = (carriage_returns(from), 0);
    while returns != 0 {
        let at = returns.trailing_zeros() as usize;
        returns &= returns - 1;
        // The remainder changes nothing, but shows the compiler that the copy is in bounds.
        let place = (at - dropped) % BLOCK;
        if from[at + 1] == b'\n' {
            to[place..place + BLOCK].copy_from_slice(&from[at + 1..at + 1 + BLOCK]);
            dropped += 1;
        } else {
            to[place] = b'\n';
        }
    }
    dropped
}

/// A bit for each CR in the first half.
fn carriage_returns(bytes: &[u8; 2 * BLOCK]) -> u64 {
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(bytes[at] == b'\r'));
    // The product has the low bit of each of eight bytes in its top byte.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let eights = flags.as_chunks().0.iter().rev();
    eights.fold(0, |bits, &eight| (bits << 8) | gather(eight))
}

#[test]
fn it_agrees_with_replacing() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let pieces = [
            "\r",
            "\n",
            "\r\n",
            "a",
            "\0",
            "\u{e}",
            "1. R: d6-e7",
            "Zoë’s ladder",
        ];
        let count = random.usize(..40);
        let text: String = (0..count).map(|_| pieces[random.usize(..8)]).collect();
        let expected = text.replace("\r\n", "\n").replace('\r', "\n");
        assert_eq!(with_lf(text.into_bytes()), expected.as_bytes());
    }
}
