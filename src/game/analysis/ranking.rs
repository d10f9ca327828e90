//! The best few moves of a race.

use super::Analyst;
use super::effort::Budget;
use super::gauge::MOVE;
use super::lookahead::{Lookahead, Stride};
use super::race::Count;
use crate::game::play::{Game, Move, Player};
use crate::game::rules::Blocked;
use std::cmp::Reverse;

/// So many moves are searched in full, chosen by a search of `SIFTING` turns.
const FINALISTS: usize = 10;
const SIFTING: u32 = 3;

/// More moves than this of one piece are not looked at. Only chains of swaps come near it.
const MOST_OF_A_PIECE: usize = 500;

/// With at most this many moves to go, they are a truer measure than the ground gained.
const HOME_STRAIGHT: usize = 14;

/// A move, and what it gains.
#[derive(Clone, Debug)]
pub(crate) struct Rated {
    pub mv: Move,
    /// The rows by which it advances; in Capture, the pieces that it takes.
    pub gain: i8,
    /// By how many tenths of a move it seems worse than the best.
    pub behind: u32,
    /// The player's moves to go after it, in the home straight.
    pub to_go: Option<Count>,
    /// The reply expected from the player who is then to move.
    pub reply: Option<Move>,
}

/// Weighs the turns that the player to move could take.
pub(super) struct Scales<'a> {
    analyst: &'a Analyst<'a>,
    game: &'a Game,
    budget: Budget,
    mover: Player,
    lookahead: Lookahead<'a>,
    /// In the home straight: the first move of each colour's way home, where it is legal.
    straight: Option<Vec<Move>>,
}

/// What a turn is worth. Only differences mean anything.
pub(super) struct Weight {
    /// In the gauges' units.
    pub worth: i32,
    pub to_go: Option<Count>,
    reply: Option<Stride>,
}

/// A difference of worths in tenths of a move.
pub(super) fn tenths(difference: i32) -> u32 {
    (10 * difference.max(0) + MOVE / 2).unsigned_abs() / MOVE.unsigned_abs()
}

/// So many tenths of a move in words: `1 move`, `0.4 moves`.
pub(crate) fn moves(tenths: u32) -> String {
    let plural = if tenths == 10 { "" } else { "s" };
    format!("{} move{plural}", f64::from(tenths) / 10.0)
}

impl<'a> Scales<'a> {
    /// There are none once the game is over.
    pub(super) fn new(analyst: &'a Analyst<'_>, game: &'a Game, budget: Budget) -> Option<Self> {
        let mover = game.due()?;
        let colours = game.colours_of(mover);
        // Moves to go know nothing of a blocker, which matters unless a swap can remove it.
        let is_clear = |&colour: &_| {
            game.blockers(colour).is_empty() || game.rules().blocked() == Blocked::Swap
        };
        let away = |&colour: &_| (game.position().of(colour) - game.home(colour)).len();
        let ways = || {
            let way = |&colour: &_| analyst.way(game, colour, budget.narrow);
            colours.iter().map(way).collect::<Option<Vec<_>>>()
        };
        let may_be_near = colours.iter().map(away).sum::<usize>() <= HOME_STRAIGHT;
        let ways = (may_be_near && colours.iter().all(is_clear)).then(ways);
        let straight = ways
            .flatten()
            .filter(|ways| ways.iter().map(|way| way.line.len()).sum::<usize>() <= HOME_STRAIGHT)
            .map(|ways| {
                let firsts = ways.iter().filter_map(|way| way.line.first());
                let ends = firsts.map(|path| [path[0], path[path.len() - 1]]);
                ends.filter_map(|ends| game.judge(None, &ends).ok())
                    .collect()
            });
        Some(Self {
            analyst,
            game,
            budget,
            mover,
            lookahead: Lookahead::new(analyst, game, mover),
            straight,
        })
    }

    fn after(&self, mv: &Move) -> Game {
        let mut after = self.game.clone();
        let played = after.play_move(mv);
        debug_assert!(played.is_ok());
        after
    }

    /// The moves that deserve a full search.
    pub(super) fn finalists(&self) -> Vec<Move> {
        let origins = self.game.movable();
        let mut moves: Vec<Move> = origins
            .flat_map(|origin| self.game.moves_from(origin, MOST_OF_A_PIECE))
            .collect();
        moves.sort_by_cached_key(|mv| {
            let mut after = *self.game.position();
            after.apply(mv);
            let is_way_home = self.straight.iter().flatten().any(|first| first == mv);
            let (worth, _) = self.lookahead.worth(&after, SIFTING);
            Reverse((is_way_home, worth, self.game.advance(mv)))
        });
        moves.truncate(FINALISTS);
        moves
    }

    pub(super) fn weigh_move(&self, mv: &Move) -> Weight {
        self.weigh(&self.after(mv))
    }

    /// Weighs the turn that leads to `after`.
    pub(super) fn weigh(&self, after: &Game) -> Weight {
        let (ground, reply) = self.lookahead.worth(after.position(), self.budget.turns);
        let count = |_| self.analyst.count(after, self.mover, self.budget.narrow);
        let to_go = self.straight.as_ref().and_then(count);
        let worth = match to_go {
            // The ground gained only parts moves that leave as many to go.
            Some(count) => (ground / 16).clamp(-MOVE / 3, MOVE / 3) - MOVE * count.moves as i32,
            None if self.straight.is_some() => -MOVE * 2 * HOME_STRAIGHT as i32,
            None => ground,
        };
        Weight {
            worth,
            to_go,
            reply,
        }
    }

    fn rate(&self, mv: Move, weight: Weight, best: i32) -> Rated {
        let after = self.after(&mv);
        let reply = |it: Stride| after.judge(Some(it.colour), &[it.from, it.to]).ok();
        Rated {
            gain: self.game.advance(&mv),
            behind: tenths(best - weight.worth),
            to_go: weight.to_go,
            reply: weight.reply.and_then(reply),
            mv,
        }
    }
}

impl Analyst<'_> {
    /// The best moves of a race for the player to move, the best first.
    pub(crate) fn best_moves(&self, game: &Game) -> Vec<Rated> {
        let Some(scales) = Scales::new(self, game, self.budget) else {
            return Vec::new();
        };
        let moves = scales.finalists();
        let weights = self.share(&moves, |mv| scales.weigh_move(mv));
        let mut weighed: Vec<_> = moves.into_iter().zip(weights).collect();
        weighed.sort_by_key(|(_, weight)| Reverse(weight.worth));
        let best = weighed.first().map_or(0, |(_, weight)| weight.worth);
        let rate = |(mv, weight)| scales.rate(mv, weight, best);
        weighed.into_iter().map(rate).collect()
    }
}
