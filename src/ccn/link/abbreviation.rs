//! Shortens canonical notation in ways that compression does not find, and restores it exactly.
//!
//! The marks are control characters, which canonical notation never holds.

use crate::ccn::notation::indent_after;

/// A line end, and the number of the next round.
const NEXT_ROUND: char = '\u{1}';
/// A line end, and the indent of a later turn of the round.
const NEXT_TURN: char = '\u{2}';
/// Stands between a digit and a small letter that have no hyphen between them.
const NO_HYPHEN: char = '\u{3}';

/// What the first two marks stand for.
struct RoundLinePrefixes {
    round: u32,
    next_round: String,
    next_turn: String,
}

impl RoundLinePrefixes {
    fn in_round(round: u32) -> Self {
        Self {
            round,
            next_round: format!("\n{}. ", round + 1),
            next_turn: format!("\n{}", " ".repeat(indent_after(round))),
        }
    }
}

fn is_hyphen_implied(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit())
        && after.starts_with(|c: char| c.is_ascii_lowercase())
}

pub(super) fn abbreviate(mut text: &str) -> String {
    let mut short = String::new();
    let mut starts = RoundLinePrefixes::in_round(0);
    while let Some(c) = text.chars().next() {
        if let Some(rest) = text.strip_prefix(&starts.next_round) {
            short.push(NEXT_ROUND);
            (text, starts) = (rest, RoundLinePrefixes::in_round(starts.round + 1));
        } else if let Some(rest) = text.strip_prefix(&starts.next_turn) {
            short.push(NEXT_TURN);
            text = rest;
        } else {
            short.push(c);
            text = &text[c.len_utf8()..];
            match text.strip_prefix('-') {
                Some(rest) if is_hyphen_implied(&short, rest) => text = rest,
                _ => short.extend(is_hyphen_implied(&short, text).then_some(NO_HYPHEN)),
            }
        }
    }
    short
}

/// None if the text would have more than `most` bytes.
pub(super) fn restore(short: &str, most: usize) -> Option<String> {
    let mut text = String::new();
    let mut starts = RoundLinePrefixes::in_round(0);
    for (at, c) in short.char_indices() {
        match c {
            NEXT_ROUND => {
                text += &starts.next_round;
                starts = RoundLinePrefixes::in_round(starts.round + 1);
            }
            NEXT_TURN => text += &starts.next_turn,
            NO_HYPHEN => {}
            _ if is_hyphen_implied(&short[..at], &short[at..]) => text.extend(['-', c]),
            _ => text.push(c),
        }
        if text.len() > most {
            return None;
        }
    }
    Some(text)
}
