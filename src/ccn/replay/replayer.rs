//! Hands written turns to a game, and says as data why one is refused.

use super::Frame;
use crate::ccn::record::{Action, LineOfPlay, Record, Turn};
use crate::game::board::{Colour, Coords, Hole, HoleName};
use crate::game::play::{BadPath, Game, IllegalTurn, Move, PathFault, TurnAction};

/// A game that takes turns as they are written. Every replay of any line steps one of these.
#[derive(Clone, Debug)]
pub(crate) struct Replayer {
    pub game: Game,
    pub coords: Coords,
    /// The holes of the path last refused.
    written: Vec<Hole>,
    last_move: Move,
}

/// Why a written turn cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnRefusal {
    /// The turn could not be read, and the record has the error for that.
    Broken,
    NoSuchHole,
    Illegal(IllegalTurn),
}

/// A turn that has been taken.
#[derive(Clone, Copy)]
pub(super) struct ReplayedTurn {
    /// The colour to label it with.
    pub colour: Colour,
    /// Whether the path as written left landings out.
    pub filled_in: bool,
    /// If so, they are those of [`Replayer::last_move`].
    pub has_swaps: bool,
}

impl Replayer {
    pub(crate) fn new(game: Game, coords: Coords) -> Self {
        Self {
            game,
            coords,
            written: Vec::new(),
            last_move: Move::blank(),
        }
    }

    /// The same game before its first turn.
    pub(super) fn at_start(&self) -> Self {
        Self::new(self.game.at_start(), self.coords)
    }

    /// The holes that are named, as far as the first name that is no hole.
    pub(super) fn look_up(&self, names: &[HoleName]) -> Vec<Hole> {
        self.coords.holes(self.game.rules().board(), names)
    }

    /// Takes one of a line's turns, by the fast path if it can. After a refusal the game is as it was.
    ///
    /// `holes` is [`look_up`](Self::look_up) of all the line's names, which is quicker than a
    /// look-up for each turn.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        line: &LineOfPlay,
        turn: &Turn,
        holes: &[Hole],
    ) -> Result<ReplayedTurn, TurnRefusal> {
        if let Action::Path { start, end } = turn.action
            && let Some(path) = holes.get(start as usize..end as usize)
            && let Some((colour, filled_in)) = self.game.take_plain(turn.by, path)
        {
            return Ok(ReplayedTurn {
                colour,
                filled_in,
                has_swaps: false,
            });
        }
        let colour = self.take_from(line, turn)?;
        let written = line.path(turn).len();
        Ok(ReplayedTurn {
            colour,
            filled_in: written > 0 && self.last_move.path().len() > written,
            has_swaps: written > 0 && !self.last_move.swaps().is_empty(),
        })
    }

    /// The move that a turn's path would be, if it is legal. Nothing is played.
    pub(crate) fn judge(&self, line: &LineOfPlay, turn: &Turn) -> Option<Move> {
        let holes = self.look_up(line.path(turn));
        (holes.len() == line.path(turn).len()).then(|| self.game.judge(turn.by, &holes).ok())?
    }

    /// Takes a turn of any line and keeps its move. Gives the colour to label it with.
    #[inline(never)]
    pub(crate) fn take_from(
        &mut self,
        line: &LineOfPlay,
        turn: &Turn,
    ) -> Result<Colour, TurnRefusal> {
        self.written = self.look_up(line.path(turn));
        let play = match turn.action {
            Action::Path { .. } if self.written.len() < line.path(turn).len() => {
                return Err(TurnRefusal::NoSuchHole);
            }
            Action::Path { .. } => TurnAction::Path(&self.written),
            Action::Pass => TurnAction::Pass,
            Action::Resign => TurnAction::Resign,
            Action::Broken => return Err(TurnRefusal::Broken),
        };
        let taken = self
            .game
            .take(turn.by, play)
            .map_err(TurnRefusal::Illegal)?;
        self.written.clear();
        if let Some(mv) = taken.mv {
            self.last_move = mv;
        }
        Ok(taken.colour)
    }

    /// Takes a turn of the record's main line.
    pub(crate) fn take(&mut self, record: &Record, turn: &Turn) -> Result<Colour, TurnRefusal> {
        self.take_from(&record.line, turn)
    }

    /// Takes a turn, and gives the game after it if it is legal.
    pub(super) fn frame_after(&mut self, line: &LineOfPlay, turn: &Turn) -> Option<Frame> {
        let by = self.take_from(line, turn).ok()?;
        let is_move = matches!(turn.action, Action::Path { .. });
        Some(Frame {
            game: self.game.clone(),
            by: Some(by),
            mv: is_move.then(|| self.last_move.clone()),
            resigns: turn.action == Action::Resign,
        })
    }

    /// `start`, and then the game after each turn of `line` as far as it is legal.
    pub(super) fn frames(mut self, start: Frame, line: &LineOfPlay) -> impl Iterator<Item = Frame> {
        let after_turns = line
            .turns()
            .map_while(move |turn| self.frame_after(line, turn));
        std::iter::once(start).chain(after_turns)
    }

    /// Takes at most `most` of the record's turns from the first, and says how many were legal.
    pub(crate) fn run(&mut self, record: &Record, most: usize) -> usize {
        let holes = self.look_up(record.line.hole_names());
        let turns = record.line.turns().take(most);
        turns
            .take_while(|turn| self.step(&record.line, turn, &holes).is_ok())
            .count()
    }

    /// The last move that [`take_from`](Self::take_from) took, with all its landings.
    pub(crate) fn last_move(&self) -> &Move {
        &self.last_move
    }

    /// The holes of the turn last refused, if it was a path.
    pub(crate) fn written(&self) -> &[Hole] {
        &self.written
    }

    /// Whether a turn was refused only because the game, or its player, had finished.
    pub(super) fn came_too_late(&self, refusal: TurnRefusal) -> bool {
        let finished = |colour| {
            self.game
                .player_of(colour)
                .is_some_and(|player| self.game.has_finished(player))
        };
        match refusal {
            TurnRefusal::Illegal(IllegalTurn::GameOver) => true,
            TurnRefusal::Illegal(IllegalTurn::Out(player)) => self.game.has_finished(player),
            TurnRefusal::Illegal(IllegalTurn::Path(BadPath {
                fault: PathFault::NotYours(owner),
                ..
            })) => finished(owner),
            _ => false,
        }
    }
}
