//! One turn of a post, with the diagnostics that parsing gave for it.

use super::fragments::Fragment;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::{Code, Diagnostic};

/// How many of a post's following turns are examined to interpret a quoted turn.
const LOOKAHEAD: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct PostedTurn<'a> {
    pub fragment: &'a Fragment<'a>,
    /// The turn's index in the fragment.
    pub index: usize,
}

impl<'a> PostedTurn<'a> {
    pub(super) fn all(fragments: &'a [Fragment<'a>]) -> Vec<Self> {
        let each = |fragment: &'a Fragment<'a>| {
            (0..fragment.turn_count()).map(move |index| Self { fragment, index })
        };
        fragments.iter().flat_map(each).collect()
    }

    pub(super) fn written(self) -> WrittenTurn<'a> {
        self.fragment.written(self.index)
    }

    /// Those of the next few `remaining` turns that were written later than this one.
    pub(super) fn newer_turns(self, remaining: &[Self]) -> impl Iterator<Item = WrittenTurn<'a>> {
        let near = remaining.iter().take(LOOKAHEAD);
        let newer = near.filter(move |later| later.fragment.age < self.fragment.age);
        newer.map(|later| later.written())
    }

    pub(super) fn is_last(self) -> bool {
        self.index + 1 == self.fragment.turn_count()
    }

    /// The parser's diagnostics about this turn.
    pub(super) fn findings(self) -> impl Iterator<Item = &'a Diagnostic> {
        let all = self.fragment.record.findings.iter();
        all.filter(move |found| found.turn() == Some(self.index + 1) && belongs_to_turn(found))
    }

    /// Whether the move runs on into a sentence, and so may be only talk.
    pub(super) fn is_doubtful(self) -> bool {
        self.findings().any(|found| found.is(Code::DoubtfulMove))
    }
}

/// Whether a diagnostic should be reported only if its turn ends up in the record.
pub(super) fn belongs_to_turn(found: &Diagnostic) -> bool {
    let codes = [
        Code::BrokenMove,
        Code::StrayHole,
        Code::UnknownPlayer,
        Code::AmbiguousLabel,
        Code::DoubtfulMove,
    ];
    codes.into_iter().any(|code| found.is(code))
}
