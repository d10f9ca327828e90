//! A replay that keeps every moment of the game.

use super::{Options, Outcome, replay};
use crate::board::{Colour, Coords};
use crate::diagnostic::text::join;
use crate::game::{Game, Move};
use crate::record::{Action, Record};

/// The game at its start, or just after a turn.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub game: Game,
    /// Who took the turn; none at the start.
    pub by: Option<Colour>,
    /// The turn's move; none for a pass or a resignation.
    pub mv: Option<Move>,
    pub resigns: bool,
}

impl Frame {
    /// The turn in full, such as `12. G: n12-l10-j8`.
    pub(crate) fn turn(&self, coords: Coords) -> Option<String> {
        let action = match &self.mv {
            Some(mv) => join(mv.path().iter().map(|&hole| coords.spell(hole)), "-"),
            None => if self.resigns { "resign" } else { "pass" }.to_owned(),
        };
        Some(format!(
            "{}. {}: {action}",
            self.game.last_round(),
            self.by?.letter()
        ))
    }
}

pub(crate) struct Timeline {
    /// Frame N is the game after N turns. There are none if the table could not be set up.
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

impl Timeline {
    pub(crate) fn new(record: &Record, options: Options) -> Self {
        let mut frames: Vec<Frame> = Vec::new();
        let outcome = replay(record, options, |referee, by| {
            let action = frames
                .len()
                .checked_sub(1)
                .map(|index| record.turns[index].action);
            let mv =
                matches!(action, Some(Action::Path { .. })).then(|| referee.last_move().clone());
            frames.push(Frame {
                game: referee.game.clone(),
                by,
                mv,
                resigns: action == Some(Action::Resign),
            });
        });
        // A declared result ends the game after its last turn.
        if let Some((last, game)) = frames.last_mut().zip(outcome.game()) {
            last.game = game.clone();
        }
        Self { frames, outcome }
    }
}
