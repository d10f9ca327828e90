//! Wording that messages share, and making users' text safe to show.
//!
//! Every group may use it. It knows nothing of the game.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::ops::Range;

/// Whether a character could drive a terminal, break a line or reorder the text round it.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The invisible characters that phones and mail programs put round names and times.
pub(crate) fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
}

/// The text on one line, character for character, with nothing unsafe left in it.
pub(crate) fn clean(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' => ' ',
        c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(safe).collect()
}

/// The text with a space for each character in `ranges`, which are in order. Lines and columns stay as they are.
pub(crate) fn blanked<'a>(text: &'a str, ranges: &[Range<usize>]) -> Cow<'a, str> {
    if ranges.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut kept = String::new();
    let mut copied = 0;
    for range in ranges {
        let blank = |c| if c == '\n' { c } else { ' ' };
        kept.push_str(&text[copied..range.start]);
        kept.extend(text[range.clone()].chars().map(blank));
        copied = range.end;
    }
    Cow::Owned(kept + &text[copied..])
}

/// The cleaned text, cut to at most `most` characters.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return clean(text);
    }
    let start: String = text.chars().take(most.saturating_sub(3)).collect();
    clean(&start) + "..."
}

/// The text with each mail address cut to the part before its `@`.
pub(crate) fn without_addresses(text: &str) -> String {
    let mut parts = text.split('@');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after_host =
            part.trim_start_matches(|c: char| c.is_alphanumeric() || ".-_".contains(c));
        let host = part[..part.len() - after_host.len()].trim_end_matches('.');
        match host.is_empty() || !kept.ends_with(|c: char| !c.is_whitespace()) {
            true => kept.extend(["@", part]),
            false => kept.push_str(&part[host.len()..]),
        }
    }
    kept
}

/// A user's word or words, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shorten(text, 48))
}

/// `1 turn`, `2 turns`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, joiner: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut joined = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let before = if index > 0 { separator } else { "" };
        _ = write!(joined, "{before}{item}");
    }
    joined
}

/// `1st`, `2nd`, up to the eight places that a game can have.
pub(crate) fn ordinal(rank: usize) -> String {
    let suffix = ["th", "st", "nd", "rd"].get(rank).unwrap_or(&"th");
    format!("{rank}{suffix}")
}

/// The 64-bit FNV-1a hash of a text, as 16 hexadecimal digits. It is stored in records, so it must never change.
pub(crate) fn digest(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub(crate) fn nearest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    if word.len() > 64 {
        return None;
    }
    let word = word.to_lowercase();
    let close = |candidate: T| {
        let allowed = if word.len() > 6 { 2 } else { 1 };
        let name = candidate.as_ref();
        let distance = (name.len().abs_diff(word.len()) <= 8)
            .then(|| strsim::osa_distance(&word, &name.to_lowercase()))?;
        (distance <= allowed).then_some((distance, candidate))
    };
    candidates
        .into_iter()
        .filter_map(close)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

pub(crate) fn did_you_mean<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<String> {
    nearest(word, candidates).map(|found| format!("did you mean {}?", quoted(found.as_ref())))
}
