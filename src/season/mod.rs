//! Many games at once: who played them, which to select, and what they add up to.
//!
//! It works on records that have been read, and returns data. It never reads input, lays out a
//! report or looks at the clock: the caller gives the present time.

mod checked_game;
mod criteria;
mod fingerprint;
mod players;
mod repeats;
mod roster;
mod scores;
mod selection;
mod similar_names;
mod standings;
mod symmetry;
mod time;

pub(crate) use checked_game::{CheckedGame, GameEnding, GameStatus};
pub(crate) use criteria::Criteria;
pub(crate) use fingerprint::DuplicateRule;
pub(crate) use players::{add_thread_tags, name_key, tags_with_players};
pub(crate) use repeats::{CopyComparisonKey, RepeatFinder};
pub(crate) use roster::{PlayerAlias, Roster};
pub(crate) use scores::{GameScores, GroupBy, HeadToHead, Scores};
pub(crate) use selection::{FilterResult, Selection};
pub(crate) use similar_names::similar_names;
pub(crate) use standings::{Standings, StandingsRow};
pub(crate) use time::Timestamp;
