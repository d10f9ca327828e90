//! The smallest parts of the grammar. Every parser reads folded text.

use crate::board::HoleName;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{char, satisfy};
use nom::combinator::{opt, recognize, verify};
use nom::{IResult, Parser};
use std::hint::select_unpredictable;

pub(super) type Input<'a> = &'a [u8];

/// A failure carries nothing, since most attempts fail and the next is then tried.
pub(super) type Parsed<'a, T> = IResult<Input<'a>, T, ()>;

pub(super) const NO: nom::Err<()> = nom::Err::Error(());

/// BBCode that only changes how text looks. Struck-out text is left out: it is no move.
const BBCODE: [&str; 24] = [
    "b", "i", "u", "c", "code", "icode", "pre", "tt", "mono", "color", "colour", "size", "font",
    "center", "left", "right", "indent", "list", "li", "ol", "ul", "*", "spoiler", "plain",
];

const IS_ALPHANUMERIC: [bool; 256] =
    one_of(b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

#[inline]
pub(super) fn at_line_end(input: Input<'_>) -> bool {
    matches!(input.first(), None | Some(b'\n'))
}

/// The rest of the line, without its end.
pub(super) fn line(input: Input<'_>) -> Input<'_> {
    &input[..memchr::memchr(b'\n', input).unwrap_or(input.len())]
}

/// The parsers cut the text only next to ASCII, so a piece of it is whole characters.
pub(super) fn text(input: Input<'_>) -> &str {
    std::str::from_utf8(input).unwrap_or_default()
}

#[inline]
pub(super) fn skip(input: Input<'_>, unwanted: impl Fn(u8) -> bool) -> Input<'_> {
    let mut rest = input;
    while let [byte, after @ ..] = rest
        && unwanted(*byte)
    {
        rest = after;
    }
    rest
}

pub(super) fn blanks(input: Input<'_>) -> Input<'_> {
    skip(input, is_blank)
}

/// A word of ASCII letters, with any apostrophe in it.
pub(super) fn word(input: Input<'_>) -> Parsed<'_, &str> {
    let letters = || take_while1(|byte: u8| byte.is_ascii_alphabetic());
    let apostrophe = alt((tag("'"), tag("’")));
    let (rest, word) = recognize((letters(), opt((apostrophe, letters())))).parse(input)?;
    if rest.first().is_some_and(u8::is_ascii_digit) {
        Err(NO)
    } else {
        Ok((rest, text(word)))
    }
}

pub(super) fn is_one_of(word: &str, words: &[&str]) -> bool {
    let spelt = |known: &&str| {
        let letters = word.bytes().filter(u8::is_ascii_alphanumeric);
        letters
            .map(|byte| byte.to_ascii_lowercase())
            .eq(known.bytes())
    };
    words.iter().any(spelt)
}

/// Whether the next word on the line is one of these. They are given without apostrophes.
pub(super) fn next_word_is(input: Input<'_>, words: &[&str]) -> bool {
    word(decoration(input)).is_ok_and(|(_, word)| is_one_of(word, words))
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
#[inline(always)]
pub(super) fn decoration(input: Input<'_>) -> Input<'_> {
    skip_markup(input, false)
}

/// Skips decoration and line ends, where a move may be wrapped.
#[inline(always)]
pub(super) fn gap(input: Input<'_>) -> Input<'_> {
    skip_markup(input, true)
}

#[inline(always)]
fn skip_markup(input: Input<'_>, line_ends: bool) -> Input<'_> {
    const MAY_BE_SKIPPED: [bool; 256] = one_of(b" \t\x0B\x0C*_`|[\n");
    match skip(input, |byte| byte == b' ') {
        rest @ [byte, ..] if MAY_BE_SKIPPED[usize::from(*byte)] => {
            skip_more_than_spaces(rest, line_ends)
        }
        rest => rest,
    }
}

#[cold]
fn skip_more_than_spaces(mut input: Input<'_>, line_ends: bool) -> Input<'_> {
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

/// A table that is true at these bytes.
const fn one_of(mut bytes: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [byte, rest @ ..] = bytes {
        (table[*byte as usize], bytes) = (true, rest);
    }
    table
}

/// The text without the decoration at its end.
pub(super) fn undecorated(mut input: Input<'_>) -> Input<'_> {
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
#[inline(always)]
pub(super) fn hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    // Whether a name has one digit or two is all but random, so that is settled without a branch.
    if let Some(&[letter @ b'a'..=b'z', first @ b'0'..=b'9', second, _]) = input.first_chunk() {
        let (first, two) = (first - b'0', second.is_ascii_digit());
        let rest = &input[2 + usize::from(two)..];
        if !IS_ALPHANUMERIC[usize::from(rest[0])] {
            let number = select_unpredictable(
                two,
                (10 * first).wrapping_add(second.wrapping_sub(b'0')),
                first,
            );
            return Ok((rest, HoleName::new(Some(letter), number)));
        }
    }
    let (length, name) = any_hole(input).ok_or(NO)?;
    Ok((&input[length as usize..], name))
}

/// A name and its length. Cold parsers return what fits in registers: a result that came back
/// through memory would send that of the usual case through memory too.
#[cold]
fn any_hole(input: Input<'_>) -> Option<(u32, HoleName)> {
    let letter = opt(satisfy(|c| c.is_ascii_alphabetic()));
    let parsed: Parsed<'_, _> = (letter, nom::character::complete::u8).parse(input);
    let (rest, (letter, number)) = parsed
        .ok()
        .filter(|it| !it.0.first().is_some_and(u8::is_ascii_alphanumeric))?;
    Some((
        (input.len() - rest.len()) as u32,
        HoleName::new(letter.map(|letter| letter as u8), number),
    ))
}

/// A whole number.
#[inline(always)]
fn integer(input: Input<'_>) -> Parsed<'_, u32> {
    let (mut rest, mut number) = (input, 0_u32);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        number = number
            .checked_mul(10)
            .and_then(|tens| tens.checked_add(u32::from(digit - b'0')))
            .ok_or(NO)?;
        rest = after;
    }
    if rest.len() < input.len() {
        Ok((rest, number))
    } else {
        Err(NO)
    }
}

/// A hole name that some naming could have.
pub(super) fn plausible_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    verify(hole, |name| name.is_plausible()).parse(input)
}

/// `-`, `--`, `->` or `=>`, without the space round it.
pub(super) fn hyphen(input: Input<'_>) -> Parsed<'_, ()> {
    let dashes = (take_while_m_n(1, 3, |byte| byte == b'-'), opt(char('>'))).map(|_| ());
    let arrow = (take_while_m_n(1, 2, |byte| byte == b'='), char('>')).map(|_| ());
    let escaped = tag("\\-").map(|_| ());
    alt((dashes, arrow, escaped)).parse(input)
}

/// `12.`, `12)`, `12:` or `12...`; Markdown may escape the full stop.
#[inline(always)]
pub(super) fn round_number(input: Input<'_>) -> Parsed<'_, u32> {
    let (rest, number) = integer(input)?;
    match rest {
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
pub(super) fn spelt_round_number(input: Input<'_>) -> Parsed<'_, u32> {
    if let Ok((rest, round)) = word(input)
        && round.eq_ignore_ascii_case("round")
    {
        let (rest, number) = integer(blanks(rest))?;
        return Ok((skip(rest, |byte| b".:,".contains(&byte)), number));
    }
    match integer(input)? {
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
