//! The options of every command that reads games, and opening what they name.

use super::console::{Console, Failure};
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::game::board::{Colour, Coords};
use crate::game::rules::{Ruleset, words};
use crate::read::correspondence::message::Message;
use crate::read::encoding::Charset;
use crate::read::input::{Batch, Batches, InputSettings, MessageCollector};
use crate::text::count;
use crate::write::report::GameTitle;
use clap::builder::TypedValueParser;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadOptions {
    /// Presets and rulings to apply after the record's own, such as "fast ruling-b"
    #[arg(long, value_name = "WORDS", value_parser = parse_rule_words)]
    rules: Vec<String>,
    /// How the record names holes, in place of its Coords tag
    #[arg(long, value_name = "NAME", ignore_case = true)]
    coords: Option<Coords>,
    /// Only this game of a file, from 1
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// Read the input as one thread of messages, even over several files
    #[arg(long)]
    pub thread: bool,
    /// The encoding of text that is not UTF-8, such as shift_jis [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Charset>,
}

/// Checks a ruleset's words. They stay words, since they apply on top of each record's own rules.
pub(super) fn parse_rule_words(text: &str) -> Result<String, String> {
    match text.parse::<Ruleset>() {
        Ok(_) => Ok(words(text).join(" ")),
        Err(error) => {
            let help = error.help().unwrap_or_default().replace('\n', " ");
            Err(format!("{error}; {help}"))
        }
    }
}

