//! Who is to move, who has won, and why, in words.

use crate::ccn::record::{Key, Tag, Tags};
use crate::ccn::replay::named;
use crate::game::play::{Cause, Game, Place, Player};
use crate::game::rules::Blocked;
use crate::text::{count, list, ordinal};
use crate::write::render::Caption;

/// `Red (Ana) to move in round 13`, or `Red (Ana) wins in round 52`.
pub(crate) fn headline(game: &Game, tags: &Tags) -> String {
    match game.due() {
        Some(player) => format!(
            "{} to move in round {}",
            named(tags, game.colours_of(player)),
            game.round()
        ),
        None => victory(game, tags)
            .unwrap_or_else(|| format!("the game ends {} with no winner", when(game.round()))),
    }
}

/// Who has first place, if anyone does yet.
pub(super) fn victory(game: &Game, tags: &Tags) -> Option<String> {
    let winners: Vec<&Place> = game
        .places()
        .iter()
        .filter(|place| place.rank() == 1)
        .collect();
    let verb = match winners[..] {
        [_] => "wins",
        _ if winners.first()?.cause == Cause::Declared => "draw",
        _ => "tie",
    };
    let who = list(
        winners.iter().map(|place| named(tags, place.colours())),
        "and",
    );
    Some(format!("{who} {verb} {}", when(winners[0].round)))
}

fn when(round: u32) -> String {
    if round == 0 {
        "at the start".to_owned()
    } else {
        format!("in round {round}")
    }
}

/// How a side came by its place, to follow its name.
fn reason(game: &Game, place: &Place) -> String {
    match place.cause {
        Cause::Finished { own, holes } if game.rules().blocked() == Blocked::Fill => {
            format!(
                ", home {} with {own} of the {holes} holes its own",
                when(place.round)
            )
        }
        Cause::Finished { .. } => format!(", home {}", when(place.round)),
        Cause::Resigned => format!(", resigned {}", when(place.round)),
        Cause::Left => String::new(),
        Cause::Took(pieces) => format!(", took {}", count(pieces, "piece")),
        Cause::Declared => ", by declaration".to_owned(),
    }
}

/// A word and a line for each place settled, and in Capture for the pieces taken so far.
pub(crate) fn places(game: &Game, tags: &Tags) -> Vec<(String, String)> {
    let place = |place: &Place| {
        (
            ordinal(place.rank()),
            named(tags, place.colours()) + &reason(game, place),
        )
    };
    let taken = (game.is_capture() && !game.is_over()).then(|| {
        let colours = game.players().map(|player| game.colour_of(player));
        (
            "taken".to_owned(),
            list(
                colours.map(|colour| format!("{} by {colour}", game.taken(colour))),
                "and",
            ),
        )
    });
    game.places().iter().map(place).chain(taken).collect()
}

/// The headline and the places, to stand under a board.
pub(crate) fn lines(game: &Game, tags: &Tags) -> String {
    let places = places(game, tags)
        .into_iter()
        .map(|(word, line)| format!("  {word} {line}\n"));
    headline(game, tags) + "\n" + &places.collect::<String>()
}

/// `3 pieces home`, `4 pieces taken`, or the place that a player has taken.
pub(crate) fn progress(game: &Game, player: Player) -> String {
    let (colours, colour) = (game.colours_of(player), game.colour_of(player));
    let home: usize = colours
        .iter()
        .map(|&each| (game.position().of(each) & game.home(each)).len())
        .sum();
    match game.side_of(colour).and_then(|side| game.place_of(side)) {
        Some(place) => ordinal(place.rank()) + &reason(game, place),
        None if game.is_capture() => format!("{} taken", count(game.taken(colour), "piece")),
        None => format!("{} home", count(home, "piece")),
    }
}

/// The words for a picture. `last` is the turn that led to it.
pub(crate) fn caption(game: &Game, tags: &Tags, last: Option<String>) -> Caption {
    let line = |player: Player| {
        let (colours, standing) = (game.colours_of(player), progress(game, player));
        (
            colours.to_vec(),
            format!("{}: {standing}", named(tags, colours)),
        )
    };
    let event = tags
        .named("Event")
        .map(|tag| tag.value.clone())
        .filter(|event| !event.is_empty());
    let parts = [
        last.map(|turn| format!("after {turn}")),
        Some(format!(
            "rules {}",
            tags.get(Key::Rules)
                .and_then(Tag::canonical)
                .unwrap_or_else(|| game.rules().to_string())
        )),
        event,
    ];
    let subtitle = parts
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ·  ");
    Caption {
        title: headline(game, tags),
        subtitle,
        players: game.players().map(line).collect(),
    }
}
