//! `sternhalma diff`.

use crate::ccn::diagnostic::Severity;
use crate::ccn::record::Record;
use crate::cli::bulk::{BulkRun, RunContext};
use crate::cli::console::{Console, ExitStatus, Failure};
use crate::cli::parallel::JobsOption;
use crate::cli::read_ahead::ReadAheadOptions;
use crate::cli::reading::{ReadOptions, parse_rule_words};
use crate::cli::value_enums::ReportFormat;
use crate::write::report::diff::{Comparison, DiffReport, DiffTotals};
use crate::write::report::{GameTitle, json};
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
pub(in crate::cli) struct DiffCommand {
    /// A file or a folder; `-` is standard input
    #[arg(default_value = "-")]
    path: PathBuf,
    /// Rulesets to compare; quote one that has several words
    #[arg(value_name = "RULES", value_parser = parse_rule_words)]
    rulesets: Vec<String>,
    /// How to report
    #[arg(long, default_value = "human")]
    format: ReportFormat,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    reading: ReadOptions,
}

impl DiffCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let paths = std::slice::from_ref(&self.path);
        let run = BulkRun::new(
            paths,
            &self.reading,
            self.jobs,
            ReadAheadOptions::default(),
            console,
        )?;
        let screen = console.screen();
        let compare = |record: Record, context: &mut RunContext| {
            let comparison = Comparison::new(&record, &self.rulesets);
            let report = match self.format {
                ReportFormat::Json => DiffReport::Json(json::comparison(&comparison)),
                ReportFormat::Human if context.has_other_games => comparison.brief_report(screen),
                ReportFormat::Human => comparison.full_report(screen),
            };
            (report, DiffTotals::of(&comparison))
        };
        let mut totals = DiffTotals::default();
        let mail = run.for_each_game(console, compare, |title, (report, effects), console| {
            print(title, report, effects.differing == 0, console)?;
            totals.add(effects);
            Ok(())
        })?;
        if totals.differing + totals.invalid > 0 {
            console.raise_status(ExitStatus::Invalid);
        }
        if totals.games > 1 && self.format == ReportFormat::Human {
            console.print(totals.report(screen))?;
            mail.note_left_out(console);
            mail.suggest_thread(console);
        }
        Ok(())
    }
}

fn print(
    title: GameTitle<'_>,
    report: DiffReport,
    is_same: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    match report {
        DiffReport::Json(json) => console.print(json.with_title(title))?,
        DiffReport::Brief(lines) => console.print(format!("{title}\n{lines}"))?,
        DiffReport::Errors(errors) => {
            console.one_line_reports = true;
            for error in &errors {
                console.report(error, title, None);
            }
        }
        DiffReport::Full(outcome, text) => {
            console.report_matching(&outcome, title, |found| {
                found.severity() == Severity::Warning || (found.is_error() && is_same)
            });
            if let Some(text) = text {
                console.print(format!("{title}: {text}"))?;
            }
        }
    }
    Ok(())
}
