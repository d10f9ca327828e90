//! A legal move.

use super::Piece;
use crate::game::board::{Coords, Hole, HoleSet};
use smallvec::SmallVec;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The holes of a move. Few moves have so many that they need the heap.
pub(crate) type HolePath = SmallVec<[Hole; 16]>;

/// A legal move with all its landings. It displays in grid names, as `a5-c5-e7`.
///
/// It can be played only in the position for which it was made. Two moves are equal if they do
/// the same, whatever their positions.
#[derive(Clone, Debug, Eq)]
pub struct Move {
    piece: Piece,
    path: HolePath,
    /// None for most moves, which keeps them small.
    effect: Option<Box<EffectOnOthers>>,
    /// [`Game::position_hash`](super::Game::position_hash) of the game that it was made for.
    pub(super) position_hash: u64,
}

/// What a move does to other pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct EffectOnOthers {
    swaps: Vec<Swap>,
    captured: HoleSet,
}

/// How a swap moves the rival's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Swap {
    /// Where it stood, and the moving piece lands.
    pub from: Hole,
    /// Where it goes: the hole that the moving piece has just left.
    pub to: Hole,
}

impl Move {
    /// A placeholder with no holes.
    pub(crate) fn blank() -> Self {
        Self::along(None, &[], 0)
    }

    /// A move that disturbs no other piece.
    #[inline]
    pub(super) fn along(piece: Piece, path: &[Hole], position_hash: u64) -> Self {
        Self {
            piece,
            path: HolePath::from_slice(path),
            effect: None,
            position_hash,
        }
    }

    /// Adds a landing.
    pub(super) fn push(&mut self, to: Hole, swap: Option<Swap>, captured: Option<Hole>) {
        self.path.push(to);
        if swap.is_some() || captured.is_some() {
            let effect = self.effect.get_or_insert_default();
            effect.swaps.extend(swap);
            effect.captured = effect.captured | captured.into_iter().collect();
        }
    }

    /// The hole that the piece leaves, then each hole in which it lands.
    pub fn path(&self) -> &[Hole] {
        &self.path
    }

    pub(crate) fn piece(&self) -> Piece {
        self.piece
    }

    /// The hole that the piece leaves.
    ///
    /// ```
    /// let mv = sternhalma::Game::new(Default::default(), 2)?.parse_move("c5-e7")?;
    /// assert_eq!(format!("from {} to {}", mv.start(), mv.end()), "from c5 to e7");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn start(&self) -> Hole {
        self.path[0]
    }

    /// The hole in which the piece stops.
    pub fn end(&self) -> Hole {
        self.path[self.path.len() - 1]
    }

    /// The rivals' pieces that it moves under Ruling B, in order.
    ///
    /// ```
    /// let record: sternhalma::Record = r#"
    ///     [Rules "ruling-b"]
    ///     [Position "R: m10 a5 b5 b6 c5 c6 c7 d5 d6 d7; G: n10 n11 n12 n13 o11 o12 o13 p12 p13 q13"]
    ///     R: m10-n11"#.parse()?;
    /// let turn = record.turns().next().expect("it is legal");
    /// let swap = turn.as_move().expect("it is a move").swaps()[0];
    /// assert_eq!(format!("{} goes to {}", swap.from, swap.to), "n11 goes to m10");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn swaps(&self) -> &[Swap] {
        self.effect.as_ref().map_or(&[], |effect| &effect.swaps)
    }

    /// The holes of the pieces that it takes in Capture, in reading order.
    ///
    /// ```
    /// let game = sternhalma::Game::new("capture".parse()?, 2)?;
    /// assert!(game.parse_move("i7-i9")?.captures().eq(game.rules().hole("i8")));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn captures(&self) -> impl Iterator<Item = Hole> + use<> {
        self.captured().iter(self.start().board())
    }

    pub(crate) fn captured(&self) -> HoleSet {
        self.effect
            .as_ref()
            .map_or(HoleSet::EMPTY, |effect| effect.captured)
    }

    /// Whether it leaves every other piece where it is.
    pub(crate) fn is_plain(&self) -> bool {
        self.effect.is_none()
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.piece, &self.path, &self.effect) == (other.piece, &other.path, &other.effect)
    }
}

/// ```
/// let game = sternhalma::Game::new(Default::default(), 2)?;
/// let moves: std::collections::HashSet<_> = game.move_list().iter().collect();
/// assert!(moves.contains(&game.parse_move("c5-e7")?));
/// # Ok::<(), sternhalma::Diagnostic>(())
/// ```
impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path().hash(state);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Coords::Grid.spell_path(&self.path))
    }
}
