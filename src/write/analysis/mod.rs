//! The results of `game::analysis` as text, as JSON, or in a record. Nothing here searches.

mod annotate;
mod chart;
pub(crate) mod json;
pub(crate) mod text;

pub(crate) use annotate::annotate;

use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::Outcome;
use crate::game::analysis::Mistake;
use crate::game::board::{Coords, Hole};
use crate::game::play::Move;
use crate::text::join;

/// How a record names its players and its holes.
#[derive(Clone, Copy)]
pub(crate) struct RecordNames<'a> {
    tags: &'a Tags,
    coords: Coords,
}

impl<'a> RecordNames<'a> {
    pub(crate) fn new(record: &'a Record, outcome: &Outcome) -> Self {
        Self {
            tags: &record.tags,
            coords: outcome.coords,
        }
    }

    /// A path as the `move` command would accept it, if its holes have names.
    fn path(self, path: &[Hole], is_plain: bool) -> String {
        let names = self.coords.names(path, is_plain);
        names.map_or_else(|| self.coords.spell_path(path), |names| join(names, "-"))
    }

    fn mv(self, mv: &Move) -> String {
        self.path(mv.path(), mv.is_plain())
    }
}

/// `1 move`, or `about 1.6 moves`.
pub(super) fn cost_in_words(mistake: &Mistake) -> String {
    let about = if mistake.certain { "" } else { "about " };
    format!("{about}{}", tenths_in_words(mistake.tenths))
}

/// `1 move` for 10, and `0.4 moves` for 4.
fn tenths_in_words(tenths: u32) -> String {
    let plural = if tenths == 10 { "" } else { "s" };
    format!("{} move{plural}", f64::from(tenths) / 10.0)
}
