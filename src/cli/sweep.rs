//! Going through every game of many inputs: on all cores, in order, and in bounded memory.

use super::console::{Console, Failure, MOST_REPORTS};
use super::parallel;
use super::progress::{self, ProgressMeter};
use super::reading::{InputFiles, Reading};
use crate::ccn::record::Record;
use crate::read::input::Batch;
use crate::text::count;
use crate::write::report::{Title, summary};
use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Among several inputs, one of up to this many bytes is opened and read by a single thread.
const SMALL_INPUT: usize = 1 << 20;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Jobs {
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) struct Sweep<'a> {
    pub inputs: &'a [InputFiles],
    pub reading: &'a Reading,
    pub jobs: Jobs,
}

/// What a thread knows of the games round the one that it examines.
pub(super) struct Vicinity {
    /// Whether the run is about more than this game.
    pub is_one_of_many: bool,
    /// At least so many errors come before it.
    errors: usize,
}

impl Vicinity {
    /// Whether an error of this game may be shown, rather than only counted.
    pub(super) fn may_show_error(&self) -> bool {
        self.errors < MOST_REPORTS
    }

    pub(super) fn count_error(&mut self) {
        self.errors += 1;
    }
}

pub(super) enum Swept<'a, T> {
    /// What examining a game gave.
    Game(Title<'a>, T),
    /// The end of an input. If it could not be read to its end, that has been reported.
    End { is_whole: bool },
}

/// What a sweep met besides games.
#[derive(Clone, Copy, Default)]
pub(super) struct Remarks {
    /// The inputs that are a single message with a game in it.
    lone_messages: usize,
    deleted: usize,
    drafts: usize,
}

impl Remarks {
    /// Of the input that starts with `first`. Each game of a mailbox has the counts of all of it.
    fn of(first: &Record, among_others: bool) -> Self {
        first
            .thread
            .as_ref()
            .map_or_else(Self::default, |log| Self {
                lone_messages: usize::from(log.messages == 1 && !among_others),
                deleted: log.deleted,
                drafts: log.drafts,
            })
    }

    fn add(&mut self, other: Self) {
        self.lone_messages += other.lone_messages;
        self.deleted += other.deleted;
        self.drafts += other.drafts;
    }

    pub(super) fn count_left_out(&self, console: &mut Console) {
        if self.deleted + self.drafts > 0 {
            let mails = summary::left_out(self.deleted, self.drafts);
            console.note(&format!("left out {mails}"));
        }
    }

    /// Advice for a run over messages that were saved a file each.
    pub(super) fn suggest_thread(&self, console: &mut Console) {
        if self.lone_messages > 1 {
            console.note(&format!(
                "{} were each read as a game of its own; `--thread` reads them together",
                count(self.lone_messages, "single message")
            ));
        }
    }
}

/// What a thread made of one batch.
struct Haul<T> {
    games: Vec<T>,
    among_others: bool,
    remarks: Remarks,
    bytes: usize,
}

/// A batch with its place in its input, and whether it is the last.
type Placed = (usize, io::Result<(Batch, bool)>);

