//! Telling whether two games are the same, however they are written.

use super::judged::Judged;
use super::symmetry::Symmetry;
use crate::game::board::{Board, Colour, Hole, HoleSet};
use crate::game::play::Game;
use std::hash::{DefaultHasher, Hash, Hasher};

/// When two games count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Likeness {
    /// The same rules and positions
    Exact,
    /// Also turned, mirrored, or in other colours
    Mirror,
}

/// A hash that is wide enough for no two different games to share it by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint(u128);

/// Marks in a trace. A hole is its place in reading order, which is below all of them.
const PLAYER: u8 = 0x80;
const HOME: u8 = 0x90;
const PIECES: u8 = 0xa0;
const NEUTRAL_PIECES: u8 = 0xb0;
const TURN: u8 = 0xc0;
const PLACES: u8 = 0xd0;

/// A game's table, and what each turn changed, in a form that all games like it share.
pub(super) struct Trace {
    bytes: Vec<u8>,
    board: Board,
    /// The ways of laying the board that have given the least trace so far.
    layings: Vec<&'static Symmetry>,
    /// In the order of play, each with the number that stands for it.
    colours: Vec<(Colour, u8)>,
    occupied: HoleSet,
    places: usize,
}

impl Trace {
    pub(super) fn new(start: &Game, likeness: Likeness) -> Self {
        let board = start.rules().board();
        let in_order = start.players().flat_map(|player| start.colours_of(player));
        let numbered = in_order.zip(0..).map(|(&colour, order)| match likeness {
            Likeness::Exact => (colour, colour as u8),
            Likeness::Mirror => (colour, order),
        });
        let layings = match likeness {
            Likeness::Exact => &Symmetry::all(board)[..1],
            Likeness::Mirror => Symmetry::all(board),
        };
        let mut trace = Self {
            bytes: Vec::with_capacity(1024),
            board,
            layings: layings.iter().collect(),
            colours: numbered.collect(),
            occupied: HoleSet::EMPTY,
            places: 0,
        };
        for index in 0..trace.colours.len() {
            let (colour, number) = trace.colours[index];
            let player = trace.first(|it| start.player_of(it) == start.player_of(colour));
            let side = trace.first(|it| start.side_of(it) == start.side_of(colour));
            trace.bytes.extend([PLAYER + number, player, side]);
            trace.add_holes(HOME + number, start.home(colour));
        }
        trace.add_position(start);
        trace
    }

    /// The number of the first colour in the order of play that fits.
    fn first(&self, fits: impl Fn(Colour) -> bool) -> u8 {
        let found = self.colours.iter().find(|it| fits(it.0));
        found.map_or(0, |it| it.1)
    }

    /// Adds the turn that has led to `game`, with its `ends` if it was a move.
    pub(super) fn add_turn(&mut self, game: &Game, ends: Option<(Hole, Hole)>) {
        self.bytes.push(TURN);
        let occupied = game.position().occupied();
        // The ends of the usual move say all that has changed, and take far less time to add.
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
            for place in game.places() {
                let side = self.first(|colour| place.colours().contains(&colour));
                self.bytes.push(side);
            }
        }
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
        let least = self.least(|laying| laying.of_hole(hole));
        self.bytes.push(least);
    }

    fn add_holes(&mut self, mark: u8, holes: HoleSet) {
        let board = self.board;
        let mut least = self.least(|laying| laying.of_set(holes, board));
        self.bytes.push(mark);
        while least != 0 {
            self.bytes.push(least.trailing_zeros() as u8);
            least &= least - 1;
        }
    }

    /// The least image under any laying still in question. Those that give another drop out.
    #[inline]
    fn least<T: Ord + Default>(&mut self, image: impl Fn(&Symmetry) -> T) -> T {
        match self.layings[..] {
            [only] => image(only),
            _ => self.narrow(image),
        }
    }

    /// A game's first few moves mostly settle how it is laid.
    #[cold]
    fn narrow<T: Ord + Default>(&mut self, image: impl Fn(&Symmetry) -> T) -> T {
        let images = self.layings.iter().map(|laying| image(laying));
        let least = images.min().unwrap_or_default();
        self.layings.retain(|laying| image(laying) == least);
        least
    }

    /// None where some of the text could not be read, since that might be anything.
    pub(super) fn finish(mut self, Judged { record, outcome }: Judged<'_>) -> Option<Fingerprint> {
        let game = outcome.game().filter(|_| !record.findings.has_errors())?;
        self.add_position(game);
        let mut hasher = DefaultHasher::new();
        (game.rules(), &self.bytes).hash(&mut hasher);
        // An invalid game must never stand in for the valid one that it starts with.
        if let Some(error) = outcome.first_error() {
            error.code().hash(&mut hasher);
            for turn in record.line.turns().skip(game.turns()) {
                (turn.by, record.line.spell(turn)).hash(&mut hasher);
            }
        }
        let high = hasher.finish();
        hasher.write_u8(0);
        Some(Fingerprint(
            u128::from(high) << 64 | u128::from(hasher.finish()),
        ))
    }
}
