//! How well the computer plays against a person.

use super::SearchRequest;
use std::fmt;
use std::str::FromStr;

/// From 1 to 5. A level is a set of limits on the one search, so it plays alike on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

/// For each level: the most hops of its move in even and in odd rounds, the turns that it looks
/// ahead, and the positions that it visits.
const LIMITS: [(Option<[usize; 2]>, u32, u64); 5] = [
    (Some([0, 1]), 1, 2_000),
    (Some([2, 2]), 1, 2_000),
    (None, 1, 2_000),
    (None, u32::MAX, 3_000),
    (None, u32::MAX, 400_000),
];

impl Level {
    pub(crate) const USUAL: Self = Self(2);
    pub(crate) const BEST: Self = Self(LIMITS.len() as u8);

    /// The request for a turn in `round`, with no limit above this level's.
    pub(crate) fn limit(self, request: SearchRequest<'_>, round: u32) -> SearchRequest<'_> {
        let (most_hops, depth, nodes) = LIMITS[usize::from(self.0) - 1];
        SearchRequest {
            most_hops: most_hops.map(|by_round| by_round[round as usize % 2]),
            depth: depth.min(request.depth),
            nodes: nodes.min(request.nodes),
            ..request
        }
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim().parse().ok();
        let known = number.filter(|number| (1..=Self::BEST.0).contains(number));
        known.map(Self).ok_or("a level is a number from 1 to 5")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
