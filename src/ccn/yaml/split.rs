//! Splits a text into one document a game, so that a broken game does not hide the next.
//!
//! It does not use the lexer, since there an unclosed quote or bracket would swallow later games.

use super::Syntax;
use YamlLineRole::{Content, Delimiter, Neutral, TagDirective};
use std::borrow::Cow;
use std::ops::Range;

pub(crate) fn documents(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    match syntax {
        Syntax::Yaml => yaml(text),
        Syntax::Json => json(text.as_bytes()),
    }
}

/// The part that a line of YAML plays in splitting.
#[derive(Clone, Copy, PartialEq, Eq)]
enum YamlLineRole {
    /// Part of a game, perhaps after `---`.
    Content { starts_game: bool },
    /// A blank line or a comment.
    Neutral,
    /// `---`, `...`, `%YAML` or Markdown's fence.
    Delimiter,
    /// `%TAG`, which the parser must see, with the `---` below it.
    TagDirective,
}

fn role(line: &str) -> YamlLineRole {
    let after = |marker| {
        let rest = line.strip_prefix(marker)?;
        (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
    };
    let is_blank = |text: &str| matches!(text.trim_start().as_bytes(), [] | [b'#', ..]);
    match after("---") {
        Some(rest) if is_blank(rest) => Delimiter,
        Some(_) => Content { starts_game: true },
        None if line.starts_with("```") || line.starts_with("%YAML") => Delimiter,
        None if after("...").is_some_and(is_blank) => Delimiter,
        None if after("%TAG").is_some() => TagDirective,
        None if is_blank(line) => Neutral,
        None => Content { starts_game: false },
    }
}

/// Comments between two games go with the second. Comments at the end go with the last game.
fn yaml(text: &str) -> Vec<Range<usize>> {
    let mut documents = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut has_content = false;
    for line in text.split_inclusive('\n') {
        let role = role(line);
        let continues_game = matches!(role, Neutral | Content { starts_game: false });
        if has_content && !continues_game {
            documents.push(start..at);
            start = at;
            has_content = false;
        }
        has_content |= matches!(role, Content { .. });
        at += line.len();
    }
    match documents.last_mut() {
        Some(last) if !has_content => last.end = text.len(),
        _ => documents.push(start..text.len()),
    }
    documents
}

/// One game's YAML with each delimiter line turned into a comment of the same length.
pub(super) fn without_delimiters(text: &str) -> Cow<'_, str> {
    let mut bare = Cow::Borrowed(text);
    let mut at = 0;
    let mut needs_start = false;
    for line in text.split_inclusive('\n') {
        match role(line) {
            TagDirective => needs_start = true,
            Delimiter if needs_start && line.starts_with("---") => needs_start = false,
            Delimiter => bare.to_mut().replace_range(at..=at, "#"),
            Content { .. } | Neutral => {}
        }
        at += line.len();
    }
    bare
}

/// Objects follow one another, bare or as the items of one array.
fn json(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut documents = Vec::new();
    let mut start = None;
    let mut depth = 0_usize;
    let mut last = b' ';
    let mut next = 0;
    while let Some(&byte) = bytes.get(next) {
        let at = next;
        next += 1;
        match byte {
            b'"' => next = json_string_end(bytes, next),
            b'{' => {
                // A `{` in the first column starts a game, unless it is clearly a value in the open one.
                let starts_game = bytes[..at].ends_with(b"\n")
                    && (!b"[,:".contains(&last)
                        || bytes[next..].trim_ascii_start().starts_with(b"\"ccn\""));
                if let Some(open) = start.take_if(|_| starts_game) {
                    documents.push(open..at);
                    depth = 0;
                }
                depth += 1;
            }
            b'}' if depth == 1 => {
                documents.extend(start.take().map(|open| open..next));
                depth = 0;
                continue;
            }
            b'}' => depth = depth.saturating_sub(1),
            b'[' | b']' | b',' if start.is_none() => continue,
            _ if byte.is_ascii_whitespace() => continue,
            _ => {}
        }
        start.get_or_insert(at);
        last = byte;
    }
    documents.extend(start.map(|open| open..bytes.len()));
    documents
}

/// The end of the string whose content starts at `at`. An unclosed string ends with its line.
fn json_string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'"' | b'\n' => break,
            b'\\' if bytes.get(at) != Some(&b'\n') => at += 1,
            _ => {}
        }
    }
    at
}
