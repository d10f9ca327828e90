//! `sternhalma publish`.

use super::analyse::SearchOptions;
use crate::cli::console::{Console, Failure};
use crate::cli::picture::{OutputOptions, rotation};
use crate::cli::reading::{ReadOptions, parse_colour};
use crate::cli::walk;
use crate::game::board::Colour;
use crate::write::analysis::annotate;
use crate::write::publish::{Markup, WriteUp, check_length, page};
use crate::write::read_back::is_prose;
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
pub(in crate::cli) struct PublishCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// What to make [default: by the extension of --output, else html]
    #[arg(long)]
    format: Option<PublishFormat>,
    #[command(flatten)]
    output: OutputOptions,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, alias = "from", value_name = "COLOUR", value_parser = parse_colour)]
    side: Option<Colour>,
    /// Name every hole in a write-up's diagrams
    #[arg(long)]
    labels: bool,
    /// Mark the turns that cost most, and chart the race on the page
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum PublishFormat {
    #[value(alias = "htm")]
    Html,
    #[value(alias = "md")]
    Markdown,
    Bbcode,
}

impl PublishCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        let format = self.output.format(self.format, PublishFormat::Html)?;
        self.output.check_not_input(&input.files)?;
        let chosen = self.reading.chosen_game(&input, console)?;
        let record = &chosen.record;
        if let Err(error) = check_length(record) {
            console.report(&error, chosen.title(), None);
            return Err(Failure::Reported);
        }
        let outcome = record.replay();
        if let Some(game) = outcome.game() {
            let rotation = rotation(game, self.side)?;
            if self.review && game.is_capture() {
                console.note("Capture is no race, so it has no review");
            }
            let review = self.review.then(|| self.search.review(record, &outcome));
            let annotated = review.as_ref().map(|review| annotate(record, review));
            let record = annotated.as_ref().unwrap_or(record);
            let write_up = |markup| {
                let write_up = WriteUp {
                    record,
                    markup,
                    rotation,
                    labels: self.labels,
                };
                write_up.text(is_prose)
            };
            let text = match format {
                PublishFormat::Html => page(record, rotation, None, review.as_ref()),
                PublishFormat::Markdown => write_up(Markup::Markdown),
                PublishFormat::Bbcode => write_up(Markup::Bbcode),
            };
            let bytes = text.unwrap_or_default().into_bytes();
            let new_game = (format != PublishFormat::Html).then_some(record);
            self.output.prepare(bytes, new_game)?.send(console)?;
        }
        console.report_problems(&outcome, chosen.title());
        Ok(())
    }
}
