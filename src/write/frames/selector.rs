//! Finding the frame that a user names, as with `--at 12G` or `--turn 5`.

use super::{FrameId, LineTree};
use crate::ccn::record::Record;
use crate::ccn::replay::{Frame, Outcome};
use crate::game::board::Colour;
use crate::text::count;
use std::fmt;

#[derive(Clone, Copy)]
pub(crate) enum FrameSelector {
    Last,
    Round(RoundSelector),
    /// After this many turns of the game.
    Turn(usize),
}

/// A round, or one colour's turn in a round: `12` or `12G`.
#[derive(Clone, Copy)]
pub(crate) struct RoundSelector {
    round: u32,
    colour: Option<Colour>,
}

pub(crate) struct NoSuchFrame {
    pub message: String,
    pub help: Option<String>,
}

impl RoundSelector {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        const USAGE: &str = "give a round and perhaps a colour, such as 12G or 12";
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (round, rest) = text.split_at(digits);
        let round = round.parse().map_err(|_| USAGE)?;
        let colour = match rest.trim_matches([' ', '.', ':']) {
            "" => None,
            word => Some(Colour::parse(word).ok_or(USAGE)?),
        };
        Ok(Self { round, colour })
    }

    /// Whether a frame is in this round, and follows this colour's turn if one is named.
    pub(crate) fn matches(self, Frame { game, by, .. }: &Frame) -> bool {
        let is_by = |colour| by.is_some_and(|by| game.player_of(by) == game.player_of(colour));
        game.last_round() == self.round && self.colour.is_none_or(is_by)
    }
}

impl FrameSelector {
    /// The last matching frame of the main line. None if the game cannot be set up.
    ///
    /// A selector that points past an error gives the last legal frame, since the error says why.
    pub(crate) fn find(self, record: &Record) -> Result<(Option<Frame>, Outcome), NoSuchFrame> {
        let outcome = record.replay();
        let frame = outcome
            .frames(record)
            .filter(|frame| self.matches(frame))
            .last();
        let Some(game) = outcome.game().filter(|_| frame.is_none()) else {
            return Ok((frame, outcome));
        };
        if !outcome.is_valid() {
            return Ok((outcome.frames(record).last(), outcome));
        }
        let turns = count(game.turns(), "turn");
        let rounds = count(game.last_round() as usize, "round");
        Err(NoSuchFrame {
            message: format!("this game has no {self}"),
            help: Some(format!("it has {turns} in {rounds}")),
        })
    }

    /// The last matching frame of the side line with this number.
    pub(crate) fn find_in_line(self, tree: &LineTree, line: usize) -> Result<FrameId, NoSuchFrame> {
        let Some(frames) = tree.lines.get(line).map(|side| &side.frames) else {
            let side_lines = count(tree.lines.len() - 1, "side line");
            return Err(NoSuchFrame {
                message: format!("this game has no side line {line}"),
                help: Some(format!("it has {side_lines}")),
            });
        };
        let Some((first, last)) = frames.first().zip(frames.last()) else {
            return Err(NoSuchFrame {
                message: format!("side line {line} starts after a turn that is not legal"),
                help: None,
            });
        };
        let Some(turns) = frames.iter().rposition(|frame| self.matches(frame)) else {
            let [first, last] = [first, last].map(|frame| frame.game.turns());
            return Err(NoSuchFrame {
                message: format!("side line {line} has no {self}"),
                help: Some(format!("it runs from `--turn {first}` to `--turn {last}`")),
            });
        };
        Ok(FrameId { line, turns })
    }

    fn matches(self, frame: &Frame) -> bool {
        match self {
            Self::Last => true,
            Self::Round(round) => round.matches(frame),
            Self::Turn(turns) => frame.game.turns() == turns,
        }
    }
}

impl fmt::Display for FrameSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last turn"),
            Self::Round(at) => match at.colour {
                Some(colour) => write!(f, "turn by {colour} in round {}", at.round),
                None => write!(f, "round {}", at.round),
            },
            Self::Turn(turns) => write!(f, "turn {turns}"),
        }
    }
}
