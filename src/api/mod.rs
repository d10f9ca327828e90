//! Playing, for programs: the public functions that join games, records and notation.

mod game;
mod record;
mod turns;

pub use turns::PlayedTurn;
