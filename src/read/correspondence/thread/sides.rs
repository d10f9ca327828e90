//! Questions about a history's players and sides, which do not change during the game.

use super::history::History;
use crate::game::board::Colour;
use crate::game::play::Game;

impl History {
    /// The current game, or after an illegal turn the game at its start.
    fn any_game_state(&self) -> Option<&Game> {
        self.game()
            .or_else(|| self.entries.first()?.before.as_ref())
    }

    pub(super) fn is_seated(&self, colour: Colour) -> bool {
        self.any_game_state()
            .is_some_and(|game| game.player_of(colour).is_some())
    }

    pub(super) fn player_count(&self) -> usize {
        self.any_game_state()
            .map_or(2, |game| game.players().count())
    }

    /// False if either colour is unknown.
    pub(super) fn is_same_player(&self, one: Option<Colour>, other: Option<Colour>) -> bool {
        let player = |colour: Option<Colour>| self.any_game_state()?.player_of(colour?);
        (one.is_some() && one == other) || (player(one).is_some() && player(one) == player(other))
    }

    pub(super) fn is_same_side(&self, one: Colour, other: Colour) -> bool {
        let side = |colour| self.any_game_state()?.side_of(colour);
        one == other || (side(one).is_some() && side(one) == side(other))
    }

    /// One colour for each side that has not finished yet.
    pub(super) fn sides_in_play(&self) -> Vec<Colour> {
        let Some(game) = self.game() else {
            return Vec::new();
        };
        let leads_side = |colour: &Colour| {
            game.side_of(*colour).is_some_and(|side| {
                game.place_of(side).is_none() && game.side_colours(side).first() == Some(colour)
            })
        };
        Colour::ALL.into_iter().filter(leads_side).collect()
    }
}
