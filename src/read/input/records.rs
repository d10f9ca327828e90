//! Parses a text of known syntax into records.

use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{InputSpan, Source};
use crate::ccn::notation::{Games, ReadContext};
use crate::ccn::record::{Action, Record, TagOverrides, Turn};
use crate::ccn::replay::bind_labels;
use crate::ccn::yaml::{self, Syntax};
use crate::read::correspondence::thread;
use std::sync::Arc;

/// The games of a text, in notation unless a syntax is given.
pub(crate) fn records<'a>(
    source: &'a Arc<Source>,
    syntax: Option<Syntax>,
    overrides: &'a TagOverrides,
) -> impl Iterator<Item = Record> + 'a {
    let mut games = syntax.is_none().then(|| notation_games(source, overrides));
    let documents = syntax.map(|syntax| yaml::documents(&source.text, syntax));
    let mut documents = documents.unwrap_or_default().into_iter();
    std::iter::from_fn(move || {
        let mut record = match syntax {
            None => games.as_mut()?.next()?,
            Some(syntax) => yaml::read(InputSpan::new(source, documents.next()?), syntax),
        };
        if record.holds_game() {
            record.tags.apply(overrides);
            bind_labels(&mut record);
            record.findings.extend(thread::doubt_about_order(&record));
        } else if !record.findings.has_errors() {
            let fault = InputFault::NoGame { left_out: 0 };
            record.findings.push(fault.into());
        }
        Some(record)
    })
}

pub(super) fn read_context(overrides: &TagOverrides) -> ReadContext<'static> {
    ReadContext {
        coords: overrides.coords,
        ..ReadContext::default()
    }
}

/// Prose with no game under it, such as a last title, becomes notes of the game above.
fn notation_games<'a>(
    source: &'a Arc<Source>,
    overrides: &TagOverrides,
) -> impl Iterator<Item = Record> + use<'a> {
    let mut games = Games::new(source, read_context(overrides)).peekable();
    std::iter::from_fn(move || {
        let mut record = games.next()?;
        if let Some(mut rest) = games.next_if(is_only_prose) {
            for note in rest.line.take_notes(0) {
                record.line.add_note(note.kind, note.text, note.span);
            }
            record.findings.append(rest.findings);
        }
        Some(record)
    })
}

pub(super) fn is_only_prose(record: &Record) -> bool {
    !record.holds_game() && !record.findings.has_errors()
}

/// Whether a record was meant as a game. A stray `B2-` in an unrelated mail is not, but a broken
/// move with a label or round number is.
pub(super) fn is_meant_as_game(record: &Record) -> bool {
    let is_meant =
        |turn: &Turn| turn.action != Action::Broken || turn.by.is_some() || turn.round.is_some();
    record.line.turns().any(is_meant)
        || record.tags.iter().any(|tag| {
            tag.span.is_some()
                && (!tag.is_unbracketed || !tag.key.is_free_text() && tag.canonical().is_some())
        })
}
