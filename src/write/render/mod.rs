//! A position as text or as a picture.

pub(crate) mod live;
#[cfg(feature = "png")]
mod png;
mod svg;
mod text;

#[cfg(feature = "png")]
pub(crate) use png::png;
pub(crate) use svg::{Caption, svg};
pub(crate) use text::{Ink, Stroke, board, diagram, ends_with_board, paint};

use crate::game::board::{Colour, Coords, Hole, Point};
use crate::game::play::Game;
use std::fmt;

/// A position, and what to point out in it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub game: &'a Game,
    pub coords: Coords,
    /// A move's path, or a piece's targets.
    pub trail: &'a [Hole],
    /// Holes to put a ring round.
    pub ringed: &'a [Hole],
    /// How many sixths the board is turned clockwise.
    pub sixths: u8,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(game: &'a Game, coords: Coords) -> Self {
        Self {
            game,
            coords,
            trail: &[],
            ringed: &[],
            sixths: 0,
        }
    }

    /// Half-holes right of the centre, and rows below it.
    fn offset(&self, hole: Hole) -> (i8, i8) {
        hole.rotated(self.sixths).offset()
    }

    /// A hole's name; empty where the naming has none.
    fn name(&self, hole: Hole) -> String {
        self.coords
            .name(hole)
            .map(|name| name.to_string())
            .unwrap_or_default()
    }
}

/// What a hole holds: a colour's letter, `X` for a piece of Capture, `#` for a spare peg, or `.`.
pub(crate) fn symbol(game: &Game, hole: Hole) -> char {
    match game.position().piece_at(hole) {
        Some(piece) => piece.map_or('X', Colour::letter),
        None if game.filled_points().contains(hole) => '#',
        None => '.',
    }
}

/// How many sixths of a clockwise turn bring a colour's seat to the bottom, if it has one.
pub(crate) fn sixths_for(game: &Game, colour: Colour) -> Option<u8> {
    let point = game.seating().seat(colour)?.point.or(colour.usual_point());
    Some(point.map_or(0, |point| point.sixths_to(Point::S)))
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&paint(&board(&Scene::new(self, Coords::Grid)), false))
    }
}