/// Reads a colour's letter or name.
pub(super) fn colour_parser() -> impl TypedValueParser<Value = Colour> {
    |text: &str| {
        Colour::parse(text).ok_or("a colour is a name such as red, or one of R O Y G B P K W")
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn display_name(path: &Path) -> String {
    if is_stdin(path) {
        "<stdin>".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if !is_stdin(path) {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprintln!("Type or paste the game, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// One input: a file, or the files of a mail folder or a thread.
pub(super) struct InputFiles {
    pub name: String,
    pub files: Vec<PathBuf>,
}

impl InputFiles {
    pub(super) fn file(path: &Path) -> Self {
        Self {
            name: display_name(path),
            files: vec![path.to_owned()],
        }
    }

    /// The total size in bytes, if all the files are regular ones.
    pub(super) fn size(&self) -> Option<u64> {
        let size = |path: &PathBuf| {
            let metadata = path.metadata().ok()?;
            (metadata.is_file() && !is_stdin(path)).then_some(metadata.len())
        };
        self.files.iter().map(size).sum()
    }
}

/// A record and its number in its input, from 1.
pub(super) struct NumberedRecord {
    pub record: Record,
    pub number: usize,
    pub among_others: bool,
    /// None unless it was read from YAML or JSON.
    pub syntax: Option<Syntax>,
}

impl NumberedRecord {
    pub(super) fn title<'a>(&self, file: &'a str) -> GameTitle<'a> {
        GameTitle {
            file,
            game: self.number,
            among_others: self.among_others,
        }
    }
}

impl ReadOptions {
    pub(super) fn overrides(&self) -> TagOverrides {
        TagOverrides {
            rules: Some(self.rules.join(" ")).filter(|words| !words.is_empty()),
            coords: self.coords,
        }
    }

    pub(super) fn hints(&self) -> InputSettings {
        InputSettings {
            overrides: self.overrides(),
            encoding: self.encoding,
            as_thread: self.thread,
        }
    }

    /// Reads a reply to a record, as threads of messages in reading order.
    pub(super) fn reply_threads(&self, files: &[PathBuf]) -> io::Result<Vec<Vec<Message>>> {
        mailbag(files, true, self.encoding).map(MessageCollector::threads)
    }

    /// An input's batches, each with whether it is the last.
    pub(super) fn batches(
        &self,
        input: &InputFiles,
    ) -> Box<dyn Iterator<Item = io::Result<(Batch, bool)>>> {
        let whole =
            |batch: io::Result<Batch>| Box::new(std::iter::once(batch.map(|batch| (batch, true))));
        let [path] = &input.files[..] else {
            return whole(
                mailbag(&input.files, false, self.encoding)
                    .map(|mailbag| Batch::of_records(mailbag.games(&self.overrides()), 0)),
            );
        };
        let mut batches = match open(path) {
            Ok(reader) => Batches::new(reader, self.hints()),
            Err(error) => return whole(Err(error)),
        };
        Box::new(std::iter::from_fn(move || {
            Some(batches.next()?.map(|batch| (batch, batches.is_done())))
        }))
    }

    /// Every game of an input, whatever `--game` says.
    pub(super) fn games(
        &self,
        input: &InputFiles,
    ) -> impl Iterator<Item = io::Result<NumberedRecord>> + use<> {
        let overrides = self.overrides();
        let unpack = move |batch: io::Result<(Batch, bool)>| match batch {
            Ok((mut batch, _)) => {
                let syntax = batch.syntax();
                batch
                    .records(&overrides)
                    .map(|record| Ok((record, syntax)))
                    .collect()
            }
            Err(error) => vec![Err(error)],
        };
        let mut records = self.batches(input).flat_map(unpack).peekable();
        let mut number = 0;
        std::iter::from_fn(move || {
            let record = records.next()?;
            number += 1;
            Some(record.map(|(record, syntax)| NumberedRecord {
                record,
                syntax,
                number,
                among_others: number > 1 || records.peek().is_some(),
            }))
        })
    }

    /// Calls `visit` for each game of an input, or for the one that `--game` chooses.
    pub(super) fn for_each_game(
        &self,
        input: &InputFiles,
        console: &mut Console,
        mut visit: impl FnMut(NumberedRecord, &mut Console) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.game.is_some() {
            return visit(self.chosen_game(input, console)?, console);
        }
        for game in self.games(input) {
            let game = game.map_err(|error| console.report_unreadable(&input.name, &error))?;
            visit(game, console)?;
        }
        Ok(())
    }

    /// The game that `--game` chooses, or else the first.
    pub(super) fn chosen_game(
        &self,
        input: &InputFiles,
        console: &mut Console,
    ) -> Result<NumberedRecord, Failure> {
        let chosen = self.game.map_or(1, NonZeroUsize::get);
        let mut games = 0;
        for game in self.games(input) {
            let game = game.map_err(|error| console.report_unreadable(&input.name, &error))?;
            games = game.number;
            if games == chosen {
                if game.among_others && self.game.is_none() {
                    console.note(&format!(
                        "{} holds several games; this is the first, and `--game N` chooses another",
                        input.name
                    ));
                }
                return Ok(game);
            }
        }
        Err(no_such_game(&input.name, chosen, games))
    }
}

pub(super) fn no_such_game(file: &str, chosen: usize, games: usize) -> Failure {
    Failure::new(format!(
        "{file} has no game {chosen}: it holds {}",
        count(games, "game")
    ))
}

/// Reads the messages of several files. It fails if any file does, since a thread with a message
/// missing could be misread.
///
/// Diagnostics name the file of each message if there are several, or if `reply` is set.
fn mailbag(
    files: &[PathBuf],
    reply: bool,
    encoding: Option<Charset>,
) -> io::Result<MessageCollector> {
    let mut mailbag = MessageCollector::new(encoding);
    for path in files {
        let name = (files.len() > 1 || reply).then(|| display_name(path));
        let is_one_of_several = files.len() > 1;
        let parts: Vec<String> = path
            .iter()
            .map(|part| part.to_string_lossy().into())
            .collect();
        let parts = is_one_of_several.then_some(&parts[..]);
        match open(path).and_then(|reader| mailbag.add_file(reader, name.as_deref(), parts)) {
            Err(error) if is_one_of_several => {
                return Err(io::Error::new(
                    error.kind(),
                    format!("{}: {error}", display_name(path)),
                ));
            }
            added => added?,
        }
    }
    Ok(mailbag)
}
