//! The searches of a game, which the full screen runs on another thread.

use crate::api::Engine;
use crate::ccn::record::Tags;
use crate::ccn::replay::Frame;
use crate::cli::parallel::cores;
use crate::game::analysis::{Analyser, Effort, Level};
use crate::game::play::{Game, Move};
use crate::write::actions::computer::choose_move;
use crate::write::actions::live_game::LiveGame;
use crate::write::analysis::text;
use crate::write::report::Screen;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The width of a review, which fits a panel in 80 columns.
const REVIEW_WIDTH: usize = 76;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TaskKind {
    ComputerMove,
    Hint,
    Review,
}

/// A search, with its own copy of the game.
pub(super) struct Task {
    kind: TaskKind,
    frames: Vec<Frame>,
    tags: Tags,
    level: Level,
}

/// A move of `None` is a pass.
pub(super) enum TaskResult {
    ComputerMove(Option<Move>),
    Hint(Option<Move>),
    Review(String),
}

/// The engine of `sternhalma engine`, so that a level plays the same moves in both.
pub(super) fn new_engine() -> Mutex<Engine> {
    Mutex::new(Engine::new(Effort::Quick))
}

impl Task {
    pub(super) fn new(kind: TaskKind, live: &LiveGame) -> Self {
        Self {
            kind,
            frames: live.frames().to_vec(),
            tags: live.record().tags.clone(),
            level: live.computer.level,
        }
    }

    /// A review cannot be stopped.
    pub(super) fn run(self, engine: &Mutex<Engine>, should_stop: impl Fn() -> bool) -> TaskResult {
        let best_move = |level| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            choose_move(&mut engine, &self.frames, level, should_stop)
        };
        match self.kind {
            TaskKind::ComputerMove => TaskResult::ComputerMove(best_move(self.level)),
            TaskKind::Hint => TaskResult::Hint(best_move(Level::BEST)),
            TaskKind::Review => {
                let games: Vec<Game> = self.frames.iter().map(|frame| frame.game.clone()).collect();
                let review = Analyser::new(&games[0], Effort::Quick, cores()).review(&games);
                let screen = Screen {
                    colour: false,
                    width: Some(REVIEW_WIDTH),
                };
                TaskResult::Review(text::review(&self.frames, &review, &self.tags, screen))
            }
        }
    }
}

/// A task on a thread of its own. Dropping it stops the search.
pub(super) struct RunningTask {
    pub kind: TaskKind,
    thread: Option<JoinHandle<TaskResult>>,
    is_dropped: Arc<AtomicBool>,
    earliest_end: Instant,
}

impl RunningTask {
    /// Its result is held back for `least_time`.
    pub(super) fn start(
        task: Task,
        engine: Arc<Mutex<Engine>>,
        least_time: Duration,
    ) -> io::Result<Self> {
        let (kind, is_dropped) = (task.kind, Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&is_dropped);
        let run = move || task.run(&engine, || flag.load(Relaxed));
        Ok(Self {
            kind,
            thread: Some(std::thread::Builder::new().spawn(run)?),
            is_dropped,
            earliest_end: Instant::now() + least_time,
        })
    }

    /// None while it runs. A panic of its thread goes on in this one.
    pub(super) fn result(&mut self) -> Option<TaskResult> {
        let is_due = Instant::now() >= self.earliest_end;
        let thread = self
            .thread
            .take_if(|thread| is_due && thread.is_finished())?;
        Some(
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }
}

impl Drop for RunningTask {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
    }
}
