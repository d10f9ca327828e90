//! One game of a thread: its turns, its players, and what was left out of it.

use super::author_text::{AuthorText, PlayScope};
use super::history::History;
use super::history_entry::HistoryEntry;
use super::players::KnownPlayers;
use super::posted_turn::PostedTurn;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, ThreadFault, TurnAsSent, TurnSlot};
use crate::ccn::record::{Note, NoteKind, Record, Tag, TagKey, ThreadSummary};
use crate::ccn::replay::TurnRefusal;
use crate::game::board::Colour;
use crate::game::play::IllegalTurn;
use std::collections::HashMap;
use std::sync::Arc;

/// How the user can accept something that `move --from` has held back.
#[derive(Clone)]
pub(crate) enum HowToAccept {
    /// Add the reply again, accepting everything in it.
    All,
    /// Play this move.
    Move(String),
}

/// A result that does not count until the other sides agree.
#[derive(Clone)]
pub(super) struct ClaimedResult {
    /// `Result`, `Termination`, or both.
    pub tags: Vec<Tag>,
    /// One colour for each side that has given or agreed to the result. The claimant's is first.
    pub agreed: Vec<Colour>,
    /// How many turns had been played when a side last gave or agreed to the result.
    pub made_after: usize,
}

/// A turn, conditional line or result that was left out of the record.
#[derive(Clone)]
pub(super) struct HeldBack {
    pub warning: Diagnostic,
    /// How many turns came before it.
    pub after: usize,
    /// None if it cannot be accepted, as for an illegal turn.
    pub how_to_accept: Option<HowToAccept>,
    /// Whether a later post of the reply has given a turn.
    pub is_outdated: bool,
}

/// A game as far as the thread has been merged.
#[derive(Clone, Default)]
pub(super) struct MergedGame {
    pub history: History,
    pub log: ThreadSummary,
    pub players: KnownPlayers,
    pub claim: Option<ClaimedResult>,
    pub held_back: Vec<HeldBack>,
    /// The spelling of each turn that was written but not played, with the index that it would have
    /// had. Such a turn must not be played when a later message quotes it.
    pub unplayed: HashMap<String, usize>,
    /// Whether a reply's turn was held back as `HeldBackReason::NoSender`. The next turn is then
    /// added only if it reliably comes from its own player.
    pub awaits_own_player: bool,
    /// Whether the thread has contradicted itself or skipped a turn. No more turns are then read.
    pub abandoned: bool,
    pub error_count: usize,
    /// How many turns were replaced, held back or sent for another.
    pub irregular_count: usize,
}

impl MergedGame {
    pub(super) fn new(players: KnownPlayers) -> Self {
        Self {
            players,
            ..Self::default()
        }
    }

    pub(super) fn into_record(mut self) -> Record {
        self.log.senders = self.player_names();
        let mut record = self.history.record;
        for entry in self.history.entries {
            record.findings.extend(entry.findings);
        }
        let warnings = self.held_back.into_iter().map(|held| held.warning);
        record.findings.extend(warnings);
        record.thread = Some(self.log);
        record
    }

    pub(super) fn report(&mut self, found: impl Into<Diagnostic>) {
        let found = found.into().after_turns(self.history.len());
        self.error_count += usize::from(found.is_error());
        self.history.record.findings.push(found);
    }

    /// Reports an error after which no more turns of this game are read.
    pub(super) fn abandon(&mut self, error: ThreadFault) {
        self.report(error);
        self.abandoned = true;
    }

    pub(super) fn note_time(&mut self, time: i64) {
        let log = &mut self.log;
        log.first_message = Some(log.first_message.map_or(time, |first| first.min(time)));
        log.last_message = log.last_message.max(Some(time));
    }

    pub(super) fn record_held_back(
        &mut self,
        warning: impl Into<Diagnostic>,
        how_to_accept: Option<HowToAccept>,
    ) {
        let after = self.history.len();
        let warning = warning.into().after_turns(after);
        self.held_back.push(HeldBack {
            warning,
            after,
            how_to_accept,
            is_outdated: false,
        });
    }

    /// Holds back a legal move that the user can then play by hand.
    pub(super) fn offer_move(&mut self, turn: TurnAsSent, why: HeldBackReason) {
        let how_to_accept = HowToAccept::Move(turn.notation.clone());
        self.record_held_back(ThreadFault::HeldBack { turn, why }, Some(how_to_accept));
    }

    /// Holds back a turn that is not in the history.
    pub(super) fn hold_back_turn(
        &mut self,
        turn: WrittenTurn<'_>,
        why: HeldBackReason,
        is_legal: bool,
    ) {
        self.unplayed.insert(turn.spell(), self.history.len());
        self.irregular_count += 1;
        let turn = turn.for_diagnostic();
        let how_to_accept = is_legal.then_some(HowToAccept::All);
        self.record_held_back(ThreadFault::HeldBack { turn, why }, how_to_accept);
    }

    /// Takes back the turns from `index` on, and reports the first of them as held back.
    pub(super) fn hold_back_from(&mut self, index: usize, why: HeldBackReason) {
        let turn = self.history.written(index).for_diagnostic();
        let how_to_accept = match why {
            _ if self.history.entries[index].refusal.is_some() => None,
            HeldBackReason::RunsIntoSentence | HeldBackReason::TwoMovesForOneTurn => {
                Some(HowToAccept::Move(turn.notation.clone()))
            }
            _ => Some(HowToAccept::All),
        };
        self.take_back_from(index);
        self.record_held_back(ThreadFault::HeldBack { turn, why }, how_to_accept);
    }

