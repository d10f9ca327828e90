//! The five ways of naming holes.

use super::{Board, Hole};
use crate::text::join;
use std::fmt;

/// A hole's name as written. Which hole it is, if any, depends on the board and the [`Coords`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// The letter is the high byte, 1 for `a` and 0 for none. The number is the low byte.
pub(crate) struct HoleName(u16);

impl HoleName {
    #[inline]
    pub(crate) fn new(letter: Option<u8>, number: u8) -> Self {
        let letter = letter.map_or(0, |letter| letter & 31);
        Self(256 * u16::from(letter) + u16::from(number))
    }

    fn letter(self) -> u8 {
        (self.0 >> 8) as u8
    }

    fn number(self) -> u8 {
        self.0 as u8
    }

    /// Reads `a5` or `60`.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let letter = word.bytes().next().filter(u8::is_ascii_alphabetic);
        let digits = &word[usize::from(letter.is_some())..];
        let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Self::new(letter, number))
    }

    pub(crate) fn has_letter(self) -> bool {
        self.letter() != 0
    }

    /// Whether the letter and the number are within what any naming uses.
    pub(crate) fn is_plausible(self) -> bool {
        (1..=17).contains(&self.letter()) && (1..=17).contains(&self.number())
    }

    /// Appends the name as it displays, without the cost of formatting.
    #[inline]
    pub(crate) fn write_to(self, out: &mut Vec<u8>) {
        if self.has_letter() {
            out.push(b'a' - 1 + self.letter());
        }
        if self.number() >= 100 {
            out.push(b'0' + self.number() / 100);
        }
        if self.number() >= 10 {
            out.push(b'0' + self.number() / 10 % 10);
        }
        out.push(b'0' + self.number() % 10);
    }

    pub(crate) fn shares_letter(self, other: Self) -> bool {
        self.letter() == other.letter()
    }
}

impl fmt::Display for HoleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_letter() {
            write!(f, "{}", char::from(b'a' - 1 + self.letter()))?;
        }
        write!(f, "{}", self.number())
    }
}

/// A way of naming holes. `spec/board.md` draws each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Coords {
    #[default]
    Grid,
    GamesByEmail,
    Rows,
    Index,
    Rhombus,
}

impl Coords {
    pub(crate) const ALL: [Self; 5] = [
        Self::Grid,
        Self::GamesByEmail,
        Self::Rows,
        Self::Index,
        Self::Rhombus,
    ];
    pub(crate) const WORDS: [&'static str; 5] =
        ["grid", "gamesbyemail", "rows", "index", "rhombus"];

    pub(crate) fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|coords| word.eq_ignore_ascii_case(coords.word()))
    }

    /// The holes named, as far as the first name that is none.
    pub(crate) fn holes(self, board: Board, names: &[HoleName]) -> Vec<Hole> {
        if self == Self::Grid {
            let cells = names.iter().map(|name| usize::from(name.0));
            return Hole::all_at(board, cells);
        }
        let each = names.iter();
        each.map_while(|&name| self.hole(board, name)).collect()
    }

    #[inline]
    pub(crate) fn hole(self, board: Board, name: HoleName) -> Option<Hole> {
        let letter = usize::from(name.letter());
        let number = usize::from(name.number());
        match self {
            Self::Grid => Hole::at(board, letter, number),
            Self::GamesByEmail => Hole::at(board, number, letter),
            Self::Rows => {
                let first = first_in_row(board, letter)?;
                Hole::at(board, letter, first + number.checked_sub(1)?)
            }
            Self::Index => (letter == 0 && number < board.hole_count().into())
                .then(|| Hole::new(board, number as u8)),
            Self::Rhombus => {
                let side = 1..=board.middle() as usize;
                let inside = side.contains(&letter) && side.contains(&number);
                inside
                    .then(|| Hole::at(board, letter + number - 1, letter + board.size() as usize))?
            }
        }
    }

    /// The hole's name. Only `rhombus` leaves holes nameless: those of the four side points.
    pub(crate) fn name(self, hole: Hole) -> Option<HoleName> {
        let board = hole.board();
        let (row, number) = hole.grid();
        let (letter, number) = match self {
            Self::Grid => (row, number),
            Self::GamesByEmail => (number, row),
            Self::Rows => (row, number + 1 - first_in_row(board, row as usize)? as i8),
            Self::Index => (0, hole.index() as i8),
            Self::Rhombus => {
                let name = (number - board.size(), row - number + board.size() + 1);
                let side = 1..=board.middle();
                (side.contains(&name.0) && side.contains(&name.1)).then_some(name)?
            }
        };
        Some(HoleName::new(Some(letter as u8), number as u8))
    }

    /// The hole's name for a message: its grid name, so marked, where it has no other.
    pub(crate) fn spell(self, hole: Hole) -> String {
        self.name(hole)
            .map_or_else(|| format!("grid {hole}"), |name| name.to_string())
    }

    /// The names in which a path can be written and read back.
    ///
    /// Landings without a name are left out if the move `is_plain`, since they are then filled in.
    pub(crate) fn names(self, path: &[Hole], is_plain: bool) -> Option<Vec<HoleName>> {
        self.name(*path.first()?).and(self.name(*path.last()?))?;
        let names: Vec<HoleName> = path.iter().filter_map(|&hole| self.name(hole)).collect();
        (is_plain || names.len() == path.len()).then_some(names)
    }

    /// A path for a message, such as `b6-d6-f8`.
    pub(crate) fn spell_path(self, path: &[Hole]) -> String {
        join(path.iter().map(|&hole| self.spell(hole)), "-")
    }
}

/// The grid number of a row's first hole.
fn first_in_row(board: Board, row: usize) -> Option<usize> {
    (1..=17).find(|&number| Hole::at(board, row, number).is_some())
}
