//! The file in which a game is saved after every turn.

use crate::ccn::record::Record;
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame, create_record_file};
use crate::cli::files::PendingFile;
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
    /// The file's bytes before and after each `undo` that may still be reversed.
    undone: Vec<[Vec<u8>; 2]>,
}

/// Why a game is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameChange {
    Turn,
    Undo,
    Redo,
}

impl GameFile {
    /// Fails if anything is at the path.
    pub(super) fn create(path: &Path, record: &Record) -> Result<Self, Failure> {
        create_record_file(path, record)?;
        Ok(Self {
            path: path.to_owned(),
            reading: ReadOptions::default(),
            saved: record.clone(),
            undone: Vec::new(),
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
            undone: Vec::new(),
        };
        Ok((file, record, game))
    }

    /// Fails if another program has changed the game in the file.
    pub(super) fn save(
        &mut self,
        record: &Record,
        change: GameChange,
        console: &mut Console,
    ) -> Result<(), Failure> {
        // After a failure they would be out of step with the game.
        let mut undone = std::mem::take(&mut self.undone);
        let opened = OpenGame::open(&self.path, EditMode::Change, &self.reading, console)?;
        if opened.differs_from(&self.saved) {
            let title = opened.title();
            return Err(Failure::new(format!("another program has changed {title}")));
        }
        // An `undo` leaves the text between turns where it is, so to add the turns again would misplace it.
        let reversed =
            undone.pop_if(|[_, after]| change == GameChange::Redo && after == opened.bytes());
        match reversed {
            Some([before, _]) => PendingFile::with_contents(&self.path, &before)?.replace()?,
            None => {
                let bytes = opened.save(record, console)?;
                match change {
                    GameChange::Undo => undone.push([opened.bytes().to_vec(), bytes]),
                    GameChange::Turn | GameChange::Redo => undone.clear(),
                }
            }
        }
        (self.saved, self.undone) = (record.clone(), undone);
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

/// The path for a typed name, in which `~` is the home folder, as in a shell.
pub(super) fn typed_path(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}

/// `game.ccn`, or the first of `game-2.ccn` and so on that the current folder lacks.
pub(super) fn unused_name() -> String {
    let numbered = (2..).map(|number| format!("game-{number}.ccn"));
    let mut names = ["game.ccn".to_owned()].into_iter().chain(numbered);
    let is_unused = |name: &String| Path::new(name).symlink_metadata().is_err();
    names.find(is_unused).unwrap_or_default()
}
