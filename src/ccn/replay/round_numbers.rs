//! Checks written round numbers against the replay. A game numbered 1, 2, 3 by turns is not checked.

use crate::ccn::record::{Action, LineOfPlay, Turn};
use crate::game::play::Game;

pub(super) struct RoundChecker {
    is_checked: bool,
    /// How far off the last number was. Later numbers that are off by as much are not reported again.
    last_offset: i64,
}

impl RoundChecker {
    /// `line` is the record's `main` line, or a side line that forks after so many `turns`.
    pub(super) fn new(main: &LineOfPlay, line: &LineOfPlay, turns: usize, comparing: bool) -> Self {
        let mut numbered = (turns as u32 + 1..).zip(line.turns());
        let main_may_count_turns =
            matches!(main[..], [_, .., last] if last.round == Some(main.len() as u32));
        let counts_turns = (turns == 0 || main_may_count_turns)
            && numbered.all(|(number, turn)| turn.round == Some(number));
        Self {
            is_checked: !counts_turns && !comparing,
            last_offset: 0,
        }
    }

    /// The number of the turn that `game` is about to take, if it is wrong.
    #[inline]
    pub(super) fn wrong_number(&mut self, turn: &Turn, game: &Game) -> Option<u32> {
        let number = turn.round?;
        let offset = i64::from(number) - i64::from(game.round());
        let is_repeated = offset == std::mem::replace(&mut self.last_offset, offset);
        if offset == 0 || is_repeated || !self.is_checked || game.is_over() {
            return None;
        }
        // A turn out of turn is a resignation, which may fairly carry either number, or has its own error.
        let out_of_turn = turn
            .by
            .is_some_and(|colour| game.player_of(colour) != game.due());
        let is_excused =
            out_of_turn && (turn.action != Action::Resign || number == game.last_round());
        (!is_excused).then_some(number)
    }
}
