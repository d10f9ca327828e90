//! Comments, in braces or to the end of their line.

use super::bracket::{Bracket, bracket};
pub(crate) use crate::ccn::diagnostic::wording::text::Unclosed;
use crate::ccn::notation::token::{Input, decoration, line};

/// Reads from just inside a `{`; gives the rest, and the comment as written.
pub(crate) fn braced(input: Input<'_>) -> Result<(Input<'_>, Input<'_>), Unclosed> {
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
pub(crate) fn short(input: Input<'_>) -> Option<(Input<'_>, Input<'_>)> {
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
