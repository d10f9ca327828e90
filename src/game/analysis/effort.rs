//! How hard to search, counted in positions so that every machine gives the same answer.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    #[default]
    Normal,
    Deep,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The most positions near home that are tabled for each colour.
    pub endings: usize,
    /// The positions kept after each move, in the search for one position's moves to go.
    pub wide: usize,
    /// The same where many positions are measured: a whole game's, or those after each move.
    pub narrow: usize,
    /// The same for a count that is about to blame a turn. With fewer it can be two too high.
    pub recount: usize,
    /// How many turns the search for the best moves looks ahead, the move itself included.
    pub turns: u32,
    /// The most chains that are tried for each piece in Capture.
    pub chains: usize,
    /// In tenths of a move: more than it has been seen to differ from `Deep`, with short hops.
    pub noise: u32,
}

impl Budget {
    /// For a first look at each turn of a game.
    pub(super) fn glance(self) -> Self {
        Self {
            narrow: self.narrow / 10,
            recount: 0,
            turns: (self.turns - 2).max(3),
            noise: self.noise * 2 / 3,
            ..self
        }
    }
}

impl Effort {
    pub(super) fn budget(self) -> Budget {
        let (endings, wide, narrow, turns, chains, noise) = match self {
            Self::Quick => (8_000, 400, 100, 3, 2_000, 16),
            Self::Normal => (200_000, 8_000, 2_000, 7, 100_000, 11),
            Self::Deep => (200_000, 80_000, 16_000, 9, 1_000_000, 11),
        };
        Budget {
            endings,
            wide,
            narrow,
            recount: wide.max(2_000),
            turns,
            chains,
            noise,
        }
    }
}
