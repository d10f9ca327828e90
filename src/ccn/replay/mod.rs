//! Playing a record through under its rules, turn by turn.
//!
//! `replayer` hands written turns to a game. `line_checker` adds the checks of one line, `verdict`
//! those of a whole record, and `compare` replays under several rulesets.

mod advice;
mod clock;
pub(crate) mod compare;
mod complete;
pub(crate) mod conditions;
mod fault_rounds;
mod frame;
mod homes;
mod infer_seats;
mod line_checker;
mod mentions;
mod outcome;
mod recent_starts;
mod rename_holes;
mod replayer;
mod result;
mod round_numbers;
mod setup_tags;
mod side_lines;
mod start;
mod unbound_labels;
mod verdict;

pub(crate) use clock::GameClock;
pub(crate) use complete::{complete, complete_from, complete_turn, complete_with_outcome};
pub(crate) use fault_rounds::reading_faults;
pub(crate) use frame::Frame;
pub(crate) use line_checker::{ReplayOptions, refusal_error};
pub(crate) use outcome::InferredFacts;
pub use outcome::Outcome;
pub(crate) use rename_holes::rename;
pub(crate) use replayer::{Replayer, TurnRefusal};
pub(crate) use side_lines::side_lines;
pub(crate) use start::ReplayStart;
pub(crate) use unbound_labels::bind_labels;
pub(crate) use verdict::{replay, replay_watching};

use crate::ccn::record::Tags;
use crate::game::board::Colour;

/// `Red`, `Red (Ana)` or `Red+Green (Ana, Bo)`.
pub(crate) fn named(tags: &Tags, colours: &[Colour]) -> String {
    tags.names().describe(colours)
}
