//! A quick estimate of how far a colour has to go, which guides the count of moves to go.

use crate::game::board::{Board, Colour, Hole, HoleSet};
use crate::game::play::Game;

/// What a piece costs for each step that it lies from the tip of its home.
const STEP_COST: i32 = 16;
/// The extra cost for each step of the hindmost piece, since a straggler has nothing to hop over.
const HINDMOST_COST: i32 = 24;

#[derive(Clone)]
pub(super) struct Heuristic {
    pub board: Board,
    /// By a hole's index: its steps from the tip, and what a piece there costs.
    holes: [(u8, u16); 128],
}

/// The cost of a set of pieces, kept in parts so that the cost after a move is quick to compute.
#[derive(Clone, Copy, Default)]
pub(super) struct CostParts {
    sum: i32,
    /// The steps from the tip of the hindmost piece, and of the next.
    hindmost: [u8; 2],
}

impl CostParts {
    pub(super) fn cost(self) -> i32 {
        self.sum + HINDMOST_COST * i32::from(self.hindmost[0])
    }
}

impl Heuristic {
    /// None for a colour without a home.
    pub(super) fn new(game: &Game, colour: Colour) -> Option<Self> {
        let board = game.rules().board();
        let home = game.home_point(colour)?;
        let tip = board.holes().max_by_key(|&hole| home.rows_towards(hole))?;
        let mut holes = [(0, 0); 128];
        for hole in board.holes() {
            let steps = hole.distance(tip);
            let off_centre =
                (home.rotated(1).rows_towards(hole)).abs_diff(home.rotated(5).rows_towards(hole));
            // Pieces that keep to the middle line find more to hop.
            let cost = STEP_COST * i32::from(steps) + i32::from(off_centre).pow(2) / 2;
            holes[hole.index()] = (steps, cost as u16);
        }
        Some(Self { board, holes })
    }

    pub(super) fn cost(&self, pieces: HoleSet) -> i32 {
        self.cost_parts(pieces).cost()
    }

    pub(super) fn cost_parts(&self, pieces: HoleSet) -> CostParts {
        let mut parts = CostParts::default();
        pieces.for_each(self.board, |hole| {
            let (steps, cost) = self.holes[hole.index()];
            let [last, next] = parts.hindmost;
            parts.sum += i32::from(cost);
            parts.hindmost = [last.max(steps), next.max(last.min(steps))];
        });
        parts
    }

    /// A function from the hole where the piece at `from` ends to the new cost of all the pieces.
    #[inline]
    pub(super) fn cost_after_move(&self, parts: CostParts, from: Hole) -> impl Fn(Hole) -> i32 {
        let (steps, cost) = self.holes[from.index()];
        let [last, next] = parts.hindmost;
        let sum = parts.sum - i32::from(cost);
        let last = if steps == last { next } else { last };
        move |to| {
            let (steps, cost) = self.holes[to.index()];
            sum + i32::from(cost) + HINDMOST_COST * i32::from(last.max(steps))
        }
    }
}
