//! A tag between square brackets, however it is quoted or wrapped.

use super::mention::find_move;
use crate::ccn::notation::fold;
use crate::ccn::notation::grammar::{self, name};
use crate::ccn::notation::token::{Input, NO, Parsed, at_line_end, blanks, line, phrase, skip};
use crate::ccn::record::Key;
use crate::ccn::vocabulary::{self, Role};
use crate::text::nearest;
use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::sequence::terminated;

/// Tags outside the table that are known well enough to need no quotes.
const USUAL: [&str; 6] = ["Event", "Site", "Date", "Round", "Source", "Annotator"];
const DOUBLE_QUOTES: [&str; 7] = ["\"", "“", "”", "„", "«", "»", "＂"];
const SINGLE_QUOTES: [&str; 5] = ["'", "‘", "’", "‚", "＇"];

/// The most lines over which a tag may be wrapped.
const MOST_LINES: usize = 40;

#[derive(Debug)]
pub(crate) enum Bracket<'a> {
    /// The value is as written, with its escapes and line ends.
    Tag {
        name: &'a str,
        value: Input<'a>,
    },
    Broken {
        name: &'a str,
    },
    /// `[Rule fast]`: prose, but nearly a tag.
    NearMiss {
        name: &'a str,
    },
}

pub(crate) fn is_usual(name: &str) -> bool {
    USUAL.iter().any(|usual| usual.eq_ignore_ascii_case(name)) || Key::of(name) != Key::Other
}

/// The table tag that an unknown name is nearly.
pub(crate) fn near_miss(name: &str) -> Option<&'static str> {
    if name.len() < 3 || is_usual(name) || vocabulary::is(Role::NoTagName, name) {
        return None;
    }
    let other_words = [
        ("Ruleset", "Rules"),
        ("Variant", "Rules"),
        ("Seating", "Seats"),
        ("Coordinates", "Coords"),
    ];
    let other = other_words
        .into_iter()
        .find(|it| it.0.eq_ignore_ascii_case(name))
        .map(|it| it.1);
    other.or_else(|| {
        nearest(
            name,
            Key::TABLE
                .map(Key::name)
                .into_iter()
                .chain(crate::game::board::Colour::ALL.map(|it| it.name())),
        )
    })
}

/// Whether the notation can write a tag of this name.
pub(crate) fn is_tag_name(name: &str) -> bool {
    fold(name) == name && matches!(grammar::name(name.as_bytes()), Ok(([], _)))
}

fn quote<'a>(input: Input<'a>, quotes: &[&str]) -> Option<Input<'a>> {
    quotes
        .iter()
        .find_map(|quote| input.strip_prefix(quote.as_bytes()))
}

/// Reads what starts with `[`. It fails for brackets that are prose.
pub(crate) fn bracket(input: Input<'_>) -> Parsed<'_, Bracket<'_>> {
    let (rest, _) = char('[')(input)?;
    let (after_name, name) = name(blanks(rest))?;
    let broken = || Ok((&input[line(input).len()..], Bracket::Broken { name }));
    let mut rest = skip(after_name, |byte| byte.is_ascii_whitespace());
    if matches!(rest, [b':' | b'=', ..]) && is_usual(name) {
        rest = blanks(&rest[1..]);
    }
    let double = quote(rest, &DOUBLE_QUOTES).map(|value| (value, &DOUBLE_QUOTES[..]));
    let closed = match double
        .or_else(|| quote(rest, &SINGLE_QUOTES).map(|value| (value, &SINGLE_QUOTES[..])))
    {
        Some((value, quotes)) => rest
            .starts_with(b"\"")
            .then(|| terminated(grammar::tag_value, tag("\"]")).parse(value).ok())
            .flatten()
            .or_else(|| loose_value(value, quotes)),
        None if rest.len() == after_name.len() && !rest.starts_with(b"]") => return Err(NO),
        None if rest.starts_with(b"]")
            && (Key::of(name).is_free_text() || rest.starts_with(b"](")) =>
        {
            return Err(NO);
        }
        None if is_usual(name) => match unquoted_value(rest) {
            // A Markdown link.
            Some(([b'(', ..], _)) => return Err(NO),
            Some((_, value)) if matches!(Key::of(name), Key::Name(_)) && is_remark(value) => {
                return Err(NO);
            }
            closed => closed.filter(|it| !it.1.is_empty()),
        },
        None if near_miss(name).is_some()
            && !rest.starts_with(b"]")
            && unquoted_value(rest).is_some() =>
        {
            return Ok((input, Bracket::NearMiss { name }));
        }
        None => return Err(NO),
    };
    match closed {
        // A tag that lacks its end must not swallow the moves below it.
        Some((_, value)) if value.contains(&b'\n') && find_move(value, false).is_some() => broken(),
        Some((rest, value)) => Ok((rest, Bracket::Tag { name, value })),
        None if double.is_some() || is_usual(name) => broken(),
        None => Err(NO),
    }
}

/// Whether the words after a colour in brackets are no name, as in `[Green to move]`.
fn is_remark(words: Input<'_>) -> bool {
    phrase(words, Role::Remark).is_some() || find_move(words, false).is_some()
}

/// A value that ends at the first quote with a `]` after it, unless another tag begins first.
fn loose_value<'a>(input: Input<'a>, quotes: &[&str]) -> Option<(Input<'a>, Input<'a>)> {
    let (mut lines, mut at) = (0, 0);
    while let rest @ [byte, after @ ..] = &input[at..] {
        if let Some([b']', rest @ ..]) = quote(rest, quotes).map(blanks) {
            return Some((rest, &input[..at]));
        }
        let another_tag =
            || name(after).is_ok_and(|(rest, _)| quote(blanks(rest), quotes).is_some());
        match byte {
            b'\n' if lines == MOST_LINES || blanks(after).starts_with(b"[") => return None,
            b'\n' => lines += 1,
            b']' if at_line_end(blanks(after)) => return None,
            b'[' if another_tag() => return None,
            _ => {}
        }
        at += 1;
    }
    None
}

fn unquoted_value(input: Input<'_>) -> Option<(Input<'_>, Input<'_>)> {
    let end = memchr::memchr2(b']', b'[', input).filter(|&end| input[end] == b']')?;
    let lines = memchr::memchr_iter(b'\n', &input[..end]).count();
    (lines <= MOST_LINES).then(|| (&input[end + 1..], input[..end].trim_ascii_end()))
}

/// The name in a line such as `Rules "fast"]`, which lacks its opening bracket.
pub(crate) fn unopened(line: Input<'_>) -> Option<&str> {
    let (rest, name) = name(line).ok()?;
    let value = quote(blanks(rest), &DOUBLE_QUOTES)?.trim_ascii_end();
    let closed = value.ends_with(b"]") || (!Key::of(name).is_free_text() && value.ends_with(b"\""));
    (closed && is_usual(name)).then_some(name)
}

/// A wrapped value on one line.
pub(crate) fn unwrapped(value: &str) -> String {
    value
        .split('\n')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
