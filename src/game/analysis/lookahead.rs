//! What a move is worth once the rivals have replied: alpha-beta over the gauges' costs.
//!
//! The mover and the rivals take turns. With several rivals only the one with the best reply
//! moves, which sees as far ahead for six as for two. Swaps are seen in the first move only.

use super::Analyst;
use super::gauge::{Gauge, MOVE};
use crate::game::board::{Colour, Hole};
use crate::game::play::{Course, Game, Player, Position};
use std::cmp::Reverse;

/// Of the moves in a position, so many of those that gain most at once are followed up.
const BREADTH: usize = 12;

/// What getting home is worth beyond the ground gained.
const ARRIVAL: i32 = 2 * MOVE;

/// More than any line is worth.
const UNBOUNDED: i32 = i32::MAX / 2;

struct Runner<'a> {
    colour: Colour,
    course: &'a Course,
    gauge: &'a Gauge,
}

/// Those who share every other turn of the search.
struct Alliance<'a> {
    runners: Vec<Runner<'a>>,
    /// Their gains are divided by this, since one rival of several matters less than the only one.
    share: i32,
}

/// A move that swaps with nothing, and what it gains at once.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    gain: i32,
    pub colour: Colour,
    pub from: Hole,
    pub to: Hole,
}

pub(super) struct Lookahead<'a> {
    game: &'a Game,
    /// The mover, and the rivals who still play.
    parties: [Alliance<'a>; 2],
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(analyst: &'a Analyst<'_>, game: &'a Game, mover: Player) -> Self {
        let side = |player| game.side_of(game.colour_of(player));
        let is_rival = |&player: &Player| game.is_playing(player) && side(player) != side(mover);
        let party = |players: Vec<Player>| {
            let colours = players.iter().flat_map(|&player| game.colours_of(player));
            let runner = |&colour: &Colour| {
                let (course, gauge) = (game.course(colour), analyst.gauge(colour)?);
                Some(Runner {
                    colour,
                    course,
                    gauge,
                })
            };
            Alliance {
                runners: colours.filter_map(runner).collect(),
                share: players.len().clamp(1, 2) as i32,
            }
        };
        let rivals = game.players().filter(is_rival).collect();
        Self {
            game,
            parties: [party(vec![mover]), party(rivals)],
        }
    }

    /// What the mover gains on the rivals in `turns` turns, of which the first leads to `after`.
    ///
    /// It comes with the best reply, if the search is long enough to have one.
    pub(super) fn worth(&self, after: &Position, turns: u32) -> (i32, Option<Stride>) {
        let gained = |party: &Alliance<'_>| {
            let cost = |runner: &Runner<'_>, position: &Position| {
                let is_home = self.game.is_home_in(position, runner.colour);
                runner.gauge.tally(position.of(runner.colour)).cost() - ARRIVAL * i32::from(is_home)
            };
            let runners = party.runners.iter();
            let each =
                runners.map(|runner| cost(runner, self.game.position()) - cost(runner, after));
            each.sum::<i32>() / party.share
        };
        let (later, reply) = self.search(&mut { *after }, 1, turns - 1, -UNBOUNDED, UNBOUNDED);
        (
            gained(&self.parties[0]) - gained(&self.parties[1]) - later,
            reply,
        )
    }

    /// The most that a party can gain on the other from here, and by which move.
    fn search(
        &self,
        position: &mut Position,
        party: usize,
        turns: u32,
        alpha: i32,
        beta: i32,
    ) -> (i32, Option<Stride>) {
        if turns == 0 {
            return (0, None);
        }
        let after = |position: &mut Position, gain: i32, alpha: i32| {
            gain - self
                .search(position, 1 - party, turns - 1, gain - beta, gain - alpha)
                .0
        };
        let strides = self.strides(position, &self.parties[party], turns == 1);
        if strides.is_empty() {
            // A turn that is no longer needed is as good as a move.
            let (runners, share) = (&self.parties[party].runners, self.parties[party].share);
            let is_home = |runner: &Runner<'_>| self.game.is_home_in(position, runner.colour);
            let spare = if runners.iter().all(is_home) { MOVE } else { 0 };
            return (after(position, spare / share, alpha), None);
        }
        let mut best = (-UNBOUNDED, None);
        for stride in strides {
            position.shift(stride.colour, stride.from, stride.to);
            let worth = after(position, stride.gain, alpha.max(best.0));
            position.shift(stride.colour, stride.to, stride.from);
            if worth > best.0 {
                best = (worth, Some(stride));
            }
            if worth >= beta {
                break;
            }
        }
        best
    }

    /// The moves to follow up, those that gain most first. For the `last` turn one is enough.
    fn strides(&self, position: &Position, party: &Alliance<'_>, last: bool) -> Vec<Stride> {
        let (mut strides, occupied) = (Vec::with_capacity(64), position.occupied());
        let racing = |runner: &&Runner<'_>| !self.game.is_home_in(position, runner.colour);
        for &Runner {
            colour,
            course,
            gauge,
        } in party.runners.iter().filter(racing)
        {
            let (pieces, gaps) = (position.of(colour), course.home - occupied);
            let tally = gauge.tally(pieces);
            let arrives = |from, to| {
                gaps.without(to).is_empty() && {
                    let mut after = *position;
                    after.shift(colour, from, to);
                    self.game.is_home_in(&after, colour)
                }
            };
            pieces.for_each(gauge.board, |from| {
                let cost_at = gauge.moving(tally, from);
                course.targets(from, occupied).for_each(gauge.board, |to| {
                    let gain = tally.cost() - cost_at(to) + ARRIVAL * i32::from(arrives(from, to));
                    let gain = gain / party.share;
                    strides.push(Stride {
                        gain,
                        colour,
                        from,
                        to,
                    });
                });
            });
        }
        let count = strides.len().min(if last { 1 } else { BREADTH });
        let order = |stride: &Stride| (Reverse(stride.gain), stride.from, stride.to);
        if count < strides.len() {
            strides.select_nth_unstable_by_key(count - 1, order);
            strides.truncate(count);
        }
        strides.sort_unstable_by_key(order);
        strides
    }
}
