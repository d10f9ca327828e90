//! Judging a path as written.

use super::walk::Walk;
use super::{Colour, Game, Move, Player};
use crate::board::{Hole, HoleSet, Spacing};

/// What is wrong with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoPiece,
    NotYours(Colour),
    Occupied,
    ClosedPoint,
    StopsInPoint,
    LeavesHome,
    EndsWhereItBegan,
    /// The same hole twice running.
    Standstill,
    StepInChain,
    StepInCapture,
    NothingToHop(Hole),
    TwoInARow(Hole, Hole),
    /// A long hop over this piece, where hops are short.
    HopTooLong(Hole),
    /// A long hop that lands nearer to this piece than it began, or farther.
    UnevenHop(Hole),
    /// Hops lead there, but only by way of this hole, where a ruling forbids landing.
    RouteBarred(Hole),
    NoRoute,
}

/// A fault, and the index of the written hole at which it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BadPath {
    pub fault: Fault,
    pub at: usize,
}

impl Game {
    /// Judges `written`, which has at least two holes, as `player`'s move, and fills `mv` with all its landings.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        player: Player,
        written: &[Hole],
        mv: &mut Move,
    ) -> Result<(), BadPath> {
        let &[origin, .., end] = written else {
            return Err(BadPath {
                fault: Fault::EndsWhereItBegan,
                at: 0,
            });
        };
        let piece = Walk::pick(self, player, origin).map_err(|fault| BadPath { fault, at: 0 })?;
        let walk = Walk::new(self, player, origin, piece);
        mv.piece = walk.piece;
        mv.taken = HoleSet::EMPTY;
        mv.swaps.clear();
        mv.path.clear();
        mv.path.push(origin);
        // One body, compiled twice, so that the usual move pays nothing for swaps and captures.
        match walk.if_plain() {
            Some(plain) => follow(plain, written, end, mv),
            None => follow(walk, written, end, mv),
        }
    }
}

#[inline(always)]
fn follow(mut walk: Walk<'_>, written: &[Hole], end: Hole, mv: &mut Move) -> Result<(), BadPath> {
    for (at, pair) in (1..).zip(written.windows(2)) {
        leg(&mut walk, pair[0], pair[1], written.len() == 2, mv)
            .map_err(|fault| BadPath { fault, at })?;
    }
    walk.may_end(end).map_err(|fault| BadPath {
        fault,
        at: written.len() - 1,
    })
}

/// Takes the piece from one written hole to the next: by a step, by a hop, or by hops left unwritten.
///
/// Searches get a copy of the walk, which lets the walk itself stay in registers.
#[inline(always)]
fn leg(
    walk: &mut Walk<'_>,
    from: Hole,
    to: Hole,
    whole_move: bool,
    mv: &mut Move,
) -> Result<(), Fault> {
    if from.spacing(to) == Spacing::Neighbours {
        if walk.captures() {
            return Err(Fault::StepInCapture);
        } else if !whole_move {
            return Err(Fault::StepInChain);
        }
        walk.may_land(from, to)?;
    } else if let Some(over) = walk.hurdle(from, to) {
        walk.may_land(from, to)?;
        if walk.captures() {
            walk.take(over);
            mv.taken = mv.taken.with(over);
        }
    } else if from == to {
        return Err(if whole_move && !walk.captures() {
            Fault::EndsWhereItBegan
        } else {
            Fault::Standstill
        });
    } else if !walk.captures() && { *walk }.route(from, to, &mut mv.path) {
        return Ok(());
    } else {
        return Err({ *walk }.obstacle(from, to));
    }
    if let Some(swap) = walk.land(from, to) {
        mv.swaps.push(swap);
    }
    mv.path.push(to);
    Ok(())
}
