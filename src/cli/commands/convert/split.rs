//! `convert --split`: a file for each game.

use super::ConvertCommand;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation::{is_edited, write_tag};
use crate::ccn::record::{Record, TagKey};
use crate::ccn::replay::{Outcome, ReplayOptions};
use crate::cli::console::{Console, Failure};
use crate::cli::files::{PendingFile, check_is_folder, create_folder};
use crate::cli::next_command::{command_line, path_argument};
use crate::cli::query::Query;
use crate::cli::reading::ReadOptions;
use crate::cli::walk::InputFiles;
use crate::read::correspondence::thread::OverrulingRecords;
use crate::season::{CheckedGame, name_key};
use crate::text::{clean, count, list};
use crate::write::actions::thread_record::thread_record;
use crate::write::file_names::{FileNamer, FileStems};
use crate::write::format::{Conversion, RecordFormat};
use crate::write::report::GameTitle;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A file that was in the folder before, or that this run has written for a thread.
struct RecordInFolder {
    path: PathBuf,
    record: Record,
    /// Whether it holds more than was written for its thread, such as other games.
    is_edited: bool,
}

impl RecordInFolder {
    /// Each game of a file, as far as the file can be read.
    fn all_in(path: &Path) -> impl Iterator<Item = Self> {
        let games = ReadOptions::default()
            .games(&InputFiles::file(path))
            .flatten();
        games.map(|game| Self {
            path: path.to_owned(),
            is_edited: game.among_others || is_edited(&game.record),
            record: game.record,
        })
    }
}

/// The folder that the games go into.
struct RecordFolder<'a> {
    path: &'a Path,
    format: RecordFormat,
    /// By `ThreadId`, at any depth.
    of_threads: HashMap<String, RecordInFolder>,
    /// What the folder itself held at the start, by the `name_key` of each name.
    entries: HashMap<String, PathBuf>,
    namer: FileNamer,
    written: usize,
    unchanged: usize,
    left_alone: usize,
}

impl ConvertCommand {
    pub(super) fn split(
        &self,
        path: &Path,
        format: RecordFormat,
        console: &mut Console,
    ) -> Result<(), Failure> {
        check_is_folder(path)?;
        let mut folder = RecordFolder::open(path, format);
        let query = Query::with_records(&self.query, folder.edited_records(), console)?;
        let mut selection = query.selection(console, |record| self.trim(record).0);
        let examine = |record, _: &mut _| {
            let (record, _) = self.trim(record);
            let result = query.criteria.apply(&record, ReplayOptions::default());
            result.map(|outcome| (record, outcome))
        };
        let mail = query
            .run
            .for_each_game(console, examine, |title, result, console| {
                let added = selection
                    .accept(result)
                    .map(|(game, outcome)| folder.add(game, &outcome, title, console));
                added
                    .unwrap_or(Ok(()))
                    .or_else(|failure| console.report_and_continue(failure))
            })?;
        mail.note_left_out(console);
        query.note_filtered_out(&selection, console);
        mail.suggest_thread(console);
        console.print(folder.summary())
    }
}

impl<'a> RecordFolder<'a> {
    fn open(path: &'a Path, format: RecordFormat) -> Self {
        let mut of_threads = HashMap::new();
        let mut entries = HashMap::new();
        let walk = WalkDir::new(path)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in walk
            .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .flatten()
        {
            let file = entry.path();
            if entry.depth() == 1 {
                entries.insert(
                    name_key(&entry.file_name().to_string_lossy()),
                    file.to_owned(),
                );
            }
            let is_record = file.is_file() && format_of(file).is_some();
            for stored in is_record
                .then(|| RecordInFolder::all_in(file))
                .into_iter()
                .flatten()
            {
                let id = stored
                    .record
                    .tags
                    .thread_id()
                    .filter(|_| stored.record.thread.is_none());
                // Of two records of one thread, an edited one counts.
                if let Some(id) = id.filter(|&id| stored.is_edited || !of_threads.contains_key(id))
                {
                    of_threads.insert(id.to_owned(), stored);
                }
            }
        }
        Self {
            path,
            format,
            of_threads,
            entries,
            namer: FileNamer::default(),
            written: 0,
            unchanged: 0,
            left_alone: 0,
        }
    }

    fn edited_records(&self) -> OverrulingRecords {
        let edited = self
            .of_threads
            .iter()
            .filter(|(_, stored)| stored.is_edited);
        let named = |(id, stored): (&String, &RecordInFolder)| {
            (
                id.clone(),
                (stored.path.display().to_string(), stored.record.clone()),
            )
        };
        edited.map(named).collect()
    }

    fn add(
        &mut self,
        game: Record,
        outcome: &Outcome,
        title: GameTitle<'_>,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let stems = FileStems::of(CheckedGame::new(&game, outcome));
        let thread = game.thread.as_deref();
        let joined = thread.into_iter().flat_map(|thread| &thread.joined_ids);
        for stored in joined.filter_map(|id| self.of_threads.get(id)) {
            console.note(&format!(
                "the mails of {} go on with {title}, so that file can be deleted",
                stored.path.display()
            ));
        }
        let is_from_record = thread.is_none_or(|thread| thread.overruled_by.is_some());
        let ids = match is_from_record {
            true => Vec::from_iter(game.tags.thread_id().map(str::to_owned)),
            false => thread.map(|thread| thread.ids.clone()).unwrap_or_default(),
        };
        let stored_id = ids.iter().find(|&id| self.of_threads.contains_key(id));
        let stored = stored_id.map(|id| &self.of_threads[id]);
        if let Some(stored) = stored.filter(|stored| stored.is_edited || is_from_record) {
            self.left_alone += 1;
            note_later_turns(stored, &game, outcome, console);
            return Ok(());
        }
        let id = stored_id.or(ids.first()).filter(|_| thread.is_some());
        let (record, error) = match id {
            Some(id) => thread_record(game, id),
            None => (game, None),
        };
        let path = match stored {
            Some(stored) if stored.record.line.len() > record.line.len() => {
                self.left_alone += 1;
                let path = stored.path.display();
                console.note(&format!(
                    "{path} has more turns than {title}, so it is left alone; to write it again, delete it"
                ));
                return Ok(());
            }
            Some(stored) => stored.path.clone(),
            None => self.path_for(&record, &stems, ids.is_empty()),
        };
        let is_replaceable = stored_id.is_some();
        self.write(record.clone(), &path, is_replaceable, title, console)?;
        if let Some(error) = error {
            note_invalid(&path, &record, &error, title, console);
        }
        let stored = RecordInFolder {
            path,
            record,
            is_edited: false,
        };
        self.of_threads.extend(id.map(|id| (id.clone(), stored)));
        Ok(())
    }

