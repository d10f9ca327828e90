//! A set of holes of one board.

use super::{Board, Hole, Lattice};
use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// A word for each [`Lattice`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(16))]
pub(crate) struct HoleSet([u64; 4]);

struct HoleSetTables {
    /// For each hole's key.
    single: [HoleSet; 256],
    neighbours: [HoleSet; 256],
    boards: [HoleSet; 2],
}

static SETS: HoleSetTables = {
    let mut sets = HoleSetTables {
        single: [HoleSet::EMPTY; 256],
        neighbours: [HoleSet::EMPTY; 256],
        boards: [HoleSet::EMPTY; 2],
    };
    let mut each = 0;
    while let Some(hole) = Hole::nth_of_both_boards(each / 6) {
        sets.single[hole.key()].insert(hole);
        sets.boards[hole.board() as usize].insert(hole);
        if let Some(next) = hole.next(super::Direction::ALL[each % 6]) {
            sets.neighbours[hole.key()].insert(next);
        }
        each += 1;
    }
    sets
};

impl HoleSet {
    pub(crate) const EMPTY: Self = Self([0; 4]);

    pub(crate) const fn all(board: Board) -> Self {
        SETS.boards[board as usize]
    }

    /// The holes next to `hole`.
    #[inline]
    pub(crate) fn around(hole: Hole) -> Self {
        SETS.neighbours[hole.key()]
    }

    pub(super) const fn insert(&mut self, hole: Hole) {
        let Lattice { kind, bits } = Lattice::of(hole);
        self.0[kind] |= bits;
    }

    #[inline]
    pub(crate) fn with(self, hole: Hole) -> Self {
        self | SETS.single[hole.key()]
    }

    #[inline]
    pub(crate) fn without(self, hole: Hole) -> Self {
        self - SETS.single[hole.key()]
    }

    #[inline]
    pub(crate) fn contains(&self, hole: Hole) -> bool {
        self.intersects(Lattice::of(hole))
    }

    /// Whether two holes are a short hop apart, with a hole of this set between them.
    #[inline]
    pub(crate) fn has_hole_between(&self, one: Hole, other: Hole) -> bool {
        self.intersects(Lattice::at_key(one.key_between(other)))
    }

    /// Replaces `from`, which is in the set, with `to`, which is not.
    #[inline]
    pub(crate) fn shift(&mut self, from: Hole, to: Hole) {
        for Lattice { kind, bits } in [Lattice::of(from), Lattice::of(to)] {
            self.0[kind] ^= bits;
        }
    }

    #[inline]
    fn intersects(&self, holes: Lattice) -> bool {
        self.0[holes.kind] & holes.bits != 0
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    /// Whether it holds exactly one hole.
    #[inline]
    pub(crate) fn is_single(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor).is_power_of_two() && self.len() == 1
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn lattice(&self, kind: usize) -> Lattice {
        let bits = self.0[kind];
        Lattice { kind, bits }
    }

    /// Those of the holes that lie in the lattice of `hole`.
    #[inline]
    pub(crate) fn in_lattice_of(&self, hole: Hole) -> Lattice {
        self.lattice(Lattice::of(hole).kind)
    }

    /// Visits the holes in a fixed order, which is quicker than reading order.
    #[inline]
    pub(crate) fn for_each(self, board: Board, mut visit: impl FnMut(Hole)) {
        for kind in 0..4 {
            self.lattice(kind).iter(board).for_each(&mut visit);
        }
    }

    /// The holes in reading order.
    #[inline]
    pub(crate) fn iter(self, board: Board) -> impl Iterator<Item = Hole> {
        let mut by_index = 0_u128;
        self.for_each(board, |hole| by_index |= 1 << hole.index());
        std::iter::from_fn(move || {
            let first =
                (by_index != 0).then(|| Hole::new(board, by_index.trailing_zeros() as u8))?;
            by_index &= by_index - 1;
            Some(first)
        })
    }

    /// A 64-bit hash of these holes and `seed`.
    #[inline]
    pub(crate) fn hash_with(self, seed: u64) -> u64 {
        self.0.into_iter().fold(seed, |hash, word| {
            let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        })
    }
}

impl BitOr for HoleSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        Self([a | e, b | f, c | g, d | h])
    }
}

impl BitAnd for HoleSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        Self([a & e, b & f, c & g, d & h])
    }
}

impl Sub for HoleSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        Self([a & !e, b & !f, c & !g, d & !h])
    }
}

impl From<Lattice> for HoleSet {
    #[inline]
    fn from(holes: Lattice) -> Self {
        Self(array::from_fn(|kind| {
            u64::from(kind == holes.kind) * holes.bits
        }))
    }
}

impl FromIterator<Hole> for HoleSet {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// The union.
impl FromIterator<Self> for HoleSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}
