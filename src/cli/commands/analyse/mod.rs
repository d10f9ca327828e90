//! `sternhalma analyse`.

mod chart;
mod json;
mod search;
mod text;

pub(super) use search::Search;

use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::{Frame, Outcome, complete, each_frame};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{Editing, Intent};
use crate::cli::moment::Moment;
use crate::cli::reading::{Numbered, Reading};
use crate::cli::walk;
use crate::game::analysis::{Analyst, Race, Rated, Review, annotate};
use crate::game::board::{Coords, Hole};
use crate::game::play::{Game, Move};
use crate::text::{count, join};
use crate::write::format::Format;
use crate::write::report::{Title, standing};
use std::path::PathBuf;

/// So many of the best moves are shown.
const SHOWN: usize = 5;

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
pub(in crate::cli) struct Analyse {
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
    /// How to report
    #[arg(long, default_value = "human")]
    format: Audience,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Audience {
    Human,
    Json,
}

/// What is found in one position.
struct Appraisal {
    race: Race,
    best: Vec<Rated>,
    /// In Capture: whether every chain was tried.
    all_chains: Option<bool>,
}

impl Appraisal {
    fn new(analyst: &Analyst<'_>, game: &Game) -> Self {
        let race = analyst.race(game);
        let (mut best, all_chains) = if game.is_capture() {
            let captures = analyst.captures(game);
            (captures.best, Some(captures.exact))
        } else {
            (analyst.best_moves(game), None)
        };
        best.truncate(SHOWN);
        Self {
            race,
            best,
            all_chains,
        }
    }
}

/// How a record names its players and its holes.
#[derive(Clone, Copy)]
struct Naming<'a> {
    tags: &'a Tags,
    coords: Coords,
}

impl Naming<'_> {
    /// A path as `move` would take it, where the holes have the names for that.
    fn path(self, path: &[Hole], is_plain: bool) -> String {
        let names = self.coords.names(path, is_plain);
        names.map_or_else(|| self.coords.spell_path(path), |names| join(names, "-"))
    }

    fn mv(self, mv: &Move) -> String {
        self.path(mv.path(), mv.is_plain())
    }
}

impl Analyse {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if self.write {
            return self.annotate_in_place(console);
        }
        let input = walk::input(&self.file, self.reading.thread, console)?;
        let chosen = self.reading.one_game(&input, console)?;
        if self.review || self.annotate {
            return self.whole_game(&chosen, &input.name, console);
        }
        let (frame, outcome) = self.moment.find(&chosen.record)?;
        console.report_faults(&outcome, chosen.title(&input.name));
        let game = &frame.ok_or(Failure::Reported)?.game;
        let naming = naming(&chosen, &outcome);
        if !outcome.is_valid() {
            let headline = standing::headline(game, naming.tags);
            console.note(&format!("this is a position before the error: {headline}"));
        }
        let found = self.search.run(game, |it| Appraisal::new(it, game));
        console.print(match self.format {
            Audience::Human => text::position(game, &found, naming, console.screen()),
            Audience::Json => json::position(game, &found, naming),
        })
    }

    /// The game's frames as far as it is legal, and their review.
    fn reviewed(
        &self,
        record: &Record,
        title: Title<'_>,
        console: &mut Console,
    ) -> Result<(Vec<Frame>, Review, Outcome), Failure> {
        let mut frames = Vec::new();
        let outcome = each_frame(record, |frame| frames.push(frame));
        console.report_faults(&outcome, title);
        let last = &frames.last().ok_or(Failure::Reported)?.game;
        if !outcome.is_valid() {
            console.note("only the turns before the error are reviewed");
        }
        let review = self.search.review(&frames);
        if self.annotate && review.losses.is_empty() {
            console.note(text::no_losses(last));
        }
        Ok((frames, review, outcome))
    }

    fn annotate_in_place(&self, console: &mut Console) -> Result<(), Failure> {
        let file = Editing::open(&self.file, Intent::Change, &self.reading, console)?;
        let (_, review, _) = self.reviewed(file.record(), file.title(), console)?;
        let annotated = annotate(file.record(), &review);
        if file.differs_from(&annotated) {
            file.save(&annotated, console)?;
        }
        let turns = count(review.losses.len(), "turn");
        console.print(format!("{}: {turns} annotated\n", file.title()))
    }

    fn whole_game(
        &self,
        chosen: &Numbered,
        file: &str,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let (frames, review, outcome) =
            self.reviewed(&chosen.record, chosen.title(file), console)?;
        if self.annotate {
            let annotated = annotate(&complete(&chosen.record), &review);
            let text = Format::of(chosen.syntax).write(&annotated);
            return console.print(text.map_err(|_| Failure::Reported)?);
        }
        let naming = naming(chosen, &outcome);
        console.print(match self.format {
            Audience::Human => text::review(&frames, &review, naming, console.screen()),
            Audience::Json => json::review(&frames, &review, naming),
        })
    }
}

impl Search {
    /// Reviews a game, given at its start and after each turn.
    pub(super) fn review(self, frames: &[Frame]) -> Review {
        let games: Vec<Game> = frames.iter().map(|frame| frame.game.clone()).collect();
        let review = |start| self.run(start, |analyst| analyst.review(&games));
        games.first().map(review).unwrap_or_default()
    }
}

fn naming<'a>(chosen: &'a Numbered, outcome: &Outcome) -> Naming<'a> {
    Naming {
        tags: &chosen.record.tags,
        coords: outcome.coords,
    }
}
