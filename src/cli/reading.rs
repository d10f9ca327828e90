//! The options of every command that reads games, and opening what they name.

use super::console::{Console, Failure};
use super::next_command::{split_command, update_command};
use super::walk::InputFiles;
use crate::ccn::link::has_link;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::game::board::{Colour, Coords};
use crate::game::rules::{Ruleset, words};
use crate::read::correspondence::thread::OverrulingRecords;
use crate::read::encoding::Charset;
use crate::read::input::{Batch, Batches, InputSettings, MessageCollector};
use crate::text::{count, is_unsafe};
use crate::write::report::GameTitle;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::iter::once;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadOptions {
    /// Presets and rulings to apply after the record's own, such as "fast ruling-b"
    #[arg(long, value_name = "WORDS", value_parser = parse_rule_words, hide_short_help = true)]
    rules: Vec<String>,
    /// How the record names holes, in place of its Coords tag
    #[arg(long, value_name = "NAME", ignore_case = true, hide_short_help = true)]
    coords: Option<Coords>,
    /// Only this game of a file, from 1
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub game: Option<NonZeroUsize>,
    /// Read the input as one thread of messages, even over several files
    #[arg(long, hide_short_help = true)]
    pub thread: bool,
    /// The encoding of text that is not UTF-8, such as shift_jis [default: guessed]
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    encoding: Option<Charset>,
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

pub(super) fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    Colour::parse(text).ok_or("a colour is a name such as red, or one of R O Y G B P K W")
}

pub(super) fn parse_link_base(text: &str) -> Result<String, &'static str> {
    match text.is_empty() || text.contains(|c: char| c.is_whitespace() || is_unsafe(c)) {
        true => {
            Err("give the address of the app with no spaces, such as https://example.org/play/")
        }
        false => Ok(text.to_owned()),
    }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An argument that is a link, in place of a file's name.
pub(super) fn as_link(path: &Path) -> Option<&str> {
    path.to_str()
        .filter(|text| has_link(text) && !path.exists())
}

