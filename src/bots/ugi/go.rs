//! The limits of `go`, and the `info` lines of its search.

use super::{BadLine, turn_word};
use crate::api::SearchResult;
use crate::game::analysis::Level;
use crate::text::{join, quoted};
use std::time::Duration;

/// With a clock, a move takes this part of the time left, and most of the increment.
const MOVES_PER_CLOCK: u64 = 20;

/// The most milliseconds that are kept back for answering.
const MAX_RESERVE: u64 = 10;

#[derive(Default)]
pub(crate) struct GoLimits {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    pub level: Option<Level>,
}

impl GoLimits {
    /// Reads what follows `go`, for the side with this number.
    pub(crate) fn parse(
        arguments: &str,
        side: usize,
        level: Option<Level>,
    ) -> Result<Self, BadLine> {
        let unlimited = || Self {
            level,
            ..Self::default()
        };
        let mut limits = unlimited();
        let (mut move_time, mut clock, mut increment) = (None, None, 0);
        let mut has_other_clock = false;
        let mut words = arguments.split_whitespace();
        while let Some(word) = words.next() {
            let mut number = || {
                // A clock that has run out may be negative.
                let number = words.next().and_then(|number| number.parse::<i128>().ok());
                let number = number
                    .ok_or_else(|| BadLine(format!("{} needs a whole number", quoted(word))))?;
                Ok::<_, BadLine>(u64::try_from(number.max(0)).unwrap_or(u64::MAX))
            };
            let is_own = |kind| {
                Some(
                    word.strip_prefix('p')?
                        .strip_suffix(kind)?
                        .parse::<usize>()
                        .ok()?
                        == side,
                )
            };
            match (word, is_own("time"), is_own("inc")) {
                ("infinite", ..) => return Ok(unlimited()),
                ("nodes", ..) => limits.nodes = Some(number()?),
                ("depth", ..) => limits.depth = Some(u32::try_from(number()?).unwrap_or(u32::MAX)),
                ("movetime", ..) => move_time = Some(number()?),
                (_, Some(true), _) => clock = Some(number()?),
                (_, _, Some(true)) => increment = number()?,
                (_, Some(false), _) | (_, _, Some(false)) => {
                    has_other_clock = number().map(|_| true)?
                }
                _ => {
                    let known = "`nodes`, `depth`, `movetime`, `p1time`, `p1inc` and the like, or `infinite`";
                    return Err(BadLine(format!(
                        "{} is no limit; `go` takes {known}",
                        quoted(word)
                    )));
                }
            }
        }
        let by_clock = clock.map(|left| (left / MOVES_PER_CLOCK + increment / 4 * 3).min(left / 2));
        let millis = move_time.into_iter().chain(by_clock).min();
        limits.time =
            millis.map(|millis| Duration::from_millis(millis - (millis / 10).min(MAX_RESERVE)));
        if limits.is_infinite() && (has_other_clock || increment > 0) {
            return Err(BadLine(format!(
                "side {side} is to move, but there is no `p{side}time`"
            )));
        }
        Ok(limits)
    }

    /// Whether only `stop` ends the search.
    pub(crate) fn is_infinite(&self) -> bool {
        self.nodes.is_none() && self.depth.is_none() && self.time.is_none()
    }
}

/// The `info` line for a search among so many players, after so much time.
pub(crate) fn info_line(found: &SearchResult, players: usize, elapsed: Duration) -> String {
    let score = match found.turns_to_finish() {
        Some(turns) => {
            let own_moves =
                (turns.abs() + i32::from(turns > 0) * (players as i32 - 1)) / players as i32;
            format!("mate {}", turns.signum() * own_moves.max(1))
        }
        None => format!("cp {}", (100.0 * found.lead()).round() as i64),
    };
    let line = [found.best_move()]
        .into_iter()
        .chain(found.replies().iter().map(Some));
    let (depth, nodes, millis) = (found.depth(), found.nodes(), elapsed.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let line = join(line.map(turn_word), " ");
    format!("info depth {depth} score {score} nodes {nodes} time {millis} nps {speed} pv {line}")
}
