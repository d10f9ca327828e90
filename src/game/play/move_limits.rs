//! Where a piece may go, whatever the position: the rulings as sets of holes.

use super::moving_piece::{MovingPiece, PiecePower};
use crate::game::board::{Hole, HoleSet};
use crate::game::rules::{Hop, LeaveHome, OtherPoints, Ruleset, UnusedPoints};

/// The limits on the moves of one colour's pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLimits {
    pub home: HoleSet,
    /// The holes in which a piece may land. The home is among them.
    pub(super) open: HoleSet,
    /// The holes in which a move may not end.
    pub(super) no_ending: HoleSet,
    /// The home if no step or hop may lead out of it, and else no holes.
    pub(super) home_if_never_left: HoleSet,
    /// The home if a chain may leave it but must come back, and else no holes.
    pub(super) home_if_returned_to: HoleSet,
    pub(super) long_hops: bool,
}

impl MoveLimits {
    /// `others` are the points that only other players use, and `unused` those that nobody does.
    pub(super) fn new(rules: &Ruleset, home: HoleSet, others: HoleSet, unused: HoleSet) -> Self {
        let when = |holes, applies| if applies { holes } else { HoleSet::EMPTY };
        Self {
            home,
            open: HoleSet::all(rules.board())
                - when(others, rules.other_points() == OtherPoints::Closed)
                - when(unused, rules.unused_points() == UnusedPoints::Filled),
            no_ending: when(others, rules.other_points() != OtherPoints::Open)
                | when(unused, rules.unused_points() != UnusedPoints::Open),
            home_if_never_left: when(home, rules.leave_home() == LeaveHome::Never),
            home_if_returned_to: when(home, rules.leave_home() == LeaveHome::MidChain),
            long_hops: rules.hop() == Hop::Long,
        }
    }

    /// These limits with `open` as the only one. Under them every move can be reversed.
    pub(crate) fn with_only_open(&self, open: HoleSet) -> Self {
        Self {
            open,
            no_ending: HoleSet::EMPTY,
            home_if_never_left: HoleSet::EMPTY,
            home_if_returned_to: HoleSet::EMPTY,
            ..*self
        }
    }

    /// These limits if `holes` of the home were occupied for good, and needed no piece.
    pub(crate) fn without_home_holes(&self, holes: HoleSet) -> Self {
        Self {
            home: self.home - holes,
            open: self.open - holes,
            ..*self
        }
    }

    /// Where the piece at `origin` may end a move among the pieces of `occupied`, with no swap.
    #[inline]
    pub(crate) fn targets(&self, origin: Hole, occupied: HoleSet) -> HoleSet {
        MovingPiece::new(self, origin, occupied, PiecePower::None).targets()
    }

    /// The move from `origin` to `end` with all its landings, by its shortest route.
    pub(crate) fn path(&self, origin: Hole, end: Hole, occupied: HoleSet) -> Vec<Hole> {
        let moving = MovingPiece::new(self, origin, occupied, PiecePower::None);
        let chain = (!origin.is_beside(end)).then(|| moving.route(origin, end));
        let path = chain.flatten().map(|path| path.to_vec());
        path.unwrap_or_else(|| vec![origin, end])
    }
}
