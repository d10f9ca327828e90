//! A record with everything written that the replay worked out.

use super::{Outcome, Replayer};
use crate::ccn::record::{Action, LineOfPlay, Record, Tag, TagKey, values};
use crate::game::board::{Colour, HoleName};

/// Adds seats, labels, round numbers and landings. From an illegal turn on, turns stay as written.
pub(crate) fn complete(record: &Record) -> Record {
    complete_with_outcome(record).0
}

/// The completed record, and the outcome of the replay that completed it.
pub(crate) fn complete_with_outcome(record: &Record) -> (Record, Outcome) {
    let mut whole = record.clone();
    let outcome = record.replay();
    complete_from(&mut whole, &outcome, 0);
    if let Some(game) = outcome.game().filter(|_| outcome.inferred.seats) {
        let seats = values::write_seats(&game.seating().seats);
        whole.tags.set(Tag::new(TagKey::Seats, seats));
    }
    (whole, outcome)
}

/// Completes the turns from index `first` on, and the side lines that fork there or later. `outcome` is the record's.
pub(crate) fn complete_from(record: &mut Record, outcome: &Outcome, first: usize) {
    if let Some(start) = outcome.replayer() {
        complete_line(&mut record.line, start, first..outcome.turns());
    }
}

/// Completes the `chosen` turns of a line as far as they are legal. Its first turn always gets a number.
fn complete_line(line: &mut LineOfPlay, mut replayer: Replayer, chosen: std::ops::Range<usize>) {
    let mut sides = Vec::new();
    line.edit_side_lines(|all| sides = std::mem::take(all));
    let mut waiting = sides.iter_mut().peekable();
    let mut numbered = None;
    for index in 0.. {
        while let Some(side) = waiting.next_if(|side| side.fork() == index) {
            if index >= chosen.start {
                complete_line(&mut side.line, replayer.clone(), 0..usize::MAX);
            }
        }
        let Some(turn) = line.get(index).copied().filter(|_| index < chosen.end) else {
            break;
        };
        let Ok(by) = replayer.take_from(line, &turn) else {
            break;
        };
        let round = Some(replayer.game.last_round());
        let opens_round = std::mem::replace(&mut numbered, round) != round;
        if index >= chosen.start {
            complete_turn(line, index, &replayer, by, opens_round);
        }
    }
    line.edit_side_lines(|all| *all = sides);
}

/// Completes the turn at `index`, which `replayer` has just taken for `by`.
pub(crate) fn complete_turn(
    line: &mut LineOfPlay,
    index: usize,
    replayer: &Replayer,
    by: Colour,
    opens_round: bool,
) {
    // A filled-in landing may lie where `rhombus` has no name. The move then stays as written.
    let path = replayer.last_move().path().iter();
    let names: Option<Vec<HoleName>> = path.map(|&hole| replayer.coords.name(hole)).collect();
    if let (Some(names), Action::Path { .. }) = (names, line.turn(index).action) {
        line.set_path(index, names);
    }
    line.set_label(index, Some(by));
    line.set_round(index, opens_round.then(|| replayer.game.last_round()));
}
