//! The record that a referee keeps of a thread, and that overrules it.

use super::declared_result::remove_result;
use crate::ccn::diagnostic::{Diagnostic, Span};
use crate::ccn::notation::{checksum, write_tag, write_turn};
use crate::ccn::record::{CHECKSUM, NoteKind, Record, THREAD_ID, Tag};
use crate::ccn::replay::complete_with_outcome;
use crate::season::add_thread_tags;
use crate::text::without_addresses;

/// A thread's game as a record with its names and its `ThreadId`, and the error of an invalid one.
///
/// The record then has the legal turns, and as comments the error, the other turns and any result.
pub(crate) fn thread_record(mut game: Record, id: &str) -> (Record, Option<Diagnostic>) {
    if let Some(thread) = &mut game.thread {
        thread.subject = thread.subject.as_deref().map(without_addresses);
    }
    add_thread_tags(&mut game);
    let (completed, outcome) = complete_with_outcome(&game);
    // Until a second round has begun, a further player may join and change the inferred seats.
    let are_seats_known = !outcome.inferred.seats
        || outcome
            .game()
            .is_some_and(|end| end.turns() > end.players().count());
    let mut record = if are_seats_known { completed } else { game };
    let thread = record.thread.take().unwrap_or_default();
    let error = outcome.first_error().cloned();
    if let Some(error) = &error {
        let (line, legal) = (&record.line, outcome.turns());
        let mut rest = vec![format!(
            "The thread went wrong here: {}",
            without_addresses(error.message())
        )];
        let mut unjudged = thread.unjudged_turns;
        unjudged.retain(|&(after, _)| after >= legal);
        let judged = legal
            ..unjudged
                .first()
                .map_or(line.len(), |first| first.0.min(line.len()));
        rest.extend(judged.map(|index| write_turn(line, index, line.turn(index).round)));
        rest.extend(unjudged.into_iter().map(|(_, turn)| turn));
        rest.extend(remove_result(&mut record).iter().map(write_tag));
        record.line.truncate(legal);
        record.findings.retain(|found| !found.is_error());
        for comment in rest {
            record
                .line
                .add_note(NoteKind::OwnLineComment, comment, Span::default());
        }
    }
    // A game that a record has overruled holds a referee's work, so it must not pass for unedited.
    if thread.overruled_by.is_none() {
        record.tags.set(Tag::named(THREAD_ID, id));
        record.tags.set(Tag::named(CHECKSUM, checksum(&record)));
    }
    (record, error)
}
