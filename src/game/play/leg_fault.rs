//! Why no hop, and no chain of hops, leads from one hole to another.

use super::PathFault;
use super::moving_piece::MovingPiece;
use crate::game::board::{Hole, HoleSet};

impl MovingPiece<'_> {
    #[cold]
    pub(super) fn leg_fault(&self, from: Hole, to: Hole, is_whole_move: bool) -> PathFault {
        let captures = self.captures();
        if from.is_beside(to) && captures {
            return PathFault::StepInCapture;
        } else if from.is_beside(to) && !is_whole_move {
            return PathFault::StepInChain;
        } else if (from.is_beside(to) || self.is_hop(from, to))
            && let Err(fault) = self.may_land(from, to)
        {
            return fault;
        } else if from == to && is_whole_move && !captures {
            return PathFault::EndsWhereItBegan;
        } else if from == to {
            return PathFault::RepeatedHole;
        }
        let between: Vec<Hole> = from.holes_between(to).collect();
        let is_occupied = |hole: &Hole| self.occupied.contains(*hole);
        let pieces: Vec<Hole> = between.iter().copied().filter(is_occupied).collect();
        let long_hops = self.limits.long_hops;
        match (&between[..], &pieces[..], self.may_land(from, to)) {
            (.., Ok(())) if let Some(barred) = self.barred_landing(from, to) => {
                PathFault::RouteBarred(barred)
            }
            (&[over], [], _) => PathFault::NothingToHop(over),
            (.., Err(fault)) => fault,
            (_, &[one, other], _) if one.is_beside(other) => PathFault::TwoInARow(one, other),
            (_, &[over], _) if long_hops && from.distance(over) != to.distance(over) => {
                PathFault::UnevenHop(over)
            }
            (_, &[over], _) if !long_hops => PathFault::HopTooLong(over),
            _ => PathFault::NoRoute,
        }
    }

    /// The first forbidden landing of the chain that would lead to `to` if every point were open.
    fn barred_landing(&self, from: Hole, to: Hole) -> Option<Hole> {
        let limits = &self.limits.with_only_open(HoleSet::all(from.board()));
        let route = (!self.captures()).then(|| self.under(limits).route(from, to))??;
        let mut hops = route.windows(2);
        hops.find(|hop| self.may_land(hop[0], hop[1]).is_err())
            .map(|hop| hop[1])
    }
}
