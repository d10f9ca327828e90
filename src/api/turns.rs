//! Going through a record turn by turn.

use crate::ccn::record::Record;
use crate::ccn::replay::Frame;
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Move};
use std::fmt;

/// A legal turn of a record, and the game after it. It displays in grid names, as `12. G: n12-l10`.
#[derive(Clone, Debug)]
pub struct PlayedTurn {
    by: Colour,
    frame: Frame,
}

impl PlayedTurn {
    /// The colour under whose label the turn stands in a completed record.
    pub fn colour(&self) -> Colour {
        self.by
    }

    /// The round in which it falls.
    pub fn round(&self) -> u32 {
        self.frame.game.last_round()
    }

    /// The move, or `None` for a pass or a resignation.
    pub fn as_move(&self) -> Option<&Move> {
        self.frame.mv.as_ref()
    }

    /// Whether it is a resignation.
    pub fn is_resignation(&self) -> bool {
        self.frame.resigns
    }

    /// The game after it. After the last turn, that includes any result which the tags declare.
    pub fn game(&self) -> &Game {
        &self.frame.game
    }
}

impl fmt::Display for PlayedTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.frame.turn(Coords::Grid).unwrap_or_default())
    }
}

impl Record {
    /// The game's turns, each with the game after it, as far as the first error.
    ///
    /// [`replay`](Self::replay) says whether there is an error, and what it is.
    ///
    /// ```
    /// let text = "c5-e5 n10-m10 e5-e4 n11-m11 a5-e3";
    /// let record = sternhalma::Reader::new(text.as_bytes()).next().unwrap()?;
    /// let last = record.turns().last().unwrap();
    /// assert_eq!(last.to_string(), "3. R: a5-c5-e5-e3");
    /// assert_eq!(last.game().to_move(), Some(sternhalma::Colour::Green));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn turns(&self) -> impl Iterator<Item = PlayedTurn> + '_ {
        let frames = self.replay().frames(self);
        frames.filter_map(|frame| {
            Some(PlayedTurn {
                by: frame.by?,
                frame,
            })
        })
    }
}
