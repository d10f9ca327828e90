//! How hard to search, counted in positions so that every machine gives the same answer.

/// How hard an [`Engine`](crate::Engine) works unless it is given a limit, as `analyse --effort` has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// Hundredths of a second for a position.
    Quick,
    /// Up to about a second.
    #[default]
    Normal,
    /// Several seconds.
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
    /// How many positions the search for the best moves lists the moves of.
    pub nodes: u64,
    /// A smaller difference in score is noise.
    pub noise_tenths: u32,
}

impl SearchBudget {
    /// A cheaper budget, for finding the turns of a game that deserve a full search.
    pub(super) fn for_first_pass(self) -> Self {
        Self {
            narrow_beam: self.narrow_beam / 10,
            recount_beam: 0,
            nodes: self.nodes / 20,
            noise_tenths: self.noise_tenths * 2 / 3,
            ..self
        }
    }
}

impl Effort {
    pub(super) fn budget(self) -> SearchBudget {
        let (endgame_size, wide_beam, narrow_beam, nodes, noise) = match self {
            Self::Quick => (8_000, 400, 100, 30_000, 16),
            Self::Normal => (200_000, 8_000, 2_000, 500_000, 11),
            Self::Deep => (200_000, 80_000, 16_000, 8_000_000, 11),
        };
        SearchBudget {
            endgame_size,
            wide_beam,
            narrow_beam,
            recount_beam: wide_beam.max(2_000),
            nodes,
            noise_tenths: noise,
        }
    }
}
