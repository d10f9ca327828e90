//! The diagnostics of one game, with a cap on how many are kept.

use super::{Code, Diagnostic, Severity};
use crate::text::count;

/// How many errors, warnings and notes a game keeps.
const KEPT: [usize; 3] = [100, 100, 1000];

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    /// Errors, warnings and notes found, kept or not.
    found: [usize; 3],
}

impl Findings {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.severity(), || diagnostic);
    }

    /// Counts a diagnostic, and builds it only if it will be kept.
    pub(crate) fn push_with(&mut self, severity: Severity, build: impl FnOnce() -> Diagnostic) {
        self.found[severity as usize] += 1;
        if self.found[severity as usize] <= KEPT[severity as usize] {
            self.kept.push(build());
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        let dropped = other.dropped();
        self.extend(other.kept);
        (0..3).for_each(|severity| self.found[severity] += dropped[severity]);
    }

    fn dropped(&self) -> [usize; 3] {
        [0, 1, 2].map(|severity| self.found[severity].saturating_sub(KEPT[severity]))
    }

    /// Whether further diagnostics of a severity are only counted.
    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        self.found[severity as usize] >= KEPT[severity as usize]
    }

    /// Passes each diagnostic through `change`, which must leave its severity alone.
    pub(crate) fn revise(&mut self, change: impl FnMut(Diagnostic) -> Diagnostic) {
        self.kept = std::mem::take(&mut self.kept)
            .into_iter()
            .map(change)
            .collect();
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.found[Severity::Error as usize] > 0
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.kept.iter()
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// How many turns come before the first error.
    pub(crate) fn sound_turns(&self) -> Option<usize> {
        self.errors()
            .map(|error| error.turn().map_or(0, |turn| turn - 1))
            .min()
    }

    pub(crate) fn with_warnings_as_errors(self) -> Self {
        let (dropped, mut strict) = (self.dropped(), Self::default());
        let harden = |found: Diagnostic| {
            if found.severity() == Severity::Warning {
                found.into_error()
            } else {
                found
            }
        };
        strict.extend(self.kept.into_iter().map(harden));
        strict.found[Severity::Error as usize] += dropped[0] + dropped[1];
        strict.found[Severity::Note as usize] += dropped[2];
        strict
    }

    /// The diagnostics in the order of the game, and a note that counts any not kept.
    pub(crate) fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.kept
            .sort_by_key(|found| (found.turn(), found.site().map(|site| site.span.start)));
        let dropped = self
            .dropped()
            .into_iter()
            .zip(["more error", "more warning", "more note"]);
        let rest: Vec<String> = dropped
            .filter(|it| it.0 > 0)
            .map(|(number, noun)| count(number, noun))
            .collect();
        if !rest.is_empty() {
            self.kept.push(Diagnostic::new(
                Code::MoreReports,
                format!("not shown: {}", rest.join(", ")),
            ));
        }
        self.kept
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }
}
