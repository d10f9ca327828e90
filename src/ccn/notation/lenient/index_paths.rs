//! Telling a line of paths in `index` names from a date or a telephone number.

use crate::ccn::parsers::lexer::{after_separator, hole, words_follow};
use crate::ccn::parsers::token::{
    Input, as_str, at_line_end, consumed, skip, skip_any, skip_blanks, skip_markup,
};
use crate::game::board::{Board, Coords, HoleName};

/// Reads numbers that separators join, such as `3-14-25`. Returns the text after them, and each as written.
fn joined_numbers(input: Input<'_>) -> Option<(Input<'_>, Vec<&str>)> {
    let mut rest = input;
    let mut all = Vec::new();
    loop {
        let after = skip(rest, |byte| byte.is_ascii_digit());
        if after.len() == rest.len() {
            return None;
        }
        all.push(as_str(consumed(rest, after)));
        match after_separator(skip_blanks(after)).map(skip_blanks) {
            Some(next @ [b'0'..=b'9', ..]) => rest = next,
            // The path is wrapped after this hyphen.
            Some(next) if at_line_end(next) => return Some((next, all)),
            _ => return (all.len() > 1).then_some((after, all)),
        }
    }
}

/// Whether this path is possible on some board, given the right pieces to hop over.
fn could_be_a_move(numbers: &[&str]) -> bool {
    let fits = |board: Board| {
        let hole = |word: &&str| Coords::Index.hole(board, HoleName::parse(word)?);
        let holes: Option<Vec<_>> = numbers.iter().map(hole).collect();
        holes.is_some_and(|holes| {
            holes.windows(2).all(|leg| {
                let (across, down) = leg[0].offset();
                let (to_across, to_down) = leg[1].offset();
                let right = to_across - across;
                let below = to_down - down;
                // Hops keep a piece on every other row and diagonal.
                let by_hops = below % 2 == 0 && (right + below) % 4 == 0;
                by_hops || (holes.len() == 2 && leg[0].distance(leg[1]) == 1)
            })
        })
    };
    fits(Board::Large) || fits(Board::Small)
}

fn is_date_or_telephone(numbers: &[&str]) -> bool {
    let within = |word: &str, most: u8| word.parse().is_ok_and(|n: u8| (1..=most).contains(&n));
    let is_date = match *numbers {
        [one, two, year] if year.len() == 2 => {
            (within(one, 31) && within(two, 12)) || (within(one, 12) && within(two, 31))
        }
        _ => false,
    };
    let is_no_name =
        |word: &&str| word.parse::<u8>().is_err() || (word.len() > 1 && word.starts_with('0'));
    // A path of several holes with one mistyped number is still a path.
    let is_mistyped = numbers.len() > 3
        && numbers.iter().filter(|word| is_no_name(word)).count() == 1
        && !is_no_name(&numbers[0]);
    (numbers.iter().any(is_no_name) && !is_mistyped) || (is_date && !could_be_a_move(numbers))
}

/// Whether the text starts with a path that is meant as a turn, though it has no number or label.
pub(crate) fn starts_turns(input: Input<'_>) -> bool {
    let Some((rest, first)) = joined_numbers(input) else {
        return false;
    };
    let next = skip_markup(skip_any(rest, b"!?,;."));
    let is_followed = joined_numbers(next).is_some_and(|(_, path)| !is_date_or_telephone(&path));
    let is_alone = !words_follow(next) && !matches!(next, [b'/' | b':', ..]);
    hole(input).is_ok() && (is_followed || (is_alone && !is_date_or_telephone(&first)))
}

/// Whether a line of prose starts with what could be a move.
pub(crate) fn starts_like_a_move(line: Input<'_>) -> bool {
    joined_numbers(line).is_some_and(|(_, all)| {
        all.len() > 1 && could_be_a_move(&all) && !is_date_or_telephone(&all)
    })
}
