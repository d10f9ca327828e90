//! Finds the links in a text, even where a mail program or a forum has wrapped them.

use super::{HEADER_LENGTH, MARK, payload, stated_length};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::link::LinkFault;
use crate::ccn::notation::after_tag_or_comment;
use crate::ccn::parsers::paths::has_path;
use std::collections::BTreeMap;
use std::ops::Range;

/// A run of so many letters and digits is no word of prose.
const LONG_RUN: usize = 20;

const MOST_LINKS: usize = 10_000;

pub(crate) struct FoundLink {
    /// From its `#` to its last digit.
    pub range: Range<usize>,
    /// The record in notation.
    pub record: Result<String, Diagnostic>,
    /// Whether it is another link of the text again, or only the start of one.
    pub is_copy: bool,
}

impl FoundLink {
    fn new(range: Range<usize>, record: Result<String, LinkFault>) -> Self {
        Self {
            range,
            record: record.map_err(Diagnostic::from),
            is_copy: false,
        }
    }
}

/// The runs of letters and digits from the offset `at` on, which only spaces, line ends, quote
/// marks and invisible breaks may part.
fn runs(text: &str, mut at: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let is_gap = |c: char| c.is_whitespace() || ">\u{ad}\u{200b}".contains(c);
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start_matches(is_gap);
        let start = text.len() - rest.len();
        at = start + rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        (at > start).then_some(start..at)
    })
}

fn is_marked(text: &str, at: usize) -> bool {
    let mut runs = runs(text, at).map(|run| &text[run]);
    let start = runs.clone().flat_map(str::bytes).take(MARK.len());
    let is_later_version = |run: &str| {
        let version = run.strip_prefix("ccn").filter(|_| run.len() >= LONG_RUN);
        version.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()))
    };
    // `# ` starts a comment.
    !text[at..].starts_with(' ')
        && (start.eq(MARK.bytes()) || runs.next().is_some_and(is_later_version))
}

/// The `#` of each link. Link checkers write it as `%23`. A link in a tag or a comment is only text.
fn hash_signs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut at = memchr::memchr2(b'#', b'%', bytes).map_or(bytes.len(), |_| 0);
    std::iter::from_fn(move || {
        loop {
            let start = at + bytes[at..].iter().position(|byte| b"#%{[".contains(byte))?;
            let rest = &bytes[start..];
            at = start + if rest.starts_with(b"%23") { 3 } else { 1 };
            if let Some(after) = after_tag_or_comment(rest) {
                at = bytes.len() - after.len();
            } else if matches!(&text[start..at], "#" | "%23") && is_marked(text, at) {
                return Some(start..at);
            }
        }
    })
}

/// The link that starts with the `#` at `sign`, and its digits.
fn read_link(text: &str, sign: Range<usize>) -> (FoundLink, String) {
    let ending_at = |end, record| FoundLink::new(sign.start..end, record);
    let mut digits = String::new();
    // How many digits cannot be the words after a link that is cut short, and where they end.
    let (mut sure_digits, mut sure_end) = (0, sign.end);
    for run in runs(text, sign.end) {
        let is_sure = digits.len() < MARK.len() || run.len() >= LONG_RUN;
        let follows_sure = sure_digits == digits.len();
        digits += &text[run.clone()];
        if is_sure || (follows_sure && stated_length(&digits) == Some(digits.len())) {
            (sure_digits, sure_end) = (digits.len(), run.end);
        }
        if !digits.starts_with(&MARK[..digits.len().min(MARK.len())]) {
            return (ending_at(run.end, Err(LinkFault::LaterVersion)), digits);
        }
        let Some(length) = stated_length(&digits).filter(|&length| length <= digits.len()) else {
            continue;
        };
        let record = payload::unpack(&digits[HEADER_LENGTH..length]);
        if !matches!(record, Err(LinkFault::Damaged)) || sure_digits >= length {
            let end = run.end - (digits.len() - length);
            digits.truncate(length);
            return (ending_at(end, record), digits);
        }
        break;
    }
    digits.truncate(sure_digits);
    let missing = stated_length(&digits).map(|length| length - digits.len());
    (
        ending_at(sure_end, Err(LinkFault::CutShort { missing })),
        digits,
    )
}

/// The links of a text, in order. If it has too many, only the error for that.
pub(crate) fn links(text: &str) -> Vec<FoundLink> {
    let signs: Vec<_> = hash_signs(text).take(MOST_LINKS + 1).collect();
    if let Some(sign) = signs.get(MOST_LINKS) {
        let fault = LinkFault::TooMany(MOST_LINKS);
        return vec![FoundLink::new(sign.clone(), Err(fault))];
    }
    let read = signs.into_iter().map(|sign| read_link(text, sign));
    let (mut found, digits): (Vec<_>, Vec<_>) = read.unzip();
    // A forum shows a shortened copy of the address that it links to.
    let mut first_with_digits = BTreeMap::new();
    for (index, own) in digits.iter().enumerate() {
        first_with_digits.entry(own).or_insert(index);
    }
    for (index, own) in digits.iter().enumerate() {
        let mut later = first_with_digits.range::<&String, _>(own..).take(2);
        found[index].is_copy =
            later.any(|(other, &first)| other.starts_with(own) && first != index);
    }
    found
}

pub(crate) fn has_link(text: &str) -> bool {
    hash_signs(text).next().is_some()
}

pub(crate) fn has_path_or_link(text: &str) -> bool {
    has_path(text) || has_link(text)
}

/// The record of a text that is one link and nothing else.
pub(crate) fn lone_link(text: &str) -> Option<Result<String, Diagnostic>> {
    let sign = hash_signs(text).next()?;
    let base = text[..sign.start].trim_start();
    if base.contains(char::is_whitespace) || has_path(base) {
        return None;
    }
    let (link, _) = read_link(text, sign);
    (!text[link.range.end..].contains(char::is_alphanumeric)).then_some(link.record)
}
