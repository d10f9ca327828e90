//! A legal move.

use super::Piece;
use crate::game::board::{Coords, Hole, HoleSet};
use smallvec::SmallVec;
use std::fmt;

/// The holes of a move. Few moves have so many that they need the heap.
pub(super) type HolePath = SmallVec<[Hole; 16]>;

/// A legal move with all its landings. It displays in grid names, as `a5-c5-e7`.
///
/// It can be played only in the position for which it was made. Two moves are equal if they do
/// the same, whatever their positions.
#[derive(Clone, Debug, Eq)]
pub struct Move {
    piece: Piece,
    path: HolePath,
    /// None for most moves, which keeps them small.
    effect: Option<Box<EffectOnOthers>>,
    /// [`Game::position_hash`](super::Game::position_hash) of the game that it was made for.
    pub(super) position_hash: u64,
}

/// What a move does to other pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct EffectOnOthers {
    swaps: Vec<Swap>,
    captured: HoleSet,
}

/// How a swap moves the rival's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    pub from: Hole,
    pub to: Hole,
}

impl Move {
    /// A placeholder with no holes.
    pub(crate) fn blank() -> Self {
        Self::along(None, &[], 0)
    }

    /// A move that disturbs no other piece.
    #[inline]
    pub(super) fn along(piece: Piece, path: &[Hole], position_hash: u64) -> Self {
        Self {
            piece,
            path: HolePath::from_slice(path),
            effect: None,
            position_hash,
        }
    }

    /// Adds a landing.
    pub(super) fn push(&mut self, to: Hole, swap: Option<Swap>, captured: Option<Hole>) {
        self.path.push(to);
        if swap.is_some() || captured.is_some() {
            let effect = self.effect.get_or_insert_default();
            effect.swaps.extend(swap);
            effect.captured = effect.captured | captured.into_iter().collect();
        }
    }

    /// The hole that the piece leaves, then each hole in which it lands.
    pub fn path(&self) -> &[Hole] {
        &self.path
    }

    pub(crate) fn piece(&self) -> Piece {
        self.piece
    }

    pub(crate) fn start(&self) -> Hole {
        self.path[0]
    }

    pub(crate) fn end(&self) -> Hole {
        self.path[self.path.len() - 1]
    }

    pub(crate) fn swaps(&self) -> &[Swap] {
        self.effect.as_ref().map_or(&[], |effect| &effect.swaps)
    }

    /// The pieces that it takes in Capture.
    pub(crate) fn captured(&self) -> HoleSet {
        self.effect
            .as_ref()
            .map_or(HoleSet::EMPTY, |effect| effect.captured)
    }

    /// Whether it leaves every other piece where it is.
    pub(crate) fn is_plain(&self) -> bool {
        self.effect.is_none()
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.piece, &self.path, &self.effect) == (other.piece, &other.path, &other.effect)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Coords::Grid.spell_path(&self.path))
    }
}
