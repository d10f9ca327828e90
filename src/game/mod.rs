//! A game in progress: seating, position, judging and listing moves, and places. It knows no text.

mod judge;
mod moves;
mod places;
mod position;
mod seating;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub(crate) use judge::{BadPath, Fault};
pub use moves::Move;
pub(crate) use moves::Swap;
pub(crate) use places::Cause;
pub use places::Place;
pub(crate) use position::{Piece, Position, PositionError};
pub(crate) use seating::{Groups, Seat, Seating, SeatingError};
pub(crate) use table::{Player, Side};

use crate::board::{Colour, Hole, HoleSet, Point};
use crate::rules::{Kind, Passing, Ruleset};
use std::sync::Arc;
use table::Table;

/// A game at one moment. It displays as the board, in plain ASCII.
#[derive(Clone, Debug)]
pub struct Game {
    table: Arc<Table>,
    position: Position,
    /// The player to move; none once the game is over.
    due: Option<Player>,
    turns: usize,
    /// The round of the turn now due.
    round: u32,
    /// The round of the latest turn; 0 before the first.
    last_round: u32,
    places: Vec<Place>,
    /// For each player who has finished, how many holes of their homes then held their own pieces.
    own_at_finish: [Option<u8>; 8],
    /// For each player, whether they have finished or their side has a place.
    is_out: [bool; 8],
    /// For each player, the pieces taken in Capture.
    taken: [u8; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupError {
    Seating(SeatingError),
    Position(PositionError),
    FirstUnseated(Colour),
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Play<'a> {
    Path(&'a [Hole]),
    Pass,
    Resign,
}

/// Why a turn cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    GameOver,
    Unseated(Colour),
    /// The player has finished or resigned.
    Out(Player),
    WrongTurn {
        by: Player,
        due: Player,
    },
    MustMove,
    Path(BadPath),
}

impl Game {
    /// The only way to a game, so that none has a bad seating or position.
    pub(crate) fn set_up(
        rules: Ruleset,
        seating: Seating,
        pieces: Option<&[(Piece, Hole)]>,
        first: Option<Colour>,
    ) -> Result<Self, SetupError> {
        seating.check(&rules).map_err(SetupError::Seating)?;
        let first = first.unwrap_or(seating.seats[0].colour);
        seating
            .seat(first)
            .ok_or(SetupError::FirstUnseated(first))?;
        let table = Table::new(rules, seating, first);
        let position = pieces.map_or_else(
            || Position::opening(&table),
            |pieces| Position::arranged(&table, pieces),
        );
        let mut game = Self {
            position: position.map_err(SetupError::Position)?,
            table: Arc::new(table),
            due: Some(Player(0)),
            turns: 0,
            round: 1,
            last_round: 0,
            places: Vec::new(),
            own_at_finish: [None; 8],
            is_out: [false; 8],
            taken: [0; 8],
        };
        game.settle(Player(0));
        game.skip_absent();
        Ok(game)
    }

    /// Takes a turn for the player of `by`, or else for the player to move, and says who that was.
    ///
    /// A path's move is left in `mv`. After an error the game is as it was.
    #[inline(always)]
    pub(crate) fn take_turn(
        &mut self,
        by: Option<Colour>,
        play: Play<'_>,
        mv: &mut Move,
    ) -> Result<Player, Illegal> {
        let due = self.due.ok_or(Illegal::GameOver)?;
        let player = by.map_or(Ok(due), |colour| {
            self.player_of(colour).ok_or(Illegal::Unseated(colour))
        })?;
        let side = |game: &Self| game.table.chairs[player.0].side;
        match play {
            Play::Resign if self.place_of(side(self)).is_some() => {
                return Err(Illegal::Out(player));
            }
            Play::Resign => {}
            _ if player != due && !self.is_playing(player) => return Err(Illegal::Out(player)),
            _ if player != due => return Err(Illegal::WrongTurn { by: player, due }),
            Play::Pass if self.rules().passing() == Passing::Forced && self.can_move(player) => {
                return Err(Illegal::MustMove);
            }
            Play::Pass => {}
            Play::Path(written) => self.judge(player, written, mv).map_err(Illegal::Path)?,
        }
        self.turns += 1;
        self.last_round = self.round;
        match play {
            Play::Resign => self.withdraw(side(self)),
            Play::Pass => self.pass_on(),
            Play::Path(_) => {
                let own = self.position.apply(mv);
                if mv.piece.is_none() {
                    self.taken[player.0] += mv.taken.len() as u8;
                }
                if self.may_settle(mv, own) {
                    self.settle(player);
                }
                self.pass_on();
            }
        }
        self.skip_absent();
        Ok(player)
    }

    /// Gives the turn to the next seat. A round begins at the first mover's.
    #[inline]
    fn pass_on(&mut self) {
        if let Some(Player(seat)) = &mut self.due {
            let wraps = *seat + 1 == self.table.chairs.len();
            *seat = if wraps { 0 } else { *seat + 1 };
            self.round += u32::from(wraps);
        }
    }

    /// While the game goes on some side has no place, so one of its players has not finished.
    #[inline(always)]
    fn skip_absent(&mut self) {
        while self.due.is_some_and(|player| !self.is_playing(player)) {
            self.pass_on();
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Ruleset {
        &self.table.rules
    }

    /// The first colour of the player whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Colour> {
        self.due.map(|player| self.colour_of(player))
    }

    /// Whether no further turn can be taken.
    pub fn is_over(&self) -> bool {
        self.due.is_none()
    }

    /// The round of the turn now due, from 1; once the game is over, the round in which it ended.
    pub fn round(&self) -> u32 {
        if self.is_over() {
            self.last_round
        } else {
            self.round
        }
    }

    /// The places settled so far, the best first.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Every piece in reading order, with its colour. Capture's pieces have none.
    pub fn pieces(&self) -> impl Iterator<Item = (Hole, Option<Colour>)> {
        let holes = self.position.occupied().iter(self.rules().board());
        holes.map(|hole| (hole, self.position.piece_at(hole).flatten()))
    }

    /// How many pieces have been taken in Capture by the player whose first colour this is.
    pub fn taken(&self, colour: Colour) -> usize {
        let player = self
            .player_of(colour)
            .filter(|&player| self.colour_of(player) == colour);
        player.map_or(0, |player| usize::from(self.taken[player.0]))
    }

    pub(crate) fn turns(&self) -> usize {
        self.turns
    }

    pub(crate) fn last_round(&self) -> u32 {
        self.last_round
    }

    pub(crate) fn due(&self) -> Option<Player> {
        self.due
    }

    pub(crate) fn is_capture(&self) -> bool {
        self.rules().game() == Kind::Capture
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn seating(&self) -> &Seating {
        &self.table.seating
    }

    /// The players in turn order, from the first mover.
    pub(crate) fn players(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.table.chairs.len()).map(Player)
    }

    pub(crate) fn player_of(&self, colour: Colour) -> Option<Player> {
        self.table.players[colour as usize]
    }

    pub(crate) fn colours_of(&self, player: Player) -> &[Colour] {
        &self.table.chairs[player.0].colours
    }

    /// The colour at which a player sits.
    pub(crate) fn colour_of(&self, player: Player) -> Colour {
        self.colours_of(player)[0]
    }

    pub(crate) fn side_of(&self, colour: Colour) -> Option<Side> {
        Some(self.table.chairs[self.player_of(colour)?.0].side)
    }

    pub(crate) fn side_colours(&self, side: Side) -> &[Colour] {
        &self.table.sides[side.0]
    }

    pub(crate) fn home(&self, colour: Colour) -> HoleSet {
        self.table.range(Some(colour)).home
    }

    pub(crate) fn home_point(&self, colour: Colour) -> Option<Point> {
        Some(table::home_point(
            self.rules(),
            self.seating().point(colour)?,
        ))
    }

    pub(crate) fn unused_points(&self) -> HoleSet {
        self.table.unused
    }

    pub(crate) fn filled_points(&self) -> HoleSet {
        self.table.filled()
    }
}
