//! One engine as one thread of a match sees it. After a forfeit it is started again.

use super::process::EngineProcess;
use crate::bots::contest::EngineFault;
use crate::bots::ugi::split_word;
use crate::cli::console::os_message;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// The least time that an engine has for starting.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// What is the same for every engine of a match.
pub(super) struct MatchTerms<'a> {
    pub options: Vec<String>,
    pub go: String,
    pub timeout: Duration,
    pub interrupted: &'a AtomicBool,
}

pub(super) struct Contestant<'a> {
    /// The program and its arguments.
    words: &'a [String],
    terms: &'a MatchTerms<'a>,
    /// None before its start and after a fault.
    process: Option<EngineProcess>,
    /// Whether it has been told of the game that is being played.
    pub is_in_game: bool,
    pub moves: u32,
    pub thinking_time: Duration,
}

impl<'a> Contestant<'a> {
    pub(super) fn new(words: &'a [String], terms: &'a MatchTerms<'a>) -> Self {
        Self {
            words,
            terms,
            process: None,
            is_in_game: false,
            moves: 0,
            thinking_time: Duration::ZERO,
        }
    }

    /// The name that a newly started engine gives, if it answers.
    pub(super) fn introduce(&mut self, process: EngineProcess) -> Option<String> {
        self.process = self.greet(process).ok();
        self.process.as_ref()?.name.clone()
    }

    pub(super) fn stop(&mut self) {
        self.process = None;
    }

    fn greet(&self, mut process: EngineProcess) -> Result<EngineProcess, EngineFault> {
        let MatchTerms {
            options,
            timeout,
            interrupted,
            ..
        } = self.terms;
        process.ask("ugi", "ugiok", TIME_TO_START.max(*timeout), interrupted)?;
        options.iter().for_each(|option| process.send(option));
        process.ask(
            "isready",
            "readyok",
            TIME_TO_START.max(*timeout),
            interrupted,
        )?;
        Ok(process)
    }

    /// The word after `bestmove`, for the position that a command describes.
    pub(super) fn best_move(&mut self, position: &str) -> Result<String, EngineFault> {
        let MatchTerms {
            go,
            timeout,
            interrupted,
            ..
        } = self.terms;
        let cannot_start =
            |error| EngineFault::Forfeit(format!("cannot be started: {}", os_message(&error)));
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.greet(EngineProcess::start(self.words).map_err(cannot_start)?)?,
        };
        if !std::mem::replace(&mut self.is_in_game, true) {
            process.ask("uginewgame\nisready", "readyok", *timeout, interrupted)?;
        }
        let start = Instant::now();
        let answer = process.ask(
            &format!("{position}\n{go}"),
            "bestmove",
            *timeout,
            interrupted,
        )?;
        self.moves += 1;
        self.thinking_time += start.elapsed();
        self.process = Some(process);
        match split_word(&answer).0 {
            "" => Err(EngineFault::Forfeit(
                "sent a `bestmove` with no move".to_owned(),
            )),
            word => Ok(word.to_owned()),
        }
    }
}
