//! The canonical form.

use super::comment::escape;
use super::numbering::Numbering;
use crate::record::{Action, Key, NoteKind, Record, Tag};

/// Writes a record as it stands. Prose becomes comments.
pub(crate) fn write(record: &Record) -> String {
    let mut out = String::from("[CCN \"1\"]\n");
    for tag in record.tags.iter().filter(|tag| tag.key != Key::Version) {
        out.push_str(&write_tag(tag));
        out.push('\n');
    }
    if !(record.line.is_empty() && record.line.notes().is_empty()) {
        out.push('\n');
    }
    let (mut indent, mut numbering) = (0, Numbering::default());
    for played in 0..=record.line.len() {
        for note in record
            .line
            .notes_after(played)
            .iter()
            .filter(|note| !note.is_on_turn())
        {
            out.push_str(&" ".repeat(indent));
            write_comment(&note.text, &mut out);
            out.push('\n');
        }
        if let Some(turn) = record.line.get(played) {
            // A stray `1.` would be read as the start of another game.
            let origin = || record.line.path(turn).first().copied();
            let mut admit =
                |round| numbering.admit(round, turn.by, origin, turn.action == Action::Resign);
            let round = [turn.round, None]
                .into_iter()
                .find(|&round| admit(round))
                .flatten();
            match round {
                Some(round) => indent = indent_after(round),
                None => out.push_str(&" ".repeat(indent)),
            }
            out.push_str(&write_turn(record, played, round));
            out.push('\n');
        }
    }
    out
}

/// The indent that lines a round's later turns up under its first.
pub(super) fn indent_after(round: u32) -> usize {
    round.to_string().len() + 2
}

pub(crate) fn write_tag(tag: &Tag) -> String {
    let mut out = format!("[{} \"", tag.name());
    escape(
        tag.canonical().as_ref().unwrap_or(&tag.value),
        &['"'],
        false,
        &mut out,
    );
    out + "\"]"
}

/// One turn with its number, label, marks and comments.
pub(crate) fn write_turn(record: &Record, index: usize, round: Option<u32>) -> String {
    let turn = record.line.turn(index);
    let mut out = round.map(|round| format!("{round}. ")).unwrap_or_default();
    let lettered = record
        .line
        .path(turn)
        .first()
        .is_some_and(|hole| hole.has_letter());
    match turn.by {
        Some(colour) => out.extend([colour.letter(), ':', ' ']),
        // Alone on a line, `pass` or `3-14` would be prose.
        None if out.is_empty() && !lettered => out.push_str("Move: "),
        None => {}
    }
    out.push_str(&record.line.spell(turn));
    for note in record.line.notes_after(index + 1) {
        match note.kind {
            NoteKind::Marks => out.push_str(&note.text),
            NoteKind::Comment => {
                out.push(' ');
                write_comment(&note.text, &mut out);
            }
            NoteKind::Aside | NoteKind::Prose => {}
        }
    }
    out
}

fn write_comment(text: &str, out: &mut String) {
    out.push('{');
    escape(text, &['{', '}'], true, out);
    out.push('}');
}
