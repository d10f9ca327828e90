//! The brackets and comments of a YAML text, which serde_yaml does not report.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Open(usize),
    Close(usize),
    /// From its `#` to the end of its line.
    Comment(Range<usize>),
}

/// The marks that stand outside strings, in order. JSON is YAML enough for this.
pub(super) fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let bytes = text.as_bytes();
    let spaced = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    // `fresh`: a value may start here, so a quote opens a string rather than standing in one.
    let (mut next, mut depth, mut fresh) = (0, 0_usize, true);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = (next, *bytes.get(next)?);
            next += 1;
            match byte {
                b'\n' => fresh |= depth == 0,
                b' ' | b'\t' => {}
                b'#' if at == 0 || spaced(at - 1) => {
                    next = line_end(bytes, at);
                    return Some(Mark::Comment(at..next));
                }
                b'"' | b'\'' if fresh => (next, fresh) = (string_end(bytes, at), false),
                b'[' | b'{' if fresh || depth > 0 => {
                    (depth, fresh) = (depth + 1, true);
                    return Some(Mark::Open(at));
                }
                b']' | b'}' if depth > 0 => {
                    (depth, fresh) = (depth - 1, false);
                    return Some(Mark::Close(at));
                }
                b',' if depth > 0 => fresh = true,
                b':' if spaced(next) || (depth > 0 && bytes[at - 1] == b'"') => fresh = true,
                b'-' | b'?' if fresh && (spaced(next) || bytes[next] == b'-') => {}
                b'&' | b'!' if fresh => {
                    next += bytes[next..]
                        .iter()
                        .take_while(|it| !it.is_ascii_whitespace())
                        .count()
                }
                b'|' | b'>' if fresh && depth == 0 => next = block_end(bytes, at),
                _ => fresh = false,
            }
        }
    })
}

pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end)
}

pub(super) fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Just past the string that opens at `open`.
fn string_end(bytes: &[u8], open: usize) -> usize {
    let mut at = open + 1;
    loop {
        match (bytes[open], bytes.get(at..).unwrap_or_default()) {
            (_, []) => return bytes.len(),
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (quote, [byte, ..]) if quote == *byte => return at + 1,
            _ => at += 1,
        }
    }
}

/// The end of the last line of the block scalar whose `|` or `>` is at `at`.
fn block_end(bytes: &[u8], at: usize) -> usize {
    let key_column = bytes[line_start(bytes, at)..]
        .iter()
        .take_while(|byte| b" -".contains(byte))
        .count();
    deeper_lines_end(bytes, at, key_column)
}

/// The end of the line at `at`, or of the last of the lines below it that are indented past `column`.
pub(super) fn deeper_lines_end(bytes: &[u8], at: usize, column: usize) -> usize {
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

/// Help for a text in which something that only looks like a space stands where YAML needs one.
pub(super) fn odd_spaces(text: &str) -> Option<String> {
    let what = if [":\u{a0}", "-\u{a0}", "\n\u{a0}"]
        .iter()
        .any(|odd| text.contains(odd))
    {
        "no-break spaces, as web pages leave them"
    } else {
        text.contains("\n\t").then_some("tabs in its indent")?
    };
    Some(format!(
        "this text has {what}; YAML needs plain spaces there"
    ))
}
