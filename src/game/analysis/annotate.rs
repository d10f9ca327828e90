//! A record with the losses of its review written in.

use super::{Loss, Review};
use crate::ccn::diagnostic::Span;
use crate::ccn::record::{Line, LineKind, Note, NoteKind, Record, SideLine, Turn};
use crate::game::board::Coords;

/// The record with a `?` on each loss and the better move as a side line.
///
/// A turn keeps any marks that it has, and gets no second line that begins with the same move.
pub(crate) fn annotate(record: &Record, review: &Review) -> Record {
    let (mut record, coords) = (record.clone(), record.tags.coords().unwrap_or_default());
    for loss in &review.losses {
        mark(&mut record.line, loss.turn);
        let round = review.stages[loss.turn].round;
        if let Some(side) = better_line(&record.line, loss, round, coords) {
            record.line.add_side_line(side);
        }
    }
    record
}

/// Puts a `?` on the last of the first `after` turns.
fn mark(line: &mut Line, after: usize) {
    if line
        .notes_on(after - 1)
        .all(|it| it.kind != NoteKind::Marks)
    {
        let mark = Note {
            after,
            kind: NoteKind::Marks,
            text: "?".to_owned(),
            span: Span::default(),
        };
        line.edit_notes(|notes| notes.insert(0, mark));
    }
}

fn better_line(main: &Line, loss: &Loss, round: u32, coords: Coords) -> Option<SideLine> {
    let names = coords.names(loss.better.path(), loss.better.is_plain())?;
    let mut line = Line::default();
    let action = line.add_path(names);
    line.push(Turn {
        round: Some(round),
        by: loss.better.piece(),
        action,
        source: 0,
        start: 0,
        span: Span::default(),
    });
    let is_same = |side: &SideLine| side.line.ends_at(0) == line.ends_at(0);
    if main.alternatives_to(loss.turn - 1).any(is_same) {
        return None;
    }
    let comment = format!("saves {}", loss.cost());
    line.note(NoteKind::Comment, comment, Span::default());
    Some(SideLine {
        after: loss.turn,
        kind: LineKind::Alternative,
        line,
        span: Span::default(),
    })
}
