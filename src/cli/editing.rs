//! Creating a file of records, and changing one in place.

use super::console::{Console, Failure, os_message};
use super::files::{FileLock, PendingFile, read_bounded};
use super::next_command::split_command;
use super::reading::{self, ReadOptions, as_link, display_name, is_stdin, no_such_game};
use super::walk::{self, InputFiles};
use crate::ccn::record::{Record, TagOverrides};
use crate::text::count;
use crate::write::actions::needs_overrides;
use crate::write::edit::{self, FileRevision, NotRewritable, RecordFile, SideEffect};
use crate::write::format::RecordFormat;
use crate::write::report::GameTitle;
use std::io::ErrorKind;
use std::path::Path;

/// Writes a record in the form that the extension chooses. Fails if anything is at the path.
pub(super) fn create_record_file(path: &Path, record: &Record) -> Result<(), Failure> {
    let format = RecordFormat::for_extension(path.extension().and_then(|end| end.to_str()));
    let text = format.write(record)?;
    if path.symlink_metadata().is_ok() {
        return Err(Failure::with_help(
            format!("{} exists already", display_name(path)),
            "a new record never overwrites a file; choose another name",
        ));
    }
    PendingFile::with_contents(path, text.as_bytes())?.create()
}

/// Whether a command changes a file, or only goes through the steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EditMode {
    DryRun,
    Change,
}

impl EditMode {
    pub(super) fn change_if(changes: bool) -> Self {
        if changes { Self::Change } else { Self::DryRun }
    }
}

/// A file of records that can be rewritten in its own format. It stays locked if it is to be changed.
pub(super) struct OpenFile<'a> {
    path: &'a Path,
    pub name: String,
    pub bytes: Vec<u8>,
    pub contents: RecordFile,
    lock: Option<FileLock>,
}

impl<'a> OpenFile<'a> {
    pub(super) fn new(
        path: &'a Path,
        mode: EditMode,
        reading: &ReadOptions,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let name = display_name(path);
        let holds_messages = |kind| not_rewritable(&name, kind, &split_help(path, reading));
        if reading.thread {
            return Err(holds_messages("read as a thread"));
        } else if as_link(path).is_some() || (is_stdin(path) && mode == EditMode::Change) {
            return Err(not_rewritable(&name, "not a file", CONVERT_IT));
        }
        if path.is_dir() && walk::is_mail_folder(path) {
            return Err(holds_messages("a mailbox"));
        }
        let lock = (mode == EditMode::Change).then(|| FileLock::acquire(path));
        let lock = lock.transpose().map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Failure::new(format!("cannot change {name}: {}", os_message(&error)))
            }
            _ => Failure::cannot_read(&name, &error),
        })?;
        let bytes = reading::open(path)
            .and_then(read_bounded)
            .map_err(|error| Failure::cannot_read(&name, &error))?;
        let contents =
            RecordFile::new(&bytes, &reading.settings()).map_err(|error| match error {
                NotRewritable::OtherKind(kind) => holds_messages(kind),
                NotRewritable::NotText(kind) => not_rewritable(&name, kind, CONVERT_IT),
                NotRewritable::TooLarge(error) => {
                    console.report(&error, GameTitle::file(&name), None);
                    Failure::Reported
                }
            })?;
        Ok(Self {
            path,
            name,
            bytes,
            contents,
            lock,
        })
    }

    pub(super) fn title(&self, index: usize) -> GameTitle<'_> {
        GameTitle {
            file: &self.name,
            game: index + 1,
            among_others: self.contents.games.len() > 1,
        }
    }

    /// Replaces the file and reports any side effects. Does nothing in a dry run.
    pub(super) fn save(
        &self,
        revision: &FileRevision,
        console: &mut Console,
    ) -> Result<(), Failure> {
        if self.lock.is_none() {
            return Ok(());
        }
        PendingFile::with_contents(self.path, &revision.bytes)?.replace()?;
        for effect in &revision.side_effects {
            console.note(&self.describe(*effect));
        }
        Ok(())
    }

    fn describe(&self, effect: SideEffect) -> String {
        let name = &self.name;
        match effect {
            SideEffect::Recoded(from) => {
                let how = match from.is_guessed {
                    true => ", by a guess,",
                    false => "",
                };
                let encoding = from.name();
                format!("{name} was read as {encoding}{how} and is now in UTF-8")
            }
            SideEffect::PasswordBlanked { line } => {
                format!("line {line} of {name} held a server's password, which is no longer in it")
            }
            SideEffect::CommentsBraced { comments } => format!(
                "{name} is now in format 2, where moves in parentheses are side lines; \
                 {} of that kind went into braces",
                count(comments, "comment")
            ),
        }
    }
}

