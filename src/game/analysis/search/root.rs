//! The turns of the position in which a search begins, ranked at one depth after another.

use super::alpha_beta::{AlphaBeta, TURN, Window};
use super::forced_win::WinProof;
use super::limits::{NodeCounter, Stopped};
use super::score::{self, INFINITY};
use super::scorer::{Node, Scorer};
use super::turns::{CHAINS_PER_PIECE, Turns};
use super::{MAX_DEPTH, RankedTurn, Ranking, SearchRequest};
use crate::game::analysis::evaluation::MOVE;
use crate::game::play::{Game, Player};
use std::cmp::Reverse;

/// Wins in so many of the player's own moves are looked for with no turn left out.
const PROVED_MOVES: usize = 3;

/// The most that a turn gets for gaining at once what another gains later.
const MAX_BONUS: i32 = MOVE / 8;

pub(super) struct Root<'a> {
    pub tree: AlphaBeta<'a>,
    pub node: Node,
    pub mover: Player,
    pub turns: Turns,
    /// Never empty. The first `best_turns` are in order, and the others by when they were last among them.
    pub ranked: Vec<RankedTurn>,
    pub request: SearchRequest<'a>,
    /// How many of the best turns need an exact score.
    best_turns: usize,
    /// The last depth that was searched to its end, in turns.
    pub depth: u32,
}

impl<'a> Root<'a> {
    /// It ranks the turns by what they promise. `chains` of each piece are tried in Capture.
    pub(super) fn new(
        scorer: Scorer<'a>,
        game: &Game,
        mover: Player,
        request: SearchRequest<'a>,
        chains: usize,
    ) -> Self {
        let node = Node::new(scorer.evaluator, game);
        // The first so many chains of a piece have no more hops than that.
        let chains = request.most_hops.unwrap_or(chains.max(CHAINS_PER_PIECE));
        let turns = Turns::new(game, game.position_hash(), chains);
        let own_score = scorer.static_score(&node, mover);
        let mut promises = Default::default();
        scorer.score_turns(&node, own_score, &turns, &mut promises);
        let mut order: Vec<(Reverse<i32>, usize)> =
            promises.into_iter().map(Reverse).zip(0..).collect();
        order.sort_unstable();
        if let Some(most) = request.most_hops {
            let is_short = |&(_, index): &(_, usize)| {
                turns.moves.get(index).is_none_or(|mv| match mv.path() {
                    &[from, to] if from.is_beside(to) => true,
                    path => path.len() - 1 <= most,
                })
            };
            if order.iter().any(is_short) {
                order.retain(is_short);
            }
        }
        let required = request
            .comparison
            .and_then(|comparison| comparison.required);
        let ranked = |(Reverse(promise), index)| RankedTurn {
            is_required: required
                .is_some_and(|position| turns.get(index).after(game).position() == position),
            index,
            promise,
            score: promise,
            estimate: if score::is_finish(promise) {
                own_score
            } else {
                promise
            },
            ..RankedTurn::default()
        };
        Self {
            ranked: order.into_iter().map(ranked).collect(),
            tree: AlphaBeta::new(scorer, game, request.earlier),
            node,
            mover,
            turns,
            best_turns: request
                .comparison
                .map_or(1, |comparison| comparison.best_turns),
            request,
            depth: 0,
        }
    }

    pub(super) fn after(&self, turn: &RankedTurn) -> Game {
        self.turns.get(turn.index).after(&self.node.game)
    }

    /// Whether all that was asked for is a proved win.
    pub(super) fn is_settled(&self) -> bool {
        self.wanted().all(|turn| turn.is_proved_win)
    }

    fn wanted(&self) -> impl Iterator<Item = &RankedTurn> {
        let (best, others) = self.ranked.split_at(self.best_turns.min(self.ranked.len()));
        best.iter()
            .chain(others.iter().filter(|turn| turn.is_required))
    }

