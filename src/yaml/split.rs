//! Splits a text into one document a game, so that a broken game does not hide the next.

use super::Syntax;
use std::ops::Range;

pub(crate) fn documents(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    match syntax {
        Syntax::Yaml => yaml(text),
        Syntax::Json => json(text.as_bytes()),
    }
}

/// Documents part at `---`, and at Markdown's fences. One that holds only comments goes with its neighbour.
fn yaml(text: &str) -> Vec<Range<usize>> {
    let (mut documents, mut start, mut at, mut has_content) = (Vec::new(), 0, 0, false);
    for line in text.split_inclusive('\n') {
        if line.starts_with("```") {
            documents.extend(has_content.then_some(start..at));
            at += line.len();
            (start, has_content) = (at, false);
            continue;
        }
        let after_marker = line
            .strip_prefix("---")
            .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace));
        if after_marker.is_some() && has_content {
            documents.push(start..at);
            (start, has_content) = (at, false);
        }
        let content = after_marker.unwrap_or(line).trim();
        has_content |= !(content.is_empty() || content.starts_with(['#', '%']) || content == "...");
        at += line.len();
    }
    match documents.last_mut() {
        Some(last) if !has_content && last.end == start => last.end = text.len(),
        Some(_) if !has_content => {}
        _ => documents.push(start..text.len()),
    }
    documents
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
