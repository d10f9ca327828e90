//! Scores and glyphs that players bring from the notations of other games.

use crate::ccn::parsers::grammar::number;
use crate::ccn::parsers::lexer::words_follow;
use crate::ccn::parsers::token::{Input, NO_MATCH, Parsed, at_line_end, skip, skip_markup};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{recognize, verify};
use nom::multi::many1_count;
use nom::sequence::preceded;

/// `1-0`, `0-1` or a drawn score, at the end of a line.
pub(crate) fn after_score(input: Input<'_>) -> Option<Input<'_>> {
    let parsed: Parsed<'_, _> = alt(["1-0", "0-1", "1/2-1/2", "½-½"].map(tag)).parse(input);
    let (rest, _) = parsed.ok()?;
    at_line_end(skip_markup(skip(rest, |byte| byte == b'.'))).then_some(rest)
}

/// Reads PGN's `$4`, an evaluation such as `±`, or the `'` that praises a move in some games. Gives the
/// equivalent marks, if there are any.
pub(crate) fn glyph(input: Input<'_>) -> Parsed<'_, Option<&'static str>> {
    const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
    let numbered = preceded(char('$'), verify(number, |&number| number < 256))
        .map(|number| MARKS.get((number as usize).wrapping_sub(1)).copied());
    let primes = recognize(many1_count(alt((tag("'"), tag("’"))))).map(|_| None);
    let signs = ["+", "=", "-", "/", "±", "∓", "⩲", "⩱", "∞", "≈"].map(tag);
    let is_no_dash = |signs: &[u8]| signs.iter().any(|sign| !b"-/".contains(sign));
    let evaluation = verify(recognize(many1_count(alt(signs))), is_no_dash).map(|_| None);
    let (rest, marks) = alt((numbered, primes, evaluation)).parse(input)?;
    // `$5 bet`, `$2.50`, `'tis`, `=> e7`.
    let is_words =
        words_follow(rest) || matches!(rest, [b'.' | b',', b'0'..=b'9', ..] | [b'>', ..]);
    match is_words || rest.first().is_some_and(u8::is_ascii_alphanumeric) {
        true => Err(NO_MATCH),
        false => Ok((rest, marks)),
    }
}
