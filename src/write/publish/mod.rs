//! A game for people who do not have this program: a page, a site, a link, a write-up for a forum,
//! and the instructions in a first reply. It never reads input.

mod link;
mod page;
mod primer;
pub(crate) mod site;
mod write_up;

pub(crate) use link::link;
#[cfg(any(test, web_app))]
pub(crate) use page::GameView;
pub(crate) use page::{AnswerMethod, GameViewOptions, is_page, page};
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

/// `Ana v Bo`. A player with no name goes by their colour.
fn pairing(game: &Game, tags: &Tags) -> String {
    let name = |player| {
        let colour = game.colour_of(player);
        shorten(tags.name_of(colour).unwrap_or(colour.name()), 40)
    };
    let names = |side| join(game.members(side).map(name), " + ");
    join(game.sides_in_turn_order().into_iter().map(names), " v ")
}

fn event(tags: &Tags) -> Option<String> {
    let event = tags.named("Event")?.value.trim();
    (!event.is_empty()).then(|| shorten(event, 80))
}

/// `Winter ladder: Ana v Bo`.
pub(crate) fn title(game: &Game, tags: &Tags) -> String {
    let has_names = tags.named_colours().next().is_some();
    match event(tags) {
        None if has_names => pairing(game, tags),
        None => "A game of Chinese checkers".to_owned(),
        Some(event) if has_names => format!("{event}: {}", pairing(game, tags)),
        Some(event) => event,
    }
}
