//! The options that select a frame of a game.

use crate::write::frames::FrameSelector;

#[derive(Default, PartialEq, clap::Args)]
pub(super) struct FrameOptions {
    /// After a colour's turn in a round (12G), or after a whole round (12)
    #[arg(long, value_name = "ROUND", value_parser = FrameSelector::parse_round)]
    at: Option<FrameSelector>,
    /// After this many turns; 0 is the start
    #[arg(long, value_name = "N", conflicts_with = "at")]
    turn: Option<usize>,
}

impl FrameOptions {
    pub(super) fn is_given(&self) -> bool {
        self.at.is_some() || self.turn.is_some()
    }

    pub(super) fn selector(&self) -> FrameSelector {
        let turn = self.turn.map(FrameSelector::Turn);
        self.at.or(turn).unwrap_or(FrameSelector::Last)
    }
}
