//! Where `convert` writes: standard output, one file, or a file in a folder for each input.

use super::bulk::BulkRun;
use super::console::{Console, Failure};
use super::files::{PendingFile, create_folder};
use super::reading::is_stdin;
use super::walk::without_gz;
use crate::text::{clean, count};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

pub(super) struct Destination {
    target: OutputTarget,
    force: bool,
    /// The text between two games.
    separator: &'static str,
    /// The current output file. In a folder, it is opened at its first game.
    pending: Option<PendingFile>,
    /// How many games the current output has been given.
    games: usize,
    state: OutputState,
}

pub(super) enum OutputTarget {
    StandardOutput,
    File(PathBuf),
    Folder(FolderPlan),
}

/// The state of the current output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OutputState {
    Complete,
    /// A game is missing. The file is not written, since it would look complete.
    Incomplete,
    /// The file cannot be written, and that has been reported.
    Unwritable,
}

/// The output file for each input under `--out-dir`.
pub(super) struct FolderPlan {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    /// How many inputs are finished, and how many of them were written.
    finished: usize,
    written: usize,
}

impl FolderPlan {
    /// Reports every clash and fails, if a file would be written twice, or would replace another
    /// input or `also_read`.
    pub(super) fn new(
        folder: &Path,
        extension: &str,
        run: &BulkRun<'_>,
        also_read: Option<&PathBuf>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let files = run.inputs.iter().flat_map(|input| &input.files);
        let files = files.chain(also_read).filter(|path| !is_stdin(path));
        let read_files: HashMap<_, _> = files.map(|path| (real_path(path), path)).collect();
        let mut input_of_output = HashMap::new();
        let mut paths = Vec::new();
        let mut has_clash = false;
        for input in &run.inputs {
            let path = folder
                .join(without_gz(&input.relative_path))
                .with_extension(extension);
            let real = real_path(&path);
            let name = &input.name;
            // A file may be converted in place, as with `-o`, if its extension stays the same.
            let is_in_place =
                |file: &Path| input.files == [file] && file.extension() == path.extension();
            if let Some(file) = read_files.get(&real).filter(|file| !is_in_place(file)) {
                has_clash = true;
                let file = file.display();
                console.report_and_continue(Failure::with_help(
                    format!("converting {name} would overwrite the input {file}"),
                    "give `--out-dir` another folder",
                ))?;
            } else if let Some(earlier) = input_of_output.insert(real, name) {
                has_clash = true;
                console.report_and_continue(Failure::with_help(
                    format!("{earlier} and {name} would both become {}", path.display()),
                    "rename one of them",
                ))?;
            }
            paths.push(path);
        }
        if has_clash {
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

/// The absolute path with links resolved. Unlike `canonicalize`, it takes a path yet to be created.
pub(super) fn real_path(path: &Path) -> PathBuf {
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
    /// Fails at once if `target` is a file that cannot be written. `force` allows overwriting.
    pub(super) fn new(
        target: OutputTarget,
        force: bool,
        separator: &'static str,
    ) -> Result<Self, Failure> {
        let pending = match &target {
            OutputTarget::File(path) => Some(open(path, force)?),
            _ => None,
        };
        Ok(Self {
            target,
            force,
            separator,
            pending,
            games: 0,
            state: OutputState::Complete,
        })
    }

    /// Whether each input has an output of its own.
    pub(super) fn is_folder(&self) -> bool {
        matches!(self.target, OutputTarget::Folder(_))
    }

    pub(super) fn write_game(&mut self, text: &[u8], console: &mut Console) -> Result<(), Failure> {
        let separator = if self.games > 0 { self.separator } else { "" };
        self.games += 1;
        if let OutputTarget::StandardOutput = self.target {
            return console.print(separator).and_then(|()| console.print(text));
        }
        if self.state != OutputState::Complete {
            return Ok(());
        }
        match self.append(separator.as_bytes(), text) {
            Err(failure) if self.is_folder() => {
                self.state = OutputState::Unwritable;
                console.report_and_continue(failure)
            }
            written => written,
        }
    }

    fn append(&mut self, separator: &[u8], text: &[u8]) -> Result<(), Failure> {
        if let (None, OutputTarget::Folder(plan)) = (&self.pending, &self.target) {
            let path = &plan.paths[plan.finished];
            create_folder(path.parent().unwrap_or(&plan.folder))?;
            self.pending = Some(open(path, self.force)?);
        }
        let mut pending = self.pending.iter_mut();
        pending.try_for_each(|pending| pending.write(separator).and_then(|()| pending.write(text)))
    }

    /// Notes that a game, or the rest of an input, could not be converted.
    pub(super) fn mark_incomplete(&mut self) {
        if self.state == OutputState::Complete {
            self.state = OutputState::Incomplete;
        }
    }

    pub(super) fn finish_input(&mut self, console: &mut Console) -> Result<(), Failure> {
        let OutputTarget::Folder(plan) = &mut self.target else {
            return Ok(());
        };
        let state = std::mem::replace(&mut self.state, OutputState::Complete);
        let has_games = std::mem::take(&mut self.games) > 0;
        let path = &plan.paths[plan.finished];
        let result = commit(self.pending.take(), state, path, self.force, console);
        plan.finished += 1;
        plan.written += usize::from(has_games && result.is_ok());
        result.or_else(|failure| console.report_and_continue(failure))
    }

    pub(super) fn finish(self, console: &mut Console) -> Result<(), Failure> {
        match self.target {
            OutputTarget::StandardOutput => Ok(()),
            OutputTarget::File(path) => {
                commit(self.pending, self.state, &path, self.force, console)
            }
            OutputTarget::Folder(plan) => console.print(format!(
                "wrote {} of {} to {}\n",
                plan.written,
                count(plan.paths.len(), "file"),
                clean(&plan.folder.to_string_lossy())
            )),
        }
    }
}

fn open(path: &Path, force: bool) -> Result<PendingFile, Failure> {
    if !force && path.is_file() {
        return Err(Failure::with_help(
            format!("{} exists already", path.display()),
            "`--force` overwrites it",
        ));
    }
    PendingFile::new(path)
}

fn commit(
    pending: Option<PendingFile>,
    state: OutputState,
    path: &Path,
    force: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    let is_device = || path.metadata().is_ok_and(|metadata| !metadata.is_file());
    match (state, pending) {
        (OutputState::Complete, Some(pending)) if force || is_device() => pending.replace(),
        (OutputState::Complete, Some(pending)) => pending.create(),
        (OutputState::Complete, None) => Ok(()),
        (OutputState::Incomplete, _) => {
            console.note(&format!("{} was not written", path.display()));
            Err(Failure::Reported)
        }
        (OutputState::Unwritable, _) => Err(Failure::Reported),
    }
}
