//! When a turn numbered 1 starts another game.

use crate::ccn::record::{Action, LineOfPlay, Turn};
use crate::game::board::{Colour, HoleName};

/// What is remembered of a game's turns, to tell whether the next turn belongs to the same game.
#[derive(Default)]
pub(super) struct Numbering {
    moved: [bool; 8],
    past_first_round: bool,
    /// The first hole of the game's first path.
    first_hole: Option<HoleName>,
}

impl Numbering {
    /// Records a turn. Returns false if it starts another game: it is numbered 1, though its player has
    /// already moved or round 1 is over.
    pub(super) fn add_turn(
        &mut self,
        round: Option<u32>,
        by: Option<Colour>,
        origin: Option<HoleName>,
        resigns: bool,
    ) -> bool {
        if round == Some(1) && !resigns {
            let has_moved = by.map_or(
                self.first_hole.is_some() && origin == self.first_hole,
                |colour| self.moved[colour as usize],
            );
            if has_moved || self.past_first_round {
                return false;
            }
        }
        if let Some(colour) = by {
            self.moved[colour as usize] = true;
        }
        self.past_first_round |= round > Some(1);
        self.first_hole = self.first_hole.or(origin);
        true
    }

    /// The same, for a turn whose holes are in `line`.
    pub(super) fn add_written(&mut self, line: &LineOfPlay, turn: &Turn) -> bool {
        let origin = line.path(turn).first().copied();
        self.add_turn(turn.round, turn.by, origin, turn.action == Action::Resign)
    }

    /// Whether labelled turns need no longer be recorded, unless they are numbered 1.
    pub(super) fn is_settled(&self) -> bool {
        self.past_first_round && self.has_labels()
    }

    pub(super) fn has_labels(&self) -> bool {
        self.moved.contains(&true)
    }
}
