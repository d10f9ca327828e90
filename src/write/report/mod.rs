//! Outcomes and diagnostics, for people and as JSON.

pub(crate) mod comparison;
mod excerpt;
pub(crate) mod forum;
mod human;
pub(crate) mod json;
mod layout;
pub(crate) mod league;
pub(crate) mod listing;
mod parting;
pub(crate) mod sheet;
pub(crate) mod standing;
pub(crate) mod summary;
pub(crate) mod totals;
mod trial;

pub(crate) use human::{full, short};
pub(crate) use layout::{indented, table};

use crate::text::clean;
use std::fmt;

/// What the place that a report goes to can show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub colour: bool,
    /// None unless it is a terminal.
    pub width: Option<usize>,
}

/// Which game a report is about. It displays as `a.ccn` or `a.ccn, game 2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Title<'a> {
    pub file: &'a str,
    /// From 1.
    pub game: usize,
    /// Whether the file holds other games too.
    pub among_others: bool,
}

impl<'a> Title<'a> {
    pub(crate) fn file(file: &'a str) -> Self {
        Self {
            file,
            game: 1,
            among_others: false,
        }
    }
}

impl fmt::Display for Title<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&clean(self.file))?;
        if self.among_others {
            write!(f, ", game {}", self.game)
        } else {
            Ok(())
        }
    }
}
