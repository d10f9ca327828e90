//! The progress bar of a run over many games.

use super::console::Console;
use super::reading::is_stdin;
use super::walk::InputFiles;
use crate::text::count;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(200);

/// How far a run has come.
pub(super) struct ProgressMeter {
    /// None unless standard error is a terminal.
    bar: Option<ProgressBar>,
    /// The size of the inputs that are finished.
    finished_bytes: u64,
    games: usize,
}

impl ProgressMeter {
    /// Runs `work`, with a bar if it takes long and standard error is a terminal.
    pub(super) fn during<T>(
        inputs: &[InputFiles],
        console: &mut Console,
        work: impl FnOnce(Self, &mut Console) -> T,
    ) -> T {
        let is_typed_in = || {
            let mut files = inputs.iter().flat_map(|input| &input.files);
            io::stdin().is_terminal() && files.any(|path| is_stdin(path))
        };
        let bar = (io::stderr().is_terminal() && !is_typed_in()).then(ProgressBar::hidden);
        let progress = Self {
            bar: bar.clone(),
            finished_bytes: 0,
            games: 0,
        };
        let Some(bar) = bar else {
            return work(progress, console);
        };
        console.progress = Some(bar.clone());
        // A mailbox gives no game until all of it is read, so another thread redraws the bar.
        let result = std::thread::scope(|scope| {
            // Dropping `_running` ends that thread.
            let (_running, end) = channel::<()>();
            let bar = &bar;
            let redraw = move || {
                if end.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                    show_bar(bar, inputs);
                    while end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                        bar.tick();
                    }
                }
            };
            // If no thread can be started, the run goes on without its bar.
            drop(std::thread::Builder::new().spawn_scoped(scope, redraw));
            work(progress, console)
        });
        bar.finish_and_clear();
        console.progress = None;
        result
    }

    pub(super) fn advance(&mut self, games: usize, bytes: usize) {
        self.games += games;
        if let Some(bar) = &self.bar {
            bar.set_message(count(self.games, "game"));
            bar.inc(bytes as u64);
        }
    }

    /// Corrects the bar, since the batches of an input may not add up to the size of its files.
    pub(super) fn finish_input(&mut self, input: &InputFiles) {
        if let Some(bar) = &self.bar {
            self.finished_bytes += input.size().unwrap_or(0);
            bar.set_position(self.finished_bytes);
        }
    }
}

/// Shows a bar if the total size is known, and a spinner otherwise.
fn show_bar(bar: &ProgressBar, inputs: &[InputFiles]) {
    let is_gzip = |path: &PathBuf| path.extension().is_some_and(|end| end == "gz");
    let text_size = |input: &InputFiles| input.size().filter(|_| !input.files.iter().any(is_gzip));
    let template = match inputs.iter().map(text_size).sum() {
        Some(total) => {
            bar.set_length(total);
            "{spinner} {wide_bar} {percent:>3}%  {msg}"
        }
        None => "{spinner} {msg}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar.tick();
}
