//! The smallest parts of text as people type it.

use crate::ccn::notation::grammar::{self, number};
pub(in crate::ccn::notation) use crate::ccn::notation::grammar::{
    Input, NO, Parsed, as_str as text,
};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::HoleName;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{char, satisfy};
use nom::combinator::{not, opt, recognize, verify};
use nom::sequence::terminated;

/// BBCode that only changes how text looks. Struck-out text is left out: it is no move.
const BBCODE: [&str; 24] = [
    "b", "i", "u", "c", "code", "icode", "pre", "tt", "mono", "color", "colour", "size", "font",
    "center", "left", "right", "indent", "list", "li", "ol", "ul", "*", "spoiler", "plain",
];

pub(in crate::ccn::notation) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

pub(in crate::ccn::notation) fn at_line_end(input: Input<'_>) -> bool {
    matches!(input.first(), None | Some(b'\n'))
}

/// The rest of the line, without its end.
pub(in crate::ccn::notation) fn line(input: Input<'_>) -> Input<'_> {
    &input[..memchr::memchr(b'\n', input).unwrap_or(input.len())]
}

pub(in crate::ccn::notation) fn skip(input: Input<'_>, unwanted: impl Fn(u8) -> bool) -> Input<'_> {
    let mut rest = input;
    while let [byte, after @ ..] = rest
        && unwanted(*byte)
    {
        rest = after;
    }
    rest
}

pub(in crate::ccn::notation) fn blanks(input: Input<'_>) -> Input<'_> {
    skip(input, is_blank)
}

/// A word of ASCII letters, with any apostrophe in it.
pub(in crate::ccn::notation) fn word(input: Input<'_>) -> Parsed<'_, &str> {
    let letters = || take_while1(|byte: u8| byte.is_ascii_alphabetic());
    let apostrophe = alt((tag("'"), tag("’")));
    let (rest, word) = recognize((letters(), opt((apostrophe, letters())))).parse(input)?;
    if rest.first().is_some_and(u8::is_ascii_digit) {
        Err(NO)
    } else {
        Ok((rest, text(word)))
    }
}

/// What follows the next words on the line, if they are a phrase of this role.
pub(in crate::ccn::notation) fn phrase(input: Input<'_>, role: Role) -> Option<Input<'_>> {
    let at = decoration(input);
    Some(&at[vocabulary::find(role, at)?.length..])
}

/// The first character, of any script.
fn first_char(input: Input<'_>) -> Option<char> {
    let start = input[..input.len().min(4)].utf8_chunks().next()?;
    start.valid().chars().next()
}

pub(in crate::ccn::notation) fn starts_with_letter(input: Input<'_>) -> bool {
    first_char(input).is_some_and(char::is_alphabetic)
}

/// Whether a word comes next on the line that is no label and no hole's name.
pub(in crate::ccn::notation) fn words_follow(input: Input<'_>) -> bool {
    let at = decoration(input);
    let after = skip(at, |byte| byte.is_ascii_alphabetic() || byte > 127);
    starts_with_letter(at) && hole(at).is_err() && !decoration(after).starts_with(b":")
}

fn bbcode(input: Input<'_>) -> Option<Input<'_>> {
    let name = take_while1(|byte: u8| byte.is_ascii_alphabetic() || byte == b'*');
    let argument = (
        char('='),
        take_while_m_n(0, 60, |byte| !b"[]\n".contains(&byte)),
    );
    let parsed: Parsed<'_, _> =
        (char('['), opt(char('/')), name, opt(argument), char(']')).parse(input);
    let (rest, (_, _, name, ..)) = parsed.ok()?;
    BBCODE
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
        .then_some(rest)
}

/// Skips blanks, and the Markdown and BBCode that dress a move up.
pub(in crate::ccn::notation) fn decoration(input: Input<'_>) -> Input<'_> {
    skip_markup(input, false)
}

/// Skips decoration and line ends, where a move may be wrapped.
pub(in crate::ccn::notation) fn gap(input: Input<'_>) -> Input<'_> {
    skip_markup(input, true)
}

fn skip_markup(mut input: Input<'_>, line_ends: bool) -> Input<'_> {
    loop {
        input = skip(input, |byte| {
            is_blank(byte) || b"*_`|".contains(&byte) || (line_ends && byte == b'\n')
        });
        match bbcode(input) {
            Some(rest) => input = rest,
            None => return input,
        }
    }
}

/// The text without the decoration at its end.
pub(in crate::ccn::notation) fn undecorated(mut input: Input<'_>) -> Input<'_> {
    loop {
        let tail = input.len().saturating_sub(12);
        let closing = memchr::memrchr(b'[', &input[tail..]).map(|at| tail + at);
        match (input, closing) {
            ([rest @ .., last], _) if is_blank(*last) || b"*`|".contains(last) => input = rest,
            (_, Some(at)) if matches!(bbcode(&input[at..]), Some([])) => input = &input[..at],
            _ => return input,
        }
    }
}

/// `a5`, or `60` in `index` names.
pub(in crate::ccn::notation) fn hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    let ends = || not(satisfy(|c| c.is_ascii_alphanumeric()));
    let letter = satisfy(|c| c.is_ascii_alphabetic());
    let any_case = (letter, nom::character::complete::u8)
        .map(|(letter, number)| HoleName::new(Some(letter as u8), number));
    alt((
        terminated(grammar::lettered_hole, ends()),
        terminated(alt((any_case, grammar::numbered_hole)), ends()),
    ))
    .parse(input)
}

/// A hole name that some naming could have.
pub(in crate::ccn::notation) fn plausible_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    verify(hole, |name| name.is_plausible()).parse(input)
}

/// `-`, `--`, `->` or `=>`, without the space round it.
pub(in crate::ccn::notation) fn hyphen(input: Input<'_>) -> Parsed<'_, ()> {
    let dashes = (take_while_m_n(1, 3, |byte| byte == b'-'), opt(char('>'))).map(|_| ());
    let arrow = (take_while_m_n(1, 2, |byte| byte == b'='), char('>')).map(|_| ());
    let escaped = tag("\\-").map(|_| ());
    alt((dashes, arrow, escaped)).parse(input)
}

/// `12.`, `12)`, `12:` or `12...`, perhaps with a space before the dots; Markdown may escape the full stop.
pub(in crate::ccn::notation) fn round_number(input: Input<'_>) -> Parsed<'_, u32> {
    let (rest, number) = number(input)?;
    match rest {
        [b' ', b'.', b'.', ..] => Ok((skip(rest, |byte| b". ".contains(&byte)), number)),
        [b'.', b' ', next, ..] if *next != b'.' => Ok((&rest[2..], number)),
        // A date or a time.
        [b'.' | b':', digit, ..] if digit.is_ascii_digit() => Err(NO),
        [b'.' | b')' | b':', rest @ ..] | [b'\\', b'.' | b')', rest @ ..] => {
            Ok((skip(rest, |byte| b".) ".contains(&byte)), number))
        }
        _ => Err(NO),
    }
}

/// `Round 12`, or a number with only space after it.
pub(in crate::ccn::notation) fn spelt_round_number(input: Input<'_>) -> Parsed<'_, u32> {
    if let Some(rest) = phrase(input, Role::Round) {
        let (rest, number) = number(blanks(rest))?;
        return Ok((skip(rest, |byte| b".:,".contains(&byte)), number));
    }
    match number(input)? {
        (rest @ [blank, ..], number)
            if is_blank(*blank)
                && decoration(rest)
                    .first()
                    .is_some_and(u8::is_ascii_alphabetic) =>
        {
            Ok((rest, number))
        }
        _ => Err(NO),
    }
}
