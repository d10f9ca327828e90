//! One game of a thread, and adding a turn to it.

use super::complaints;
use super::history::{Entry, History};
use super::locate::Item;
use super::senders::Senders;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Illegal;
use crate::record::{Action, Key, Note, NoteKind, Record, ThreadLog};
use crate::replay::Refusal;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Table {
    pub history: History,
    pub log: ThreadLog,
    pub senders: Senders,
    /// The thread has contradicted itself, so later turns have no sure place.
    pub abandoned: bool,
}

impl Table {
    pub(super) fn into_record(self) -> Record {
        let History {
            mut record,
            entries,
            ..
        } = self.history;
        record
            .findings
            .extend(entries.into_iter().flat_map(|entry| entry.faults));
        Record {
            thread: Some(self.log),
            ..record
        }
    }

    pub(super) fn report(&mut self, found: Diagnostic) {
        let turns = self.history.len();
        self.history.record.findings.push(found.after_turns(turns));
    }

    pub(super) fn give_up(&mut self, error: Diagnostic) {
        self.report(error);
        self.abandoned = true;
    }

    /// Puts a turn in the place of the last one, which is at `index`.
    pub(super) fn replace(&mut self, index: usize, item: Item<'_>) {
        let warning = complaints::replaced(&self.history, index, item.written());
        let old = self.history.written(index).spell();
        let mut superseded = self
            .history
            .pop()
            .map(|entry| entry.superseded)
            .unwrap_or_default();
        superseded.push(old);
        self.report(warning);
        self.add(item, superseded);
    }

    pub(super) fn add(&mut self, item: Item<'_>, superseded: Vec<String>) {
        let (written, author) = (item.written(), &item.fragment.passage.author);
        let (index, history) = (self.history.len(), &mut self.history);
        let about_it = |found: &&Diagnostic| {
            written.turn().action == Action::Broken
                && is_about_a_turn(found)
                && found.turn() == Some(item.index + 1)
        };
        let faults = written.record.findings.iter().filter(about_it);
        let faults = faults
            .map(|found| found.clone().after_turns(index))
            .collect();
        // An unlabelled resignation is its sender's, whoever is to move.
        let resigner = self.senders.colour_of(author).filter(|_| written.resigns());

        // Between the turns of a whole record, comments are the game's. Elsewhere they are talk.
        if written.record.tags.get(Key::Version).is_some() {
            let asides = written
                .record
                .line
                .notes_after(item.index)
                .iter()
                .filter(|note| note.kind == NoteKind::Aside);
            for note in asides {
                history
                    .record
                    .line
                    .note(note.kind, note.text.clone(), note.span);
            }
        }
        let known = history.record.line.notes().len();
        let entry = Entry {
            author: Arc::clone(author),
            faults,
            superseded,
            ..Entry::default()
        };
        history.push(written, written.turn().by.or(resigner), entry);
        let line = &mut history.record.line;
        for note in line.take_notes(known) {
            if !is_talk(&note, written.record) {
                line.note(note.kind, note.text, note.span);
            }
        }

        if let Some(error) = self.gap_before(index, item) {
            self.history.pop();
            self.give_up(error);
        }
    }

    /// The error, if the turn just added at `index` shows that one before it is missing.
    fn gap_before(&self, index: usize, item: Item<'_>) -> Option<Diagnostic> {
        let (history, entry) = (&self.history, &self.history.entries[index]);
        let slip = |index: usize| {
            Some(
                i64::from(history.record.line.turn(index).round?)
                    - i64::from(history.entries[index].round),
            )
        };
        let usual_slip = (index.saturating_sub(8)..index)
            .rev()
            .find_map(slip)
            .unwrap_or(0)
            .max(0);
        let skips_ahead =
            slip(index) > Some(usual_slip) && item.index == 0 && !history.counts_turns();
        let out_of_turn = matches!(
            entry.refusal,
            Some(Refusal::Illegal(Illegal::WrongTurn { .. }))
        );
        let before = entry
            .before
            .as_ref()
            .filter(|game| !game.is_over() && (skips_ahead || out_of_turn))?;
        // With nothing before it, a turn cannot show who moved first.
        let due = before.to_move().filter(|_| index > 0 || !skips_ahead);
        let repeats = index > 0 && history.is_same(index - 1, item.written());
        let advice = repeats.then(|| {
            "this repeats the turn before; to restate a turn, quote it or give its round number"
                .to_owned()
        });
        Some(complaints::missing(due, before.round(), item.written()).advise_all(advice))
    }

    /// Warns where the one turn that a message adds is not its sender's to play.
    pub(super) fn check_sender(&mut self, index: usize) {
        if let Some(Entry {
            before: Some(game),
            by: Some(colour),
            author,
            ..
        }) = self.history.entries.get(index)
            && let Err((theirs, sender)) = self.senders.admit(game, *colour, author)
        {
            let warning = complaints::wrong_author(
                author,
                *colour,
                (theirs, &sender),
                self.history.written(index),
            );
            self.history
                .record
                .findings
                .push(warning.after_turns(index));
        }
    }
}

pub(super) fn is_about_a_turn(found: &Diagnostic) -> bool {
    [
        Code::BrokenMove,
        Code::StrayHole,
        Code::UnknownPlayer,
        Code::AmbiguousLabel,
    ]
    .into_iter()
    .any(|code| found.is(code))
}

/// Words after a move in a message stay out of the record, unless they are marked as a comment.
fn is_talk(note: &Note, record: &Record) -> bool {
    let written = record
        .line
        .source()
        .and_then(|source| source.text.get(note.span.range()))
        .unwrap_or_default();
    note.kind == NoteKind::Comment
        && !written.starts_with('{')
        && (!written.starts_with(['(', '#'])
            || written.contains('@')
            || note.text.parse::<u32>().is_ok())
}
