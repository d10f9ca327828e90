//! Writes records in the canonical form.

use super::escape::escape;
use super::numbering::Numbering;
use crate::ccn::record::{
    Action, BetweenTurns, LineOfPlay, NoteKind, Record, SideLine, SideLineKind, Tag, TagKey, Turn,
};
use crate::text::clean;

/// Writes a record as it stands. Prose becomes comments.
pub(crate) fn write(record: &Record) -> String {
    let line = &record.line;
    let mut out = write_header(record);
    if !(line.is_empty() && line.notes().is_empty() && line.side_lines().is_empty()) {
        out.push('\n');
    }
    let mut indent = 0;
    let mut numbering = Numbering::default();
    for played in 0..=line.len() {
        let mut items = line.between_turns(played).into_iter().peekable();
        if played > 0 {
            while let Some(item) = items.next_if(|item| item.is(SideLineKind::Alternative)) {
                out.extend([" ", &write_between_turns(item)]);
            }
            out.push('\n');
        }
        for item in items {
            out.extend(std::iter::repeat_n(' ', margin_of(item, indent)));
            out.extend([&write_between_turns(item), "\n"]);
        }
        if let Some(turn) = line.get(played) {
            // A stray `1.` would be read as the start of another game.
            let mut round = turn.round;
            if !numbering.add_written(line, turn) {
                round = None;
                numbering.add_written(line, &Turn { round, ..*turn });
            }
            match round {
                Some(round) => indent = indent_after(round),
                None => out.extend(std::iter::repeat_n(' ', indent)),
            }
            push_turn(line, played, round, &mut out);
        }
    }
    out
}

/// The tags, under the earliest version of the format that can hold the record.
pub(crate) fn write_header(record: &Record) -> String {
    let mut out = format!("[CCN \"{}\"]\n", record.format_version());
    for tag in record.tags.iter().filter(|tag| tag.key != TagKey::Version) {
        out.extend([&write_tag(tag), "\n"]);
    }
    out
}

/// The indent that lines a round's later turns up under its first.
pub(crate) fn indent_after(round: u32) -> usize {
    round.checked_ilog10().unwrap_or(0) as usize + 3
}

/// The spaces before an item on a line of its own, where turns have `indent`. A conditional line has none.
pub(crate) fn margin_of(item: BetweenTurns<'_>, indent: usize) -> usize {
    if item.is(SideLineKind::Conditional) {
        0
    } else {
        indent
    }
}

pub(crate) fn write_between_turns(item: BetweenTurns<'_>) -> String {
    match item {
        BetweenTurns::Note(note) => write_comment(&note.text),
        BetweenTurns::SideLine(side) => write_side_line(side),
    }
}

pub(crate) fn write_tag(tag: &Tag) -> String {
    let mut out = format!("[{} \"", tag.name());
    escape(
        tag.canonical().as_deref().unwrap_or(&tag.value),
        &['"'],
        false,
        &mut out,
    );
    out + "\"]"
}

/// One turn of any line, without its side lines.
pub(crate) fn write_turn(line: &LineOfPlay, index: usize, round: Option<u32>) -> String {
    let mut out = String::new();
    push_turn(line, index, round, &mut out);
    out
}

/// A side line with its parentheses. It is one line of text, except that a comment on no turn starts a
/// new one.
pub(crate) fn write_side_line(SideLine { kind, line, .. }: &SideLine) -> String {
    let mut out = String::from(match kind {
        SideLineKind::Alternative => "(",
        SideLineKind::Conditional => "(if ",
    });
    for item in line.between_turns(0) {
        out.extend([&write_between_turns(item), " "]);
    }
    for (index, turn) in line.turns().enumerate() {
        out.extend((index > 0).then_some(' '));
        push_turn(line, index, turn.round, &mut out);
        for item in inner_order(line.between_turns(index + 1)) {
            let gap = match item {
                BetweenTurns::Note(_) => "\n   ",
                BetweenTurns::SideLine(_) => " ",
            };
            out.extend([gap, &write_between_turns(item)]);
        }
    }
    out + ")"
}

/// Within a side line, conditional lines that no comment follows go before the comments above them.
/// Stored YAML and JSON have them in the opposite order from the notation of the same record.
fn inner_order(mut items: Vec<BetweenTurns<'_>>) -> Vec<BetweenTurns<'_>> {
    let lines = items
        .iter()
        .rev()
        .take_while(|item| item.is(SideLineKind::Conditional))
        .count();
    let is_note = |item: &BetweenTurns<'_>| matches!(item, BetweenTurns::Note(_));
    let before_notes = items[..items.len() - lines]
        .iter()
        .rposition(|item| !is_note(item));
    if before_notes.is_none_or(|at| items[at].is(SideLineKind::Alternative)) {
        items[before_notes.map_or(0, |at| at + 1)..].rotate_right(lines);
    }
    items
}

pub(crate) fn write_comment(text: &str) -> String {
    let mut out = String::from('{');
    escape(text, &['{', '}'], true, &mut out);
    out + "}"
}

fn push_turn(line: &LineOfPlay, index: usize, round: Option<u32>, out: &mut String) {
    let turn = line.turn(index);
    out.extend(round.map(|round| format!("{round}. ")));
    let lettered = line
        .path(turn)
        .first()
        .is_some_and(|hole| hole.has_letter());
    match turn.by {
        Some(colour) => out.extend([colour.letter(), ':', ' ']),
        // Alone on a line, `pass` or `3-14` could be prose.
        None if round.is_none() && !lettered => out.push_str("Move: "),
        None => {}
    }
    match turn.action {
        Action::Broken => out.push_str(&clean(&line.spell(turn))),
        _ => out.push_str(&line.spell(turn)),
    }
    for note in line.notes_beside(index) {
        match note.kind {
            NoteKind::Marks => out.push_str(&note.text),
            _ => out.extend([" ", &write_comment(&note.text)]),
        }
    }
}
