//! `sternhalma publish`.

use super::analyse::SearchOptions;
use crate::cli::console::{Console, Failure};
use crate::cli::picture::{OutputOptions, ReplyToOption, rotation};
use crate::cli::reading::{ReadOptions, parse_colour, parse_link_base};
use crate::cli::walk;
use crate::game::board::Colour;
use crate::write::analysis::annotate;
use crate::write::publish::{
    AnswerMethod, GameViewOptions, Markup, WriteUp, check_length, link, page,
};
use crate::write::read_back::is_prose;
use std::path::PathBuf;

/// Make a page or a link to send to an opponent, or a write-up for a forum
///
/// The page is one file that works offline. The player to move can answer on it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma publish game.ccn -o game.html
  sternhalma publish game.ccn --review -o game.html
  sternhalma publish game.ccn --link https://example.org/play/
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
    /// Print a link that holds the game, for the app at this address
    #[arg(long, value_name = "BASE", value_parser = parse_link_base)]
    #[arg(conflicts_with_all = ["format", "output", "reply_to", "side", "labels"])]
    link: Option<String>,
    #[command(flatten)]
    reply_to: ReplyToOption,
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
        let reply_to = self.reply_to.address(format == PublishFormat::Html)?;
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
            let options = GameViewOptions {
                rotation,
                review: review.as_ref(),
                answering: AnswerMethod::ByMail(reply_to),
                ..GameViewOptions::default()
            };
            let text = match format {
                // What cannot be read would be lost from a link; its error follows.
                _ if self.link.is_some() && record.findings.has_errors() => None,
                _ if let Some(base) = &self.link => Some(link(base, record)? + "\n"),
                PublishFormat::Html => page(record, &options),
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
