//! Listing the legal moves in a record's own hole names.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::turn::no_movable_piece;
use crate::game::board::{Colour, Coords, Hole, HoleName};
use crate::game::play::{Game, Move, Swap};
use crate::game::rules::Passing;
use crate::text::join;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(crate) struct LegalMoveList {
    /// Where each move ends, the farthest advance first.
    pub targets: Vec<Hole>,
    /// The same moves with their names, without those that need a hole which has no name.
    named: Vec<(Move, Vec<HoleName>)>,
    includes_pass: bool,
}

impl LegalMoveList {
    /// The moves of the piece at `origin`, or else of all the pieces of the player to move.
    pub(crate) fn new(game: &Game, coords: Coords, origin: Option<Hole>) -> Self {
        let mut moves = match origin {
            Some(origin) => game.moves_from(origin, usize::MAX),
            None => game.legal_moves(),
        };
        moves.sort_by_key(|mv| (Reverse(game.progress_of(mv)), mv.start(), mv.end()));
        let name = |mv: &Move| Some((mv.clone(), coords.names(mv.path(), mv.is_plain())?));
        let can_pass = moves.is_empty() || game.rules().passing() == Passing::Free;
        Self {
            targets: moves.iter().map(Move::end).collect(),
            named: moves.iter().filter_map(name).collect(),
            includes_pass: can_pass && origin.is_none(),
        }
    }

    /// The moves that have names, in the order of `targets`.
    pub(crate) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.named.iter().map(|(mv, _)| mv)
    }

    /// The pieces that have such a move, in reading order.
    pub(crate) fn pieces(&self) -> Vec<Hole> {
        let pieces: BTreeSet<Hole> = self.moves().map(Move::start).collect();
        pieces.into_iter().collect()
    }

    /// How many of the moves are left out for a hole that has no name.
    pub(crate) fn unnamed(&self) -> usize {
        self.targets.len() - self.named.len()
    }

    /// A line for each move.
    pub(crate) fn text(&self) -> String {
        let paths = self.named.iter().map(|(_, names)| join(names, "-") + "\n");
        paths
            .chain(self.includes_pass.then(|| "pass\n".to_owned()))
            .collect()
    }

    /// A line of JSON for each move.
    pub(crate) fn json(&self, game: &Game, coords: Coords) -> String {
        let name = |hole| coords.spell(hole);
        let object = |(mv, names): &(Move, Vec<HoleName>)| {
            let swap = |swap: &Swap| json!({ "from": name(swap.from), "to": name(swap.to) });
            json!({
                "move": join(names, "-"),
                "by": mv.piece().or(game.to_move()).map(Colour::letter),
                "from": name(mv.start()),
                "to": name(mv.end()),
                "rows": mv.piece().map(|_| game.progress_of(mv)),
                "swaps": mv.swaps().iter().map(swap).collect::<Value>(),
                "captures": mv.captures().map(name).collect::<Value>(),
            })
        };
        let pass = json!({
            "move": "pass", "by": game.to_move().map(Colour::letter),
            "from": null, "to": null, "rows": null, "swaps": [], "captures": [],
        });
        let objects = self
            .named
            .iter()
            .map(object)
            .chain(self.includes_pass.then_some(pass));
        objects.map(|object| format!("{object}\n")).collect()
    }
}

/// The move that advances farthest, to show how one is written. None if there is no move.
pub(crate) fn example_move(game: &Game, coords: Coords) -> Option<String> {
    let moves = LegalMoveList::new(game, coords, None).named;
    moves.first().map(|(_, names)| join(names, "-"))
}

/// The hole with this name. Fails unless the player to move has a piece there.
pub(crate) fn movable_piece(game: &Game, coords: Coords, name: &str) -> Result<Hole, Diagnostic> {
    let hole = HoleName::parse(name).and_then(|name| coords.hole(game.rules().board(), name));
    hole.filter(|&hole| game.movable_pieces().any(|own| own == hole))
        .ok_or_else(|| no_movable_piece(name, hole, game, coords))
}
