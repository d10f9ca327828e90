//! Work shared among threads, with results in the order of the input.

use super::console::Failure;
use rayon::ThreadPoolBuilder;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, sync_channel};

/// How many items may be in progress for each thread. This bounds memory on a long input.
const ITEMS_PER_THREAD: usize = 4;
/// More threads than this only cost memory.
pub(super) const MAX_THREADS: usize = 256;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct JobsOption {
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl JobsOption {
    pub(super) fn threads(self) -> usize {
        self.jobs.map_or_else(cores, NonZeroUsize::get)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Runs `work` on the items in parallel, and calls `consume` with the results in order.
pub(super) fn in_order<T: Send, U: Send>(
    jobs: JobsOption,
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
    mut consume: impl FnMut(U) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let first_two: Vec<T> = items.by_ref().take(2).collect();
    let threads = match first_two.len() {
        2 => jobs.threads().min(MAX_THREADS),
        _ => 1,
    };
    let mut items = first_two.into_iter().chain(items);
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
    let Some(Ok(pool)) = pool else {
        return items.try_for_each(|item| consume(work(item)));
    };
    pool.in_place_scope_fifo(|scope| {
        let mut window: VecDeque<Receiver<U>> = VecDeque::new();
        loop {
            let room = ITEMS_PER_THREAD * threads - window.len();
            for item in items.by_ref().take(room) {
                let (sender, receiver) = sync_channel(1);
                let work = &work;
                scope.spawn_fifo(move |_| drop(sender.send(work(item))));
                window.push_back(receiver);
            }
            // `recv` fails only if the work panicked, and the scope passes that panic on.
            let Some(Ok(result)) = window.pop_front().map(|oldest| oldest.recv()) else {
                return Ok(());
            };
            consume(result)?;
        }
    })
}
