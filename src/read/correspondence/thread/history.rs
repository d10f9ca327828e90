//! The turns of a thread's game so far. The latest keep their candidates, and can be taken back.

use super::candidate::TurnCandidate;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::thread::TurnSlot;
use crate::ccn::record::{Action, Note, NoteKind, PathEnds, Record, SideLine, Tag, TagKey};
use crate::ccn::replay::{Replayer, TurnRefusal, conditions};
use crate::game::board::{Colour, Coords};
use crate::game::play::Game;
use std::collections::HashMap;

/// Within this many turns from the start, a new turn may change the inferred seating, so the game
/// is replayed from the start after each.
const OPENING_TURNS: usize = 16;

/// How often a later turn may cause such a replay. Each one costs a replay of the whole game.
const MAX_RESEATINGS: usize = 32;

/// Later turns do not keep the text of their message.
pub(super) const LOCATED_TURNS: usize = 20_000;

#[derive(Clone, Default)]
pub(super) struct History {
    pub record: Record,
    /// One for each turn of `record`.
    entries: Vec<HistoryEntry>,
    /// The game after the last turn, if every turn is legal.
    pub replayer: Option<Replayer>,
    /// The game before its first turn, if it can be set up.
    pub start: Option<Game>,
    coords: Coords,
    /// The indices of the turns that are written with another number than their round's.
    misnumbered: HashMap<u32, Vec<usize>>,
    /// The indices of the turns, by their first and last holes.
    by_ends: HashMap<PathEnds, Vec<usize>>,
    /// How many turns from the first are numbered 1, 2, 3 by turn, rather than by round.
    numbered_by_turn: usize,
    reseatings: usize,
}

#[derive(Clone, Default)]
struct HistoryEntry {
    /// The colour in the turn's label, or else the colour that was to move.
    by: Option<Colour>,
    round: u32,
    recent: Option<Box<RecentTurn>>,
}

/// What is kept of a turn until it is too old to be changed.
#[derive(Clone, Default)]
pub(super) struct RecentTurn {
    /// The game before this turn. None after an illegal turn: later turns are compared as text.
    pub before: Option<Game>,
    /// Why the turn is illegal, if it is.
    pub refusal: Option<TurnRefusal>,
    /// In the order in which they were given.
    pub candidates: Vec<TurnCandidate>,
    /// The candidate that is played. None for a prepared answer, or a turn of an existing record.
    pub chosen: Option<usize>,
    /// Whether it is the prepared answer in its player's conditional line.
    pub is_prepared: bool,
    /// The conditional lines that were waiting for this turn. Taking the turn back restores them.
    pub awaiting_lines: Vec<SideLine>,
    /// Whether a line's answer to it was not played, so that the line's author must send the next turn.
    is_answer_withheld: bool,
    notes_before: usize,
}

impl RecentTurn {
    pub(super) fn played(&self) -> Option<&TurnCandidate> {
        self.candidates.get(self.chosen?)
    }

    pub(super) fn is_in_sentence(&self) -> bool {
        self.played().is_some_and(|one| !one.sent.is_plain())
    }
}

impl History {
    /// The turns of `record`. The last `recent` of them keep the game as it stood before them.
    pub(super) fn of_record(record: &Record, recent: usize) -> Self {
        let mut history = Self::default();
        history.record.tags = record.tags.clone();
        history.record.line = record.line.clone();
        history.entries = vec![HistoryEntry::default(); record.line.len()];
        for entry in history.entries.iter_mut().rev().take(recent) {
            entry.recent = Some(Box::default());
        }
        history.replay_from_start();
        history
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The game after the last turn. None if a turn is illegal or the game cannot be set up.
    pub(super) fn game(&self) -> Option<&Game> {
        self.replayer.as_ref().map(|replayer| &replayer.game)
    }

    pub(super) fn written(&self, index: usize) -> WrittenTurn<'_> {
        let record = &self.record;
        WrittenTurn { record, index }
    }

    /// The colour that took the turn at `index`, if there is such a turn and its colour is known.
    pub(super) fn mover(&self, index: usize) -> Option<Colour> {
        self.entries.get(index)?.by
    }

    pub(super) fn slot(&self, index: usize) -> TurnSlot {
        let HistoryEntry { by, round, .. } = self.entries[index];
        TurnSlot { index, by, round }
    }

    pub(super) fn recent(&self, index: usize) -> Option<&RecentTurn> {
        self.entries.get(index)?.recent.as_deref()
    }

    pub(super) fn recent_mut(&mut self, index: usize) -> Option<&mut RecentTurn> {
        self.entries.get_mut(index)?.recent.as_deref_mut()
    }

