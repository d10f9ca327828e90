//! A record with everything written that the replay worked out.

use super::{Outcome, each_frame};
use crate::board::HoleName;
use crate::record::{Key, Record, Tag, values};

/// Adds seats, labels, round numbers and landings. From an illegal turn on, turns stay as written.
pub(crate) fn complete(record: &Record) -> Record {
    complete_with_outcome(record).0
}

/// The completed record, and the outcome of the replay that completed it.
pub(crate) fn complete_with_outcome(record: &Record) -> (Record, Outcome) {
    let (mut whole, mut numbered) = (record.clone(), 0);
    let coords = record.tags.coords().unwrap_or_default();
    let outcome = each_frame(record, |frame| {
        let Some(index) = frame.game.turns().checked_sub(1) else {
            return;
        };
        // A filled-in landing may lie where `rhombus` has no name. The move then stays as written.
        let names: Option<Vec<HoleName>> =
            frame.path.iter().map(|&hole| coords.name(hole)).collect();
        if let Some(names) = names.filter(|names| !names.is_empty()) {
            whole.line.set_path(index, names);
        }
        let round = frame.game.last_round();
        whole.line.set_label(index, frame.by);
        whole.line.set_round(
            index,
            (round != std::mem::replace(&mut numbered, round)).then_some(round),
        );
    });
    if let Some(game) = outcome.game().filter(|_| outcome.inferred.seats) {
        let seats = game
            .seating()
            .seats
            .iter()
            .map(|seat| (seat.colour, seat.point));
        whole
            .tags
            .set(Tag::new(Key::Seats, values::write_seats(seats)));
    }
    (whole, outcome)
}
