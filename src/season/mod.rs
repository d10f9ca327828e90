//! Many games at once: who played them, which to select, and what they add up to.

mod criteria;
mod fingerprint;
mod judged;
mod players;
mod positions;
mod selection;
mod standings;
mod symmetry;
mod time;

pub(crate) use criteria::Criteria;
pub(crate) use fingerprint::Likeness;
pub(crate) use judged::{Ending, GameStatus, Judged};
pub(crate) use players::{tags_with_players, write_names};
pub(crate) use positions::Positions;
pub(crate) use selection::{Selection, Sifted};
pub(crate) use standings::{Grouping, Scorecard, Scores, Standings};
pub(crate) use time::Timestamp;
