//! A game after one turn, together with that turn.

use super::Replayer;
use crate::ccn::record::{Action, Turn};
use crate::game::board::{Colour, Coords, Hole};
use crate::game::play::Game;

/// The game at its start, or just after a turn.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub game: Game,
    /// Who took the turn; none at the start.
    pub by: Option<Colour>,
    /// The move with all its landings; empty for a pass or a resignation.
    pub path: Vec<Hole>,
    pub resigns: bool,
}

impl Frame {
    /// The game as `replayer` has it: after the turn that its `take` has just taken, or at the start.
    pub(crate) fn new(replayer: &Replayer, taken: Option<(Colour, &Turn)>) -> Self {
        let (by, turn) = taken.unzip();
        let action = turn.map(|turn| turn.action);
        Self {
            game: replayer.game.clone(),
            by,
            path: match action {
                Some(Action::Path { .. }) => replayer.last_move().path().to_vec(),
                _ => Vec::new(),
            },
            resigns: action == Some(Action::Resign),
        }
    }

    /// The turn in full, such as `12. G: n12-l10-j8`.
    pub(crate) fn turn(&self, coords: Coords) -> Option<String> {
        let action = match self.path[..] {
            [] if self.resigns => "resign".to_owned(),
            [] => "pass".to_owned(),
            _ => coords.spell_path(&self.path),
        };
        Some(format!(
            "{}. {}: {action}",
            self.game.last_round(),
            self.by?.letter()
        ))
    }
}
