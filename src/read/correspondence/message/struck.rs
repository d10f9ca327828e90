//! Text that its writer has struck out: `~this~`, `~~this~~` or `[s]this[/s]`.

use crate::ccn::parsers::bbcode::BbCodeTag;
use crate::ccn::parsers::paths::find_paths;
use crate::text::blanked;
use std::borrow::Cow;
use std::ops::Range;

/// The text with a space for each character that is struck out, and the ranges of the paths among those.
pub(super) fn blank_struck_text(text: &str) -> (Cow<'_, str>, Vec<Range<usize>>) {
    let struck = struck_ranges(text);
    let mut moves = Vec::new();
    for range in &struck {
        let paths = find_paths(&text[range.clone()], false).into_iter();
        moves
            .extend(paths.map(|path| range.start + path.range.start..range.start + path.range.end));
    }
    (blanked(text, &struck), moves)
}

/// The ranges with their marks, in order. A mark that is never closed strikes out nothing, and tildes
/// close on their own line.
fn struck_ranges(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let (mut open_tag, mut open_tilde) = (None, None);
    for at in memchr::memchr3_iter(b'[', b'~', b'\n', bytes) {
        let before = text[..at].chars().next_back().unwrap_or(' ');
        let closed = match bytes[at] {
            b'\n' => open_tilde.take().and(None),
            b'[' => match BbCodeTag::parse(&bytes[at..], &["s", "strike", "del"]) {
                Some(tag) if tag.has_argument() => None,
                Some(tag) if tag.is_closing => open_tag.take().map(|start| start..at + tag.length),
                Some(_) => open_tag.replace(at).and(None),
                None => None,
            },
            _ if before == '~' => None,
            _ => {
                let rest = text[at..].trim_start_matches('~');
                let after = rest.chars().next().unwrap_or(' ');
                let may_close = !before.is_whitespace() && !after.is_alphanumeric();
                let start = open_tilde.take_if(|_| may_close);
                if start.is_none() && !before.is_alphanumeric() && !after.is_whitespace() {
                    open_tilde = Some(at);
                }
                start.map(|start| start..text.len() - rest.len())
            }
        };
        if let Some(range) = closed {
            ranges.truncate(ranges.partition_point(|inner| inner.end <= range.start));
            open_tag.take_if(|start| *start > range.start);
            open_tilde = None;
            ranges.push(range);
        }
    }
    ranges
}
