//! Where the pieces stand.

use super::table::Table;
use super::{Colour, Move};
use crate::board::{Hole, HoleSet};
use crate::rules::Kind;

/// A piece's colour; Capture's pieces have none.
pub(crate) type Piece = Option<Colour>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    occupied: HoleSet,
    coloured: [HoleSet; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PositionError {
    /// Order Out of Chaos has no opening position.
    Required,
    /// These pieces are not in this game.
    Stranger(Piece),
    Twice(Hole),
    Count {
        colour: Colour,
        found: usize,
        wanted: usize,
    },
    InFilledPoint(Hole),
    OutsideHexagon(Hole),
}

impl Position {
    pub(super) fn opening(table: &Table) -> Result<Self, PositionError> {
        let (board, mut position) = (table.rules.board(), Self::default());
        match table.rules.game() {
            Kind::Chaos => return Err(PositionError::Required),
            Kind::Capture => position.occupied = board.hexagon().without(board.centre()),
            Kind::Race => {
                for seat in &table.seating.seats {
                    let camp = seat
                        .point
                        .map(|point| table.rules.camp(point))
                        .unwrap_or_default();
                    position.coloured[seat.colour as usize] = camp;
                    position.occupied = position.occupied | camp;
                }
            }
        }
        Ok(position)
    }

    pub(super) fn arranged(table: &Table, pieces: &[(Piece, Hole)]) -> Result<Self, PositionError> {
        let (kind, mut position) = (table.rules.game(), Self::default());
        for &(piece, hole) in pieces {
            let belongs = match piece {
                Some(colour) => kind != Kind::Capture && table.players[colour as usize].is_some(),
                None => kind == Kind::Capture,
            };
            if !belongs {
                return Err(PositionError::Stranger(piece));
            } else if position.occupied.contains(hole) {
                return Err(PositionError::Twice(hole));
            } else if table.filled().contains(hole) {
                return Err(PositionError::InFilledPoint(hole));
            } else if kind == Kind::Chaos && !hole.board().hexagon().contains(hole) {
                return Err(PositionError::OutsideHexagon(hole));
            }
            position.put(piece, hole);
        }
        for seat in &table.seating.seats {
            let (found, wanted) = (
                position.of(seat.colour).len(),
                table.range(Some(seat.colour)).home.len(),
            );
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

    pub(crate) fn piece_at(&self, hole: Hole) -> Option<Piece> {
        let colour = || {
            Colour::ALL
                .into_iter()
                .find(|&colour| self.of(colour).contains(hole))
        };
        self.occupied.contains(hole).then(colour)
    }

    #[inline]
    fn put(&mut self, piece: Piece, hole: Hole) {
        self.occupied = self.occupied.with(hole);
        if let Some(colour) = piece {
            self.coloured[colour as usize] = self.of(colour).with(hole);
        }
    }

    #[inline]
    pub(super) fn lift(&mut self, piece: Piece, hole: Hole) {
        self.occupied = self.occupied.without(hole);
        if let Some(colour) = piece {
            self.coloured[colour as usize] = self.of(colour).without(hole);
        }
    }

    /// Moves a rival of `mover` from one hole to another, in its colour's own set.
    #[cold]
    fn shift(&mut self, mover: Colour, from: Hole, to: Hole) {
        for (colour, holes) in Colour::ALL.into_iter().zip(&mut self.coloured) {
            if colour != mover && holes.contains(from) {
                *holes = holes.without(from).with(to);
            }
        }
    }

    /// Carries out a move that the judge has passed, and gives where the pieces of its colour then stand.
    #[inline(always)]
    pub(super) fn apply(&mut self, mv: &Move) -> HoleSet {
        let (start, end) = (mv.start(), mv.end());
        let Some(colour) = mv.piece else {
            self.occupied = (self.occupied.without(start) - mv.taken).with(end);
            return self.occupied;
        };
        let mut occupied = self.occupied.without(start);
        for swap in &mv.swaps {
            self.shift(colour, swap.from, swap.to);
            occupied = occupied.without(swap.from).with(swap.to);
        }
        self.occupied = occupied.with(end);
        let own = self.of(colour).without(start).with(end);
        self.coloured[colour as usize] = own;
        own
    }
}
