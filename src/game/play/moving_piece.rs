//! A piece in mid-move: where it may land and stop, and the holes that it can reach.

use super::moves::HolePath;
use super::{Game, MoveLimits, PathFault, Piece, Player, Swap};
use crate::game::board::{Direction, Hole, HoleSet, Lattice, ShortHops};
use crate::game::rules::BlockedHome;
use std::ops::ControlFlow;

/// A piece that has been picked up, with all that decides where it may go.
#[derive(Clone, Copy)]
pub(super) struct MovingPiece<'a> {
    pub limits: &'a MoveLimits,
    pub origin: Hole,
    /// Every other piece: the moving one is off the board.
    pub occupied: HoleSet,
    power: SwapOrCaptureRight,
}

/// What a moving piece may do to other pieces.
#[derive(Clone, Copy)]
pub(super) enum SwapOrCaptureRight {
    None,
    /// It may swap with the rivals' pieces in these holes.
    Swaps(HoleSet),
    /// It takes what it hops, and cannot step.
    Captures,
}

impl Game {
    /// The piece at `origin`, if `player` may pick it up.
    pub(super) fn own_piece_at(&self, player: Player, origin: Hole) -> Result<Piece, PathFault> {
        match self.position.piece_at(origin) {
            None => Err(PathFault::NoPiece),
            Some(Some(owner)) if self.player_of(owner) != Some(player) => {
                Err(PathFault::NotYours(owner))
            }
            Some(piece) => Ok(piece),
        }
    }

    /// The rivals' pieces with which `piece` may swap in this turn.
    pub(crate) fn swappable(&self, piece: Piece) -> HoleSet {
        let is_full = |colour| (self.home_holes(colour) - self.position.occupied()).is_empty();
        match (self.rules().blocked(), piece) {
            (BlockedHome::Swap, Some(colour)) => self.blockers(colour),
            (BlockedHome::SwapWhenFull, Some(colour)) if is_full(colour) => self.blockers(colour),
            _ => HoleSet::EMPTY,
        }
    }

    /// Starts a move of `piece`, which stands at `origin`.
    pub(super) fn pick_up(&self, piece: Piece, origin: Hole) -> MovingPiece<'_> {
        let power = match self.swappable(piece) {
            _ if self.is_capture() => SwapOrCaptureRight::Captures,
            HoleSet::EMPTY => SwapOrCaptureRight::None,
            rivals => SwapOrCaptureRight::Swaps(rivals),
        };
        let limits = self.config.move_limits(piece);
        MovingPiece::new(limits, origin, self.position.occupied, power)
    }
}

impl<'a> MovingPiece<'a> {
    #[inline]
    pub(super) fn new(
        limits: &'a MoveLimits,
        origin: Hole,
        all: HoleSet,
        power: SwapOrCaptureRight,
    ) -> Self {
        Self {
            limits,
            origin,
            occupied: all.without(origin),
            power,
        }
    }

    /// The same piece under other limits.
    pub(super) fn under(self, limits: &'a MoveLimits) -> Self {
        Self { limits, ..self }
    }

