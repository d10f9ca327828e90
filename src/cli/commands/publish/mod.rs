//! `sternhalma publish`.

mod site;

use super::analyse::{EffortOption, SearchOptions};
use crate::ccn::replay::ReplayOptions;
use crate::cli::console::{Console, Failure};
use crate::cli::picture::{OutputOptions, ReplyToOption, rotation};
use crate::cli::query::{Query, QueryOptions};
use crate::cli::reading::{NumberedRecord, parse_colour, parse_link_base};
use crate::game::board::Colour;
use crate::write::analysis::annotate;
use crate::write::publish::{
    AnswerMethod, GameViewOptions, Markup, WriteUp, check_length, link, page,
};
use crate::write::read_back::is_prose;
use std::path::PathBuf;

/// Make a page or a link to send to an opponent, a write-up for a forum, or a site for a season
///
/// The page is one file that works offline. The player to move can answer on it. A site has the
/// standings, the crosstable and a page for each game, and no address or prose from the mail.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma publish game.ccn -o game.html
  sternhalma publish game.ccn --review -o game.html
  sternhalma publish game.ccn --link https://example.org/play/
  sternhalma publish game.ccn --format bbcode
  sternhalma publish games/ league.mbox --out-dir site/")]
pub(in crate::cli) struct PublishCommand {
    /// What to make [default: by the extension of --output, else html]
    #[arg(long)]
    format: Option<PublishFormat>,
    #[command(flatten)]
    output: OutputOptions,
    /// Make a site of all the games in this folder
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["format", "output", "link", "reply_to", "side", "labels", "review"])]
    out_dir: Option<PathBuf>,
    /// The site's heading [default: the event, if all the games share one]
    #[arg(long, value_name = "TEXT", requires = "out_dir")]
    title: Option<String>,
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
    effort: EffortOption,
    #[command(flatten)]
    query: QueryOptions,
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
        if let Some(folder) = &self.out_dir {
            let query = Query::new(&self.query, console)?;
            return site::publish(&query, folder, self.title.as_deref(), console);
        }
        let format = self.output.format(self.format, PublishFormat::Html)?;
        let reply_to = self.reply_to.address(format == PublishFormat::Html)?;
        let chosen = self.first_game(console)?;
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
            let search = SearchOptions {
                effort: self.effort,
                jobs: self.query.jobs,
            };
            let review = self.review.then(|| search.review(record, &outcome));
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

    /// The first game that is selected, with a note if there are others.
    fn first_game(&self, console: &mut Console) -> Result<NumberedRecord, Failure> {
        let query = Query::new(&self.query, console)?;
        for input in &query.run.inputs {
            self.output.check_not_input(&input.files)?;
        }
        let mut selection = query.selection(console, |record| record);
        let examine = |record, _: &mut _| {
            let result = query
                .criteria
                .apply_without_outcome(&record, ReplayOptions::default());
            result.map(|()| record)
        };
        let mut first = None;
        query
            .run
            .for_each_game(console, examine, |title, result, _| {
                if let Some(record) = selection.accept(result) {
                    first.get_or_insert_with(|| NumberedRecord {
                        record,
                        file: title.file.to_owned(),
                        number: title.game,
                        among_others: title.among_others,
                        syntax: None,
                    });
                }
                Ok(())
            })?;
        query.note_filtered_out(&selection, console);
        let mut first = match first {
            _ if console.has_failed() => return Err(Failure::Reported),
            first => first.ok_or_else(|| Failure::new("there is no game to publish"))?,
        };
        if selection.selected > 1 {
            console.note(&format!(
                "there are several games; this is the first, and `--game N` chooses another; `--out-dir DIR` makes a site of all {}",
                selection.selected
            ));
        }
        // The page is for the players, who have no use for a referee's commands.
        first
            .record
            .thread
            .iter_mut()
            .for_each(|thread| thread.record_command = None);
        Ok(first)
    }
}
