//! Where a piece may go, whatever the position: the rulings as sets of holes.

use super::walk::{Power, Walk};
use crate::game::board::{Hole, HoleSet};
use crate::game::rules::{Hop, LeaveHome, OtherPoints, Ruleset, UnusedPoints};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub home: HoleSet,
    /// The holes in which it may land. Its home is among them.
    pub(super) open: HoleSet,
    /// The holes in which its move may not end.
    pub(super) no_ending: HoleSet,
    /// Its home, if no step or hop may lead out of it.
    pub(super) confining: HoleSet,
    /// Its home, if a chain may lead out of it but must come back.
    pub(super) binding: HoleSet,
    pub(super) long_hops: bool,
}

impl Course {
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
            confining: when(home, rules.leave_home() == LeaveHome::Never),
            binding: when(home, rules.leave_home() == LeaveHome::MidChain),
            long_hops: rules.hop() == Hop::Long,
        }
    }

    /// This course with `open` as the only limit. Every move on it can be taken back.
    pub(crate) fn unbound(&self, open: HoleSet) -> Self {
        Self {
            open,
            no_ending: HoleSet::EMPTY,
            confining: HoleSet::EMPTY,
            binding: HoleSet::EMPTY,
            ..*self
        }
    }

    /// This course if `holes` of its home were taken for good, and needed no piece.
    pub(crate) fn sparing(&self, holes: HoleSet) -> Self {
        Self {
            home: self.home - holes,
            open: self.open - holes,
            ..*self
        }
    }

    /// Where the piece at `origin` may end a move among the pieces of `occupied`, with no swap.
    #[inline]
    pub(crate) fn targets(&self, origin: Hole, occupied: HoleSet) -> HoleSet {
        Walk::new(self, origin, occupied, Power::None).targets()
    }

    /// That move with all its landings, by its shortest route.
    pub(crate) fn path(&self, origin: Hole, end: Hole, occupied: HoleSet) -> Vec<Hole> {
        let walk = Walk::new(self, origin, occupied, Power::None);
        let chain = (!origin.is_beside(end)).then(|| walk.route(origin, end));
        let path = chain.flatten().map(|path| path.to_vec());
        path.unwrap_or_else(|| vec![origin, end])
    }
}
