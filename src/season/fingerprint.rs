//! Telling whether two games are the same, however they are written.

use super::checked_game::CheckedGame;
use super::symmetry::Symmetry;
use crate::game::board::{Board, Colour, Hole, HoleSet};
use crate::game::play::{Game, Place};
use std::hash::{DefaultHasher, Hash, Hasher};

/// When two games count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DuplicateRule {
    /// The same rules and positions.
    Exact,
    /// As `Exact`, but the board may be rotated or mirrored, and the colours may differ.
    Mirror,
}

/// A hash that is wide enough for no two different games to share it by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint([u64; 2]);

/// Markers in the hashed bytes. A hole is written as its index, which is less than any marker.
const PLAYER: u8 = 0x80;
const HOME: u8 = 0x90;
const PIECES: u8 = 0xa0;
const NEUTRAL_PIECES: u8 = 0xb0;
const TURN: u8 = 0xc0;
const PLACES: u8 = 0xd0;

/// Encodes a game's seating and what each turn changed, so that duplicates give the same bytes.
///
/// Of the encodings under the allowed symmetries of the board, it builds the smallest.
pub(super) struct FingerprintBuilder {
    bytes: Vec<u8>,
    /// How many of the bytes there were after each turn.
    turn_ends: Vec<usize>,
    board: Board,
    /// The symmetries that have given the smallest encoding so far.
    symmetries: Vec<&'static Symmetry>,
    /// In the order of play, each with the number that stands for it.
    colours: Vec<(Colour, u8)>,
    occupied: HoleSet,
    places: usize,
}

impl FingerprintBuilder {
    pub(super) fn new(start: &Game, rule: DuplicateRule) -> Self {
        let board = start.rules().board();
        let in_order = start.players().flat_map(|player| start.colours_of(player));
        let numbered = in_order.zip(0..).map(|(&colour, order)| match rule {
            DuplicateRule::Exact => (colour, colour as u8),
            DuplicateRule::Mirror => (colour, order),
        });
        let symmetries = match rule {
            DuplicateRule::Exact => &Symmetry::all(board)[..1],
            DuplicateRule::Mirror => Symmetry::all(board),
        };
        let mut builder = Self {
            bytes: Vec::with_capacity(1024),
            turn_ends: Vec::new(),
            board,
            symmetries: symmetries.iter().collect(),
            colours: numbered.collect(),
            occupied: HoleSet::EMPTY,
            places: 0,
        };
        for index in 0..builder.colours.len() {
            let (colour, number) = builder.colours[index];
            let player =
                builder.first_number(|other| start.player_of(other) == start.player_of(colour));
            let side = builder.first_number(|other| start.side_of(other) == start.side_of(colour));
            builder.bytes.extend([PLAYER + number, player, side]);
            builder.add_holes(HOME + number, start.home_holes(colour));
        }
        builder.add_position(start);
        builder
    }

    /// The number of the first colour in the order of play that fits.
    fn first_number(&self, fits: impl Fn(Colour) -> bool) -> u8 {
        let found = self.colours.iter().find(|&&(colour, _)| fits(colour));
        found.map_or(0, |&(_, number)| number)
    }

    /// Adds the turn that has led to `game`, with its `ends` if it was a move.
    pub(super) fn add_turn(&mut self, game: &Game, ends: Option<(Hole, Hole)>) {
        self.bytes.push(TURN);
        let occupied = game.position().occupied();
        // For an ordinary move the two ends are the only change, and are much quicker to add.
        match ends {
            Some((from, to)) if occupied == self.occupied.without(from).with(to) => {
                self.add_hole(from);
                self.add_hole(to);
                self.occupied = occupied;
            }
            None if occupied == self.occupied => {}
            _ => self.add_position(game),
        }
        // A resignation may move no piece, and shows only in the places.
        if game.places().len() > self.places {
            self.places = game.places().len();
            self.bytes.push(PLACES);
            let places = self.places(game);
            self.bytes.extend(places.into_iter().map(|(side, _)| side));
        }
        self.turn_ends.push(self.bytes.len());
    }

    fn add_position(&mut self, game: &Game) {
        self.occupied = game.position().occupied();
        if game.is_capture() {
            return self.add_holes(NEUTRAL_PIECES, self.occupied);
        }
        for index in 0..self.colours.len() {
            let (colour, number) = self.colours[index];
            self.add_holes(PIECES + number, game.position().of(colour));
        }
    }

    #[inline]
    fn add_hole(&mut self, hole: Hole) {
        let smallest = self.smallest_image(|symmetry| symmetry.of_hole(hole));
        self.bytes.push(smallest);
    }

    fn add_holes(&mut self, marker: u8, holes: HoleSet) {
        let board = self.board;
        let mut smallest = self.smallest_image(|symmetry| symmetry.of_set(holes, board));
        self.bytes.push(marker);
        while smallest != 0 {
            self.bytes.push(smallest.trailing_zeros() as u8);
            smallest &= smallest - 1;
        }
    }

    /// The smallest image under the remaining symmetries. Those that give a larger one are dropped.
    #[inline]
    fn smallest_image<T: Ord + Default>(&mut self, image: impl Fn(&Symmetry) -> T) -> T {
        match self.symmetries[..] {
            [only] => image(only),
            _ => self.drop_larger_images(image),
        }
    }

    /// Seldom called, since the first few moves usually leave only one symmetry.
    #[cold]
    fn drop_larger_images<T: Ord + Default>(&mut self, image: impl Fn(&Symmetry) -> T) -> T {
        let images = self.symmetries.iter().map(|symmetry| image(symmetry));
        let smallest = images.min().unwrap_or_default();
        self.symmetries
            .retain(|symmetry| image(symmetry) == smallest);
        smallest
    }

    /// A hash of the rules and the turns. None if there is no turn, or if part of the record could not be
    /// read, since that part might differ. `extra` is hashed too.
    pub(super) fn fingerprint(
        &self,
        CheckedGame { record, outcome }: CheckedGame<'_>,
        extra: impl Hash,
    ) -> Option<Fingerprint> {
        let is_comparable = !record.findings.has_errors() && !record.line.is_empty();
        let game = outcome.game().filter(|_| is_comparable)?;
        let mut hasher = DefaultHasher::new();
        (game.rules(), &self.bytes, extra).hash(&mut hasher);
        // An invalid game is no duplicate of the valid game that its legal turns make.
        if let Some(error) = outcome.first_error() {
            error.code().hash(&mut hasher);
            for turn in record.line.turns().skip(game.turns()) {
                (turn.by, record.line.spell(turn)).hash(&mut hasher);
            }
        }
        let high = hasher.finish();
        hasher.write_u8(0);
        Some(Fingerprint([high, hasher.finish()]))
    }

    /// A hash of `extra` and the game after each of its turns.
    pub(super) fn beginnings(&self, extra: impl Hash) -> impl Iterator<Item = u64> {
        let mut hasher = DefaultHasher::new();
        extra.hash(&mut hasher);
        let starts = [0].into_iter().chain(self.turn_ends.iter().copied());
        starts.zip(&self.turn_ends).map(move |(start, &end)| {
            hasher.write(&self.bytes[start..end]);
            hasher.finish()
        })
    }

    /// Each side that has a place, by its number, with its rank.
    pub(super) fn places(&self, game: &Game) -> Vec<(u8, usize)> {
        let side = |place: &Place| self.first_number(|colour| place.colours().contains(&colour));
        game.places()
            .iter()
            .map(|place| (side(place), place.rank()))
            .collect()
    }
}
