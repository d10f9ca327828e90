//! Scores. An estimate counts the moves by which a side leads, and a finish is beyond any estimate.

use crate::game::analysis::evaluation::MOVE;
use crate::game::play::{Game, PlaceCause, Side};

pub(super) const INFINITY: i32 = 20_000 * MOVE;

/// The score for winning at once. It falls by a move for each turn that comes first.
const WIN: i32 = 10_000 * MOVE;

/// What one place is worth.
pub(super) const PLACE: i32 = 1_000 * MOVE;

/// For taking the best free place with the turn that is `ply` turns from the root, counted from 1.
pub(super) fn win(ply: i32) -> i32 {
    WIN - ply * MOVE
}

/// The score for `side` if its fate is settled. `rank` was the best free place `ply` turns ago.
pub(super) fn of_settled(game: &Game, side: Side, rank: usize, ply: i32) -> Option<i32> {
    let Some(own) = game.place_of(side) else {
        // Only a finish can make a home unfillable, so that is asked only in the round after one.
        let is_recent = |turn| game.turns() - turn < game.players().count().min(ply as usize);
        let has_new_place = game.places().iter().any(|place| is_recent(place.turn()));
        let is_stopped = || {
            game.unfillable_homes()
                .iter()
                .any(|home| game.side_of(home.colour) == Some(side))
        };
        return (game.is_over() || (has_new_place && is_stopped())).then_some(-win(ply));
    };
    let others = || game.places().iter().filter(|place| place.side != side);
    let is_shared = others().any(|place| place.rank() == own.rank());
    let sides_behind = others().filter(|place| place.rank() > own.rank()).count() as i32;
    Some(match own.cause {
        PlaceCause::Finished { .. } => win(ply) - PLACE * (own.rank() - rank) as i32,
        PlaceCause::Repetition => 0,
        _ if own.rank() > rank => PLACE * sides_behind - win(ply),
        _ if is_shared => 0,
        _ => win(ply),
    })
}

pub(super) fn is_finish(score: i32) -> bool {
    score.abs() > PLACE
}

/// How many turns from the root the finish is.
pub(super) fn turns_to_finish(score: i32) -> Option<usize> {
    is_finish(score).then(|| ((WIN - score.abs()) % PLACE / MOVE) as usize)
}

/// A score in a form that does not depend on the way to its position, which has `own_score` and `ply`.
pub(super) fn to_stored(score: i32, own_score: i32, ply: i32) -> i32 {
    match is_finish(score) {
        true => score + score.signum() * ply * MOVE,
        false => score - own_score,
    }
}

pub(super) fn from_stored(stored: i32, own_score: i32, ply: i32) -> i32 {
    to_stored(stored, -own_score, -ply)
}
