//! The lines that an engine gets, and what they mean for a search that is running.

use crate::bots::ugi::split_word;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// After `quit`, a search with a limit may go on so long. A script can then send all its lines at once.
const TIME_AFTER_QUIT: Duration = Duration::from_secs(2);

pub(super) struct Inbox {
    lines: Receiver<String>,
    /// Lines that came during a search, and are carried out after it.
    put_off: VecDeque<String>,
    /// When the running search must end.
    deadline: Option<Instant>,
    is_infinite: bool,
    /// How many of the lines that are put off have been looked at during this search.
    seen: usize,
}

impl Inbox {
    pub(super) fn new(lines: Receiver<String>) -> Self {
        Self {
            lines,
            put_off: VecDeque::new(),
            deadline: None,
            is_infinite: false,
            seen: 0,
        }
    }

    /// None at the end of the input.
    pub(super) fn next_line(&mut self) -> Option<String> {
        self.put_off.pop_front().or_else(|| self.lines.recv().ok())
    }

    pub(super) fn begin_search(&mut self, deadline: Option<Instant>, is_infinite: bool) {
        (self.deadline, self.is_infinite, self.seen) = (deadline, is_infinite, 0);
    }

    /// Takes the lines that have come, up to the next `go`, whose `stop` is not this search's.
    pub(super) fn should_stop(&mut self, say_ready: impl Fn()) -> bool {
        while self
            .deadline
            .is_none_or(|deadline| Instant::now() < deadline)
        {
            if self.seen == self.put_off.len() {
                match self.lines.try_recv() {
                    Ok(line) => self.put_off.push_back(line),
                    Err(TryRecvError::Disconnected) => return self.is_infinite,
                    Err(TryRecvError::Empty) => return false,
                }
            }
            match split_word(&self.put_off[self.seen]).0 {
                "go" => return self.is_infinite,
                "stop" => return true,
                "quit" if self.is_infinite => return true,
                "quit" => {
                    let latest = Instant::now() + TIME_AFTER_QUIT;
                    self.deadline = Some(
                        self.deadline
                            .map_or(latest, |deadline| deadline.min(latest)),
                    );
                }
                "isready" => {
                    say_ready();
                    self.put_off[self.seen].clear();
                }
                _ => {}
            }
            self.seen += 1;
        }
        true
    }

    /// An infinite search that has ended by itself gives its move only when it is told to stop.
    pub(super) fn wait_for_stop(&mut self, say_ready: impl Fn()) {
        while self.is_infinite && !self.should_stop(&say_ready) {
            self.put_off.extend(self.lines.recv());
        }
    }
}
