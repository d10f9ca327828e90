//! Comments, and the backslash escapes that they share with tags.

use super::bracket::{Bracket, bracket};
use super::token::{Input, decoration, line};
use crate::diagnostic::text::is_unsafe;

/// What a `{` met before any `}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unclosed {
    Brace,
    TagLine,
    End,
}

/// Reads from just inside a `{`; gives the rest, and the comment as written.
pub(super) fn braced(input: Input<'_>) -> Result<(Input<'_>, Input<'_>), Unclosed> {
    let mut at = 0;
    loop {
        match &input[at..] {
            [] => return Err(Unclosed::End),
            [b'{', ..] => return Err(Unclosed::Brace),
            [b'}', rest @ ..] => return Ok((rest, &input[..at])),
            [b'\\', b'{' | b'}' | b'\\', ..] => at += 2,
            [b'\n', next @ ..]
                if matches!(bracket(decoration(next)), Ok((_, Bracket::Tag { .. }))) =>
            {
                return Err(Unclosed::TagLine);
            }
            _ => at += 1,
        }
    }
}

/// Reads a comment that ends on its line: `(...)`, `# ...`, or one in full-width braces.
pub(super) fn short(input: Input<'_>) -> Option<(Input<'_>, Input<'_>)> {
    let (open, close): (&[u8], &[u8]) = match input {
        [b'#', rest @ ..] => return Some((&rest[line(rest).len()..], line(rest).trim_ascii())),
        [b'(', ..] => (b"(", b")"),
        _ => ("｛".as_bytes(), "｝".as_bytes()),
    };
    let inside = input.strip_prefix(open)?;
    let (mut depth, mut at) = (0, 0);
    while !matches!(inside.get(at), None | Some(b'\n')) {
        if let Some(rest) = inside[at..].strip_prefix(close) {
            if depth == 0 {
                return Some((rest, inside[..at].trim_ascii()));
            }
            depth -= 1;
        }
        depth += usize::from(inside[at..].starts_with(open));
        at += 1;
    }
    Some((&inside[at..], inside[..at].trim_ascii()))
}

/// Removes the escapes. A backslash before anything else stands for itself.
pub(super) fn unescape(mut text: &str) -> String {
    if !text.as_bytes().contains(&b'\\') {
        return text.to_owned();
    }
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        plain.push_str(before);
        let digits = after
            .strip_prefix('u')
            .and_then(|rest| rest.get(..4))
            .filter(|digits| !digits.starts_with('+'));
        let coded = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        let (c, length) = match (after.chars().next(), coded) {
            (Some(c @ ('"' | '{' | '}' | '\\')), _) => (c, 1),
            (_, Some(c)) if is_unsafe(c) => (c, 5),
            _ => ('\\', 0),
        };
        plain.push(c);
        text = &after[length..];
    }
    plain + text
}

/// Writes `text` with a backslash before each of `special`, and with unsafe characters as `\uXXXX`.
///
/// Where `lines` may be kept, a line end stays one unless the next line could be taken for a tag.
pub(super) fn escape(text: &str, special: &[char], lines: bool, out: &mut String) {
    let lines = lines && !text.contains(['[', '［']);
    for c in text.chars() {
        match c {
            '\t' => out.push(c),
            '\n' if lines => out.push(c),
            c if is_unsafe(c) => out.push_str(&format!("\\u{:04x}", c as u32)),
            c if c == '\\' || special.contains(&c) => out.extend(['\\', c]),
            c => out.push(c),
        }
    }
}
