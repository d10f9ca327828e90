//! The fast path of reading, for the two kinds of line that nearly all of an archive is.
//!
//! The grammar takes each such line too, and a test holds the two to the same reading.

use crate::ccn::diagnostic::Span;
use crate::ccn::record::{Action, Turn};
use crate::game::board::{Colour, HoleName};
use std::hint::select_unpredictable;
use std::ops::Range;

/// Reads a line such as `12. R: a5-c5-e3` at offset `at`, as far as its line end.
///
/// The holes go to the end of `holes`, which the caller cuts back after a failure.
#[inline(always)]
pub(super) fn usual_turn(text: &[u8], mut at: usize, holes: &mut Vec<HoleName>) -> Option<Turn> {
    let four_bytes = |at: usize| text.get(at..at + 4)?.first_chunk::<4>();
    if let [b' ', b' ', b' ', _] = four_bytes(at)? {
        at += 3;
    }
    while *text.get(at)? == b' ' {
        at += 1;
    }
    let start = at as u32;
    let mut round = None;
    while let digit @ b'0'..=b'9' = *text.get(at)? {
        round = Some(u32::checked_mul(round.unwrap_or(0), 10)?.checked_add((digit - b'0').into())?);
        at += 1;
    }
    if round.is_some() {
        let [b'.', b' ', ..] = four_bytes(at)? else {
            return None;
        };
        at += 2;
    }
    let &[letter, b':', b' ', _] = four_bytes(at)? else {
        return None;
    };
    let by = Colour::from_letter(letter)?;
    let path_start = at + 3;
    let first_hole = holes.len();
    at += 2;
    loop {
        let &[letter @ b'a'..=b'z', first @ b'0'..=b'9', second, _] = four_bytes(at + 1)? else {
            return None;
        };
        // Whether a name has one digit or two is all but random, so that is settled without a branch.
        let [first, second] = [first, second].map(|digit| digit.wrapping_sub(b'0'));
        let has_two = second < 10;
        let number = select_unpredictable(has_two, (10 * first).wrapping_add(second), first);
        holes.push(HoleName::new(Some(letter), number));
        at += 3 + usize::from(has_two);
        if text[at] != b'-' {
            break;
        }
    }
    (text[at] == b'\n' && holes.len() > first_hole + 1).then_some(Turn {
        round,
        by: Some(by),
        action: Action::Path {
            start: first_hole as u32,
            end: holes.len() as u32,
        },
        source: 0,
        start,
        span: Span {
            start: path_start as u32,
            end: at as u32,
        },
    })
}

/// Reads a line such as `[Red "Ana"]` at offset `at`, if its name is ASCII letters and its value has
/// no escape. It gives the name, and where the value stands.
pub(super) fn usual_tag(text: &str, at: usize) -> Option<(&str, Range<usize>)> {
    let inside = text.get(at..)?.strip_prefix('[')?;
    let letters = inside.bytes().take(64).take_while(u8::is_ascii_alphabetic);
    let (name, rest) = inside.split_at(letters.count());
    let rest = rest.strip_prefix(" \"")?.as_bytes();
    let length = memchr::memchr3(b'"', b'\\', b'\n', rest)?;
    let start = text.len() - rest.len();
    (!name.is_empty() && rest[length..].starts_with(b"\"]\n"))
        .then_some((name, start..start + length))
}
