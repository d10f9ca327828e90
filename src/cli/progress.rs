//! The progress bar of a run over many games.

use super::console::Console;
use super::reading::{InputFiles, is_stdin};
use crate::text::count;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(200);

/// How far a run has come.
pub(super) struct ProgressMeter {
    /// None unless somebody is watching.
    bar: Option<ProgressBar>,
    /// The size of the inputs that are finished.
    behind: u64,
    games: usize,
}

impl ProgressMeter {
    /// Runs `work`, with a bar if it lasts and standard error is a terminal.
    pub(super) fn during<T>(
        inputs: &[InputFiles],
        console: &mut Console,
        work: impl FnOnce(Self, &mut Console) -> T,
    ) -> T {
        let is_typed = || {
            let mut files = inputs.iter().flat_map(|input| &input.files);
            io::stdin().is_terminal() && files.any(|path| is_stdin(path))
        };
        let bar = (io::stderr().is_terminal() && !is_typed()).then(ProgressBar::hidden);
        let progress = Self {
            bar: bar.clone(),
            behind: 0,
            games: 0,
        };
        let Some(bar) = bar else {
            return work(progress, console);
        };
        console.progress = Some(bar.clone());
        // A mailbox gives no game until all of it is read, so the bar has a clock of its own.
        let result = std::thread::scope(|scope| {
            let ((_running, end), bar) = (channel::<()>(), &bar);
            let clock = move || {
                if end.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    reveal(bar, inputs);
                    while end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                        bar.tick();
                    }
                }
            };
            // With no thread to be had, the run goes on without its bar.
            drop(std::thread::Builder::new().spawn_scoped(scope, clock));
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

    /// Puts the bar right, since an input's text may be more or less than its bytes.
    pub(super) fn finish_input(&mut self, input: &InputFiles) {
        if let Some(bar) = &self.bar {
            self.behind += size(input).unwrap_or(0);
            bar.set_position(self.behind);
        }
    }
}

/// An input's bytes, if it is made of ordinary files.
pub(super) fn size(input: &InputFiles) -> Option<u64> {
    let size = |path: &PathBuf| {
        let file = path.metadata().ok().filter(|it| it.is_file());
        file.filter(|_| !is_stdin(path)).map(|file| file.len())
    };
    input.files.iter().map(size).sum()
}

/// A bar where it is known how much text there is, and a spinner otherwise.
fn reveal(bar: &ProgressBar, inputs: &[InputFiles]) {
    let is_packed = |path: &PathBuf| path.extension().is_some_and(|it| it == "gz");
    let text = |input: &InputFiles| size(input).filter(|_| !input.files.iter().any(is_packed));
    let template = match inputs.iter().map(text).sum() {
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
