//! A history's players and sides, which no turn changes.

use super::history::History;
use crate::game::board::Colour;
use crate::game::play::Game;

impl History {
    /// The game at any point, for what does not change: its players and sides.
    fn seated(&self) -> Option<&Game> {
        self.game()
            .or_else(|| self.entries.first()?.before.as_ref())
    }

    pub(super) fn is_seated(&self, colour: Colour) -> bool {
        self.seated()
            .is_some_and(|game| game.player_of(colour).is_some())
    }

    pub(super) fn player_count(&self) -> usize {
        self.seated().map_or(2, |game| game.players().count())
    }

    pub(super) fn one_player(&self, one: Colour, other: Colour) -> bool {
        let player = |colour| self.seated()?.player_of(colour);
        one == other || (player(one).is_some() && player(one) == player(other))
    }

    pub(super) fn one_side(&self, one: Colour, other: Colour) -> bool {
        let side = |colour| self.seated()?.side_of(colour);
        one == other || (side(one).is_some() && side(one) == side(other))
    }

    /// A colour of each side that has no place yet.
    pub(super) fn sides_in_play(&self) -> Vec<Colour> {
        let Some(game) = self.game() else {
            return Vec::new();
        };
        let leads_side = |colour: &Colour| {
            let side = game
                .side_of(*colour)
                .filter(|&it| game.place_of(it).is_none());
            side.is_some_and(|side| game.side_colours(side).first() == Some(colour))
        };
        Colour::ALL.into_iter().filter(leads_side).collect()
    }
}
