//! The fast path of reading, for the two kinds of line that nearly all of an archive is.
//!
//! The grammar takes each such line too, and tests hold the two to the same reading.

use crate::ccn::record::{Action, LineOfPlay, Turn};
use crate::game::board::{Colour, HoleName};
use std::hint::select_unpredictable;
use std::ops::Range;

/// A line is read from this many bytes, so that no index needs a check against the text's end.
const WINDOW: usize = 72;

/// Adds the run of lines such as `12. R: a5-c5-e3` at `offset`, and gives the offset after it.
///
/// It stops at a turn numbered 1 that is not the first, since that may begin another game.
#[inline(never)]
pub(super) fn usual_turns(text: &[u8], mut offset: usize, line: &mut LineOfPlay) -> usize {
    loop {
        let known = line.hole_names().len();
        match usual_turn(text, offset, line.hole_names_mut()) {
            Some(turn) if turn.round != Some(1) || line.is_empty() => {
                line.push(turn);
                offset = turn.span.end as usize + 1;
            }
            _ => {
                line.hole_names_mut().truncate(known);
                return offset;
            }
        }
    }
}

/// Reads one line. Its holes go to the end of `holes`, which the caller cuts back after a failure.
fn usual_turn(text: &[u8], offset: usize, holes: &mut Vec<HoleName>) -> Option<Turn> {
    let line: &[u8; WINDOW] = text.get(offset..)?.first_chunk()?;
    let digit = |at: usize| u32::from(line[at]).wrapping_sub(b'0'.into());
    let indent = line[..8].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = indent;
    let mut round = None;
    if digit(0) < 10 {
        let mut number = 0;
        while at < 6 && digit(at) < 10 {
            number = 10 * number + digit(at);
            at += 1;
        }
        round = Some(line[at..].starts_with(b". ").then_some(number)?);
        at += 2;
    }
    let by = Colour::from_letter(line[at]).filter(|_| line[at + 1..].starts_with(b": "))?;
    at += 3;
    let path_start = at;
    let first_hole = holes.len();
    let path_end = loop {
        let letter = u32::from(*line[..WINDOW - 3].get(at)?).wrapping_sub(b'a'.into());
        if letter >= 26 || digit(at + 1) >= 10 || line[at + 2] > b'9' {
            return None;
        }
        // Whether a name has one digit or two is all but random, so that is settled without a branch.
        // The next name waits for the answer, so it takes one comparison: `-` and LF are below `0`.
        let has_two = line[at + 2] >= b'0';
        let two_digits = (10 * digit(at + 1)).wrapping_add(digit(at + 2));
        let number = select_unpredictable(has_two, two_digits, digit(at + 1));
        holes.push(HoleName::new(Some(letter as u8 + 1), number as u8));
        at += 3 + usize::from(has_two);
        if line[at - 1] != b'-' {
            break at - 1;
        }
    };
    (line[path_end] == b'\n' && holes.len() > first_hole + 1).then_some(Turn {
        round,
        by: Some(by),
        action: Action::Path {
            start: first_hole as u32,
            end: holes.len() as u32,
        },
        source: 0,
        start: (offset + indent) as u32,
        span: (offset + path_start..offset + path_end).into(),
    })
}

/// The offsets of a tag's parts in the text.
pub(super) struct UsualTag {
    pub name: Range<usize>,
    pub value: Range<usize>,
    /// The start of the next line.
    pub end: usize,
}

/// Reads a line such as `[Red "Ana"]`, whose name is ASCII letters and whose value has no escape.
pub(super) fn usual_tag(text: &[u8], offset: usize) -> Option<UsualTag> {
    let line: &[u8; WINDOW] = text.get(offset..)?.first_chunk()?;
    let after_bracket = line.strip_prefix(b"[")?;
    let is_letter = |byte: &&u8| byte.is_ascii_alphabetic();
    let name_length = after_bracket[..16].iter().take_while(is_letter).count();
    let after_quote = after_bracket[name_length..].strip_prefix(b" \"")?;
    let value_length = memchr::memchr3(b'"', b'\\', b'\n', after_quote)?;
    let after_line = after_quote[value_length..].strip_prefix(b"\"]\n")?;
    let start_of = |rest: &[u8]| offset + WINDOW - rest.len();
    (name_length > 0).then(|| UsualTag {
        name: start_of(after_bracket)..start_of(after_bracket) + name_length,
        value: start_of(after_quote)..start_of(after_quote) + value_length,
        end: start_of(after_line),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ccn::notation::scanner::canonical;
    use crate::ccn::parsers::grammar;

    /// Copies of `lines`, most of them with a few bytes inserted or replaced.
    fn altered_copies(lines: [&str; 3]) -> impl Iterator<Item = Vec<u8>> {
        let mut random = fastrand::Rng::with_seed(1);
        (0..20_000).map(move |_| {
            let mut text = lines[random.usize(..3)].as_bytes().to_vec();
            let bytes = b"0159aRzZ ./:-!`{[]\"\\\n\xe9";
            let inserted = vec![bytes[random.usize(..bytes.len())]; random.usize(..12) / 4];
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), inserted);
            text.extend([b'\n'; WINDOW]);
            text
        })
    }

    #[test]
    fn a_turn_is_read_as_the_grammar_reads_it() {
        let lines = ["12. R: a5-c5-e13\n", "    G: n12-m11\n", "g: a05-z99-b0\n"];
        let mut taken = 0;
        for text in altered_copies(lines) {
            let mut holes = Vec::new();
            if let Some(turn) = usual_turn(&text, 0, &mut holes) {
                let mut expected = Vec::new();
                let (_, read) = grammar::turn_line(&text, &mut expected).unwrap();
                assert_eq!(turn, canonical::turn(read.play, &text));
                assert!(holes == expected && read.annotations.is_empty());
                taken += 1;
            }
        }
        assert!(taken > 3000, "{taken}");
    }

    #[test]
    fn a_tag_is_read_as_the_grammar_reads_it() {
        let lines = ["[Red \"Zoë [2]\"]\n", "[X \"\"]\n", "[Termination \"a\"]\n"];
        let mut taken = 0;
        for text in altered_copies(lines) {
            if let Some(UsualTag { name, value, end }) = usual_tag(&text, 0) {
                let (rest, read) = grammar::tag(&text).unwrap();
                assert_eq!((read.0.as_bytes(), read.1), (&text[name], &text[value]));
                assert!(rest == &text[end..] && !read.1.contains(&b'\\'));
                taken += 1;
            }
        }
        assert!(taken > 3000, "{taken}");
    }
}