const CONVERT_IT: &str =
    "make a record of it first: `sternhalma convert FILE --to ccn -o game.ccn`";

fn not_rewritable(name: &str, kind: &str, help: &str) -> Failure {
    Failure::with_help(format!("{name} is {kind}, so it cannot be rewritten"), help)
}

/// How to get records of the messages at `path`.
fn split_help(path: &Path, reading: &ReadOptions) -> String {
    let mut arguments = InputFiles::file(path).arguments;
    arguments.extend(reading.thread.then(|| "--thread".to_owned()));
    format!(
        "make a record of each game first: {}\n\
         then `sternhalma move` adds a turn to a record, or `sternhalma end` a result\n\
         a command that is given both the records and the messages lets the records overrule",
        split_command(&arguments)
    )
}

/// One game of an open file.
pub(super) struct OpenGame<'a> {
    file: OpenFile<'a>,
    index: usize,
}

impl<'a> OpenGame<'a> {
    /// Fails if part of the game cannot be read.
    pub(super) fn open(
        path: &'a Path,
        mode: EditMode,
        reading: &ReadOptions,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        if is_stdin(path) {
            return Err(not_rewritable(
                &display_name(path),
                "not a file",
                CONVERT_IT,
            ));
        }
        let file = OpenFile::new(path, mode, reading, console)?;
        let games = file.contents.games.len();
        let chosen = reading.game_number();
        if reading.game.is_none() && games != 1 {
            return Err(Failure::with_help(
                format!("{} holds {games} games", file.name),
                "choose one with `--game N`",
            ));
        } else if chosen > games {
            return Err(no_such_game(&file.name, chosen, games));
        }
        let index = chosen - 1;
        let game = Self { file, index };
        if game.record().findings.has_errors() {
            console.report_problems(&game.record().replay(), game.title());
            return Err(Failure::Reported);
        }
        Ok(game)
    }

    pub(super) fn record(&self) -> &Record {
        &self.file.contents.games[self.index]
    }

    pub(super) fn format(&self) -> RecordFormat {
        self.file.contents.format()
    }

    pub(super) fn overrides(&self) -> &TagOverrides {
        &self.file.contents.overrides
    }

    pub(super) fn title(&self) -> GameTitle<'_> {
        self.file.title(self.index)
    }

    /// Whether saving `wanted` would change anything.
    pub(super) fn differs_from(&self, wanted: &Record) -> bool {
        edit::differs(self.record(), wanted)
    }

    /// Saves `wanted` instead of the game, and keeps every byte that need not change. Gives the file's new bytes.
    pub(super) fn save(&self, wanted: &Record, console: &mut Console) -> Result<Vec<u8>, Failure> {
        let revision = self.file.contents.with_game(self.index, wanted);
        let revision = revision.ok_or_else(|| {
            let name = &self.file.name;
            Failure::with_help(
                format!("{name} cannot be changed safely as it is laid out"),
                "run `sternhalma fmt --write` on it first",
            )
        })?;
        self.file.save(&revision, console)?;
        if !self.overrides().is_empty() && needs_overrides(wanted, &revision.bytes, self.index) {
            console.note(
                "the record is now valid only with these options; \
                 `sternhalma fmt --write` with them writes them into it",
            );
        }
        Ok(revision.bytes)
    }

    /// The whole file as it was read.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// Shows why a game that is invalid as it stands was left alone.
    pub(super) fn refuse_invalid(&self, consequence: &str, console: &mut Console) -> Failure {
        let outcome = self.record().replay();
        console.report_problems(&outcome, self.title());
        let is_last_turn = outcome.turns() + 1 == self.record().line.len();
        let advice = match is_last_turn && self.overrides().is_empty() {
            true => "; `sternhalma undo` takes back its last turn",
            false => "",
        };
        console.note(&format!(
            "the record is invalid as it stands, so {consequence}{advice}"
        ));
        Failure::Reported
    }
}
