//! A reference to a turn as it is written, in a fragment's record or in the history's.

use crate::ccn::diagnostic::InputSpan;
use crate::ccn::diagnostic::wording::thread::TurnAsSent;
use crate::ccn::record::{Action, PathEnds, Record, Turn};
use crate::game::board::HoleName;

#[derive(Clone, Copy)]
pub(super) struct WrittenTurn<'a> {
    pub record: &'a Record,
    pub index: usize,
}

impl WrittenTurn<'_> {
    pub(super) fn turn(&self) -> &Turn {
        self.record.line.turn(self.index)
    }

    pub(super) fn path(&self) -> &[HoleName] {
        self.record.line.path(self.turn())
    }

    pub(super) fn ends(&self) -> PathEnds {
        self.record.line.ends(self.turn())
    }

    pub(super) fn resigns(&self) -> bool {
        self.turn().action == Action::Resign
    }

    pub(super) fn spell(&self) -> String {
        self.record.line.spell(self.turn())
    }

    pub(super) fn span(&self) -> Option<InputSpan> {
        self.record.line.turn_span(self.turn())
    }

    /// Where the move stands, without its number and label.
    pub(super) fn action_span(&self) -> Option<InputSpan> {
        self.record.line.action_span(self.turn())
    }

    /// The turn's spelling and location, for a diagnostic.
    pub(super) fn for_diagnostic(&self) -> TurnAsSent {
        TurnAsSent {
            notation: self.spell(),
            span: self.span(),
        }
    }
}
