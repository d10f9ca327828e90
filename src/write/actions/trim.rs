//! Leaving parts of a record out.

use crate::ccn::record::{LineOfPlay, NoteKind, Record, SideLine};
use crate::text::count;
use crate::write::UsageError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordPart {
    SideLines,
    /// With the prose, which is written as comments.
    Comments,
    Marks,
}

/// Removes those parts from a line and from its side lines.
pub(crate) fn strip(line: &mut LineOfPlay, parts: &[RecordPart]) {
    let part_of = |kind| match kind {
        NoteKind::Marks => RecordPart::Marks,
        _ => RecordPart::Comments,
    };
    line.edit_notes(|notes| notes.retain(|note| !parts.contains(&part_of(note.kind))));
    line.edit_side_lines(|sides| match parts.contains(&RecordPart::SideLines) {
        true => sides.clear(),
        false => sides
            .iter_mut()
            .for_each(|side| strip(&mut side.line, parts)),
    });
}

/// The game as it goes along the side line with this number, and how many of its own turns that replaces.
pub(crate) fn along_side_line(
    record: &Record,
    number: usize,
) -> Result<(Record, usize), UsageError> {
    let mut nested: Vec<&SideLine> = Vec::new();
    // The lines that are still to be counted, each with those within it.
    let (mut sides, mut to_go) = (record.line.side_lines(), number);
    while let ([side, later @ ..], 1..) = (sides, to_go) {
        let size = 1 + side.line.side_line_count();
        if to_go > size {
            (sides, to_go) = (later, to_go - size);
        } else {
            nested.push(side);
            (sides, to_go) = (side.line.side_lines(), to_go - 1);
        }
    }
    let outermost = nested.first().ok_or_else(|| {
        UsageError::with_help(
            format!("there is no side line {number}"),
            format!(
                "the game has {}",
                count(record.line.side_line_count(), "side line")
            ),
        )
    })?;
    Ok((
        record.game_along(&nested),
        record.line.len() - outermost.fork(),
    ))
}
