//! The star: its holes, lines, points and colours, and the ways of naming holes.

mod colour;
mod coords;
mod hole;
mod lattice;
mod point;
mod set;

pub use colour::Colour;
pub(crate) use coords::{Coords, HoleName};
pub(crate) use hole::Direction;
pub use hole::Hole;
pub(crate) use lattice::{Lattice, ShortHops};
pub(crate) use point::Point;
pub(crate) use set::HoleSet;

/// One of the two sizes of star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Board {
    /// 121 holes.
    Large,
    /// 73 holes, for the diamond game.
    Small,
}

impl Board {
    /// The rows in a point, which is also the distance from the centre to the hexagon's edge.
    pub(crate) const fn size(self) -> i8 {
        match self {
            Self::Large => 4,
            Self::Small => 3,
        }
    }

    pub(crate) const fn hole_count(self) -> u8 {
        match self {
            Self::Large => 121,
            Self::Small => 73,
        }
    }

    /// The row and the number of the centre hole.
    const fn middle(self) -> i8 {
        2 * self.size() + 1
    }

    /// Every hole, in reading order.
    pub(crate) fn holes(self) -> impl Iterator<Item = Hole> {
        (0..self.hole_count()).map(move |index| Hole::new(self, index))
    }

    pub(crate) fn centre(self) -> Hole {
        Hole::new(self, self.hole_count() / 2)
    }

    pub(crate) fn hexagon(self) -> HoleSet {
        let points = Point::ALL.iter().map(|point| point.triangle(self));
        points.fold(HoleSet::all(self), |rest, point| rest - point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hole(board: Board, name: &str) -> Hole {
        let name = HoleName::parse(name).unwrap();
        Coords::Grid.hole(board, name).unwrap()
    }

    #[test]
    fn regions_have_their_sizes() {
        for (board, hexagon, point, camp) in [(Board::Large, 61, 10, 15), (Board::Small, 37, 6, 10)]
        {
            assert_eq!(board.hexagon().len(), hexagon);
            for each in Point::ALL {
                assert_eq!(each.triangle(board).len(), point);
                assert_eq!(each.with_edge(board).len(), camp);
            }
        }
    }

    #[test]
    fn tips_turn_clockwise() {
        for (board, tips) in [
            (Board::Large, ["a5", "e13", "m17", "q13", "m5", "e1"]),
            (Board::Small, ["a4", "d10", "j13", "m10", "j4", "d1"]),
        ] {
            for (sixths, (tip, point)) in (0..).zip(tips.into_iter().zip(Point::ALL)) {
                assert_eq!(hole(board, tips[0]).rotated(sixths).to_string(), tip);
                assert!(point.triangle(board).contains(hole(board, tip)));
            }
        }
    }

    #[test]
    fn each_naming_names_the_same_holes() {
        for (coords, names) in [
            (Coords::Grid, ["a5", "d6", "i9"]),
            (Coords::GamesByEmail, ["e1", "f4", "i9"]),
            (Coords::Rows, ["a1", "d2", "i5"]),
            (Coords::Index, ["0", "7", "60"]),
            (Coords::Rhombus, ["a1", "b3", "e5"]),
        ] {
            for (grid, name) in ["a5", "d6", "i9"].into_iter().zip(names) {
                assert_eq!(
                    coords.name(hole(Board::Large, grid)).unwrap().to_string(),
                    name
                );
            }
            for board in [Board::Large, Board::Small] {
                for hole in board.holes() {
                    let back = coords.name(hole).map(|name| coords.hole(board, name));
                    assert!(
                        back == Some(Some(hole)) || (back.is_none() && coords == Coords::Rhombus)
                    );
                }
            }
        }
        let named = Board::Large
            .holes()
            .filter_map(|hole| Coords::Rhombus.name(hole));
        assert_eq!(named.count(), 81);
    }
}