    /// Puts first the turns that win soonest by force.
    pub(super) fn prove_wins(&mut self, counter: &mut NodeCounter<'_>) -> Result<(), Stopped> {
        let game = &self.node.game;
        let mut proof = WinProof::new(game, game.side_of_player(self.mover), counter);
        let mut wins = 0;
        for later_moves in (0..PROVED_MOVES).filter(|_| !game.is_capture()) {
            let later_turns = later_moves * game.playing().count();
            let unproved = wins..self.ranked.len();
            for at in unproved {
                let turn = &mut self.ranked[at];
                let is_wanted = wins < self.best_turns || turn.is_required;
                if is_wanted && proof.wins_after(game, self.turns.get(turn.index), later_turns)? {
                    turn.is_proved_win = true;
                    turn.score = score::win(later_turns as i32 + 1);
                    self.depth = later_turns as u32 + 1;
                    self.ranked[wins..=at].rotate_right(1);
                    wins += 1;
                }
            }
        }
        Ok(())
    }

    /// Searches one turn deeper at a time, until the limit or until a finish is well within the depth.
    pub(super) fn deepen(&mut self, counter: &mut NodeCounter<'_>) -> Result<(), Stopped> {
        for depth in 1..=self.request.depth.clamp(1, MAX_DEPTH) {
            // Scores of different depths cannot be compared, so there a stop undoes the last depth.
            let before = self.request.comparison.map(|_| self.ranked.clone());
            if let Err(stopped) = self.search_to(depth as i32 * TURN, counter) {
                self.ranked = before.unwrap_or_else(|| std::mem::take(&mut self.ranked));
                return Err(stopped);
            }
            self.depth = depth;
            self.request
                .report
                .inspect(|report| report(self.ranking(counter.nodes)));
            let is_final = |turn: &RankedTurn| {
                turn.finish()
                    .is_some_and(|turns| 2 * turns.unsigned_abs() + 4 <= depth)
            };
            if self.wanted().all(is_final) {
                break;
            }
        }
        Ok(())
    }

    /// Scores the turns at one depth. A turn moves up only once it has beaten those before it.
    fn search_to(&mut self, depth: i32, counter: &mut NodeCounter<'_>) -> Result<(), Stopped> {
        let Self {
            tree,
            node,
            ranked,
            mover,
            ..
        } = self;
        let wall_cost = tree.scorer.wall_cost(&node.game);
        let own_score = tree.scorer.static_score(node, *mover);
        let top = ranked.iter().map(|turn| turn.promise).max().unwrap_or(0);
        for at in 0..ranked.len() {
            let RankedTurn {
                promise,
                index,
                is_required,
                is_proved_win,
                ..
            } = ranked[at];
            let needs_score = at < self.best_turns || is_required;
            let to_beat = if needs_score {
                -INFINITY
            } else {
                ranked[self.best_turns - 1].merit().1
            };
            let full = depth - TURN;
            let reduced = full - tree.reduction(at, promise, top, -INFINITY) * 3 / 4;
            if is_proved_win || (reduced <= 0 && promise + MAX_BONUS < to_beat) {
                continue;
            }
            let child = tree.scorer.child(node, *mover, self.turns.get(index));
            // Without a bonus, what can be done at any time within the depth would be put off for ever.
            let at_once = ((promise - own_score) / 32).clamp(-MAX_BONUS, MAX_BONUS);
            let bonus = at_once + (wall_cost - tree.scorer.wall_cost(&child.game)) / 4;
            let alpha = to_beat - bonus;
            let mut score_within =
                |depth, window| tree.score_after(&child, *mover, depth, window, counter);
            if !needs_score && score_within(reduced, Window::above(alpha))? <= alpha {
                continue;
            }
            let score = score_within(
                full,
                Window {
                    alpha,
                    beta: INFINITY,
                },
            )?;
            if score > alpha {
                let turn = &mut ranked[at];
                (turn.score, turn.bonus) = (score, bonus);
                turn.estimate = if score::is_finish(score) {
                    turn.estimate
                } else {
                    score
                };
                let merit = turn.merit();
                let rank = ranked[..at.min(self.best_turns)]
                    .iter()
                    .position(|other| merit > other.merit());
                ranked[rank.unwrap_or(at)..=at].rotate_right(1);
            }
        }
        Ok(())
    }

    pub(super) fn ranking(&self, nodes: u64) -> Ranking {
        let with_moves = |turn: &RankedTurn| RankedTurn {
            mv: self.turns.moves.get(turn.index),
            replies: self
                .tree
                .expected_line(self.after(turn), self.depth as usize),
            ..turn.clone()
        };
        Ranking {
            turns: self.wanted().map(with_moves).collect(),
            depth: self.depth,
            nodes,
            tried_all_chains: self.turns.tried_all_chains,
        }
    }
}
