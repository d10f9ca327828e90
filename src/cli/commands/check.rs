//! `sternhalma check`.

use crate::ccn::record::Record;
use crate::ccn::replay::{Options, Outcome, replay};
use crate::cli::console::{Console, Failure, Status};
use crate::cli::reading::Reading;
use crate::cli::sweep::{Jobs, Sweep, Vicinity};
use crate::cli::walk;
use crate::season::Judged;
use crate::write::report::{Title, json, summary};
use std::path::PathBuf;

/// Replay games, and give each one's standing or say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma check game.ccn
  sternhalma check --rules \"fast ruling-b\" thread.mbox
  sternhalma check --format json archive/")]
pub(in crate::cli) struct Check {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: CheckFormat,
    /// Treat warnings, prose and left-out landings as errors
    #[arg(long)]
    strict: bool,
    /// Report only errors and warnings
    #[arg(short, long)]
    quiet: bool,
    /// List each turn with its message, and each line taken as prose
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum CheckFormat {
    /// A summary of each game, and full reports
    Human,
    /// A line for each game, and one for each report
    Short,
    /// An object for each game, one a line
    Json,
}

/// What a thread found in one game.
struct Checked {
    is_valid: bool,
    text: Printout,
    /// Kept if it has diagnostics to show.
    outcome: Option<Box<Outcome>>,
}

/// What to print once the game's title is known.
enum Printout {
    Nothing,
    Summary(String),
    Json(json::Untitled),
}

impl Check {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        console.terse = self.format != CheckFormat::Human;
        let found = walk::inputs(&self.paths, self.reading.thread, console)?;
        let sweep = Sweep {
            inputs: &found.into_iter().map(|it| it.input).collect::<Vec<_>>(),
            reading: &self.reading,
            jobs: self.jobs,
        };
        let (mut games, mut invalid) = (0, 0);
        let remarks = sweep.games(
            console,
            |record, vicinity| self.check(&record, vicinity),
            |title, checked, console| {
                games += 1;
                invalid += usize::from(!checked.is_valid);
                self.show(title, checked, console)
            },
        )?;
        if games > 1 && !self.quiet && self.format != CheckFormat::Json {
            let valid = games - invalid;
            console.print(format!("{games} games: {valid} valid, {invalid} invalid\n"))?;
        }
        // The full summary of each game counts them itself.
        if self.format == CheckFormat::Short && !self.quiet && !self.verbose {
            remarks.count_left_out(console);
        }
        if invalid > 0 {
            console.worsen(Status::Invalid);
            if self.format != CheckFormat::Json {
                remarks.suggest_thread(console);
            }
        }
        Ok(())
    }

    fn check(&self, record: &Record, vicinity: &mut Vicinity) -> Checked {
        let is_json = self.format == CheckFormat::Json;
        let is_shown = is_json || vicinity.may_show_error();
        let options = Options {
            strict: self.strict,
            without_advice: !is_shown,
            ..Options::VERDICT
        };
        let outcome = replay(record, options, |_, _| {});
        let is_valid = outcome.is_valid();
        if !is_valid {
            vicinity.count_error();
        }
        let judged = Judged {
            record,
            outcome: &outcome,
        };
        let text = match self.format {
            CheckFormat::Json if !self.quiet || !is_valid => Printout::Json(json::verdict(judged)),
            _ if self.quiet => Printout::Nothing,
            CheckFormat::Short if !self.verbose => Printout::Summary(summary::short(judged)),
            _ => Printout::Summary(summary::full(judged, self.verbose)),
        };
        let has_reports = !is_json && !outcome.diagnostics().is_empty();
        let outcome = match has_reports {
            // Warnings are counted apart from errors, so a valid game's may still be shown.
            true if is_shown || is_valid => Some(Box::new(outcome)),
            true => Some(Box::new(outcome.without_board())),
            false => None,
        };
        Checked {
            is_valid,
            text,
            outcome,
        }
    }

    fn show(&self, title: Title<'_>, game: Checked, console: &mut Console) -> Result<(), Failure> {
        match game.outcome {
            Some(outcome) if self.quiet => console.report_faults(&outcome, title),
            Some(outcome) => console.report_some(&outcome, title, |_| true),
            None => {}
        }
        match game.text {
            Printout::Nothing => Ok(()),
            Printout::Summary(summary) => console.print(format!("{title}: {summary}")),
            Printout::Json(fields) => console.print(fields.titled(title)),
        }
    }
}
