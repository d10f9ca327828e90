//! Words that announce a move: `My move:`, `I play`, or a command for Richard's PBeM server.

use super::token::{Input, NO, Parsed, blanks, decoration, is_one_of, skip, word};
use nom::bytes::complete::take_till1;

const FILLERS: [&str; 11] = [
    "ok", "okay", "so", "well", "now", "anyway", "right", "and", "here", "heres", "is",
];
const VERBS: [&str; 7] = ["play", "move", "go", "reply", "open", "playing", "moving"];
const NOUNS: [&str; 6] = ["move", "turn", "reply", "answer", "response", "go"];

/// The next word, if it is one of these.
fn one_of<'a>(input: Input<'a>, words: &[&str]) -> Option<Input<'a>> {
    word(decoration(input))
        .ok()
        .filter(|(_, word)| is_one_of(word, words))
        .map(|(rest, _)| rest)
}

fn maybe<'a>(input: Input<'a>, words: &[&str]) -> Input<'a> {
    one_of(input, words).unwrap_or(input)
}

pub(super) fn lead_in(input: Input<'_>) -> Parsed<'_, ()> {
    if let Some((rest, false)) = server_command(input) {
        return Ok((rest, ()));
    }
    let opening = (0..4).fold(input, |rest, _| {
        one_of(rest, &FILLERS).map_or(rest, |rest| skip(rest, |it| it == b','))
    });
    let rest = first_person(opening)
        .or_else(|| my_move(opening))
        .or_else(|| heading(opening))
        .ok_or(NO)?;
    let rest = match decoration(rest) {
        [b'-', b'-', b' ', rest @ ..] | [b'-', b' ', rest @ ..] => rest,
        rest => skip(rest, |byte| b":.,".contains(&byte)),
    };
    Ok((rest, ()))
}

/// `I play`, `I'll go with`.
fn first_person(input: Input<'_>) -> Option<Input<'_>> {
    let rest = maybe(
        one_of(input, &["i", "ill", "im"])?,
        &["will", "shall", "am", "now"],
    );
    Some(maybe(one_of(rest, &VERBS)?, &["with"]))
}

/// `My move`, `my first move is`.
fn my_move(input: Input<'_>) -> Option<Input<'_>> {
    let rest = maybe(one_of(input, &["my"])?, &["first", "opening"]);
    Some(maybe(one_of(rest, &NOUNS)?, &["is"]))
}

/// `Move:`, `Turn 12:`.
fn heading(input: Input<'_>) -> Option<Input<'_>> {
    let rest = skip(blanks(one_of(input, &["move", "turn"])?), |byte| {
        byte.is_ascii_digit()
    });
    rest.starts_with(b":").then_some(rest)
}

/// `chinesecheckers move BOARD USER PASSWORD`, which may be wrapped; true for `resign` in place of `move`.
pub(super) fn server_command(input: Input<'_>) -> Option<(Input<'_>, bool)> {
    let space = |byte: u8| byte.is_ascii_whitespace();
    let (rest, verb) = word(skip(one_of(input, &["chinesecheckers"])?, space)).ok()?;
    let argument = |rest| take_till1::<_, _, ()>(space)(skip(rest, space)).ok();
    let (rest, _board) = argument(rest)
        .filter(|(_, board): &(_, Input<'_>)| board.iter().all(u8::is_ascii_digit))?;
    let (rest, _password) = argument(argument(rest)?.0)?;
    is_one_of(verb, &["move", "resign"]).then(|| (rest, is_one_of(verb, &["resign"])))
}
