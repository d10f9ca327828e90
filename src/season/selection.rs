//! The games that a run selects, and a count of those that it does not.

use super::fingerprint::Fingerprint;
use std::collections::BTreeSet;

/// Whether one game meets the criteria. `Selection` then drops duplicates, by their fingerprints.
pub(crate) enum FilterResult<T> {
    Matched(T, Option<Fingerprint>),
    Rejected(Rejection),
}

/// What a user should know of a game that is not selected.
pub(crate) struct Rejection {
    /// The game is invalid, and might be selected once it is corrected.
    pub is_invalid: bool,
    /// The game is unfinished, but has no dated message from which to count idle days.
    pub is_undated: bool,
    /// A player whom the user may have meant.
    pub similar_name: Option<String>,
}

impl<T> FilterResult<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> FilterResult<U> {
        match self {
            Self::Matched(game, fingerprint) => FilterResult::Matched(change(game), fingerprint),
            Self::Rejected(rejection) => FilterResult::Rejected(rejection),
        }
    }
}

/// Sees the games of a run in order, drops duplicates and keeps count.
#[derive(Default)]
pub(crate) struct Selection {
    /// Not a hash table, which would take three times its size while it grows.
    seen: BTreeSet<Fingerprint>,
    pub selected: usize,
    pub duplicates: usize,
    pub rejected: usize,
    /// The rejected games that are invalid.
    pub invalid: usize,
    /// The rejected games that are undated.
    pub undated: usize,
    pub similar_name: Option<String>,
}

impl Selection {
    /// Returns the game if it meets the criteria and is no duplicate of an earlier one.
    pub(crate) fn accept<T>(&mut self, result: FilterResult<T>) -> Option<T> {
        match result {
            FilterResult::Matched(game, fingerprint) => {
                if fingerprint.is_none_or(|new| self.seen.insert(new)) {
                    self.selected += 1;
                    return Some(game);
                }
                self.duplicates += 1;
            }
            FilterResult::Rejected(rejection) => {
                self.rejected += 1;
                self.invalid += usize::from(rejection.is_invalid);
                self.undated += usize::from(rejection.is_undated);
                self.similar_name = self.similar_name.take().or(rejection.similar_name);
            }
        }
        None
    }
}
