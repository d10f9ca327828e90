//! A position as text or as a picture. It never reads input.

pub(crate) mod page_board;
#[cfg(feature = "png")]
mod png;
mod svg;
mod text;

#[cfg(feature = "png")]
pub(crate) use png::png;
pub(crate) use svg::{Caption, escape_markup, svg};
pub(crate) use text::{
    BLANK, StyledChar, TextStyle, board, diagram, ends_with_board, faint, place_in_board,
    to_ansi_text, trim_end, turn_caption,
};

use crate::ccn::replay::Frame;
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
    /// In sixths of a turn, clockwise.
    pub rotation: u8,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(game: &'a Game, coords: Coords) -> Self {
        Self {
            game,
            coords,
            trail: &[],
            ringed: &[],
            rotation: 0,
        }
    }

    /// A frame's position, with the path of the move that led to it.
    pub(crate) fn of_frame(frame: &'a Frame, coords: Coords, rotation: u8) -> Self {
        Self {
            trail: frame.path(),
            rotation,
            ..Self::new(&frame.game, coords)
        }
    }

    /// The board as text, with ANSI styles if `colour` is set.
    pub(crate) fn text(&self, colour: bool) -> String {
        to_ansi_text(&board(self), colour)
    }

    /// How far a hole is from the centre: to the right in half holes, and down in rows.
    fn offset(&self, hole: Hole) -> (i8, i8) {
        hole.rotated(self.rotation).offset()
    }

    /// A hole's name; empty if `coords` gives it none.
    fn name(&self, hole: Hole) -> String {
        let name = self.coords.name(hole);
        name.map(|name| name.to_string()).unwrap_or_default()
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

/// The rotation that brings a colour's seat to the bottom. None if the colour has no seat.
pub(crate) fn rotation_for(game: &Game, colour: Colour) -> Option<u8> {
    let point = game.seating().seat(colour)?.point.or(colour.usual_point());
    Some(point.map_or(0, |point| point.sixths_to(Point::S)))
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Scene::new(self, Coords::Grid).text(false))
    }
}
