//! A record with everything written that the replay worked out.

use super::{Options, Timeline};
use crate::record::{Key, Record, Tag, values};

/// Adds seats, labels, round numbers and landings. From an illegal turn on, turns stay as written.
pub(crate) fn complete(record: &Record) -> Record {
    let Timeline { frames, outcome } = Timeline::new(record, Options::default());
    let mut whole = record.clone();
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
    for (index, pair) in frames.windows(2).enumerate() {
        let (round, frame) = (pair[1].game.last_round(), &pair[1]);
        // A filled-in landing may lie where `rhombus` has no name. The move then stays as written.
        let names = frame.mv.as_ref().and_then(|mv| {
            mv.path()
                .iter()
                .map(|&hole| outcome.coords.name(hole))
                .collect::<Option<Vec<_>>>()
        });
        if let Some(names) = names {
            whole.turns[index].action = whole.add_path(names);
        }
        whole.turns[index].by = frame.by;
        whole.turns[index].round = (round != pair[0].game.last_round()).then_some(round);
    }
    whole
}
