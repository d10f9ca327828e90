//! Reading a game whose record overrules its thread. The record's tags, turns and result stand, and the
//! thread's later turns follow them.

use super::authorship::PostProgress;
use super::candidate::TurnCandidate;
use super::known_turns::KnownMoves;
use super::matching::TurnMatch;
use super::merge::{AcceptPolicy, ThreadMerger};
use super::origins::{GameMessages, RECORDS_CAN_OVERRULE};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::referee::RefereeFault;
use crate::ccn::record::{Record, TagOverrides};
use crate::game::board::Colour;

/// What a merger knows of the record that overrules its thread's first game.
#[derive(Clone, Copy)]
pub(super) struct OverrulingState {
    is_over: bool,
    /// Who gave the first move after that end.
    late_mover: Option<Colour>,
}

impl GameMessages {
    /// A merger that starts from `record`, and is ready for this game's messages.
    pub(super) fn merger_under(
        &self,
        record: &Record,
        overrides: &TagOverrides,
        policy: Option<AcceptPolicy>,
    ) -> ThreadMerger {
        let mut merger = ThreadMerger::from_record(record, &self.thread, overrides, policy);
        let is_over = merger.merged.history.is_finished();
        merger.overruling = Some(OverrulingState {
            is_over,
            late_mover: None,
        });
        let earlier = self.earlier_moves.iter();
        merger.written_before = earlier.map(|&ends| (ends, (usize::MAX, 0))).collect();
        merger.known = KnownMoves::find(&self.thread, &merger);
        merger
    }
}

impl ThreadMerger {
    /// Whether a record overrules the current game. It does not overrule a rematch.
    pub(super) fn is_overruled(&self) -> bool {
        RECORDS_CAN_OVERRULE && self.overruling.is_some() && self.merged.number == 0
    }

    pub(super) fn is_ended_by_record(&self) -> bool {
        self.is_overruled() && self.overruling.is_some_and(|record| record.is_over)
    }

    /// Whether the record goes further than the messages that have been read so far.
    pub(super) fn is_settled_by_record(&self) -> bool {
        let has_unsent_turns = self.known.first_unsent_turn() < self.base_turns
            && self.merged.history.len() == self.base_turns;
        self.is_ended_by_record()
            || (self.is_overruled() && (self.known.goes_on_after(0) || has_unsent_turns))
    }

    /// Reports a fault of a message, but only as a note if the record has gone past it.
    pub(super) fn report_unless_settled(&mut self, found: Diagnostic) {
        match self.is_settled_by_record() {
            true => self.merged.report(found.into_note()),
            false => self.merged.report(found),
        }
    }

    /// Lists a move that comes before the last of the record's turns. `turn` is the index of the one
    /// that it was meant as, if the thread never gives the record's move for that turn.
    pub(super) fn account_for_past_move(
        &mut self,
        candidate: &TurnCandidate,
        turn: Option<usize>,
        is_new: bool,
    ) {
        let reason = match candidate.sent.excluded {
            _ if let Some(index) = turn => return self.report_overruled(index, candidate, false),
            Some(reason) => reason,
            None if is_new => UnplayedReason::Overruled,
            None => UnplayedReason::Repeat,
        };
        let span = candidate.sent.written().action_span();
        self.merged.list(span, reason);
    }

    /// Sets a move aside if the record has ended the game. Returns whether it did.
    pub(super) fn overrule_after_end(&mut self, late: &TurnCandidate, matched: TurnMatch) -> bool {
        let is_late = self.is_ended_by_record() && matched == TurnMatch::New;
        if is_late {
            let written = late.sent.written();
            self.merged
                .list(written.action_span(), UnplayedReason::Overruled);
            let record = self.overruling.as_mut();
            if let Some((record, by)) = record
                .zip(late.by)
                .filter(|_| late.sent.is_plain() || late.is_legal)
            {
                let is_answer = *record.late_mover.get_or_insert(by) != by && !written.resigns();
                if self.is_first_sight("late", if is_answer { "answer" } else { "" }) {
                    self.merged.report(RefereeFault::AfterRecordedEnd {
                        turn: written.for_diagnostic(),
                        is_answer,
                    });
                }
            }
        }
        is_late
    }

    /// Sets a move aside if it is meant as one of the record's turns. Returns whether it did.
    pub(super) fn overrule_version(
        &mut self,
        version: &TurnCandidate,
        matched: TurnMatch,
        progress: &mut PostProgress,
    ) -> bool {
        if !self.is_overruled() || !(version.sent.is_plain() || version.sent.corrects) {
            return false;
        }
        let history = &self.merged.history;
        let written = version.sent.written();
        let unsent = self.known.first_unsent_turn()..self.base_turns;
        let index = match matched {
            TurnMatch::Differs(index) => Some(index).filter(|&index| index < self.base_turns),
            // With no number, an illegal move may be for any turn of its player's that the thread lacks.
            TurnMatch::New if !version.is_legal && written.turn().round.is_none() => {
                let is_theirs =
                    |&index: &usize| version.by.is_some_and(|by| history.may_be_by(index, by));
                unsent
                    .clone()
                    .find(is_theirs)
                    .filter(|_| history.len() == self.base_turns)
            }
            _ => None,
        };
        let Some(index) = index else {
            return false;
        };
        let is_correction = index + 1 == history.len()
            && !self.is_ended_by_record()
            && !unsent.contains(&index)
            && !progress.text.is_quoted()
            && self
                .merged
                .may_be_player(&version.sender, history.mover(index))
            && history.accepts_at(index, written);
        progress.cursor = Some(index + 1);
        self.report_overruled(index, version, is_correction);
        true
    }

    fn report_overruled(&mut self, index: usize, version: &TurnCandidate, is_correction: bool) {
        let written = version.sent.written();
        let given = written.for_diagnostic();
        self.merged
            .list(written.action_span(), UnplayedReason::Overruled);
        if self.is_first_sight("overruled", &format!("{index} {}", given.notation)) {
            let history = &self.merged.history;
            let fault = RefereeFault::Overruled {
                slot: history.slot(index),
                recorded: history.written(index).spell(),
                given,
                is_correction,
            };
            self.merged.report_at(index, fault.into());
        }
    }
}
