//! `sternhalma list`.

use crate::cli::console::{Console, Failure};
use crate::cli::query::{Query, QueryOptions};
use crate::write::report::json;
use crate::write::report::listing::{Listing, ListingRow};

/// List games with their players, and who is to move or who has won
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma list league.mbox
  sternhalma list league.mbox --idle 7
  sternhalma list archive/ --player Ana --status over --format csv")]
pub(in crate::cli) struct ListCommand {
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: ListFormat,
    #[command(flatten)]
    query: QueryOptions,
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

/// What to print for a game once its title is known.
enum ListEntry {
    Row(ListingRow),
    Json(json::UntitledJson),
}

impl ListCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let query = Query::new(&self.query, console)?;
        let now = query.criteria.now;
        let mut listing = match self.format {
            ListFormat::Csv => Listing::csv(),
            _ => Listing::table(console.screen(), query.run.inputs.len() > 1),
        };
        let with_advice = self.format == ListFormat::Json;
        let notes = query.for_each_selected(
            console,
            with_advice,
            |game| match self.format {
                ListFormat::Table => ListEntry::Row(ListingRow::for_table(game, now)),
                ListFormat::Csv => ListEntry::Row(ListingRow::for_csv(game, now)),
                ListFormat::Json => ListEntry::Json(json::game(game)),
            },
            |title, entry, console| match entry {
                ListEntry::Json(json) => console.print(json.with_title(title)),
                ListEntry::Row(row) => match listing.add(title, row) {
                    Some(page) => console.print(page),
                    None => Ok(()),
                },
            },
        )?;
        console.print(listing.take_page())?;
        notes.report(console);
        Ok(())
    }
}
