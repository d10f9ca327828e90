//! A game as lines of JSON to train on, one for each turn.

use crate::ccn::record::{Action, Record};
use crate::ccn::replay::Outcome;
use crate::game::board::{Coords, HoleSet};
use crate::game::play::Game;
use std::fmt::Write;

/// The lines without their first field, `game`, whose value is known only later.
pub(crate) struct TrainingPositions(String);

impl TrainingPositions {
    /// `outcome` is that of `record`. Moves are named in `coords`.
    pub(crate) fn new(record: &Record, outcome: &Outcome, coords: Coords) -> Self {
        let mut lines = String::new();
        let Some((mut replayer, end)) = outcome.replayer().zip(outcome.game()) else {
            return Self(lines);
        };
        for (turn, written) in (1..=outcome.turns()).zip(record.line.turns()) {
            let before = board_letters(&replayer.game);
            let Ok(by) = replayer.take(record, written) else {
                break;
            };
            let action = match written.action {
                Action::Pass => "pass".to_owned(),
                Action::Resign => "resign".to_owned(),
                _ => coords.spell_path(replayer.last_move().path()),
            };
            let place = end.side_of(by).and_then(|side| end.place_of(side));
            let place = place.map_or("null".to_owned(), |place| place.rank().to_string());
            let by = by.letter();
            // No field holds a user's text, so none needs escaping.
            let _ = write!(lines, r#""turn":{turn},"by":"{by}","board":"{before}","#);
            let _ = writeln!(lines, r#""move":"{action}","place":{place}}}"#);
        }
        Self(lines)
    }

    pub(crate) fn numbered(&self, game: usize) -> String {
        let start = format!(r#"{{"game":{game},"#);
        let lines = self.0.split_inclusive('\n');
        lines.flat_map(|line| [start.as_str(), line]).collect()
    }
}

/// A piece's letter or `.` for each hole in reading order.
fn board_letters(game: &Game) -> String {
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
