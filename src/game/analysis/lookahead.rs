//! The score of a move once the rivals have replied: alpha-beta search over the heuristic costs.
//!
//! The mover and the rivals take turns. With several rivals only the one with the best reply
//! moves, which sees as far ahead for six as for two. Swaps are seen in the first move only.

use super::Analyser;
use super::heuristic::{Heuristic, MOVE_VALUE};
use crate::game::board::{Colour, Hole};
use crate::game::play::{Game, Player, Position};
use std::cmp::Reverse;

/// How many moves of a position are searched: those with the highest immediate gain.
const BREADTH: usize = 12;

/// The score for getting the last piece home, on top of the distance gained.
const ARRIVAL_BONUS: i32 = 2 * MOVE_VALUE;

const INFINITY: i32 = i32::MAX / 2;

/// The mover, or all the rivals together. The two groups take turns in the search.
struct PlayerGroup<'a> {
    /// One for each of the group's colours.
    racers: Vec<&'a Heuristic>,
    /// Scales gains down, since one rival among several matters less than a sole rival.
    gain_divisor: i32,
}

/// A move that swaps with nothing, and what it gains at once.
#[derive(Clone, Copy)]
pub(super) struct CandidateMove {
    gain: i32,
    pub colour: Colour,
    pub from: Hole,
    pub to: Hole,
}

pub(super) struct Lookahead<'a> {
    game: &'a Game,
    /// The mover, and the rivals who still play.
    groups: [PlayerGroup<'a>; 2],
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(analyser: &'a Analyser<'_>, game: &'a Game, mover: Player) -> Self {
        let side = |player| game.side_of(game.colour_of(player));
        let is_rival = |&player: &Player| game.is_playing(player) && side(player) != side(mover);
        let group = |players: Vec<Player>| {
            let colours = players.iter().flat_map(|&player| game.colours_of(player));
            let racer = |&colour: &Colour| analyser.heuristic(colour);
            PlayerGroup {
                racers: colours.filter_map(racer).collect(),
                gain_divisor: players.len().clamp(1, 2) as i32,
            }
        };
        let rivals = game.players().filter(is_rival).collect();
        Self {
            game,
            groups: [group(vec![mover]), group(rivals)],
        }
    }

    /// What the mover gains on the rivals in `turns` turns, of which the first leads to `after`.
    ///
    /// Also returns the best reply, if the search is long enough to have one.
    pub(super) fn score(&self, after: &Position, turns: u32) -> (i32, Option<CandidateMove>) {
        let gained = |group: &PlayerGroup<'_>| {
            let cost = |racer: &Heuristic, position: &Position| {
                let is_home = self.game.is_home_in(position, racer.colour);
                racer.cost(position.of(racer.colour)) - ARRIVAL_BONUS * i32::from(is_home)
            };
            let racers = group.racers.iter();
            let each = racers.map(|racer| cost(racer, self.game.position()) - cost(racer, after));
            each.sum::<i32>() / group.gain_divisor
        };
        let (later, reply) = self.search(&mut { *after }, 1, turns - 1, -INFINITY, INFINITY);
        let score = gained(&self.groups[0]) - gained(&self.groups[1]) - later;
        (score, reply)
    }

    /// The most that a group can gain on the other from here, and by which move.
    fn search(
        &self,
        position: &mut Position,
        group: usize,
        turns: u32,
        alpha: i32,
        beta: i32,
    ) -> (i32, Option<CandidateMove>) {
        if turns == 0 {
            return (0, None);
        }
        let after = |position: &mut Position, gain: i32, alpha: i32| {
            let (loss, _) = self.search(position, 1 - group, turns - 1, gain - beta, gain - alpha);
            gain - loss
        };
        let candidates = self.candidates(position, &self.groups[group], turns == 1);
        if candidates.is_empty() {
            // A group that is already home scores each spare turn as one move.
            let group = &self.groups[group];
            let is_home = |racer: &&Heuristic| self.game.is_home_in(position, racer.colour);
            let spare = MOVE_VALUE * i32::from(group.racers.iter().all(is_home));
            return (after(position, spare / group.gain_divisor, alpha), None);
        }
        let mut best = (-INFINITY, None);
        for candidate in candidates {
            position.shift(candidate.colour, candidate.from, candidate.to);
            let score = after(position, candidate.gain, alpha.max(best.0));
            position.shift(candidate.colour, candidate.to, candidate.from);
            if score > best.0 {
                best = (score, Some(candidate));
            }
            if score >= beta {
                break;
            }
        }
        best
    }

    /// The moves to search, the highest gain first. For the last turn, one is enough.
    fn candidates(
        &self,
        position: &Position,
        group: &PlayerGroup<'_>,
        is_last_turn: bool,
    ) -> Vec<CandidateMove> {
        let mut candidates = Vec::with_capacity(64);
        let occupied = position.occupied();
        for heuristic in &group.racers {
            let colour = heuristic.colour;
            if self.game.is_home_in(position, colour) {
                continue;
            }
            let limits = self.game.move_limits(colour);
            let pieces = position.of(colour);
            let gaps = limits.home - occupied;
            let parts = heuristic.cost_parts(pieces);
            let arrives = |from, to| {
                gaps.without(to).is_empty() && {
                    let mut after = *position;
                    after.shift(colour, from, to);
                    self.game.is_home_in(&after, colour)
                }
            };
            pieces.for_each(heuristic.board, |from| {
                let cost_at = heuristic.cost_after_move(parts, from);
                let targets = limits.targets(from, occupied);
                targets.for_each(heuristic.board, |to| {
                    let gain =
                        parts.cost() - cost_at(to) + ARRIVAL_BONUS * i32::from(arrives(from, to));
                    let gain = gain / group.gain_divisor;
                    candidates.push(CandidateMove {
                        gain,
                        colour,
                        from,
                        to,
                    });
                });
            });
        }
        let count = candidates.len().min(if is_last_turn { 1 } else { BREADTH });
        let order = |mv: &CandidateMove| (Reverse(mv.gain), mv.from, mv.to);
        if count < candidates.len() {
            candidates.select_nth_unstable_by_key(count - 1, order);
            candidates.truncate(count);
        }
        candidates.sort_unstable_by_key(order);
        candidates
    }
}
