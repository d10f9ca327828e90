//! Taking back a move.

use super::{Game, Move, Player};

impl Game {
    /// The game before `mv`, if that move can have been its last turn.
    pub(crate) fn before_move(&self, mv: &Move) -> Option<Self> {
        let mut before = self.clone();
        before.turns = self.turns.checked_sub(1)?;
        if mv.start().board() != self.rules().board() {
            return None;
        }
        if !self.is_over()
            && let Some(count) = before.position_count()
        {
            *count = count.checked_sub(1)?;
        }
        before.position.take_back(mv);
        before.places.retain(|place| place.turn() < self.turns);
        for player in self.players() {
            let finish = &mut before.finishes[player.index()];
            *finish = finish.filter(|finish| finish.turn < self.turns);
            let side = self.config.player_info(player).side;
            before.is_out[player.index()] = finish.is_some() || before.place_of(side).is_some();
        }

        // The move's hash tells who made it, also in Capture, where any player moves any piece.
        let made_it = |&player: &Player| {
            before.due = Some(player);
            before.is_playing(player) && before.position_hash() == mv.position_hash
        };
        let mover = self.players().find(made_it)?;
        let taken = &mut before.taken[mover.index()];
        *taken = taken.checked_sub(mv.captured().len() as u8)?;
        let began_round = self.due.is_some_and(|due| due.index() <= mover.index());
        before.round = self.round.checked_sub(u32::from(began_round))?;

        let mut again = before.clone();
        again.play_move(mv)?;
        (again.position == self.position && again.due == self.due).then_some(before)
    }
}
