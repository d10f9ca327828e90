//! Going through every game of many inputs: on all cores, in order, and in bounded memory.

use super::console::{Console, Failure, MAX_REPORTS};
use super::parallel::{self, JobsOption};
use super::progress::ProgressMeter;
use super::read_ahead::{ReadAhead, ReadAheadOptions};
use super::reading::{self, InputBatch, InputBatches, NumberedRecord, ReadOptions, is_stdin};
use super::walk::{self, InputFiles};
use crate::ccn::record::Record;
use crate::read::input::Batch;
use crate::text::count;
use crate::write::report::{GameTitle, summary};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Among several inputs, one of up to this many bytes is opened and read by a single thread.
const SMALL_INPUT_BYTES: usize = 1 << 20;

/// One pass over all the games that the paths on the command line hold.
pub(super) struct BulkRun<'a> {
    pub inputs: Vec<InputFiles>,
    reading: &'a ReadOptions,
    jobs: JobsOption,
    pub ahead: ReadAhead,
}

/// What a worker thread knows about the rest of the run while it examines one game.
pub(super) struct RunContext {
    pub has_other_games: bool,
    /// A lower bound on the number of errors before this game.
    earlier_errors: usize,
}

impl RunContext {
    /// Whether an error in this game may be shown. Past the limit, errors are only counted.
    pub(super) fn may_show_error(&self) -> bool {
        self.earlier_errors < MAX_REPORTS
    }

    pub(super) fn count_error(&mut self) {
        self.earlier_errors += 1;
    }
}

pub(super) enum RunEvent<'a, T> {
    /// The result of examining a game.
    Game(GameTitle<'a>, T),
    /// An input that is not complete could not be read to its end, which has been reported.
    EndOfInput { is_complete: bool },
}

/// Counts of the mail that a run met, for the notes at its end.
#[derive(Clone, Copy, Default)]
pub(super) struct MailCounts {
    /// The inputs that consist of a single message with a game in it.
    single_messages: usize,
    deleted: usize,
    drafts: usize,
}

impl MailCounts {
    /// The counts of a whole input. Its first game carries them.
    fn of_input(first: Option<&Record>, among_others: bool) -> Self {
        let thread = first.and_then(|game| game.thread.as_ref());
        thread.map_or_else(Self::default, |thread| Self {
            single_messages: usize::from(thread.messages == 1 && !among_others),
            deleted: thread.deleted,
            drafts: thread.drafts,
        })
    }

    fn add(&mut self, other: Self) {
        self.single_messages += other.single_messages;
        self.deleted += other.deleted;
        self.drafts += other.drafts;
    }

    pub(super) fn note_left_out(&self, console: &mut Console) {
        if self.deleted + self.drafts > 0 {
            let mails = summary::left_out(self.deleted, self.drafts);
            console.note(&format!("left out {mails}"));
        }
    }

    /// Suggests `--thread` if each message seems to have been saved in a file of its own.
    pub(super) fn suggest_thread(&self, console: &mut Console) {
        if self.single_messages > 1 {
            console.note(&format!(
                "{} were each read as a game of its own; `--thread` reads them together",
                count(self.single_messages, "single message")
            ));
        }
    }
}

/// The results of examining the games of one batch.
struct BatchResult<T> {
    /// None for a game that the run takes in another place.
    games: Vec<Option<T>>,
    among_others: bool,
    mail: MailCounts,
    bytes: usize,
}

impl<'a> BulkRun<'a> {
    /// Finds the inputs under `paths`, and reads ahead what `needs` or a thread's record calls for.
    pub(super) fn new(
        paths: &[PathBuf],
        reading: &'a ReadOptions,
        jobs: JobsOption,
        needs: ReadAheadOptions<'_>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let mut inputs = walk::find_inputs(paths, reading.thread, console)?;
        let ahead = ReadAhead::new(&mut inputs, reading, jobs, needs, console)?;
        Ok(Self {
            inputs,
            reading,
            jobs,
            ahead,
        })
    }

    /// Fails if an input cannot be opened, or if finding the inputs has failed.
    pub(super) fn check_inputs(&self, console: &Console) -> Result<(), Failure> {
        for input in &self.inputs {
            // Opening a pipe twice would lose what it holds.
            for path in input
                .files
                .iter()
                .filter(|path| path.is_file() || !(path.exists() || is_stdin(path)))
            {
                reading::open(path).map_err(|error| Failure::cannot_read(&input.name, &error))?;
            }
        }
        if console.has_failed() {
            Err(Failure::Reported)
        } else {
            Ok(())
        }
    }

