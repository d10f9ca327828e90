//! The one search for the best turns: a proof of a short win, then moves to go or alpha-beta.

mod alpha_beta;
mod blocked_home;
mod forced_win;
mod limits;
mod open_race;
mod ranking;
mod root;
mod score;
mod scorer;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use ranking::{RankedTurn, Ranking};

use super::Analyser;
use crate::game::play::{Game, Position};
use limits::NodeCounter;
use root::Root;
use scorer::Scorer;

/// No search goes deeper, in turns.
pub(crate) const MAX_DEPTH: u32 = 100;

/// The most positions for proving a win between two players, and among more, where few proofs succeed.
const MAX_PROOF_NODES: [u64; 2] = [300_000, 20_000];

/// In Capture, a search may try one chain of each piece at its root for so many of its positions.
const NODES_PER_ROOT_CHAIN: u64 = 32;

/// What to search for, and for how long.
#[derive(Clone, Copy)]
pub(crate) struct SearchRequest<'a> {
    /// The hashes of the game's earlier positions.
    pub earlier: &'a [u64],
    pub nodes: u64,
    pub depth: u32,
    /// The most hops of the move that it gives, unless it has no such move.
    pub most_hops: Option<usize>,
    pub should_stop: &'a dyn Fn() -> bool,
    /// Gets the result so far, after each depth.
    pub report: Option<&'a dyn Fn(Ranking)>,
    /// None if only the best turn is wanted.
    pub comparison: Option<ComparedTurns<'a>>,
}

/// Which turns need scores that can be compared.
#[derive(Clone, Copy)]
pub(crate) struct ComparedTurns<'a> {
    /// So many of the best.
    pub best_turns: usize,
    /// The turn that leads to this position.
    pub required: Option<&'a Position>,
    /// The beam width for counting the moves to go after each.
    pub beam_width: usize,
}

impl SearchRequest<'_> {
    /// For the best turn within so many positions, with no earlier position known.
    pub(crate) fn new(nodes: u64) -> Self {
        Self {
            earlier: &[],
            nodes,
            depth: MAX_DEPTH,
            most_hops: None,
            should_stop: &|| false,
            report: None,
            comparison: None,
        }
    }
}

impl Analyser<'_> {
    pub(crate) fn search(&self, game: &Game, request: SearchRequest<'_>) -> Ranking {
        let Some(mover) = game.due() else {
            return Ranking::default();
        };
        let scorer = match blocked_home::only_holds_up(game, mover) {
            true => Scorer::racing_alone(self.plain_evaluator(game), game, mover),
            // The learned weights prepare long chains, which look aimless if they are never played.
            false if request.most_hops.is_some() => {
                Scorer::heeding_rivals(self.plain_evaluator(game), game, mover)
            }
            false => Scorer::heeding_rivals(self.evaluator(game), game, mover),
        };
        let chains = request.nodes.min(self.budget.nodes) / NODES_PER_ROOT_CHAIN;
        let mut root = Root::new(scorer, game, mover, request, chains as usize);

        // A proof that fails must leave enough for the search.
        let proof_nodes = MAX_PROOF_NODES[usize::from(game.playing().count() > 2)];
        let mut counter =
            NodeCounter::new(proof_nodes.min(request.nodes / 4 * 3), request.should_stop);
        _ = root.prove_wins(&mut counter);
        counter.limit = request.nodes;
        if !root.is_settled() && !root.rank_by_moves_to_go(self, &mut counter) {
            _ = root.deepen(&mut counter);
        }
        root.ranking(counter.nodes)
    }
}

/// Alpha-beta alone, with weights in training.
#[cfg(test)]
pub(super) fn search_tree(
    evaluator: &super::evaluation::Evaluator,
    game: &Game,
    request: SearchRequest<'_>,
) -> Option<RankedTurn> {
    let mover = game.due()?;
    let mut root = Root::new(
        Scorer::heeding_rivals(evaluator, game, mover),
        game,
        mover,
        request,
        0,
    );
    _ = root.deepen(&mut NodeCounter::new(request.nodes, request.should_stop));
    root.ranking(0).turns.pop()
}
