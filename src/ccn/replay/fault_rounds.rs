//! Adds the round and the player to faults from reading, which know only the index of their turn.

use super::Replayer;
use crate::ccn::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ccn::record::{Action, Record, Turn};
use crate::game::board::Colour;
use crate::game::play::Game;

/// What reading found, with rounds and players, for commands that give no verdict on the moves.
pub(crate) fn reading_faults(record: &Record) -> Vec<Diagnostic> {
    let mut findings = record.findings.clone();
    if findings.iter().any(|found| index_of(found).is_some()) {
        add(record, Replayer::of(record, None).as_ref(), &mut findings);
    }
    findings.into_sorted()
}

/// The index of a fault's turn, if it still needs a round and a player. A fault in `Result` needs none.
fn index_of(found: &Diagnostic) -> Option<usize> {
    let is_inside = found.severity() != Severity::Note
        && !found.is(Code::WrongResult)
        && !found.is(Code::OpenResult);
    found
        .subject_turn()
        .filter(|_| is_inside && found.context().is_none())
}

/// Gives each fault its round and player. `main` is the game at any turn, if it could be set up.
pub(super) fn add(record: &Record, main: Option<&Replayer>, findings: &mut Findings) {
    let Some(last) = findings.iter().filter_map(index_of).max() else {
        return;
    };
    let mut tracker = RoundTracker {
        replayer: main.map(Replayer::at_start),
        is_legal_so_far: true,
        round: main.map_or(1, |replayer| replayer.game.first_round()),
        due: main.and_then(|replayer| replayer.game.at_start().to_move()),
    };
    let turns: Vec<_> = (0..=last.min(record.line.len()))
        .map(|index| tracker.next_turn(record, index))
        .collect();
    findings.map_in_place(
        |found| match index_of(&found).and_then(|index| *turns.get(index)?) {
            Some((round, by)) => {
                found.with_context(record.tags.names().round_and_player(round, by))
            }
            None => found,
        },
    );
}

/// Follows the replay for as long as it is legal, and from there on the numbers and labels as written.
struct RoundTracker {
    replayer: Option<Replayer>,
    is_legal_so_far: bool,
    round: u32,
    due: Option<Colour>,
}

impl RoundTracker {
    /// The round and player of the turn at `index`, which need not be written yet. There is none after the end.
    fn next_turn(&mut self, record: &Record, index: usize) -> Option<(u32, Option<Colour>)> {
        let Some(turn) = record.line.get(index) else {
            return self.due.map(|due| (self.round, Some(due)));
        };
        if !self.is_legal_so_far || self.replayer.is_none() {
            self.round = turn.round.unwrap_or(self.round);
        }
        let round_and_player = (self.round, turn.by.or(self.due));
        if let Some(replayer) = &mut self.replayer {
            self.is_legal_so_far = self.is_legal_so_far && replayer.take(record, turn).is_ok();
            (self.round, self.due) = match self.is_legal_so_far {
                true => (replayer.game.round(), replayer.game.to_move()),
                false => after_unjudged_turn(&replayer.game, turn, round_and_player)
                    .unwrap_or((self.round, self.due)),
            };
        }
        Some(round_and_player)
    }
}

/// The round and player after a turn that is not judged: the next player who still plays in `game`.
fn after_unjudged_turn(
    game: &Game,
    turn: &Turn,
    (round, by): (u32, Option<Colour>),
) -> Option<(u32, Option<Colour>)> {
    let mover = game.player_of(by.filter(|_| turn.action != Action::Resign && !game.is_over())?)?;
    let playing = || game.players().filter(|&player| game.is_playing(player));
    let (round, next) = match playing().find(|player| player.index() > mover.index()) {
        Some(next) => (round, next),
        None => (round.saturating_add(1), playing().next()?),
    };
    Some((round, Some(game.colour_of(next))))
}
