//! Checks written round numbers against the replay.

use crate::ccn::record::{Action, Line, Turn};
use crate::game::play::Game;

pub(super) struct Rounds {
    checked: bool,
    /// How far off the last number was. Later numbers that are off by as much only echo it.
    slip: i64,
}

impl Rounds {
    pub(super) fn new(line: &Line, comparing: bool) -> Self {
        let counts_turns = (1..)
            .zip(line.turns())
            .all(|(number, turn)| turn.round == Some(number));
        Self {
            checked: !counts_turns && !comparing,
            slip: 0,
        }
    }

    /// The number of the turn that `game` is about to take, if it is wrong.
    #[inline]
    pub(super) fn wrong_number(&mut self, turn: &Turn, game: &Game) -> Option<u32> {
        let number = turn.round?;
        let slip = i64::from(number) - i64::from(game.round());
        let echo = slip == std::mem::replace(&mut self.slip, slip);
        if slip == 0 || echo || !self.checked || game.is_over() {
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
