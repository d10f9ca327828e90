//! `sternhalma check`.

use super::console::{Console, Failure, MOST_REPORTS, Status};
use super::reading::{Input, Reading, no_such_game};
use super::{parallel, walk};
use crate::diagnostic::text::count;
use crate::input::Batch;
use crate::record::Record;
use crate::replay::{Options, Outcome, replay};
use crate::report::{Title, json, summary};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Replay games, and give each one's standing or say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma check game.ccn
  sternhalma check --rules \"fast ruling-b\" thread.mbox
  sternhalma check --format json archive/")]
pub(super) struct Check {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: Format,
    /// Treat warnings, prose and left-out landings as errors
    #[arg(long)]
    strict: bool,
    /// Report only errors and warnings
    #[arg(short, long)]
    quiet: bool,
    /// List each turn with its message, and each line taken as prose
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A summary of each game, and full reports
    Human,
    /// A line for each game, and one for each report
    Short,
    /// An object for each game, one a line
    Json,
}

/// What a thread found in one game. Only the main thread knows the game's number.
struct Checked {
    is_valid: bool,
    /// What to print after the game's title.
    text: Option<String>,
    /// Kept if it has diagnostics to show.
    outcome: Option<Box<Outcome>>,
}

/// The games of one batch.
struct Part {
    games: Vec<Checked>,
    bytes: usize,
    is_last: bool,
}

#[derive(Default)]
struct Tally {
    /// Games met so far in the current input.
    in_input: usize,
    valid: usize,
    invalid: usize,
    bytes: u64,
}

impl Check {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        console.terse = self.format != Format::Human;
        let inputs: Vec<Input> = walk::inputs(&self.paths, self.reading.thread, console)?
            .into_iter()
            .map(|found| found.input)
            .collect();
        let (overrides, unseen) = (self.reading.overrides(), AtomicBool::new(false));
        let batches = inputs
            .iter()
            .flat_map(|input| self.reading.batches(input).map(move |batch| (input, batch)));
        let work = |(input, batch): (_, io::Result<(Batch, bool)>)| {
            let part = batch.map(|(mut batch, is_last)| {
                let mut invalid = 0;
                let check = |record| {
                    let is_past_cap = invalid >= MOST_REPORTS && self.reading.game.is_none();
                    let checked = self.check(
                        &record,
                        (is_past_cap || unseen.load(Relaxed)) && self.format != Format::Json,
                    );
                    invalid += usize::from(!checked.is_valid);
                    checked
                };
                let games = batch.records(&overrides).map(check).collect();
                Part {
                    games,
                    bytes: batch.size(),
                    is_last,
                }
            });
            (input, part)
        };
        let (mut tally, mut bar_due) = (
            Tally::default(),
            Some(Instant::now() + Duration::from_millis(400)),
        );
        let result = parallel::in_order(self.jobs, batches, work, |(input, part): (&Input, _)| {
            match part {
                Ok(part) => self.show(part, &input.name, &mut tally, console)?,
                Err(error) => {
                    console.unreadable(&input.name, &error);
                    tally.in_input = 0;
                }
            }
            unseen.store(console.is_full(), Relaxed);
            if bar_due.take_if(|due| *due < Instant::now()).is_some() && io::stderr().is_terminal()
            {
                console.progress = Some(progress_bar(&inputs));
            }
            if let Some(bar) = &console.progress {
                bar.set_message(count(tally.valid + tally.invalid, "game"));
                bar.set_position(tally.bytes);
            }
            Ok(())
        });
        console
            .progress
            .take()
            .inspect(|bar| bar.finish_and_clear());
        result?;
        let Tally { valid, invalid, .. } = tally;
        if valid + invalid > 1 && !self.quiet && self.format != Format::Json {
            console.print(format!(
                "{} games: {valid} valid, {invalid} invalid\n",
                valid + invalid
            ))?;
        }
        Ok(())
    }

    /// With `unseen`, the run has shown all the errors that it will.
    fn check(&self, record: &Record, unseen: bool) -> Checked {
        let outcome = replay(
            record,
            Options {
                strict: self.strict,
                without_advice: unseen,
                ..Options::default()
            },
            |_, _| {},
        );
        let is_valid = outcome.is_valid();
        let text = match self.format {
            Format::Json => (!self.quiet || !is_valid).then(|| json::verdict(record, &outcome)),
            _ if self.quiet => None,
            Format::Short if !self.verbose => Some(summary::short(record, &outcome)),
            Format::Human | Format::Short => Some(summary::full(record, &outcome, self.verbose)),
        };
        let has_reports = self.format != Format::Json && !outcome.diagnostics().is_empty();
        Checked {
            is_valid,
            text,
            outcome: has_reports.then(|| {
                Box::new(if unseen {
                    outcome.without_board()
                } else {
                    outcome
                })
            }),
        }
    }

    fn show(
        &self,
        part: Part,
        file: &str,
        tally: &mut Tally,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let among_others = tally.in_input + part.games.len() > 1 || !part.is_last;
        tally.bytes += part.bytes as u64;
        for Checked {
            is_valid,
            text,
            outcome,
        } in part.games
        {
            tally.in_input += 1;
            if self
                .reading
                .game
                .is_some_and(|chosen| chosen.get() != tally.in_input)
            {
                continue;
            }
            let title = Title {
                file,
                game: tally.in_input,
                among_others,
            };
            *if is_valid {
                &mut tally.valid
            } else {
                &mut tally.invalid
            } += 1;
            console.worsen(if is_valid {
                Status::Fine
            } else {
                Status::Invalid
            });
            match outcome {
                Some(outcome) if self.quiet => console.report_faults(&outcome, title),
                Some(outcome) => console.report_some(&outcome, title, |_| true),
                None => {}
            }
            match text {
                Some(fields) if self.format == Format::Json => {
                    console.print(json::titled(title, &fields))?
                }
                Some(summary) => console.print(format!("{title}: {summary}"))?,
                None => {}
            }
        }
        if part.is_last {
            let games = std::mem::take(&mut tally.in_input);
            if let Some(chosen) = self.reading.game.filter(|chosen| chosen.get() > games) {
                console.carry_on(Err(no_such_game(file, chosen.get(), games)))?;
            }
        }
        Ok(())
    }
}

/// A bar where every input's size is known, and a spinner otherwise.
fn progress_bar(inputs: &[Input]) -> ProgressBar {
    let size = |path: &PathBuf| Some(path.metadata().ok().filter(|it| it.is_file())?.len());
    let (bar, template) = match inputs.iter().flat_map(|input| &input.files).map(size).sum() {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
