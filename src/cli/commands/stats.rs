//! `sternhalma stats`.

use crate::ccn::record::Record;
use crate::ccn::replay::Options;
use crate::cli::console::{Console, Failure};
use crate::cli::filter::{self, Faulty, Filter};
use crate::cli::reading::Reading;
use crate::cli::sweep::{Jobs, Sweep, Vicinity};
use crate::cli::walk;
use crate::season::{Grouping, Judged, Scorecard, Selection, Standings};
use crate::write::report::{json, league};
use std::path::PathBuf;

/// Add up wins, draws, losses and points
///
/// A side scores 1 for each rival placed below it, and a half for each that ties with it.
/// Unfinished and invalid games score nothing, and are counted apart.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma standings league.mbox
  sternhalma standings league.mbox --format bbcode
  sternhalma stats archive/ --by seat --unique")]
pub(in crate::cli) struct Stats {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// What each row stands for
    #[arg(long, value_name = "KEY", default_value = "player", ignore_case = true)]
    by: Grouping,
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: StatsFormat,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StatsFormat {
    /// Columns that fit the terminal
    Table,
    /// For a spreadsheet
    Csv,
    /// An object for each row, one a line
    Json,
    /// For a forum
    #[value(alias = "md")]
    Markdown,
    /// For a forum
    Bbcode,
}

impl Stats {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let criteria = self.filter.criteria(&self.paths, &self.reading, console)?;
        let found = walk::inputs(&self.paths, self.reading.thread, console)?;
        let sweep = Sweep {
            inputs: &found.into_iter().map(|it| it.input).collect::<Vec<_>>(),
            reading: &self.reading,
            jobs: self.jobs,
        };
        let options = Options {
            without_advice: true,
            ..Options::VERDICT
        };
        let examine = |record: Record, _: &mut Vicinity| {
            criteria.sift(&record, options).map(|outcome| {
                let (record, outcome) = (&record, &outcome);
                let judged = Judged { record, outcome };
                (Scorecard::new(judged, self.by), Faulty::of(judged))
            })
        };
        let mut standings = Standings::new(self.by);
        let (mut selection, mut faulty) = (Selection::default(), Faulty::default());
        let remarks = sweep.games(console, examine, |_, sifted, _| {
            if let Some((card, faults)) = selection.admit(sifted) {
                standings.add(card);
                faulty.add(faults);
            }
            Ok(())
        })?;
        self.show(&standings, console)?;
        remarks.count_left_out(console);
        filter::account_for(&selection, console);
        faulty.report(console);
        remarks.suggest_thread(console);
        Ok(())
    }

    fn show(&self, standings: &Standings, console: &mut Console) -> Result<(), Failure> {
        match self.format {
            StatsFormat::Table => console.print(league::table(standings, console.screen())),
            StatsFormat::Csv => console.print(league::csv(standings)),
            StatsFormat::Json => console.print(json::standings(standings)),
            StatsFormat::Markdown => console.print(league::markdown(standings)),
            StatsFormat::Bbcode => console.print(league::bbcode(standings)),
        }?;
        // The other formats end with this count, and these have no room for it.
        let whole = &standings.whole;
        let is_data = matches!(self.format, StatsFormat::Csv | StatsFormat::Json);
        if is_data && whole.unfinished() + whole.invalid > 0 {
            console.note(&league::count_of_games(whole));
        }
        Ok(())
    }
}
