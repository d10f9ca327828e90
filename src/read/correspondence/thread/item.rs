//! One turn of a post, with what reading found wrong with it.

use super::fragments::Fragment;
use super::written::Written;
use crate::ccn::diagnostic::{Code, Diagnostic};

#[derive(Clone, Copy)]
pub(super) struct PostedTurn<'a> {
    pub fragment: &'a Fragment<'a>,
    pub index: usize,
}

impl<'a> PostedTurn<'a> {
    pub(super) fn all(fragments: &'a [Fragment<'a>]) -> Vec<Self> {
        let each = |fragment: &'a Fragment<'a>| {
            (0..fragment.turn_count()).map(move |index| Self { fragment, index })
        };
        fragments.iter().flat_map(each).collect()
    }

    pub(super) fn written(self) -> Written<'a> {
        self.fragment.written(self.index)
    }

    pub(super) fn is_last(self) -> bool {
        self.index + 1 == self.fragment.turn_count()
    }

    /// What reading found wrong with this very turn.
    pub(super) fn faults(self) -> impl Iterator<Item = &'a Diagnostic> {
        let all = self.fragment.record.findings.iter();
        all.filter(move |it| it.turn() == Some(self.index + 1) && is_about_a_turn(it))
    }

    /// Whether it runs on into a sentence, and so may be only talk.
    pub(super) fn is_doubtful(self) -> bool {
        self.faults().any(|found| found.is(Code::DoubtfulMove))
    }
}

/// Whether a diagnostic stands or falls with the turn that it is about.
pub(super) fn is_about_a_turn(found: &Diagnostic) -> bool {
    let codes = [
        Code::BrokenMove,
        Code::StrayHole,
        Code::UnknownPlayer,
        Code::AmbiguousLabel,
        Code::DoubtfulMove,
    ];
    codes.into_iter().any(|code| found.is(code))
}
