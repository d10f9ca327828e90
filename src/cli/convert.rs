//! `sternhalma convert`.

use super::console::{Console, Failure};
use super::files::Draft;
use super::reading::{Input, Reading, is_stdin};
use super::walk::{self, Found};
use crate::board::Coords;
use crate::diagnostic::text::count;
use crate::format::Format;
use crate::replay::rename;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Write records as notation, YAML or JSON, losing nothing
///
/// Moves are not judged. A game with text that cannot be read is reported and not written.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma convert game.ccn --to yaml
  sternhalma convert thread.mbox --to ccn -o game.ccn
  sternhalma convert games/ --to yaml --out-dir archive/")]
pub(super) struct Convert {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The form to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Rewrite hole names in this naming
    #[arg(long, value_name = "NAME", ignore_case = true)]
    to_coords: Option<Coords>,
    /// Write every game to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a file in this folder for each file read
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Convert {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let found = walk::inputs(&self.paths, self.reading.thread, console)?;
        let inputs: Vec<&Input> = found.iter().map(|found| &found.input).collect();
        match (&self.out_dir, &self.output) {
            (Some(folder), _) => self.fill_folder(&found, folder, console),
            (None, Some(path)) if !is_stdin(path) => self.fill_file(&inputs, path, console),
            _ => self
                .write(&inputs, console, |text, console| console.print(text))
                .map(drop),
        }
    }

    fn fill_folder(
        &self,
        found: &[Found],
        folder: &Path,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let (mut taken, mut written) = (HashSet::new(), 0);
        for Found { input, relative } in found {
            let path = folder.join(relative).with_extension(self.to.extension());
            let result = if taken.insert(path.clone()) {
                let made = std::fs::create_dir_all(path.parent().unwrap_or(folder));
                made.map_err(|error| Failure::writing(path.display(), &error))
                    .and_then(|()| self.fill_file(&[input], &path, console))
            } else {
                Err(Failure::advised(
                    format!(
                        "{} and an earlier file would both become {}",
                        input.name,
                        path.display()
                    ),
                    "rename one of them",
                ))
            };
            written += usize::from(result.is_ok());
            console.carry_on(result)?;
        }
        console.print(format!(
            "wrote {written} of {} to {}\n",
            count(found.len(), "file"),
            crate::diagnostic::text::clean(&folder.to_string_lossy())
        ))
    }

    /// A file that lacked a game would pass for the whole, so it is written only if every game can be.
    fn fill_file(
        &self,
        inputs: &[&Input],
        path: &Path,
        console: &mut Console,
    ) -> Result<(), Failure> {
        if !self.force && path.is_file() {
            return Err(Failure::advised(
                format!("{} exists already", path.display()),
                "`--force` overwrites it",
            ));
        }
        let mut draft = Draft::new(path)?;
        if !self.write(inputs, console, |text, _| draft.write(text.as_bytes()))? {
            console.note(&format!("{} was not written", path.display()));
            return Err(Failure::Reported);
        }
        if self.force || path.metadata().is_ok_and(|it| !it.is_file()) {
            draft.replace()
        } else {
            draft.create()
        }
    }

    /// Hands `emit` each game that can be converted, and says whether all could.
    fn write(
        &self,
        inputs: &[&Input],
        console: &mut Console,
        mut emit: impl FnMut(&str, &mut Console) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let (mut separator, mut is_whole) = ("", !inputs.is_empty());
        for input in inputs {
            let result = self.reading.each_game(input, console, |game, console| {
                let (title, record) = (game.title(&input.name), &game.record);
                record
                    .findings
                    .clone()
                    .into_sorted()
                    .iter()
                    .for_each(|found| console.report(found, title, None));
                if record.findings.has_errors() {
                    is_whole = false;
                    return Ok(());
                }
                let renamed = self
                    .to_coords
                    .map(|coords| rename(record, coords))
                    .transpose();
                match renamed.and_then(|renamed| self.to.write(renamed.as_ref().unwrap_or(record)))
                {
                    Ok(text) => emit(
                        &(std::mem::replace(&mut separator, self.to.separator()).to_owned()
                            + &text),
                        console,
                    )?,
                    Err(error) => {
                        is_whole = false;
                        console.report(&error, title, None);
                    }
                }
                Ok(())
            });
            is_whole &= result.is_ok();
            console.carry_on(result)?;
        }
        Ok(is_whole)
    }
}
