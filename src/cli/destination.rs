//! Where `convert` writes: standard output, one file, or a file in a folder for each input.

use super::console::{Console, Failure};
use super::files::Draft;
use super::reading::{InputFiles, is_stdin};
use crate::text::{clean, count};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

pub(super) struct Destination {
    outlet: Outlet,
    force: bool,
    /// What stands between two games.
    separator: &'static str,
    /// The file in hand, once there is something to write to it.
    draft: Option<Draft>,
    /// How many games the output in hand has been given.
    games: usize,
    fate: Fate,
}

enum Outlet {
    StandardOutput,
    File(PathBuf),
    Folder(Plan),
}

/// How the output in hand stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Whole,
    /// A file that lacked a game would pass for the whole, so it is not written.
    LacksGame,
    /// It cannot be written, and that has been reported.
    Refused,
}

/// A file in a folder for each input.
pub(super) struct Plan {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    /// How many inputs are finished, and how many of them were written.
    finished: usize,
    written: usize,
}

impl Plan {
    /// `names` are the inputs' paths below the folder. Fails, having reported every clash, if a
    /// file would be written twice, or in place of another input or one of `others`.
    pub(super) fn new(
        folder: &Path,
        extension: &str,
        (inputs, names): (&[InputFiles], &[PathBuf]),
        others: Option<&PathBuf>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let read = inputs.iter().flat_map(|input| &input.files).chain(others);
        let read = read.filter(|path| !is_stdin(path));
        let read: HashMap<PathBuf, &PathBuf> = read.map(|path| (real(path), path)).collect();
        let (mut taken, mut paths, mut is_sound) = (HashMap::new(), Vec::new(), true);
        for (input, name) in inputs.iter().zip(names) {
            let path = folder.join(unpacked(name)).with_extension(extension);
            let (real, name) = (real(&path), &input.name);
            // A file may be converted in place, as with `-o`, so long as it stays of its kind.
            let is_own = |lost: &&&PathBuf| {
                input.files == [lost.as_path()] && lost.extension() == path.extension()
            };
            let clash = if let Some(lost) = read.get(&real).filter(|lost| !is_own(lost)) {
                Some(Failure::advised(
                    format!(
                        "converting {name} would overwrite the input {}",
                        lost.display()
                    ),
                    "give `--out-dir` another folder",
                ))
            } else {
                taken.insert(real, name).map(|earlier| {
                    Failure::advised(
                        format!("{earlier} and {name} would both become {}", path.display()),
                        "rename one of them",
                    )
                })
            };
            is_sound &= clash.is_none();
            console.carry_on(clash.map_or(Ok(()), Err))?;
            paths.push(path);
        }
        if !is_sound {
            console.note("nothing was written");
            return Err(Failure::Reported);
        }
        Ok(Self {
            folder: folder.to_owned(),
            paths,
            finished: 0,
            written: 0,
        })
    }
}

/// A name without any `.gz`.
fn unpacked(name: &Path) -> PathBuf {
    match name.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("gz") => name.with_extension(""),
        _ => name.to_owned(),
    }
}

/// Where a path leads through any links, once the folders that it names have been made.
pub(super) fn real(path: &Path) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = Path::new(".").canonicalize().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

impl Destination {
    fn new(outlet: Outlet, force: bool, separator: &'static str) -> Self {
        Self {
            outlet,
            force,
            separator,
            draft: None,
            games: 0,
            fate: Fate::Whole,
        }
    }

    pub(super) fn standard_output(separator: &'static str) -> Self {
        Self::new(Outlet::StandardOutput, false, separator)
    }

    /// Fails at once if the file cannot be written.
    pub(super) fn file(path: &Path, force: bool, separator: &'static str) -> Result<Self, Failure> {
        Ok(Self {
            draft: Some(open(path, force)?),
            ..Self::new(Outlet::File(path.to_owned()), force, separator)
        })
    }

    pub(super) fn folder(plan: Plan, force: bool, separator: &'static str) -> Self {
        Self::new(Outlet::Folder(plan), force, separator)
    }

    /// Whether each input has an output of its own.
    pub(super) fn is_folder(&self) -> bool {
        matches!(self.outlet, Outlet::Folder(_))
    }

    pub(super) fn write_game(&mut self, text: &[u8], console: &mut Console) -> Result<(), Failure> {
        let separator = if self.games > 0 { self.separator } else { "" };
        self.games += 1;
        if let Outlet::StandardOutput = self.outlet {
            return console.print(separator).and_then(|()| console.print(text));
        }
        if self.fate != Fate::Whole {
            return Ok(());
        }
        let written = self.append(separator.as_bytes(), text);
        if written.is_err() && self.is_folder() {
            self.fate = Fate::Refused;
            return console.carry_on(written);
        }
        written
    }

    fn append(&mut self, separator: &[u8], text: &[u8]) -> Result<(), Failure> {
        if let (None, Outlet::Folder(plan)) = (&self.draft, &self.outlet) {
            let path = &plan.paths[plan.finished];
            std::fs::create_dir_all(path.parent().unwrap_or(&plan.folder))
                .map_err(|error| Failure::writing(path.display(), &error))?;
            self.draft = Some(open(path, self.force)?);
        }
        let mut draft = self.draft.iter_mut();
        draft.try_for_each(|draft| draft.write(separator).and_then(|()| draft.write(text)))
    }

    /// Notes that a game, or the rest of an input, could not be converted.
    pub(super) fn miss_game(&mut self) {
        if self.fate == Fate::Whole {
            self.fate = Fate::LacksGame;
        }
    }

    pub(super) fn finish_input(&mut self, console: &mut Console) -> Result<(), Failure> {
        let Outlet::Folder(plan) = &mut self.outlet else {
            return Ok(());
        };
        let fate = std::mem::replace(&mut self.fate, Fate::Whole);
        let (path, draft) = (&plan.paths[plan.finished], self.draft.take());
        let has_games = std::mem::take(&mut self.games) > 0;
        let result = commit(draft, fate, path, self.force, console);
        plan.finished += 1;
        plan.written += usize::from(has_games && result.is_ok());
        console.carry_on(result)
    }

    pub(super) fn finish(self, console: &mut Console) -> Result<(), Failure> {
        match self.outlet {
            Outlet::StandardOutput => Ok(()),
            Outlet::File(path) => commit(self.draft, self.fate, &path, self.force, console),
            Outlet::Folder(plan) => console.print(format!(
                "wrote {} of {} to {}\n",
                plan.written,
                count(plan.paths.len(), "file"),
                clean(&plan.folder.to_string_lossy())
            )),
        }
    }
}

fn open(path: &Path, force: bool) -> Result<Draft, Failure> {
    if !force && path.is_file() {
        return Err(Failure::advised(
            format!("{} exists already", path.display()),
            "`--force` overwrites it",
        ));
    }
    Draft::new(path)
}

fn commit(
    draft: Option<Draft>,
    fate: Fate,
    path: &Path,
    force: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    let is_device = || path.metadata().is_ok_and(|it| !it.is_file());
    match (fate, draft) {
        (Fate::Whole, Some(draft)) if force || is_device() => draft.replace(),
        (Fate::Whole, Some(draft)) => draft.create(),
        (Fate::Whole, None) => Ok(()),
        (Fate::LacksGame, _) => {
            console.note(&format!("{} was not written", path.display()));
            Err(Failure::Reported)
        }
        (Fate::Refused, _) => Err(Failure::Reported),
    }
}
