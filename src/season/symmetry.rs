//! The twelve rotations and reflections of the board.

use crate::game::board::{Board, Hole, HoleSet};
use std::sync::LazyLock;

/// Maps each hole's index to the index of its image.
pub(super) struct Symmetry(Vec<u8>);

static SYMMETRIES: LazyLock<[Vec<Symmetry>; 2]> =
    LazyLock::new(|| [Board::Large, Board::Small].map(symmetries_of));

fn symmetries_of(board: Board) -> Vec<Symmetry> {
    let offsets: Vec<(i8, i8)> = board.holes().map(Hole::offset).collect();
    let symmetry = |sixths: u8, mirror: i8| {
        let image = |hole: Hole| {
            let (right, down) = hole.rotated(sixths).offset();
            let found = offsets.iter().position(|&at| at == (right * mirror, down));
            found.unwrap_or_default() as u8
        };
        Symmetry(board.holes().map(image).collect())
    };
    let rotations = |mirror| (0..6).map(move |sixths| symmetry(sixths, mirror));
    rotations(1).chain(rotations(-1)).collect()
}

impl Symmetry {
    /// The first is the identity.
    pub(super) fn all(board: Board) -> &'static [Self] {
        &SYMMETRIES[board as usize]
    }

    pub(super) fn of_hole(&self, hole: Hole) -> u8 {
        self.0[hole.index()]
    }

    /// The image of a set, with a bit for each hole's index.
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
            let all = Symmetry::all(board);
            let holes: Vec<Hole> = board.holes().collect();
            assert_eq!(
                all.iter().map(|one| &one.0).collect::<HashSet<_>>().len(),
                12
            );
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
