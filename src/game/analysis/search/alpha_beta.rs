//! Alpha-beta search with a transposition table.
//!
//! Of several rivals who move in a row, only the one with the best reply moves, so the search sees
//! as far for six as for two. The less a turn promises at once, the less deeply it is searched. Matches chose the numbers.

use super::limits::{NodeCounter, Stopped};
use super::score::{self, INFINITY};
use super::scorer::{Node, Scorer};
use super::turns::{CHAINS_PER_PIECE, Turns};
use crate::game::analysis::evaluation::MOVE;
use crate::game::play::{Game, Move, Player};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use std::mem::replace;

/// Depths count turns in these units, so that a turn can be searched a part of a turn less deeply.
pub(super) const TURN: i32 = 16;

/// The depth that a turn loses for each move by which it promises less than the best turn, for each
/// move by which it promises less than is certain already, and each time that its rank doubles.
const DEPTH_PER_MOVE_BEHIND: i32 = 3 * TURN;
const DEPTH_PER_MOVE_BELOW_ALPHA: i32 = 6 * TURN;
const DEPTH_PER_DOUBLING: i32 = 3 * TURN / 4;

/// A position is not searched if its best turn promises this much more than is needed, and more for each turn of depth.
const SAFE_MARGIN: i32 = 3 * MOVE / 5;
const SAFE_MARGIN_PER_TURN: i32 = MOVE / 12;

/// When the table holds so many positions, it drops the shallower half.
const MAX_TABLE_ENTRIES: usize = 900_000;

#[derive(Clone, Copy)]
struct TableEntry {
    /// From [`score::to_stored`].
    score: i32,
    depth: i32,
    is_lower_bound: bool,
    is_upper_bound: bool,
    best_turn: u16,
}

/// The scores between which a search must be exact.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

pub(super) struct AlphaBeta<'a> {
    pub scorer: Scorer<'a>,
    /// The hashes of the game's earlier positions, and of those on the way from the root.
    pub earlier: HashSet<u64>,
    path: Vec<u64>,
    table: HashMap<u64, TableEntry>,
}

impl Window {
    /// Asks only whether a score is above `alpha`.
    pub(super) fn above(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }
}

impl<'a> AlphaBeta<'a> {
    pub(super) fn new(scorer: Scorer<'a>, root: &Game, earlier: &[u64]) -> Self {
        Self {
            scorer,
            earlier: earlier.iter().copied().collect(),
            path: vec![root.position_hash()],
            table: HashMap::default(),
        }
    }

    /// The depth lost by the turn at `rank`, from 0, where the best promises `top` and `alpha` is certain.
    pub(super) fn reduction(&self, rank: usize, promise: i32, top: i32, alpha: i32) -> i32 {
        if rank == 0 || score::is_finish(top) {
            return 0;
        }
        // Only learned scores are true enough to compare across depths.
        let is_comparable = self.scorer.evaluator.is_duel() && !score::is_finish(alpha);
        let below_alpha = if is_comparable {
            (alpha - promise).max(0)
        } else {
            0
        };
        let behind = (top - promise).min(score::PLACE) * DEPTH_PER_MOVE_BEHIND
            + below_alpha.min(score::PLACE) * DEPTH_PER_MOVE_BELOW_ALPHA;
        let quarter_doublings = (rank as u64 + 1).pow(4).ilog2() as i32;
        behind / MOVE + quarter_doublings * DEPTH_PER_DOUBLING / 4
    }

    /// The score for `mover` of the turn that led to `node`.
    pub(super) fn score_after(
        &mut self,
        node: &Node,
        mover: Player,
        depth: i32,
        window: Window,
        counter: &mut NodeCounter<'_>,
    ) -> Result<i32, Stopped> {
        if let Some(score) = self.scorer.final_score(node, mover) {
            return Ok(score);
        }
        let game = &node.game;
        let hash = game.position_hash();
        if self.path.contains(&hash) || self.earlier.contains(&hash) {
            return Ok(self.scorer.repetition_score(node, mover));
        }
        let Some(due) = game.due().filter(|_| depth > 0) else {
            return Ok(self.scorer.static_score(node, mover));
        };
        let sign = self.scorer.sign(game, due) * self.scorer.sign(game, mover);
        let (one, other) = (sign * window.alpha, sign * window.beta);
        let window = Window {
            alpha: one.min(other),
            beta: one.max(other),
        };
        self.path.push(hash);
        let score = self.search_each_rival(node, due, hash, depth, window, counter);
        self.path.pop();
        Ok(sign * score?)
    }

