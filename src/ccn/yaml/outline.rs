//! Where each node of a text stands, in the order in which serde meets them.

use super::node::Style;
use super::scan::{Mark, line_end, marks, string_end};
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::ops::Range;

const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

#[derive(Debug)]
pub(super) enum Token {
    /// A scalar or an alias, and whether it means null.
    Leaf(Style, Range<usize>, bool),
    /// A collection starts, at this bracket if it has one.
    Open(Option<usize>),
    Close,
}

/// The tokens of valid JSON. A YAML parser would refuse its surrogate pairs, and take longer.
pub(super) fn of_json(text: &str) -> impl Iterator<Item = Token> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b",:".contains(byte);
    std::iter::from_fn(move || {
        let at = next + bytes[next..].iter().position(|byte| !is_gap(byte))?;
        next = at + 1;
        Some(match bytes[at] {
            b'[' | b'{' => Token::Open(Some(at)),
            b']' | b'}' => Token::Close,
            b'"' => {
                next = string_end(bytes, at);
                Token::Leaf(Style::Quoted, at..next, false)
            }
            _ => {
                let in_word = |byte: &&u8| !is_gap(byte) && !b"]}".contains(byte);
                next += bytes[next..].iter().take_while(in_word).count();
                Token::Leaf(Style::Bare, at..next, &text[at..next] == "null")
            }
        })
    })
}

/// The tokens of YAML, as far as saphyr takes it. `text` must be [`in_ascii`].
pub(super) fn of_yaml(text: &str) -> impl Iterator<Item = Token> {
    let events = Parser::new_from_str(text).map_while(Result::ok);
    let bytes = text.as_bytes();
    events.filter_map(move |(event, span)| {
        // saphyr's spans take in the anchors and tags before a token, and the comment after it.
        let end = span.end.index().min(bytes.len());
        let start = past_properties(bytes, span.start.index().min(end), end);
        Some(match event {
            Event::Scalar(value, style, _, tag) => {
                let (style, end) = match style {
                    ScalarStyle::Plain if value.is_empty() => (Style::Bare, start),
                    ScalarStyle::Plain => (Style::Bare, end),
                    ScalarStyle::Literal | ScalarStyle::Folded => {
                        (Style::Block, start + text[start..end].trim_end().len())
                    }
                    _ => (Style::Quoted, string_end(bytes, start)),
                };
                let is_null = match tag {
                    Some(tag) => tag.is_yaml_core_schema() && tag.suffix == "null",
                    None => style == Style::Bare && NULLS.contains(&&*value),
                };
                Token::Leaf(style, start..end, is_null)
            }
            Event::Alias(_) => Token::Leaf(Style::Alias, start..end, false),
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                Token::Open(text[start..end].starts_with(['[', '{']).then_some(start))
            }
            Event::SequenceEnd | Event::MappingEnd => Token::Close,
            _ => return None,
        })
    })
}

fn past_properties(bytes: &[u8], mut at: usize, end: usize) -> usize {
    while at < end {
        let in_name = |byte: &&u8| !byte.is_ascii_whitespace();
        at = match bytes[at] {
            b'&' | b'!' => at + bytes[at..].iter().take_while(in_name).count(),
            b'#' => line_end(bytes, at),
            b' ' | b'\t' | b'\n' => at + 1,
            _ => break,
        };
    }
    at.min(end)
}

/// The text with a letter for each byte past ASCII, since saphyr counts characters.
pub(super) fn in_ascii(text: &str) -> String {
    let narrow = |byte: u8| if byte.is_ascii() { byte.into() } else { 'x' };
    text.bytes().map(narrow).collect()
}

/// The same nodes at the same places, without what serde_yaml allows and saphyr does not.
///
/// That is mostly a line within brackets or quotes that is not indented.
pub(super) fn tidied(ascii: &str) -> String {
    let (mut bytes, mut open) = (ascii.replace('\t', " ").into_bytes(), Vec::new());
    for mark in marks(ascii) {
        match mark {
            Mark::Comment(comment) => bytes[comment].fill(b' '),
            Mark::Quoted(string) if string.len() > 2 => {
                bytes[string.start + 1..string.end - 1].fill(b'x');
            }
            Mark::Quoted(_) => {}
            Mark::Open(at) => open.push(at),
            Mark::Close(at) => {
                if let Some(start) = open.pop().filter(|_| open.is_empty()) {
                    let line_ends = bytes[start..at].iter_mut().filter(|byte| **byte == b'\n');
                    line_ends.for_each(|byte| *byte = b' ');
                }
            }
        }
    }
    bytes.into_iter().map(char::from).collect()
}
