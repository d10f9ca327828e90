//! The facts by which a game is listed, selected and scored.

use super::players::{named_players, player_name};
use super::time::Timestamp;
use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::{GameClock, Outcome};
use crate::game::board::{Board, Colour, Coords, Hole};
use crate::game::play::{Game, Place};

/// A record, and what its replay found.
#[derive(Clone, Copy)]
pub(crate) struct CheckedGame<'a> {
    pub record: &'a Record,
    pub outcome: &'a Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameStatus {
    Playing,
    Over,
    Invalid,
}

impl GameStatus {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Over => "over",
            Self::Invalid => "invalid",
        }
    }
}

/// How a valid game has ended.
#[derive(Clone, Copy)]
pub(crate) enum GameEnding<'a> {
    /// The winner's colours.
    Won(&'a [Colour]),
    /// Several sides share first place.
    Drawn,
    /// Nobody has first place.
    Abandoned,
    /// Nobody has first place, and every side has lost.
    Forfeited,
}

impl<'a> CheckedGame<'a> {
    pub(crate) fn new(record: &'a Record, outcome: &'a Outcome) -> Self {
        Self { record, outcome }
    }

    pub(crate) fn status(self) -> GameStatus {
        match self.outcome.valid_game() {
            Some(game) if game.is_over() => GameStatus::Over,
            Some(_) => GameStatus::Playing,
            None => GameStatus::Invalid,
        }
    }

    fn first_places(self) -> &'a [Place] {
        let places = self.outcome.valid_game().map_or(&[][..], Game::places);
        &places[..places.partition_point(|place| place.rank() == 1)]
    }

    /// The colours of the side that is first alone, though the others may still play for places.
    pub(crate) fn winner(self) -> Option<&'a [Colour]> {
        match self.first_places() {
            [place] => Some(place.colours()),
            _ => None,
        }
    }

    pub(crate) fn ending(self) -> Option<GameEnding<'a>> {
        (self.status() == GameStatus::Over).then(|| match self.first_places() {
            [] if self.record.tags.is_forfeit() => GameEnding::Forfeited,
            [] => GameEnding::Abandoned,
            [place] => GameEnding::Won(place.colours()),
            _ => GameEnding::Drawn,
        })
    }

    /// The colours of the player to move in a valid game.
    pub(crate) fn to_move(self) -> Option<&'a [Colour]> {
        let game = self.outcome.valid_game()?;
        Some(game.colours_of(game.due()?))
    }

    /// Every colour whose player has a name.
    pub(crate) fn players(self) -> impl Iterator<Item = (Colour, &'a str)> {
        named_players(self.record)
    }

    /// The name of the player who has these colours.
    pub(crate) fn name_of(self, colours: &[Colour]) -> Option<&'a str> {
        let name = |&colour| player_name(self.record, colour);
        colours.iter().find_map(name)
    }

    /// A thread's subject.
    pub(crate) fn subject(self) -> Option<&'a str> {
        self.record.thread.as_ref()?.subject.as_deref()
    }

    pub(crate) fn last_message(self) -> Option<Timestamp> {
        self.record.thread.as_ref()?.last_message.map(Timestamp)
    }

    /// The whole days since the last message, if the game is still being played.
    pub(crate) fn idle_days(self, now: Timestamp) -> Option<u64> {
        let last = self.last_message()?;
        (self.status() == GameStatus::Playing).then(|| last.days_until(now))
    }

    /// When the player to move in a thread's game got the turn.
    pub(crate) fn waiting_since(self) -> Option<Timestamp> {
        self.record.thread.as_ref().and(self.to_move())?;
        GameClock::of(self.record).waiting_since.map(Timestamp)
    }

    /// The whole days for which the player to move has had the turn.
    pub(crate) fn waiting_days(self, now: Timestamp) -> Option<u64> {
        Some(self.waiting_since()?.days_until(now))
    }

    /// The first error, or else the first warning.
    pub(crate) fn first_problem(self) -> Option<&'a Diagnostic> {
        let is_warning = |found: &&Diagnostic| found.severity() == Severity::Warning;
        let warning = || self.outcome.diagnostics().iter().find(is_warning);
        self.outcome.first_error().or_else(warning)
    }
}

/// The first and last hole of a turn, if it is a move. Turns count from 1.
#[inline]
pub(super) fn move_ends(
    record: &Record,
    turn: usize,
    coords: Coords,
    board: Board,
) -> Option<(Hole, Hole)> {
    let path = record.line.path(record.line.get(turn.checked_sub(1)?)?);
    let from = coords.hole(board, *path.first()?)?;
    Some((from, coords.hole(board, *path.last()?)?))
}
