//! The twelve ways of laying the star on itself.

use crate::game::board::{Board, Hole, HoleSet};
use std::sync::LazyLock;

/// For each hole in reading order, the place in that order of the hole to which it goes.
pub(super) struct Symmetry(Vec<u8>);

static SYMMETRIES: LazyLock<[Vec<Symmetry>; 2]> =
    LazyLock::new(|| [Board::Large, Board::Small].map(survey));

fn survey(board: Board) -> Vec<Symmetry> {
    let drawn: Vec<(i8, i8)> = board.holes().map(Hole::offset).collect();
    let symmetry = |sixths: u8, side: i8| {
        let image = |hole: Hole| {
            let (right, down) = hole.rotated(sixths).offset();
            let found = drawn.iter().position(|&at| at == (right * side, down));
            found.unwrap_or_default() as u8
        };
        Symmetry(board.holes().map(image).collect())
    };
    let turned = |side| (0..6).map(move |sixths| symmetry(sixths, side));
    turned(1).chain(turned(-1)).collect()
}

impl Symmetry {
    /// The first leaves the board as it is.
    pub(super) fn all(board: Board) -> &'static [Self] {
        &SYMMETRIES[board as usize]
    }

    pub(super) fn of_hole(&self, hole: Hole) -> u8 {
        self.0[hole.index()]
    }

    /// Where some holes go, as a bit for each hole in reading order.
    pub(super) fn of_set(&self, holes: HoleSet, board: Board) -> u128 {
        let mut bits = 0;
        holes.for_each(board, |hole| bits |= 1 << self.of_hole(hole));
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn there_are_twelve_and_each_keeps_distances() {
        for board in [Board::Large, Board::Small] {
            let (all, holes) = (Symmetry::all(board), board.holes().collect::<Vec<_>>());
            assert_eq!(all.iter().map(|it| &it.0).collect::<HashSet<_>>().len(), 12);
            assert!(all[0].0.is_sorted());
            for symmetry in all {
                let image = |hole: &Hole| holes[usize::from(symmetry.of_hole(*hole))];
                for (one, other) in holes.iter().zip(holes.iter().cycle().skip(17)) {
                    assert_eq!(image(one).distance(image(other)), one.distance(*other));
                }
            }
        }
    }
}
