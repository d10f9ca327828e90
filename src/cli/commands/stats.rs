//! `sternhalma stats`.

use crate::cli::console::{Console, Failure};
use crate::cli::query::{Query, QueryOptions};
use crate::season::{GameScores, GroupBy, Standings};
use crate::write::report::{json, league};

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
pub(in crate::cli) struct StatsCommand {
    /// What each row stands for
    #[arg(long, value_name = "KEY", default_value = "player", ignore_case = true)]
    by: GroupBy,
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: StatsFormat,
    #[command(flatten)]
    query: QueryOptions,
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

impl StatsCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let mut standings = Standings::new(self.by);
        let with_advice = false;
        let notes = Query::new(&self.query, console)?.for_each_selected(
            console,
            with_advice,
            |game| GameScores::new(game, self.by),
            |_, scores, _| {
                standings.add(scores);
                Ok(())
            },
        )?;
        self.print(&standings, console)?;
        notes.report(console);
        Ok(())
    }

    fn print(&self, standings: &Standings, console: &mut Console) -> Result<(), Failure> {
        match self.format {
            StatsFormat::Table => console.print(league::table(standings, console.screen())),
            StatsFormat::Csv => console.print(league::csv(standings)),
            StatsFormat::Json => console.print(json::standings(standings)),
            StatsFormat::Markdown => console.print(league::markdown(standings)),
            StatsFormat::Bbcode => console.print(league::bbcode(standings)),
        }?;
        // The other formats end with a count of the games. CSV and JSON have no room for one.
        let overall = &standings.overall;
        let is_data = matches!(self.format, StatsFormat::Csv | StatsFormat::Json);
        if is_data && overall.unfinished() + overall.invalid > 0 {
            console.note(&league::count_of_games(overall));
        }
        Ok(())
    }
}
