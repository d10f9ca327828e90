//! The round and the player of each fault that reading found, which knows only its turn's index.

use super::{Referee, Setup};
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{Action, Record, Turn};
use crate::game::board::Colour;
use crate::game::play::Game;

/// What reading found, with rounds and players, for commands that give no verdict on the moves.
pub(crate) fn reading_faults(record: &Record) -> Vec<Diagnostic> {
    let mut findings = record.findings.clone();
    if findings.iter().any(|found| index_of(found).is_some()) {
        let setup = Setup::new(record, None).ok();
        add(record, setup.as_ref().map(|it| &it.referee), &mut findings);
    }
    findings.into_sorted()
}

/// The turn of a fault inside the game that lacks its moment. The result is of the whole game.
fn index_of(found: &Diagnostic) -> Option<usize> {
    let is_inside = found.severity() != Severity::Note
        && !found.is(Code::WrongResult)
        && !found.is(Code::OpenResult);
    found
        .concerns()
        .filter(|_| is_inside && found.moment().is_none())
}

/// Gives each fault its moment. `table` is any referee of the game, if its table can be set up.
pub(super) fn add(record: &Record, table: Option<&Referee>, findings: &mut Findings) {
    let Some(last) = findings.iter().filter_map(index_of).max() else {
        return;
    };
    let mut clock = Clock {
        referee: table.map(Referee::at_start),
        in_step: true,
        round: table.map_or(1, |it| it.game.first_round()),
        due: table.and_then(|it| it.game.at_start().to_move()),
    };
    let moments: Vec<_> = (0..=last.min(record.line.len()))
        .map(|index| clock.tick(record, index))
        .collect();
    findings.revise(
        |found| match index_of(&found).and_then(|index| *moments.get(index)?) {
            Some((round, by)) => found.during(record.tags.cast().moment(round, by)),
            None => found,
        },
    );
}

/// Follows the replay for as long as it is legal, and from there on the numbers and labels as written.
struct Clock {
    referee: Option<Referee>,
    in_step: bool,
    round: u32,
    due: Option<Colour>,
}

impl Clock {
    /// The moment of the turn at `index`, which need not be written yet. There is none after the end.
    fn tick(&mut self, record: &Record, index: usize) -> Option<(u32, Option<Colour>)> {
        let Some(turn) = record.line.get(index) else {
            return self.due.map(|due| (self.round, Some(due)));
        };
        if !self.in_step || self.referee.is_none() {
            self.round = turn.round.unwrap_or(self.round);
        }
        let moment = (self.round, turn.by.or(self.due));
        if let Some(referee) = &mut self.referee {
            self.in_step = self.in_step && referee.take(record, turn).is_ok();
            (self.round, self.due) = match self.in_step {
                true => (referee.game.round(), referee.game.to_move()),
                false => after(&referee.game, turn, moment).unwrap_or((self.round, self.due)),
            };
        }
        Some(moment)
    }
}

/// The moment after a turn that is not judged: that of the next who still played in `game`.
fn after(
    game: &Game,
    turn: &Turn,
    (round, by): (u32, Option<Colour>),
) -> Option<(u32, Option<Colour>)> {
    let mover = game.player_of(by.filter(|_| turn.action != Action::Resign && !game.is_over())?)?;
    let playing = || game.players().filter(|&player| game.is_playing(player));
    match playing().find(|player| player.index() > mover.index()) {
        Some(next) => Some((round, Some(game.colour_of(next)))),
        None => Some((
            round.saturating_add(1),
            Some(game.colour_of(playing().next()?)),
        )),
    }
}
