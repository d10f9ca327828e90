//! Telling a line of paths in `index` names from a date or a telephone number.

use crate::ccn::notation::lexer::{after_separator, hole, words_follow};
use crate::ccn::notation::token::{
    Input, as_str, at_line_end, blanks, consumed, decoration, skip, skip_any,
};
use crate::game::board::{Board, Coords, HoleName};

/// The numbers that hyphens join at the start of `input`, as written, and what follows them.
fn numbers(input: Input<'_>) -> Option<(Input<'_>, Vec<&str>)> {
    let (mut rest, mut all) = (input, Vec::new());
    loop {
        let after = skip(rest, |byte| byte.is_ascii_digit());
        all.push(Some(as_str(consumed(rest, after))).filter(|it| !it.is_empty())?);
        match after_separator(blanks(after)).map(blanks) {
            Some(next @ [b'0'..=b'9', ..]) => rest = next,
            // The path is wrapped after this hyphen.
            Some(next) if at_line_end(next) => return Some((next, all)),
            _ => return (all.len() > 1).then_some((after, all)),
        }
    }
}

/// Whether a piece could go this way on some board, if the other pieces stood right.
fn could_be_a_move(numbers: &[&str]) -> bool {
    let fits = |board: Board| {
        let hole = |word: &&str| Coords::Index.hole(board, HoleName::parse(word)?);
        let holes: Option<Vec<_>> = numbers.iter().map(hole).collect();
        holes.is_some_and(|holes| {
            holes.windows(2).all(|leg| {
                let ((across, down), (to_across, to_down)) = (leg[0].offset(), leg[1].offset());
                let (right, below) = (to_across - across, to_down - down);
                // Hops keep a piece on every other row and diagonal.
                let by_hops = below % 2 == 0 && (right + below) % 4 == 0;
                by_hops || (holes.len() == 2 && leg[0].distance(leg[1]) == 1)
            })
        })
    };
    fits(Board::Large) || fits(Board::Small)
}

fn is_date_or_telephone(numbers: &[&str]) -> bool {
    let within = |word: &str, most: u8| word.parse().is_ok_and(|it: u8| (1..=most).contains(&it));
    let is_date = match *numbers {
        [one, two, year] if year.len() == 2 => {
            (within(one, 31) && within(two, 12)) || (within(one, 12) && within(two, 31))
        }
        _ => false,
    };
    let is_no_name =
        |word: &&str| word.parse::<u8>().is_err() || (word.len() > 1 && word.starts_with('0'));
    // A path of several holes with one slip in it is still a path.
    let is_mistyped = numbers.len() > 3
        && numbers.iter().filter(|it| is_no_name(it)).count() == 1
        && !is_no_name(&numbers[0]);
    (numbers.iter().any(is_no_name) && !is_mistyped) || (is_date && !could_be_a_move(numbers))
}

/// Whether the text starts with a path that is meant as a turn, though nothing introduces it.
pub(crate) fn starts_turns(input: Input<'_>) -> bool {
    let Some((rest, first)) = numbers(input) else {
        return false;
    };
    let next = decoration(skip_any(rest, b"!?,;."));
    let is_followed = numbers(next).is_some_and(|it| !is_date_or_telephone(&it.1));
    let is_alone = !words_follow(next) && !matches!(next, [b'/' | b':', ..]);
    hole(input).is_ok() && (is_followed || (is_alone && !is_date_or_telephone(&first)))
}

/// Whether a line of prose starts with what could be a move.
pub(crate) fn starts_like_a_move(line: Input<'_>) -> bool {
    numbers(line).is_some_and(|(_, all)| {
        all.len() > 1 && could_be_a_move(&all) && !is_date_or_telephone(&all)
    })
}
