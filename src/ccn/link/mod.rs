//! A record packed into the end of a web address. `spec/links.md` defines it.

mod abbreviation;
mod find;
mod payload;

pub(crate) use find::{has_link, has_path_or_link, links, lone_link};

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::link::LinkFault;
use payload::{BLOCK_DIGITS, from_base62, to_base62};

/// What follows the `#`: the format's name and its version.
const MARK: &str = "ccn1";
/// The digits after the mark that say how many more follow.
const LENGTH_DIGITS: u32 = 4;
const HEADER_LENGTH: usize = MARK.len() + LENGTH_DIGITS as usize;

/// A link to a record in canonical notation. Any fragment of `base` is replaced.
pub(crate) fn write(base: &str, record: &str) -> Result<String, Diagnostic> {
    let payload = payload::pack(record)?;
    let length = u64::try_from(payload.len()).unwrap_or(u64::MAX);
    if length >= 62_u64.pow(LENGTH_DIGITS) {
        return Err(LinkFault::TooLarge.into());
    }
    let length = &to_base62(length)[BLOCK_DIGITS - LENGTH_DIGITS as usize..];
    let base = base.split('#').next().unwrap_or_default();
    Ok(format!("{base}#{MARK}{length}{payload}"))
}

/// How many characters follow the `#` of a link that starts with `digits`. None within its header.
fn stated_length(digits: &str) -> Option<usize> {
    let length = from_base62(digits.as_bytes().get(MARK.len()..HEADER_LENGTH)?)?;
    Some(HEADER_LENGTH + usize::try_from(length).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play::tests::seed_count;

    #[test]
    fn any_text_comes_back_exactly() {
        let pieces = "\n|\n1. |\n2. |\n3. |\n   |\n    |R: |c5|-|e7|1|é|x|{|\t|10. ";
        let pieces: Vec<&str> = pieces.split('|').collect();
        for seed in 0..seed_count(200, 3000) {
            let mut random = fastrand::Rng::with_seed(seed);
            let piece = |_| pieces[random.usize(..pieces.len())];
            let text: String = (0..seed % 60).map(piece).collect();
            let link = write("https://example.org/#old", &text).unwrap();
            let fragment = link.strip_prefix("https://example.org/#ccn1").unwrap();
            assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric()));
            assert_eq!(lone_link(&link).unwrap().unwrap(), text);
        }
    }

    #[test]
    fn no_cut_or_changed_link_gives_another_record() {
        let text = include_str!("../../../fixtures/ladder.ccn");
        let link = write("", text).unwrap();
        for at in 1 + MARK.len()..link.len() {
            let cut = lone_link(&link[..at]).unwrap().unwrap_err();
            assert!(cut.message().contains("cut short"), "{at}: {cut}");
            for digit in ["0", "z"] {
                let changed = [&link[..at], digit, &link[at + 1..]].concat();
                let read = links(&changed).remove(0).record;
                assert!(read.is_err() || read.unwrap() == text, "{changed}");
            }
        }
    }
}
