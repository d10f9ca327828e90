//! A piece in mid-move: the one place that decides where it may land and stop.

use super::table::Range;
use super::{Fault, Game, Piece, Player, Swap};
use crate::board::{Direction, Hole, HoleSet, Spacing};
use crate::rules::Blocked;

#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub piece: Piece,
    origin: Hole,
    range: &'a Range,
    /// Every other piece: the moving one is off the board.
    occupied: HoleSet,
    /// The rivals' pieces with which this one may swap.
    swappable: HoleSet,
}

impl<'a> Walk<'a> {
    /// The piece at `origin`, if `player` may pick it up.
    #[inline(always)]
    pub(super) fn pick(game: &Game, player: Player, origin: Hole) -> Result<Piece, Fault> {
        let mut colours = game.colours_of(player).iter().copied();
        match colours.find(|&colour| game.position.of(colour).contains(origin)) {
            Some(colour) => Ok(Some(colour)),
            None => match game.position.piece_at(origin) {
                None => Err(Fault::NoPiece),
                Some(Some(owner)) => Err(Fault::NotYours(owner)),
                Some(None) => Ok(None),
            },
        }
    }

    #[inline(always)]
    pub(super) fn new(game: &'a Game, player: Player, origin: Hole, piece: Piece) -> Self {
        let (range, occupied) = (game.table.range(piece), game.position.occupied());
        let rivals_at_home = || game.rivals(game.table.chairs[player.0].side) & range.home;
        let swappable = match game.rules().blocked() {
            Blocked::Swap => rivals_at_home(),
            Blocked::SwapWhenFull if (range.home - occupied).is_empty() => rivals_at_home(),
            _ => HoleSet::EMPTY,
        };
        Self {
            piece,
            origin,
            range,
            occupied: occupied.without(origin),
            swappable,
        }
    }

    /// The walk, if it can neither swap nor capture.
    #[inline(always)]
    pub(super) fn if_plain(self) -> Option<Self> {
        let piece = Some(self.piece?);
        self.swappable.is_empty().then_some(Self {
            piece,
            swappable: HoleSet::EMPTY,
            ..self
        })
    }

    pub(super) fn captures(&self) -> bool {
        self.piece.is_none()
    }

    /// Whether a step or a hop from `from` may come down in `to`.
    #[inline(always)]
    pub(super) fn may_land(&self, from: Hole, to: Hole) -> Result<(), Fault> {
        if self.vacancies(self.swappable).contains(to) & !self.leaves_home(from, to) {
            Ok(())
        } else {
            Err(Self::bar(self.range, self.occupied - self.swappable, to))
        }
    }

    #[cold]
    fn bar(range: &Range, taken: HoleSet, to: Hole) -> Fault {
        if taken.contains(to) {
            Fault::Occupied
        } else if !range.open.contains(to) {
            Fault::ClosedPoint
        } else {
            Fault::LeavesHome
        }
    }

    /// A piece that has reached its home may move only within it.
    #[inline(always)]
    fn leaves_home(&self, from: Hole, to: Hole) -> bool {
        self.range.confining.contains(from) && !self.range.home.contains(to)
    }

    /// The open holes that are empty, or hold one of `onto`.
    #[inline(always)]
    fn vacancies(&self, onto: HoleSet) -> HoleSet {
        (self.range.open - self.occupied) | onto
    }

    /// Where one hop from `from` may land, if it may also land on the pieces of `onto`.
    #[inline(always)]
    fn hops(&self, from: Hole, onto: HoleSet) -> HoleSet {
        let targets = self.hop_targets(from) & self.vacancies(onto);
        if self.range.confining.contains(from) {
            targets & self.range.home
        } else {
            targets
        }
    }

    /// Whether the whole move may stop at `end`.
    #[inline(always)]
    pub(super) fn may_end(&self, end: Hole) -> Result<(), Fault> {
        if end == self.origin && !self.captures() {
            Err(Fault::EndsWhereItBegan)
        } else if self.range.no_ending.contains(end) {
            Err(Fault::StopsInPoint)
        } else if self.range.binding.contains(self.origin) & !self.range.home.contains(end) {
            Err(Fault::LeavesHome)
        } else {
            Ok(())
        }
    }

    /// The piece that one hop from `from` to `to` passes over.
    #[inline(always)]
    pub(super) fn hurdle(&self, from: Hole, to: Hole) -> Option<Hole> {
        match from.spacing(to) {
            Spacing::Astride(over) => self.occupied.contains(over).then_some(over),
            Spacing::Far if self.range.long_hops => {
                let (over, landing) = { *self }.long_hop(from, from.line_to(to)?.direction)?;
                (landing == to).then_some(over)
            }
            Spacing::Far | Spacing::Neighbours => None,
        }
    }

