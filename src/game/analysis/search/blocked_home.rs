//! Pieces that stand in another colour's home, and can bring a game to a halt.

use crate::game::analysis::evaluation::MOVE;
use crate::game::board::{Colour, Hole, HoleSet};
use crate::game::play::{Game, Player};
use crate::game::rules::Repetition;

/// It takes so many pieces to wall one in.
const SMALLEST_WALL: usize = 4;

/// What a walled-in piece costs, and the further cost of each row between it and the way out.
const WALLED_IN_COST: i32 = 4 * MOVE;
const ROW_COST: i32 = MOVE;

/// What it costs these colours that they leave pieces no way out of their homes.
#[inline]
pub(super) fn walled_in_cost(game: &Game, colours: &[Colour]) -> i32 {
    let of_colour = |&colour: &Colour| {
        let home = game.home_holes(colour);
        let arrived = home & game.position().of(colour);
        if arrived.is_empty() {
            return 0;
        }
        let inside = game.pieces_that_must_leave(colour);
        if inside.is_empty() || arrived.len() < SMALLEST_WALL {
            return 0;
        }
        let each = inside.iter(game.rules().board());
        let rows = each.filter_map(|piece| rows_from_way_out(game, colour, piece));
        rows.map(|rows| WALLED_IN_COST + ROW_COST * rows).sum()
    };
    colours.iter().map(of_colour).sum()
}

/// How near the piece can come to the edge of the colour's home, if it cannot get past the colour's pieces.
fn rows_from_way_out(game: &Game, colour: Colour, piece: Hole) -> Option<i32> {
    let board = game.rules().board();
    let home = game.home_holes(colour);
    let limits = game.move_limits(game.position().piece_at(piece)??);
    let wall = game.position().of(colour);
    let mut reached = HoleSet::EMPTY;
    let mut frontier = HoleSet::EMPTY.with(piece);
    while !frontier.is_empty() {
        if !(frontier - home).is_empty() {
            return None;
        }
        reached = reached | frontier;
        let targets = frontier.iter(board).map(|hole| limits.targets(hole, wall));
        frontier = targets.collect::<HoleSet>() - reached;
    }
    let point = game.home_point(colour)?;
    let first_row = |holes: HoleSet| holes.iter(board).map(|hole| point.rows_towards(hole)).min();
    Some(i32::from(first_row(reached)? - first_row(home)?))
}

/// Whether a piece of `player` keeps a rival from finishing who is mostly home, and can gain nothing by it.
///
/// To stay would put off the loss for ever, so a search that heeds the rival would never leave.
pub(super) fn only_holds_up(game: &Game, player: Player) -> bool {
    let is_held_up = |colour: Colour| {
        let home = game.home_holes(colour);
        let is_rival = game.side_of(colour) != Some(game.side_of_player(player));
        let is_mostly_home = 2 * (home & game.position().of(colour)).len() > home.len();
        let inside = game.pieces_that_must_leave(colour) & game.pieces_of(player);
        is_rival && is_mostly_home && !inside.is_empty()
    };
    game.rules().repetition() == Repetition::Allowed && game.colours().any(is_held_up)
}