    /// A free name. A game with no `ThreadId` may instead find the file that an earlier run gave it.
    fn path_for(&mut self, record: &Record, stems: &FileStems, may_be_stored: bool) -> PathBuf {
        let holds_game = |path: &PathBuf| {
            let mut games = may_be_stored
                .then(|| RecordInFolder::all_in(path))
                .into_iter()
                .flatten();
            path.is_file()
                && games
                    .next()
                    .is_some_and(|stored| is_same_game(&stored.record, record))
        };
        let is_usable = |name: &str| self.entries.get(&name_key(name)).is_none_or(holds_game);
        let name = self.namer.name(stems, self.format.extension(), is_usable);
        self.entries
            .get(&name_key(&name))
            .cloned()
            .unwrap_or_else(|| self.path.join(name))
    }

    fn write(
        &mut self,
        record: Record,
        path: &Path,
        is_replaceable: bool,
        title: GameTitle<'_>,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let conversion =
            Conversion::record(record, format_of(path).unwrap_or(self.format), None, true);
        for diagnostic in &conversion.diagnostics {
            console.report(diagnostic, title, None);
        }
        let text = conversion.into_bytes(title.game).ok_or(Failure::Reported)?;
        match std::fs::read(path).ok() {
            Some(old) if old == text => self.unchanged += 1,
            Some(_) if !is_replaceable => self.left_alone += 1,
            old => {
                create_folder(self.path)?;
                let file = PendingFile::with_contents(path, &text)?;
                if old.is_some() {
                    file.replace()
                } else {
                    file.create()
                }?;
                self.written += 1;
            }
        }
        Ok(())
    }

    /// `wrote 2 records to games; 17 up to date and 1 left alone`.
    fn summary(&self) -> String {
        let others = [
            (self.unchanged, "up to date"),
            (self.left_alone, "left alone"),
        ];
        let others = others.into_iter().filter(|other| other.0 > 0);
        let others = list(others.map(|(files, what)| format!("{files} {what}")), "and");
        let separator = if others.is_empty() { "" } else { "; " };
        let folder = clean(&self.path.to_string_lossy());
        format!(
            "wrote {} to {folder}{separator}{others}\n",
            count(self.written, "record")
        )
    }
}

fn format_of(path: &Path) -> Option<RecordFormat> {
    let extension = path.extension()?.to_str()?;
    let format = RecordFormat::for_extension(Some(extension));
    (format != RecordFormat::Ccn || extension.eq_ignore_ascii_case("ccn")).then_some(format)
}

/// Whether two records have the same tags, but for a result, and one goes on from the other.
fn is_same_game(one: &Record, other: &Record) -> bool {
    let tags = |record: &Record| {
        let all = record.tags.iter();
        Vec::from_iter(
            all.filter(|tag| !tag.key.is_about_ending() && tag.key != TagKey::Version)
                .map(write_tag),
        )
    };
    let shared = one.line.len().min(other.line.len());
    tags(one) == tags(other)
        && (0..shared).all(|index| one.line.ends_at(index) == other.line.ends_at(index))
}

/// Says how to add what a thread has after its edited record, and whether it goes wrong there.
fn note_later_turns(
    stored: &RecordInFolder,
    game: &Record,
    outcome: &Outcome,
    console: &mut Console,
) {
    let later = outcome.turns().saturating_sub(stored.record.line.len());
    let command = game
        .thread
        .as_ref()
        .and_then(|thread| thread.record_command.as_ref());
    let path = stored.path.display();
    if let Some(command) = command.filter(|_| later > 0) {
        let turns = count(later, "later turn");
        console.note(&format!(
            "{path} was edited, so it is left alone; to add its {turns}, run: {command}"
        ));
    }
    if let Some(error) = outcome.first_error() {
        console.note(&format!("the game of {path} is invalid: {error}"));
    }
}

fn note_invalid(
    path: &Path,
    record: &Record,
    error: &Diagnostic,
    title: GameTitle<'_>,
    console: &mut Console,
) {
    let (file, turns) = (
        path.to_string_lossy(),
        count(record.line.len(), "legal turn"),
    );
    console.note(&format!("{title} is invalid: {error}"));
    console.note(&format!("{file} has its {turns}, and the rest as comments"));
    let path = path_argument(&file);
    for (purpose, words) in [
        ("add the next turn", vec!["move", &path, "MOVE"]),
        (
            "go back first, if a turn was lost before that",
            vec!["undo", &path],
        ),
        ("give a result", vec!["end", &path, "--winner", "NAME"]),
    ] {
        console.note(&format!("to {purpose}, run: {}", command_line(words)));
    }
}
