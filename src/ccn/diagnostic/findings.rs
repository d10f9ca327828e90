//! The diagnostics of one game, with a cap on how many are kept.

use super::{Code, Diagnostic, Severity};
use crate::text::count;
use std::iter::zip;

/// How many errors, warnings and notes a game keeps.
const MAX_KEPT: [usize; 3] = [100, 100, 1000];

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    /// How many errors, warnings and notes were found, kept or not.
    counts: [usize; 3],
}

impl Findings {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.severity(), || diagnostic);
    }

    /// Counts a diagnostic, and builds it only if it will be kept.
    pub(crate) fn push_with(&mut self, severity: Severity, build: impl FnOnce() -> Diagnostic) {
        self.counts[severity as usize] += 1;
        if self.counts[severity as usize] <= MAX_KEPT[severity as usize] {
            self.kept.push(build());
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        let dropped = other.dropped();
        self.extend(other.kept);
        (0..3).for_each(|severity| self.counts[severity] += dropped[severity]);
    }

    fn dropped(&self) -> [usize; 3] {
        [0, 1, 2].map(|severity| self.counts[severity].saturating_sub(MAX_KEPT[severity]))
    }

    /// Whether further diagnostics of a severity are only counted.
    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        self.counts[severity as usize] >= MAX_KEPT[severity as usize]
    }

    /// Passes each diagnostic through `change`, which must leave its severity alone.
    pub(crate) fn map_in_place(&mut self, change: impl FnMut(Diagnostic) -> Diagnostic) {
        self.kept = self.kept.drain(..).map(change).collect();
    }

    /// Keeps those that are `wanted`, and forgets any that were only counted.
    pub(crate) fn retain(&mut self, wanted: impl Fn(&Diagnostic) -> bool) {
        let all = std::mem::take(self).kept;
        self.extend(all.into_iter().filter(wanted));
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.kept.iter()
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// How many turns come before the first error.
    pub(crate) fn turns_before_error(&self) -> Option<usize> {
        self.errors()
            .map(|error| error.turn().map_or(0, |turn| turn - 1))
            .min()
    }

    pub(crate) fn with_warnings_as_errors(self) -> Self {
        let dropped = self.dropped();
        let mut strict = Self::default();
        let promote = |found: Diagnostic| match found.severity() {
            Severity::Warning => found.into_error(),
            _ => found,
        };
        strict.extend(self.kept.into_iter().map(promote));
        strict.counts[Severity::Error as usize] += dropped[0] + dropped[1];
        strict.counts[Severity::Note as usize] += dropped[2];
        strict
    }

    /// The diagnostics in the order of the game, and a note that counts any not kept.
    pub(crate) fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.kept
            .sort_by_key(|found| (found.turn(), found.span().map(|span| span.bytes.start)));
        let mut rest = Vec::new();
        for (number, noun) in zip(self.dropped(), ["more error", "more warning", "more note"]) {
            if number > 0 {
                rest.push(count(number, noun));
            }
        }
        if !rest.is_empty() {
            let message = format!("not shown: {}", rest.join(", "));
            self.kept.push(Diagnostic::new(Code::MoreReports, message));
        }
        self.kept
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}
