//! A game for people who do not have this program: a page, a write-up for a forum, and the
//! instructions in a first reply. It never reads input.

mod page;
mod primer;
mod write_up;

pub(crate) use page::{is_page, page};
pub(crate) use primer::{primer, ruling_sentences};
pub(crate) use write_up::{Markup, WriteUp};

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::record::{Record, Tags};
use crate::game::play::Game;
use crate::text::{join, shorten};

/// A page takes some kilobytes of memory for each turn, and a browser must load it whole.
const MOST_TURNS: usize = 100_000;

pub(crate) fn check_length(record: &Record) -> Result<(), Diagnostic> {
    match record.line.turns_with_side_lines() > MOST_TURNS {
        true => Err(InputFault::TooLongToPublish(MOST_TURNS).into()),
        false => Ok(()),
    }
}

/// `Winter ladder: Ana v Bo`. A player with no name goes by their colour.
fn title(game: &Game, tags: &Tags) -> String {
    let name = |player| {
        let colour = game.colour_of(player);
        shorten(tags.name_of(colour).unwrap_or(colour.name()), 40)
    };
    let names = |side| join(game.members(side).map(name), " + ");
    let sides = join(game.sides_in_turn_order().into_iter().map(names), " v ");
    let has_names = tags.named_colours().next().is_some();
    match tags.named("Event").map(|tag| tag.value.trim()) {
        None | Some("") if has_names => sides,
        None | Some("") => "A game of Chinese checkers".to_owned(),
        Some(event) if !has_names => shorten(event, 80),
        Some(event) => format!("{}: {sides}", shorten(event, 80)),
    }
}
