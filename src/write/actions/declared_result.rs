//! Finding and removing a result that a record's tags declare.

use crate::ccn::diagnostic::Code;
use crate::ccn::record::{Record, Tag, TagKey};
use crate::game::play::{Place, PlaceCause};

/// Whether the tags end the game. A `Result` that only repeats the replay's result does not count.
pub(super) fn has_declared_result(record: &Record) -> bool {
    let is_declared = |place: &Place| place.cause == PlaceCause::Declared;
    record.tags.get(TagKey::Termination).is_some()
        || has_wrong_result(record)
        || record.replay().places().iter().any(is_declared)
}

/// Removes the `Result` and `Termination` tags, and returns them.
pub(super) fn remove_result(record: &mut Record) -> Vec<Tag> {
    let result_tags = record.tags.iter().filter(|tag| tag.key.is_about_ending());
    let removed: Vec<Tag> = result_tags.cloned().collect();
    removed.iter().for_each(|tag| record.tags.remove(tag.key));
    removed
}

/// As [`remove_result`], but only if the tags disagree with the replay.
pub(super) fn remove_wrong_result(record: &mut Record) -> Vec<Tag> {
    match has_wrong_result(record) {
        true => remove_result(record),
        false => Vec::new(),
    }
}

fn has_wrong_result(record: &Record) -> bool {
    let outcome = record.replay();
    let error = outcome.first_error();
    error.is_some_and(|error| error.is(Code::WrongResult))
}
