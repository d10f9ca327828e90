//! What a referee's record overrules in its thread, turns that took too long, and how to mend a game.

use super::thread::{TurnAsSent, TurnSlot};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::Colour;
use crate::text::{count, list, quoted, shorten};

pub(crate) enum RefereeFault {
    /// A move for a turn at which the thread's record has another. `is_correction` says that the
    /// thread gave the record's move first.
    Overruled {
        slot: TurnSlot,
        recorded: String,
        given: TurnAsSent,
        is_correction: bool,
    },
    /// `is_answer` says that another player has moved after that end too.
    AfterRecordedEnd { turn: TurnAsSent, is_answer: bool },
    SlowTurn {
        colour: Colour,
        name: Option<String>,
        seconds: i64,
        limit_days: u32,
        span: Option<InputSpan>,
    },
}

impl From<RefereeFault> for Diagnostic {
    fn from(fault: RefereeFault) -> Self {
        use RefereeFault as Fault;
        match fault {
            Fault::Overruled {
                slot,
                recorded,
                given,
                is_correction,
            } => {
                let [recorded, sent] = [&recorded, &given.notation].map(|turn| quoted(turn));
                let message = format!("the record has {recorded} for {slot}, and not {sent}");
                let note = Self::new(Code::Overruled, message)
                    .about_turn(slot.index)
                    .at(given.span, "not played");
                match is_correction {
                    true => note.into_warning().with_help(ACCEPT_THE_CORRECTION),
                    false => note,
                }
            }
            Fault::AfterRecordedEnd {
                turn,
                is_answer: true,
            } => Self::new(
                Code::Overruled,
                "the players play on after the record's end",
            )
            .into_warning()
            .at(turn.span, "not played")
            .with_help(END_IT_AGAIN),
            Fault::AfterRecordedEnd { turn, .. } => {
                let message = format!("the record ends the game before {}", quoted(&turn.notation));
                Self::new(Code::Overruled, message).at(turn.span, "not played, nor is what follows")
            }
            Fault::SlowTurn {
                colour,
                name,
                seconds,
                limit_days,
                span,
            } => {
                let who = name.map_or(colour.to_string(), |name| shorten(&name, 40));
                let limit = count(limit_days as usize, "day");
                let message = format!(
                    "{who} took {} over this turn; the limit is {limit}",
                    duration(seconds)
                );
                Self::new(Code::SlowTurn, message).at(span, "it counts all the same")
            }
        }
    }
}

/// `9 days and 3 hours`. Minutes are given only where there are no hours, and are rounded up.
fn duration(seconds: i64) -> String {
    let minutes = (seconds.unsigned_abs() as usize).div_ceil(60);
    let rest = match minutes / 60 % 24 {
        0 => (minutes % 60, "minute"),
        hours => (hours, "hour"),
    };
    let parts = [(minutes / (24 * 60), "day"), rest].into_iter();
    list(
        parts
            .filter(|part| part.0 > 0)
            .map(|(number, unit)| count(number, unit)),
        "and",
    )
}

/// Adds to a thread's error how a referee mends the game. `record_command` brings its legal turns into a record.
pub(crate) fn with_referee_help(error: Diagnostic, record_command: &str) -> Diagnostic {
    error.with_help_lines([
        "a referee's record overrules the messages; to write the game so far:",
        record_command,
        "then `sternhalma move` adds a turn to it, or `sternhalma end` a result",
    ])
}

const ACCEPT_THE_CORRECTION: &str = "to accept the correction, run `sternhalma undo` on the record";
const END_IT_AGAIN: &str = "if the record lacked turns when it was ended, `undo` the result, \
    add them with `move --from`, and `end` it again";
