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

/// The link whose digits start at `at`: those digits, where they end, and its record.
fn read_link(text: &str, at: usize) -> (String, usize, Result<String, LinkFault>) {
    let mut digits = String::new();
    // How many digits cannot be the words after a link that is cut short, and where they end.
    let mut sure = (0, at);
    for run in runs(text, at) {
        let is_sure = digits.len() < MARK.len() || run.len() >= LONG_RUN;
        let follows_sure = sure.0 == digits.len();
        digits += &text[run.clone()];
        if is_sure || (follows_sure && stated_length(&digits) == Some(digits.len())) {
            sure = (digits.len(), run.end);
        }
        if !digits.starts_with(&MARK[..digits.len().min(MARK.len())]) {
            return (digits, run.end, Err(LinkFault::LaterVersion));
        }
        let Some(length) = stated_length(&digits).filter(|&length| length <= digits.len()) else {
            continue;
        };
        let record = payload::unpack(&digits[HEADER_LENGTH..length]);
        if !matches!(record, Err(LinkFault::Damaged)) || sure.0 >= length {
            let end = run.end - (digits.len() - length);
            digits.truncate(length);
            return (digits, end, record);
        }
        break;
    }
    digits.truncate(sure.0);
    let missing = stated_length(&digits).map(|length| length - digits.len());
    (digits, sure.1, Err(LinkFault::CutShort { missing }))
}

/// The links of a text, in order. If it has too many, only the error for that.
pub(crate) fn links(text: &str) -> Vec<FoundLink> {
    let read = |sign: Range<usize>| (sign.start, read_link(text, sign.end));
    let mut signs = hash_signs(text);
    let mut found: Vec<_> = signs.by_ref().take(MOST_LINKS).map(read).collect();
    if let Some(sign) = signs.next() {
        let fault = LinkFault::TooMany(MOST_LINKS);
        found = vec![(sign.start, (String::new(), sign.end, Err(fault)))];
    }
    // A forum shows a shortened copy of the address that it links to.
    let mut first_with_digits = BTreeMap::new();
    for (start, (digits, ..)) in found.iter().rev() {
        first_with_digits.insert(digits.clone(), *start);
    }
    let link = |(start, (digits, end, record)): (usize, (String, usize, Result<_, LinkFault>))| {
        let mut later = first_with_digits.range(digits.clone()..).take(2);
        FoundLink {
            range: start..end,
            record: record.map_err(Diagnostic::from),
            is_copy: later.any(|(other, &first)| other.starts_with(&digits) && first != start),
        }
    };
    found.into_iter().map(link).collect()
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
    let (_, end, record) = read_link(text, sign.end);
    (!text[end..].contains(char::is_alphanumeric)).then(|| record.map_err(Diagnostic::from))
}