    /// As `search`, but where several rivals move in a row, the best turn that any of them has.
    fn search_each_rival(
        &mut self,
        node: &Node,
        mover: Player,
        hash: u64,
        depth: i32,
        window: Window,
        counter: &mut NodeCounter<'_>,
    ) -> Result<i32, Stopped> {
        let best = self.search(node, mover, hash, depth, window, counter)?;
        let next = node.game.coming_players().nth(1);
        let Some(next) = next.filter(|&next| {
            best < window.beta && self.scorer.share_a_turn(&node.game, mover, next)
        }) else {
            return Ok(best);
        };
        let mut node = node.clone();
        node.game.skip_turn();
        let window = Window {
            alpha: window.alpha.max(best),
            ..window
        };
        Ok(best.max(self.search_each_rival(
            &node,
            next,
            node.game.position_hash(),
            depth,
            window,
            counter,
        )?))
    }

    /// The score of the best turn for `mover`, who is to move.
    fn search(
        &mut self,
        node: &Node,
        mover: Player,
        hash: u64,
        depth: i32,
        Window { mut alpha, beta }: Window,
        counter: &mut NodeCounter<'_>,
    ) -> Result<i32, Stopped> {
        let ply = self.scorer.ply(&node.game);
        let is_last_turn = depth <= TURN;
        let is_narrow = beta - alpha == 1;
        let own_score = self.scorer.static_score(node, mover);
        let known = (!is_last_turn)
            .then(|| self.table.get(&hash).copied())
            .flatten();
        if let Some(entry) = known.filter(|entry| is_narrow && entry.depth >= depth) {
            let score = score::from_stored(entry.score, own_score, ply);
            if (entry.is_lower_bound && score >= beta) || (entry.is_upper_bound && score <= alpha) {
                return Ok(score);
            }
        }

        let turns = Turns::new(&node.game, hash, CHAINS_PER_PIECE);
        counter.count(turns.cost)?;
        let mut promises = SmallVec::new();
        self.scorer
            .score_turns(node, own_score, &turns, &mut promises);
        let top = promises.iter().copied().max().unwrap_or(own_score);
        let is_safe = top - SAFE_MARGIN - SAFE_MARGIN_PER_TURN * depth / TURN >= beta;
        if is_last_turn
            || (is_narrow && is_safe && self.scorer.evaluator.is_duel() && !score::is_finish(beta))
        {
            return Ok(top);
        }

        let first_alpha = alpha;
        let mut known_turn = known
            .map(|entry| usize::from(entry.best_turn))
            .filter(|&index| index < turns.len());
        let mut best = -INFINITY;
        let mut best_turn = known_turn;
        for rank in 0..turns.len() {
            let index = known_turn
                .take()
                .unwrap_or_else(|| index_of_greatest(&promises));
            let promise = replace(&mut promises[index], -INFINITY);
            let full = depth - TURN;
            let mut reduced = full - self.reduction(rank, promise, top, alpha);
            if rank > 0 && score::is_finish(best) && best < 0 {
                // Any turn may be the one that stops a finish.
                reduced = reduced.max(full.min(2 * TURN));
            } else if rank > 0 && reduced <= 0 && promise <= alpha {
                best = best.max(promise);
                break;
            }
            let child = self.scorer.child(node, mover, turns.get(index));
            let mut score = INFINITY;
            if rank > 0 {
                score = self.score_after(&child, mover, reduced, Window::above(alpha), counter)?;
            }
            if rank == 0 || (score > alpha && (reduced < full || score < beta)) {
                score = self.score_after(&child, mover, full, Window { alpha, beta }, counter)?;
            }
            if score > alpha || best_turn.is_none() {
                best_turn = Some(index);
            }
            best = best.max(score);
            alpha = alpha.max(score);
            if score >= beta {
                break;
            }
        }

        let entry = TableEntry {
            score: score::to_stored(best, own_score, ply),
            depth,
            is_lower_bound: best > first_alpha,
            is_upper_bound: best < beta,
            best_turn: best_turn.unwrap_or(0) as u16,
        };
        self.store(hash, entry);
        Ok(best)
    }

    fn store(&mut self, hash: u64, entry: TableEntry) {
        if self.table.len() >= MAX_TABLE_ENTRIES {
            let mut depths: Vec<i32> = self.table.values().map(|entry| entry.depth).collect();
            let median = *depths.select_nth_unstable(MAX_TABLE_ENTRIES / 2).1;
            self.table.retain(|_, entry| entry.depth > median);
        }
        self.table.insert(hash, entry);
    }

    /// The moves that the table expects from `game` on, as far as the first pass.
    pub(super) fn expected_line(&self, mut game: Game, most: usize) -> Vec<Move> {
        let next = || {
            let hash = game.position_hash();
            let index = usize::from(self.table.get(&hash)?.best_turn);
            let mv = Turns::new(&game, hash, CHAINS_PER_PIECE).moves.get(index)?;
            game.play_move(&mv).map(|_| mv)
        };
        std::iter::from_fn(next).take(most).collect()
    }
}

/// In two passes, since the first then needs no branch.
fn index_of_greatest(scores: &[i32]) -> usize {
    let greatest = scores.iter().copied().max();
    scores
        .iter()
        .position(|&score| Some(score) == greatest)
        .unwrap_or(0)
}
