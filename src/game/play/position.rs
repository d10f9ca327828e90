//! Where the pieces stand.

use super::config::GameConfig;
use super::{Colour, Move};
use crate::game::board::{Hole, HoleSet};
use crate::game::rules::GameKind;

/// A piece's colour; Capture's pieces have none.
pub(crate) type Piece = Option<Colour>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(super) occupied: HoleSet,
    coloured: [HoleSet; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PositionError {
    /// Order Out of Chaos has no opening position.
    Required,
    /// These pieces are not in this game.
    NotInGame(Piece),
    HoleTwice(Hole),
    Count {
        colour: Colour,
        found: usize,
        wanted: usize,
    },
    InFilledPoint(Hole),
    OutsideHexagon(Hole),
}

impl Position {
    pub(super) fn opening(config: &GameConfig) -> Result<Self, PositionError> {
        let board = config.rules.board();
        let mut position = Self::default();
        match config.rules.game() {
            GameKind::Chaos => return Err(PositionError::Required),
            GameKind::Capture => position.occupied = board.hexagon().without(board.centre()),
            GameKind::Race => {
                for seat in &config.seating.seats {
                    let camp = seat.camp(&config.rules);
                    position.coloured[seat.colour as usize] = camp;
                    position.occupied = position.occupied | camp;
                }
            }
        }
        Ok(position)
    }

    pub(super) fn arranged(
        config: &GameConfig,
        pieces: &[(Piece, Hole)],
    ) -> Result<Self, PositionError> {
        let kind = config.rules.game();
        let mut position = Self::default();
        for &(piece, hole) in pieces {
            let belongs = match piece {
                Some(colour) => {
                    kind != GameKind::Capture && config.player_by_colour[colour as usize].is_some()
                }
                None => kind == GameKind::Capture,
            };
            if !belongs {
                return Err(PositionError::NotInGame(piece));
            } else if position.occupied.contains(hole) {
                return Err(PositionError::HoleTwice(hole));
            } else if config.filled().contains(hole) {
                return Err(PositionError::InFilledPoint(hole));
            } else if kind == GameKind::Chaos && !hole.board().hexagon().contains(hole) {
                return Err(PositionError::OutsideHexagon(hole));
            }
            position.put(piece, hole);
        }
        for seat in &config.seating.seats {
            let found = position.of(seat.colour).len();
            let wanted = config.move_limits(Some(seat.colour)).home.len();
            if found != wanted {
                return Err(PositionError::Count {
                    colour: seat.colour,
                    found,
                    wanted,
                });
            }
        }
        Ok(position)
    }

    pub(crate) fn occupied(&self) -> HoleSet {
        self.occupied
    }

    pub(crate) fn of(&self, colour: Colour) -> HoleSet {
        self.coloured[colour as usize]
    }

    #[inline]
    pub(super) fn holds(&self, colour: Colour, hole: Hole) -> bool {
        self.coloured[colour as usize].contains(hole)
    }

    pub(crate) fn piece_at(&self, hole: Hole) -> Option<Piece> {
        let colour = || {
            Colour::ALL
                .into_iter()
                .find(|&colour| self.holds(colour, hole))
        };
        self.occupied.contains(hole).then(colour)
    }

    pub(super) fn put(&mut self, piece: Piece, hole: Hole) {
        self.occupied = self.occupied.with(hole);
        if let Some(colour) = piece {
            self.coloured[colour as usize] = self.of(colour).with(hole);
        }
    }

    pub(super) fn lift(&mut self, piece: Piece, hole: Hole) {
        self.occupied = self.occupied.without(hole);
        if let Some(colour) = piece {
            self.coloured[colour as usize] = self.of(colour).without(hole);
        }
    }

    /// Takes all of a colour's pieces off the board.
    pub(super) fn clear(&mut self, colour: Colour) {
        self.occupied = self.occupied - std::mem::take(&mut self.coloured[colour as usize]);
    }

    /// Carries out a legal move that leaves every other piece where it is.
    #[inline]
    pub(crate) fn shift(&mut self, colour: Colour, from: Hole, to: Hole) {
        self.occupied.shift(from, to);
        self.coloured[colour as usize].shift(from, to);
    }

    /// Carries out any legal move.
    pub(crate) fn apply(&mut self, mv: &Move) {
        self.lift(mv.piece(), mv.start());
        for swap in mv.swaps() {
            if let Some(Some(rival)) = self.piece_at(swap.from) {
                self.shift(rival, swap.from, swap.to);
            }
        }
        self.occupied = self.occupied - mv.captured();
        self.put(mv.piece(), mv.end());
    }

    /// Reverses [`apply`](Self::apply). With any but the last move the result means nothing.
    pub(super) fn take_back(&mut self, mv: &Move) {
        self.lift(mv.piece(), mv.end());
        for swap in mv.swaps().iter().rev() {
            if let Some(Some(rival)) = self.piece_at(swap.to) {
                self.shift(rival, swap.to, swap.from);
            }
        }
        self.occupied = self.occupied | mv.captured();
        self.put(mv.piece(), mv.start());
    }

    /// A 64-bit hash of this position and `seed`.
    pub(crate) fn hash_with(&self, seed: u64) -> u64 {
        let each = self.coloured.iter().zip(1..);
        let coloured = each.filter(|(holes, _)| !holes.is_empty());
        coloured.fold(self.occupied.hash_with(seed), |hash, (holes, colour)| {
            holes.hash_with(hash ^ colour)
        })
    }
}
