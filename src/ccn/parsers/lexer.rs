//! The parts of a turn: hole names, the separators between them, round numbers and labels.
//!
//! [`paths`](super::paths) builds on these to find moves among words. The functions that take a
//! `&str` [fold](super::fold) it themselves, and the parsers take folded text. All take linear time.

use super::fold::fold;
use super::grammar::{self, number};
use super::token::{
    Input, NO_MATCH, Parsed, as_str, skip, skip_any, skip_blanks, skip_markup, starts_with_letter,
    word,
};
use crate::ccn::vocabulary;
use crate::game::board::{Colour, HoleName};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8};
use nom::combinator::{not, verify};
use nom::multi::separated_list1;
use nom::sequence::terminated;
use std::ops::Range;

/// Whether a line starts with a colour's letter and a colon, perhaps after a round number.
pub(crate) fn is_labelled(line: &str) -> bool {
    let folded = fold(line);
    let start = skip_markup(folded.as_bytes());
    let rest = round_number(start).map_or(start, |(rest, _)| rest);
    let rest = skip_markup(skip_any(rest, b"0123456789. "));
    grammar::colour(rest).is_ok_and(|(rest, _)| skip_markup(rest).starts_with(b":"))
}

/// What a [`search`] takes for a path. These decide how the prose of a record is read, so widening
/// them would change the meaning of stored records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tolerance {
    /// Plausible holes, with only blanks round the separator.
    Plain,
    /// Also with markup round the separator: `**d6**-**e7**`.
    Styled,
}

impl Tolerance {
    /// The text after the path of lettered holes that `input` starts with, unless colons join them.
    pub(crate) fn after_path<'a>(self, input: Input<'a>) -> Option<Input<'a>> {
        let skip_space = match self {
            Self::Plain => skip_blanks,
            Self::Styled => skip_markup,
        };
        let after_hole = |at: Input<'a>| match at {
            [_, b'0'..=b'9', ..] => Some(plausible_hole(at).ok()?.0),
            _ => None,
        };
        let next = |rest: &Input<'a>| after_hole(skip_space(after_separator(skip_space(rest))?));
        std::iter::successors(after_hole(input), next)
            .skip(1)
            .last()
    }
}

/// Where each path stands in `text`, and each other thing that `after_other` skips.
pub(crate) fn search<'a>(
    text: Input<'a>,
    tolerance: Tolerance,
    after_other: impl Fn(Input<'a>) -> Option<Input<'a>>,
) -> impl Iterator<Item = Range<usize>> {
    let mut next_word = 0;
    let words = text.split(u8::is_ascii_whitespace);
    let offsets = words.flat_map(move |word| {
        let start = next_word;
        next_word += word.len() + 1;
        // Links and addresses are full of things like `a5-c5`.
        match word.contains(&b'@') || word.windows(3).any(|three| three == b"://") {
            true => 0..0,
            false => start..start + word.len(),
        }
    });
    let mut end = 0;
    offsets.filter_map(move |start| {
        let (before, input) = text.split_at(start);
        if start < end || before.last().is_some_and(u8::is_ascii_alphanumeric) {
            return None;
        }
        // A colon path that failed from an earlier hole would fail from this one too.
        let by_colons = || (!ends_with_hole_and_colon(before)).then(|| colon_path(input).ok())?;
        let rest = (tolerance.after_path(input))
            .or_else(|| by_colons().map(|(rest, _)| rest))
            .or_else(|| after_other(input))?;
        end = text.len() - rest.len();
        Some(start..end)
    })
}

fn ends_with_hole_and_colon(text: Input<'_>) -> bool {
    let last_word = |text| <[u8]>::rsplit(text, |byte| !byte.is_ascii_alphanumeric()).next();
    let before_colon = text.strip_suffix(b":").and_then(last_word);
    before_colon.is_some_and(|word| plausible_hole(word).is_ok())
}

/// `a5`, or `60` in `index` names.
pub(crate) fn hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    let ends = || not(satisfy(|c| c.is_ascii_alphanumeric()));
    let any_case = (satisfy(|c| c.is_ascii_alphabetic()), u8)
        .map(|(letter, number)| HoleName::new(Some(letter as u8), number));
    alt((
        terminated(grammar::lettered_hole, ends()),
        terminated(alt((any_case, grammar::numbered_hole)), ends()),
    ))
    .parse(input)
}

/// A lettered hole name that some naming could have.
pub(crate) fn plausible_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    verify(hole, |name| name.is_plausible()).parse(input)
}

/// The text after `-`, `--`, `->`, `=>` or Markdown's `\-`. Every dash and arrow folds to one of these.
pub(crate) fn after_separator(input: Input<'_>) -> Option<Input<'_>> {
    match input {
        [b'-', b'-', b'-', rest @ ..] | [b'-', b'-', rest @ ..] | [b'-', rest @ ..] => {
            Some(rest.strip_prefix(b">").unwrap_or(rest))
        }
        [b'=', b'=', b'>', rest @ ..] | [b'=', b'>', rest @ ..] | [b'\\', b'-', rest @ ..] => {
            Some(rest)
        }
        _ => None,
    }
}

/// `b2:d2:f7`. With a separator after the holes, as in `p1:d6-e7`, the colon ends a label instead.
pub(crate) fn colon_path(input: Input<'_>) -> Parsed<'_, Vec<HoleName>> {
    // Most text fails here, before anything is allocated.
    (plausible_hole, char(':')).parse(input)?;
    let (rest, names) = separated_list1(char(':'), plausible_hole).parse(input)?;
    // A further colon shows a network address.
    match names.len() > 1 && !rest.starts_with(b":") && after_separator(rest).is_none() {
        true => Ok((rest, names)),
        false => Err(NO_MATCH),
    }
}

/// `12.`, `12)`, `12:` or `12...`, perhaps with a space before the dots. Markdown may escape the full stop.
pub(crate) fn round_number(input: Input<'_>) -> Parsed<'_, u32> {
    let (rest, number) = number(input)?;
    match rest {
        [b' ', b'.', b'.', ..] => Ok((skip_any(rest, b". "), number)),
        [b'.', b' ', next, ..] if *next != b'.' => Ok((&rest[2..], number)),
        // A date or a time.
        [b'.' | b':', b'0'..=b'9', ..] => Err(NO_MATCH),
        [b'.' | b')' | b':', rest @ ..] | [b'\\', b'.' | b')', rest @ ..] => {
            Ok((skip_any(rest, b".) "), number))
        }
        _ => Err(NO_MATCH),
    }
}

/// A colour's letter, or its name in any language, as it is written.
pub(crate) fn colour_word(input: Input<'_>) -> Parsed<'_, &str> {
    match vocabulary::find_colour(input) {
        Some((length, _)) => Ok((&input[length..], as_str(&input[..length]))),
        None => verify(word, |word: &str| Colour::parse(word).is_some()).parse(input),
    }
}

/// Whether the next thing on the line is a word that is neither a label nor a hole name.
pub(crate) fn words_follow(input: Input<'_>) -> bool {
    let at = skip_markup(input);
    let after = skip(at, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    starts_with_letter(at) && hole(at).is_err() && !skip_markup(after).starts_with(b":")
}
