//! Who is ahead in a game, which moves are best, and where it was lost.
//!
//! The measure is *moves to go*: the fewest that a colour would need alone on the board. Every rule
//! comes from `play`, and every search is bounded by a count of positions, never by the clock.

mod analyser;
mod beam_search;
mod captures;
mod effort;
mod endgame_table;
mod heuristic;
mod lookahead;
mod race;
mod ranking;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use analyser::{Analyser, PositionAnalysis, ProgressListener};
pub(crate) use effort::Effort;
pub(crate) use race::{Caveat, ColourToGo, MovesToGo, RaceStatus, SideToGo};
pub(crate) use ranking::RatedMove;
pub(crate) use review::{GameReview, Mistake, RaceSnapshot};
