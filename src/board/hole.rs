//! A hole, and the lines that pass through it.

use super::{Board, Coords, HoleSet};
use std::fmt;

/// A hole of the board. It displays as its grid name, such as `a5`, and sorts in reading order.
// The top bit says which board; the rest is the hole's place in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(u8);

/// One of the six ways out of a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

/// The straight way from one hole to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub direction: Direction,
    pub length: u8,
}

/// How two holes lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Neighbours,
    /// In a line, with just this hole between them.
    Astride(Hole),
    Far,
}

impl Direction {
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];
}

/// How each direction changes the row and the number.
const OFFSETS: [(i8, i8); 6] = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)];

/// No hole has this index, so no set of holes holds it.
const OFF: u8 = 127;

/// Rows and numbers run from 1 to 17; the rest of a table's side is margin.
const SIDE: usize = 32;

/// The six short hops from a hole. All their holes lie within 64 of each other in reading order.
#[derive(Clone, Copy)]
struct Hops {
    /// The index of the hole that the lowest bit stands for.
    window: u8,
    /// For each hop, the bit of the hole passed over and that of the landing; 63 where the board ends.
    bits: [(u8, u8); 6],
}

struct Geometry {
    /// The row and the number of each hole.
    grid: [(i8, i8); 256],
    /// The hole at each row and number of each board.
    at: [[[u8; SIDE]; SIDE]; 2],
    /// Each hole's neighbour in each direction.
    next: [[u8; 8]; 256],
    hops: [Hops; 256],
    /// For each hole and the index of another: the hole between them, or the first itself if they are neighbours.
    between: [[u8; 128]; 256],
}

static GEOMETRY: Geometry = Geometry::survey();

impl Geometry {
    const fn survey() -> Self {
        let mut all = Self {
            grid: [(0, 0); 256],
            between: [[OFF; 128]; 256],
            at: [[[OFF; SIDE]; SIDE]; 2],
            next: [[OFF; 8]; 256],
            hops: [Hops {
                window: 0,
                bits: [(63, 63); 6],
            }; 256],
        };
        all.place_holes(Board::Large);
        all.place_holes(Board::Small);
        let mut each = 0;
        while each < 256 * 6 {
            let (hole, direction) = (each / 6, each % 6);
            let ((row, number), (down, right)) = (all.grid[hole], OFFSETS[direction]);
            if row > 0 {
                all.next[hole][direction] =
                    all.at[hole >> 7][(row + down) as usize][(number + right) as usize];
            }
            each += 1;
        }
        while each > 0 {
            each -= 1;
            let (hole, direction) = (each / 6, each % 6);
            let near = all.next[hole][direction];
            let far = all.next[near as usize][direction];
            all.between[hole][near as usize & 127] = hole as u8;
            all.between[hole][far as usize & 127] = near;
            if far != OFF && all.grid[hole].0 > 0 {
                let hops = &mut all.hops[hole];
                hops.window = (hole as u8 & 127).saturating_sub(32);
                hops.bits[direction] = ((near & 127) - hops.window, (far & 127) - hops.window);
            }
        }
        all
    }

    /// The star is two triangles laid over each other.
    const fn place_holes(&mut self, board: Board) {
        let (size, mut index, mut cell) = (board.size(), 0, 0);
        while cell < SIDE * SIDE {
            let (row, number) = ((cell / SIDE) as i8, (cell % SIDE) as i8);
            let [a, b, c] = axes(board, row, number);
            if (a <= size && b <= size && c <= size) || (a >= -size && b >= -size && c >= -size) {
                let hole = Hole::new(board, index).0;
                self.grid[hole as usize] = (row, number);
                self.at[board as usize][row as usize][number as usize] = hole;
                index += 1;
            }
            cell += 1;
        }
    }
}

/// Distances from the centre towards S, NW and NE. They add up to zero.
const fn axes(board: Board, row: i8, number: i8) -> [i8; 3] {
    [row - board.middle(), board.middle() - number, number - row]
}

