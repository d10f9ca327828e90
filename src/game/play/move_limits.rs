//! Where a piece may go, whatever the position: the rulings as sets of holes.

use super::moves::HolePath;
use super::moving_piece::{MovingPiece, SwapOrCaptureRight};
use crate::game::board::{Hole, HoleSet, Lattice, ShortHops};
use crate::game::rules::{Hop, LeaveHome, OtherPoints, Ruleset, UnusedPoints};

/// The limits on the moves of one colour's pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLimits {
    pub home: HoleSet,
    /// Where a step or a hop may land: from outside the home, and from inside it.
    landings: [HoleSet; 2],
    /// Where a whole move may end: from outside the home, and from inside it.
    endings: [HoleSet; 2],
    pub(super) long_hops: bool,
}

impl MoveLimits {
    /// `others` are the points that only other players use, and `unused` those that nobody does.
    pub(super) fn new(rules: &Ruleset, home: HoleSet, others: HoleSet, unused: HoleSet) -> Self {
        let when = |holes, applies| if applies { holes } else { HoleSet::EMPTY };
        let all = HoleSet::all(rules.board());
        let open = all
            - when(others, rules.other_points() == OtherPoints::Closed)
            - when(unused, rules.unused_points() == UnusedPoints::Filled);
        let stops = all
            - when(others, rules.other_points() != OtherPoints::Open)
            - when(unused, rules.unused_points() != UnusedPoints::Open);
        let outside_home_if = |ruling| when(all - home, rules.leave_home() == ruling);
        Self {
            home,
            landings: [open, open - outside_home_if(LeaveHome::Never)],
            endings: [stops, stops - outside_home_if(LeaveHome::MidChain)],
            long_hops: rules.hop() == Hop::Long,
        }
    }

    /// The holes in which a piece may land. The home is among them.
    pub(super) fn open(&self) -> HoleSet {
        self.landings[0]
    }

    /// The holes in which a move may end.
    pub(super) fn stops(&self) -> HoleSet {
        self.endings[0]
    }

    /// Where a step or a hop from `from` may land.
    #[inline]
    pub(super) fn landings_from(&self, from: Hole) -> &HoleSet {
        &self.landings[usize::from(self.home.contains(from))]
    }

    pub(super) fn landings_from_home(&self) -> &HoleSet {
        &self.landings[1]
    }

    /// Where a move from `origin` may end.
    #[inline]
    pub(super) fn endings_from(&self, origin: Hole) -> &HoleSet {
        &self.endings[usize::from(self.home.contains(origin))]
    }

    /// These limits with `open` as the only one. Under them every move can be reversed.
    pub(crate) fn with_only_open(&self, open: HoleSet) -> Self {
        Self {
            landings: [open; 2],
            endings: [open; 2],
            ..*self
        }
    }

    /// These limits if `holes` of the home were occupied for good, and needed no piece.
    pub(crate) fn without_home_holes(&self, holes: HoleSet) -> Self {
        Self {
            home: self.home - holes,
            landings: self.landings.map(|landings| landings - holes),
            ..*self
        }
    }

    /// The piece at `origin` among the pieces of `occupied`, if it may neither swap nor capture.
    #[inline]
    pub(super) fn plain_piece(&self, origin: Hole, occupied: HoleSet) -> MovingPiece<'_> {
        MovingPiece::new(self, origin, occupied, SwapOrCaptureRight::None)
    }

    /// Where a step with no swap may end: from outside the home, and from inside it.
    #[inline]
    pub(super) fn step_targets(&self, occupied: HoleSet) -> [HoleSet; 2] {
        let from = |side: usize| (self.landings[side] & self.endings[side]) - occupied;
        [from(0), from(1)]
    }

    /// The short hops with no swap within one kind of lattice.
    #[inline]
    pub(super) fn short_hops(&self, kind: usize, occupied: HoleSet) -> ShortHops {
        ShortHops::new(
            kind,
            &occupied,
            &(self.open() - occupied),
            &self.home,
            &self.landings[1],
        )
    }

    /// Those of the holes that chains from `origin` have `reached` at which they may stop.
    #[inline]
    pub(super) fn chain_ends(&self, origin: Hole, reached: Lattice) -> Lattice {
        (reached & self.endings_from(origin).in_lattice_of(origin)) - Lattice::of(origin)
    }

    /// Where the piece at `origin` may end a move among the pieces of `occupied`, with no swap.
    #[inline]
    pub(crate) fn targets(&self, origin: Hole, occupied: HoleSet) -> HoleSet {
        let moving = self.plain_piece(origin, occupied);
        moving.steps() | self.chain_ends(origin, moving.reachable(origin)).into()
    }

    /// The move from `origin` to `end` with all its landings, by its shortest route.
    pub(crate) fn path(&self, origin: Hole, end: Hole, occupied: HoleSet) -> HolePath {
        let moving = self.plain_piece(origin, occupied);
        let is_direct = origin.is_beside(end)
            || (moving.is_hop(origin, end) && moving.may_land(origin, end).is_ok());
        let chain = (!is_direct).then(|| moving.route(origin, end)).flatten();
        chain.unwrap_or_else(|| HolePath::from_slice(&[origin, end]))
    }
}
