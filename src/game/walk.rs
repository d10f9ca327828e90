//! A piece in mid-move: the one place that decides where it may land and stop.

use super::{Fault, Game, Piece, Player, Swap};
use crate::board::{Direction, Hole, HoleSet, Line};
use crate::rules::{Blocked, Hop, LeaveHome};

#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub piece: Piece,
    origin: Hole,
    long_hops: bool,
    leave_home: LeaveHome,
    home: HoleSet,
    no_landing: HoleSet,
    no_ending: HoleSet,
    /// Every other piece: the moving one is off the board.
    occupied: HoleSet,
    /// The rivals' pieces with which this one may swap.
    swappable: HoleSet,
}

impl Walk {
    /// Picks up the piece at `origin`.
    #[inline]
    pub(super) fn begin(game: &Game, player: Player, origin: Hole) -> Result<Self, Fault> {
        let (table, position) = (&*game.table, &game.position);
        let chair = &table.chairs[player.0];
        let piece = chair
            .colours
            .iter()
            .copied()
            .find(|&colour| position.of(colour).contains(origin));
        if piece.is_none() {
            match position.piece_at(origin) {
                None => return Err(Fault::NoPiece),
                Some(Some(owner)) => return Err(Fault::NotYours(owner)),
                Some(None) => {}
            }
        }
        let home = piece
            .map(|colour| table.homes[colour as usize])
            .unwrap_or_default();
        let may_swap = match table.rules.blocked() {
            Blocked::None | Blocked::Fill => false,
            Blocked::Swap => true,
            Blocked::SwapWhenFull => (home - position.occupied()).is_empty(),
        };
        Ok(Self {
            piece,
            origin,
            long_hops: table.rules.hop() == Hop::Long,
            leave_home: table.rules.leave_home(),
            home,
            no_landing: chair.no_landing,
            no_ending: chair.no_ending,
            occupied: position.occupied().without(origin),
            swappable: if may_swap {
                game.rivals(chair.side) & home
            } else {
                HoleSet::EMPTY
            },
        })
    }

    pub(super) fn captures(&self) -> bool {
        self.piece.is_none()
    }

    /// A piece that has reached its home may move only within it.
    fn leaves_home(&self, from: Hole, to: Hole) -> bool {
        self.home.contains(from) && !self.home.contains(to)
    }

    /// Whether a step or a hop from `from` may come down in `to`.
    #[inline]
    pub(super) fn may_land(&self, from: Hole, to: Hole) -> Result<(), Fault> {
        if !self.vacancies(from, self.swappable).contains(to) {
            return Err(if (self.occupied - self.swappable).contains(to) {
                Fault::Occupied
            } else if self.no_landing.contains(to) {
                Fault::ClosedPoint
            } else {
                Fault::LeavesHome
            });
        }
        Ok(())
    }

    /// Where a step or a hop from `from` may come down, if it may also land on the pieces of `onto`.
    #[inline]
    fn vacancies(&self, from: Hole, onto: HoleSet) -> HoleSet {
        let confined = self.leave_home == LeaveHome::Never && self.home.contains(from);
        let within = if confined {
            self.home
        } else {
            HoleSet::all(from.board())
        };
        within - (self.occupied - onto) - self.no_landing
    }

    /// Whether the whole move may stop at `end`.
    #[inline]
    pub(super) fn may_end(&self, end: Hole) -> Result<(), Fault> {
        if end == self.origin && !self.captures() {
            Err(Fault::EndsWhereItBegan)
        } else if self.no_ending.contains(end) {
            Err(Fault::StopsInPoint)
        } else if self.leave_home != LeaveHome::Freely && self.leaves_home(self.origin, end) {
            Err(Fault::LeavesHome)
        } else {
            Ok(())
        }
    }

    /// The piece that one hop along `line` passes over.
    #[inline]
    pub(super) fn hurdle(&self, from: Hole, line: Line) -> Option<Hole> {
        if line.length == 2 {
            return from
                .next(line.direction)
                .filter(|&over| self.occupied.contains(over));
        }
        let (over, landing) = self
            .long_hops
            .then(|| self.long_hop(from, line.direction))??;
        (from.distance(landing) == line.length).then_some(over)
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

    #[inline]
    fn hop_targets(&self, from: Hole) -> HoleSet {
        if self.long_hops {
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
        self.hop_targets(from) & self.vacancies(from, self.swappable)
    }

    /// Lands at `to`; a rival's piece there goes to `from`.
    #[inline]
    pub(super) fn land(&mut self, from: Hole, to: Hole) -> Option<Swap> {
        if !self.swappable.contains(to) {
            return None;
        }
        self.occupied = self.occupied.without(to).with(from);
        self.swappable = self.swappable.without(to).with(from) & self.home;
        Some(Swap { from: to, to: from })
    }

    pub(super) fn take(&mut self, hole: Hole) {
        self.occupied = self.occupied.without(hole);
    }

    /// Adds to `path` the shortest chain of plain hops from `from` to `to`, if there is one.
    ///
    /// The search goes breadth first and tries landings in reading order, so that of several
    /// shortest chains it finds the first in reading order.
    pub(super) fn route(&self, from: Hole, to: Hole, path: &mut Vec<Hole>) -> bool {
        // Each hole reached, with the queue index of the hole it was reached from. Hops keep a
        // piece on every other row and diagonal, which is at most 37 holes.
        let mut queue = [(from, 0_u8); 64];
        let (mut next, mut len, mut seen) = (0, 1, HoleSet::EMPTY.with(from));
        while next < len {
            let here = queue[next % 64].0;
            let fresh = (self.hop_targets(here) & self.vacancies(here, HoleSet::EMPTY)) - seen;
            if fresh.contains(to) {
                let known = path.len();
                path.push(to);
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
        let (open, mut path) = (
            Self {
                no_landing: HoleSet::EMPTY,
                leave_home: LeaveHome::Freely,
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
            (_, &[over], _) if self.long_hops && from.distance(over) != to.distance(over) => {
                Fault::UnevenHop(over)
            }
            (_, &[over], _) if !self.long_hops => Fault::HopTooLong(over),
            _ => Fault::NoRoute,
        }
    }
}
