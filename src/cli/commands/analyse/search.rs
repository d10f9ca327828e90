//! The options of every command that searches, and their progress bar.

use crate::ccn::record::Record;
use crate::ccn::replay::Outcome;
use crate::cli::parallel::{JobsOption, cores};
use crate::game::analysis::{Analyser, Effort, GameReview, ProgressListener};
use crate::game::play::Game;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::time::Duration;

/// A search that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_TEMPLATE: &str = "{spinner} {wide_bar} {pos}/{len} searches";

#[derive(Clone, Copy, clap::Args)]
pub(in crate::cli) struct SearchOptions {
    #[command(flatten)]
    pub effort: EffortOption,
    #[command(flatten)]
    pub jobs: JobsOption,
}

#[derive(Clone, Copy, clap::Args)]
pub(in crate::cli) struct EffortOption {
    /// How many positions to search; the answer is the same on any machine
    #[arg(long, default_value = "normal", ignore_case = true)]
    effort: EffortWord,
}

/// [`Effort`] is public, and clap must stay out of the library's interface.
#[derive(Clone, Copy, clap::ValueEnum)]
enum EffortWord {
    Quick,
    Normal,
    Deep,
}

impl SearchOptions {
    /// Runs `work` on a game's positions, with a bar if it lasts and standard error is a terminal.
    pub(in crate::cli) fn run<T>(self, game: &Game, work: impl FnOnce(&Analyser<'_>) -> T) -> T {
        let threads = self.jobs.threads().min(4 * cores());
        let bar = ProgressBar::hidden();
        bar.set_length(0);
        if let Ok(style) = ProgressStyle::with_template(BAR_TEMPLATE) {
            bar.set_style(style);
        }
        let effort = match self.effort.effort {
            EffortWord::Quick => Effort::Quick,
            EffortWord::Normal => Effort::Normal,
            EffortWord::Deep => Effort::Deep,
        };
        let mut analyser = Analyser::new(game, effort, threads);
        analyser.progress = Some(&bar);
        let result = work(&analyser);
        bar.finish_and_clear();
        result
    }

    /// Reviews a record as far as it is legal.
    pub(in crate::cli) fn review(self, record: &Record, outcome: &Outcome) -> GameReview {
        let games: Vec<Game> = outcome.frames(record).map(|frame| frame.game).collect();
        let review = |start| self.run(start, |analyser| analyser.review(&games));
        games.first().map(review).unwrap_or_default()
    }
}

impl ProgressListener for ProgressBar {
    fn searches_added(&self, count: usize) {
        self.inc_length(count as u64);
    }

    fn search_finished(&self) {
        if self.is_hidden() && self.elapsed() > BAR_DELAY {
            // This target stays hidden unless it is a terminal.
            self.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.inc(1);
    }
}
