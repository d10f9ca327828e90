//! A game after one turn, together with that turn.

use crate::game::board::{Colour, Coords, Hole};
use crate::game::play::{Game, Move};

/// The game at its start, or just after a turn.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub game: Game,
    /// Who took the turn; none at the start.
    pub by: Option<Colour>,
    /// None for a pass or a resignation.
    pub mv: Option<Move>,
    pub resigns: bool,
}

impl Frame {
    pub(super) fn at_start(game: &Game) -> Self {
        Self {
            game: game.clone(),
            by: None,
            mv: None,
            resigns: false,
        }
    }

    /// The move with all its landings; empty if there is none.
    pub(crate) fn path(&self) -> &[Hole] {
        self.mv.as_ref().map_or(&[], Move::path)
    }

    /// The path, `pass` or `resign`.
    pub(crate) fn action(&self, coords: Coords) -> String {
        match self.path() {
            [] if self.resigns => "resign".to_owned(),
            [] => "pass".to_owned(),
            path => coords.spell_path(path),
        }
    }

    /// The turn in full, such as `12. G: n12-l10-j8`.
    pub(crate) fn turn(&self, coords: Coords) -> Option<String> {
        let round = self.game.last_round();
        let by = self.by?.letter();
        Some(format!("{round}. {by}: {}", self.action(coords)))
    }
}
