//! `sternhalma diff`.

use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::Outcome;
use crate::cli::console::{Console, Failure, Status};
use crate::cli::reading::{Reading, rule_words};
use crate::cli::sweep::{Jobs, Sweep, Vicinity};
use crate::cli::walk;
use crate::write::report::comparison::Comparison;
use crate::write::report::totals::{Changes, Totals};
use crate::write::report::{Screen, Title, json};
use std::path::PathBuf;

/// Compare the outcome of a game, or of many, under different rulesets
///
/// Each ruleset applies over the record's own rules. One ruleset is compared with those. With
/// none, every single ruling is tried. The exit status is 1 if the outcomes differ.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma diff game.ccn standard ruling-a ruling-b
  sternhalma diff game.ccn \"fast other-points=through\"
  sternhalma diff game.ccn
  sternhalma diff season/ ruling-a")]
pub(in crate::cli) struct Diff {
    /// A file or a folder; `-` is standard input
    #[arg(default_value = "-")]
    path: PathBuf,
    /// Rulesets to compare; quote one that has several words
    #[arg(value_name = "RULES", value_parser = rule_words)]
    rulesets: Vec<String>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: DiffFormat,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum DiffFormat {
    Human,
    Json,
}

/// What a thread found in one game.
struct Compared {
    changes: Changes,
    text: Account,
}

/// What to show once the game's title is known.
enum Account {
    Json(json::Untitled),
    /// For one game of many that the rulesets part on, or that other rulings would mend.
    Brief(String),
    /// For one game of many that is the same under all.
    Errors(Vec<Diagnostic>),
    /// For a game by itself: the outcome whose faults to show, and the comparison.
    Full(Box<Outcome>, Option<String>),
}

impl Diff {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let paths = std::slice::from_ref(&self.path);
        let found = walk::inputs(paths, self.reading.thread, console)?;
        let sweep = Sweep {
            inputs: &found.into_iter().map(|it| it.input).collect::<Vec<_>>(),
            reading: &self.reading,
            jobs: self.jobs,
        };
        let (screen, mut totals) = (console.screen(), Totals::default());
        let remarks = sweep.games(
            console,
            |record, vicinity| self.compare(&record, vicinity, screen),
            |title, compared, console| {
                show(title, &compared, console)?;
                totals.add(compared.changes);
                Ok(())
            },
        )?;
        if totals.differing + totals.invalid > 0 {
            console.worsen(Status::Invalid);
        }
        if totals.games > 1 && self.format == DiffFormat::Human {
            console.print(totals.report(screen))?;
            remarks.count_left_out(console);
            remarks.suggest_thread(console);
        }
        Ok(())
    }

    fn compare(&self, record: &Record, vicinity: &Vicinity, screen: Screen) -> Compared {
        let comparison = Comparison::new(record, &self.rulesets);
        let (is_same, faulty) = (comparison.is_same(), comparison.common_fault());
        let text = if self.format == DiffFormat::Json {
            Account::Json(json::comparison(&comparison))
        } else if !vicinity.is_one_of_many {
            // What cannot be read is the same under every ruleset, and its report says all.
            let is_unread = is_same && record.findings.has_errors();
            let first = faulty.unwrap_or(&comparison.trials[0].replayed.outcome);
            let full = (!is_unread).then(|| comparison.full(screen));
            Account::Full(Box::new(first.clone()), full)
        } else if !is_same || !comparison.remedies.is_empty() {
            Account::Brief(comparison.brief(screen))
        } else {
            let found = faulty.into_iter().flat_map(Outcome::diagnostics);
            Account::Errors(found.filter(|it| it.is_error()).cloned().collect())
        };
        Compared {
            changes: Changes::of(&comparison),
            text,
        }
    }
}

fn show(title: Title<'_>, compared: &Compared, console: &mut Console) -> Result<(), Failure> {
    match &compared.text {
        Account::Json(fields) => console.print(fields.titled(title))?,
        Account::Brief(lines) => console.print(format!("{title}\n{lines}"))?,
        Account::Errors(errors) => {
            console.terse = true;
            errors.iter().for_each(|it| console.report(it, title, None));
        }
        Account::Full(outcome, full) => {
            let is_same = compared.changes.is_same;
            console.report_some(outcome, title, |found| {
                found.severity() == Severity::Warning || (found.is_error() && is_same)
            });
            if let Some(full) = full {
                console.print(format!("{title}: {full}"))?;
            }
        }
    }
    Ok(())
}
