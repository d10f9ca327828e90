//! The options that set up a game, for `new` and `play`.

use super::console::{Console, Failure};
use super::frame_options::FrameOptions;
use super::reading::{self, display_name, no_such_game};
use super::table_options::TableOptions;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::game::board::Coords;
use crate::game::play::Game;
use crate::read::input::Reader;
use crate::write::actions::new_game::{NewGameSettings, StartingPosition, reopen};
use crate::write::report::GameTitle;
use fastrand::Rng;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Default, PartialEq, clap::Args)]
pub(super) struct NewGameOptions {
    #[command(flatten)]
    table: TableOptions,
    /// A player's name: one for each player in seat order, or as blue=Ana, which also chooses that colour
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Who moves first: a colour, or `random` for a coin toss [default: the first seat]
    #[arg(long, value_name = "COLOUR|random")]
    first: Option<String>,
    /// Repeat a coin toss or a scatter
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Another tag, such as Event="Winter ladder"
    #[arg(long = "tag", value_name = "NAME=VALUE")]
    tags: Vec<String>,
    /// How the record names holes
    #[arg(long, value_name = "NAME", ignore_case = true)]
    coords: Option<Coords>,
    #[command(flatten)]
    start: PositionOptions,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Starting from a position")]
struct PositionOptions {
    /// Each colour's holes, as in "R: a5 b5 ...; G: q13 ...", or a record whose position, table and players to take
    #[arg(long, value_name = "PIECES|FILE")]
    position: Option<PathBuf>,
    #[command(flatten)]
    frame: FrameOptions,
    /// This game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
}

pub(super) struct NewGame {
    pub record: Record,
    pub game: Game,
    /// What it could not take over from another game.
    pub warning: Option<&'static str>,
}

impl NewGameOptions {
    pub(super) fn create(&self, console: &mut Console) -> Result<NewGame, Failure> {
        let start = self.start.read(console)?;
        let settings = NewGameSettings {
            names: &self.names,
            first: self.first.as_deref(),
            tags: &self.tags,
            coords: self.coords,
            ..self.table.settings(&start)?
        };
        let (record, game) =
            settings.create(&mut self.seed.map_or_else(Rng::new, Rng::with_seed))?;
        Ok(NewGame {
            warning: start.warning(&game),
            record,
            game,
        })
    }

    /// `--game`, unless it chooses a game of `--position`.
    pub(super) fn game_number(&self) -> Option<NonZeroUsize> {
        self.start.game.filter(|_| self.start.position.is_none())
    }

    /// Whether any option but that is given.
    pub(super) fn sets_anything(&self) -> bool {
        let mut none = Self::default();
        none.start.game = self.start.game;
        *self != none
    }
}

impl PositionOptions {
    fn read(&self, console: &mut Console) -> Result<StartingPosition, Failure> {
        // Pieces are several words, so a single word is a file name even if no such file exists.
        let pieces = self.position.as_ref().filter(|path| !path.exists());
        let pieces = pieces.and_then(|path| path.to_str().filter(|text| text.contains([' ', ','])));
        match (&self.position, pieces) {
            (Some(path), None) => self.read_file(path, console),
            _ if self.frame.is_given() || self.game.is_some() => Err(Failure::with_help(
                "there is no record to choose a moment from",
                "name one with `--position FILE`",
            )),
            (_, Some(pieces)) => {
                let tag = Tag::new(TagKey::Position, pieces);
                Ok(StartingPosition::Pieces(tag.parse(values::position)?))
            }
            (None, None) => Ok(StartingPosition::Opening),
        }
    }

    fn read_file(&self, path: &Path, console: &mut Console) -> Result<StartingPosition, Failure> {
        let record = reopen(self.chosen_record(path)?);
        let (frame, outcome) = self.frame.selector().find(&record)?;
        StartingPosition::from_frame(frame, &outcome, record.tags)?.ok_or_else(|| {
            console.report_problems(&outcome, GameTitle::file(&display_name(path)));
            console.note("take back what is illegal, or choose an earlier moment with `--at`");
            Failure::Reported
        })
    }

    fn chosen_record(&self, path: &Path) -> Result<Record, Failure> {
        let name = display_name(path);
        let chosen = self.game.map_or(1, NonZeroUsize::get);
        let unreadable = |error| Failure::cannot_read(&name, &error);
        let mut games = Reader::new(reading::open(path).map_err(unreadable)?);
        let earlier = games.by_ref().take(chosen - 1).count();
        let record = games
            .next()
            .ok_or_else(|| no_such_game(&name, chosen, earlier))?;
        if self.game.is_none() && games.next().is_some() {
            return Err(Failure::with_help(
                format!("{name} holds several games"),
                "choose one with `--game N`",
            ));
        }
        record.map_err(unreadable)
    }
}
