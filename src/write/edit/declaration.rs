//! A result that is declared rather than played out.

use crate::ccn::diagnostic::Code;
use crate::ccn::record::values::{self, Claim};
use crate::ccn::record::{Key, Record, Tag};
use crate::game::board::Colour;
use crate::game::play::{Cause, Game};

/// Whether the record's end rests on its tags. A `Result` that only repeats the replay's is no declaration.
pub(crate) fn is_declared(record: &Record) -> bool {
    let by_declaration = |game: &Game| game.places().iter().any(|it| it.cause == Cause::Declared);
    record.tags.get(Key::Termination).is_some()
        || is_wrong(record)
        || record.replay().game().is_some_and(by_declaration)
}

/// Whether the turns are legal, and the tags give them a result that they do not have.
pub(crate) fn is_wrong(record: &Record) -> bool {
    let outcome = record.replay();
    let error = outcome.first_error();
    error.is_some_and(|error| error.is(Code::WrongResult))
}

/// Takes away `Result` and `Termination`, and gives them.
pub(crate) fn lift(record: &mut Record) -> Vec<Tag> {
    let closing = record.tags.iter().filter(|tag| tag.key.is_closing());
    let lifted: Vec<Tag> = closing.cloned().collect();
    lifted.iter().for_each(|tag| record.tags.remove(tag.key));
    lifted
}

/// Ends the record. `how` is one of [`values::TERMINATIONS`]; an open claim leaves `Result` as it is.
pub(crate) fn declare(record: &mut Record, claim: &Claim, how: &str) {
    let result = match claim {
        Claim::Open => None,
        Claim::Draw => Some("draw".to_owned()),
        Claim::Order(sides) => Some(values::write_groups(sides.iter().map(Vec::as_slice))),
    };
    if let Some(result) = result {
        record.tags.set(Tag::new(Key::Result, result));
    }
    record.tags.set(Tag::new(Key::Termination, how));
}

/// The sides that have earned the first places already, the winner first.
pub(crate) fn finishers(game: &Game) -> Vec<Vec<Colour>> {
    let places = (1..).zip(game.places());
    let first = places.take_while(|(rank, place)| place.rank() == *rank);
    first.map(|(_, place)| place.colours().to_vec()).collect()
}
