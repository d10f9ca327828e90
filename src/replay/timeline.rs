//! A replay that keeps moments of the game.

use super::{Options, Outcome, replay};
use crate::board::{Colour, Coords, Hole};

use crate::game::Game;
use crate::record::{Action, Record};

/// The game at its start, or just after a turn.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub game: Game,
    /// Who took the turn; none at the start.
    pub by: Option<Colour>,
    /// The move with all its landings; empty for a pass or a resignation.
    pub path: Vec<Hole>,
    pub resigns: bool,
}

impl Frame {
    /// The turn in full, such as `12. G: n12-l10-j8`.
    pub(crate) fn turn(&self, coords: Coords) -> Option<String> {
        let action = match self.path[..] {
            [] if self.resigns => "resign".to_owned(),
            [] => "pass".to_owned(),
            _ => coords.spell_path(&self.path),
        };
        Some(format!(
            "{}. {}: {action}",
            self.game.last_round(),
            self.by?.letter()
        ))
    }
}

/// Replays a record, and hands over the start and the game after each legal turn.
pub(crate) fn each_frame(record: &Record, mut take: impl FnMut(Frame)) -> Outcome {
    let mut latest: Option<Frame> = None;
    let outcome = replay(record, Options::default(), |referee, by| {
        let action = referee
            .game
            .turns()
            .checked_sub(1)
            .map(|index| record.line.turn(index).action);
        let path = if matches!(action, Some(Action::Path { .. })) {
            referee.last_move().path().to_vec()
        } else {
            Vec::new()
        };
        let frame = Frame {
            game: referee.game.clone(),
            by,
            path,
            resigns: action == Some(Action::Resign),
        };
        latest.replace(frame).into_iter().for_each(&mut take);
    });
    // A declared result ends the game after its last turn.
    if let Some((last, game)) = latest.zip(outcome.game()) {
        take(Frame {
            game: game.clone(),
            ..last
        });
    }
    outcome
}

/// The last frame that is `wanted`, if any is.
pub(crate) fn last_frame(
    record: &Record,
    wanted: impl Fn(&Frame) -> bool,
) -> (Option<Frame>, Outcome) {
    let mut found = None;
    let outcome = each_frame(record, |frame| {
        found = Some(frame).filter(&wanted).or(found.take())
    });
    (found, outcome)
}
