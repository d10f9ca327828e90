//! The players' names: those of the tags, and failing them a thread's senders.

use super::time::Timestamp;
use crate::ccn::record::{Key, Record, Tag, Tags};
use crate::game::board::Colour;
use std::borrow::Cow;

pub(super) fn player_name(record: &Record, colour: Colour) -> Option<&str> {
    record.tags.name_of(colour).or_else(|| {
        let senders = &record.thread.as_ref()?.senders;
        let (_, name) = senders.iter().find(|sender| sender.0 == colour)?;
        Some(name.trim()).filter(|name| !name.is_empty())
    })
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
                tags.to_mut().set(Tag::new(Key::Name(colour), name));
            }
        }
    }
    tags
}

/// Makes tags of a thread's senders, subject and first date. The record's own tags stay.
pub(crate) fn write_names(record: &mut Record) {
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

/// What all ways of writing one name share: neither letter case nor spacing counts.
pub(super) fn folded(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(word);
    }
    if folded.is_ascii() {
        folded.make_ascii_lowercase();
        return folded;
    }
    // By way of capitals, `ß` meets `SS` and the dotless `ı` meets `I`.
    folded.to_uppercase().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_capitals() {
        for (one, other) in [
            ("Ana  Silva ", "ANA SILVA"),
            ("Zoë", "ZOË"),
            ("Strauß", "STRAUSS"),
            ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ] {
            assert_eq!(folded(one), folded(other));
        }
        assert_ne!(folded("Zoë"), folded("Zoe"));
    }
}
