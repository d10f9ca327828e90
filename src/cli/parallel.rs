//! Work shared among threads, with results in the order of the input.

use super::console::Failure;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, sync_channel};

/// Items in hand for each thread. It bounds memory, however long the input is.
const AHEAD: usize = 4;
/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// Hands `take` the result of `work` for each item. `jobs` defaults to the number of cores.
pub(super) fn in_order<T: Send, U: Send>(
    jobs: Option<NonZeroUsize>,
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let start: Vec<T> = items.by_ref().take(2).collect();
    let cores = || std::thread::available_parallelism().ok();
    let threads = if start.len() < 2 {
        1
    } else {
        jobs.or_else(cores)
            .map_or(1, NonZeroUsize::get)
            .min(MOST_THREADS)
    };
    let mut items = start.into_iter().chain(items);
    let pool = (threads > 1).then(|| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .ok()
    });
    let Some(pool) = pool.flatten() else {
        return items.try_for_each(|item| take(work(item)));
    };
    pool.in_place_scope_fifo(|scope| {
        let mut window: VecDeque<Receiver<U>> = VecDeque::new();
        loop {
            for item in items.by_ref().take(AHEAD * threads - window.len()) {
                let ((sender, receiver), work) = (sync_channel(1), &work);
                scope.spawn_fifo(move |_| drop(sender.send(work(item))));
                window.push_back(receiver);
            }
            // A sender goes away empty only if its work panicked, and the scope passes that on.
            let Some(Ok(result)) = window.pop_front().map(|oldest| oldest.recv()) else {
                return Ok(());
            };
            take(result)?;
        }
    })
}