    /// Makes the turn at `index` final.
    pub(super) fn take_recent(&mut self, index: usize) -> Option<Box<RecentTurn>> {
        self.entries.get_mut(index)?.recent.take()
    }

    pub(super) fn is_prepared(&self, index: usize) -> bool {
        self.recent(index).is_some_and(|turn| turn.is_prepared)
    }

    /// Whether every turn so far is numbered 1, 2, 3 by turn, rather than by round.
    pub(super) fn is_numbered_by_turn(&self) -> bool {
        self.numbered_by_turn == self.len()
    }

    pub(super) fn is_finished(&self) -> bool {
        let Some(last) = self.len().checked_sub(1) else {
            return false;
        };
        let is_decided = |tag: &Tag| tag.value.trim() != "*";
        let is_declared = |key| self.record.tags.get(key).is_some_and(is_decided);
        let resigned = self.written(last).resigns();
        self.game().map_or(resigned, Game::is_over)
            || is_declared(TagKey::Result)
            || is_declared(TagKey::Termination)
    }

    /// Needed whenever the tags or the inferred seating may have changed.
    pub(super) fn replay_from_start(&mut self) {
        self.replayer = Replayer::of(&self.record, None);
        self.start = self.game().cloned();
        self.coords = self.record.tags.coords().unwrap_or_default();
        self.misnumbered.clear();
        self.by_ends.clear();
        self.numbered_by_turn = 0;
        (0..self.len()).for_each(|index| self.replay_turn(index));
    }

    /// Plays the turn at `index`, fills in its entry, and adds it to the lookup tables.
    fn replay_turn(&mut self, index: usize) {
        let turn = *self.record.line.turn(index);
        let earlier_round = self.entries[..index].last().map_or(1, |entry| entry.round);
        let written_round = turn.round.unwrap_or(0).max(earlier_round);
        let before = self.game().cloned();
        let replayer = self.replayer.as_mut();
        let refusal = replayer.and_then(|replayer| replayer.take(&self.record, &turn).err());
        if refusal.is_some() {
            self.replayer = None;
        }
        let entry = &mut self.entries[index];
        entry.by = turn.by.or_else(|| before.as_ref()?.to_move());
        entry.round = before.as_ref().map_or(written_round, Game::round);
        if let Some(number) = turn.round.filter(|&number| number != entry.round) {
            self.misnumbered.entry(number).or_default().push(index);
        }
        if let Some(recent) = &mut entry.recent {
            (recent.before, recent.refusal) = (before, refusal);
        }
        let ends = self.written(index).ends();
        self.by_ends.entry(ends).or_default().push(index);
        if self.numbered_by_turn == index && turn.round == Some(index as u32 + 1) {
            self.numbered_by_turn += 1;
        }
    }

    /// Plays `candidates[chosen]` as the next turn, and any answer that was prepared for it.
    pub(super) fn push(&mut self, candidates: Vec<TurnCandidate>, chosen: usize) {
        let index = self.len();
        let notes_before = self.record.line.notes().len();
        let played = &candidates[chosen];
        let by = self.copy_to_record(played);
        let may_be_answered = played.sent.is_plain();
        let recent = RecentTurn {
            candidates,
            chosen: Some(chosen),
            notes_before,
            ..RecentTurn::default()
        };
        self.add_entry(recent);
        if index < OPENING_TURNS || self.may_change_seats(index, by) {
            self.reseatings += usize::from(index >= OPENING_TURNS);
            self.replay_from_start();
        } else if index >= LOCATED_TURNS && self.game().is_some() {
            self.record.line.forget_text_of_last_turn();
        }
        self.follow_conditional_lines(index, may_be_answered);
    }

    fn add_entry(&mut self, recent: RecentTurn) {
        self.entries.push(HistoryEntry {
            recent: Some(Box::new(recent)),
            ..HistoryEntry::default()
        });
        self.replay_turn(self.len() - 1);
    }

    /// Adds a candidate's turn to the record with its comments, and gives its label.
    fn copy_to_record(&mut self, candidate: &TurnCandidate) -> Option<Colour> {
        let written = candidate.sent.written();
        let line = &mut self.record.line;
        // A comment on a line of its own is kept only from a whole record, which is recognised by
        // its version tag. In other text such a comment is conversation.
        if written.record.tags.get(TagKey::Version).is_some() {
            let before = written.record.line.notes_after(written.index).iter();
            for note in before.filter(|note| note.kind == NoteKind::OwnLineComment) {
                line.add_note(note.kind, note.text.clone(), note.span);
            }
        }
        let known = line.notes().len();
        line.copy_turn(&written.record.line, written.index);
        for note in line.take_notes(known) {
            if !is_conversation(&note, written.record) {
                line.push_note(note);
            }
        }
        // An unlabelled resignation is its sender's, whoever is to move.
        let by = written
            .turn()
            .by
            .or(candidate.by.filter(|_| written.resigns()));
        line.set_label(line.len() - 1, by);
        by
    }

