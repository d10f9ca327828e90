//! A tag between square brackets, however it is quoted or wrapped.

use super::mention::find_move;
use crate::ccn::parsers::fold::fold;
use crate::ccn::parsers::grammar::{self, name};
use crate::ccn::parsers::token::{
    Input, NO_MATCH, Parsed, after_phrase, at_line_end, first_line, skip, skip_blanks,
};
use crate::ccn::record::TagKey;
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::Colour;
use crate::text::{join, nearest};
use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::sequence::terminated;

/// Free-text tags that are known well enough to need no quotes.
const WELL_KNOWN: [&str; 6] = ["Event", "Site", "Date", "Round", "Source", "Annotator"];
/// Names that people try, each with the name that is meant.
const SYNONYMS: [(&str, &str); 4] = [
    ("Ruleset", "Rules"),
    ("Variant", "Rules"),
    ("Seating", "Seats"),
    ("Coordinates", "Coords"),
];
const DOUBLE_QUOTES: [&str; 7] = ["\"", "“", "”", "„", "«", "»", "＂"];
const SINGLE_QUOTES: [&str; 5] = ["'", "‘", "’", "‚", "＇"];

/// The most lines over which a tag may be wrapped.
const MOST_LINES: usize = 40;

#[derive(Debug)]
pub(crate) enum BracketedTag<'a> {
    /// The value is as written, with its escapes and line ends.
    Tag {
        name: &'a str,
        value: Input<'a>,
    },
    Broken {
        name: &'a str,
    },
    /// `[Rule fast]`: prose, but nearly a tag.
    Misspelt {
        name: &'a str,
    },
}

pub(crate) fn is_well_known(name: &str) -> bool {
    WELL_KNOWN
        .iter()
        .any(|usual| usual.eq_ignore_ascii_case(name))
        || TagKey::of(name) != TagKey::Other
}

/// The known tag for which an unknown name is probably a misspelling or a synonym.
pub(crate) fn intended_tag_name(name: &str) -> Option<&'static str> {
    if name.len() < 3 || is_well_known(name) || vocabulary::is(Role::NotATagName, name) {
        return None;
    }
    let synonym = SYNONYMS
        .into_iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(name));
    let known = TagKey::RESERVED
        .map(TagKey::name)
        .into_iter()
        .chain(Colour::ALL.map(Colour::name));
    synonym
        .map(|(_, meant)| meant)
        .or_else(|| nearest(name, known))
}

/// Whether the notation can write a tag of this name.
pub(crate) fn is_tag_name(name: &str) -> bool {
    fold(name) == name && matches!(grammar::name(name.as_bytes()), Ok(([], _)))
}

fn after_quote<'a>(input: Input<'a>, quotes: &[&str]) -> Option<Input<'a>> {
    quotes
        .iter()
        .find_map(|quote| input.strip_prefix(quote.as_bytes()))
}

/// Reads what starts with `[`. It fails for brackets that are prose.
pub(crate) fn read_tag(input: Input<'_>) -> Parsed<'_, BracketedTag<'_>> {
    let (rest, _) = char('[')(input)?;
    let (after_name, name) = name(skip_blanks(rest))?;
    let next_line = || &input[first_line(input).len()..];
    let broken = || Ok((next_line(), BracketedTag::Broken { name }));
    let mut rest = skip(after_name, |byte| byte.is_ascii_whitespace());
    if matches!(rest, [b':' | b'=', ..]) && is_well_known(name) {
        rest = skip_blanks(&rest[1..]);
    }
    let double = after_quote(rest, &DOUBLE_QUOTES).map(|value| (value, &DOUBLE_QUOTES[..]));
    let closed = match double
        .or_else(|| after_quote(rest, &SINGLE_QUOTES).map(|value| (value, &SINGLE_QUOTES[..])))
    {
        Some((value, quotes)) => rest
            .starts_with(b"\"")
            .then(|| terminated(grammar::tag_value, tag("\"]")).parse(value).ok())
            .flatten()
            .or_else(|| loose_value(value, quotes)),
        None if rest.len() == after_name.len() && !rest.starts_with(b"]") => return Err(NO_MATCH),
        None if rest.starts_with(b"]")
            && (TagKey::of(name).is_free_text() || rest.starts_with(b"](")) =>
        {
            return Err(NO_MATCH);
        }
        None if is_well_known(name) => match unquoted_value(rest) {
            // A Markdown link.
            Some(([b'(', ..], _)) => return Err(NO_MATCH),
            Some((_, value)) if matches!(TagKey::of(name), TagKey::Name(_)) && is_remark(value) => {
                return Err(NO_MATCH);
            }
            closed => closed.filter(|(_, value)| !value.is_empty()),
        },
        None if intended_tag_name(name).is_some()
            && !rest.starts_with(b"]")
            && unquoted_value(rest).is_some() =>
        {
            return Ok((input, BracketedTag::Misspelt { name }));
        }
        None => return Err(NO_MATCH),
    };
    match closed {
        // A tag that lacks its end must not swallow the moves below it.
        Some((_, value)) if value.contains(&b'\n') && find_move(value, false).is_some() => broken(),
        Some((rest, value)) => Ok((rest, BracketedTag::Tag { name, value })),
        None if double.is_some() || is_well_known(name) => broken(),
        None => Err(NO_MATCH),
    }
}

/// Whether the words after a colour in brackets are no name, as in `[Green to move]`.
fn is_remark(words: Input<'_>) -> bool {
    after_phrase(words, Role::Remark).is_some() || find_move(words, false).is_some()
}

/// A value that ends at the first quote with a `]` after it, unless another tag begins first.
fn loose_value<'a>(input: Input<'a>, quotes: &[&str]) -> Option<(Input<'a>, Input<'a>)> {
    let mut lines = 0;
    let mut at = 0;
    while let rest @ [byte, after @ ..] = &input[at..] {
        if let Some([b']', rest @ ..]) = after_quote(rest, quotes).map(skip_blanks) {
            return Some((rest, &input[..at]));
        }
        let another_tag =
            || name(after).is_ok_and(|(rest, _)| after_quote(skip_blanks(rest), quotes).is_some());
        match byte {
            b'\n' if lines == MOST_LINES || skip_blanks(after).starts_with(b"[") => return None,
            b'\n' => lines += 1,
            b']' if at_line_end(skip_blanks(after)) => return None,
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
pub(crate) fn unopened_tag_name(line: Input<'_>) -> Option<&str> {
    let (rest, name) = name(line).ok()?;
    let value = after_quote(skip_blanks(rest), &DOUBLE_QUOTES)?.trim_ascii_end();
    let closed =
        value.ends_with(b"]") || (!TagKey::of(name).is_free_text() && value.ends_with(b"\""));
    (closed && is_well_known(name)).then_some(name)
}

/// A wrapped value on one line.
pub(crate) fn join_lines(value: &str) -> String {
    let parts = value.split('\n').map(str::trim);
    join(parts.filter(|part| !part.is_empty()), " ")
}
