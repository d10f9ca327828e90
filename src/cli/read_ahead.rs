//! What a run reads before its first game: the threads, with the records that overrule them and the
//! names of their players. A run over records alone only looks at the start of each file.

use super::console::{Console, Failure};
use super::parallel::{self, JobsOption};
use super::progress::ProgressMeter;
use super::reading::{self, InputBatches, NumberedRecord, OpenInput, ReadOptions};
use super::walk::InputFiles;
use crate::ccn::notation;
use crate::ccn::record::Record;
use crate::read::correspondence::thread::OverrulingRecords;
use crate::read::input::Batch;
use crate::season::{PlayerAlias, Roster};
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

/// Games that have been read are handed to the threads so many at a time.
const GAMES_PER_BATCH: usize = 8;

#[derive(Default)]
pub(super) struct ReadAheadOptions<'a> {
    /// Set if each player is to have one name.
    pub roster: Option<&'a [PlayerAlias]>,
    /// Whether the run reads its inputs more than once.
    pub several_passes: bool,
    /// They overrule their threads, though they are not among the inputs.
    pub records: OverrulingRecords,
}

#[derive(Default)]
pub(super) struct ReadAhead {
    /// By the index of their input.
    games: HashMap<usize, Result<Arc<[Record]>, Failure>>,
    /// The pipes whose start has been read, by the same index.
    open_pipes: Mutex<HashMap<usize, Result<OpenInput, Failure>>>,
    /// By `ThreadId`, the games that take the place of records among the inputs.
    overruled: HashMap<String, Record>,
    /// The ids of threads that have joined another's game.
    joined_ids: HashSet<String>,
    pub roster: Roster,
    /// What pipes held, for a run of several passes.
    _copies: Vec<NamedTempFile>,
}

impl ReadAhead {
    pub(super) fn new(
        inputs: &mut Vec<InputFiles>,
        reading: &ReadOptions,
        jobs: JobsOption,
        needs: ReadAheadOptions<'_>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let mut ahead = Self::default();
        if reading.thread {
            set_records_apart(inputs, reading);
        }
        if needs.several_passes {
            ahead._copies = inputs
                .iter_mut()
                .filter_map(copy_if_piped)
                .collect::<Result<_, _>>()?;
        }
        if inputs.len() > 1 || needs.roster.is_some() {
            let scan = InputsToRead {
                inputs,
                reading,
                jobs,
            };
            ProgressMeter::during(inputs, console, |progress, _| {
                ahead.read(&scan, needs, progress)
            })?;
        }
        Ok(ahead)
    }

    fn read(
        &mut self,
        scan: &InputsToRead<'_>,
        needs: ReadAheadOptions<'_>,
        mut progress: ProgressMeter,
    ) -> Result<(), Failure> {
        let (threads, streams) = self.sort_inputs(scan)?;
        let mut found = RecordsByThreadId::default();
        if !threads.is_empty() {
            let (files, pipes) = streams
                .into_iter()
                .partition(|&index| scan.inputs[index].size().is_some());
            self.read_games(scan, pipes, &Arc::default(), &mut progress)?;
            found = self.find_records(scan, files)?;
        }
        let in_inputs: HashSet<String> = found.records.keys().cloned().collect();
        let mut records = needs.records;
        records.extend(found.records);
        if !records.is_empty() || needs.roster.is_some() {
            self.read_games(scan, threads, &Arc::new(records), &mut progress)?;
        }
        let read = (0..scan.inputs.len()).filter_map(|index| self.games.get(&index)?.as_ref().ok());
        let games: Vec<&Record> = read.flat_map(|games| games.iter()).collect();
        self.roster = needs
            .roster
            .map(|aliases| Roster::new(&games, aliases))
            .unwrap_or_default();
        for game in games {
            self.joined_ids
                .extend(game.thread.iter().flat_map(|log| log.joined_ids.clone()));
            let Some(id) = overruling_id(game).filter(|&id| in_inputs.contains(id)) else {
                continue;
            };
            if let Some(clash) = found.clashes.remove(id) {
                return Err(clash);
            }
            // Two mailboxes may hold the thread.
            let is_longer = |other: &Record| game.line.len() > other.line.len();
            if self.overruled.get(id).is_none_or(is_longer) {
                self.overruled.insert(id.to_owned(), game.clone());
            }
        }
        Ok(())
    }