    /// The first piece in a direction and the hole as far past it, if all between is empty.
    fn long_hop(&self, from: Hole, direction: Direction) -> Option<(Hole, Hole)> {
        let (gap, over) = from
            .ray(direction)
            .enumerate()
            .find(|&(_, hole)| self.occupied.contains(hole))?;
        let mut beyond = over.ray(direction);
        let clear = beyond
            .by_ref()
            .take(gap)
            .all(|hole| !self.occupied.contains(hole));
        Some((over, beyond.next().filter(|_| clear)?))
    }

    #[inline(always)]
    fn hop_targets(&self, from: Hole) -> HoleSet {
        if self.range.long_hops {
            Direction::ALL
                .iter()
                .filter_map(|&direction| Some(self.long_hop(from, direction)?.1))
                .collect()
        } else {
            from.beyond(self.occupied)
        }
    }

    /// Where one hop from `from` may land, swaps included.
    pub(super) fn landings(&self, from: Hole) -> HoleSet {
        self.hops(from, self.swappable)
    }

    /// Lands at `to`; a rival's piece there goes to `from`.
    #[inline(always)]
    pub(super) fn land(&mut self, from: Hole, to: Hole) -> Option<Swap> {
        if !self.swappable.contains(to) {
            return None;
        }
        self.occupied = self.occupied.without(to).with(from);
        self.swappable = self.swappable.without(to).with(from) & self.range.home;
        Some(Swap { from: to, to: from })
    }

    pub(super) fn take(&mut self, hole: Hole) {
        self.occupied = self.occupied.without(hole);
    }

    /// Adds to `path` the shortest chain of two or more plain hops from `from` to `to`, if there is one.
    ///
    /// The search goes breadth first and tries landings in reading order, so that of several
    /// shortest chains it finds the first in reading order.
    pub(super) fn route(&self, from: Hole, to: Hole, path: &mut Vec<Hole>) -> bool {
        // Each hole reached, with the queue index of the hole it was reached from. Hops keep a
        // piece on every other row and diagonal, which is at most 37 holes.
        let mut queue = [(from, 0_u8); 64];
        let (mut next, mut len, mut seen) = (0, 1, HoleSet::EMPTY.with(from));
        if !self.vacancies(HoleSet::EMPTY).contains(to) {
            return false;
        }
        // A plain hop can be made both ways, which saves searching the widest level.
        let barred = if self.range.home.contains(to) {
            HoleSet::EMPTY
        } else {
            self.range.confining
        };
        let one_hop_away = self.hop_targets(to) - barred;
        while next < len {
            let here = queue[next % 64].0;
            let fresh = self.hops(here, HoleSet::EMPTY) - seen;
            if let Some(last) = (fresh & one_hop_away).iter(from.board()).next() {
                let known = path.len();
                path.extend([to, last]);
                while next != 0 {
                    path.push(queue[next % 64].0);
                    next = usize::from(queue[next % 64].1);
                }
                path[known..].reverse();
                return true;
            }
            seen = seen | fresh;
            for landing in fresh.iter(from.board()) {
                queue[len % 64] = (landing, next as u8);
                len += 1;
            }
            next += 1;
        }
        false
    }

    /// The first forbidden landing of the chain that would lead to `to` if every point were open.
    fn barred_landing(&self, from: Hole, to: Hole) -> Option<Hole> {
        let range = Range {
            open: HoleSet::all(from.board()),
            confining: HoleSet::EMPTY,
            ..*self.range
        };
        let (open, mut path) = (
            Walk {
                range: &range,
                ..*self
            },
            vec![from],
        );
        (!self.captures() && open.route(from, to, &mut path)).then_some(())?;
        path.windows(2)
            .find(|hop| self.may_land(hop[0], hop[1]).is_err())
            .map(|hop| hop[1])
    }

    /// Why no hop, and no chain of hops, leads from `from` to `to`.
    #[cold]
    pub(super) fn obstacle(&self, from: Hole, to: Hole) -> Fault {
        let between: Vec<Hole> = match from.line_to(to) {
            Some(line) => from
                .ray(line.direction)
                .take(usize::from(line.length) - 1)
                .collect(),
            None => Vec::new(),
        };
        let pieces: Vec<Hole> = between
            .iter()
            .copied()
            .filter(|&hole| self.occupied.contains(hole))
            .collect();
        match (&between[..], &pieces[..], self.may_land(from, to)) {
            (.., Ok(())) if let Some(barred) = self.barred_landing(from, to) => {
                Fault::RouteBarred(barred)
            }
            (&[over], [], _) => Fault::NothingToHop(over),
            (.., Err(fault)) => fault,
            (_, &[one, other], _) if one.distance(other) == 1 => Fault::TwoInARow(one, other),
            (_, &[over], _) if self.range.long_hops && from.distance(over) != to.distance(over) => {
                Fault::UnevenHop(over)
            }
            (_, &[over], _) if !self.range.long_hops => Fault::HopTooLong(over),
            _ => Fault::NoRoute,
        }
    }
}
