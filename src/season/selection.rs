//! The games that a run selects, and a count of those that it does not.

use super::fingerprint::Fingerprint;
use std::collections::BTreeSet;

/// What the criteria say of one game by itself. Whether it is a repeat depends on those before.
pub(crate) enum Sifted<T> {
    Kept(T, Option<Fingerprint>),
    Rejected(Rejection),
}

/// What a user should know of a game that is not selected.
pub(crate) struct Rejection {
    /// It might be selected once it is mended.
    pub is_invalid: bool,
    /// It goes on, but nothing says since when it has been idle.
    pub is_undated: bool,
    /// A player who may be the one meant.
    pub similar_name: Option<String>,
}

impl<T> Sifted<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Sifted<U> {
        match self {
            Self::Kept(game, fingerprint) => Sifted::Kept(change(game), fingerprint),
            Self::Rejected(rejection) => Sifted::Rejected(rejection),
        }
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    /// A tree grows evenly, where a hash table would for a moment take thrice its size.
    seen: BTreeSet<Fingerprint>,
    pub kept: usize,
    pub repeats: usize,
    pub rejected: usize,
    /// Of the rejected.
    pub invalid: usize,
    /// Of the rejected.
    pub undated: usize,
    pub similar_name: Option<String>,
}

impl Selection {
    /// Gives a game back if it is selected. Of games that are alike, the first is.
    pub(crate) fn admit<T>(&mut self, sifted: Sifted<T>) -> Option<T> {
        match sifted {
            Sifted::Kept(game, fingerprint) => {
                if fingerprint.is_none_or(|it| self.seen.insert(it)) {
                    self.kept += 1;
                    return Some(game);
                }
                self.repeats += 1;
            }
            Sifted::Rejected(rejection) => {
                self.rejected += 1;
                self.invalid += usize::from(rejection.is_invalid);
                self.undated += usize::from(rejection.is_undated);
                self.similar_name = self.similar_name.take().or(rejection.similar_name);
            }
        }
        None
    }
}
