//! The results of `game::analysis` as text, as JSON, or in a record. Nothing here searches.

mod annotate;
mod chart;
pub(crate) mod json;
pub(crate) mod text;

pub(crate) use annotate::annotate;

use crate::ccn::record::Tags;
use crate::game::analysis::Mistake;
use crate::game::board::Hole;
use crate::game::play::Move;
use crate::text::join;

/// A path as the `move` command would accept it, if the record's `Coords` names its holes.
fn spell_path(tags: &Tags, path: &[Hole], is_plain: bool) -> String {
    let coords = tags.coords().unwrap_or_default();
    let names = coords.names(path, is_plain);
    names.map_or_else(|| coords.spell_path(path), |names| join(names, "-"))
}

fn spell_move(tags: &Tags, mv: &Move) -> String {
    spell_path(tags, mv.path(), mv.is_plain())
}

/// `1 move`, or `about 1.6 moves`.
pub(super) fn cost_in_words(mistake: &Mistake) -> String {
    let about = if mistake.certain { "" } else { "about " };
    format!("{about}{}", tenths_in_words(mistake.tenths, "move"))
}

/// `1 move` for 10, and `0.4 moves` for 4.
fn tenths_in_words(tenths: u32, unit: &str) -> String {
    let plural = if tenths == 10 { "" } else { "s" };
    format!("{} {unit}{plural}", f64::from(tenths) / 10.0)
}
