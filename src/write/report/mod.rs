//! Outcomes and diagnostics as text for people, as tables and as JSON.
//!
//! Colour and width come only from the [`Screen`] that the caller gives.

pub(crate) mod crosstable;
#[cfg(not(target_family = "wasm"))]
mod diagnostic;
pub(crate) mod diff;
#[cfg(not(target_family = "wasm"))]
mod excerpt;
pub(crate) mod forum;
mod headed_table;
pub(crate) mod json;
mod layout;
pub(crate) mod league;
pub(crate) mod listing;
pub(crate) mod source_line;
pub(crate) mod standing;
pub(crate) mod summary;

#[cfg(not(target_family = "wasm"))]
pub(crate) use diagnostic::{full_diagnostic, short_diagnostic};
pub(crate) use layout::{DEFAULT_WIDTH, aligned_columns, indented, wrapped};

use crate::text::clean;
use std::fmt;

/// What the stream that a report is written to can show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub colour: bool,
    /// In columns. None if there is no limit, as for a file or a pipe.
    pub width: Option<usize>,
}

/// Which game a report is about. It displays as `a.ccn` or `a.ccn, game 2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameTitle<'a> {
    pub file: &'a str,
    /// From 1.
    pub game: usize,
    /// Whether the file holds other games too.
    pub among_others: bool,
}

impl<'a> GameTitle<'a> {
    pub(crate) fn file(file: &'a str) -> Self {
        Self {
            file,
            game: 1,
            among_others: false,
        }
    }
}

impl fmt::Display for GameTitle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&clean(self.file))?;
        if self.among_others {
            write!(f, ", game {}", self.game)?;
        }
        Ok(())
    }
}
