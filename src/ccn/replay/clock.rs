//! How long the players of a thread have had each turn.

use super::Replayer;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::referee::RefereeFault;
use crate::ccn::record::Record;
use crate::game::board::Colour;

/// The times of a game's legal turns, in seconds.
#[derive(Default)]
pub(crate) struct GameClock {
    /// For each turn but the first, and a resignation out of turn: its index, its mover and how long it took.
    timed_turns: Vec<(usize, Colour, i64)>,
    /// How many such turns lack a date at either end.
    pub untimed_turns: usize,
    /// When the player to move got the turn, in seconds since 1970, or at the latest.
    pub waiting_since: Option<i64>,
}

impl GameClock {
    pub(crate) fn of(record: &Record) -> Self {
        let mut clock = Self::default();
        let Some(mut replayer) = Replayer::of(record, None) else {
            return clock;
        };
        let time = |index: usize| record.thread.as_ref()?.turn_time(index);
        let exact_time = |index| time(index).filter(|time| !time.is_upper_bound);
        // The index of the turn by which the player to move got theirs.
        let mut previous = None;
        for (index, turn) in record.line.turns().enumerate() {
            let due = replayer.game.due();
            let Ok(by) = replayer.take_from(&record.line, turn) else {
                break;
            };
            let is_in_turn = replayer.game.player_of(by) == due;
            if let Some(previous) = previous.filter(|_| is_in_turn) {
                match exact_time(previous).zip(exact_time(index)) {
                    Some((from, to)) => clock.timed_turns.push((index, by, to.sent - from.sent)),
                    None => clock.untimed_turns += 1,
                }
            }
            if is_in_turn || replayer.game.due() != due {
                previous = Some(index);
            }
        }
        clock.waiting_since = match previous {
            Some(index) => time(index).map(|time| time.sent),
            None => record.thread.as_ref().and_then(|log| log.first_message),
        };
        clock
    }
}

/// A warning for each turn that took more than so many days.
pub(super) fn slow_turns(record: &Record, limit_days: u32) -> impl Iterator<Item = Diagnostic> {
    let turns = GameClock::of(record).timed_turns.into_iter();
    let slow = turns.filter(move |&(.., seconds)| seconds > i64::from(limit_days) * 24 * 60 * 60);
    slow.map(move |(index, colour, seconds)| {
        let fault = RefereeFault::SlowTurn {
            colour,
            name: record.player_name(colour).map(str::to_owned),
            seconds,
            limit_days,
            span: record.line.turn_span(record.line.turn(index)),
        };
        Diagnostic::from(fault).after_turns(index)
    })
}
