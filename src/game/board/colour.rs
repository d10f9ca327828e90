//! The eight colours.

use super::Point;
use std::fmt;

/// The colour of a set of pieces. It displays as its name, such as `Red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// `R`, usually at the top.
    Red,
    /// `O`, usually at the upper right.
    Orange,
    /// `Y`, usually at the lower right.
    Yellow,
    /// `G`, usually at the bottom.
    Green,
    /// `B`, usually at the lower left.
    Blue,
    /// `P`, usually at the upper left.
    Purple,
    /// `K`.
    Black,
    /// `W`.
    White,
}

impl Colour {
    pub(crate) const ALL: [Self; 8] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Blue,
        Self::Purple,
        Self::Black,
        Self::White,
    ];

    /// The letter that labels this colour's moves.
    pub fn letter(self) -> char {
        char::from(b"ROYGBPKW"[self as usize])
    }

    pub(crate) const fn name(self) -> &'static str {
        [
            "Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Black", "White",
        ][self as usize]
    }

    #[inline]
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        const BY_LETTER: [Option<Colour>; 256] = {
            let mut table = [None; 256];
            let mut each = 0;
            while each < 16 {
                table[b"ROYGBPKWroygbpkw"[each] as usize] = Some(Colour::ALL[each % 8]);
                each += 1;
            }
            table
        };
        BY_LETTER[usize::from(letter)]
    }

    pub(crate) fn from_name(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|colour| word.eq_ignore_ascii_case(colour.name()))
    }

    /// Reads a letter or a name, in any letter case.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        match word.as_bytes() {
            [letter] => Self::from_letter(*letter),
            _ => Self::from_name(word),
        }
    }

    pub(crate) fn usual_point(self) -> Option<Point> {
        Point::ALL.get(self as usize).copied()
    }

    pub(crate) fn usual_at(point: Point) -> Self {
        Self::ALL[point as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
