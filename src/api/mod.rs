//! Playing, for programs: the public functions that join games, records and notation.
//!
//! It holds no rule of its own, and never reads a stream or lays out a report.

mod annotations;
mod engine;
mod game;
mod record;
mod turns;

pub use engine::{Engine, Search, SearchResult};
pub(crate) use game::{set_up, usual_seats};
pub(crate) use record::ExtendedRecord;
pub use turns::PlayedTurn;
