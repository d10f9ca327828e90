//! `sternhalma list`.

use crate::cli::console::{Console, Failure};
use crate::cli::query::{Query, QueryOptions};
use crate::cli::value_enums::TableFormat;
use crate::write::report::json;
use crate::write::report::listing::{Listing, ListingForm, ListingRow};

/// List games with their players, and who is to move or who has won
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma list league.mbox
  sternhalma list games/ league.mbox --waiting 7
  sternhalma list archive/ --player Ana --status over --format csv")]
pub(in crate::cli) struct ListCommand {
    /// How to report
    #[arg(long, default_value = "table", ignore_case = true)]
    format: TableFormat,
    #[command(flatten)]
    query: QueryOptions,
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
        let form = match self.format {
            TableFormat::Table | TableFormat::Json => ListingForm::Text(console.screen()),
            TableFormat::Csv => ListingForm::Csv,
            TableFormat::Markdown => ListingForm::Markdown,
            TableFormat::Bbcode => ListingForm::Bbcode,
        };
        let mut listing = Listing::new(form, query.run.inputs.len() > 1);
        let with_advice = self.format == TableFormat::Json;
        let notes = query.for_each_selected(
            console,
            with_advice,
            |game| match self.format {
                TableFormat::Csv => ListEntry::Row(ListingRow::for_csv(game, now)),
                TableFormat::Json => ListEntry::Json(json::game(game)),
                _ => ListEntry::Row(ListingRow::for_table(game, now)),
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
        notes.report(&query, console);
        Ok(())
    }
}
