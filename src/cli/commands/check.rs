//! `sternhalma check`.

use crate::ccn::record::Record;
use crate::ccn::replay::{GameClock, Outcome, ReplayOptions, replay};
use crate::cli::bulk::{BulkRun, RunContext};
use crate::cli::console::{Console, ExitStatus, Failure};
use crate::cli::parallel::JobsOption;
use crate::cli::read_ahead::ReadAheadOptions;
use crate::cli::reading::ReadOptions;
use crate::season::CheckedGame;
use crate::text::count;
use crate::write::report::{GameTitle, json, summary};
use std::path::PathBuf;

/// Replay games, and give each one's standing or say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma check game.ccn
  sternhalma check --rules \"fast ruling-b\" thread.mbox
  sternhalma check --time-limit 7 games/ league.mbox
  sternhalma check --format json archive/")]
pub(in crate::cli) struct CheckCommand {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: CheckFormat,
    /// Treat warnings, prose and left-out landings as errors
    #[arg(long)]
    strict: bool,
    /// Warn of each turn of a thread that took longer
    #[arg(long, value_name = "DAYS")]
    time_limit: Option<u32>,
    /// Report only errors and warnings
    #[arg(short, long)]
    quiet: bool,
    /// List what became of each move, and each line taken as prose
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    reading: ReadOptions,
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

/// What a worker thread found in one game.
struct CheckResult {
    is_valid: bool,
    /// The turns that `--time-limit` could not judge.
    untimed_turns: usize,
    output: CheckOutput,
    /// Kept only if it has diagnostics to show.
    outcome: Option<Box<Outcome>>,
}

/// What to print for a game once its title is known.
enum CheckOutput {
    Nothing,
    Summary(String),
    Json(json::UntitledJson),
}

impl CheckCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        console.one_line_reports = self.format != CheckFormat::Human;
        let mut games = 0;
        let mut invalid = 0;
        let mut untimed_turns = 0;
        let mail = BulkRun::new(
            &self.paths,
            &self.reading,
            self.jobs,
            ReadAheadOptions::default(),
            console,
        )?
        .for_each_game(
            console,
            |record, context| self.check(&record, context),
            |title, result, console| {
                games += 1;
                invalid += usize::from(!result.is_valid);
                untimed_turns += result.untimed_turns;
                self.print(title, result, console)
            },
        )?;
        if games > 1 && !self.quiet && self.format != CheckFormat::Json {
            let valid = games - invalid;
            console.print(format!("{games} games: {valid} valid, {invalid} invalid\n"))?;
        }
        // A full summary already has a row for the mail that was left out.
        if self.format == CheckFormat::Short && !self.quiet && !self.verbose {
            mail.note_left_out(console);
        }
        if untimed_turns > 0 {
            let turns = count(untimed_turns, "turn");
            console.note(&format!(
                "`--time-limit` passed over {turns} with no dated message at the start or the end"
            ));
        }
        if invalid > 0 {
            console.raise_status(ExitStatus::Invalid);
            if self.format != CheckFormat::Json {
                mail.suggest_thread(console);
            }
        }
        Ok(())
    }

    fn check(&self, record: &Record, context: &mut RunContext) -> CheckResult {
        let is_json = self.format == CheckFormat::Json;
        let shows_errors = is_json || context.may_show_error();
        let options = ReplayOptions {
            strict: self.strict,
            without_advice: !shows_errors,
            time_limit: self.time_limit,
            ..ReplayOptions::default()
        };
        let outcome = replay(record, options);
        let is_valid = outcome.is_valid();
        if !is_valid {
            context.count_error();
        }
        let game = CheckedGame::new(record, &outcome);
        let output = match self.format {
            CheckFormat::Json if !self.quiet || !is_valid => CheckOutput::Json(json::game(game)),
            _ if self.quiet => CheckOutput::Nothing,
            CheckFormat::Short if !self.verbose => CheckOutput::Summary(summary::short(game)),
            _ => CheckOutput::Summary(summary::full(game, self.verbose)),
        };
        let has_reports = !is_json && !outcome.diagnostics().is_empty();
        let outcome = match has_reports {
            // Warnings have a limit of their own, so those of a valid game may still be shown.
            true if shows_errors || is_valid => Some(Box::new(outcome)),
            true => Some(Box::new(outcome.without_board())),
            false => None,
        };
        CheckResult {
            is_valid,
            untimed_turns: self
                .time_limit
                .map_or(0, |_| GameClock::of(record).untimed_turns),
            output,
            outcome,
        }
    }

    fn print(
        &self,
        title: GameTitle<'_>,
        game: CheckResult,
        console: &mut Console,
    ) -> Result<(), Failure> {
        match game.outcome {
            Some(outcome) if self.quiet => console.report_problems(&outcome, title),
            Some(outcome) => console.report_matching(&outcome, title, |_| true),
            None => {}
        }
        match game.output {
            CheckOutput::Nothing => Ok(()),
            CheckOutput::Summary(summary) => console.print(format!("{title}: {summary}")),
            CheckOutput::Json(json) => console.print(json.with_title(title)),
        }
    }
}
