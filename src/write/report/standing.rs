//! Who is to move, who has won, and why, in words.

use crate::ccn::record::{Tag, TagKey, Tags};
use crate::ccn::replay::named;
use crate::game::board::Colour;
use crate::game::play::{Game, Place, PlaceCause, Player};
use crate::game::rules::BlockedHome;
use crate::text::{count, join, list, ordinal};
use crate::write::render::Caption;

/// `Red (Ana) to move in round 13`, or `Red (Ana) wins in round 52`.
pub(crate) fn headline(game: &Game, tags: &Tags) -> String {
    let (who, what) = headline_parts(game, tags);
    join(who.into_iter().chain([what]), " ")
}

/// The players whom the headline starts with, if it names any, and the rest of it.
pub(crate) fn headline_parts(game: &Game, tags: &Tags) -> (Option<String>, String) {
    let round = game.round();
    match (game.due(), victory_parts(game, tags)) {
        (Some(player), _) => {
            let who = named(tags, game.colours_of(player));
            (Some(who), format!("to move in round {round}"))
        }
        (None, Some((who, what))) => (Some(who), what),
        (None, None) if tags.is_forfeit() => (None, format!("every side forfeits {}", when(round))),
        (None, None) => (
            None,
            format!("the game ends {} with no winner", when(round)),
        ),
    }
}

/// Who has first place, if anyone does yet.
pub(super) fn victory(game: &Game, tags: &Tags) -> Option<String> {
    victory_parts(game, tags).map(|(who, what)| format!("{who} {what}"))
}

fn victory_parts(game: &Game, tags: &Tags) -> Option<(String, String)> {
    let places = game.places().iter();
    let winners: Vec<&Place> = places.filter(|place| place.rank() == 1).collect();
    let verb = match winners[..] {
        _ if winners.first()?.cause == PlaceCause::Repetition => "draw by repetition",
        [_] => "wins",
        _ if winners[0].cause == PlaceCause::Declared => "draw",
        _ => "tie",
    };
    let names = winners.iter().map(|place| named(tags, place.colours()));
    let who = list(names, "and");
    Some((who, format!("{verb} {}", when(winners[0].round))))
}

fn when(round: u32) -> String {
    match round {
        0 => "at the start".to_owned(),
        _ => format!("in round {round}"),
    }
}

/// How a side got its place, as text to follow its name: `, resigned in round 9`.
fn reason(game: &Game, place: &Place) -> String {
    let when = when(place.round);
    match place.cause {
        PlaceCause::Finished { own, holes } if game.rules().blocked() == BlockedHome::Fill => {
            format!(", home {when} with {own} of the {holes} holes its own")
        }
        PlaceCause::Finished { .. } => format!(", home {when}"),
        PlaceCause::Resigned => format!(", resigned {when}"),
        PlaceCause::LastLeft => String::new(),
        PlaceCause::Captured(pieces) => format!(", took {}", count(pieces, "piece")),
        PlaceCause::Repetition => format!(", by repetition {when}"),
        PlaceCause::Declared => ", by declaration".to_owned(),
    }
}

/// A label and a line for each place that is settled, and in Capture for the pieces taken so far.
pub(crate) fn place_rows(game: &Game, tags: &Tags) -> Vec<(String, String)> {
    let place = |place: &Place| {
        let line = named(tags, place.colours()) + &reason(game, place);
        (ordinal(place.rank()), line)
    };
    let taken = (game.is_capture() && !game.is_over()).then(|| {
        let colours = game.players().map(|player| game.colour_of(player));
        let counts = colours.map(|colour| format!("{} by {colour}", game.taken(colour)));
        ("taken".to_owned(), list(counts, "and"))
    });
    game.places().iter().map(place).chain(taken).collect()
}

/// The headline and the places, to stand under a board.
pub(crate) fn headline_and_places(game: &Game, tags: &Tags) -> String {
    let mut text = headline(game, tags) + "\n";
    for (label, line) in place_rows(game, tags) {
        text += &format!("  {label} {line}\n");
    }
    text
}

/// `3 pieces home`, `4 pieces taken`, or the place that a player has taken.
pub(crate) fn player_progress(game: &Game, player: Player) -> String {
    let colour = game.colour_of(player);
    let at_home = |&own: &Colour| (game.position().of(own) & game.home_holes(own)).len();
    let home = game.colours_of(player).iter().map(at_home).sum();
    match game.side_of(colour).and_then(|side| game.place_of(side)) {
        Some(place) => ordinal(place.rank()) + &reason(game, place),
        None if game.is_capture() => format!("{} taken", count(game.taken(colour), "piece")),
        None => format!("{} home", count(home, "piece")),
    }
}

/// The caption of a picture. `last_turn` is the turn that led to its position.
pub(crate) fn caption(game: &Game, tags: &Tags, last_turn: Option<String>) -> Caption {
    let player_line = |player: Player| {
        let colours = game.colours_of(player);
        let line = named(tags, colours) + ": " + &player_progress(game, player);
        (colours.to_vec(), line)
    };
    let rules = tags.get(TagKey::Rules).and_then(Tag::canonical);
    let rules = rules.unwrap_or_else(|| game.rules().to_string());
    let event = tags.named("Event").map(|tag| tag.value.to_string());
    let parts = [
        last_turn.map(|turn| format!("after {turn}")),
        Some(format!("rules {rules}")),
        event.filter(|event| !event.is_empty()),
    ];
    Caption {
        title: headline(game, tags),
        subtitle: join(parts.into_iter().flatten(), "  ·  "),
        players: game.players().map(player_line).collect(),
    }
}
