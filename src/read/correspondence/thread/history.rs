//! The turns of a thread so far, each with the game as it stood before it.

use super::history_entry::{HistoryEntry, TurnSource};
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::thread::{ThreadFault, TurnSlot};
use crate::ccn::record::{Action, PathEnds, Record, TagKey};
use crate::ccn::replay::{ReplayStart, Replayer, conditions};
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
    replayer: Option<Replayer>,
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

    pub(super) fn replayer(&self) -> Option<&Replayer> {
        self.replayer.as_ref()
    }

    pub(super) fn written(&self, index: usize) -> WrittenTurn<'_> {
        WrittenTurn {
            record: &self.record,
            index,
        }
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
        let origin = self
            .coords
            .hole(game.rules().board(), *written.path().first()?)?;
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
        let declared = |key| {
            self.record
                .tags
                .get(key)
                .is_some_and(|tag| tag.value.trim() != "*")
        };
        let resigned = || {
            self.record
                .line
                .last()
                .is_some_and(|turn| turn.action == Action::Resign)
        };
        self.len() > 0
            && (self.game().map_or_else(resigned, Game::is_over)
                || declared(TagKey::Result)
                || declared(TagKey::Termination))
    }

    /// Replays from the first turn. This is needed when tags or the inferred seating may have
    /// changed.
    pub(super) fn replay_from_start(&mut self) {
        self.replayer = ReplayStart::new(&self.record, None)
            .ok()
            .map(|setup| setup.replayer);
        self.coords = self.record.tags.coords().unwrap_or_default();
        self.by_number.clear();
        self.by_ends.clear();
        self.numbered_by_turn = 0;
        (0..self.len()).for_each(|index| self.replay_turn(index));
    }

    /// Plays the turn at `index`, fills in its entry, and adds it to the lookup tables.
    fn replay_turn(&mut self, index: usize) {
        let turn = *self.record.line.turn(index);
        let earlier_round = index
            .checked_sub(1)
            .map_or(1, |before| self.entries[before].round);
        let entry = &mut self.entries[index];
        entry.before = self.replayer.as_ref().map(|replayer| replayer.game.clone());
        entry.by = turn.by.or_else(|| entry.before.as_ref()?.to_move());
        entry.round = entry
            .before
            .as_ref()
            .map_or(turn.round.unwrap_or(earlier_round), Game::round);
        entry.refusal = self
            .replayer
            .as_mut()
            .and_then(|replayer| replayer.take(&self.record, &turn).err());
        if entry.refusal.is_some() {
            self.replayer = None;
        }
        for number in [
            Some(entry.round),
            turn.round.filter(|&number| number != entry.round),
        ]
        .into_iter()
        .flatten()
        {
            self.by_number.entry(number).or_default().push(index);
        }
        self.by_ends
            .entry(
                WrittenTurn {
                    record: &self.record,
                    index,
                }
                .ends(),
            )
            .or_default()
            .push(index);
        self.numbered_by_turn +=
            usize::from(self.numbered_by_turn == index && turn.round == Some(index as u32 + 1));
    }

    pub(super) fn push(
        &mut self,
        written: WrittenTurn<'_>,
        by: Option<Colour>,
        entry: HistoryEntry,
    ) {
        self.record
            .line
            .copy_turn(&written.record.line, written.index);
        let index = self.len();
        self.record.line.set_label(index, by);
        self.entries.push(entry);
        if index < OPENING_TURNS {
            return self.replay_from_start();
        }
        self.replay_turn(index);
        // With a `Sets` tag, a colour's first move may come at any time and change the seating.
        let tags = &self.record.tags;
        if self.entries[index].refusal.is_some()
            && tags.get(TagKey::Sets).is_some()
            && tags.get(TagKey::Seats).is_none()
            && self.reseatings < MAX_RESEATINGS
            && by.is_none_or(|colour| {
                self.entries[..index]
                    .iter()
                    .all(|entry| entry.by != Some(colour))
            })
        {
            self.reseatings += 1;
            self.replay_from_start();
        }
    }

    /// Resolves the conditional lines that were waiting for the last turn, and plays any prepared
    /// answer.
    pub(super) fn follow_conditional_lines(&mut self) {
        let index = self.len() - 1;
        let line = &mut self.record.line;
        let entry = &mut self.entries[index];
        entry.resolved_conditionals = line.conditionals_after(index).cloned().collect();
        let Some(before) = entry
            .before
            .clone()
            .filter(|_| !entry.resolved_conditionals.is_empty())
        else {
            return;
        };
        for answer in
            conditions::follow_conditionals(line, Replayer::new(before, self.coords), index)
        {
            self.entries.push(HistoryEntry {
                source: TurnSource::ConditionalLine,
                ..HistoryEntry::default()
            });
            self.replay_turn(answer);
        }
    }

    pub(super) fn pop(&mut self) -> Option<HistoryEntry> {
        let entry = self.entries.pop()?;
        let index = self.len();
        let written = WrittenTurn {
            record: &self.record,
            index,
        };
        for number in [Some(entry.round), written.turn().round]
            .into_iter()
            .flatten()
        {
            self.by_number
                .entry(number)
                .or_default()
                .pop_if(|last| *last == index);
        }
        self.by_ends.entry(written.ends()).or_default().pop();
        self.numbered_by_turn = self.numbered_by_turn.min(index);
        self.record.line.truncate(index);
        for side in &entry.resolved_conditionals {
            self.record.line.add_side_line(side.clone());
        }
        self.replayer = entry
            .before
            .clone()
            .map(|game| Replayer::new(game, self.coords));
        if index < OPENING_TURNS {
            self.replay_from_start();
        }
        Some(entry)
    }

    /// The indices of the turns that are written with `number` or fall in that round, latest first.
    pub(super) fn numbered(&self, number: u32) -> impl Iterator<Item = usize> {
        self.by_number
            .get(&number)
            .into_iter()
            .flatten()
            .rev()
            .take(32)
            .copied()
    }

    /// The indices of the turns that are the same move as `written`: the latest few, then the
    /// first.
    pub(super) fn occurrences(&self, written: WrittenTurn<'_>) -> impl Iterator<Item = usize> {
        let all = self
            .by_ends
            .get(&written.ends())
            .map_or(&[][..], Vec::as_slice);
        all.iter()
            .rev()
            .take(32)
            .chain(all.first())
            .copied()
            .filter(move |&index| self.is_same(index, written))
    }

    fn game_after(&self, game: &Game, written: WrittenTurn<'_>) -> Option<Game> {
        let mut replayer = Replayer::new(game.clone(), self.coords);
        replayer
            .take(written.record, written.turn())
            .ok()
            .map(|_| replayer.game)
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

    fn is_by(&self, index: usize, colour: Colour) -> bool {
        self.entries[index]
            .by
            .is_none_or(|by| self.is_same_player(by, colour))
    }

    /// Whether `written` is by the player who took the turn at `index`.
    pub(super) fn is_by_same_player(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let owner = || self.piece_moved(self.entries[index].before.as_ref()?, written);
        written
            .turn()
            .by
            .or_else(owner)
            .is_some_and(|colour| self.is_by(index, colour))
    }

    /// Whether `written` is the same move as the turn at `index`. Two paths are the same move if
    /// they give the same position. After an illegal turn, their ends are compared instead.
    pub(super) fn is_same(&self, index: usize, written: WrittenTurn<'_>) -> bool {
        let own = self.written(index);
        if written
            .turn()
            .by
            .is_some_and(|colour| !self.is_by(index, colour))
        {
            return false;
        }
        match (
            own.turn().action,
            written.turn().action,
            &self.entries[index],
        ) {
            (Action::Path { .. }, Action::Path { .. }, _) if own.path() == written.path() => true,
            (
                Action::Path { .. },
                Action::Path { .. },
                HistoryEntry {
                    before: Some(before),
                    refusal,
                    ..
                },
            ) => {
                let position = |written| {
                    self.game_after(before, written)
                        .map(|game| *game.position())
                };
                refusal.is_none()
                    && (before.is_capture() || own.ends() == written.ends())
                    && position(own) == position(written)
            }
            (Action::Path { .. }, Action::Path { .. }, _) => own.ends() == written.ends(),
            (Action::Broken, Action::Broken, _) => own.spell() == written.spell(),
            (one, other, _) => one == other,
        }
    }
}
