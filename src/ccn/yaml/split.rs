//! Splits a text into one document a game, so that a broken game does not hide the next.

use super::Syntax;
use std::borrow::Cow;
use std::ops::Range;

pub(crate) fn documents(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    match syntax {
        Syntax::Yaml => yaml(text),
        Syntax::Json => json(text.as_bytes()),
    }
}

/// What a line of YAML is to the games round it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Part of a game, perhaps after `---`.
    Content { starts_game: bool },
    /// A blank line or a comment.
    Neutral,
    /// `---`, `...`, `%YAML` or Markdown's fence.
    Frame,
    /// `%TAG`, which the parser must see, with the `---` below it.
    TagDirective,
}

fn purpose(line: &str) -> Purpose {
    let after = |marker| {
        let rest = line.strip_prefix(marker)?;
        (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
    };
    let is_blank = |text: &str| text.trim_start().bytes().next().is_none_or(|it| it == b'#');
    match after("---") {
        Some(rest) if is_blank(rest) => Purpose::Frame,
        Some(_) => Purpose::Content { starts_game: true },
        None if line.starts_with("```") || line.starts_with("%YAML") => Purpose::Frame,
        None if after("...").is_some_and(is_blank) => Purpose::Frame,
        None if after("%TAG").is_some() => Purpose::TagDirective,
        None if is_blank(line) => Purpose::Neutral,
        None => Purpose::Content { starts_game: false },
    }
}

/// Comments between two games go with the second, and those after the last with it.
fn yaml(text: &str) -> Vec<Range<usize>> {
    let (mut documents, mut start, mut at, mut has_content) = (Vec::new(), 0, 0, false);
    for line in text.split_inclusive('\n') {
        let purpose = purpose(line);
        let goes_on = matches!(
            purpose,
            Purpose::Neutral | Purpose::Content { starts_game: false }
        );
        if has_content && !goes_on {
            documents.push(start..at);
            (start, has_content) = (at, false);
        }
        has_content |= matches!(purpose, Purpose::Content { .. });
        at += line.len();
    }
    match documents.last_mut() {
        Some(last) if !has_content => last.end = text.len(),
        _ => documents.push(start..text.len()),
    }
    documents
}

/// One game's YAML with each line of its frame turned into a comment of the same length.
pub(super) fn without_frame(text: &str) -> Cow<'_, str> {
    let (mut bare, mut at, mut needs_start) = (Cow::Borrowed(text), 0, false);
    for line in text.split_inclusive('\n') {
        match purpose(line) {
            Purpose::TagDirective => needs_start = true,
            Purpose::Frame if needs_start && line.starts_with("---") => needs_start = false,
            Purpose::Frame => bare.to_mut().replace_range(at..=at, "#"),
            Purpose::Content { .. } | Purpose::Neutral => {}
        }
        at += line.len();
    }
    bare
}

/// Objects follow one another, bare or as the items of one array.
fn json(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut documents, mut start) = (Vec::new(), None);
    let (mut depth, mut in_string, mut escaped, mut last) = (0_usize, false, false, b' ');
    for (at, &byte) in bytes.iter().enumerate() {
        if in_string {
            in_string = (byte != b'"' || escaped) && byte != b'\n';
            escaped = byte == b'\\' && !escaped;
            continue;
        }
        // An object at the margin starts afresh, unless it is plainly an item of the open one.
        let at_margin = byte == b'{' && at > 0 && bytes[at - 1] == b'\n';
        let afresh = at_margin
            && (!b"[,:".contains(&last)
                || bytes[at + 1..].trim_ascii_start().starts_with(b"\"ccn\""));
        if let Some(open) = start.filter(|_| afresh) {
            documents.push(open..at);
            (start, depth) = (None, 0);
        }
        if byte.is_ascii_whitespace() || (start.is_none() && b"[],".contains(&byte)) {
            continue;
        }
        let open = *start.get_or_insert(at);
        match byte {
            b'"' => in_string = true,
            b'{' => depth += 1,
            b'}' if depth == 1 => {
                documents.push(open..at + 1);
                (start, depth) = (None, 0);
            }
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        last = byte;
    }
    documents.extend(start.map(|open| open..bytes.len()));
    documents
}
