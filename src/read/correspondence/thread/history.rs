//! The turns of a thread so far, each with the game as it stood before it.

use super::history_entry::{HistoryEntry, TurnSource};
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::{ThreadFault, TurnSlot};
use crate::ccn::record::{Action, PathEnds, Record, Tag, TagKey};
use crate::ccn::replay::{Replayer, conditions};
use crate::game::board::{Colour, Coords};
use crate::game::play::Game;
use std::collections::HashMap;

/// Within this many turns from the start, a new turn may change the inferred seating, so the game
/// is replayed from the start after each.
const OPENING_TURNS: usize = 16;

/// How often a later turn may cause such a replay. Each one costs a replay of the whole game.
const MAX_RESEATINGS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct History {
    pub record: Record,
    /// One for each turn of `record`.
    pub entries: Vec<HistoryEntry>,
    /// The game after the last turn, if every turn is legal.
    pub replayer: Option<Replayer>,
    coords: Coords,
    /// For each number, the indices of the turns that fall in that round or are written with it.
    by_number: HashMap<u32, Vec<usize>>,
    /// The indices of the turns, by their first and last holes.
    by_ends: HashMap<PathEnds, Vec<usize>>,
    /// How many turns from the first are numbered 1, 2, 3 by turn, rather than by round.
    numbered_by_turn: usize,
    reseatings: usize,
}

impl History {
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

    /// Adds a warning to the last turn. It is dropped if the turn is taken back.
    pub(super) fn warn_of_last_turn(&mut self, fault: ThreadFault) {
        let index = self.len() - 1;
        let warning = Diagnostic::from(fault).after_turns(index);
        self.entries[index].findings.push(warning);
    }

    pub(super) fn slot(&self, index: usize) -> TurnSlot {
        let HistoryEntry { by, round, .. } = self.entries[index];
        TurnSlot { index, by, round }
    }

    /// The error for a message that gives `other` instead of the turn at `index`.
    pub(super) fn differs_fault(
        &self,
        index: usize,
        other: WrittenTurn<'_>,
        is_correction: bool,
    ) -> ThreadFault {
        let slot = self.slot(index);
        let played = self.written(index).for_diagnostic();
        let given = other.for_diagnostic();
        match self.entries[index].source {
            TurnSource::ConditionalLine => ThreadFault::ContradictsConditional {
                slot,
                promised: played,
                given,
            },
            _ => ThreadFault::HistoryDiffers {
                slot,
                played,
                given,
                is_correction,
            },
        }
    }

    fn piece_moved(&self, game: &Game, written: WrittenTurn<'_>) -> Option<Colour> {
        let name = *written.path().first()?;
        let origin = self.coords.hole(game.rules().board(), name)?;
        game.position().piece_at(origin)?
    }

    /// Whose piece `written` would move as the next turn.
    pub(super) fn owner_of_piece(&self, written: WrittenTurn<'_>) -> Option<Colour> {
        let latest = || self.entries.last()?.before.as_ref();
        self.piece_moved(self.game().or_else(latest)?, written)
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
        self.coords = self.record.tags.coords().unwrap_or_default();
        self.by_number.clear();
        self.by_ends.clear();
        self.numbered_by_turn = 0;
        (0..self.len()).for_each(|index| self.replay_turn(index));
    }

    /// Plays the turn at `index`, fills in its entry, and adds it to the lookup tables.
    fn replay_turn(&mut self, index: usize) {
        let turn = *self.record.line.turn(index);
        let earlier_round = self.entries[..index].last().map_or(1, |entry| entry.round);
        let written_round = turn.round.unwrap_or(earlier_round);
        let before = self.game().cloned();
        let entry = &mut self.entries[index];
        entry.by = turn.by.or_else(|| before.as_ref()?.to_move());
        entry.round = before.as_ref().map_or(written_round, Game::round);
        entry.before = before;
        let replayer = self.replayer.as_mut();
        entry.refusal = replayer.and_then(|replayer| replayer.take(&self.record, &turn).err());
        if entry.refusal.is_some() {
            self.replayer = None;
        }
        for number in self.numbers_of(index) {
            self.by_number.entry(number).or_default().push(index);
        }
        let ends = self.written(index).ends();
        self.by_ends.entry(ends).or_default().push(index);
        if self.numbered_by_turn == index && turn.round == Some(index as u32 + 1) {
            self.numbered_by_turn += 1;
        }
    }

    /// The round that a turn falls in, and the number that it is written with if that differs.
    fn numbers_of(&self, index: usize) -> impl Iterator<Item = u32> + use<> {
        let round = self.entries[index].round;
        let written = self.record.line.turn(index).round;
        std::iter::once(round).chain(written.filter(|&number| number != round))
    }

