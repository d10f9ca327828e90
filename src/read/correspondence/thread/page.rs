//! Chooses how to read a web page that holds messages.

use super::recognise::has_default_first_mover;
use super::{OverrulingRecords, Thread, games_of_threads};
use crate::ccn::diagnostic::Severity;
use crate::ccn::record::{PathEnds, TagOverrides};
use crate::read::correspondence::message::Message;

/// What one way of reading a page gives.
struct PageReading {
    is_valid: bool,
    legal_turns: usize,
    first_move: Option<PathEnds>,
    opens_as_usual: bool,
    warnings: usize,
    names_players: bool,
}

impl PageReading {
    fn of(thread: &Thread, overrides: &TagOverrides) -> Option<Self> {
        let games = games_of_threads(
            std::slice::from_ref(thread),
            overrides,
            &OverrulingRecords::new(),
        );
        let record = games.first()?;
        let outcome = record.replay();
        let found = outcome.diagnostics().iter();
        Some(Self {
            is_valid: outcome.is_valid(),
            legal_turns: outcome.turns(),
            first_move: record.line.ends_at(0),
            opens_as_usual: has_default_first_mover(record) == Some(true),
            names_players: record
                .thread
                .as_ref()
                .is_some_and(|log| log.senders.iter().any(|sender| sender.name.is_some())),
            warnings: found
                .filter(|found| found.severity() == Severity::Warning)
                .count(),
        })
    }
}

/// A forum page runs from top to bottom, and what looks like its writers and dates often is not. So
/// `by_headings` is taken only where the game bears it out, as on a saved mail or chat.
pub(super) fn choose_reading(
    from_the_top: Thread,
    by_headings: Thread,
    overrides: &TagOverrides,
) -> Thread {
    let has_heading = |message: &Message| message.passages.iter().any(|one| one.heading.is_some());
    if !by_headings
        .messages()
        .any(|message| message.is_in_chat || has_heading(&message))
    {
        return from_the_top;
    }
    let readings =
        PageReading::of(&from_the_top, overrides).zip(PageReading::of(&by_headings, overrides));
    let is_borne_out = readings.is_some_and(|(plain, headed)| {
        let is_better = match headed.first_move == plain.first_move {
            _ if headed.is_valid != plain.is_valid => headed.is_valid,
            true => headed.warnings <= plain.warnings,
            false => headed.opens_as_usual && !plain.opens_as_usual,
        };
        match headed.legal_turns.checked_sub(plain.legal_turns) {
            None => false,
            Some(0) => headed.names_players && is_better,
            Some(more) => headed.is_valid || more > 2,
        }
    });
    if is_borne_out {
        by_headings
    } else {
        from_the_top
    }
}
