//! The games that a run selects, and a count of those that it does not.

/// Whether one game meets the criteria. `Selection` then drops duplicates.
pub(crate) enum FilterResult<T> {
    Matched(T),
    Rejected(Rejection),
}

/// What a user should know of a game that is not selected.
pub(crate) struct Rejection {
    /// The game is invalid, and might be selected once it is corrected.
    pub is_invalid: bool,
    /// The game is unfinished, but has no date from which to count the days that a filter asks for.
    pub is_undated: bool,
    /// A player whom the user may have meant.
    pub similar_name: Option<String>,
}

impl<T> FilterResult<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> FilterResult<U> {
        match self {
            Self::Matched(game) => FilterResult::Matched(change(game)),
            Self::Rejected(rejection) => FilterResult::Rejected(rejection),
        }
    }
}

/// Sees the games of a run in order, drops duplicates and keeps count.
#[derive(Default)]
pub(crate) struct Selection {
    /// For each game of the run that is still to come, whether it is a repeat.
    repeats: std::vec::IntoIter<bool>,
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
    pub(crate) fn without(repeats: Vec<bool>) -> Self {
        Self {
            repeats: repeats.into_iter(),
            ..Self::default()
        }
    }

    /// Returns the game if it meets the criteria and is no repeat.
    pub(crate) fn accept<T>(&mut self, result: FilterResult<T>) -> Option<T> {
        let is_repeat = self.repeats.next() == Some(true);
        match result {
            FilterResult::Matched(_) if is_repeat => self.duplicates += 1,
            FilterResult::Matched(game) => {
                self.selected += 1;
                return Some(game);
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