    pub(super) fn push(
        &mut self,
        written: WrittenTurn<'_>,
        by: Option<Colour>,
        entry: HistoryEntry,
    ) {
        let index = self.len();
        let line = &mut self.record.line;
        line.copy_turn(&written.record.line, written.index);
        line.set_label(index, by);
        self.entries.push(entry);
        if index < OPENING_TURNS {
            return self.replay_from_start();
        }
        self.replay_turn(index);
        // With a `Sets` tag, a colour's first move may come at any time and change the seating.
        let tags = &self.record.tags;
        let has_moved = || by.is_some() && self.entries[..index].iter().any(|entry| entry.by == by);
        if self.entries[index].refusal.is_some()
            && tags.get(TagKey::Sets).is_some()
            && tags.get(TagKey::Seats).is_none()
            && self.reseatings < MAX_RESEATINGS
            && !has_moved()
        {
            self.reseatings += 1;
            self.replay_from_start();
        }
    }

    /// Resolves the conditional lines that waited for the last turn, and plays any prepared answer.
    pub(super) fn follow_conditional_lines(&mut self) {
        let index = self.len() - 1;
        let line = &mut self.record.line;
        let entry = &mut self.entries[index];
        entry.resolved_conditionals = line.conditionals_after(index).cloned().collect();
        let replayer = match &entry.before {
            Some(before) if !entry.resolved_conditionals.is_empty() => {
                Replayer::new(before.clone(), self.coords)
            }
            _ => return,
        };
        for answer in conditions::follow_conditionals(line, replayer, index) {
            self.entries.push(HistoryEntry {
                source: TurnSource::ConditionalLine,
                ..HistoryEntry::default()
            });
            self.replay_turn(answer);
        }
    }

    pub(super) fn pop(&mut self) -> Option<HistoryEntry> {
        let index = self.len().checked_sub(1)?;
        for number in self.numbers_of(index) {
            let indices = self.by_number.entry(number).or_default();
            indices.pop_if(|last| *last == index);
        }
        let ends = self.written(index).ends();
        self.by_ends.entry(ends).or_default().pop();
        let entry = self.entries.pop()?;
        self.numbered_by_turn = self.numbered_by_turn.min(index);
        self.record.line.truncate(index);
        for side in &entry.resolved_conditionals {
            self.record.line.add_side_line(side.clone());
        }
        let before = entry.before.clone();
        self.replayer = before.map(|game| Replayer::new(game, self.coords));
        if index < OPENING_TURNS {
            self.replay_from_start();
        }
        Some(entry)
    }

    /// The indices of the turns that are written with `number` or fall in that round, latest first.
    pub(super) fn numbered(&self, number: u32) -> impl Iterator<Item = usize> {
        let all = self.by_number.get(&number).into_iter().flatten();
        all.rev().take(32).copied()
    }

    /// The indices of the latest few turns that are the same move as `written`, then of the first.
    pub(super) fn occurrences(&self, written: WrittenTurn<'_>) -> impl Iterator<Item = usize> {
        let all = self.by_ends.get(&written.ends()).into_iter().flatten();
        let candidates = all.clone().rev().take(32).chain(all.take(1)).copied();
        candidates.filter(move |&index| self.is_same(index, written))
    }

    fn game_after(&self, game: &Game, written: WrittenTurn<'_>) -> Option<Game> {
        let mut replayer = Replayer::new(game.clone(), self.coords);
        replayer.take(written.record, written.turn()).ok()?;
        Some(replayer.game)
    }

    /// Whether `written` would be legal instead of the turn at `index`.
    pub(super) fn accepts_at(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let before = self.entries[index].before.as_ref();
        before.is_some_and(|game| self.game_after(game, written).is_some())
    }

    /// Whether `written` is legal as the next turn. Always true if there is no game to judge it in.
    pub(super) fn accepts(&self, written: WrittenTurn<'_>) -> bool {
        self.game()
            .is_none_or(|game| self.game_after(game, written).is_some())
    }

    /// True also if the colour of the turn at `index` is unknown.
    fn may_be_by(&self, index: usize, colour: Colour) -> bool {
        let by = self.entries[index].by;
        by.is_none() || self.is_same_player(by, Some(colour))
    }

    /// Whether `written` is by the player who took the turn at `index`.
    pub(super) fn is_by_same_player(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let owner = || self.piece_moved(self.entries[index].before.as_ref()?, written);
        let by = written.turn().by.or_else(owner);
        by.is_some_and(|colour| self.may_be_by(index, colour))
    }

    /// Whether `written` is the same move as the turn at `index`. Two paths are the same move if
    /// they give the same position. After an illegal turn, their ends are compared instead.
    pub(super) fn is_same(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let label = written.turn().by;
        if label.is_some_and(|colour| !self.may_be_by(index, colour)) {
            return false;
        }
        let own = self.written(index);
        let entry = &self.entries[index];
        let has_same_effect = || {
            let Some(before) = &entry.before else {
                return own.ends() == written.ends();
            };
            let position = |turn| Some(*self.game_after(before, turn)?.position());
            entry.refusal.is_none()
                && (before.is_capture() || own.ends() == written.ends())
                && position(own) == position(written)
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
