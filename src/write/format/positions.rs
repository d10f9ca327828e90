//! A game as lines of JSON to train on, one for each turn.

use crate::ccn::record::Record;
use crate::ccn::replay::Outcome;
use crate::game::board::{Coords, HoleSet};
use crate::game::play::Game;
use std::fmt::Write;

/// Each line lacks its start, `{"game":N,`. `outcome` is that of `record`, and moves are named in `coords`.
pub(super) fn lines(record: &Record, outcome: &Outcome, coords: Coords) -> String {
    let mut lines = String::new();
    let mut board = String::new();
    for (turn, frame) in outcome.frames(record).enumerate() {
        let before = std::mem::replace(&mut board, board_letters(&frame.game));
        let Some(by) = frame.by else { continue };
        let mut places = outcome.places().iter();
        let place = places.find(|place| place.colours().contains(&by));
        let place = place.map_or("null".to_owned(), |place| place.rank().to_string());
        let action = frame.action(coords);
        let by = by.letter();
        // No field holds a user's text, so none needs escaping.
        _ = writeln!(
            lines,
            r#""turn":{turn},"by":"{by}","board":"{before}","move":"{action}","place":{place}}}"#
        );
    }
    lines
}

/// A piece's letter or `.` for each hole in reading order.
pub(crate) fn board_letters(game: &Game) -> String {
    let board = game.rules().board();
    let position = game.position();
    let mut letters = vec![b'.'; usize::from(board.hole_count())];
    let mut mark = |holes: HoleSet, letter: char| {
        holes.for_each(board, |hole| letters[hole.index()] = letter as u8);
    };
    if game.is_capture() {
        mark(position.occupied(), 'X');
    }
    for seat in &game.seating().seats {
        mark(position.of(seat.colour), seat.colour.letter());
    }
    String::from_utf8(letters).unwrap_or_default()
}