    pub(super) fn take_back_from(&mut self, index: usize) {
        for turn_index in (index..self.history.len()).rev() {
            self.unplayed
                .insert(self.history.written(turn_index).spell(), turn_index);
            self.history.pop();
        }
        self.players.forget_from(index);
        self.irregular_count += 1;
    }

    /// Replaces the last turn, which is at `index`, with a warning.
    pub(super) fn replace(&mut self, index: usize, posted: PostedTurn<'_>, text: &AuthorText) {
        let slot = self.history.slot(index);
        let old = self.history.written(index).for_diagnostic();
        let mut replaced_versions = self.history.pop().unwrap_or_default().replaced_versions;
        replaced_versions.insert(old.notation.clone());
        let new = posted.written().for_diagnostic();
        self.report(ThreadFault::Replaced { slot, old, new });
        self.irregular_count += 1;
        self.push(posted, text);
        self.history.entries[index].replaced_versions = replaced_versions;
        self.keep_unless_gap(posted);
    }

    pub(super) fn push(&mut self, posted: PostedTurn<'_>, text: &AuthorText) {
        let written = posted.written();
        let index = self.history.len();
        // An unlabelled resignation is its sender's, whoever is to move.
        let resigner = match text.colour {
            _ if !written.resigns() => None,
            Some(colour) if text.scope != PlayScope::AllTurns => Some(colour),
            _ if posted.fragment.turn_count() == 1 => self.colour_of(&text.author),
            _ => None,
        };
        let history = &mut self.history;
        let line = &mut history.record.line;
        // A comment on a line of its own is kept only from a whole record, which is recognised by
        // its version tag. In other text such a comment is conversation.
        if written.record.tags.get(TagKey::Version).is_some() {
            let before = written.record.line.notes_after(posted.index).iter();
            for note in before.filter(|note| note.kind == NoteKind::OwnLineComment) {
                line.add_note(note.kind, note.text.clone(), note.span);
            }
        }
        let known = line.notes().len();
        let findings = posted.findings().cloned();
        let entry = HistoryEntry {
            author: Arc::clone(&text.sender),
            is_author_reliable: text.is_author_reliable,
            findings: findings.map(|fault| fault.after_turns(index)).collect(),
            ..HistoryEntry::default()
        };
        history.push(written, written.turn().by.or(resigner), entry);
        let line = &mut history.record.line;
        for note in line.take_notes(known) {
            if !is_conversation(&note, written.record) {
                line.add_note(note.kind, note.text, note.span);
            }
        }
    }

    /// Warns if the game has only two turns, numbered `1.` and `2.`, and both fall in round 1. The
    /// numbers may count turns, or rounds with some turns lost. A third turn would show which.
    pub(super) fn warn_of_ambiguous_numbering(&mut self, base_turns: usize) {
        let history = &self.history;
        if history.len() == 2
            && base_turns < 2
            && history.is_numbered_by_turn()
            && history.entries[1].round == 1
        {
            let fault = ThreadFault::AmbiguousRoundNumber(history.written(1).span());
            self.history.warn_of_last_turn(fault);
        }
    }

    /// Keeps the turn just added, and plays any prepared answer to it. But if it shows that an
    /// earlier turn is missing, removes it, abandons the game and returns false.
    pub(super) fn keep_unless_gap(&mut self, posted: PostedTurn<'_>) -> bool {
        if let Some(error) = self.gap_before(self.history.len() - 1, posted) {
            self.history.pop();
            self.abandon(error);
            return false;
        }
        self.history.follow_conditional_lines();
        true
    }

    /// The error for a missing turn, if the turn at `index` is out of turn, or if its number is
    /// further ahead of its true round than that of the last numbered turn was.
    fn gap_before(&self, index: usize, posted: PostedTurn<'_>) -> Option<ThreadFault> {
        let history = &self.history;
        let entry = &self.history.entries[index];
        let round_offset = |index: usize| {
            let written = history.record.line.turn(index).round?;
            Some(i64::from(written) - i64::from(history.entries[index].round))
        };
        let recent = index.saturating_sub(8)..index;
        let previous_offset = recent.rev().find_map(round_offset);
        let skips_ahead = round_offset(index) > Some(previous_offset.unwrap_or(0).max(0))
            && posted.index == 0
            && !history.is_numbered_by_turn();
        let out_of_turn = matches!(
            entry.refusal,
            Some(TurnRefusal::Illegal(IllegalTurn::WrongTurn { .. }))
        );
        let before = entry.before.as_ref();
        let before = before.filter(|game| !game.is_over() && (skips_ahead || out_of_turn))?;
        // With nothing before it, a turn cannot show who moved first.
        let by = before.to_move().filter(|_| index > 0 || !skips_ahead);
        let round = before.round();
        Some(ThreadFault::MissingTurn {
            slot: TurnSlot { index, by, round },
            next: posted.written().span(),
            repeats: index > 0 && history.is_same(index - 1, posted.written()),
        })
    }
}

/// Whether a note after a move is conversation, which stays out of the record. Only `{...}`,
/// `(...)` and `# ...` are comments, and the last two not if they hold an address or only a number.
fn is_conversation(note: &Note, record: &Record) -> bool {
    let source = record.line.source();
    let written = source.and_then(|source| source.text.get(note.span.range()));
    let written = written.unwrap_or_default();
    let is_address_or_number = written.contains('@') || note.text.parse::<u32>().is_ok();
    let is_comment =
        written.starts_with('{') || (written.starts_with(['(', '#']) && !is_address_or_number);
    note.kind == NoteKind::Comment && !is_comment
}
