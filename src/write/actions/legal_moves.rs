//! Listing the legal moves in a record's own hole names.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::turn::no_movable_piece;
use crate::game::board::{Coords, Hole, HoleName};
use crate::game::play::{Game, Move};
use crate::game::rules::Passing;
use crate::text::join;
use std::cmp::Reverse;

pub(crate) struct LegalMoveList {
    /// Where each move ends, the farthest advance first.
    pub targets: Vec<Hole>,
    /// The same moves in notation, without those that need a hole which has no name.
    pub paths: Vec<String>,
    pub includes_pass: bool,
}

impl LegalMoveList {
    /// The moves of the piece at `origin`, or else of all the pieces of the player to move.
    pub(crate) fn new(game: &Game, coords: Coords, origin: Option<Hole>) -> Self {
        let mut moves = match origin {
            Some(origin) => game.moves_from(origin, usize::MAX),
            None => game.legal_moves(),
        };
        moves.sort_by_key(|mv| (Reverse(game.progress_of(mv)), mv.start(), mv.end()));
        let spell = |mv: &Move| Some(join(coords.names(mv.path(), mv.is_plain())?, "-"));
        let can_pass = moves.is_empty() || game.rules().passing() == Passing::Free;
        Self {
            targets: moves.iter().map(Move::end).collect(),
            paths: moves.iter().filter_map(spell).collect(),
            includes_pass: can_pass && origin.is_none(),
        }
    }
}

/// The hole with this name. Fails unless the player to move has a piece there.
pub(crate) fn movable_piece(game: &Game, coords: Coords, name: &str) -> Result<Hole, Diagnostic> {
    let hole = HoleName::parse(name).and_then(|name| coords.hole(game.rules().board(), name));
    hole.filter(|&hole| game.movable_pieces().any(|own| own == hole))
        .ok_or_else(|| no_movable_piece(name, hole, game, coords))
}
