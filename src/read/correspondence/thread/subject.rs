//! Moves in a mail's subject.

use crate::ccn::diagnostic::Source;
use crate::ccn::notation::{self, Games, ReadContext};
use crate::ccn::record::Record;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Envelope, strip_reply_prefixes};
use crate::text::join;
use nom::Offset;

/// The offset of the turn, with its number and label, in a subject like `Our game - 5. R: d6-e7`.
/// None if no number, label or punctuation separates the move from the words before it.
fn turn_start(subject: &str) -> Option<usize> {
    let move_start = notation::find_move(subject)?.start;
    let mut start = move_start;
    let is_label = |word: &str| word.strip_suffix(':').and_then(Colour::parse).is_some();
    let is_number = |word: &str| {
        let digits = word.strip_suffix(['.', ')']);
        digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    for is_part in [is_label, is_number] {
        let before = subject[..start].trim_end();
        let last_word = before.rsplit([' ', '(']).next().unwrap_or_default();
        if is_part(last_word) {
            start = before.len() - last_word.len();
        }
    }
    let before = subject[..start].trim_end();
    let follows_punctuation = before.ends_with([':', ',', '-', '–', '—', '/', '|', ';', ']']);
    let is_set_off = start < move_start || before.is_empty() || follows_punctuation;
    (is_set_off || subject[start..].contains(':')).then_some(start)
}

fn before_turn(subject: &str) -> &str {
    &subject[..turn_start(subject).unwrap_or(subject.len())]
}

/// The key by which mails are grouped: the subject's words before any turn, in lower case.
pub(super) fn grouping_key(subject: &str) -> String {
    let words = before_turn(subject).split(|c: char| !c.is_alphanumeric());
    join(words.filter(|word| !word.is_empty()), " ").to_lowercase()
}

/// What to call a mail's thread: its subject without prefixes and moves.
pub(super) fn title(envelope: &Envelope) -> Option<String> {
    let (subject, _) = strip_reply_prefixes(&envelope.subject);
    let is_joiner = |c: char| c.is_whitespace() || ":,-–—/|;([".contains(c);
    let title = match &envelope.board {
        Some(board) => format!("board {board}"),
        None => before_turn(subject).trim_end_matches(is_joiner).to_owned(),
    };
    Some(title).filter(|title| !title.is_empty())
}

/// Parses a subject as notation. `subject` is the slice of `source` after prefixes such as `Re:`.
pub(super) fn parse(source: &Source, subject: &str, mut context: ReadContext<'_>) -> Record {
    // A word before a colon in a subject is not a player's name.
    context.author = None;
    let parse = |text: &str| {
        let start = source.locate(source.text.offset(text));
        let source = Source::new(text.to_owned(), start, source.origin.clone());
        Games::new(&source, context).next().unwrap_or_default()
    };
    let whole = parse(subject);
    match turn_start(subject) {
        Some(start) if whole.line.is_empty() || !whole.unbound_labels.is_empty() => {
            parse(&subject[start..])
        }
        _ => whole,
    }
}
