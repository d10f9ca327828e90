//! A rough look at a text that no parser has taken: its brackets, strings and comments.

use crate::ccn::diagnostic::wording::structured::OddSpace;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open(usize),
    Close(usize),
    /// From its `#` to the end of its line.
    Comment(Range<usize>),
    /// With its quotes.
    Quoted(Range<usize>),
}

/// The marks that stand outside strings, in order. JSON is YAML enough for this.
pub(super) fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let bytes = text.as_bytes();
    let spaced = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    // `fresh`: a value may start here, so a quote opens a string rather than standing in one.
    let (mut next, mut depth, mut fresh) = (0, 0_usize, true);
    // Just past the last string or closing bracket, where a comment needs no space before it.
    let mut closed = 0;
    // The column of the last key, and where a block scalar that is still to come ends.
    let (mut key_column, mut block) = (indent(bytes, 0, b" -"), None);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = (next, *bytes.get(next)?);
            next += 1;
            match byte {
                b'\n' if let Some(end) = block.take() => (next, fresh) = (at.max(end), true),
                b'\n' if depth == 0 => {
                    // Words without quotes run on over deeper lines, and over blank ones.
                    let below = indent(bytes, next, b" ");
                    fresh |= bytes.get(next + below) != Some(&b'\n') && below <= key_column;
                    key_column = if fresh {
                        indent(bytes, next, b" -")
                    } else {
                        key_column
                    };
                }
                b'\n' | b' ' | b'\t' => {}
                b'#' if at == 0 || spaced(at - 1) || at == closed => {
                    next = line_end(bytes, at);
                    return Some(Mark::Comment(at..next));
                }
                b'"' | b'\'' if fresh => {
                    (next, fresh) = (string_end(bytes, at), false);
                    closed = next;
                    return Some(Mark::Quoted(at..next));
                }
                b'[' | b'{' if fresh || depth > 0 => {
                    (depth, fresh) = (depth + 1, true);
                    return Some(Mark::Open(at));
                }
                b']' | b'}' if depth > 0 => {
                    (depth, fresh, closed) = (depth - 1, false, next);
                    return Some(Mark::Close(at));
                }
                b',' if depth > 0 => fresh = true,
                b':' if spaced(next) || (depth > 0 && bytes[at - 1] == b'"') => fresh = true,
                b'-' | b'?' if fresh && (spaced(next) || bytes[next] == b'-') => {}
                b'&' | b'!' if fresh => {
                    next += (next..).take_while(|&at| !spaced(at)).count();
                }
                b'|' | b'>' if fresh && depth == 0 => {
                    (block, fresh) = (Some(deeper_lines_end(bytes, at, key_column)), false);
                }
                _ => fresh = false,
            }
        }
    })
}

/// How many of `signs` a line starts with.
fn indent(bytes: &[u8], line: usize, signs: &[u8]) -> usize {
    let rest = bytes[line..].iter();
    rest.take_while(|byte| signs.contains(byte)).count()
}

pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end)
}

/// Just past the string that opens at `open`.
pub(super) fn string_end(bytes: &[u8], open: usize) -> usize {
    let mut at = open + 1;
    loop {
        match (bytes.get(open), bytes.get(at..).unwrap_or_default()) {
            (_, []) => return bytes.len(),
            (Some(b'"'), [b'\\', ..]) | (Some(b'\''), [b'\'', b'\'', ..]) => at += 2,
            (Some(quote), [byte, ..]) if quote == byte => return at + 1,
            _ => at += 1,
        }
    }
}

/// The end of the line at `at`, or of the last of the lines below it that are indented past `column`.
fn deeper_lines_end(bytes: &[u8], at: usize, column: usize) -> usize {
    let mut end = line_end(bytes, at);
    let mut seen = end;
    while seen < bytes.len() {
        let line = &bytes[seen + 1..line_end(bytes, seen + 1)];
        seen += 1 + line.len();
        match line.iter().position(|&byte| byte != b' ') {
            None => {}
            Some(indent) if indent > column => end = seen,
            Some(_) => break,
        }
    }
    end
}

/// Something that only looks like a space, standing where YAML needs one.
pub(super) fn odd_space(text: &str) -> Option<OddSpace> {
    let no_breaks = [":\u{a0}", "-\u{a0}", "\n\u{a0}"];
    match no_breaks.iter().any(|odd| text.contains(odd)) {
        true => Some(OddSpace::NoBreak),
        false => text.contains("\n\t").then_some(OddSpace::Tab),
    }
}
