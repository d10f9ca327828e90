//! Moves in a mail's subject.

use crate::ccn::diagnostic::Source;
use crate::ccn::notation::{self, Games, ReadContext};
use crate::ccn::record::Record;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Message, strip_reply_prefixes};
use nom::Offset;
use std::sync::Arc;

/// The offset of the turn, with its number and label, in a subject such as `Our game - 5. R:
/// d6-e7`. None if no number, label or punctuation separates the move from the words before it.
fn turn_start(subject: &str) -> Option<usize> {
    let mut start = notation::find_move(subject)?.start;
    let last_word = |end: usize| {
        subject[..end]
            .trim_end()
            .rsplit([' ', '('])
            .next()
            .filter(|word| !word.is_empty())
    };
    let is_label = |word: &str| {
        word.strip_suffix(':')
            .is_some_and(|word| Colour::parse(word).is_some())
    };
    let is_number = |word: &str| {
        word.strip_suffix(['.', ')'])
            .is_some_and(|word| word.parse::<u32>().is_ok())
    };
    let found = start;
    for is_part in [&is_label as &dyn Fn(&str) -> bool, &is_number] {
        if let Some(word) = last_word(start).filter(|word| is_part(word)) {
            start = subject[..start].trim_end().len() - word.len();
        }
    }
    let before = subject[..start].trim_end();
    (start < found
        || before.is_empty()
        || before.ends_with([':', ',', '-', '–', '—', '/', '|', ';', ']'])
        || subject[start..].contains(':'))
    .then_some(start)
}

/// The key by which mails are grouped: the subject's words before any turn, in lower case.
pub(super) fn grouping_key(subject: &str) -> String {
    let words = &subject[..turn_start(subject).unwrap_or(subject.len())];
    words
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

/// What to call a message's thread: its subject without prefixes and moves, or its chat's title.
pub(super) fn title(message: &Message) -> Option<String> {
    let title = match (&message.envelope, &message.chat) {
        (Some(envelope), _) if let Some(board) = &envelope.board => format!("board {board}"),
        (Some(envelope), _) => {
            let (subject, _) = strip_reply_prefixes(&envelope.subject);
            let words = &subject[..turn_start(subject).unwrap_or(subject.len())];
            words
                .trim_end_matches(|c: char| c.is_whitespace() || ":,-–—/|;([".contains(c))
                .to_owned()
        }
        (None, chat) => chat.as_deref()?.to_owned(),
    };
    Some(title).filter(|title| !title.is_empty())
}

/// Parses a subject as notation. `subject` is the slice of `source` after prefixes such as `Re:`.
pub(super) fn parse(source: &Source, subject: &str, context: ReadContext<'_>) -> Record {
    let parse = |text: &str| {
        let start = source.locate(source.text.offset(text));
        let source: Arc<Source> = Source::new(text.to_owned(), start, source.origin.clone());
        // No author is passed, because a word before a colon in a subject is not a player's name.
        Games::new(
            &source,
            ReadContext {
                author: None,
                ..context
            },
        )
        .next()
        .unwrap_or_default()
    };
    let whole = parse(subject);
    match turn_start(subject) {
        Some(start) if whole.line.is_empty() || !whole.unbound_labels.is_empty() => {
            parse(&subject[start..])
        }
        _ => whole,
    }
}
