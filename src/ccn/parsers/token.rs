//! The parts of typed text that are no moves: blanks, markup and words. The input is folded text.

pub(crate) use super::grammar::{Input, NO_MATCH, Parsed, as_str};
use crate::ccn::parsers::bbcode::BbCodeTag;
use crate::ccn::vocabulary::{self, Role, first_char};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::combinator::{opt, recognize};

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

pub(crate) fn at_line_end(input: Input<'_>) -> bool {
    matches!(input.first(), None | Some(b'\n'))
}

/// The text up to the next line end.
pub(crate) fn first_line(input: Input<'_>) -> Input<'_> {
    &input[..memchr::memchr(b'\n', input).unwrap_or(input.len())]
}

/// The part of `input` that stands before `rest`, which is a suffix of it.
pub(crate) fn consumed<'a>(input: Input<'a>, rest: Input<'_>) -> Input<'a> {
    &input[..input.len() - rest.len()]
}

pub(crate) fn skip(input: Input<'_>, unwanted: impl Fn(u8) -> bool) -> Input<'_> {
    let mut rest = input;
    while let [byte, after @ ..] = rest
        && unwanted(*byte)
    {
        rest = after;
    }
    rest
}

pub(crate) fn skip_any<'a>(input: Input<'a>, unwanted: &[u8]) -> Input<'a> {
    skip(input, |byte| unwanted.contains(&byte))
}

pub(crate) fn skip_blanks(input: Input<'_>) -> Input<'_> {
    skip(input, is_blank)
}

/// Skips blanks, and the Markdown and BBCode that only style a move.
pub(crate) fn skip_markup(mut input: Input<'_>) -> Input<'_> {
    loop {
        input = skip(input, |byte| is_blank(byte) || b"*_`|".contains(&byte));
        match BbCodeTag::style(input) {
            Some(tag) => input = &input[tag.length..],
            None => return input,
        }
    }
}

/// Skips markup and line ends, where a move may be wrapped.
pub(crate) fn skip_wrapping(mut input: Input<'_>) -> Input<'_> {
    loop {
        match skip_markup(input) {
            [b'\n', rest @ ..] => input = rest,
            rest => return rest,
        }
    }
}

/// The text without the blanks and markup at its end.
pub(crate) fn trim_markup_end(mut input: Input<'_>) -> Input<'_> {
    let is_tag =
        |text: Input<'_>| BbCodeTag::style(text).is_some_and(|tag| tag.length == text.len());
    loop {
        let tail = input.len().saturating_sub(12);
        let last_bracket = memchr::memrchr(b'[', &input[tail..]).map(|at| tail + at);
        match (input, last_bracket) {
            ([rest @ .., last], _) if is_blank(*last) || b"*`|".contains(last) => input = rest,
            (_, Some(at)) if is_tag(&input[at..]) => input = &input[..at],
            _ => return input,
        }
    }
}

/// A word of ASCII letters, with any apostrophe in it.
pub(crate) fn word(input: Input<'_>) -> Parsed<'_, &str> {
    let letters = || take_while1(|byte: u8| byte.is_ascii_alphabetic());
    let apostrophe = alt((tag("'"), tag("’")));
    let (rest, word) = recognize((letters(), opt((apostrophe, letters())))).parse(input)?;
    match rest {
        [b'0'..=b'9', ..] => Err(NO_MATCH),
        _ => Ok((rest, as_str(word))),
    }
}

/// The text after the next words on the line, if they are a phrase of this role.
pub(crate) fn after_phrase(input: Input<'_>, role: Role) -> Option<Input<'_>> {
    let at = skip_markup(input);
    Some(&at[vocabulary::find(role, at)?.length..])
}

pub(crate) fn starts_with_letter(input: Input<'_>) -> bool {
    first_char(input).is_some_and(char::is_alphabetic)
}
