//! What the searches of one game share: their budget, tables and threads.

use super::effort::{Budget, Effort};
use super::gauge::Gauge;
use super::solo::Solo;
use crate::game::board::Colour;
use crate::game::play::Game;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::OnceLock;

/// Hears how long work is getting on.
pub(crate) trait Progress: Sync {
    /// So many more pieces of work lie ahead.
    fn expect(&self, pieces: usize);
    /// One of them is done.
    fn advance(&self);
}

/// Analyses the positions of one game, and no other's.
pub(crate) struct Analyst<'a> {
    pub(super) budget: Budget,
    /// For each colour with a home.
    gauges: [Option<Gauge>; 8],
    /// For each colour, made when first needed.
    solos: [OnceLock<Solo>; 8],
    /// None if the system gives no threads.
    pool: Option<ThreadPool>,
    progress: Option<&'a dyn Progress>,
}

impl<'a> Analyst<'a> {
    /// `jobs` defaults to the number of cores, and changes no answer.
    pub(crate) fn new(game: &Game, effort: Effort, jobs: Option<NonZeroUsize>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = jobs.map_or(cores, |jobs| jobs.get().min(4 * cores));
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self {
            budget: effort.budget(),
            gauges: Colour::ALL.map(|colour| Gauge::new(game, colour)),
            solos: Default::default(),
            pool: pool.and_then(Result::ok),
            progress: None,
        }
    }

    pub(crate) fn reporting(self, progress: &'a dyn Progress) -> Self {
        let progress = Some(progress);
        Self { progress, ..self }
    }

    pub(super) fn gauge(&self, colour: Colour) -> Option<&Gauge> {
        self.gauges[colour as usize].as_ref()
    }

    pub(super) fn solo(&self, game: &Game, colour: Colour) -> Option<&Solo> {
        let gauge = self.gauge(colour)?;
        let new = || Solo::new(*game.course(colour), gauge.clone(), self.budget.endings);
        Some(self.solos[colour as usize].get_or_init(new))
    }

    /// The result of `work` for each item, in their order.
    pub(super) fn share<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> U + Sync,
    ) -> Vec<U> {
        self.progress.inspect(|it| it.expect(items.len()));
        let work = |item| {
            let result = work(item);
            self.progress.inspect(|it| it.advance());
            result
        };
        match &self.pool {
            Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
            None => items.iter().map(work).collect(),
        }
    }
}