pub(super) fn display_name(path: &Path) -> String {
    if is_stdin(path) {
        "<stdin>".to_owned()
    } else if as_link(path).is_some() {
        "<link>".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if let Some(link) = as_link(path) {
        return Ok(Box::new(io::Cursor::new(link.to_owned())));
    } else if !is_stdin(path) {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprintln!("Type or paste the game, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
    }
    Ok(Box::new(io::stdin()))
}

/// A record and its number in its input, from 1.
pub(super) struct NumberedRecord {
    pub record: Record,
    pub file: String,
    pub number: usize,
    pub among_others: bool,
    /// None unless it was read from YAML or JSON.
    pub syntax: Option<Syntax>,
}

impl NumberedRecord {
    pub(super) fn title(&self) -> GameTitle<'_> {
        GameTitle {
            file: &self.file,
            game: self.number,
            among_others: self.among_others,
        }
    }
}

/// A batch, and whether its input has games outside it.
pub(super) type InputBatch = Result<(Batch, bool), Failure>;
pub(super) type InputBatches = Box<dyn Iterator<Item = InputBatch>>;

pub(super) enum OpenInput {
    File(Box<Batches<Box<dyn Read + Send>>>),
    /// The files of a mail folder or a thread.
    Messages,
}

/// Gives each thread's game the name of its input, and the command that writes its turns into a record.
fn with_record_commands(mut batch: Batch, input: &InputFiles) -> Batch {
    let threads = batch
        .parsed
        .iter_mut()
        .filter_map(|game| game.thread.as_mut());
    for thread in threads.filter(|thread| !thread.ids.is_empty()) {
        thread.input.clone_from(&input.name);
        thread.record_command = Some(match &thread.overruled_by {
            Some(record) => update_command(record, &input.arguments),
            None => split_command(&input.arguments),
        });
    }
    batch
}

impl ReadOptions {
    pub(super) fn overrides(&self) -> TagOverrides {
        TagOverrides {
            rules: Some(self.rules.join(" ")).filter(|words| !words.is_empty()),
            coords: self.coords,
        }
    }

    pub(super) fn settings(&self) -> InputSettings {
        InputSettings {
            overrides: self.overrides(),
            encoding: self.encoding,
            as_thread: self.thread,
            ..InputSettings::default()
        }
    }

    pub(super) fn settings_for(&self, input: &InputFiles) -> InputSettings {
        let file_name = input.relative_path.file_name().unwrap_or_default();
        InputSettings {
            as_thread: self.thread && !input.is_record,
            file_name: file_name.to_string_lossy().into(),
            ..self.settings()
        }
    }

    /// The number of the game that `--game` chooses, or else 1.
    pub(super) fn game_number(&self) -> usize {
        self.game.map_or(1, NonZeroUsize::get)
    }

    /// Reads the messages of an input's files. It fails if any file does, since a thread with a
    /// message missing could be misread. Diagnostics name the file of each message.
    pub(super) fn messages(&self, input: &InputFiles) -> Result<MessageCollector, Failure> {
        let mut collector = MessageCollector::new(self.encoding);
        let has_several = input.files.len() > 1;
        for path in &input.files {
            let name = display_name(path);
            let parts = path.iter().map(|part| part.to_string_lossy().into());
            let parts: Vec<String> = parts.collect();
            let parts = has_several.then_some(&parts[..]);
            let added = open(path).and_then(|file| collector.add_file(file, Some(&name), parts));
            if let Err(mut error) = added {
                if has_several {
                    error = io::Error::other(format!("{name}: {error}"));
                }
                return Err(Failure::cannot_read(&input.name, &error));
            }
        }
        Ok(collector)
    }

    /// Opens an input, and reads nothing yet.
    pub(super) fn open_input(&self, input: &InputFiles) -> Result<OpenInput, Failure> {
        let [path] = &input.files[..] else {
            return Ok(OpenInput::Messages);
        };
        let reader = open(path).map_err(|error| Failure::cannot_read(&input.name, &error))?;
        Ok(OpenInput::File(Box::new(Batches::new(
            reader,
            self.settings_for(input),
        ))))
    }

    /// Every batch of an input, whatever `--game` says.
    pub(super) fn batches(&self, input: &InputFiles) -> InputBatches {
        self.batches_of(input, self.open_input(input), Arc::default())
    }

    /// The same for an input that is open. `records` overrule its threads.
    pub(super) fn batches_of(
        &self,
        input: &InputFiles,
        opened: Result<OpenInput, Failure>,
        records: Arc<OverrulingRecords>,
    ) -> InputBatches {
        let mut batches = match opened {
            Ok(OpenInput::File(batches)) => batches,
            Ok(OpenInput::Messages) => {
                let settings = InputSettings {
                    records,
                    ..self.settings_for(input)
                };
                let games = self.messages(input).map(|all| all.games(&settings));
                let batch = |games| {
                    (
                        with_record_commands(Batch::of_records(games, 0), input),
                        false,
                    )
                };
                return Box::new(once(games.map(batch)));
            }
            Err(failure) => return Box::new(once(Err(failure))),
        };
        batches.settings.records = records;
        let input = input.clone();
        let mut has_others = false;
        Box::new(std::iter::from_fn(move || {
            let batch = batches.next()?;
            has_others |= !batches.is_done();
            Some(match batch {
                Ok(batch) => Ok((with_record_commands(batch, &input), has_others)),
                Err(error) => Err(Failure::cannot_read(&input.name, &error)),
            })
        }))
    }

    /// Every game of an input, whatever `--game` says.
    pub(super) fn games(
        &self,
        input: &InputFiles,
    ) -> impl Iterator<Item = Result<NumberedRecord, Failure>> + use<> {
        self.games_in(input, self.batches(input))
    }

    /// Every game of an input's batches.
    pub(super) fn games_in(
        &self,
        input: &InputFiles,
        batches: InputBatches,
    ) -> impl Iterator<Item = Result<NumberedRecord, Failure>> + use<> {
        let overrides = self.overrides();
        let unpack = move |batch: InputBatch| match batch {
            Ok((mut batch, _)) => {
                let syntax = batch.syntax;
                let records = batch.records(&overrides);
                records.map(|record| Ok((record, syntax))).collect()
            }
            Err(failure) => vec![Err(failure)],
        };
        let mut records = batches.flat_map(unpack).peekable();
        let file = input.name.clone();
        (1..).map_while(move |number| {
            Some(records.next()?.map(|(record, syntax)| NumberedRecord {
                record,
                file: file.clone(),
                number,
                among_others: number > 1 || records.peek().is_some(),
                syntax,
            }))
        })
    }

    /// The game that `--game` chooses, or else the first.
    pub(super) fn find_game(&self, input: &InputFiles) -> Result<NumberedRecord, Failure> {
        self.find_game_in(input, self.batches(input))
    }

    /// The same among an input's batches.
    pub(super) fn find_game_in(
        &self,
        input: &InputFiles,
        batches: InputBatches,
    ) -> Result<NumberedRecord, Failure> {
        let mut games = 0;
        for game in self.games_in(input, batches) {
            let game = game?;
            if game.number == self.game_number() {
                return Ok(game);
            }
            games += 1;
        }
        Err(no_such_game(&input.name, self.game_number(), games))
    }

    /// As `find_game`, with a note if the user may not know of the other games.
    pub(super) fn chosen_game(
        &self,
        input: &InputFiles,
        console: &mut Console,
    ) -> Result<NumberedRecord, Failure> {
        let game = self.find_game(input)?;
        if game.among_others && self.game.is_none() {
            console.note(&format!(
                "{} holds several games; this is the first, and `--game N` chooses another",
                input.name
            ));
        }
        Ok(game)
    }
}

pub(super) fn no_such_game(file: &str, chosen: usize, games: usize) -> Failure {
    let games = count(games, "game");
    Failure::new(format!("{file} has no game {chosen}: it holds {games}"))
}
