//! A quick guess at how far a colour has to go, which guides every search.

use crate::game::board::{Board, Colour, Hole, HoleSet};
use crate::game::play::Game;

/// What a piece costs for each step that it lies from the tip of its home.
const STEP: i32 = 16;
/// What the hindmost piece costs again for each step: left behind, it has nothing to hop.
const HINDMOST: i32 = 24;

/// About what one good move gains.
pub(super) const MOVE: i32 = 4 * STEP;

#[derive(Clone)]
pub(super) struct Gauge {
    pub board: Board,
    /// By a hole's index: its steps from the tip, and what a piece there costs.
    holes: [(u8, u16); 128],
}

/// The cost of some pieces, in parts from which that after any move follows at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Distances {
    sum: i32,
    /// The steps from the tip of the hindmost piece, and of the next.
    hindmost: [u8; 2],
}

impl Distances {
    pub(super) fn cost(self) -> i32 {
        self.sum + HINDMOST * i32::from(self.hindmost[0])
    }
}

impl Gauge {
    /// There is none for a colour without a home.
    pub(super) fn new(game: &Game, colour: Colour) -> Option<Self> {
        let (board, home) = (game.rules().board(), game.home_point(colour)?);
        let tip = board.holes().max_by_key(|&hole| home.reach(hole))?;
        let mut holes = [(0, 0); 128];
        for hole in board.holes() {
            let steps = hole.distance(tip);
            let aside = (home.rotated(1).reach(hole)).abs_diff(home.rotated(5).reach(hole));
            // Pieces that keep to the middle line find more to hop.
            let cost = STEP * i32::from(steps) + i32::from(aside).pow(2) / 2;
            holes[hole.index()] = (steps, cost as u16);
        }
        Some(Self { board, holes })
    }

    pub(super) fn tally(&self, pieces: HoleSet) -> Distances {
        let mut tally = Distances::default();
        pieces.for_each(self.board, |hole| {
            let ((steps, cost), [last, next]) = (self.holes[hole.index()], tally.hindmost);
            tally.sum += i32::from(cost);
            tally.hindmost = [last.max(steps), next.max(last.min(steps))];
        });
        tally
    }

    /// The cost of the tallied pieces once the one at `from` has moved, by where it ends.
    #[inline]
    pub(super) fn moving(&self, tally: Distances, from: Hole) -> impl Fn(Hole) -> i32 {
        let ((steps, cost), [last, next]) = (self.holes[from.index()], tally.hindmost);
        let (sum, last) = (
            tally.sum - i32::from(cost),
            if steps == last { next } else { last },
        );
        move |to| {
            let (steps, cost) = self.holes[to.index()];
            sum + i32::from(cost) + HINDMOST * i32::from(last.max(steps))
        }
    }
}
