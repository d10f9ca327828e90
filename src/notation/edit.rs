//! Adds turns to a game's text, or takes the last away, and leaves the rest of it alone.

use super::lenient::token::{decoration, undecorated};
use super::write::{indent_after, write_turn};
use crate::diagnostic::{Site, Source};
use crate::record::{NoteKind, Record};
use std::sync::Arc;

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The change that adds the turns which `new` has beyond `old`: a stretch of the text, and what goes there.
pub(crate) fn append(source: &Arc<Source>, old: &Record, new: &Record) -> (Site, String) {
    let (text, played) = (&source.text, old.line.len());
    let header_end = || {
        old.tags
            .iter()
            .filter_map(|tag| Some(tag.site.as_ref()?.span.end))
            .max()
    };
    let last = old
        .line
        .last()
        .map(|turn| turn.span.end)
        .or_else(header_end)
        .unwrap_or(0);
    // New turns go after the comments on the last one, and before any signature or other prose.
    let comments = old
        .line
        .notes_after(played)
        .iter()
        .filter(|note| note.span.start >= last)
        .take_while(|note| note.kind != NoteKind::Prose);
    let at = line_end(
        text,
        comments.map(|note| note.span.end).max().unwrap_or(last) as usize,
    );
    let under_condition = old.line.notes_after(played).iter().any(|note| {
        super::lenient::prose::condition(note.text.as_bytes()).is_some()
            && !text[note.span.range()].starts_with('{')
    });
    let mut lines = if played == 0 || under_condition {
        "\n".to_owned()
    } else {
        String::new()
    };
    let mut indent = old
        .line
        .turns()
        .rev()
        .find_map(|turn| turn.round)
        .map_or(0, indent_after);
    for (index, turn) in new.line.turns().enumerate().skip(played) {
        indent = turn.round.map_or(indent, indent_after);
        let margin = if turn.round.is_some() { 0 } else { indent };
        lines.push_str(&format!(
            "\n{:margin$}{}",
            "",
            write_turn(new, index, turn.round)
        ));
    }
    if at == text.len() {
        lines.push('\n');
    }
    (Site::new(source, at..at), lines)
}

/// The change that takes away the last turn with its marks and comments.
pub(crate) fn remove_last(source: &Arc<Source>, record: &Record) -> Option<(Site, String)> {
    let (text, turn) = (&source.text, record.line.last()?);
    let on_turn = record
        .line
        .notes_after(record.line.len())
        .iter()
        .filter(|note| note.is_on_turn());
    let (start, end) = (
        turn.start as usize,
        on_turn
            .map(|note| note.span.end)
            .max()
            .unwrap_or(turn.span.end) as usize,
    );
    let (line_start, line_end) = (
        text[..start].rfind('\n').map_or(0, |end| end + 1),
        line_end(text, end),
    );
    let (before, after) = (
        super::fold(&text[line_start..start]),
        super::fold(&text[end..line_end]),
    );
    let only_dress = decoration(before.trim_start_matches([' ', '-', '+']).as_bytes()).is_empty()
        && undecorated(after.trim_start_matches([',', ';', '.']).as_bytes()).is_empty();
    // A `[/code]` with no `[code]` on its line closes something that stays.
    let range = if only_dress && before.matches('[').count() == after.matches('[').count() {
        // The first turn takes with it the blank line that `append` put above it.
        let blank = usize::from(record.line.len() == 1 && text[..line_start].ends_with("]\n\n"));
        if line_start == 0 {
            0..(line_end + 1).min(text.len())
        } else {
            line_start - 1 - blank..line_end
        }
    } else {
        line_start
            + text[line_start..start]
                .trim_end_matches([' ', ',', ';'])
                .len()..end
    };
    Some((Site::new(source, range), String::new()))
}
