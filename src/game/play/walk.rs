//! A piece in mid-move: the one place that decides where it may land and stop.

use super::moves::Path;
use super::{Course, Fault, Game, Piece, Player, Swap};
use crate::game::board::{Direction, Hole, HoleSet, Lattice, ShortHops};
use crate::game::rules::Blocked;
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub course: &'a Course,
    pub origin: Hole,
    /// Every other piece: the moving one is off the board.
    pub occupied: HoleSet,
    power: Power,
}

/// What a moving piece may do to other pieces.
#[derive(Clone, Copy)]
pub(super) enum Power {
    None,
    /// It may swap with the rivals' pieces in these holes.
    Swaps(HoleSet),
    /// It takes what it hops, and cannot step.
    Captures,
}

impl Game {
    /// The piece at `origin`, if `player` may pick it up.
    pub(super) fn pick(&self, player: Player, origin: Hole) -> Result<Piece, Fault> {
        let mut colours = self.colours_of(player).iter().copied();
        match colours.find(|&colour| self.position.holds(colour, origin)) {
            Some(colour) => Ok(Some(colour)),
            None => match self.position.piece_at(origin) {
                None => Err(Fault::NoPiece),
                Some(Some(owner)) => Err(Fault::NotYours(owner)),
                Some(None) => Ok(None),
            },
        }
    }

    /// The rivals' pieces with which `piece` may swap in this turn.
    pub(crate) fn swappable(&self, piece: Piece) -> HoleSet {
        let is_full = |colour| (self.home(colour) - self.position.occupied()).is_empty();
        match (self.rules().blocked(), piece) {
            (Blocked::Swap, Some(colour)) => self.blockers(colour),
            (Blocked::SwapWhenFull, Some(colour)) if is_full(colour) => self.blockers(colour),
            _ => HoleSet::EMPTY,
        }
    }

