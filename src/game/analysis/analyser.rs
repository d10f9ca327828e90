//! The entry point of analysis, with the budget, tables and threads that a game's searches share.

use super::beam_search::BeamSearch;
use super::effort::{Effort, SearchBudget};
use super::evaluation::Evaluator;
use super::heuristic::Heuristic;
use super::{RaceStatus, RatedMove};
use crate::game::board::Colour;
use crate::game::play::Game;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::OnceLock;

pub(crate) trait ProgressListener: Sync {
    fn searches_added(&self, count: usize);
    fn search_finished(&self);
}

/// Analyses positions of the game that it was made for. Its tables do not fit any other game.
pub(crate) struct Analyser<'a> {
    pub(super) budget: SearchBudget,
    /// For each colour with a home.
    heuristics: [Option<Heuristic>; 8],
    /// For each colour, made when first needed.
    beam_searches: [OnceLock<BeamSearch>; 8],
    /// Each made when first needed. There is a learned one only for some games.
    learned_evaluator: OnceLock<Option<Evaluator>>,
    plain_evaluator: OnceLock<Evaluator>,
    /// None if the work runs on the calling thread.
    pool: Option<ThreadPool>,
    pub progress: Option<&'a dyn ProgressListener>,
}

pub(crate) struct PositionAnalysis {
    pub race: RaceStatus,
    pub best_moves: Vec<RatedMove>,
    /// Whether every chain was tried. None unless the game is Capture.
    pub tried_all_chains: Option<bool>,
}

impl Analyser<'_> {
    /// The number of `threads` changes no result.
    pub(crate) fn new(game: &Game, effort: Effort, threads: usize) -> Self {
        // A browser has none, and its build then leaves the pool's code out.
        let has_threads = threads > 1 && cfg!(not(target_family = "wasm"));
        let pool = has_threads.then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self {
            budget: effort.budget(),
            heuristics: Colour::ALL.map(|colour| Heuristic::new(game, colour)),
            beam_searches: Default::default(),
            learned_evaluator: OnceLock::new(),
            plain_evaluator: OnceLock::new(),
            pool: pool.and_then(Result::ok),
            progress: None,
        }
    }

    /// `earlier` holds the hashes of the game's earlier positions.
    pub(crate) fn analyse_position(&self, game: &Game, earlier: &[u64]) -> PositionAnalysis {
        let (best_moves, tried_all_chains) = self.best_moves(game, earlier);
        PositionAnalysis {
            race: self.race(game),
            best_moves,
            tried_all_chains: game.is_capture().then_some(tried_all_chains),
        }
    }

    /// How many positions a search may visit at this effort.
    pub(crate) fn usual_nodes(&self) -> u64 {
        self.budget.nodes
    }

    pub(super) fn evaluator(&self, game: &Game) -> &Evaluator {
        let learned = self
            .learned_evaluator
            .get_or_init(|| Evaluator::learned(game));
        learned
            .as_ref()
            .unwrap_or_else(|| self.plain_evaluator(game))
    }

    pub(super) fn plain_evaluator(&self, game: &Game) -> &Evaluator {
        self.plain_evaluator.get_or_init(|| Evaluator::plain(game))
    }

    pub(super) fn heuristic(&self, colour: Colour) -> Option<&Heuristic> {
        self.heuristics[colour as usize].as_ref()
    }

    pub(super) fn beam_search(&self, game: &Game, colour: Colour) -> Option<&BeamSearch> {
        let heuristic = self.heuristic(colour)?;
        let table_size = self.budget.endgame_size;
        let new = || BeamSearch::new(*game.move_limits(colour), heuristic.clone(), table_size);
        Some(self.beam_searches[colour as usize].get_or_init(new))
    }

    /// The result of `work` for each item, in the order of the items.
    pub(super) fn parallel_map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> U + Sync,
    ) -> Vec<U> {
        self.progress.inspect(|bar| bar.searches_added(items.len()));
        let work = |item| {
            let result = work(item);
            self.progress.inspect(|bar| bar.search_finished());
            result
        };
        match &self.pool {
            #[cfg(not(target_family = "wasm"))]
            Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
            _ => items.iter().map(work).collect(),
        }
    }
}
