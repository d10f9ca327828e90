//! What `convert` makes of one game.

use super::{RecordFormat, positions};
use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::{reading_faults, rename};
use crate::game::board::Coords;
use crate::season::{CheckedGame, add_thread_tags};

/// One converted game, and the diagnostics to show for it.
pub(crate) struct Conversion {
    pub diagnostics: Vec<Diagnostic>,
    /// None if the game cannot be written. One of the diagnostics then says why.
    text: Option<ConvertedText>,
}

enum ConvertedText {
    Record(String),
    Positions(String),
}

impl Conversion {
    /// Writes a record, legal or not. `coords` renames its holes, and `with_thread_tags` writes a
    /// thread's senders, subject and date as tags.
    pub(crate) fn record(
        mut record: Record,
        format: RecordFormat,
        coords: Option<Coords>,
        with_thread_tags: bool,
    ) -> Self {
        let mut diagnostics = reading_faults(&record);
        if with_thread_tags {
            add_thread_tags(&mut record);
        }
        let write = |record: &Record| format.write(record).map(ConvertedText::Record);
        let written = match coords {
            _ if record.findings.has_errors() => None,
            Some(coords) => Some(rename(&record, coords).and_then(|renamed| write(&renamed))),
            None => Some(write(&record)),
        };
        let text = written.and_then(|text| text.map_err(|error| diagnostics.push(error)).ok());
        Self { diagnostics, text }
    }

    /// Writes the position before each turn, if the game is valid.
    pub(crate) fn positions(checked: CheckedGame<'_>, coords: Coords) -> Self {
        let diagnostics = checked.outcome.diagnostics().iter();
        let problems = diagnostics.filter(|found| found.severity() != Severity::Note);
        let lines = |_| positions::lines(checked.record, checked.outcome, coords);
        let lines = checked.outcome.valid_game().map(lines);
        Self {
            diagnostics: problems.cloned().collect(),
            text: lines.map(ConvertedText::Positions),
        }
    }

    /// The text to write, if there is any. Each line of positions starts with `game_number`.
    pub(crate) fn into_bytes(self, game_number: usize) -> Option<Vec<u8>> {
        let numbered = |line| format!("{{\"game\":{game_number},{line}");
        let text = match self.text? {
            ConvertedText::Record(text) => text,
            ConvertedText::Positions(lines) => lines.split_inclusive('\n').map(numbered).collect(),
        };
        Some(text.into_bytes())
    }
}