    /// The indices of the inputs that are read whole, as threads are, and of the others.
    fn sort_inputs(
        &mut self,
        scan: &InputsToRead<'_>,
    ) -> Result<(Vec<usize>, Vec<usize>), Failure> {
        let look_at = |index: usize| {
            let input = &scan.inputs[index];
            let mut opened = scan.reading.open_input(input);
            let is_whole = match &mut opened {
                Ok(OpenInput::File(batches)) => batches.is_read_whole(),
                other => Ok(other.is_ok()),
            };
            let is_whole = is_whole.unwrap_or_else(|error| {
                opened = Err(Failure::cannot_read(&input.name, &error));
                false
            });
            (index, is_whole, input.size().is_none().then_some(opened))
        };
        let (mut whole, mut streamed) = (Vec::new(), Vec::new());
        parallel::in_order(
            scan.jobs,
            0..scan.inputs.len(),
            look_at,
            |(index, is_whole, pipe)| {
                if is_whole { &mut whole } else { &mut streamed }.push(index);
                self.pipes().extend(pipe.map(|pipe| (index, pipe)));
                Ok(())
            },
        )?;
        Ok((whole, streamed))
    }

    fn pipes(&self) -> MutexGuard<'_, HashMap<usize, Result<OpenInput, Failure>>> {
        self.open_pipes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn open(
        &self,
        index: usize,
        input: &InputFiles,
        reading: &ReadOptions,
    ) -> Result<OpenInput, Failure> {
        let pipe = self.pipes().remove(&index);
        pipe.unwrap_or_else(|| reading.open_input(input))
    }

    /// Reads and keeps all the games of these inputs.
    fn read_games(
        &mut self,
        scan: &InputsToRead<'_>,
        indices: Vec<usize>,
        records: &Arc<OverrulingRecords>,
        progress: &mut ProgressMeter,
    ) -> Result<(), Failure> {
        let read = |index: usize| {
            let (input, reading) = (&scan.inputs[index], scan.reading);
            let batches =
                reading.batches_of(input, self.open(index, input, reading), Arc::clone(records));
            let games = reading
                .games_in(input, batches)
                .map(|game| Ok(game?.record));
            (index, games.collect())
        };
        let mut all = Vec::new();
        parallel::in_order(scan.jobs, indices.into_iter(), read, |games| {
            progress.finish_input(&scan.inputs[games.0]);
            all.push(games);
            Ok(())
        })?;
        self.games.extend(all);
        Ok(())
    }

    /// The records with a `ThreadId` in these files, and among the games that have been read.
    fn find_records(
        &self,
        scan: &InputsToRead<'_>,
        mut indices: Vec<usize>,
    ) -> Result<RecordsByThreadId, Failure> {
        indices.extend(self.games.keys());
        indices.sort_unstable();
        let find = |index: usize| {
            let input = &scan.inputs[index];
            let games = scan
                .reading
                .games_in(input, self.batches(index, input, scan.reading));
            Vec::from_iter(
                games
                    .flatten()
                    .filter(|game| game.record.tags.thread_id().is_some()),
            )
        };
        let mut found = RecordsByThreadId::default();
        parallel::in_order(scan.jobs, indices.into_iter(), find, |games| {
            games.into_iter().for_each(|game| found.add(game));
            Ok(())
        })?;
        Ok(found)
    }

    /// Every batch of the input at `index`.
    pub(super) fn batches(
        &self,
        index: usize,
        input: &InputFiles,
        reading: &ReadOptions,
    ) -> InputBatches {
        let games = match self.games.get(&index).cloned() {
            Some(Ok(games)) => games,
            Some(Err(failure)) => return Box::new(std::iter::once(Err(failure))),
            None => {
                return reading.batches_of(input, self.open(index, input, reading), Arc::default());
            }
        };
        let bytes_per_game = input.size().unwrap_or(0) as usize / games.len().max(1);
        Box::new((0..games.len()).step_by(GAMES_PER_BATCH).map(move |first| {
            let some = games[first..games.len().min(first + GAMES_PER_BATCH)].to_vec();
            let size = bytes_per_game * some.len();
            Ok((Batch::of_records(some, size), games.len() > 1))
        }))
    }

