//! The one stepper: it hands written turns to a game, and says as data why one is refused.

use crate::ccn::record::{Action, Line, Record, Turn};
use crate::game::board::{Colour, Coords, Hole, HoleName};
use crate::game::play::{BadPath, Fault, Game, Illegal, Move, Play};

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

/// A turn that has been taken.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The colour to label it with.
    pub colour: Colour,
    /// Whether the path as written left landings out.
    pub filled_in: bool,
    /// Whether it made swaps, which the referee's last move then has.
    pub swaps: bool,
}

/// A line whose names have been looked up. One loop over all of them is quicker than one for each turn.
pub(super) struct Resolved<'a> {
    pub line: &'a Line,
    /// As far as the first name that is no hole.
    holes: Vec<Hole>,
    /// Whether the referee is to keep each move with all its landings, which a verdict does not need.
    keeps_moves: bool,
}

impl Resolved<'_> {
    pub(super) fn has_every_hole(&self) -> bool {
        self.holes.len() == self.line.hole_names().len()
    }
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

    fn look_up(&self, names: &[HoleName]) -> Vec<Hole> {
        self.coords.holes(self.game.rules().board(), names)
    }

    pub(super) fn resolve<'a>(&self, line: &'a Line, keeps_moves: bool) -> Resolved<'a> {
        let holes = self.look_up(line.hole_names());
        Resolved {
            line,
            holes,
            keeps_moves,
        }
    }

    /// Takes one of a line's turns. After a refusal the game is as it was.
    #[inline(always)]
    pub(super) fn step(&mut self, line: &Resolved<'_>, turn: &Turn) -> Result<Step, Box<Refusal>> {
        if let Action::Path { start, end } = turn.action
            && !line.keeps_moves
            && let Some(path) = line.holes.get(start as usize..end as usize)
            && let Some((colour, filled_in)) = self.game.take_plain(turn.by, path)
        {
            return Ok(Step {
                colour,
                filled_in,
                swaps: false,
            });
        }
        self.step_in_full(line.line, turn).map_err(Box::new)
    }

    /// As `step`, keeping the move if it is legal and its holes if it is not.
    #[inline(never)]
    fn step_in_full(&mut self, line: &Line, turn: &Turn) -> Result<Step, Refusal> {
        self.written.clear();
        let (by, play) = match turn.action {
            Action::Path { .. } => {
                let judged = self.judge(line, turn);
                self.last_move =
                    judged.inspect_err(|_| self.written = self.look_up(line.path(turn)))?;
                (
                    turn.by.or(self.last_move.piece()),
                    Play::Path(self.last_move.path()),
                )
            }
            Action::Pass => (turn.by, Play::Pass),
            Action::Resign => (turn.by, Play::Resign),
            Action::Broken => return Err(Refusal::Broken),
        };
        let filled_in = matches!(play, Play::Path(whole) if whole.len() > line.path(turn).len());
        let taken = self.game.take(by, play).map_err(Refusal::Illegal)?;
        Ok(Step {
            colour: taken.colour,
            filled_in,
            swaps: !taken.swaps.is_empty(),
        })
    }

    /// The move that a turn's path would be. Nothing is played.
    pub(crate) fn judge(&self, line: &Line, turn: &Turn) -> Result<Move, Refusal> {
        let holes = self.look_up(line.path(turn));
        if holes.len() < line.path(turn).len() {
            return Err(Refusal::NoSuchHole);
        }
        self.game.judge(turn.by, &holes).map_err(Refusal::Illegal)
    }

    /// Takes a turn of any line, and gives the colour to label it with.
    pub(crate) fn take_from(&mut self, line: &Line, turn: &Turn) -> Result<Colour, Refusal> {
        self.step_in_full(line, turn).map(|taken| taken.colour)
    }

    /// Takes a turn of the game itself.
    pub(crate) fn take(&mut self, record: &Record, turn: &Turn) -> Result<Colour, Refusal> {
        self.take_from(&record.line, turn)
    }

    /// Takes at most `most` of the record's turns from the first, and says how many were legal.
    pub(crate) fn run(&mut self, record: &Record, most: usize) -> usize {
        let line = self.resolve(&record.line, false);
        let turns = record.line.turns().take(most);
        turns
            .take_while(|turn| self.step(&line, turn).is_ok())
            .count()
    }

    /// The move of the last path that was taken in full.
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
