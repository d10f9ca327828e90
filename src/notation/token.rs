//! The smallest parts of the grammar. Every parser reads folded text.

use crate::board::HoleName;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, u32 as integer};
use nom::combinator::{opt, recognize, verify};
use nom::{IResult, Parser};

pub(super) type Input<'a> = &'a [u8];

/// A failure carries nothing, since most attempts fail and the next is then tried.
pub(super) type Parsed<'a, T> = IResult<Input<'a>, T, ()>;

pub(super) const NO: nom::Err<()> = nom::Err::Error(());

/// BBCode that only changes how text looks. Struck-out text is left out: it is no move.
const BBCODE: [&str; 24] = [
    "b", "i", "u", "c", "code", "icode", "pre", "tt", "mono", "color", "colour", "size", "font",
    "center", "left", "right", "indent", "list", "li", "ol", "ul", "*", "spoiler", "plain",
];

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
    take_while::<_, _, ()>(unwanted)(input).map_or(input, |(rest, _)| rest)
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

fn bbcode(input: Input<'_>) -> Parsed<'_, ()> {
    let name = take_while_m_n(1, 8, |byte: u8| byte.is_ascii_alphabetic() || byte == b'*');
    let known = verify(name, |name: Input<'_>| {
        BBCODE
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
    });
    let argument = (
        char('='),
        take_while_m_n(0, 60, |byte| !b"[]\n".contains(&byte)),
    );
    (char('['), opt(char('/')), known, opt(argument), char(']'))
        .map(|_| ())
        .parse(input)
}

/// Skips blanks, and the Markdown and BBCode that dress a move up.
#[inline]
pub(super) fn decoration(mut input: Input<'_>) -> Input<'_> {
    loop {
        input = skip(input, |byte| {
            is_blank(byte) || matches!(byte, b'*' | b'_' | b'`' | b'|')
        });
        match input {
            [b'[', ..] if let Ok((rest, ())) = bbcode(input) => input = rest,
            _ => return input,
        }
    }
}

/// The text without the decoration at its end.
pub(super) fn undecorated(mut input: Input<'_>) -> Input<'_> {
    loop {
        let tail = input.len().saturating_sub(12);
        let closing = memchr::memrchr(b'[', &input[tail..]).map(|at| tail + at);
        match (input, closing) {
            ([rest @ .., last], _) if is_blank(*last) || b"*`|".contains(last) => input = rest,
            (_, Some(at)) if matches!(bbcode(&input[at..]), Ok(([], ()))) => input = &input[..at],
            _ => return input,
        }
    }
}

/// Skips decoration and line ends, where a move may be wrapped.
#[inline]
pub(super) fn gap(input: Input<'_>) -> Input<'_> {
    let mut rest = decoration(input);
    while let [b'\n', next @ ..] = rest {
        rest = decoration(next);
    }
    rest
}

/// `a5`, or `60` in `index` names.
#[inline]
pub(super) fn hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    let (rest, letter) = match input {
        [letter, rest @ ..] if letter.is_ascii_alphabetic() => (rest, Some(*letter)),
        _ => (input, None),
    };
    let (rest, number) = nom::character::complete::u8(rest)?;
    if rest.first().is_some_and(u8::is_ascii_alphanumeric) {
        Err(NO)
    } else {
        Ok((rest, HoleName::new(letter, number)))
    }
}

/// A hole name that some naming could have.
pub(super) fn plausible_hole(input: Input<'_>) -> Parsed<'_, HoleName> {
    verify(hole, |name| name.is_plausible()).parse(input)
}

/// `-`, `--`, `->` or `=>`, without the space round it.
#[inline]
pub(super) fn hyphen(input: Input<'_>) -> Parsed<'_, ()> {
    let dashes = (take_while_m_n(1, 3, |byte| byte == b'-'), opt(char('>'))).map(|_| ());
    let arrow = (take_while_m_n(1, 2, |byte| byte == b'='), char('>')).map(|_| ());
    let escaped = tag("\\-").map(|_| ());
    alt((dashes, arrow, escaped)).parse(input)
}

/// `12.`, `12)`, `12:` or `12...`; Markdown may escape the full stop.
#[inline]
pub(super) fn round_number(input: Input<'_>) -> Parsed<'_, u32> {
    let (rest, number) = integer(input)?;
    match rest {
        // A date or a time.
        [b'.' | b':', digit, ..] if digit.is_ascii_digit() => Err(NO),
        [b'.', b' ', next, ..] if *next != b'.' => Ok((&rest[2..], number)),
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