    /// As `for_each_game`, before the pass that reports what cannot be read. The run must need `several_passes`.
    pub(super) fn look_ahead<T: Send>(
        &self,
        console: &mut Console,
        examine: impl Fn(Record) -> T + Sync,
        mut consume: impl FnMut(T),
    ) {
        let consume = |event: RunEvent<'_, T>, _: &mut Console| {
            if let RunEvent::Game(_, game) = event {
                consume(game);
            }
            Ok(())
        };
        ProgressMeter::during(&self.inputs, console, |progress, _| {
            Console::capture(|quiet| self.run(quiet, progress, &|game, _| examine(game), consume))
        });
    }

    /// Calls `examine` for each game on any thread, and `consume` with the results in input order.
    pub(super) fn for_each_game<T: Send>(
        &self,
        console: &mut Console,
        examine: impl Fn(Record, &mut RunContext) -> T + Sync,
        mut consume: impl FnMut(GameTitle<'_>, T, &mut Console) -> Result<(), Failure>,
    ) -> Result<MailCounts, Failure> {
        self.for_each_event(console, examine, |event, console| match event {
            RunEvent::Game(title, game) => consume(title, game, console),
            RunEvent::EndOfInput { .. } => Ok(()),
        })
    }

    /// As `for_each_game`, for a command that must know where each input ends.
    pub(super) fn for_each_event<T: Send>(
        &self,
        console: &mut Console,
        examine: impl Fn(Record, &mut RunContext) -> T + Sync,
        consume: impl FnMut(RunEvent<'_, T>, &mut Console) -> Result<(), Failure>,
    ) -> Result<MailCounts, Failure> {
        ProgressMeter::during(&self.inputs, console, |progress, console| {
            self.run(console, progress, &examine, consume)
        })
    }

    /// Gives each small input to one thread, and shares the batches of a large one among all.
    fn run<T: Send>(
        &self,
        console: &mut Console,
        mut progress: ProgressMeter,
        examine: &(impl Fn(Record, &mut RunContext) -> T + Sync),
        mut consume: impl FnMut(RunEvent<'_, T>, &mut Console) -> Result<(), Failure>,
    ) -> Result<MailCounts, Failure> {
        let at_error_limit = AtomicBool::new(false);
        let mut mail = MailCounts::default();
        let examine = |index: usize, batch| {
            self.examine_batch(
                &self.inputs[index],
                batch,
                at_error_limit.load(Relaxed),
                examine,
            )
        };
        let examine_if_small = |index| {
            let batches = self.batches_if_small(index);
            let results = batches.map(|all| {
                all.into_iter()
                    .map(|batch| examine(index, batch))
                    .collect::<Vec<_>>()
            });
            (index, results)
        };
        let inputs = 0..self.inputs.len();
        parallel::in_order(self.jobs, inputs, examine_if_small, |(index, results)| {
            let input = &self.inputs[index];
            let mut number = self.reading.game_number();
            let mut is_complete = true;
            let consume_batch = |batch: Result<BatchResult<T>, Failure>| {
                let batch = match batch {
                    Ok(batch) => batch,
                    Err(failure) => {
                        is_complete = false;
                        return console.report_and_continue(failure);
                    }
                };
                progress.advance(batch.games.len(), batch.bytes);
                if number == self.reading.game_number() {
                    mail.add(batch.mail);
                }
                for game in batch.games {
                    let title = GameTitle {
                        file: &input.name,
                        game: number,
                        among_others: batch.among_others,
                    };
                    number += 1;
                    if let Some(game) = game {
                        consume(RunEvent::Game(title, game), console)?;
                    }
                }
                at_error_limit.store(console.is_at_error_limit(), Relaxed);
                Ok(())
            };
            match results {
                Some(results) => results.into_iter().try_for_each(consume_batch)?,
                None => parallel::in_order(
                    self.jobs,
                    self.batches(index),
                    |batch| examine(index, batch),
                    consume_batch,
                )?,
            }
            progress.finish_input(input);
            consume(RunEvent::EndOfInput { is_complete }, console)
        })?;
        Ok(mail)
    }

    /// The batches of the input at `index`, or only the game that `--game` chooses.
    fn batches(&self, index: usize) -> InputBatches {
        let input = &self.inputs[index];
        let all = self.ahead.batches(index, input, self.reading);
        if self.reading.game.is_none() {
            return all;
        }
        let batch =
            |game: NumberedRecord| (Batch::of_records(vec![game.record], 0), game.among_others);
        Box::new(std::iter::once(
            self.reading.find_game_in(input, all).map(batch),
        ))
    }

    /// All the batches of an input that is small and one of several. Only regular files are tried,
    /// since a gzip file that turns out to be large has to be opened again.
    fn batches_if_small(&self, index: usize) -> Option<Vec<InputBatch>> {
        if self.inputs.len() == 1 || self.inputs[index].size()? > SMALL_INPUT_BYTES as u64 {
            return None;
        }
        let mut bytes = 0;
        let while_small = |batch: InputBatch| {
            bytes += batch.as_ref().map_or(0, |(batch, _)| batch.size);
            (bytes <= SMALL_INPUT_BYTES).then_some(batch)
        };
        self.batches(index).map(while_small).collect()
    }

    fn examine_batch<T>(
        &self,
        input: &InputFiles,
        batch: InputBatch,
        at_error_limit: bool,
        examine: &impl Fn(Record, &mut RunContext) -> T,
    ) -> Result<BatchResult<T>, Failure> {
        let (mut batch, has_other_batches) = batch?;
        let overrides = self.reading.overrides();
        let bytes = batch.size;
        let mut records = batch.records(&overrides).peekable();
        let first = records.next();
        let among_others = has_other_batches || records.peek().is_some();
        let mail = MailCounts::of_input(first.as_ref(), among_others);
        let takes_all_games = self.reading.game.is_none();
        let mut context = RunContext {
            has_other_games: (among_others && takes_all_games) || self.inputs.len() > 1,
            earlier_errors: if at_error_limit { MAX_REPORTS } else { 0 },
        };
        let records = first.into_iter().chain(records);
        let examine = |game| Some(examine(self.ahead.resolve(game, input)?, &mut context));
        Ok(BatchResult {
            games: records.map(examine).collect(),
            among_others,
            mail,
            bytes,
        })
    }
}
