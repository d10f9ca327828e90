//! A hole, and the lines that pass through it.

use super::{Board, Coords};
use std::fmt;

/// A hole of the board. It displays as its grid name, such as `a5`, and sorts in reading order.
// The top bit says which board; the rest is the hole's index in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(u8);

/// One of the six ways out of a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

/// The straight way from one hole to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StraightLine {
    pub direction: Direction,
    pub length: u8,
}

impl Direction {
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];
}

/// How each direction changes the row and the number.
const OFFSETS: [(i8, i8); 6] = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)];

/// No hole has this index, so no set of holes holds it.
const NO_HOLE: u8 = 127;

/// No hole has this index either. `between` gives it for two holes that are neighbours.
const BESIDE: u8 = 126;

/// Rows and numbers run from 1 to 17; the rest of a table's side is margin.
const SIDE: usize = 32;

/// Lookup tables for both boards, built at compile time.
struct Geometry {
    /// The row and the number of each hole.
    grid: [(i8, i8); 256],
    /// The hole at each row and number of each board.
    at: [[[u8; 256]; SIDE]; 2],
    /// Each hole's neighbour in each direction.
    next: [[u8; 8]; 256],
    /// For each two holes: the hole between them, or else `BESIDE` or `NO_HOLE`.
    between: [[u8; 256]; 256],
}

static GEOMETRY: Geometry = Geometry::build();

impl Geometry {
    const fn build() -> Self {
        let mut all = Self {
            grid: [(0, 0); 256],
            between: [[NO_HOLE; 256]; 256],
            at: [[[NO_HOLE; 256]; SIDE]; 2],
            next: [[NO_HOLE; 8]; 256],
        };
        all.number_holes(Board::Large);
        all.number_holes(Board::Small);
        let mut each = 0;
        while each < 256 * 6 {
            let hole = each / 6;
            let direction = each % 6;
            let (row, number) = all.grid[hole];
            let (down, right) = OFFSETS[direction];
            if row > 0 {
                all.next[hole][direction] =
                    all.at[hole >> 7][(row + down) as usize][(number + right) as usize];
            }
            each += 1;
        }
        while each > 0 {
            each -= 1;
            let hole = each / 6;
            let direction = each % 6;
            let near = all.next[hole][direction];
            let far = all.next[near as usize][direction];
            all.between[hole][near as usize] = BESIDE;
            all.between[hole][far as usize] = near;
        }
        all
    }