    /// Whether none of its moves can disturb another piece.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.power, SwapOrCaptureRight::None)
    }

    #[inline]
    pub(super) fn captures(&self) -> bool {
        matches!(self.power, SwapOrCaptureRight::Captures)
    }

    #[inline]
    fn swappable(&self) -> HoleSet {
        match self.power {
            SwapOrCaptureRight::Swaps(rivals) => rivals,
            _ => HoleSet::EMPTY,
        }
    }

    #[inline]
    fn may_swap_at(&self, hole: Hole) -> bool {
        matches!(&self.power, SwapOrCaptureRight::Swaps(rivals) if rivals.contains(hole))
    }

    /// The open holes that are empty.
    #[inline]
    fn free_holes(&self) -> HoleSet {
        self.limits.open() - self.occupied
    }

    /// Whether a step or a hop from `from` may come down in `to`.
    #[inline]
    pub(super) fn may_land(&self, from: Hole, to: Hole) -> Result<(), PathFault> {
        if self.occupied.contains(to) && !self.may_swap_at(to) {
            Err(PathFault::Occupied)
        } else if self.limits.landings_from(from).contains(to) {
            Ok(())
        } else if self.limits.open().contains(to) {
            Err(PathFault::LeavesHome)
        } else {
            Err(PathFault::ClosedPoint)
        }
    }

    /// Whether the whole move may stop at `end`.
    #[inline]
    pub(super) fn may_end(&self, end: Hole) -> Result<(), PathFault> {
        if end == self.origin && !self.captures() {
            Err(PathFault::EndsWhereItBegan)
        } else if self.limits.endings_from(self.origin).contains(end) {
            Ok(())
        } else if self.limits.stops().contains(end) {
            Err(PathFault::LeavesHome)
        } else {
            Err(PathFault::StopsInPoint)
        }
    }

    /// Those of `holes` at which a move of a race may stop: `may_end` for all of them at once.
    #[inline]
    pub(super) fn endings(&self, holes: HoleSet) -> HoleSet {
        holes.without(self.origin) & *self.limits.endings_from(self.origin)
    }

    /// Where a step may end, swaps included.
    #[inline]
    pub(super) fn steps(&self) -> HoleSet {
        if self.captures() {
            return HoleSet::EMPTY;
        }
        let near = HoleSet::around(self.origin) & (self.free_holes() | self.swappable());
        self.endings(near & *self.limits.landings_from(self.origin))
    }

    /// The piece that one hop from `from` to `to` passes over.
    pub(super) fn hopped_piece(&self, from: Hole, to: Hole) -> Option<Hole> {
        let line = from.line_to(to)?;
        let (over, landing) = self.long_hop(from, line.direction)?;
        (landing == to && (self.limits.long_hops || line.length == 2)).then_some(over)
    }

    /// Whether one hop leads from `from` to `to`.
    #[inline]
    pub(super) fn is_hop(&self, from: Hole, to: Hole) -> bool {
        if self.limits.long_hops {
            std::hint::cold_path();
            self.is_hop_of_any_length(from, to)
        } else {
            self.occupied.has_hole_between(from, to)
        }
    }

    #[inline(never)]
    fn is_hop_of_any_length(&self, from: Hole, to: Hole) -> bool {
        self.occupied.has_hole_between(from, to)
            || (!from.is_beside(to) && self.hopped_piece(from, to).is_some())
    }

    /// The first piece in a direction and the hole as far past it, if all between is empty.
    fn long_hop(&self, from: Hole, direction: Direction) -> Option<(Hole, Hole)> {
        let mut over = from.next(direction)?;
        let mut gap = 0;
        while !self.occupied.contains(over) {
            over = over.next(direction)?;
            gap += 1;
        }
        let mut landing = over.next(direction)?;
        for _ in 0..gap {
            if self.occupied.contains(landing) {
                return None;
            }
            landing = landing.next(direction)?;
        }
        Some((over, landing))
    }

    /// Where one hop of any length from any of `from` may land, among the holes of `free`.
    fn long_landings(&self, from: Lattice, free: HoleSet) -> Lattice {
        let from_one = |hole| {
            let each = Direction::ALL.into_iter();
            let landings = each.filter_map(|direction| Some(self.long_hop(hole, direction)?.1));
            landings.collect::<HoleSet>() & *self.limits.landings_from(hole)
        };
        let landings: HoleSet = from.iter(self.origin.board()).map(from_one).collect();
        (landings & free).in_lattice_of(self.origin)
    }

    /// A function from some holes to those of `free` in which one hop from any of them may land.
    #[inline]
    fn hop_function(&self, free: HoleSet) -> impl Fn(Lattice) -> Lattice {
        let from_home = self.limits.landings_from_home();
        let short = ShortHops::new(
            Lattice::of(self.origin).kind(),
            &self.occupied,
            &free,
            &self.limits.home,
            from_home,
        );
        move |from| {
            if self.limits.long_hops {
                self.long_landings(from, free)
            } else {
                short.landings(from)
            }
        }
    }

    /// Where one hop from `from` may land, swaps included.
    pub(super) fn landings(&self, from: Hole) -> Lattice {
        self.hop_function(self.free_holes() | self.swappable())(Lattice::of(from))
    }

    /// `from`, and every hole to which a chain without swaps leads from there.
    #[inline]
    pub(super) fn reachable(&self, from: Hole) -> Lattice {
        let hop = self.hop_function(self.free_holes());
        let mut reached = Lattice::of(from);
        let mut frontier = Lattice::of(from);
        while !frontier.is_empty() {
            frontier = hop(frontier) - reached;
            reached = reached | frontier;
        }
        reached
    }

    /// Whether a chain without swaps leads from `from` to another hole, `to`.
    #[inline(never)]
    pub(super) fn has_chain(&self, from: Hole, to: Hole) -> bool {
        let hop = self.hop_function(self.free_holes());
        let mut reached = Lattice::of(from) | hop(Lattice::of(from));
        loop {
            // Two hops at a time, since a mispredicted loop exit costs more than a hop.
            let farther = hop(reached) | reached;
            let farther = hop(farther) | farther;
            if farther.contains(to) || farther == reached {
                return farther.contains(to);
            }
            reached = farther;
        }
    }

    /// Whether a step, or a hop after any others, can land on a piece to swap with.
    pub(super) fn can_swap(&self) -> bool {
        let by_hop = self.hop_function(self.swappable())(self.reachable(self.origin));
        !by_hop.is_empty() || !(self.steps() & self.swappable()).is_empty()
    }

    /// Visits the shortest chain without swaps from `from` to each hole that one reaches.
    ///
    /// The search goes breadth first and tries landings in reading order, so that of several
    /// shortest chains it finds the first in reading order.
    #[inline]
    pub(super) fn visit_chains<T>(
        &self,
        from: Hole,
        mut visit: impl FnMut(&HolePath) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let hop = self.hop_function(self.free_holes());
        // Each hole reached, with the index in the queue of the hole before it.
        let mut queue = [(from, 0_u8); 64];
        let mut next = 0;
        let mut len = 1;
        let mut reached = Lattice::of(from);
        while next < len {
            let frontier = hop(Lattice::of(queue[next].0)) - reached;
            if !frontier.is_empty() {
                let mut path = HolePath::new();
                let mut back = next;
                while back != 0 {
                    path.push(queue[back].0);
                    back = usize::from(queue[back].1);
                }
                path.push(from);
                path.reverse();
                for landing in frontier.iter(from.board()) {
                    path.push(landing);
                    visit(&path)?;
                    path.pop();
                    queue[len] = (landing, next as u8);
                    len += 1;
                }
            }
            reached = reached | frontier;
            next += 1;
        }
        ControlFlow::Continue(())
    }

    /// The first shortest chain without swaps from `from` to `to`.
    pub(super) fn route(&self, from: Hole, to: Hole) -> Option<HolePath> {
        let found = self.visit_chains(from, |path| match path.last() {
            Some(&end) if end == to => ControlFlow::Break(path.clone()),
            _ => ControlFlow::Continue(()),
        });
        found.break_value()
    }

    /// Lands at `to`; a rival's piece there goes to `from`.
    #[inline(always)]
    pub(super) fn swap(&mut self, from: Hole, to: Hole) -> Option<Swap> {
        if !self.may_swap_at(to) {
            return None;
        }
        self.occupied = self.occupied.without(to).with(from);
        self.power =
            SwapOrCaptureRight::Swaps(self.swappable().without(to).with(from) & self.limits.home);
        Some(Swap { from: to, to: from })
    }

    /// In Capture, takes the piece that a hop passes over.
    #[inline(always)]
    pub(super) fn capture(&mut self, from: Hole, to: Hole) -> Option<Hole> {
        let over = self.captures().then(|| self.hopped_piece(from, to))??;
        self.occupied = self.occupied.without(over);
        Some(over)
    }
}
