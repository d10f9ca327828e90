//! Judging a path as written.

use super::moving_piece::MovingPiece;
use super::{Colour, Game, IllegalTurn, Move, Swap};
use crate::game::board::Hole;

/// What is wrong with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathFault {
    NoPiece,
    NotYours(Colour),
    Occupied,
    ClosedPoint,
    StopsInPoint,
    LeavesHome,
    EndsWhereItBegan,
    /// The same hole twice running.
    RepeatedHole,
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
    pub fault: PathFault,
    pub at: usize,
}

/// How a piece gets from one written hole to the next.
pub(super) enum Leg {
    /// By a step or one hop, which may swap with a piece or capture one.
    Direct {
        swap: Option<Swap>,
        captured: Option<Hole>,
    },
    /// By several hops, whose landings are not written.
    Chain,
}

/// Where the judge stopped on an illegal path.
pub(super) enum JudgeStop {
    /// No leg leads to the written landing of this index.
    Before(usize),
    /// Every leg is legal, but the move may not end there.
    AtEnd(PathFault),
}

impl Game {
    /// The move that `written` would be, with all its landings. Nothing is played.
    pub(crate) fn judge(&self, by: Option<Colour>, written: &[Hole]) -> Result<Move, IllegalTurn> {
        let player = self.in_turn(by)?;
        let illegal = |fault, at| IllegalTurn::Path(BadPath { fault, at });
        let &[origin, _, ..] = written else {
            return Err(illegal(PathFault::EndsWhereItBegan, 0));
        };
        let piece = self
            .own_piece_at(player, origin)
            .map_err(|fault| illegal(fault, 0))?;
        let mut moving = self.pick_up(piece, origin);
        let mut mv = Move::along(piece, &[origin], self.position_hash());
        let verdict = moving.follow(&written[1..], |moving, leg, to| match leg {
            Leg::Direct { swap, captured } => mv.push(to, swap, captured),
            Leg::Chain => {
                for &landing in moving.route(mv.end(), to).iter().flatten().skip(1) {
                    mv.push(landing, None, None);
                }
            }
        });
        match verdict {
            Ok(()) => Ok(mv),
            Err(JudgeStop::AtEnd(fault)) => Err(illegal(fault, written.len() - 1)),
            Err(JudgeStop::Before(landing)) => {
                let fault =
                    moving.leg_fault(written[landing], written[landing + 1], written.len() == 2);
                Err(illegal(fault, landing + 1))
            }
        }
    }
}

impl MovingPiece<'_> {
    /// Takes the piece through the written `landings`. Every path is judged here, and nowhere else.
    ///
    /// `visit` gets each legal leg, with the hole at which it ends.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        landings: &[Hole],
        mut visit: impl FnMut(&Self, Leg, Hole),
    ) -> Result<(), JudgeStop> {
        let may_step = landings.len() == 1 && !self.captures();
        let mut from = self.origin;
        for (index, &to) in landings.iter().enumerate() {
            // Steps and hops alternate at random, so `&` and `|` save a mispredicted branch.
            let leg = if (may_step & from.is_beside(to)) | self.is_hop(from, to) {
                self.may_land(from, to)
                    .map_err(|_| JudgeStop::Before(index))?;
                Leg::Direct {
                    swap: self.swap(from, to),
                    captured: self.capture(from, to),
                }
            } else {
                std::hint::cold_path();
                if self.captures() || from == to || !self.has_chain(from, to) {
                    return Err(JudgeStop::Before(index));
                }
                Leg::Chain
            };
            visit(self, leg, to);
            from = to;
        }
        self.may_end(from).map_err(JudgeStop::AtEnd)
    }
}
