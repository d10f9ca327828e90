//! A set of holes of one board.

use super::{Board, Hole};
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct HoleSet(u128);

impl HoleSet {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) const fn all(board: Board) -> Self {
        Self((1 << board.hole_count()) - 1)
    }

    /// The set of just `hole` if the condition holds, else the empty set.
    #[inline]
    pub(super) const fn when(condition: bool, hole: Hole) -> Self {
        Self((condition as u128) << hole.index())
    }

    #[inline]
    pub(crate) const fn with(self, hole: Hole) -> Self {
        Self(self.0 | 1 << hole.index())
    }

    #[inline]
    pub(crate) const fn without(self, hole: Hole) -> Self {
        Self(self.0 & !(1 << hole.index()))
    }

    #[inline]
    pub(crate) const fn contains(self, hole: Hole) -> bool {
        self.0 >> hole.index() & 1 == 1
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
