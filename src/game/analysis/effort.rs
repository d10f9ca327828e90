//! How hard to search, counted in positions so that every machine gives the same answer.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    #[default]
    Normal,
    Deep,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SearchBudget {
    /// Limits the size of each colour's endgame table.
    pub endgame_size: usize,
    /// The beam width for counting the moves to go of a single position.
    pub wide_beam: usize,
    /// The beam width where many positions are counted, as in a review or a ranking of moves.
    pub narrow_beam: usize,
    /// The beam width for confirming a mistake. A narrower beam can count two moves too many.
    pub recount_beam: usize,
    /// How many turns the search for the best moves looks ahead, the move itself included.
    pub lookahead_turns: u32,
    /// The most chains that are tried for each piece in Capture.
    pub capture_chains: usize,
    /// A smaller difference in score is noise. It exceeds any seen from `Deep`, with short hops.
    pub noise_tenths: u32,
}

impl SearchBudget {
    /// A cheaper budget, for finding the turns of a game that deserve a full search.
    pub(super) fn for_first_pass(self) -> Self {
        Self {
            narrow_beam: self.narrow_beam / 10,
            recount_beam: 0,
            lookahead_turns: (self.lookahead_turns - 2).max(3),
            noise_tenths: self.noise_tenths * 2 / 3,
            ..self
        }
    }
}

impl Effort {
    pub(super) fn budget(self) -> SearchBudget {
        let (endgame_size, wide_beam, narrow_beam, turns, chains, noise) = match self {
            Self::Quick => (8_000, 400, 100, 3, 2_000, 16),
            Self::Normal => (200_000, 8_000, 2_000, 7, 100_000, 11),
            Self::Deep => (200_000, 80_000, 16_000, 9, 1_000_000, 11),
        };
        SearchBudget {
            endgame_size,
            wide_beam,
            narrow_beam,
            recount_beam: wide_beam.max(2_000),
            lookahead_turns: turns,
            capture_chains: chains,
            noise_tenths: noise,
        }
    }
}
