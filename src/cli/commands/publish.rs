//! `sternhalma publish`.

use super::analyse::Search;
use super::show;
use crate::ccn::record::Record;
use crate::ccn::replay::each_frame;
use crate::cli::console::{Console, Failure};
use crate::cli::picture::{OutputFile, Successor};
use crate::cli::reading::{Reading, colour};
use crate::cli::walk;
use crate::game::analysis::{self, Review};
use crate::game::board::Colour;
use crate::write::publish::{Markup, Page, WriteUp};
use std::path::PathBuf;

/// Make a page to send to an opponent, or a write-up for a forum
///
/// The page is one file that works offline. The player to move can answer on it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma publish game.ccn -o game.html
  sternhalma publish game.ccn --review -o game.html
  sternhalma publish game.ccn --format bbcode")]
pub(in crate::cli) struct Publish {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// What to make [default: by the extension of --output, else html]
    #[arg(long)]
    format: Option<Edition>,
    #[command(flatten)]
    addressee: OutputFile,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, value_name = "COLOUR", value_parser = colour())]
    from: Option<Colour>,
    /// Name every hole in a write-up's diagrams
    #[arg(long)]
    labels: bool,
    /// Mark the turns that cost most, and chart the race on the page
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Edition {
    #[value(alias = "htm")]
    Html,
    #[value(alias = "md")]
    Markdown,
    Bbcode,
}

impl Publish {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::input(&self.file, self.reading.thread, console)?;
        let edition = self.addressee.format(self.format, Edition::Html)?;
        self.addressee.spare(&input.files)?;
        let chosen = self.reading.one_game(&input, console)?;
        let (record, outcome) = (&chosen.record, chosen.record.replay());
        if let Some(game) = outcome.game() {
            let sixths = show::sixths(game, self.from)?;
            if self.review && game.is_capture() {
                console.note("Capture is no race, so it has no review");
            }
            let review = self.review.then(|| self.reviewed(record));
            let annotated = review.as_ref().map(|it| analysis::annotate(record, it));
            let record = annotated.as_ref().unwrap_or(record);
            let write_up = |markup| WriteUp {
                record,
                markup,
                sixths,
                labels: self.labels,
            };
            let page = Page {
                record,
                sixths,
                opening: None,
                review: review.as_ref(),
            };
            let (text, successor) = match edition {
                Edition::Html => (page.html(), Successor::Picture),
                Edition::Markdown => (write_up(Markup::Markdown).text(), Successor::Text(record)),
                Edition::Bbcode => (write_up(Markup::Bbcode).text(), Successor::Text(record)),
            };
            let bytes = text.unwrap_or_default().into_bytes();
            self.addressee.pack(bytes, successor)?.send(console)?;
        }
        console.report_faults(&outcome, chosen.title(&input.name));
        Ok(())
    }

    fn reviewed(&self, record: &Record) -> Review {
        let mut games = Vec::new();
        each_frame(record, |frame| games.push(frame.game));
        let review = |start| self.search.run(start, |analyst| analyst.review(&games));
        games.first().map(review).unwrap_or_default()
    }
}
