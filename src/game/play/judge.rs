//! Judging a path as written.

use super::walk::Walk;
use super::{Colour, Course, Game, Move, Player};
use crate::game::board::{Hole, HoleSet, Lattice};
use std::hint::select_unpredictable;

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
    /// Judges `written` as `player`'s move, and writes its landings in `mv` while they are legal.
    pub(super) fn follow(
        &self,
        player: Player,
        written: &[Hole],
        mv: &mut Move,
    ) -> Result<(), BadPath> {
        let at = |at| move |fault| BadPath { fault, at };
        let &[origin, .., end] = written else {
            return Err(at(0)(Fault::EndsWhereItBegan));
        };
        let piece = self.pick(player, origin).map_err(at(0))?;
        let mut walk = self.walk(piece, origin);
        *mv = Move::along(piece, &[origin], self.occasion());
        for (index, &[from, to]) in written.array_windows().enumerate() {
            walk.leg(from, to, written.len() == 2, mv)
                .map_err(at(index + 1))?;
        }
        walk.may_end(end).map_err(at(written.len() - 1))
    }
}

impl Walk<'_> {
    /// Takes the piece from one written hole to the next: by a step, a hop, or hops left unwritten.
    fn leg(&mut self, from: Hole, to: Hole, whole_move: bool, mv: &mut Move) -> Result<(), Fault> {
        let captures = self.course.captures;
        if from.is_beside(to) && captures {
            Err(Fault::StepInCapture)
        } else if from.is_beside(to) && !whole_move {
            Err(Fault::StepInChain)
        } else if from.is_beside(to) || self.is_hop(from, to) {
            self.may_land(from, to)?;
            mv.push(to, self.swap(from, to), self.capture(from, to));
            Ok(())
        } else if from == to && whole_move && !captures {
            Err(Fault::EndsWhereItBegan)
        } else if from == to {
            Err(Fault::Standstill)
        } else if !captures && let Some(route) = self.route(from, to) {
            route[1..].iter().for_each(|&it| mv.push(it, None, None));
            Ok(())
        } else {
            Err(self.obstacle(from, to))
        }
    }
}

/// Quick ways to pass the moves of a race that swap with nothing, which are nearly all in a record.
///
/// They write no [`Move`] and search for no route. What they do not pass goes to [`Game::follow`].
impl Course {
    /// Whether `start` and then `landings` are a legal step, or a legal chain of short hops.
    #[inline]
    pub(super) fn allows(&self, start: Hole, landings: &[Hole], occupied: &HoleSet) -> bool {
        let Some(&end) = landings.last() else {
            return false;
        };
        // Every landing is in the lattice of the last, so one word of each set will do.
        let near = |holes: &HoleSet| holes.in_lattice_of(end);
        let (pen, mut room) = (near(&self.confining), near(&self.open) - near(occupied));
        let penned_room = room & pen;
        // Selecting rather than branching saves a wrong guess in most moves near home.
        let (mut from, mut hops) = (start, true);
        room = select_unpredictable(self.confining.contains(start), penned_room, room);
        for &to in landings {
            let landing = Lattice::of(to);
            if (room & landing).is_empty() {
                return false;
            }
            room = select_unpredictable((pen & landing).is_empty(), room, penned_room);
            hops &= occupied.parts(from, to);
            from = to;
        }
        let steps = (landings.len() == 1) & start.is_beside(end);
        (hops | steps) && self.may_stop(start, end).is_ok()
    }

    /// If chains join `start` and each of `landings` in a legal move: whether a hop is unwritten.
    #[inline(never)]
    pub(super) fn bridges(
        &self,
        start: Hole,
        landings: &[Hole],
        occupied: &HoleSet,
    ) -> Option<bool> {
        let walk = Walk::new(self, start, *occupied, HoleSet::EMPTY);
        let (mut from, mut filled_in) = (start, false);
        for &to in landings {
            if from == to || !walk.joins(from, to) {
                return None;
            }
            filled_in |= !walk.is_hop(from, to);
            from = to;
        }
        walk.may_end(from).is_ok().then_some(filled_in)
    }
}
