//! Hands written turns to a game.

use crate::board::{Colour, Coords, Hole, HoleName};
use crate::game::{BadPath, Fault, Game, Illegal, Move, Play};
use crate::record::{Action, Record, Turn};

#[derive(Clone, Debug)]
pub(crate) struct Referee {
    pub game: Game,
    pub coords: Coords,
    /// The holes of the turn last refused.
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
            written: Vec::new(),
            last_move: Move::blank(),
        }
    }

    /// The holes of a record's paths, end to end, as far as the first name that is no hole.
    ///
    /// One loop over a whole game is quicker than a short one for each turn.
    pub(super) fn look_up(&self, names: &[HoleName]) -> Vec<Hole> {
        self.coords.holes(self.game.rules().board(), names)
    }

    /// Takes one of `record`'s turns, and gives the colour to label it with. After a refusal the game is as it was.
    pub(crate) fn take(&mut self, record: &Record, turn: &Turn) -> Result<Colour, Refusal> {
        let names = record.line.path(turn);
        let holes = self.look_up(names);
        let path = Some(&holes[..]).filter(|holes| holes.len() == names.len());
        self.play(turn, path).inspect_err(|_| self.written = holes)
    }

    /// As `take`, for a record whose holes have been looked up.
    #[inline(always)]
    pub(super) fn take_among(
        &mut self,
        holes: &[Hole],
        record: &Record,
        turn: &Turn,
    ) -> Result<Colour, Refusal> {
        match turn.action {
            Action::Path { start, end }
                if let Some(path) = holes.get(start as usize..end as usize) =>
            {
                self.play(turn, Some(path))
                    .inspect_err(|_| self.written = path.to_vec())
            }
            _ => self.take(record, turn),
        }
    }

    #[inline(always)]
    fn play(&mut self, turn: &Turn, path: Option<&[Hole]>) -> Result<Colour, Refusal> {
        let play = match turn.action {
            Action::Path { .. } => Play::Path(path.ok_or(Refusal::NoSuchHole)?),
            Action::Pass => Play::Pass,
            Action::Resign => Play::Resign,
            Action::Broken => return Err(Refusal::Broken),
        };
        let player = self
            .game
            .take_turn(turn.by, play, &mut self.last_move)
            .map_err(Refusal::Illegal)?;
        let piece = || self.game.position().piece_at(*path?.last()?)?;
        Ok(turn
            .by
            .or_else(piece)
            .unwrap_or_else(|| self.game.colour_of(player)))
    }

    /// Takes at most `most` of the record's turns from the first, and says how many were legal.
    pub(crate) fn run(&mut self, record: &Record, most: usize) -> usize {
        let holes = self.look_up(record.line.hole_names());
        record
            .line
            .turns()
            .take(most)
            .take_while(|turn| self.take_among(&holes, record, turn).is_ok())
            .count()
    }

    /// The move of the last path taken.
    pub(crate) fn last_move(&self) -> &Move {
        &self.last_move
    }

    /// The holes of the turn last refused, if it was a path.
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
