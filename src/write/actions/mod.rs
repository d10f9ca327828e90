//! What a player does to a record: start a game, list the moves, add turns, undo, and declare a result.
//!
//! An action replays the record and returns a changed copy, or a `UsageError`. `edit` then saves the copy.

pub(crate) mod add_turns;
pub(crate) mod adjudication;
pub(crate) mod computer;
mod declared_result;
pub(crate) mod end_game;
pub(crate) mod legal_moves;
pub(crate) mod live_game;
pub(crate) mod new_game;
pub(crate) mod thread_record;
pub(crate) mod trim;
pub(crate) mod undo;

use super::edit::RecordFile;
use crate::ccn::notation::write_turn;
use crate::ccn::record::{LineOfPlay, Record};
use crate::read::input::InputSettings;

/// Whether `record` is valid only because of overrides, once it is `saved` as the game at `index` of a file.
pub(crate) fn needs_overrides(record: &Record, saved: &[u8], index: usize) -> bool {
    let is_valid = |game: &Record| game.replay().is_valid();
    let file = RecordFile::new(saved, &InputSettings::default());
    !file.is_ok_and(|file| file.games.get(index).is_some_and(is_valid)) && is_valid(record)
}

/// The turns of a completed line from index `first` on, each with its round, as in `3. G: n12-m11`.
fn numbered_turns(line: &LineOfPlay, first: usize) -> impl Iterator<Item = String> {
    let mut round = line.turns().take(first).rev().find_map(|turn| turn.round);
    (first..line.len()).map(move |index| {
        round = line.turn(index).round.or(round);
        write_turn(line, index, round)
    })
}
