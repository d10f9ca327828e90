//! The sentence round a move: where it starts and ends, and whether it is a condition.

use super::turn::TextKind;
use crate::ccn::parsers::paths::{has_path, paths};
use crate::ccn::parsers::token::{
    Input, after_phrase, as_str, skip_any, skip_markup, starts_with_letter, trim_markup_end,
};
use crate::ccn::vocabulary::{self, Role};
use nom::Offset;
use std::ops::Range;

/// How many bytes on each side of a path are searched for the rest of its sentence.
const NEAR: usize = 200;

/// Where each sentence of a message's line starts, after any emoji or quotation marks.
pub(crate) fn message_sentences(line: Input<'_>) -> impl Iterator<Item = Input<'_>> {
    let mut is_between_sentences = true;
    let mut is_in_name = false;
    as_str(line).char_indices().filter_map(move |(at, c)| {
        // `@Ana` only addresses a sentence.
        is_in_name = is_between_sentences && c == '@' || is_in_name && c != ' ';
        let is_text = !is_in_name && (c.is_alphanumeric() || "{([#>~".contains(c));
        let starts = is_between_sentences && is_text;
        let is_stop = ".!?;".contains(c) || (c > '\u{2190}' && !c.is_alphanumeric());
        let is_smiley = matches!(&line[..=at], [.., b':' | b';' | b'-', b')']);
        is_between_sentences = is_stop || is_smiley || (is_between_sentences && !is_text);
        starts.then(|| &line[at..])
    })
}

/// Whether the sentence ends where `rest` starts, or only hands over the turn. A question does not count.
pub(crate) fn ends_sentence(rest: Input<'_>) -> bool {
    let rest = skip_markup(skip_any(rest, b"\"'"));
    match rest {
        [] | [b'\n' | b'.' | b'!' | b';' | b'{' | b'(', ..] | [b':', b')' | b'(' | b'-', ..] => {
            true
        }
        _ if after_phrase(skip_any(rest, b",- "), Role::LeadOut).is_some() => true,
        _ => !rest[0].is_ascii() && !starts_with_letter(rest),
    }
}

/// Whether the `path` of a text stands between braces that open and close near it on its line.
pub(crate) fn is_in_braces(text: &str, path: &Range<usize>) -> bool {
    let is_edge = |byte: &&u8| b"{}\n".contains(byte);
    let before = text.as_bytes()[..path.start]
        .iter()
        .rev()
        .take(NEAR)
        .find(is_edge);
    let after = text.as_bytes()[path.end..].iter().take(NEAR).find(is_edge);
    (before, after) == (Some(&b'{'), Some(&b'}'))
}

/// Whether the `path` of a text is a row of names on a drawn board, whose lines stand between colons.
pub(crate) fn is_in_diagram(text: &str, path: &Range<usize>) -> bool {
    let before = text[text.ceil_char_boundary(path.start.saturating_sub(NEAR))..path.start]
        .rsplit('\n')
        .next();
    let after = text[path.end..text.floor_char_boundary(path.end + NEAR)]
        .lines()
        .next();
    before.is_some_and(|before| before.trim_start().starts_with(": "))
        && after.is_some_and(|after| after.trim_end().ends_with(" :"))
}

/// Whether an `if` in its sentence governs the `path` of a text: one that opens a clause before it,
/// or one that has a move in its own clause.
pub(crate) fn is_under_if(text: &str, path: &Range<usize>) -> bool {
    let is_stop = |c: char| ".!?。！？".contains(c);
    let before = &text[text.ceil_char_boundary(path.start.saturating_sub(NEAR))..path.start];
    let after = &text[path.end..text.floor_char_boundary(path.end + NEAR)];
    // The dot of a round number ends no sentence.
    let mut stops = before.rmatch_indices(is_stop);
    let stop = stops.find(|&(at, _)| {
        !before[..at].ends_with(char::is_numeric)
            || has_path(before[..at].rsplit(' ').next().unwrap_or_default())
    });
    let start = path.start - before.len() + stop.map_or(0, |(at, stop)| at + stop.len());
    let start = start + text[start..path.start].rfind("\n\n").unwrap_or(0);
    let end = path.end
        + after
            .find(|c| is_stop(c) || c == '\n')
            .unwrap_or(after.len());
    let clauses = text[start..end].split([',', ';', ':', '(', '，', '\n']);
    clauses.into_iter().any(|clause| {
        let is_before = text.offset(clause) < path.start;
        let opening = skip_markup(clause.as_bytes());
        let opening = after_phrase(opening, Role::Conjunction).unwrap_or(opening);
        // In other languages the word has other meanings, above all within a clause.
        let within = clause
            .match_indices(" if ")
            .next()
            .map(|(at, _)| &clause[at..]);
        let within = within.filter(|rest| !rest.contains(" but "));
        match after_phrase(opening, Role::If).map(as_str) {
            Some(rest) if is_before => !rest.is_empty(),
            rest => rest.or(within).is_some_and(has_path),
        }
    })
}

/// Whether the condition on a message's line is unfinished, and so takes in the lines below.
pub(crate) fn condition_runs_on(line: Input<'_>, kind: TextKind) -> bool {
    let line = as_str(trim_markup_end(line));
    let sentence = line
        .rsplit(['.', '!', '?'])
        .find(|part| vocabulary::mentions(Role::If, part));
    let condition = &line[sentence.map_or(0, |sentence| line.offset(sentence))..];
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let announces = line.ends_with([':', ',']) || vocabulary::is(Role::Then, last_word);
    match paths(condition).count() {
        0 => kind != TextKind::Page && (line.ends_with(':') || condition.split(' ').count() <= 5),
        1 => !line.ends_with(['.', '!', '?']) || line.ends_with(".."),
        _ => announces,
    }
}