    /// The star is two triangles laid over each other.
    const fn number_holes(&mut self, board: Board) {
        let size = board.size();
        let mut index = 0;
        let mut cell = 0;
        while cell < SIDE * SIDE {
            let row = (cell / SIDE) as i8;
            let number = (cell % SIDE) as i8;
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
    /// To fill arrays with.
    pub(crate) const FIRST: Self = Self(0);

    pub(super) const fn new(board: Board, index: u8) -> Self {
        Self((board as u8) << 7 | index)
    }

    const fn from_table(raw: u8) -> Option<Self> {
        if raw == NO_HOLE {
            None
        } else {
            Some(Self(raw))
        }
    }

    /// The holes of the large board and then those of the small, for filling tables.
    pub(super) const fn nth_of_both_boards(n: usize) -> Option<Self> {
        let large = Board::Large.hole_count() as usize;
        if n < large {
            Some(Self::new(Board::Large, n as u8))
        } else if n - large < Board::Small.hole_count() as usize {
            Some(Self::new(Board::Small, (n - large) as u8))
        } else {
            None
        }
    }

    /// The hole with this grid row (`a` is 1) and number.
    #[inline]
    pub(super) fn at(board: Board, row: usize, number: usize) -> Option<Self> {
        (row | number < SIDE)
            .then(|| Self::from_table(GEOMETRY.at[board as usize][row % SIDE][number % SIDE]))?
    }

    /// The holes at these cells, as far as the first that is none. A cell is 256 × row + number.
    #[inline]
    pub(super) fn all_at(board: Board, cells: impl Iterator<Item = usize>) -> Vec<Self> {
        // A game has hundreds of names, nearly always valid, so all are looked up before any is tested.
        let grid = GEOMETRY.at[board as usize].as_flattened();
        let at = |cell: usize| Self(grid[cell % grid.len()]);
        let mut holes: Vec<Self> = cells.map(at).collect();
        if holes
            .iter()
            .fold(false, |any, hole| any | (hole.0 == NO_HOLE))
        {
            holes.truncate(holes.iter().take_while(|hole| hole.0 != NO_HOLE).count());
        }
        holes
    }

    pub(crate) const fn board(self) -> Board {
        if self.0 >> 7 == 0 {
            Board::Large
        } else {
            Board::Small
        }
    }

    /// The hole's index in reading order, from 0: up to 120, or 72 on the small board.
    ///
    /// ```
    /// let record = sternhalma::Reader::new("R: c5-e5".as_bytes()).next().expect("one game")?;
    /// let outcome = record.replay();
    /// let (tip, _) = outcome.game().expect("it is legal").pieces().last().expect("a piece");
    /// assert_eq!((tip.to_string().as_str(), tip.index()), ("q13", 120));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub const fn index(self) -> usize {
        (self.0 & 127) as usize
    }

    /// The row and the diagonal of its grid name, both from 1: `c5` gives `(3, 5)`.
    ///
    /// A step changes one of them by 1, or both by 1 in the same direction.
    ///
    /// ```
    /// let hole = sternhalma::Ruleset::default().hole("c5").expect("it is a hole");
    /// assert_eq!(hole.coordinates(), (3, 5));
    /// ```
    pub const fn coordinates(self) -> (u8, u8) {
        let (row, number) = self.grid();
        (row as u8, number as u8)
    }

    /// The holes next to it, in reading order.
    ///
    /// ```
    /// let tip = sternhalma::Ruleset::default().hole("a5").expect("it is a hole");
    /// assert!(tip.neighbours().map(|hole| hole.to_string()).eq(["b5", "b6"]));
    /// ```
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let each = Direction::ALL.into_iter();
        each.filter_map(move |direction| self.next(direction))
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
    pub(crate) const fn next(self, direction: Direction) -> Option<Self> {
        Self::from_table(GEOMETRY.next[self.key()][direction.0 as usize % 8])
    }

    /// As `next`, but past the edge it gives a value that no set of holes contains.
    #[inline]
    pub(crate) fn next_or_no_hole(self, direction: Direction) -> Self {
        Self(GEOMETRY.next[self.key()][direction.0 as usize % 8])
    }

    /// The holes beyond this one, as far as the board's edge.
    pub(crate) fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.next(direction), move |hole| hole.next(direction))
    }

    /// The key of the one hole in line between this and `other`, or else a key that is no hole's.
    #[inline]
    pub(super) fn key_between(self, other: Self) -> usize {
        usize::from(GEOMETRY.between[self.key()][other.key()])
    }

    #[inline]
    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.key_between(other) == usize::from(BESIDE)
    }

    /// The holes in line between this and `other`; none if no line joins them.
    pub(crate) fn holes_between(self, other: Self) -> impl Iterator<Item = Self> {
        let holes =
            move |line: StraightLine| self.ray(line.direction).take(usize::from(line.length) - 1);
        self.line_to(other).into_iter().flat_map(holes)
    }

    pub(crate) fn line_to(self, other: Self) -> Option<StraightLine> {
        let (row, number) = self.grid();
        let (to_row, to_number) = other.grid();
        let length = self.distance(other);
        let leads_there = |&(down, right): &(i8, i8)| {
            (row + down * length as i8, number + right * length as i8) == (to_row, to_number)
        };
        let direction = OFFSETS
            .iter()
            .position(leads_there)
            .filter(|_| length > 0)?;
        Some(StraightLine {
            direction: Direction(direction as u8),
            length,
        })
    }

    /// The fewest steps from here to `other`, on an empty board.
    ///
    /// ```
    /// let hole = |name| sternhalma::Ruleset::default().hole(name).expect("it is a hole");
    /// assert_eq!(hole("a5").distance(hole("q13")), 16);
    /// ```
    pub fn distance(self, other: Self) -> u8 {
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
