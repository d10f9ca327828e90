//! The six points of the star.

use super::{Board, Hole, HoleSet};
use std::fmt;

/// A point, named by the compass. Points sort clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Point {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

/// For each board and point: the triangle, and the triangle with the hexagon's edge beside it.
static REGIONS: [[(HoleSet, HoleSet); 6]; 2] = [regions(Board::Large), regions(Board::Small)];

const fn regions(board: Board) -> [(HoleSet, HoleSet); 6] {
    let mut regions = [(HoleSet::EMPTY, HoleSet::EMPTY); 6];
    let size = board.size();
    let mut each = 0;
    while each < board.hole_count() as usize * 6 {
        let hole = Hole::new(board, (each / 6) as u8);
        let point = each % 6;
        let [a, b, c] = hole.axes();
        let reach = Point::ALL[point].rows_towards(hole);
        let in_hexagon = a.abs() <= size && b.abs() <= size && c.abs() <= size;
        if reach > size {
            regions[point].0.insert(hole);
        }
        if reach > size || (reach == size && in_hexagon) {
            regions[point].1.insert(hole);
        }
        each += 1;
    }
    regions
}

impl Point {
    pub(crate) const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    /// Reads `NE`, `northeast` or `north-east`, in any letter case.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let spells = |name: &str| {
            let letters = word.bytes().filter(|byte| !b"-_ ".contains(byte));
            letters
                .map(|byte| byte.to_ascii_lowercase())
                .eq(name.bytes().filter(|&byte| byte != b'-'))
        };
        let by_letters = Self::ALL
            .into_iter()
            .find(|point| word.eq_ignore_ascii_case(point.letters()));
        by_letters.or_else(|| Self::ALL.into_iter().find(|point| spells(point.word())))
    }

    pub(crate) fn letters(self) -> &'static str {
        ["N", "NE", "SE", "S", "SW", "NW"][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        [
            "north",
            "north-east",
            "south-east",
            "south",
            "south-west",
            "north-west",
        ][self as usize]
    }

    pub(crate) fn rotated(self, sixths: u8) -> Self {
        Self::ALL[(self as usize + usize::from(sixths)) % 6]
    }

    pub(crate) fn opposite(self) -> Self {
        self.rotated(3)
    }

    /// The clockwise turn that takes this point to `other`.
    pub(crate) fn sixths_to(self, other: Self) -> u8 {
        (6 + other as u8 - self as u8) % 6
    }

    /// How many rows `hole` lies from the centre towards this point.
    pub(crate) const fn rows_towards(self, hole: Hole) -> i8 {
        let [a, b, c] = hole.axes();
        [-a, c, -b, a, -c, b][self as usize]
    }

    pub(crate) fn triangle(self, board: Board) -> HoleSet {
        REGIONS[board as usize][self as usize].0
    }

    pub(crate) fn with_edge(self, board: Board) -> HoleSet {
        REGIONS[board as usize][self as usize].1
    }

    /// The point whose triangle holds `hole`.
    pub(crate) fn of(hole: Hole) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|point| point.triangle(hole.board()).contains(hole))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}
