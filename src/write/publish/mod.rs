//! A game for people who have no tool: a page, a write-up for a forum, and a few first words.

mod page;
mod primer;
mod tree;
mod write_up;

pub(crate) use page::{Page, is_page};
pub(crate) use primer::primer;
pub(crate) use tree::{Fork, LineTree, PlayedLine, Waypoint};
pub(crate) use write_up::{Markup, WriteUp};

use crate::ccn::record::Tags;
use crate::ccn::replay::Frame;
use crate::game::board::Coords;
use crate::game::play::Game;
use crate::text::{join, shorten};

/// The line under a diagram that says which turn led to it. The braces keep it from being played.
pub(crate) fn after(frame: &Frame, coords: Coords, branch: usize) -> String {
    match (frame.turn(coords), branch) {
        (None, _) => String::new(),
        (Some(turn), 0) => format!("after {{{turn}}}\n"),
        (Some(turn), line) => format!("after {{{turn}}} in side line {line}\n"),
    }
}

/// `Winter ladder: Ana v Bo`. A player with no name goes by their colour.
fn title(game: &Game, tags: &Tags) -> String {
    let mut sides: Vec<_> = Vec::new();
    for player in game.players() {
        let colour = game.colour_of(player);
        let name = tags.name_of(colour).unwrap_or(colour.name());
        let (side, name) = (game.side_of(colour), shorten(name, 40));
        match sides.iter_mut().find(|(known, _)| *known == side) {
            Some((_, names)) => *names = format!("{names} + {name}"),
            None => sides.push((side, name)),
        }
    }
    let sides = join(sides.iter().map(|side| &side.1), " v ");
    let has_names = tags.named_colours().next().is_some();
    match tags.named("Event").map(|tag| tag.value.trim()) {
        None | Some("") if has_names => sides,
        None | Some("") => "A game of Chinese checkers".to_owned(),
        Some(event) if !has_names => shorten(event, 80),
        Some(event) => format!("{}: {sides}", shorten(event, 80)),
    }
}
