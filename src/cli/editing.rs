//! Changing one game of a file, for `move` and `undo`.

use super::console::{Console, Failure, cause};
use super::files::{Draft, read_whole};
use super::reading::{Reading, is_stdin, name_of, no_such_game};
use crate::diagnostic::Site;
use crate::input::Document;
use crate::notation;
use crate::record::{Overrides, Record};
use crate::report::Title;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

/// A record file, locked while this lives.
pub(super) struct Editing<'a> {
    path: &'a Path,
    name: String,
    document: Document,
    records: Vec<Record>,
    game: usize,
    overrides: Overrides,
    _lock: File,
}

/// A file that can be rewritten as its own kind, and with `lock` its lock.
pub(super) fn document(
    path: &Path,
    lock: bool,
    reading: &Reading,
    console: &mut Console,
) -> Result<(Vec<u8>, Document, File), Failure> {
    let name = name_of(path);
    if is_stdin(path) || reading.thread {
        return Err(not_rewritable(
            &name,
            if reading.thread {
                "read as a thread"
            } else {
                "not a file"
            },
        ));
    }
    let (bytes, file) = read_whole(path, lock).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem if lock => {
            Failure::new(format!("cannot change {name}: {}", cause(&error)))
        }
        _ => console.unreadable(&name, &error),
    })?;
    let document =
        Document::new(&bytes, &reading.overrides()).map_err(|kind| not_rewritable(&name, kind))?;
    Ok((bytes, document, file))
}

pub(super) fn not_rewritable(name: &str, kind: &str) -> Failure {
    Failure::advised(
        format!("{name} is {kind}, so it cannot be rewritten"),
        "make a record of it first: `sternhalma convert FILE --to ccn -o game.ccn`",
    )
}

impl<'a> Editing<'a> {
    /// Fails if part of the game cannot be read.
    pub(super) fn open(
        path: &'a Path,
        lock: bool,
        reading: &Reading,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let (_, document, _lock) = document(path, lock, reading, console)?;
        let (name, overrides) = (name_of(path), reading.overrides());
        let records = document.records(&overrides);
        let game = match (reading.game, records.len()) {
            (Some(chosen), games) if chosen.get() > games => {
                return Err(no_such_game(&name, chosen.get(), games));
            }
            (Some(chosen), _) => chosen.get() - 1,
            (None, 1) => 0,
            (None, games) => {
                return Err(Failure::advised(
                    format!("{name} holds {games} games"),
                    "choose one with `--game N`",
                ));
            }
        };
        let editing = Self {
            path,
            name,
            document,
            records,
            game,
            overrides,
            _lock,
        };
        if editing.record().findings.has_errors() {
            console.report_faults(&editing.record().replay(), editing.title());
            return Err(Failure::Reported);
        }
        Ok(editing)
    }

    pub(super) fn record(&self) -> &Record {
        &self.records[self.game]
    }

    pub(super) fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    pub(super) fn title(&self) -> Title<'_> {
        Title {
            file: &self.name,
            game: self.game + 1,
            among_others: self.records.len() > 1,
        }
    }

    /// The file with the turns that `longer` has beyond the game's.
    pub(super) fn appending(&self, longer: &Record) -> Result<Vec<u8>, Failure> {
        let mut expected = self.record().clone();
        (expected.line.len()..longer.line.len())
            .for_each(|index| expected.line.copy_turn(&longer.line, index));
        self.checked(
            self.document.appending(self.game, self.record(), longer),
            &expected,
        )
    }

    /// The file without the game's last turn, and the game as it then is.
    pub(super) fn removing_last(&self) -> Result<(Vec<u8>, Record), Failure> {
        let mut expected = self.record().clone();
        expected
            .line
            .truncate(expected.line.len().saturating_sub(1));
        Ok((
            self.checked(
                self.document.removing_last(self.game, self.record()),
                &expected,
            )?,
            expected,
        ))
    }

    /// Makes a change, and reads the result back: a layout that the change does not suit must not cost a turn.
    fn checked(
        &self,
        change: Option<(Site, String)>,
        expected: &Record,
    ) -> Result<Vec<u8>, Failure> {
        let play = |record: &Record| {
            let turns = record.line.turns().map(|turn| record.line.spell(turn));
            (
                record
                    .tags
                    .iter()
                    .map(notation::write_tag)
                    .chain(turns)
                    .collect::<Vec<_>>(),
                record.findings.has_errors(),
            )
        };
        let wanted = self
            .records
            .iter()
            .enumerate()
            .map(|(game, record)| if game == self.game { expected } else { record });
        let reads_back = |bytes: &Vec<u8>| {
            Document::new(bytes, &self.overrides).is_ok_and(|new| {
                new.records(&self.overrides)
                    .iter()
                    .map(play)
                    .eq(wanted.map(play))
            })
        };
        change
            .map(|(site, text)| self.document.changed(&site, &text))
            .filter(reads_back)
            .ok_or_else(|| {
                Failure::advised(
                    format!("{} cannot be changed safely as it is laid out", self.name),
                    "run `sternhalma fmt --write` on it first",
                )
            })
    }

    /// Whether the game in `bytes` is valid without `--rules` and `--coords`.
    pub(super) fn stands_alone(&self, bytes: &[u8]) -> bool {
        let own = Overrides::default();
        let is_valid = |new: Document| {
            new.records(&own)
                .get(self.game)
                .is_some_and(|game| game.replay().is_valid())
        };
        self.overrides.is_empty() || Document::new(bytes, &own).is_ok_and(is_valid)
    }

    pub(super) fn save(&self, bytes: &[u8]) -> Result<(), Failure> {
        Draft::holding(self.path, bytes)?.replace()
    }
}
