//! How well the computer plays against a person.

use super::SearchRequest;
use crate::game::play::Game;
use crate::game::rules::Hop;
use std::fmt;
use std::str::FromStr;

/// From 1 to 5. A level is a set of limits on the one search, so it plays alike on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

/// The most hops of a move, in each of three rounds running.
type HopLimits = [usize; 3];

/// Any limit on hops, the turns that a level looks ahead, and the positions that it visits.
type Limits = (Option<HopLimits>, u32, u64);

const RACE_LIMITS: [Limits; 5] = [
    (Some([0, 1, 0]), 1, 2_000),
    (Some([2, 2, 2]), 1, 2_000),
    (None, 1, 2_000),
    (None, u32::MAX, 3_000),
    (None, u32::MAX, 400_000),
];

/// In Capture the first move is worth more than a deeper search, so only level 5 looks ahead.
const CAPTURE_LIMITS: [Limits; 5] = [
    RACE_LIMITS[0],
    RACE_LIMITS[1],
    (Some([3, 3, 3]), 1, 2_000),
    RACE_LIMITS[2],
    RACE_LIMITS[4],
];

/// For one colour with short hops, on a slow machine. Each further colour makes a position cost more.
const NODES_IN_A_SECOND: u64 = 800_000;

/// For each player: the most rows that their pieces had advanced before any of their earlier turns.
#[derive(Clone, Copy, Default)]
pub(crate) struct FarthestAdvance([Option<i32>; 8]);

impl FarthestAdvance {
    /// Takes in a position from which a turn is played.
    pub(crate) fn add(&mut self, game: &Game) {
        if let Some(player) = game.due() {
            let farthest = &mut self.0[player.index()];
            *farthest = advance(game).max(*farthest);
        }
    }

    /// Whether the player to move has been as far before. Capture has no advance.
    fn is_held_up(&self, game: &Game) -> bool {
        let farthest = game.due().and_then(|player| self.0[player.index()]);
        farthest.is_some() && advance(game) <= farthest
    }
}

/// The rows towards home of all the pieces of the player to move.
fn advance(game: &Game) -> Option<i32> {
    let of_colour = |&colour| {
        let home = game.home_point(colour)?;
        let pieces = game.position().of(colour).iter(game.rules().board());
        Some(
            pieces
                .map(|hole| i32::from(home.rows_towards(hole)))
                .sum::<i32>(),
        )
    };
    game.colours_of(game.due()?).iter().map(of_colour).sum()
}

impl Level {
    pub(crate) const USUAL: Self = Self(2);
    pub(crate) const BEST: Self = Self(RACE_LIMITS.len() as u8);

    /// The lowest level that looks ahead in a race.
    const LOOKS_AHEAD: Self = Self(4);

    /// The level for the next turn of `game`. Players who never looked ahead would jam each other for ever.
    pub(crate) fn for_turn(self, game: &Game, earlier: &FarthestAdvance) -> Self {
        match earlier.is_held_up(game) {
            true => Self(self.0.max(Self::LOOKS_AHEAD.0)),
            false => self,
        }
    }

    /// The request for the next turn of `game`, with no limit above this level's.
    pub(crate) fn limit<'a>(self, request: SearchRequest<'a>, game: &Game) -> SearchRequest<'a> {
        let limits = match game.is_capture() {
            true => CAPTURE_LIMITS,
            false => RACE_LIMITS,
        };
        let (most_hops, depth, nodes) = limits[usize::from(self.0) - 1];
        let hop_cost = if game.rules().hop() == Hop::Long {
            2
        } else {
            1
        };
        let in_a_second = NODES_IN_A_SECOND / (hop_cost * game.colours().count() as u64);
        SearchRequest {
            most_hops: most_hops.map(|by_round| by_round[game.round() as usize % 3]),
            depth: depth.min(request.depth),
            nodes: nodes.min(in_a_second).min(request.nodes),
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
