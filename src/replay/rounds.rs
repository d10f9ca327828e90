//! Checks written round numbers against the replay.

use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::record::{Action, Record};

pub(super) struct Rounds {
    checked: bool,
    /// How far off the last number was. Later numbers that are off by as much only echo it.
    slip: i64,
}

impl Rounds {
    pub(super) fn new(record: &Record, comparing: bool) -> Self {
        let counts_turns = (1..)
            .zip(record.line.turns())
            .all(|(number, turn)| turn.round == Some(number));
        Self {
            checked: !counts_turns && !comparing,
            slip: 0,
        }
    }

    /// The warning for the turn that `game` is about to take, if its number is wrong.
    #[inline(always)]
    pub(super) fn check(
        &mut self,
        record: &Record,
        index: usize,
        game: &Game,
    ) -> Option<Diagnostic> {
        let turn = record.line.turn(index);
        let slip = i64::from(turn.round?) - i64::from(game.round());
        let echo = slip == std::mem::replace(&mut self.slip, slip);
        if slip == 0 || echo || !self.checked || game.is_over() {
            None
        } else {
            Self::warning(record, index, game)
        }
    }

    #[cold]
    fn warning(record: &Record, index: usize, game: &Game) -> Option<Diagnostic> {
        let turn = record.line.turn(index);
        // A turn out of turn is a resignation, which may fairly carry either number, or has its own error.
        let out_of_turn = turn
            .by
            .is_some_and(|colour| game.player_of(colour) != game.due());
        if out_of_turn && (turn.action != Action::Resign || turn.round == Some(game.last_round())) {
            return None;
        }
        let warning = Diagnostic::new(
            Code::WrongRound,
            format!(
                "this turn is numbered {}, but falls in round {}",
                turn.round?,
                game.round()
            ),
        )
        .at(
            record.line.turn_site(turn),
            format!("round {}", game.round()),
        )
        .advise("check that no round is missing or doubled; `sternhalma fmt` renumbers");
        Some(warning.after_turns(index))
    }
}
