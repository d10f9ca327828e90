//! One game of a thread: its turns, its players, and what was left out of it.

use super::entry::Entry;
use super::history::History;
use super::item::PostedTurn;
use super::players::Players;
use super::speech::{Scope, Speech};
use super::written::Written;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::{Slot, ThreadFault, Withheld};
use crate::ccn::record::{Key, Note, NoteKind, Record, Tag, ThreadLog};
use crate::ccn::replay::Refusal;
use crate::game::board::Colour;
use crate::game::play::Illegal;
use std::collections::HashMap;
use std::sync::Arc;

/// How to accept what `move --from` holds back.
#[derive(Clone)]
pub(crate) enum Remedy {
    All,
    /// Play this move.
    Move(String),
}

/// A result that does not count yet.
#[derive(Clone)]
pub(super) struct ClaimedResult {
    /// `Result`, `Termination`, or both.
    pub tags: Vec<Tag>,
    /// A colour of each side that has given it, the claimant's first.
    pub agreed: Vec<Colour>,
    /// How many turns had been played when a side last gave it.
    pub made_after: usize,
}

/// A turn or a result that does not count.
#[derive(Clone)]
pub(super) struct HeldBack {
    pub warning: Diagnostic,
    /// How many turns came before it.
    pub after: usize,
    /// None if it is illegal.
    pub remedy: Option<Remedy>,
    /// Whether a later post has given a turn since.
    pub is_outdated: bool,
}

#[derive(Clone, Default)]
pub(super) struct Scoresheet {
    pub history: History,
    pub log: ThreadLog,
    pub players: Players,
    pub claim: Option<ClaimedResult>,
    pub held_back: Vec<HeldBack>,
    /// Turns that were written and not played, each with where it would
    /// have stood. Quotes repeat them.
    pub unplayed: HashMap<String, usize>,
    /// A reply's turn was held back, so only its own player can take the game on.
    pub is_waiting: bool,
    /// The thread has contradicted itself, so later turns have no sure place.
    pub abandoned: bool,
    errors: usize,
    /// How many turns were replaced, held back or sent for another.
    pub irregular: usize,
}

impl Scoresheet {
    pub(super) fn new(players: Players) -> Self {
        Self {
            players,
            ..Self::default()
        }
    }

    pub(super) fn into_record(mut self) -> Record {
        self.log.senders = self.players.names(&self.history);
        let History {
            mut record,
            entries,
            ..
        } = self.history;
        record
            .findings
            .extend(entries.into_iter().flat_map(|entry| entry.faults));
        record
            .findings
            .extend(self.held_back.into_iter().map(|it| it.warning));
        record.thread = Some(self.log);
        record
    }

    /// How many errors there have been, and how many irregular turns.
    pub(super) fn fault_counts(&self) -> [usize; 2] {
        [self.errors, self.irregular]
    }

    pub(super) fn report(&mut self, found: impl Into<Diagnostic>) {
        let found = found.into().after_turns(self.history.len());
        self.errors += usize::from(found.is_error());
        self.history.record.findings.push(found);
    }

    pub(super) fn give_up(&mut self, error: ThreadFault) {
        self.report(error);
        self.abandoned = true;
    }

    pub(super) fn note_time(&mut self, time: i64) {
        let log = &mut self.log;
        log.first_message = Some(log.first_message.map_or(time, |first| first.min(time)));
        log.last_message = log.last_message.max(Some(time));
    }

    pub(super) fn withhold(&mut self, warning: impl Into<Diagnostic>, remedy: Option<Remedy>) {
        let after = self.history.len();
        let warning = warning.into().after_turns(after);
        self.held_back.push(HeldBack {
            warning,
            after,
            remedy,
            is_outdated: false,
        });
    }

    pub(super) fn remember_unplayed(&mut self, turn: Written<'_>, place: usize) {
        self.unplayed.insert(turn.spell(), place);
    }

    pub(super) fn hold_back(&mut self, turn: Written<'_>, why: Withheld, is_legal: bool) {
        self.remember_unplayed(turn, self.history.len());
        self.irregular += 1;
        let turn = turn.given();
        self.withhold(
            ThreadFault::HeldBack { turn, why },
            is_legal.then_some(Remedy::All),
        );
    }

    pub(super) fn hold_back_from(&mut self, index: usize, why: Withheld) {
        let (turn, entry) = (
            self.history.written(index).given(),
            &self.history.entries[index],
        );
        let remedy = match why {
            Withheld::RunsIntoSentence | Withheld::OneOfTwo => Remedy::Move(turn.spelt.clone()),
            _ => Remedy::All,
        };
        let remedy = entry.refusal.is_none().then_some(remedy);
        self.take_back_from(index);
        self.withhold(ThreadFault::HeldBack { turn, why }, remedy);
    }

