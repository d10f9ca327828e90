//! The players' names: from the tags, or else from a thread's senders.

use super::time::Timestamp;
use crate::ccn::record::{Record, Tag, TagKey, Tags};
use crate::game::board::Colour;
use crate::text::{is_direction_mark, join};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

pub(super) fn player_name(record: &Record, colour: Colour) -> Option<&str> {
    let in_season = record.season_names.iter().find(|(own, _)| *own == colour);
    in_season
        .map(|(_, name)| &**name)
        .or_else(|| record.player_name(colour))
}

/// Whether a name stands for an unknown player or for a bye, and so for no one person.
pub(super) fn is_placeholder(name: &str) -> bool {
    name == "?" || name.eq_ignore_ascii_case("bye")
}

/// Every colour whose player has a name.
pub(super) fn named_players(record: &Record) -> impl Iterator<Item = (Colour, &str)> {
    let named = |colour| Some((colour, player_name(record, colour)?));
    Colour::ALL.into_iter().filter_map(named)
}

/// The record's tags, with a sender's name for each colour that they do not name.
pub(crate) fn tags_with_players(record: &Record) -> Cow<'_, Tags> {
    let mut tags = Cow::Borrowed(&record.tags);
    if record.thread.is_some() {
        for (colour, name) in named_players(record) {
            if record.tags.name_of(colour).is_none() {
                tags.to_mut().set(Tag::new(TagKey::Name(colour), name));
            }
        }
    }
    tags
}

/// Adds a thread's senders, subject and first date as tags. No existing tag is replaced.
pub(crate) fn add_thread_tags(record: &mut Record) {
    let Some(thread) = &record.thread else {
        return;
    };
    let mut tags = tags_with_players(record).into_owned();
    let subject_tag = match record.tag("Event") {
        Some(event) if Some(event) != thread.subject.as_deref() => "Subject",
        _ => "Event",
    };
    let date = thread.first_message.map(|sent| Timestamp(sent).date());
    for (name, value) in [(subject_tag, thread.subject.clone()), ("Date", date)] {
        if let Some(value) = value.filter(|_| tags.named(name).is_none()) {
            tags.set(Tag::named(name, value));
        }
    }
    record.tags = tags;
}

/// A key for comparing names that ignores letter case, spacing, and how Unicode spells a letter.
pub(crate) fn name_key(name: &str) -> String {
    let words = |name: &str| join(name.split_whitespace(), " ");
    if name.is_ascii() {
        return words(name).to_ascii_lowercase();
    }
    let letters: String = name.nfkd().filter(|&c| !is_direction_mark(c)).collect();
    // Going through upper case makes `ß` equal to `SS`, and the dotless `ı` to `I`.
    words(&letters)
        .to_uppercase()
        .to_lowercase()
        .nfc()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_typed() {
        for (one, other) in [
            ("Ana  Silva ", "ANA SILVA"),
            ("Zoë", "ZOË"),
            ("Zo\u{e9}", "ZOE\u{301}"),
            ("Ｂｏ", "bo"),
            ("Strauß", "STRAUSS"),
            ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ] {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }
}
