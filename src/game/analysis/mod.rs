//! Who is ahead in a game, which moves are best, and where it was lost.
//!
//! The measure is *moves to go*: the fewest that a colour would need alone on the board. Every rule
//! comes from `play`, and every search is bounded by a count of positions, never by the clock.

mod analyser;
mod beam_search;
mod best_moves;
mod effort;
mod endgame_table;
mod evaluation;
mod heuristic;
mod level;
mod race;
mod review;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use analyser::{Analyser, PositionAnalysis, ProgressListener};
pub(crate) use best_moves::RatedMove;
pub use effort::Effort;
pub(crate) use level::{FarthestAdvance, Level};
pub use race::MovesToGo;
pub(crate) use race::{Caveat, ColourToGo, RaceStatus, SideToGo};
pub(crate) use review::{GameReview, Mistake, RaceSnapshot};
pub(crate) use search::{RankedTurn, Ranking, SearchRequest};