impl Hole {
    pub(super) const fn new(board: Board, index: u8) -> Self {
        Self((board as u8) << 7 | index)
    }

    fn unless_off(raw: u8) -> Option<Self> {
        (raw != OFF).then_some(Self(raw))
    }

    /// The hole with this grid row (`a` is 1) and number.
    #[inline]
    pub(super) fn at(board: Board, row: usize, number: usize) -> Option<Self> {
        (row | number < SIDE)
            .then(|| Self::unless_off(GEOMETRY.at[board as usize][row % SIDE][number % SIDE]))?
    }

    pub(crate) const fn board(self) -> Board {
        if self.0 >> 7 == 0 {
            Board::Large
        } else {
            Board::Small
        }
    }

    pub(super) const fn index(self) -> u8 {
        self.0 & 127
    }

    /// A number below 256 that no hole of either board shares, for tables.
    pub(super) const fn key(self) -> usize {
        self.0 as usize
    }

    /// The grid row and number.
    pub(super) const fn grid(self) -> (i8, i8) {
        GEOMETRY.grid[self.0 as usize]
    }

    pub(super) const fn axes(self) -> [i8; 3] {
        let (row, number) = self.grid();
        axes(self.board(), row, number)
    }

    /// Where to draw the hole: half-holes right of the centre, and rows below it.
    pub(crate) fn offset(self) -> (i8, i8) {
        let [a, b, c] = self.axes();
        (c - b, a)
    }

    #[inline]
    pub(crate) fn next(self, direction: Direction) -> Option<Self> {
        Self::unless_off(GEOMETRY.next[usize::from(self.0)][usize::from(direction.0 & 7)])
    }

    /// The holes beyond this one, as far as the board's edge.
    pub(crate) fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.next(direction), move |hole| hole.next(direction))
    }

    pub(crate) fn neighbours(self) -> HoleSet {
        Direction::ALL
            .iter()
            .filter_map(|&direction| self.next(direction))
            .collect()
    }

    /// The holes two away in a line, with one of `over` between.
    #[inline]
    pub(crate) fn beyond(self, over: HoleSet) -> HoleSet {
        let Hops { window, bits } = &GEOMETRY.hops[self.key()];
        let near = over.window(*window) & u64::MAX >> 1;
        let open = bits
            .iter()
            .map(|(middle, to)| (near >> (middle % 64) & 1) << (to % 64));
        HoleSet::from_window(*window, open.fold(0, |all, to| all | to))
    }

    #[inline(always)]
    pub(crate) fn spacing(self, other: Self) -> Spacing {
        match GEOMETRY.between[self.key()][usize::from(other.index())] {
            raw if raw == self.0 => Spacing::Neighbours,
            OFF => Spacing::Far,
            raw => Spacing::Astride(Self(raw)),
        }
    }

    pub(crate) fn line_to(self, other: Self) -> Option<Line> {
        let ((row, number), (to_row, to_number), length) =
            (self.grid(), other.grid(), self.distance(other));
        let leads_there = |&(down, right): &(i8, i8)| {
            (row + down * length as i8, number + right * length as i8) == (to_row, to_number)
        };
        let direction = OFFSETS
            .iter()
            .position(leads_there)
            .filter(|_| length > 0)?;
        Some(Line {
            direction: Direction(direction as u8),
            length,
        })
    }

    /// The fewest steps from here to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
        let pairs = self.axes().into_iter().zip(other.axes());
        pairs
            .map(|(here, there)| here.abs_diff(there))
            .max()
            .unwrap_or(0)
    }

    /// Where this hole goes when the board turns clockwise by so many sixths.
    pub(crate) fn rotated(self, sixths: u8) -> Self {
        let [a, b, _] = (0..sixths % 6).fold(self.axes(), |[a, b, c], _| [-b, -c, -a]);
        let middle = self.board().middle();
        Self::at(self.board(), (middle + a) as usize, (middle - b) as usize).unwrap_or(self)
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Coords::Grid.name(*self).map_or(Ok(()), |name| name.fmt(f))
    }
}

impl fmt::Debug for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
