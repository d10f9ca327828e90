//! The options of every command that searches, and the bar that shows how a search gets on.

use crate::game::analysis::{Analyst, Effort, Progress};
use crate::game::play::Game;
use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::num::NonZeroUsize;
use std::time::Duration;

/// A search that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, clap::Args)]
pub(in crate::cli) struct Search {
    /// How many positions to search; the answer is the same on any machine
    #[arg(long, default_value = "normal", ignore_case = true)]
    effort: Effort,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl clap::ValueEnum for Effort {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Quick, Self::Normal, Self::Deep]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Quick => "quick",
            Self::Normal => "normal",
            Self::Deep => "deep",
        }))
    }
}

impl Search {
    /// Runs `work` on a game's positions, with a bar if it lasts and standard error is a terminal.
    pub(in crate::cli) fn run<T>(self, game: &Game, work: impl FnOnce(&Analyst<'_>) -> T) -> T {
        let bar = Bar(ProgressBar::hidden());
        bar.0.set_length(0);
        if let Ok(style) = ProgressStyle::with_template("{spinner} {wide_bar} {pos}/{len} searches")
        {
            bar.0.set_style(style);
        }
        let result = work(&Analyst::new(game, self.effort, self.jobs).reporting(&bar));
        bar.0.finish_and_clear();
        result
    }
}

struct Bar(ProgressBar);

impl Progress for Bar {
    fn expect(&self, pieces: usize) {
        self.0.inc_length(pieces as u64);
    }

    fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            // This target stays hidden unless it is a terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }
}
