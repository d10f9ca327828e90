//! When a turn numbered 1 starts another game.

use crate::game::board::{Colour, HoleName};

/// What the turns of a game so far say about the next.
#[derive(Default)]
pub(super) struct Numbering {
    moved: [bool; 8],
    past_first_round: bool,
    /// Where the game's first path began.
    opening: Option<HoleName>,
}

impl Numbering {
    /// Counts a turn into this game, unless it is round 1 for a player who has already moved.
    pub(super) fn admit(
        &mut self,
        round: Option<u32>,
        by: Option<Colour>,
        origin: impl Fn() -> Option<HoleName>,
        resigns: bool,
    ) -> bool {
        if round == Some(1) && !resigns {
            let has_moved = by.map_or(
                self.opening.is_some() && origin() == self.opening,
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
        if self.opening.is_none() {
            self.opening = origin();
        }
        true
    }

    /// Whether a labelled turn could tell nothing new of the game, unless it is numbered 1.
    pub(super) fn is_settled(&self) -> bool {
        self.past_first_round && self.has_labels()
    }

    pub(super) fn has_labels(&self) -> bool {
        self.moved.contains(&true)
    }
}
