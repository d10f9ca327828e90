//! The four lattices of the board, and hops within one.
//!
//! A hop covers an even number of holes, so a chain stays on every other row and diagonal. Such a
//! lattice fits in 64 bits with each direction a fixed shift, and all its hops can be made at once.

use super::{Board, Hole, HoleSet};
use std::ops::{BitAnd, BitOr, Sub};

/// Some holes of one lattice. Its bits are in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    /// 2 for the odd rows, plus 1 for the odd diagonals.
    pub(super) kind: usize,
    pub(super) bits: u64,
}

/// The bits from one row of a lattice to the next.
const ROW: u32 = 7;

/// The shifts for a hop to the east, the south-west and the south-east.
const STRIDES: [u32; 3] = [1, ROW, ROW + 1];

/// The parities of a lattice's rows and diagonals. As an index, an enum needs no bounds check.
#[derive(Clone, Copy)]
enum LatticeKind {
    EvenEven,
    EvenOdd,
    OddEven,
    OddOdd,
}

struct LatticeTables {
    /// For each hole's key, its lattice and its bit there.
    kinds: [LatticeKind; 256],
    bits: [u64; 256],
    /// For each board, lattice and bit.
    holes: [[[Hole; 64]; 4]; 2],
}

static TABLES: LatticeTables = {
    use LatticeKind::{EvenEven, EvenOdd, OddEven, OddOdd};
    let mut tables = LatticeTables {
        kinds: [EvenEven; 256],
        bits: [0; 256],
        holes: [[[Hole::new(Board::Large, 0); 64]; 4]; 2],
    };
    let mut each = 0;
    while let Some(hole) = Hole::nth_of_both_boards(each) {
        let [south, north_west, _] = hole.axes();
        let row = (8 + south) as u32;
        let diagonal = (8 - north_west) as u32;
        let kind = row % 2 * 2 + diagonal % 2;
        let bit = row / 2 * ROW + diagonal / 2;
        tables.kinds[hole.key()] = [EvenEven, EvenOdd, OddEven, OddOdd][kind as usize];
        tables.bits[hole.key()] = 1 << bit;
        tables.holes[hole.board() as usize][kind as usize][bit as usize] = hole;
        each += 1;
    }
    tables
};

impl Lattice {
    /// This hole alone.
    #[inline]
    pub(crate) const fn of(hole: Hole) -> Self {
        Self::at_key(hole.key())
    }

    /// A key that is no hole's gives no hole.
    #[inline]
    pub(super) const fn at_key(key: usize) -> Self {
        Self {
            kind: TABLES.kinds[key] as usize,
            bits: TABLES.bits[key],
        }
    }

    /// Which of the four lattices it is in.
    #[inline]
    pub(crate) fn kind(self) -> usize {
        self.kind % 4
    }

    /// Removes the first hole and gives it, with no branch. If there is none, it gives any hole.
    #[inline]
    pub(crate) fn take_first(&mut self, board: Board) -> Hole {
        let bit = (self.bits | 1 << 63).trailing_zeros() as usize;
        self.bits &= self.bits.wrapping_sub(1);
        TABLES.holes[board as usize][self.kind()][bit]
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline]
    pub(crate) fn contains(self, hole: Hole) -> bool {
        let other = Self::of(hole);
        (self.kind == other.kind) & (self.bits & other.bits != 0)
    }

    /// The holes in reading order.
    #[inline]
    pub(crate) fn iter(mut self, board: Board) -> impl Iterator<Item = Hole> {
        let holes = &TABLES.holes[board as usize][self.kind % 4];
        std::iter::from_fn(move || {
            let first = *holes.get(self.bits.trailing_zeros() as usize)?;
            self.bits &= self.bits - 1;
            Some(first)
        })
    }
}

/// Both must be of the same lattice.
impl BitOr for Lattice {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        let bits = self.bits | other.bits;
        Self { bits, ..self }
    }
}

/// Both must be of the same lattice.
impl BitAnd for Lattice {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        let bits = self.bits & other.bits;
        Self { bits, ..self }
    }
}

/// Both must be of the same lattice.
impl Sub for Lattice {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        let bits = self.bits & !other.bits;
        Self { bits, ..self }
    }
}

/// Every short hop that is open within one lattice.
#[derive(Clone, Copy)]
pub(crate) struct ShortHops {
    /// For each stride, the holes from which a hop goes on in reading order.
    onward: [u64; 3],
    /// For each stride, the holes in which a hop lands that goes back.
    back: [u64; 3],
}

impl ShortHops {
    /// The hops in one kind of lattice that go over `pieces` into `free`.
    /// Those that start in `home` must land in `from_home`.
    #[inline]
    pub(crate) fn new(
        kind: usize,
        pieces: &HoleSet,
        free: &HoleSet,
        home: &HoleSet,
        from_home: &HoleSet,
    ) -> Self {
        let free = free.lattice(kind).bits;
        let home = home.lattice(kind).bits;
        let from_home = from_home.lattice(kind).bits;
        let mut onward = [0; 3];
        let mut back = [0; 3];
        for (axis, stride) in STRIDES.into_iter().enumerate() {
            // The hopped hole is in the lattice whose parities differ along this axis. Its bit is
            // one row or column further on for each of those parities that is odd here.
            let flipped = axis + 1;
            let carry = [0, 1, ROW, ROW + 1][kind & flipped];
            let over = pieces.lattice(kind ^ flipped).bits >> carry;
            onward[axis] = over & free >> stride & (!home | from_home >> stride);
            back[axis] = over & free & (from_home | !(home >> stride));
        }
        Self { onward, back }
    }

    /// Where one hop from any of `from` lands.
    #[inline]
    pub(crate) fn landings(&self, from: Lattice) -> Lattice {
        let along = |axis: usize| {
            let stride = STRIDES[axis];
            (from.bits & self.onward[axis]) << stride | from.bits >> stride & self.back[axis]
        };
        let bits = along(0) | along(1) | along(2);
        Lattice { bits, ..from }
    }

    /// `from`, and every hole to which a chain leads from there.
    #[inline]
    pub(crate) fn reachable(&self, from: Lattice) -> Lattice {
        let mut reached = from | self.landings(from);
        loop {
            // Two hops at a time, since a mispredicted loop exit costs more than a hop.
            let farther = reached | self.landings(reached);
            reached = farther | self.landings(farther);
            if reached == farther {
                return reached;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::board::Direction;

    /// Shifts must never wrap round the board's edge onto another row.
    #[test]
    fn shifts_follow_the_lines() {
        for board in [Board::Large, Board::Small] {
            let all = HoleSet::all(board);
            assert!(all.iter(board).eq(board.holes()));
            for (from, over) in board
                .holes()
                .flat_map(|from| board.holes().map(move |over| (from, over)))
            {
                let hops = ShortHops::new(
                    Lattice::of(from).kind,
                    &HoleSet::EMPTY.with(over),
                    &all,
                    &all,
                    &all,
                );
                let behind = Direction::ALL
                    .into_iter()
                    .filter(|&direction| from.next(direction) == Some(over))
                    .filter_map(|direction| over.next(direction));
                assert!(hops.landings(Lattice::of(from)).iter(board).eq(behind));
            }
        }
    }
}
