//! The turns of a thread so far, each with the game as it stood before it.

use super::entry::{Entry, Warrant};
use super::written::Written;
use crate::ccn::diagnostic::wording::thread::{Slot, ThreadFault};
use crate::ccn::record::{Action, Key, PathEnds, Record};
use crate::ccn::replay::{Referee, Setup, conditions};
use crate::game::board::{Colour, Coords};
use crate::game::play::Game;
use std::collections::HashMap;

/// Up to this many turns, a new one may change who is known to sit
/// where, so the game is set up afresh.
const OPENING: usize = 16;

/// How often a later turn may do so. Each time costs a replay of the whole game.
const MOST_RESEATINGS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct History {
    pub record: Record,
    pub entries: Vec<Entry>,
    /// The game after the last turn, if every turn is legal.
    now: Option<Referee>,
    coords: Coords,
    /// The turns of each round, and those written with that number.
    by_number: HashMap<u32, Vec<usize>>,
    by_ends: HashMap<PathEnds, Vec<usize>>,
    /// How many turns from the first are numbered as turns, not as rounds.
    counted: usize,
    reseatings: usize,
}

impl History {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn game(&self) -> Option<&Game> {
        self.now.as_ref().map(|referee| &referee.game)
    }

    pub(super) fn referee(&self) -> Option<&Referee> {
        self.now.as_ref()
    }