    /// A game of `input` as the run takes it. None if it comes in another place, or is part of another game.
    pub(super) fn resolve(&self, mut game: Record, input: &InputFiles) -> Option<Record> {
        let has_threads = !(self.overruled.is_empty() && self.joined_ids.is_empty());
        if let Some(id) = has_threads.then(|| game.tags.thread_id()).flatten() {
            let is_record = game.thread.is_none();
            let is_first_copy = |whole: &Record| {
                whole
                    .thread
                    .as_ref()
                    .and_then(|log| log.overruled_by.as_ref())
                    == Some(&input.name)
            };
            match self.overruled.get(id) {
                Some(whole) if is_record && is_first_copy(whole) => game = whole.clone(),
                Some(_) if is_record || overruling_id(&game).is_some() => return None,
                None if is_record
                    && self.joined_ids.contains(id)
                    && !notation::is_edited(&game) =>
                {
                    return None;
                }
                _ => {}
            }
        }
        self.roster.name_players(&mut game);
        Some(game)
    }
}

/// The `ThreadId` of a thread's game, if a record has overruled it.
fn overruling_id(game: &Record) -> Option<&str> {
    game.thread.as_ref()?.overruled_by.as_ref()?;
    game.tags.thread_id()
}

struct InputsToRead<'a> {
    inputs: &'a [InputFiles],
    reading: &'a ReadOptions,
    jobs: JobsOption,
}

#[derive(Default)]
struct RecordsByThreadId {
    records: OverrulingRecords,
    /// The error for each `ThreadId` that two different records have.
    clashes: HashMap<String, Failure>,
}

impl RecordsByThreadId {
    fn add(&mut self, game: NumberedRecord) {
        let id = game.record.tags.thread_id().unwrap_or_default().to_owned();
        match self.records.get(&id) {
            Some((file, other)) if notation::write(other) != notation::write(&game.record) => {
                let message = format!(
                    "{file} and {} are different records of one thread",
                    game.title()
                );
                let clash = Failure::with_help(
                    message,
                    "leave one of them out, or remove its `ThreadId` tag",
                );
                self.clashes.insert(id, clash);
            }
            Some(_) => {}
            None => _ = self.records.insert(id, (game.file, game.record)),
        }
    }
}

/// Makes an input of its own of each file of a `--thread` that is a thread's record.
fn set_records_apart(inputs: &mut Vec<InputFiles>, reading: &ReadOptions) {
    let Some(mut thread) = inputs.pop_if(|thread| thread.files.len() > 1) else {
        return;
    };
    thread.files.retain(|path| {
        let input = InputFiles {
            is_record: true,
            ..InputFiles::file(path)
        };
        let first = input
            .size()
            .and_then(|_| reading.games(&input).next()?.ok());
        let is_record = first.is_some_and(|game| {
            game.record.thread.is_none() && game.record.tags.thread_id().is_some()
        });
        inputs.extend(is_record.then_some(input));
        !is_record
    });
    // `move --from` takes one path, so the commands in a help must not name the records too.
    let holds_message = |path: &String| thread.files.iter().any(|file| file.starts_with(path));
    let holds_record = |path: &String| {
        inputs
            .iter()
            .any(|record| record.files[0].starts_with(path))
    };
    thread
        .arguments
        .retain(|path| holds_message(path) || !holds_record(path));
    inputs.extend((!thread.files.is_empty()).then_some(thread));
}

/// Puts a temporary file in place of an input that can be read only once.
fn copy_if_piped(input: &mut InputFiles) -> Option<Result<NamedTempFile, Failure>> {
    let is_piped = input.size().is_none();
    let [path] = &mut input.files[..] else {
        return None;
    };
    // The run reports an input that cannot be opened.
    let mut pipe = is_piped.then(|| reading::open(path))?.ok()?;
    let copy = NamedTempFile::new().and_then(|mut copy| {
        io::copy(&mut pipe, &mut copy)?;
        *path = copy.path().to_owned();
        Ok(copy)
    });
    Some(copy.map_err(|error| {
        Failure::cannot_write(format!("a temporary copy of {}", input.name), &error)
    }))
}
