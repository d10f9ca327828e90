//! A set of holes of one board.

use super::{Board, Hole};
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct HoleSet(u128);

/// Each hole's bit. Looking it up is quicker than a 128-bit shift.
static BITS: [u128; 256] = {
    let (mut bits, mut hole) = ([0; 256], 0);
    while hole < 256 {
        (bits[hole], hole) = (1 << (hole % 128), hole + 1);
    }
    bits
};

impl HoleSet {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) const fn all(board: Board) -> Self {
        Self((1 << board.hole_count()) - 1)
    }

    /// The 64 holes from index `start` on, a bit each.
    #[inline]
    pub(super) const fn window(self, start: u8) -> u64 {
        (self.0 >> (start % 128)) as u64
    }

    #[inline]
    pub(super) const fn from_window(start: u8, bits: u64) -> Self {
        Self((bits as u128) << (start % 128))
    }

    #[inline]
    pub(crate) const fn with(self, hole: Hole) -> Self {
        Self(self.0 | BITS[hole.key()])
    }

    #[inline]
    pub(crate) const fn without(self, hole: Hole) -> Self {
        Self(self.0 & !BITS[hole.key()])
    }

    #[inline]
    pub(crate) const fn contains(self, hole: Hole) -> bool {
        self.0 & BITS[hole.key()] != 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The holes in reading order.
    #[inline]
    pub(crate) fn iter(mut self, board: Board) -> impl Iterator<Item = Hole> {
        std::iter::from_fn(move || {
            let first =
                (!self.is_empty()).then(|| Hole::new(board, self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl BitOr for HoleSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for HoleSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for HoleSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Hole> for HoleSet {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::EMPTY, Self::with)
    }
}
