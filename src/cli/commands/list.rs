//! `sternhalma list`.

use crate::ccn::record::Record;
use crate::ccn::replay::{Options, Outcome};
use crate::cli::console::{Console, Failure};
use crate::cli::filter::{self, Faulty, Filter};
use crate::cli::reading::Reading;
use crate::cli::sweep::{Jobs, Sweep, Vicinity};
use crate::cli::walk;
use crate::season::{Judged, Selection, Timestamp};
use crate::write::report::json;
use crate::write::report::listing::{Listing, Row};
use std::path::PathBuf;

/// List games with their players, and who is to move or who has won
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma list league.mbox
  sternhalma list league.mbox --idle 7
  sternhalma list archive/ --player Ana --status over --format csv")]
pub(in crate::cli) struct List {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: ListFormat,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ListFormat {
    /// Columns that fit the terminal
    Table,
    /// For a spreadsheet
    Csv,
    /// An object for each game, one a line, as `check` gives it
    Json,
}

/// What to print once the game's title is known.
enum Listed {
    Row(Row),
    Json(json::Untitled),
}

impl List {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let criteria = self.filter.criteria(&self.paths, &self.reading, console)?;
        let found = walk::inputs(&self.paths, self.reading.thread, console)?;
        let sweep = Sweep {
            inputs: &found.into_iter().map(|it| it.input).collect::<Vec<_>>(),
            reading: &self.reading,
            jobs: self.jobs,
        };
        let options = Options {
            without_advice: self.format != ListFormat::Json,
            ..Options::VERDICT
        };
        let examine = |record: Record, _: &mut Vicinity| {
            let describe = |outcome| self.describe(&record, &outcome, criteria.now);
            criteria.sift(&record, options).map(describe)
        };
        let mut listing = match self.format {
            ListFormat::Csv => Listing::csv(),
            _ => Listing::table(console.screen(), sweep.inputs.len() > 1),
        };
        let (mut selection, mut faulty) = (Selection::default(), Faulty::default());
        let remarks = sweep.games(console, examine, |title, sifted, console| {
            let Some((listed, faults)) = selection.admit(sifted) else {
                return Ok(());
            };
            faulty.add(faults);
            match listed {
                Listed::Json(fields) => console.print(fields.titled(title)),
                Listed::Row(row) => match listing.add(title, row) {
                    Some(page) => console.print(page),
                    None => Ok(()),
                },
            }
        })?;
        console.print(listing.page())?;
        remarks.count_left_out(console);
        filter::account_for(&selection, console);
        faulty.report(console);
        remarks.suggest_thread(console);
        Ok(())
    }

    fn describe(&self, record: &Record, outcome: &Outcome, now: Timestamp) -> (Listed, Faulty) {
        let judged = Judged { record, outcome };
        let listed = match self.format {
            ListFormat::Table => Listed::Row(Row::for_table(judged, now)),
            ListFormat::Csv => Listed::Row(Row::for_csv(judged, now)),
            ListFormat::Json => Listed::Json(json::verdict(judged)),
        };
        (listed, Faulty::of(judged))
    }
}
