//! A record with the mistakes of its review written in.

use super::cost_in_words;
use crate::ccn::diagnostic::Span;
use crate::ccn::record::{LineOfPlay, Note, NoteKind, Record, SideLine, SideLineKind, Turn};
use crate::game::analysis::{GameReview, Mistake};
use crate::game::board::Coords;

/// The record with a `?` on each mistake and the better move as a side line.
///
/// A turn keeps any marks that it has, and gets no second line that begins with the same move.
pub(crate) fn annotate(record: &Record, review: &GameReview) -> Record {
    let coords = record.tags.coords().unwrap_or_default();
    let mut record = record.clone();
    for mistake in &review.mistakes {
        add_question_mark(&mut record.line, mistake.turn);
        let round = review.snapshots[mistake.turn].round;
        if let Some(side) = better_line(&record.line, mistake, round, coords) {
            record.line.add_side_line(side);
        }
    }
    record
}

/// Marks the last of the first `after` turns, unless it has marks already.
fn add_question_mark(line: &mut LineOfPlay, after: usize) {
    let is_marks = |note: &Note| note.kind == NoteKind::Marks;
    if !line.notes_on(after - 1).any(is_marks) {
        let mark = Note::new(after, NoteKind::Marks, "?");
        line.edit_notes(|notes| notes.insert(0, mark));
    }
}

fn better_line(
    main: &LineOfPlay,
    mistake: &Mistake,
    round: u32,
    coords: Coords,
) -> Option<SideLine> {
    let names = coords.names(mistake.better.path(), mistake.better.is_plain())?;
    let mut line = LineOfPlay::default();
    let action = line.add_path(names);
    line.push(Turn {
        round: Some(round),
        by: mistake.better.piece(),
        action,
        source: 0,
        start: 0,
        span: Span::default(),
    });
    let is_same = |side: &SideLine| side.line.ends_at(0) == line.ends_at(0);
    if main.alternatives_to(mistake.turn - 1).any(is_same) {
        return None;
    }
    let comment = format!("saves {}", cost_in_words(mistake));
    line.add_note(NoteKind::Comment, comment, Span::default());
    Some(SideLine {
        after: mistake.turn,
        kind: SideLineKind::Alternative,
        line,
        span: Span::default(),
    })
}
