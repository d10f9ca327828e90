//! Finding a move among words.

use super::spelt::spelt;
use super::token::{Input, NO, Parsed, blanks, hole, hyphen, plausible_hole, skip, word};
use crate::ccn::vocabulary;
use crate::game::board::{Colour, HoleName};
use nom::Parser;
use nom::character::complete::char;
use nom::multi::separated_list1;
use std::ops::Range;

/// Where a path stands in a text, or a colour's label with `pass` or `resign`.
pub(in crate::ccn::notation) fn find_move(input: Input<'_>, index: bool) -> Option<Range<usize>> {
    let mut at = 0;
    while at < input.len() {
        let length =
            input.len() - at - skip(&input[at..], |byte| !byte.is_ascii_whitespace()).len();
        let token = &input[at..at + length];
        // Links and addresses are full of things like `a5-c5`.
        if !token.contains(&b'@') && memchr::memmem::find(token, b"://").is_none() {
            let starts = (at..at + length)
                .filter(|&start| start == at || !input[start - 1].is_ascii_alphanumeric());
            for start in starts {
                if let Some(rest) = lettered_path(&input[start..])
                    .or_else(|| Some(colon_path(&input[start..]).ok()?.0))
                    .or_else(|| labelled_turn(&input[start..], index))
                {
                    return Some(start..input.len() - rest.len());
                }
            }
        }
        at += length + 1;
    }
    None
}

/// What follows the path of lettered holes that `input` starts with.
pub(in crate::ccn::notation) fn lettered_path<'a>(input: Input<'a>) -> Option<Input<'a>> {
    let link =
        |rest: &Input<'a>| Some(plausible_hole(blanks(hyphen(blanks(rest)).ok()?.0)).ok()?.0);
    let (first, _) = plausible_hole(input).ok()?;
    std::iter::successors(Some(first), link).skip(1).last()
}

/// `b2:d2:f7`. With a hyphen after them, as in `p1:d6-e7`, the colon ends a label.
pub(in crate::ccn::notation) fn colon_path(input: Input<'_>) -> Parsed<'_, Vec<HoleName>> {
    plausible_hole(input)
        .ok()
        .filter(|it| it.0.starts_with(b":"))
        .ok_or(NO)?;
    match separated_list1(char(':'), plausible_hole).parse(input)? {
        // A machine's address goes on with colons.
        (rest, names) if names.len() > 1 && !rest.starts_with(b"-") && !rest.starts_with(b":") => {
            Ok((rest, names))
        }
        _ => Err(NO),
    }
}

fn labelled_turn(input: Input<'_>, index: bool) -> Option<Input<'_>> {
    let letter = || {
        Some(
            word(input)
                .ok()
                .filter(|it| Colour::parse(it.1).is_some())?
                .0,
        )
    };
    let named = vocabulary::find_colour(input).map(|(length, _)| &input[length..]);
    let rest = blanks(named.or_else(letter)?.strip_prefix(b":")?);
    let numbered = || {
        Some(
            hole(hyphen(hole(rest).ok().filter(|_| index)?.0).ok()?.0)
                .ok()?
                .0,
        )
    };
    spelt(rest).map(|it| it.rest).or_else(numbered)
}
