//! Tags and comments: the productions that hold users' text.

use super::{Input, Parsed, as_str};
use nom::Parser;
use nom::bytes::complete::{self as bytes, take, take_while_m_n};
use nom::character::complete::{char, none_of};
use nom::combinator::{recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};

/// `tag = "[" , name , ' "' , text , '"]\n' ;`
pub(crate) fn tag(input: Input<'_>) -> Parsed<'_, (&str, Input<'_>)> {
    let inside = (name, preceded(bytes::tag(" \""), tag_value));
    delimited(char('['), inside, bytes::tag("\"]\n")).parse(input)
}

/// `name = letter , { letter | digit | "_" | "-" } ;`
pub(crate) fn name(input: Input<'_>) -> Parsed<'_, &str> {
    let may_belong = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 128..);
    let run = take_while_m_n(1, 64, may_belong).map(as_str);
    let (_, found) = verify(run, |run: &str| run.starts_with(char::is_alphabetic)).parse(input)?;
    let length = match found.is_ascii() {
        true => None,
        false => found.find(|c: char| !c.is_ascii() && !c.is_alphanumeric()),
    };
    let length = length.unwrap_or(found.len());
    Ok((&input[length..], &found[..length]))
}

/// `text`, in which a backslash escapes the character after it. It stops at either of `ends`.
fn text<'a>(ends: [u8; 2]) -> impl Parser<Input<'a>, Output = Input<'a>, Error = ()> {
    let plain = move |input: Input<'a>| -> Parsed<'a, _> {
        let length = memchr::memchr3(b'\\', ends[0], ends[1], input).unwrap_or(input.len());
        take(length).parse(input)
    };
    let escaped = (char('\\'), none_of("\n"), plain);
    recognize((plain, many0_count(escaped)))
}

/// The `text` of a tag: on one line, with every `"` escaped.
pub(crate) fn tag_value(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    text(*b"\"\n").parse(input)
}

/// `comment = "{" , text , "}" ;`
///
/// It is given with its braces. It may hold line ends, unless it also holds a `[`.
pub(crate) fn comment(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let braced = (char('{'), text(*b"{}"), char('}'));
    let holds_no_tag_line =
        |comment: &[u8]| !(comment.contains(&b'\n') && as_str(comment).contains(['[', '［']));
    verify(recognize(braced), holds_no_tag_line).parse(input)
}
