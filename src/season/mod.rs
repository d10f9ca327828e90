//! Many games at once: who played them, which to select, and what they add up to.
//!
//! It works on records that have been read, and returns data. It never reads input, lays out a
//! report or looks at the clock: the caller gives the present time.

mod checked_game;
mod criteria;
mod fingerprint;
mod players;
mod selection;
mod standings;
mod symmetry;
mod time;

pub(crate) use checked_game::{CheckedGame, GameEnding, GameStatus};
pub(crate) use criteria::Criteria;
pub(crate) use fingerprint::DuplicateRule;
pub(crate) use players::{add_thread_tags, tags_with_players};
pub(crate) use selection::{FilterResult, Selection};
pub(crate) use standings::{GameScores, GroupBy, Scores, Standings};
pub(crate) use time::Timestamp;