    /// The walk of `piece`, which stands at `origin`.
    pub(super) fn walk(&self, piece: Piece, origin: Hole) -> Walk<'_> {
        let power = match self.swappable(piece) {
            _ if self.is_capture() => Power::Captures,
            HoleSet::EMPTY => Power::None,
            rivals => Power::Swaps(rivals),
        };
        Walk::new(
            self.lineup.course(piece),
            origin,
            self.position.occupied,
            power,
        )
    }
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn new(course: &'a Course, origin: Hole, all: HoleSet, power: Power) -> Self {
        Self {
            course,
            origin,
            occupied: all.without(origin),
            power,
        }
    }

    /// The same piece under other limits.
    pub(super) fn on(self, course: &'a Course) -> Self {
        Self { course, ..self }
    }

    /// Whether none of its moves can disturb another piece.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.power, Power::None)
    }

    #[inline]
    pub(super) fn captures(&self) -> bool {
        matches!(self.power, Power::Captures)
    }

    #[inline]
    fn swappable(&self) -> HoleSet {
        match self.power {
            Power::Swaps(rivals) => rivals,
            _ => HoleSet::EMPTY,
        }
    }

    #[inline]
    fn may_swap_at(&self, hole: Hole) -> bool {
        matches!(&self.power, Power::Swaps(rivals) if rivals.contains(hole))
    }

    /// The open holes that are empty.
    #[inline]
    fn room(&self) -> HoleSet {
        self.course.open - self.occupied
    }

    /// Whether a step or a hop from `from` may come down in `to`.
    #[inline]
    pub(super) fn may_land(&self, from: Hole, to: Hole) -> Result<(), Fault> {
        if self.occupied.contains(to) && !self.may_swap_at(to) {
            Err(Fault::Occupied)
        } else if !self.course.open.contains(to) {
            Err(Fault::ClosedPoint)
        } else if self.course.confining.is_left(from, to) {
            Err(Fault::LeavesHome)
        } else {
            Ok(())
        }
    }

    /// Whether the whole move may stop at `end`.
    #[inline]
    pub(super) fn may_end(&self, end: Hole) -> Result<(), Fault> {
        if end == self.origin && !self.captures() {
            Err(Fault::EndsWhereItBegan)
        } else if self.course.no_ending.contains(end) {
            Err(Fault::StopsInPoint)
        } else if self.course.binding.is_left(self.origin, end) {
            Err(Fault::LeavesHome)
        } else {
            Ok(())
        }
    }

    /// Those of `holes` at which a move of a race may stop: `may_end` for all of them at once.
    #[inline]
    pub(super) fn endings(&self, holes: HoleSet) -> HoleSet {
        let holes = holes.without(self.origin) - self.course.no_ending;
        kept(&self.course.binding, self.origin, holes)
    }

    /// Where a step may end, swaps included.
    #[inline]
    pub(super) fn steps(&self) -> HoleSet {
        if self.captures() {
            return HoleSet::EMPTY;
        }
        let near = HoleSet::around(self.origin) & (self.room() | self.swappable());
        self.endings(kept(&self.course.confining, self.origin, near))
    }

    /// The piece that one hop from `from` to `to` passes over.
    pub(super) fn hurdle(&self, from: Hole, to: Hole) -> Option<Hole> {
        let line = from.line_to(to)?;
        let (over, landing) = self.long_hop(from, line.direction)?;
        (landing == to && (self.course.long_hops || line.length == 2)).then_some(over)
    }

    /// Whether one hop leads from `from` to `to`.
    #[inline]
    pub(super) fn is_hop(&self, from: Hole, to: Hole) -> bool {
        if self.course.long_hops {
            self.hurdle(from, to).is_some()
        } else {
            self.occupied.parts(from, to)
        }
    }

    /// The first piece in a direction and the hole as far past it, if all between is empty.
    fn long_hop(&self, from: Hole, direction: Direction) -> Option<(Hole, Hole)> {
        let (mut over, mut gap) = (from.next(direction)?, 0);
        while !self.occupied.contains(over) {
            (over, gap) = (over.next(direction)?, gap + 1);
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

    /// Where one hop of any length from any of `from` may land, among the holes of `room`.
    fn long_landings(&self, from: Lattice, room: HoleSet) -> Lattice {
        let from_one = |hole| {
            let each = Direction::ALL.into_iter();
            let landings = each.filter_map(|direction| Some(self.long_hop(hole, direction)?.1));
            kept(&self.course.confining, hole, landings.collect())
        };
        let landings: HoleSet = from.iter(self.origin.board()).map(from_one).collect();
        (landings & room).in_lattice_of(self.origin)
    }

    /// A function from some holes to those of `room` in which one hop from any of them may land.
    #[inline]
    fn hopping(&self, room: HoleSet) -> impl Fn(Lattice) -> Lattice {
        let short = ShortHops::new(self.origin, &self.occupied, &room, &self.course.confining);
        move |from| {
            if self.course.long_hops {
                self.long_landings(from, room)
            } else {
                short.landings(from)
            }
        }
    }

    /// Where one hop from `from` may land, swaps included.
    pub(super) fn landings(&self, from: Hole) -> Lattice {
        self.hopping(self.room() | self.swappable())(Lattice::of(from))
    }

    /// `from`, and every hole to which a chain without swaps leads from there.
    #[inline]
    pub(super) fn reach(&self, from: Hole) -> Lattice {
        let hop = self.hopping(self.room());
        let (mut reached, mut fresh) = (Lattice::of(from), Lattice::of(from));
        while !fresh.is_empty() {
            fresh = hop(fresh) - reached;
            reached = reached | fresh;
        }
        reached
    }

    /// Whether a chain without swaps leads from `from` to another hole, `to`.
    #[inline(never)]
    pub(super) fn joins(&self, from: Hole, to: Hole) -> bool {
        let hop = self.hopping(self.room());
        let mut reached = Lattice::of(from) | hop(Lattice::of(from));
        loop {
            // Two hops at a time, since a wrong guess at the loop's end costs more than a hop.
            let farther = hop(reached) | reached;
            let farther = hop(farther) | farther;
            if farther.contains(to) || farther == reached {
                return farther.contains(to);
            }
            reached = farther;
        }
    }

    /// Where a move without swaps may end.
    #[inline]
    pub(super) fn targets(&self) -> HoleSet {
        self.steps() | self.endings(self.reach(self.origin).into())
    }

    /// Visits the shortest chain without swaps from `from` to each hole that one reaches.
    ///
    /// The search goes breadth first and tries landings in reading order, so that of several
    /// shortest chains it finds the first in reading order.
    #[inline]
    pub(super) fn chains<T>(
        &self,
        from: Hole,
        mut visit: impl FnMut(&Path) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let hop = self.hopping(self.room());
        // Each hole reached, with the place in the queue of the hole before it.
        let mut queue = [(from, 0_u8); 64];
        let (mut next, mut len, mut reached) = (0, 1, Lattice::of(from));
        while next < len {
            let fresh = hop(Lattice::of(queue[next].0)) - reached;
            if !fresh.is_empty() {
                let (mut path, mut back) = (Path::new(), next);
                while back != 0 {
                    path.push(queue[back].0);
                    back = usize::from(queue[back].1);
                }
                path.push(from);
                path.reverse();
                for landing in fresh.iter(from.board()) {
                    path.push(landing);
                    visit(&path)?;
                    path.pop();
                    queue[len] = (landing, next as u8);
                    len += 1;
                }
            }
            (reached, next) = (reached | fresh, next + 1);
        }
        ControlFlow::Continue(())
    }

    /// The first shortest chain without swaps from `from` to `to`.
    pub(super) fn route(&self, from: Hole, to: Hole) -> Option<Path> {
        let found = self.chains(from, |path| match path.last() {
            Some(&end) if end == to => ControlFlow::Break(path.clone()),
            _ => ControlFlow::Continue(()),
        });
        found.break_value()
    }

    /// Lands at `to`; a rival's piece there goes to `from`.
    #[inline]
    pub(super) fn swap(&mut self, from: Hole, to: Hole) -> Option<Swap> {
        if !self.may_swap_at(to) {
            return None;
        }
        self.occupied = self.occupied.without(to).with(from);
        self.power = Power::Swaps(self.swappable().without(to).with(from) & self.course.home);
        Some(Swap { from: to, to: from })
    }

    /// In Capture, takes the piece that a hop passes over.
    #[inline]
    pub(super) fn capture(&mut self, from: Hole, to: Hole) -> Option<Hole> {
        let over = self.captures().then(|| self.hurdle(from, to))??;
        self.occupied = self.occupied.without(over);
        Some(over)
    }
}

/// Those of `holes` to which going from `from` does not lead out of `home`.
#[inline]
fn kept(home: &HoleSet, from: Hole, holes: HoleSet) -> HoleSet {
    if home.contains(from) {
        holes & *home
    } else {
        holes
    }
}
