//! Who is ahead in a game, which moves are best, and where it was lost.
//!
//! The measure is *moves to go*: the fewest that a colour would need alone on the board. Every rule
//! comes from `game`, and every search is bounded by a count of positions, never by the clock.

mod analyst;
mod annotate;
mod captures;
mod effort;
mod endings;
mod gauge;
mod lookahead;
mod race;
mod ranking;
mod review;
mod solo;
#[cfg(test)]
mod tests;

pub(crate) use analyst::{Analyst, Progress};
pub(crate) use annotate::annotate;
pub(crate) use effort::Effort;
pub(crate) use race::{Caveat, ColourToGo, Count, Race, SideToGo};
pub(crate) use ranking::{Rated, moves};
pub(crate) use review::{Loss, Review, Stage};