    pub(super) fn take_back_from(&mut self, index: usize) {
        for place in (index..self.history.len()).rev() {
            self.unplayed
                .insert(self.history.written(place).spell(), place);
            self.history.pop();
        }
        self.players.forget_from(index);
        self.irregular += 1;
    }

    /// Puts a turn in the place of the last one, which is at `index`.
    pub(super) fn replace(&mut self, index: usize, item: PostedTurn<'_>, speech: &Speech) {
        let (slot, old) = (
            self.history.slot(index),
            self.history.written(index).given(),
        );
        let mut superseded = self
            .history
            .pop()
            .map(|it| it.superseded)
            .unwrap_or_default();
        superseded.insert(old.spelt.clone());
        let new = item.written().given();
        self.report(ThreadFault::Replaced { slot, old, new });
        self.irregular += 1;
        self.push(item, speech);
        self.history.entries[index].superseded = superseded;
        if self.check_for_gap(item) {
            self.history.follow_conditions();
        }
    }

    pub(super) fn push(&mut self, item: PostedTurn<'_>, speech: &Speech) {
        let (written, index, history) = (item.written(), self.history.len(), &mut self.history);
        // An unlabelled resignation is its sender's, whoever is to move.
        let resigner = speech
            .colour
            .filter(|_| written.resigns() && speech.scope != Scope::Whole);
        let resigner = resigner.or_else(|| {
            let is_alone = written.resigns() && item.fragment.turn_count() == 1;
            self.players
                .colour_of(history, &speech.author)
                .filter(|_| is_alone)
        });
        // Between the turns of a whole record, comments are the game's. Elsewhere they are talk.
        if written.record.tags.get(Key::Version).is_some() {
            let before = written.record.line.notes_after(item.index).iter();
            for note in before.filter(|note| note.kind == NoteKind::Aside) {
                history
                    .record
                    .line
                    .note(note.kind, note.text.clone(), note.span);
            }
        }
        let known = history.record.line.notes().len();
        let entry = Entry {
            author: Arc::clone(speech.sender()),
            is_firsthand: speech.is_firsthand,
            faults: item
                .faults()
                .map(|it| it.clone().after_turns(index))
                .collect(),
            ..Entry::default()
        };
        history.push(written, written.turn().by.or(resigner), entry);
        let line = &mut history.record.line;
        for note in line.take_notes(known) {
            if !is_talk(&note, written.record) {
                line.note(note.kind, note.text, note.span);
            }
        }
    }

    /// A lone `2.` after `1.` may count turns, or follow a lost round. A third turn would show which.
    pub(super) fn warn_of_second_number(&mut self, settled: usize) {
        let history = &self.history;
        if history.len() == 2
            && settled < 2
            && history.counts_turns()
            && history.entries[1].round == 1
        {
            let warning = Diagnostic::from(ThreadFault::RoundOrTurn(history.written(1).site()));
            self.history.entries[1].faults.push(warning.after_turns(1));
        }
    }

    /// Keeps the turn just added, unless it shows that one before it is missing.
    pub(super) fn check_for_gap(&mut self, item: PostedTurn<'_>) -> bool {
        let gap = self.gap_before(self.history.len() - 1, item);
        gap.map(|error| (self.history.pop(), self.give_up(error)))
            .is_none()
    }

    fn gap_before(&self, index: usize, item: PostedTurn<'_>) -> Option<ThreadFault> {
        let (history, entry) = (&self.history, &self.history.entries[index]);
        let slip = |index: usize| {
            let written = history.record.line.turn(index).round?;
            Some(i64::from(written) - i64::from(history.entries[index].round))
        };
        let usual_slip = (index.saturating_sub(8)..index).rev().find_map(slip);
        let skips_ahead = slip(index) > Some(usual_slip.unwrap_or(0).max(0))
            && item.index == 0
            && !history.counts_turns();
        let out_of_turn = matches!(
            entry.refusal,
            Some(Refusal::Illegal(Illegal::WrongTurn { .. }))
        );
        let before = entry.before.as_ref();
        let before = before.filter(|game| !game.is_over() && (skips_ahead || out_of_turn))?;
        // With nothing before it, a turn cannot show who moved first.
        let by = before.to_move().filter(|_| index > 0 || !skips_ahead);
        Some(ThreadFault::Missing {
            slot: Slot {
                index,
                by,
                round: before.round(),
            },
            next: item.written().site(),
            repeats: index > 0 && history.is_same(index - 1, item.written()),
        })
    }
}

/// Words after a move in a message stay out of the record, unless they are marked as a comment.
fn is_talk(note: &Note, record: &Record) -> bool {
    let source = record.line.source();
    let written = source
        .and_then(|it| it.text.get(note.span.range()))
        .unwrap_or_default();
    note.kind == NoteKind::Comment
        && !written.starts_with('{')
        && (!written.starts_with(['(', '#'])
            || written.contains('@')
            || note.text.parse::<u32>().is_ok())
}
