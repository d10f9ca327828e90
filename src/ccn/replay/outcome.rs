//! What a replay found.

use super::{Frame, Replayer};
use crate::ccn::diagnostic::{Code, Diagnostic, Findings};
use crate::ccn::record::Record;
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Place};

/// What the record left to be worked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct InferredFacts {
    pub seats: bool,
    /// Colours seated only to complete the layout.
    pub unseen: Vec<Colour>,
    /// How many moves had landings filled in.
    pub landings: usize,
}

/// The verdict on a [`Record`], and the game as far as it is legal.
#[derive(Clone, Debug)]
pub struct Outcome {
    game: Option<Game>,
    diagnostics: Vec<Diagnostic>,
    pub(crate) coords: Coords,
    pub(crate) inferred: InferredFacts,
    /// In a comparison: the turns that come after the game, or their player, has finished.
    pub(crate) unplayed: usize,
}

impl Outcome {
    pub(super) fn new(
        replayer: Replayer,
        inferred: InferredFacts,
        findings: Findings,
        unplayed: usize,
    ) -> Self {
        Self {
            coords: replayer.coords,
            game: Some(replayer.game),
            diagnostics: findings.into_sorted(),
            inferred,
            unplayed,
        }
    }

    pub(super) fn without_game(findings: Findings) -> Self {
        let diagnostics = findings.into_sorted();
        Self {
            game: None,
            diagnostics,
            coords: Coords::Grid,
            inferred: InferredFacts::default(),
            unplayed: 0,
        }
    }

    /// The diagnostics alone, which take far less memory.
    pub(crate) fn without_board(self) -> Self {
        Self { game: None, ..self }
    }

    /// Whether no diagnostic is an error.
    pub fn is_valid(&self) -> bool {
        self.first_error().is_none()
    }

    /// How many turns were replayed before the first error.
    pub fn turns(&self) -> usize {
        self.game.as_ref().map_or(0, Game::turns)
    }

    /// The game after those turns, or `None` if it could not be set up.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The game, if its record is valid.
    pub(crate) fn valid_game(&self) -> Option<&Game> {
        self.game().filter(|_| self.is_valid())
    }

    /// Errors, warnings and notes, in the order of the game.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The game at its start, ready to take the record's turns again.
    pub(crate) fn replayer(&self) -> Option<Replayer> {
        Some(Replayer::new(self.game()?.at_start(), self.coords))
    }

    /// The game after the last legal turn, ready to take more.
    pub(crate) fn replayer_at_end(&self) -> Option<Replayer> {
        Some(Replayer::new(self.game.clone()?, self.coords))
    }

    /// The game at its start and after each legal turn. `record` is the one that was replayed.
    pub(crate) fn frames<'a>(&self, record: &'a Record) -> impl Iterator<Item = Frame> + use<'a> {
        let start_and_end = self.replayer().zip(self.game.clone());
        start_and_end.into_iter().flat_map(|(replayer, end)| {
            let start = Frame::at_start(&replayer.game);
            let frames = replayer.frames(start, &record.line).take(end.turns() + 1);
            // A result that the tags declare ends the game after its last turn.
            frames.map(move |mut frame| {
                if frame.game.turns() == end.turns() {
                    frame.game = end.clone();
                }
                frame
            })
        })
    }

    /// Whether nothing is wrong but, perhaps, the `Result` tag.
    pub(crate) fn is_legal(&self) -> bool {
        self.first_error()
            .is_none_or(|error| error.is(Code::WrongResult))
    }

    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|found| found.is_error())
    }

    pub(super) fn change_first_error(&mut self, change: impl FnOnce(Diagnostic) -> Diagnostic) {
        if let Some(error) = self.diagnostics.iter_mut().find(|found| found.is_error()) {
            *error = change(error.clone());
        }
    }

    pub(crate) fn places(&self) -> &[Place] {
        self.game.as_ref().map_or(&[], Game::places)
    }
}
