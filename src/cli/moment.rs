//! The options that choose a moment of a game.

use super::console::Failure;
use crate::ccn::record::Record;
use crate::ccn::replay::{Frame, Outcome, last_frame};
use crate::game::board::Colour;
use crate::text::count;
use crate::write::publish::{LineTree, Waypoint};

#[derive(clap::Args)]
pub(super) struct Moment {
    /// After a colour's turn in a round (12G), or after a whole round (12)
    #[arg(long, value_name = "ROUND", value_parser = At::parse)]
    at: Option<At>,
    /// After this many turns; 0 is the start
    #[arg(long, value_name = "N", conflicts_with = "at")]
    turn: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct At {
    round: u32,
    colour: Option<Colour>,
}

impl At {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        const FORM: &str = "give a round and perhaps a colour, such as 12G or 12";
        let (round, colour) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        let colour = Some(colour.trim_matches([' ', '.', ':'])).filter(|word| !word.is_empty());
        Ok(Self {
            round: round.parse().map_err(|_| FORM)?,
            colour: colour
                .map(|word| Colour::parse(word).ok_or(FORM))
                .transpose()?,
        })
    }

    /// Whether a frame is in this round, and follows this colour's turn if one is named.
    pub(super) fn fits(self, Frame { game, by, .. }: &Frame) -> bool {
        let is_by = |colour| by.is_some_and(|by| game.player_of(by) == game.player_of(colour));
        game.last_round() == self.round && self.colour.is_none_or(is_by)
    }
}

impl Moment {
    pub(super) fn is_given(&self) -> bool {
        self.at.is_some() || self.turn.is_some()
    }

    /// The chosen moment, or else the last legal one. There is none if the table cannot be set up.
    ///
    /// A moment that lies past an error gives the last legal one, since the error says why.
    pub(super) fn find(&self, record: &Record) -> Result<(Option<Frame>, Outcome), Failure> {
        let (frame, outcome) = last_frame(record, |frame| self.is_chosen(frame));
        let Some(game) = outcome.game().filter(|_| frame.is_none()) else {
            return Ok((frame, outcome));
        };
        if !outcome.is_valid() {
            return Ok(last_frame(record, |_| true));
        }
        let wanted = self.wanted();
        let help = format!(
            "it has {} in {}",
            count(game.turns(), "turn"),
            count(game.last_round() as usize, "round")
        );
        Err(Failure::advised(format!("this game has no {wanted}"), help))
    }

    /// The chosen moment of a side line, or else its last legal one.
    pub(super) fn find_in_line(&self, tree: &LineTree, branch: usize) -> Result<Waypoint, Failure> {
        let Some(line) = tree.branches.get(branch) else {
            return Err(Failure::advised(
                format!("this game has no side line {branch}"),
                format!("it has {}", count(tree.branches.len() - 1, "side line")),
            ));
        };
        let (Some(first), Some(last)) = (line.frames.first(), line.frames.last()) else {
            return Err(Failure::new(format!(
                "side line {branch} starts after a turn that is not legal"
            )));
        };
        let turns = line.frames.iter().rposition(|frame| self.is_chosen(frame));
        turns
            .map(|turns| Waypoint { branch, turns })
            .ok_or_else(|| {
                let [first, last] = [first, last].map(|frame| frame.game.turns());
                Failure::advised(
                    format!("side line {branch} has no {}", self.wanted()),
                    format!("it runs from `--turn {first}` to `--turn {last}`"),
                )
            })
    }

    fn is_chosen(&self, frame: &Frame) -> bool {
        match self.at {
            Some(at) => at.fits(frame),
            None => self.turn.is_none_or(|turn| frame.game.turns() == turn),
        }
    }

    fn wanted(&self) -> String {
        match self.at.map(|at| (at.round, at.colour)) {
            Some((round, Some(colour))) => format!("turn by {colour} in round {round}"),
            Some((round, None)) => format!("round {round}"),
            None => format!("turn {}", self.turn.unwrap_or_default()),
        }
    }
}
