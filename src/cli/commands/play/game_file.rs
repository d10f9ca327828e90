//! The file in which a game is saved after every turn.

use crate::ccn::record::Record;
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame, create_record_file};
use crate::cli::next_command::{command_line, path_argument};
use crate::cli::reading::{ReadOptions, display_name};
use crate::game::play::Game;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// It is locked only while it is saved.
pub(super) struct GameFile {
    path: PathBuf,
    reading: ReadOptions,
    /// What the file held when it was last read or written.
    saved: Record,
}

impl GameFile {
    /// Fails if anything is at the path.
    pub(super) fn create(path: &Path, record: &Record) -> Result<Self, Failure> {
        create_record_file(path, record)?;
        Ok(Self {
            path: path.to_owned(),
            reading: ReadOptions::default(),
            saved: record.clone(),
        })
    }

    /// Fails unless the game is valid and can be changed.
    pub(super) fn open(
        path: &Path,
        game: Option<NonZeroUsize>,
        console: &mut Console,
    ) -> Result<(Self, Record, Game), Failure> {
        let mut reading = ReadOptions::default();
        reading.game = game;
        let opened = OpenGame::open(path, EditMode::Change, &reading, console)?;
        let record = opened.record().clone();
        let Some(game) = record.replay().valid_game().cloned() else {
            return Err(opened.refuse_invalid("play cannot go on", console));
        };
        let file = Self {
            path: path.to_owned(),
            reading,
            saved: record.clone(),
        };
        Ok((file, record, game))
    }

    /// Fails if anything else has changed the game in the file.
    pub(super) fn save(&mut self, record: &Record, console: &mut Console) -> Result<(), Failure> {
        let opened = OpenGame::open(&self.path, EditMode::Change, &self.reading, console)?;
        if opened.differs_from(&self.saved) {
            let title = opened.title();
            return Err(Failure::new(format!("another program has changed {title}")));
        }
        opened.save(record, console)?;
        self.saved = record.clone();
        Ok(())
    }

    pub(super) fn name(&self) -> String {
        display_name(&self.path)
    }

    /// The command that runs `subcommand` on this game.
    pub(super) fn command(&self, subcommand: &str) -> String {
        let game = self.reading.game.map(|game| format!("--game={game}"));
        let words = [subcommand.to_owned(), path_argument(&self.name())];
        command_line(words.into_iter().chain(game))
    }
}

/// `game.ccn`, or the first of `game-2.ccn` and so on that the current folder lacks.
pub(super) fn unused_name() -> String {
    let numbered = (2..).map(|number| format!("game-{number}.ccn"));
    let mut names = ["game.ccn".to_owned()].into_iter().chain(numbered);
    let is_unused = |name: &String| Path::new(name).symlink_metadata().is_err();
    names.find(is_unused).unwrap_or_default()
}