impl<'a> Sweep<'a> {
    /// Calls `examine` for each game on any thread, and `take` with its results in order.
    pub(super) fn games<T: Send>(
        &self,
        console: &mut Console,
        examine: impl Fn(Record, &mut Vicinity) -> T + Sync,
        mut take: impl FnMut(Title<'a>, T, &mut Console) -> Result<(), Failure>,
    ) -> Result<Remarks, Failure> {
        self.steps(console, examine, |step, console| match step {
            Swept::Game(title, game) => take(title, game, console),
            Swept::End { .. } => Ok(()),
        })
    }

    /// As `games`, for a command that must know where each input ends.
    pub(super) fn steps<T: Send>(
        &self,
        console: &mut Console,
        examine: impl Fn(Record, &mut Vicinity) -> T + Sync,
        mut take: impl FnMut(Swept<'a, T>, &mut Console) -> Result<(), Failure>,
    ) -> Result<Remarks, Failure> {
        ProgressMeter::during(self.inputs, console, |progress, console| {
            if self.reading.game.is_some() {
                self.chosen_games(console, progress, &examine, &mut take)
            } else {
                self.all_games(console, progress, &examine, &mut take)
            }
        })
    }

    /// The game that `--game` chooses of each input. No other is examined.
    fn chosen_games<T>(
        &self,
        console: &mut Console,
        mut progress: ProgressMeter,
        examine: &impl Fn(Record, &mut Vicinity) -> T,
        take: &mut impl FnMut(Swept<'a, T>, &mut Console) -> Result<(), Failure>,
    ) -> Result<Remarks, Failure> {
        let mut vicinity = Vicinity {
            is_one_of_many: self.inputs.len() > 1,
            errors: 0,
        };
        let mut remarks = Remarks::default();
        for input in self.inputs {
            let mut chosen = None;
            let read = self.reading.each_game(input, console, |game, _| {
                remarks.add(Remarks::of(&game.record, game.among_others));
                chosen = Some((game.title(&input.name), game.record));
                Ok(())
            });
            console.carry_on(read)?;
            let is_whole = chosen.is_some();
            if let Some((title, record)) = chosen {
                let examined = examine(record, &mut vicinity);
                take(Swept::Game(title, examined), console)?;
            }
            take(Swept::End { is_whole }, console)?;
            progress.advance(usize::from(is_whole), 0);
            progress.finish_input(input);
        }
        Ok(remarks)
    }

    /// Threads share out the small inputs, and the batches of each large one.
    fn all_games<T: Send>(
        &self,
        console: &mut Console,
        mut progress: ProgressMeter,
        examine: &(impl Fn(Record, &mut Vicinity) -> T + Sync),
        take: &mut impl FnMut(Swept<'a, T>, &mut Console) -> Result<(), Failure>,
    ) -> Result<Remarks, Failure> {
        let (Jobs { jobs }, console_is_full) = (self.jobs, AtomicBool::new(false));
        let mut remarks = Remarks::default();
        let haul = |batch| self.haul(batch, console_is_full.load(Relaxed), examine);
        let haul_small = |input: &'a InputFiles| {
            let batches = self.batches_if_small(input);
            let all = |batches: Vec<_>| batches.into_iter().map(haul).collect::<Vec<_>>();
            (input, batches.map(all))
        };
        parallel::in_order(jobs, self.inputs.iter(), haul_small, |(input, hauls)| {
            let (mut number, mut is_whole) = (0, true);
            let mut hand_over = |haul: io::Result<Haul<T>>| {
                let haul = haul.map_err(|error| console.unreadable(&input.name, &error));
                let Ok(haul) = haul else {
                    is_whole = false;
                    return Ok(());
                };
                progress.advance(haul.games.len(), haul.bytes);
                remarks.add(haul.remarks);
                for game in haul.games {
                    number += 1;
                    let title = Title {
                        file: &input.name,
                        game: number,
                        among_others: haul.among_others,
                    };
                    take(Swept::Game(title, game), console)?;
                }
                console_is_full.store(console.is_full(), Relaxed);
                Ok(())
            };
            match hauls {
                Some(hauls) => hauls.into_iter().try_for_each(&mut hand_over)?,
                None => {
                    let batches = self.reading.batches(input).enumerate();
                    parallel::in_order(jobs, batches, haul, hand_over)?;
                }
            }
            progress.finish_input(input);
            take(Swept::End { is_whole }, console)
        })?;
        Ok(remarks)
    }

    /// Only ordinary files are tried, since one that unpacks to more is opened again.
    fn batches_if_small(&self, input: &InputFiles) -> Option<Vec<Placed>> {
        if self.inputs.len() == 1 || progress::size(input)? > SMALL_INPUT as u64 {
            return None;
        }
        let mut bytes = 0;
        let while_small = |placed: Placed| {
            bytes += placed.1.as_ref().map_or(0, |(batch, _)| batch.size());
            (bytes <= SMALL_INPUT).then_some(placed)
        };
        let batches = self.reading.batches(input).enumerate();
        batches.map(while_small).collect()
    }

    fn haul<T>(
        &self,
        (index, batch): Placed,
        console_is_full: bool,
        examine: &impl Fn(Record, &mut Vicinity) -> T,
    ) -> io::Result<Haul<T>> {
        let ((mut batch, is_last), overrides) = (batch?, self.reading.overrides());
        let bytes = batch.size();
        let mut records = batch.records(&overrides).peekable();
        let first = records.next();
        let among_others = index > 0 || !is_last || records.peek().is_some();
        let start = first.as_ref().filter(|_| index == 0);
        let remarks = start.map(|first| Remarks::of(first, among_others));
        let mut vicinity = Vicinity {
            is_one_of_many: among_others || self.inputs.len() > 1,
            errors: if console_is_full { MOST_REPORTS } else { 0 },
        };
        let records = first.into_iter().chain(records);
        Ok(Haul {
            games: records.map(|it| examine(it, &mut vicinity)).collect(),
            among_others,
            remarks: remarks.unwrap_or_default(),
            bytes,
        })
    }
}
