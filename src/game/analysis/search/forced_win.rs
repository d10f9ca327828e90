//! Proving that a side finishes first whatever its rivals do. No turn is left out.

use super::limits::{NodeCounter, Stopped};
use super::turns::{ListedTurn, Turns};
use crate::game::play::{Game, PlainMove, Player, Side};
use crate::game::rules::BlockedHome;

pub(super) struct WinProof<'a, 'b> {
    side: Side,
    /// The best place that was free when the proof began.
    rank: usize,
    counter: &'a mut NodeCounter<'b>,
    /// For each count of turns left, the move that last settled a position. It is tried first.
    deciding_moves: Vec<Option<PlainMove>>,
}

impl<'a, 'b> WinProof<'a, 'b> {
    pub(super) fn new(game: &Game, side: Side, counter: &'a mut NodeCounter<'b>) -> Self {
        Self {
            side,
            rank: game.best_free_rank(),
            counter,
            deciding_moves: Vec::new(),
        }
    }

    /// Whether `turn` in `game` makes the side finish next, within `turns_left` further turns.
    pub(super) fn wins_after(
        &mut self,
        game: &Game,
        turn: ListedTurn<'_>,
        turns_left: usize,
    ) -> Result<bool, Stopped> {
        let game = turn.after(game);
        if game.is_over() || game.best_free_rank() != self.rank {
            let mut first = game
                .places()
                .iter()
                .filter(|place| place.rank() == self.rank);
            return Ok(
                first.next().is_some_and(|place| place.side == self.side) && first.next().is_none()
            );
        }
        if !self.has_time(&game, turns_left) {
            return Ok(false);
        }
        let turns = Turns::new(&game, 0, 0);
        self.counter.count(turns.cost)?;
        if self.deciding_moves.len() <= turns_left {
            self.deciding_moves.resize(turns_left + 1, None);
        }
        let is_ours = game.due().map(|due| game.side_of_player(due)) == Some(self.side);
        let known = self.deciding_moves[turns_left];
        let first =
            known.and_then(|mv| turns.moves.ends().position(|ends| ends == (mv.from, mv.to)));
        for index in first
            .into_iter()
            .chain((0..turns.len()).filter(|&index| Some(index) != first))
        {
            let turn = turns.get(index);
            if self.wins_after(&game, turn, turns_left - 1)? == is_ours {
                if let ListedTurn::Plain(mv) = turn {
                    self.deciding_moves[turns_left] = Some(mv);
                }
                return Ok(is_ours);
            }
        }
        Ok(!is_ours)
    }

    /// Whether each of the side's players has a turn for each hole that is still to fill.
    fn has_time(&self, game: &Game, turns_left: usize) -> bool {
        let can_finish = |player: Player| {
            let holes = game
                .colours_of(player)
                .iter()
                .map(|&colour| game.holes_to_fill(colour).len());
            let turns = match game.rules().blocked() {
                // A rival's piece fills a hole too.
                BlockedHome::Fill => turns_left,
                _ => game
                    .coming_players()
                    .take(turns_left)
                    .filter(|&due| due == player)
                    .count(),
            };
            game.has_finished(player) || holes.sum::<usize>() <= turns
        };
        turns_left > 0 && game.members(self.side).all(can_finish)
    }
}
