//! `sternhalma analyse`.

mod search;

pub(super) use search::{EffortOption, SearchOptions};

use crate::ccn::record::Record;
use crate::ccn::replay::{Outcome, complete};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame};
use crate::cli::frame_options::FrameOptions;
use crate::cli::reading::ReadOptions;
use crate::cli::value_enums::ReportFormat;
use crate::cli::walk;
use crate::game::analysis::GameReview;
use crate::game::play::Game;
use crate::text::count;
use crate::write::analysis::{annotate, json, text};
use crate::write::format::RecordFormat;
use crate::write::report::{GameTitle, standing};
use std::path::PathBuf;

/// Say who is ahead and which moves are best, or where a game was lost
///
/// The measure is moves to go: the fewest moves that a colour would need alone on the board.
/// A figure that is not proved reads "at most".
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma analyse game.ccn
  sternhalma analyse game.ccn --at 12G --effort deep
  sternhalma analyse game.ccn --review
  sternhalma analyse game.ccn --annotate --write")]
pub(in crate::cli) struct AnalyseCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Chart the whole game, and name the turns that cost most
    #[arg(long, conflicts_with_all = ["at", "turn"])]
    review: bool,
    /// Print the record with those turns marked `?`, and the better moves as side lines
    #[arg(long, conflicts_with_all = ["at", "turn", "format"])]
    annotate: bool,
    /// Annotate the file itself
    #[arg(short, long, requires = "annotate")]
    write: bool,
    /// Also give each colour's shortest route home
    #[arg(short, long)]
    verbose: bool,
    /// How to report
    #[arg(long, default_value = "human")]
    format: ReportFormat,
    #[command(flatten)]
    frame: FrameOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

impl AnalyseCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if self.write {
            return self.annotate_in_place(console);
        }
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        let chosen = self.reading.chosen_game(&input, console)?;
        let record = &chosen.record;
        let tags = &record.tags;
        let title = chosen.title();
        if self.annotate {
            let review = self.review_and_report(record, title, console)?;
            let text = RecordFormat::of(chosen.syntax).write(&annotate(&complete(record), &review));
            return console.print(text.map_err(|_| Failure::Reported)?);
        }
        if self.review {
            let review = self.review_and_report(record, title, console)?;
            let outcome = record.replay();
            let frames: Vec<_> = outcome.frames(record).collect();
            return console.print(match self.format {
                ReportFormat::Human => text::review(&frames, &review, tags, console.screen()),
                ReportFormat::Json => json::review(&frames, &review, tags),
            });
        }
        let (frame, outcome) = self.frame.selector().find(record)?;
        console.report_problems(&outcome, title);
        let game = &frame.ok_or(Failure::Reported)?.game;
        if !outcome.is_valid() {
            let headline = standing::headline(game, tags);
            console.note(&format!("this is a position before the error: {headline}"));
        }
        let earlier = earlier_positions(record, &outcome, game);
        let analysis = self
            .search
            .run(game, |analyser| analyser.analyse_position(game, &earlier));
        console.print(match self.format {
            ReportFormat::Human => {
                text::position(game, &analysis, tags, console.screen(), self.verbose)
            }
            ReportFormat::Json => json::position(game, &analysis, tags),
        })
    }

    fn annotate_in_place(&self, console: &mut Console) -> Result<(), Failure> {
        let file = OpenGame::open(&self.file, EditMode::Change, &self.reading, console)?;
        let review = self.review_and_report(file.record(), file.title(), console)?;
        let annotated = annotate(file.record(), &review);
        if file.differs_from(&annotated) {
            file.save(&annotated, console)?;
        }
        let turns = count(review.mistakes.len(), "turn");
        console.print(format!("{}: {turns} annotated\n", file.title()))
    }

    /// Reports what is wrong with a record, and reviews it as far as it is legal.
    fn review_and_report(
        &self,
        record: &Record,
        title: GameTitle<'_>,
        console: &mut Console,
    ) -> Result<GameReview, Failure> {
        let outcome = record.replay();
        console.report_problems(&outcome, title);
        let game = outcome.game().ok_or(Failure::Reported)?;
        if !outcome.is_valid() {
            console.note("only the turns before the error are reviewed");
        }
        let review = self.search.review(record, &outcome);
        if self.annotate && review.mistakes.is_empty() {
            console.note(text::why_no_mistakes(game));
        }
        Ok(review)
    }
}

/// The hashes of a record's positions before `game`.
pub(super) fn earlier_positions(record: &Record, outcome: &Outcome, game: &Game) -> Vec<u64> {
    let earlier = outcome.frames(record).take(game.turns());
    earlier.map(|frame| frame.game.position_hash()).collect()
}
