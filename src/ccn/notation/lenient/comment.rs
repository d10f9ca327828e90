//! Comments, in braces or to the end of their line.

use super::bracketed_tag::{BracketedTag, read_tag};
pub(crate) use crate::ccn::diagnostic::wording::text::UnclosedCommentEnd;
use crate::ccn::parsers::token::{Input, first_line, skip_markup};

/// Reads a comment from just after its `{`. Returns the text after the `}`, and the comment as written.
pub(crate) fn braced(input: Input<'_>) -> Result<(Input<'_>, Input<'_>), UnclosedCommentEnd> {
    let is_tag = |line| {
        matches!(
            read_tag(skip_markup(line)),
            Ok((_, BracketedTag::Tag { .. }))
        )
    };
    let mut at = 0;
    loop {
        match &input[at..] {
            [] => return Err(UnclosedCommentEnd::End),
            [b'{', ..] => return Err(UnclosedCommentEnd::Brace),
            [b'}', rest @ ..] => return Ok((rest, &input[..at])),
            [b'\\', b'{' | b'}' | b'\\', ..] => at += 2,
            [b'\n', next @ ..] if is_tag(next) => return Err(UnclosedCommentEnd::TagLine),
            _ => at += 1,
        }
    }
}

/// Reads a comment that ends on its line: `(...)`, `# ...`, or one in full-width braces. Returns the
/// text after it, and the comment.
pub(crate) fn single_line(input: Input<'_>) -> Option<(Input<'_>, Input<'_>)> {
    let (open, close): (&[u8], &[u8]) = match input {
        [b'#', rest @ ..] => {
            let comment = first_line(rest);
            return Some((&rest[comment.len()..], comment.trim_ascii()));
        }
        [b'(', ..] => (b"(", b")"),
        _ => ("｛".as_bytes(), "｝".as_bytes()),
    };
    let inside = input.strip_prefix(open)?;
    let mut depth = 0;
    let mut at = 0;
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
