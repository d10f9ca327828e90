//! `sternhalma diff`.

use super::console::{Console, Failure, Status};
use super::reading::{Reading, rule_words};
use super::walk;
use crate::report::comparison::Comparison;
use crate::report::json;
use std::path::PathBuf;

/// Compare a game's outcome under different rulesets
///
/// Each ruleset applies over the record's own rules. One ruleset is compared with those. With
/// none, every single ruling is tried. The exit status is 1 if the outcomes differ.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma diff game.ccn standard ruling-a ruling-b
  sternhalma diff game.ccn \"fast other-points=through\"
  sternhalma diff game.ccn")]
pub(super) struct Diff {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Rulesets to compare; quote one that has several words
    #[arg(value_name = "RULES", value_parser = rule_words)]
    rulesets: Vec<String>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

impl Diff {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::input(&self.file, self.reading.thread, console)?;
        let (mut games, mut differ, mut invalid) = (0, 0, 0);
        self.reading.each_game(&input, console, |game, console| {
            let (comparison, title) = (
                Comparison::new(&game.record, &self.rulesets),
                game.title(&input.name),
            );
            let (is_same, faulty) = (comparison.is_same(), comparison.common_fault());
            games += 1;
            differ += usize::from(!is_same);
            invalid += usize::from(faulty.is_some());
            console.worsen(if is_same && faulty.is_none() {
                Status::Fine
            } else {
                Status::Invalid
            });
            if self.format == Format::Json {
                return console.print(json::comparison(title, &comparison));
            }
            if game.among_others && self.reading.game.is_none() {
                if !is_same || !comparison.remedies.is_empty() {
                    return console.print(format!("{title}: {}", comparison.line()));
                }
                console.terse = true;
                faulty.inspect(|outcome| {
                    console.report_some(outcome, title, |found| found.is_error())
                });
                return Ok(());
            }
            let first = faulty.unwrap_or(&comparison.columns[0].reading.outcome);
            console.report_some(first, title, |found| {
                found.severity() == crate::Severity::Warning || (found.is_error() && is_same)
            });
            // What cannot be read is the same under every ruleset, and its report says all.
            if is_same && game.record.findings.has_errors() {
                return Ok(());
            }
            console.print(format!("{title}: {}", comparison.full(console.screen())))
        })?;
        if games > 1 && self.format == Format::Human {
            let invalid = if invalid > 0 {
                format!(" ({invalid} of them invalid)")
            } else {
                String::new()
            };
            console.print(format!(
                "{games} games: {differ} with different outcomes, {} with the same{invalid}\n",
                games - differ
            ))?;
        }
        Ok(())
    }
}
