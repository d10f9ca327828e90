//! Finding the frame that a user names, as with `--at 12G` or `--turn 5`.

use super::{FrameId, LineTree};
use crate::ccn::record::Record;
use crate::ccn::replay::{Frame, Outcome};
use crate::game::board::Colour;
use crate::text::count;
use crate::write::UsageError;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FrameSelector {
    Last,
    /// A whole round, or one colour's turn in it.
    Round(u32, Option<Colour>),
    /// After this many turns of the game.
    Turn(usize),
}

impl FrameSelector {
    /// Reads `12` or `12G`.
    pub(crate) fn parse_round(text: &str) -> Result<Self, &'static str> {
        const USAGE: &str = "give a round and perhaps a colour, such as 12G or 12";
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (round, rest) = text.split_at(digits);
        let round = round.parse().map_err(|_| USAGE)?;
        let colour = match rest.trim_matches([' ', '.', ':']) {
            "" => None,
            word => Some(Colour::parse(word).ok_or(USAGE)?),
        };
        Ok(Self::Round(round, colour))
    }

    /// The last matching frame of the main line. `outcome` is that of `record`.
    pub(crate) fn last_match(self, record: &Record, outcome: &Outcome) -> Option<Frame> {
        let frames = outcome.frames(record);
        frames.filter(|frame| self.matches(frame)).last()
    }

    /// Replays a record, and finds the frame to show. None if the game cannot be set up.
    ///
    /// A selector that points past an error gives the last legal frame, since the error says why.
    pub(crate) fn find(self, record: &Record) -> Result<(Option<Frame>, Outcome), UsageError> {
        let outcome = record.replay();
        let frame = self.last_match(record, &outcome);
        let Some(game) = outcome.game().filter(|_| frame.is_none()) else {
            return Ok((frame, outcome));
        };
        if !outcome.is_valid() {
            return Ok((outcome.frames(record).last(), outcome));
        }
        let turns = count(game.turns(), "turn");
        let rounds = count(game.last_round() as usize, "round");
        Err(UsageError::with_help(
            format!("this game has no {self}"),
            format!("it has {turns} in {rounds}"),
        ))
    }

    /// The last matching frame of the side line with this number.
    pub(crate) fn find_in_line(self, tree: &LineTree, line: usize) -> Result<FrameId, UsageError> {
        let Some(frames) = tree.lines.get(line).map(|side| &side.frames) else {
            return Err(UsageError::with_help(
                format!("this game has no side line {line}"),
                format!("it has {}", count(tree.lines.len() - 1, "side line")),
            ));
        };
        let Some((first, last)) = frames.first().zip(frames.last()) else {
            let message = format!("side line {line} starts after a turn that is not legal");
            return Err(UsageError::new(message));
        };
        let Some(turns) = frames.iter().rposition(|frame| self.matches(frame)) else {
            let [first, last] = [first, last].map(|frame| frame.game.turns());
            return Err(UsageError::with_help(
                format!("side line {line} has no {self}"),
                format!("it runs from `--turn {first}` to `--turn {last}`"),
            ));
        };
        Ok(FrameId { line, turns })
    }

    fn matches(self, Frame { game, by, .. }: &Frame) -> bool {
        let is_by = |colour| by.is_some_and(|by| game.player_of(by) == game.player_of(colour));
        match self {
            Self::Last => true,
            Self::Round(round, colour) => game.last_round() == round && colour.is_none_or(is_by),
            Self::Turn(turns) => game.turns() == turns,
        }
    }
}

impl fmt::Display for FrameSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last turn"),
            Self::Round(round, Some(colour)) => write!(f, "turn by {colour} in round {round}"),
            Self::Round(round, None) => write!(f, "round {round}"),
            Self::Turn(turns) => write!(f, "turn {turns}"),
        }
    }
}
