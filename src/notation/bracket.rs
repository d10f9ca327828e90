//! A tag between square brackets, however it is quoted or wrapped.

use super::prose::find_move;
use super::token::{Input, NO, Parsed, at_line_end, blanks, line, next_word_is, skip, text};
use crate::diagnostic::text::nearest;
use crate::record::Key;
use nom::Parser;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::char;
use nom::combinator::verify;

/// Tags outside the table that are known well enough to need no quotes.
const USUAL: [&str; 6] = ["Event", "Site", "Date", "Round", "Source", "Annotator"];
const DOUBLE_QUOTES: [&str; 7] = ["\"", "“", "”", "„", "«", "»", "＂"];
const SINGLE_QUOTES: [&str; 5] = ["'", "‘", "’", "‚", "＇"];

/// The most lines over which a tag may be wrapped.
const MOST_LINES: usize = 40;

#[derive(Debug)]
pub(super) enum Bracket<'a> {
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

pub(super) fn is_usual(name: &str) -> bool {
    USUAL.iter().any(|usual| usual.eq_ignore_ascii_case(name)) || Key::of(name) != Key::Other
}

/// The table tag that an unknown name is nearly.
pub(crate) fn near_miss(name: &str) -> Option<&'static str> {
    // Ordinary words that happen to lie one letter from a tag's name.
    const WORDS: [&str; 11] = [
        "Bed", "Ref", "Rev", "Ed", "Block", "Back", "While", "Write", "Terms", "Stats", "Roles",
    ];
    if name.len() < 3 || is_usual(name) || WORDS.iter().any(|word| word.eq_ignore_ascii_case(name))
    {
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
                .chain(crate::board::Colour::ALL.map(|it| it.name())),
        )
    })
}

/// Whether the notation can write a tag of this name.
pub(crate) fn is_tag_name(name: &str) -> bool {
    super::fold(name) == name && matches!(self::name(name.as_bytes()), Ok(([], _)))
}

pub(super) fn name(input: Input<'_>) -> Parsed<'_, &str> {
    let bytes = take_while_m_n(1, 64, |byte: u8| {
        byte.is_ascii_alphanumeric() || b"_-".contains(&byte) || byte > 127
    });
    let (_, found) = verify(bytes.map(text), |name: &str| {
        name.starts_with(char::is_alphabetic)
    })
    .parse(input)?;
    let is_foreign = |c: char| !c.is_ascii() && !c.is_alphanumeric();
    let length = if found.is_ascii() {
        None
    } else {
        found.find(is_foreign)
    }
    .unwrap_or(found.len());
    Ok((&input[length..], &found[..length]))
}

fn quote<'a>(input: Input<'a>, quotes: &[&str]) -> Option<Input<'a>> {
    quotes
        .iter()
        .find_map(|quote| input.strip_prefix(quote.as_bytes()))
}

/// Reads what starts with `[`. It fails for brackets that are prose.
pub(super) fn bracket(input: Input<'_>) -> Parsed<'_, Bracket<'_>> {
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
            .then(|| exact_value(value))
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
    const VERBS: [&str; 9] = [
        "to", "is", "has", "wins", "won", "resigns", "passes", "moves", "plays",
    ];
    next_word_is(words, &VERBS) || find_move(words, false).is_some()
}

/// A value as the writer gives it: on one line, with every quote inside it escaped.
fn exact_value(input: Input<'_>) -> Option<(Input<'_>, Input<'_>)> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', input.get(at..)?)?;
        match input[at..] {
            [b'\\', next, ..] if next != b'\n' => at += 2,
            [b'"', b']', ..] => return Some((&input[at + 2..], &input[..at])),
            _ => return None,
        }
    }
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
pub(super) fn unopened(line: Input<'_>) -> Option<&str> {
    let (rest, name) = name(line).ok()?;
    let value = quote(blanks(rest), &DOUBLE_QUOTES)?.trim_ascii_end();
    let closed = value.ends_with(b"]") || (!Key::of(name).is_free_text() && value.ends_with(b"\""));
    (closed && is_usual(name)).then_some(name)
}

/// A wrapped value on one line.
pub(super) fn unwrapped(value: &str) -> String {
    value
        .split('\n')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
