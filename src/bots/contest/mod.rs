//! A match between engines: the openings, the referee of each game, and the score.

mod referee;
mod score;

pub(crate) use referee::{EngineFault, FinishedGame, Referee};
pub(crate) use score::MatchScore;
