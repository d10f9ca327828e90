//! Where a picture, a reply or a write-up goes, and which files it may replace.

use crate::Reader;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::record::Record;
use crate::cli::console::{Console, Failure};
use crate::cli::files::Draft;
use crate::cli::reading::is_stdin;
use crate::text::list;
use crate::write::publish;
use crate::write::render;
use clap::ValueEnum;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// How much of a file is searched for the signs of this program's own output.
const SEARCHED: u64 = 4 << 20;

#[derive(clap::Args)]
pub(in crate::cli) struct OutputFile {
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file even if it holds a game
    #[arg(long, requires = "output")]
    force: bool,
}

/// What is to take a file's place.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Successor<'a> {
    Picture,
    /// A reply or a write-up of this game, which may replace an earlier one.
    Text(&'a Record),
}

/// Output that is ready. Dropping it changes nothing.
#[must_use]
pub(in crate::cli) struct Parcel {
    file: Option<Draft>,
    printed: Vec<u8>,
}

impl Parcel {
    /// Adds a text to print beside the file.
    pub(super) fn with_letter(mut self, text: String) -> Self {
        self.printed.extend(text.into_bytes());
        self
    }

    pub(in crate::cli) fn send(self, console: &mut Console) -> Result<(), Failure> {
        self.file.map(Draft::replace).transpose()?;
        console.print(self.printed)
    }
}

impl OutputFile {
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_stdin(path))
    }

    pub(super) fn is_file(&self) -> bool {
        self.file().is_some()
    }

    /// The format that was asked for, else that of the file's extension, else the usual one.
    pub(in crate::cli) fn format<F: ValueEnum>(
        &self,
        asked: Option<F>,
        usual: F,
    ) -> Result<F, Failure> {
        let extension = match (asked, self.file().and_then(Path::extension)) {
            (None, Some(extension)) => extension.to_string_lossy(),
            (asked, _) => return Ok(asked.unwrap_or(usual)),
        };
        F::from_str(&extension, true).map_err(|_| {
            let values = F::value_variants().iter().filter_map(F::to_possible_value);
            let known = values.map(|value| {
                let mut names = value.get_name_and_aliases();
                let usual = names.find(|name| !matches!(*name, "text" | "markdown"));
                format!(".{}", usual.unwrap_or_default())
            });
            Failure::advised(
                format!("`.{extension}` is no format that this command writes"),
                format!("use {}, or pass `--format`", list(known, "or")),
            )
        })
    }

    /// Fails if the output is one of the inputs.
    pub(in crate::cli) fn spare(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
        // Opening a pipe to compare it would wait for its writer.
        let Some(output) = self.file().filter(|path| path.is_file()) else {
            return Ok(());
        };
        let output = Handle::from_path(output).ok();
        let is_output = |input: io::Result<Handle>| output.is_some() && input.ok() == output;
        for input in inputs.iter().map(AsRef::as_ref) {
            if is_stdin(input) && !self.force && is_output(Handle::stdin()) {
                return Err(Failure::advised(
                    "the output would overwrite the file that standard input is read from",
                    "name another file, or pass `--force`",
                ));
            } else if input.is_file() && is_output(Handle::from_path(input)) {
                return Err(Failure::advised(
                    "the output would overwrite the record itself",
                    "name another file",
                ));
            }
        }
        Ok(())
    }

    /// Fails if a game would be lost, or the file cannot be written.
    pub(in crate::cli) fn pack(
        &self,
        bytes: Vec<u8>,
        successor: Successor<'_>,
    ) -> Result<Parcel, Failure> {
        let Some(path) = self.file() else {
            return Ok(Parcel {
                file: None,
                printed: bytes,
            });
        };
        let loses_game = if self.force || !path.is_file() {
            Ok(false)
        } else {
            would_lose_game(path, successor)
        };
        let message = match loses_game {
            Ok(false) => {
                return Ok(Parcel {
                    file: Some(Draft::holding(path, &bytes)?),
                    printed: Vec::new(),
                });
            }
            Ok(true) => format!("{} holds a game, which would be lost", path.display()),
            Err(_) => format!("{} cannot be read, and may hold a game", path.display()),
        };
        Err(Failure::advised(
            message,
            "name another file, or pass `--force` to replace it",
        ))
    }
}

fn would_lose_game(path: &Path, successor: Successor<'_>) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(SEARCHED).read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start);
    if start.starts_with(b"\x89PNG") || text.starts_with("<svg ") || publish::is_page(&text) {
        return Ok(false);
    }
    let mut games = Reader::new(File::open(path)?).filter(|read| match read {
        Ok(record) => is_meant_as_game(record),
        Err(_) => true,
    });
    let Some(old) = games.next().transpose()? else {
        return Ok(false);
    };
    let is_superseded = match successor {
        Successor::Picture => false,
        Successor::Text(new) => {
            let is_ours = old.thread.is_none() && render::ends_with_board(&text);
            is_ours && games.next().is_none() && adds_nothing(&old, new)
        }
    };
    Ok(!is_superseded)
}

/// A record that is too damaged to give a turn is worth keeping too.
fn is_meant_as_game(record: &Record) -> bool {
    let is_damage = |error: &Diagnostic| !error.is(Code::NoGame);
    record.holds_game() || record.findings.errors().any(is_damage)
}

/// Whether `old` is a lone turn, as in any reply, or a stretch of `new`.
fn adds_nothing(old: &Record, new: &Record) -> bool {
    let [old, new] = [old, new].map(|record| {
        let ends = record.line.turns().map(|turn| record.line.ends(turn));
        ends.collect::<Vec<_>>()
    });
    old.len() <= 1 || new.windows(old.len()).any(|stretch| stretch == old)
}
