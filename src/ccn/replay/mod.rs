//! Playing a record through under its rules, turn by turn.
//!
//! `referee` is the one stepper. `inspection` lays the checks of a line over it, `verdict` those
//! of a whole record, and `compare` runs several side by side.

mod advice;
mod aliases;
pub(crate) mod compare;
mod complete;
pub(crate) mod conditions;
mod frame;
mod homes;
mod infer;
mod inspection;
mod moments;
mod outcome;
mod referee;
mod rename;
mod result;
mod rounds;
mod setup;
mod side_lines;
mod terms;
mod verdict;

pub(crate) use aliases::bind_aliases;
pub(crate) use complete::{complete, complete_from, complete_with_outcome};
pub(crate) use frame::Frame;
pub(crate) use inspection::{Options, refused};
pub(crate) use moments::reading_faults;
pub(crate) use outcome::Inferred;
pub use outcome::Outcome;
pub(crate) use referee::{Referee, Refusal};
pub(crate) use rename::rename;
pub(crate) use setup::Setup;
pub(crate) use side_lines::side_lines;
pub(crate) use verdict::{each_frame, last_frame, replay};

use crate::ccn::record::Tags;
use crate::game::board::Colour;

/// `Red`, `Red (Ana)` or `Red+Green (Ana, Bo)`.
pub(crate) fn named(tags: &Tags, colours: &[Colour]) -> String {
    tags.cast().named(colours)
}