    pub(super) fn written(&self, index: usize) -> Written<'_> {
        Written {
            record: &self.record,
            index,
        }
    }

    pub(super) fn slot(&self, index: usize) -> Slot {
        let Entry { by, round, .. } = self.entries[index];
        Slot { index, by, round }
    }

    /// The error for something else in the place of the turn at `index`.
    pub(super) fn difference(
        &self,
        index: usize,
        other: Written<'_>,
        is_correction: bool,
    ) -> ThreadFault {
        let (slot, played, given) = (self.slot(index), self.written(index).given(), other.given());
        match self.entries[index].warrant {
            Warrant::Prepared => ThreadFault::BreaksPromise {
                slot,
                promised: played,
                given,
            },
            _ => ThreadFault::Differs {
                slot,
                played,
                given,
                is_correction,
            },
        }
    }

    fn piece_moved(&self, game: &Game, written: Written<'_>) -> Option<Colour> {
        let origin = self
            .coords
            .hole(game.rules().board(), *written.path().first()?)?;
        game.position().piece_at(origin)?
    }

    /// Whose piece `written` would move as the next turn.
    pub(super) fn owner_of_piece(&self, written: Written<'_>) -> Option<Colour> {
        let latest = || self.entries.last()?.before.as_ref();
        self.piece_moved(self.game().or_else(latest)?, written)
    }

    /// Whether every turn so far carries its own number: 1, 2, 3.
    pub(super) fn counts_turns(&self) -> bool {
        self.counted == self.len()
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
                || declared(Key::Result)
                || declared(Key::Termination))
    }

    /// Replays from the first turn: after a change of tags, and while
    /// the seats are still being learnt.
    pub(super) fn restart(&mut self) {
        self.now = Setup::new(&self.record, None)
            .ok()
            .map(|setup| setup.referee);
        self.coords = self.record.tags.coords().unwrap_or_default();
        (self.by_number, self.by_ends, self.counted) = Default::default();
        (0..self.len()).for_each(|index| self.step(index));
    }

    fn step(&mut self, index: usize) {
        let turn = *self.record.line.turn(index);
        let earlier_round = index
            .checked_sub(1)
            .map_or(1, |before| self.entries[before].round);
        let entry = &mut self.entries[index];
        entry.before = self.now.as_ref().map(|referee| referee.game.clone());
        entry.by = turn.by.or_else(|| entry.before.as_ref()?.to_move());
        entry.round = entry
            .before
            .as_ref()
            .map_or(turn.round.unwrap_or(earlier_round), Game::round);
        entry.refusal = self
            .now
            .as_mut()
            .and_then(|referee| referee.take(&self.record, &turn).err());
        if entry.refusal.is_some() {
            self.now = None;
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
                Written {
                    record: &self.record,
                    index,
                }
                .ends(),
            )
            .or_default()
            .push(index);
        self.counted += usize::from(self.counted == index && turn.round == Some(index as u32 + 1));
    }

    pub(super) fn push(&mut self, written: Written<'_>, by: Option<Colour>, entry: Entry) {
        self.record
            .line
            .copy_turn(&written.record.line, written.index);
        let index = self.len();
        self.record.line.set_label(index, by);
        self.entries.push(entry);
        if index < OPENING {
            return self.restart();
        }
        self.step(index);
        // With sets, a colour may make its first move, and so show its seat, at any time.
        let tags = &self.record.tags;
        if self.entries[index].refusal.is_some()
            && tags.get(Key::Sets).is_some()
            && tags.get(Key::Seats).is_none()
            && self.reseatings < MOST_RESEATINGS
            && by.is_none_or(|colour| self.entries[..index].iter().all(|it| it.by != Some(colour)))
        {
            self.reseatings += 1;
            self.restart();
        }
    }

    /// Settles the conditional lines that wait for the last turn, and plays any answer in them.
    pub(super) fn follow_conditions(&mut self) {
        let (index, line) = (self.len() - 1, &mut self.record.line);
        let entry = &mut self.entries[index];
        entry.awaited_by = line.conditionals_after(index).cloned().collect();
        let Some(before) = entry
            .before
            .clone()
            .filter(|_| !entry.awaited_by.is_empty())
        else {
            return;
        };
        for answer in conditions::follow(line, Referee::new(before, self.coords), index) {
            self.entries.push(Entry {
                warrant: Warrant::Prepared,
                ..Entry::default()
            });
            self.step(answer);
        }
    }

    pub(super) fn pop(&mut self) -> Option<Entry> {
        let (entry, index) = (self.entries.pop()?, self.len());
        let written = Written {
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
        self.counted = self.counted.min(index);
        self.record.line.truncate(index);
        for side in &entry.awaited_by {
            self.record.line.add_side_line(side.clone());
        }
        self.now = entry
            .before
            .clone()
            .map(|game| Referee::new(game, self.coords));
        if index < OPENING {
            self.restart();
        }
        Some(entry)
    }

    /// The turns that carry a number, or fall in that round, the latest first.
    pub(super) fn numbered(&self, number: u32) -> impl Iterator<Item = usize> {
        self.by_number
            .get(&number)
            .into_iter()
            .flatten()
            .rev()
            .take(32)
            .copied()
    }

    /// The turns that are the same as `written`: the latest few, and the first of all.
    pub(super) fn occurrences(&self, written: Written<'_>) -> impl Iterator<Item = usize> {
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

    fn after(&self, game: &Game, written: Written<'_>) -> Option<Game> {
        let mut referee = Referee::new(game.clone(), self.coords);
        referee
            .take(written.record, written.turn())
            .ok()
            .map(|_| referee.game)
    }

    /// Whether `written` would be legal in place of the turn at `index`.
    pub(super) fn accepts_at(&self, index: usize, written: Written<'_>) -> bool {
        let before = self.entries[index].before.as_ref();
        before.is_some_and(|game| self.after(game, written).is_some())
    }

    /// Whether `written` is legal as the next turn, or nothing can be said.
    pub(super) fn accepts(&self, written: Written<'_>) -> bool {
        self.game()
            .is_none_or(|game| self.after(game, written).is_some())
    }

    fn is_by(&self, index: usize, colour: Colour) -> bool {
        self.entries[index]
            .by
            .is_none_or(|by| self.one_player(by, colour))
    }

    /// Whether `written` is by the player who took the turn at `index`.
    pub(super) fn is_by_same_player(&self, index: usize, written: Written<'_>) -> bool {
        let owner = || self.piece_moved(self.entries[index].before.as_ref()?, written);
        written
            .turn()
            .by
            .or_else(owner)
            .is_some_and(|colour| self.is_by(index, colour))
    }

    /// Two writings are one move when they give the same position.
    pub(super) fn is_same(&self, index: usize, written: Written<'_>) -> bool {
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
                Entry {
                    before: Some(before),
                    refusal,
                    ..
                },
            ) => {
                let position = |written| self.after(before, written).map(|game| *game.position());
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
