//! The tags that set a game up, and the game that they start with given seats.

use super::Replayer;
use crate::ccn::record::{Action, Record};
use crate::game::board::{Colour, Coords, Hole};
use crate::game::play::{ColourGroups, Game, Piece, Seat, Seating, SetupError};
use crate::game::rules::Ruleset;

/// The values of every set-up tag but `Seats`.
pub(super) struct SetupTags {
    pub rules: Ruleset,
    pub coords: Coords,
    pub groups: ColourGroups,
    pub pieces: Option<Vec<(Piece, Hole)>>,
    pub first: Option<Colour>,
}

impl SetupTags {
    /// The game with these seats. Without `First`, whoever makes the first move moves first.
    pub(super) fn start(&self, record: &Record, seats: &[Seat]) -> Result<Replayer, SetupError> {
        let set_up = |first| {
            let seating = Seating {
                seats: seats.to_vec(),
                groups: self.groups.clone(),
            };
            Game::set_up(self.rules, seating, self.pieces.as_deref(), first)
        };
        let opener = record
            .line
            .turns()
            .find(|turn| turn.action != Action::Resign)
            .or(record.line.first());
        let labelled = opener
            .and_then(|turn| turn.by)
            .filter(|&colour| seats.iter().any(|seat| seat.colour == colour));
        let mut game = set_up(self.first.or(labelled))?;
        if self.first.or(labelled).is_none() {
            let name = opener.and_then(|turn| record.line.path(turn).first());
            let origin = name.and_then(|&name| self.coords.hole(self.rules.board(), name));
            if let Some(owner) = origin.and_then(|hole| game.position().piece_at(hole)?) {
                game = set_up(Some(owner))?;
            }
        }
        // Play may go on from an agreed position in the round that it had reached.
        let number = record.line.first().and_then(|turn| turn.round);
        if let Some(round @ 2..) = number.filter(|_| self.pieces.is_some()) {
            game = game.starting_at(round);
        }
        Ok(Replayer::new(game, self.coords))
    }
}
