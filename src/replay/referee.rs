//! Hands written turns to a game.

use crate::board::{Colour, Coords, Hole};
use crate::game::{BadPath, Fault, Game, Illegal, Move, Play};
use crate::record::{Action, Record, Turn};

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    pub game: Game,
    pub coords: Coords,
    /// The holes of the path last tried.
    written: Vec<Hole>,
    last_move: Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// Reading has already said why.
    Broken,
    NoSuchHole,
    Illegal(Illegal),
}

impl Referee {
    pub(crate) fn new(game: Game, coords: Coords) -> Self {
        Self {
            game,
            coords,
            written: Vec::with_capacity(16),
            last_move: Move::blank(),
        }
    }

    /// Takes one of `record`'s turns, and gives the colour to label it with. After a refusal the game is as it was.
    #[inline]
    pub(crate) fn take(&mut self, record: &Record, turn: &Turn) -> Result<Colour, Refusal> {
        self.written.clear();
        let play = match turn.action {
            Action::Path { .. } => {
                let board = self.game.rules().board();
                for &name in record.path(turn) {
                    self.written
                        .push(self.coords.hole(board, name).ok_or(Refusal::NoSuchHole)?);
                }
                Play::Path(&self.written)
            }
            Action::Pass => Play::Pass,
            Action::Resign => Play::Resign,
            Action::Broken => return Err(Refusal::Broken),
        };
        let player = self
            .game
            .take_turn(turn.by, play, &mut self.last_move)
            .map_err(Refusal::Illegal)?;
        Ok(turn.by.unwrap_or_else(|| {
            let piece = self
                .written
                .last()
                .and_then(|&end| self.game.position().piece_at(end))
                .flatten();
            piece.unwrap_or(self.game.colour_of(player))
        }))
    }

    /// Takes at most `most` of the record's turns from the first, and says how many were legal.
    pub(crate) fn run(&mut self, record: &Record, most: usize) -> usize {
        record
            .turns
            .iter()
            .take(most)
            .take_while(|turn| self.take(record, turn).is_ok())
            .count()
    }

    /// The move of the last path taken.
    pub(crate) fn last_move(&self) -> &Move {
        &self.last_move
    }

    /// The holes of the turn last tried, if it was a path.
    pub(crate) fn written(&self) -> &[Hole] {
        &self.written
    }

    /// Whether a turn was refused only because the game, or its player, had finished.
    pub(super) fn came_too_late(&self, refusal: Refusal) -> bool {
        let finished = |colour| {
            self.game
                .player_of(colour)
                .is_some_and(|player| self.game.has_finished(player))
        };
        match refusal {
            Refusal::Illegal(Illegal::GameOver) => true,
            Refusal::Illegal(Illegal::Out(player)) => self.game.has_finished(player),
            Refusal::Illegal(Illegal::Path(BadPath {
                fault: Fault::NotYours(owner),
                ..
            })) => finished(owner),
            _ => false,
        }
    }
}