    /// With a `Sets` tag, a colour's first move may come at any time and change the seating.
    fn may_change_seats(&self, index: usize, by: Option<Colour>) -> bool {
        let tags = &self.record.tags;
        self.recent(index)
            .is_some_and(|turn| turn.refusal.is_some())
            && tags.get(TagKey::Sets).is_some()
            && tags.get(TagKey::Seats).is_none()
            && self.reseatings < MAX_RESEATINGS
            && !(by.is_some() && self.entries[..index].iter().any(|entry| entry.by == by))
    }

    /// Settles the conditional lines that waited for the turn at `index`.
    fn follow_conditional_lines(&mut self, index: usize, may_be_answered: bool) {
        let previous = self.recent(index.wrapping_sub(1));
        let is_own_answer = previous.is_some_and(|turn| turn.is_answer_withheld);
        let line = &mut self.record.line;
        let Some(recent) = &mut self.entries[index].recent else {
            return;
        };
        recent.awaiting_lines = line.conditionals_after(index).cloned().collect();
        let before = recent.before.as_ref();
        let Some(before) = before.filter(|_| !recent.awaiting_lines.is_empty()) else {
            return;
        };
        let replayer = Replayer::new(before.clone(), self.coords);
        let answers = conditions::follow_conditionals(
            line,
            replayer,
            index,
            may_be_answered && !is_own_answer,
        );
        recent.is_answer_withheld = answers.is_withheld && !is_own_answer;
        for _ in answers.played {
            self.add_entry(RecentTurn {
                is_prepared: true,
                ..RecentTurn::default()
            });
        }
    }

    /// Takes back the last turn, which must be recent and not prepared.
    pub(super) fn pop(&mut self) -> RecentTurn {
        let index = self.len() - 1;
        let number = self.written(index).turn().round;
        if let Some(indices) = number.and_then(|number| self.misnumbered.get_mut(&number)) {
            indices.pop_if(|last| *last == index);
        }
        let ends = self.written(index).ends();
        self.by_ends.entry(ends).or_default().pop();
        let turn = *self.take_recent(index).unwrap_or_default();
        self.entries.pop();
        self.numbered_by_turn = self.numbered_by_turn.min(index);
        let line = &mut self.record.line;
        line.truncate(index);
        line.take_notes(turn.notes_before.min(line.notes().len()));
        for side in &turn.awaiting_lines {
            line.add_side_line(side.clone());
        }
        self.replayer = turn.before.as_ref().map(|game| self.replayer_at(game));
        if index < OPENING_TURNS {
            self.replay_from_start();
        }
        turn
    }

    /// The indices of the turns that fall in round `number` or are written with it, latest first.
    pub(super) fn numbered(&self, number: u32) -> impl Iterator<Item = usize> {
        let first = self.entries.partition_point(|entry| entry.round < number);
        let end = self.entries.partition_point(|entry| entry.round <= number);
        let written = self.misnumbered.get(&number).into_iter().flatten();
        written
            .copied()
            .rev()
            .take(16)
            .chain((first..end).rev().take(16))
    }

    /// The indices of the latest few turns that are the same move as `written`, then of the first.
    pub(super) fn occurrences(&self, written: WrittenTurn<'_>) -> impl Iterator<Item = usize> {
        let all = self.by_ends.get(&written.ends()).into_iter().flatten();
        let candidates = all.clone().rev().take(32).chain(all.take(1)).copied();
        candidates.filter(move |&index| self.is_same(index, written))
    }

    pub(super) fn replayer_at(&self, game: &Game) -> Replayer {
        Replayer::new(game.clone(), self.coords)
    }

    /// Whether `written` is the same move as the turn at `index`. Two paths are the same move if
    /// they give the same position. For an old turn, or after an illegal one, their ends are compared.
    pub(super) fn is_same(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let label = written.turn().by;
        if label.is_some_and(|colour| !self.may_be_by(index, colour)) {
            return false;
        }
        let own = self.written(index);
        let has_same_effect = || {
            let Some(before) = self.game_before(index) else {
                return own.ends() == written.ends();
            };
            let position = |turn| Some(*self.game_after(before, turn)?.position());
            (before.is_capture() || own.ends() == written.ends())
                && position(own).is_some_and(|own| Some(own) == position(written))
        };
        match (own.turn().action, written.turn().action) {
            (Action::Path { .. }, Action::Path { .. }) => {
                own.path() == written.path() || has_same_effect()
            }
            (Action::Broken, Action::Broken) => own.spell() == written.spell(),
            (one, other) => one == other,
        }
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
