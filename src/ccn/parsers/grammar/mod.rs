//! The canonical form, a function for each production of the standard.
//!
//! These parsers read the text as it was written, and guess nothing. A line that they refuse goes
//! to the lenient layer of `notation`.

mod text;
mod turn;

pub(crate) use text::{comment, name, tag, tag_value};
pub(crate) use turn::{
    Annotation, SideLineText, TurnText, UnannotatedTurn, colour, lettered_hole, marks, number,
    numbered_hole, side,
};

use crate::game::board::HoleName;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

pub(crate) type Input<'a> = &'a [u8];

/// A failure carries nothing, since another reading is then tried.
pub(crate) type Parsed<'a, T> = IResult<Input<'a>, T, ()>;

pub(crate) const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// The parsers cut the text only next to ASCII, so a piece of it is whole characters.
pub(crate) fn as_str(input: Input<'_>) -> &str {
    std::str::from_utf8(input).unwrap_or_default()
}

/// `indent = { " " } ;`
fn indent(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    take_while(|byte| byte == b' ').parse(input)
}

/// `turn line = indent , turn , "\n" ;`
///
/// The holes of its path go to the end of `holes`, which the caller cuts back after a failure.
pub(crate) fn turn_line<'a>(
    input: Input<'a>,
    holes: &mut Vec<HoleName>,
) -> Parsed<'a, TurnText<'a>> {
    delimited(indent, |input| turn::turn(input, holes, 0), char('\n')).parse(input)
}

/// `note line = indent , ( comment | side ) , "\n" ;`
pub(crate) fn note_line(input: Input<'_>) -> Parsed<'_, Annotation<'_>> {
    let (input, _) = indent(input)?;
    let note = comment
        .map(Annotation::OwnLineComment)
        .or((|input| side(input, 0)).map(Annotation::Side));
    terminated(note, char('\n')).parse(input)
}
