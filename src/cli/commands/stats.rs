//! `sternhalma stats`.

use crate::cli::console::{Console, Failure};
use crate::cli::query::{Query, QueryOptions};
use crate::cli::value_enums::TableFormat;
use crate::season::{GameScores, GroupBy, Standings};
use crate::write::report::crosstable::Crosstable;
use crate::write::report::json;
use crate::write::report::league::{self, LeagueTable};

/// Add up wins, draws, losses and points
///
/// A side scores 1 for each rival placed below it, and a half for each that ties with it.
/// Ties go by the games between those tied, and then by wins. Unfinished and invalid games score nothing, and are counted apart.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma standings league.mbox
  sternhalma standings games/ league.mbox --cross --format bbcode
  sternhalma stats archive/ --by seat --unique")]
pub(in crate::cli) struct StatsCommand {
    /// What each row stands for
    #[arg(long, value_name = "KEY", default_value = "player", ignore_case = true)]
    by: GroupBy,
    /// Give what each player has scored against each other
    #[arg(long)]
    cross: bool,
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableFormat,
    #[command(flatten)]
    query: QueryOptions,
}

impl StatsCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if self.cross && self.by != GroupBy::Player {
            return Err(Failure::with_help(
                "`--cross` sets players against each other",
                "leave out `--by`",
            ));
        }
        let mut standings = Standings::new(self.by);
        let with_advice = false;
        let query = Query::new(&self.query, console)?;
        let notes = query.for_each_selected(
            console,
            with_advice,
            |game| GameScores::new(game, self.by),
            |_, scores, _| {
                standings.add(&scores);
                Ok(())
            },
        )?;
        self.print(&standings, console)?;
        notes.report(&query, console);
        query.note_names(&standings, console);
        Ok(())
    }

    fn print(&self, standings: &Standings, console: &mut Console) -> Result<(), Failure> {
        let cross = self.cross.then(|| Crosstable::new(standings)).transpose()?;
        let table = || LeagueTable::new(standings, cross.as_ref());
        match self.format {
            TableFormat::Table => console.print(table().text(console.screen())),
            TableFormat::Csv if let Some(cross) = &cross => console.print(cross.csv()),
            TableFormat::Csv => console.print(league::csv(standings)),
            TableFormat::Json => console.print(json::standings(standings, cross.as_ref())),
            TableFormat::Markdown => console.print(table().markdown()),
            TableFormat::Bbcode => console.print(table().bbcode()),
        }?;
        // The other formats end with a count of the games. CSV and JSON have no room for one.
        let overall = &standings.overall;
        let is_data = matches!(self.format, TableFormat::Csv | TableFormat::Json);
        if is_data && overall.unfinished() + overall.invalid > 0 {
            console.note(&league::count_of_games(overall));
        }
        Ok(())
    }
}
