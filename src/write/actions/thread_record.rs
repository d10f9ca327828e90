//! The record that a referee keeps of a thread, and that overrules it.

use crate::ccn::diagnostic::{Diagnostic, Span};
use crate::ccn::notation::{self, write_tag, write_turn};
use crate::ccn::record::{CHECKSUM, NoteKind, Record, THREAD_ID, Tag};
use crate::ccn::replay::complete_with_outcome;
use crate::season::add_thread_tags;
use crate::text::{digest, without_addresses};

use super::declared_result::remove_result;

/// A thread's game as a record with its names and its `ThreadId`, and the error of an invalid one.
///
/// The record then has the legal turns, and as comments the error, the other turns and any result.
pub(crate) fn thread_record(mut game: Record, id: &str) -> (Record, Option<Diagnostic>) {
    if let Some(thread) = &mut game.thread {
        thread.subject = thread.subject.as_deref().map(without_addresses);
    }
    add_thread_tags(&mut game);
    let (mut record, outcome) = complete_with_outcome(&game);
    let thread = record.thread.take().unwrap_or_default();
    let error = outcome.first_error().cloned();
    if let Some(error) = &error {
        let (line, legal) = (&record.line, outcome.turns());
        let mut rest = vec![format!(
            "Not played from here on: {}",
            without_addresses(error.message())
        )];
        rest.extend(
            (legal..line.len()).map(|index| write_turn(line, index, line.turn(index).round)),
        );
        rest.extend(thread.turns_after_gap);
        rest.extend(remove_result(&mut record).iter().map(write_tag));
        record.line.truncate(legal);
        for comment in rest {
            record
                .line
                .add_note(NoteKind::OwnLineComment, comment, Span::default());
        }
    }
    record.findings = Default::default();
    // A game that a record has overruled holds a referee's work, so it must not pass for unedited.
    if thread.overruled_by.is_none() {
        record.tags.set(Tag::named(THREAD_ID, id));
        record.tags.set(Tag::named(CHECKSUM, checksum(&record)));
    }
    (record, error)
}

fn checksum(record: &Record) -> String {
    let mut record = record.clone();
    record.tags.remove_named(CHECKSUM);
    digest(&notation::write(&record))
}

/// Whether a record holds anything else than when it was made from its thread.
pub(crate) fn is_edited(record: &Record) -> bool {
    record.findings.has_errors() || record.tag(CHECKSUM) != Some(&checksum(record))
}
