//! The files or the text that a request is about.

use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::record::{Record, TagOverrides};
use crate::read::input::{InputSettings, MessageCollector, Reader};
use crate::write::UsageError;
use serde::Deserialize;
use std::io;

#[derive(Deserialize)]
pub(super) struct RequestInput {
    /// Their bytes follow the request, one file after another.
    files: Vec<RequestFile>,
    /// As `--thread`.
    #[serde(default)]
    thread: bool,
    /// As `--rules`.
    rules: Option<String>,
    /// Counts the games of all the files from 0.
    #[serde(default)]
    game: usize,
}

#[derive(Deserialize)]
struct RequestFile {
    name: String,
    size: usize,
}

fn unreadable(error: io::Error) -> Record {
    Record::unreadable(InputFault::Unreadable(error.to_string()).into())
}

impl RequestInput {
    /// Each game, with the name of its file.
    pub(super) fn games<'a>(
        &'a self,
        mut bytes: &'a [u8],
    ) -> Box<dyn Iterator<Item = (&'a str, Record)> + 'a> {
        let settings = InputSettings {
            overrides: TagOverrides {
                rules: self.rules.clone(),
                coords: None,
            },
            as_thread: self.thread,
            ..InputSettings::default()
        };
        let files = self.files.iter().map(move |file| {
            let own = bytes.split_off(..file.size).unwrap_or_default();
            (file.name.as_str(), own)
        });
        if self.thread && self.files.len() > 1 {
            let mut collector = MessageCollector::new(None);
            let add = |(name, own)| collector.add_file(own, Some(name), Some(&[]));
            let games = match files.into_iter().try_for_each(add) {
                Ok(()) => collector.games(&settings),
                Err(error) => vec![unreadable(error)],
            };
            return Box::new(games.into_iter().map(|game| ("the thread", game)));
        }
        Box::new(files.flat_map(move |(name, own)| {
            let games = Reader::with_settings(own, settings.clone());
            games.map(move |game| (name, game.unwrap_or_else(unreadable)))
        }))
    }

    pub(super) fn game(&self, bytes: &[u8]) -> Result<Record, UsageError> {
        let found = self.games(bytes).nth(self.game).map(|(_, game)| game);
        found.ok_or_else(|| UsageError::new(format!("there is no game {}", self.game + 1)))
    }
}
