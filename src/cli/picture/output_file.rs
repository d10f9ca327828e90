//! `--output`: where a picture, a reply or a write-up goes.

use crate::ccn::record::Record;
use crate::cli::console::{Console, Failure};
use crate::cli::files::PendingFile;
use crate::cli::reading::is_stdin;
use crate::text::list;
use crate::write::read_back::would_lose_game;
use clap::ValueEnum;
use same_file::Handle;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(in crate::cli) struct OutputOptions {
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file even if it holds a game
    #[arg(long, requires = "output")]
    force: bool,
}

/// Output that is ready to send. If it is dropped instead, nothing is printed or replaced.
#[derive(Default)]
#[must_use]
pub(in crate::cli) struct PendingOutput {
    file: Option<PendingFile>,
    pub(super) printed: Vec<u8>,
}

impl PendingOutput {
    pub(in crate::cli) fn send(self, console: &mut Console) -> Result<(), Failure> {
        self.file.map(PendingFile::replace).transpose()?;
        console.print(self.printed)
    }
}

impl OutputOptions {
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
            Failure::with_help(
                format!("`.{extension}` is no format that this command writes"),
                format!("use {}, or pass `--format`", list(known, "or")),
            )
        })
    }

    /// Fails if the output is one of the inputs.
    pub(in crate::cli) fn check_not_input(
        &self,
        inputs: &[impl AsRef<Path>],
    ) -> Result<(), Failure> {
        // Opening a pipe to compare it would wait for its writer.
        let Some(output) = self.file().filter(|path| path.is_file()) else {
            return Ok(());
        };
        let output = Handle::from_path(output).ok();
        let is_output = |input: io::Result<Handle>| output.is_some() && input.ok() == output;
        for input in inputs.iter().map(AsRef::as_ref) {
            if is_stdin(input) && !self.force && is_output(Handle::stdin()) {
                return Err(Failure::with_help(
                    "the output would overwrite the file that standard input is read from",
                    "name another file, or pass `--force`",
                ));
            } else if input.is_file() && is_output(Handle::from_path(input)) {
                return Err(Failure::with_help(
                    "the output would overwrite the record itself",
                    "name another file",
                ));
            }
        }
        Ok(())
    }

    /// Fails if a game would be lost, or the file cannot be written.
    ///
    /// If the output is a reply or a write-up, `new_game` is its game.
    pub(in crate::cli) fn prepare(
        &self,
        bytes: Vec<u8>,
        new_game: Option<&Record>,
    ) -> Result<PendingOutput, Failure> {
        let mut output = PendingOutput::default();
        match self.file() {
            Some(path) => {
                if !self.force && path.is_file() {
                    check_loses_no_game(path, new_game)?;
                }
                output.file = Some(PendingFile::with_contents(path, &bytes)?);
            }
            None => output.printed = bytes,
        }
        Ok(output)
    }
}

fn check_loses_no_game(path: &Path, new_game: Option<&Record>) -> Result<(), Failure> {
    let problem = match File::open(path).and_then(|file| would_lose_game(file, new_game)) {
        Ok(false) => return Ok(()),
        Ok(true) => "holds a game, which would be lost",
        Err(_) => "cannot be read, and may hold a game",
    };
    Err(Failure::with_help(
        format!("{} {problem}", path.display()),
        "name another file, or pass `--force` to replace it",
    ))
}
