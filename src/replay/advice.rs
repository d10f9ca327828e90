//! Help for an illegal turn: what could be played instead, and under what it would be legal.

use super::{Referee, Refusal, Setup};
use crate::board::{Coords, Hole};
use crate::diagnostic::text::list;
use crate::game::{Game, Illegal, Move};
use crate::record::{Key, Overrides, Record};
use crate::rules::Ruleset;

/// More moves than this of one piece are not searched for advice. Only chains of swaps come near it.
const SEARCH: usize = 500;

/// How many of the first `most` turns are legal under other rules.
fn reach(record: &Record, rules: Ruleset, most: usize) -> usize {
    Setup::new(record, Some(rules)).map_or(0, |mut setup| setup.referee.run(record, most))
}

/// The legal moves nearest to the path that `referee` last refused.
pub(super) fn nearest_moves(referee: &Referee) -> Option<String> {
    let (game, name) = (&referee.game, |hole| referee.coords.spell(hole));
    let (&origin, &target) = (referee.written().first()?, referee.written().last()?);
    let moves = game.moves_from(origin, SEARCH);
    if let Some(mv) = moves.iter().find(|mv| mv.end() == target) {
        return Some(format!(
            "the piece at {} can reach {} by {}",
            name(origin),
            name(target),
            referee.coords.spell_path(mv.path())
        ));
    }
    if !moves.is_empty() {
        let mut ends: Vec<Hole> = moves.iter().map(Move::end).collect();
        ends.sort_by_key(|&end| (end.distance(target), end));
        ends.dedup();
        let more = if ends.len() > 4 { ", among others" } else { "" };
        return Some(format!(
            "the piece at {} can reach {}{more}",
            name(origin),
            list(ends.into_iter().take(4).map(name), "or")
        ));
    }
    let mut others: Vec<Move> = game
        .movable()
        .flat_map(|piece| game.moves_from(piece, SEARCH))
        .collect();
    others.sort_by_key(|mv| 2 * mv.end().distance(target) + mv.start().distance(origin));
    let nearest: Vec<String> = others
        .iter()
        .take(3)
        .map(|mv| referee.coords.spell_path(mv.path()))
        .collect();
    Some(match nearest.len() {
        0 => "there is no legal move, so the turn is `pass`".to_owned(),
        1 => format!("the only legal move is {}", nearest[0]),
        _ => format!("the nearest legal moves are {}", list(nearest, "and")),
    })
}

pub(super) fn any_move(referee: &Referee) -> Option<String> {
    let moves = referee
        .game
        .movable()
        .flat_map(|piece| referee.game.moves_from(piece, SEARCH));
    moves
        .max_by_key(|mv| referee.game.advance(mv))
        .map(|mv| format!("{} is legal, for one", referee.coords.spell_path(mv.path())))
}

/// The single rulings under which the game is legal up to and including this turn.
pub(super) fn other_rules(record: &Record, index: usize, game: &Game) -> Option<String> {
    let rules = *game.rules();
    // Another set-up is another game. It is worth naming only if the record goes on to fit it.
    let needed = |set_up: bool| {
        if set_up {
            record.line.len().min(index + 4)
        } else {
            index + 1
        }
    };
    let legal = rules.changes().filter(|change| {
        let needed = needed(change.ruling().set_up);
        reach(record, rules.with(*change), needed) == needed
    });
    let legal: Vec<_> = legal.collect();
    (!legal.is_empty()).then(|| format!("legal with {}", list(legal, "or")))
}

/// Another way of naming holes in which the record reads further.
pub(super) fn other_coords(record: &Record, index: usize, referee: &Referee) -> Option<String> {
    // A record in the wrong names goes wrong at once. A move or two from a set position may fit other names by chance.
    if index > 6 || (record.line.len() < 3 && record.tags.get(Key::Position).is_some()) {
        return None;
    }
    let mut opening = Record {
        tags: record.tags.clone(),
        ..Record::default()
    };
    (0..record.line.len().min(index + 6))
        .for_each(|turn| opening.line.copy_turn(&record.line, turn));
    let others = Coords::ALL
        .into_iter()
        .filter(|&coords| coords != referee.coords);
    let fitting: Vec<_> = others
        .filter(|&coords| {
            opening.tags.apply(&Overrides {
                rules: None,
                coords: Some(coords),
            });
            reach(&opening, *referee.game.rules(), usize::MAX) == opening.line.len()
        })
        .map(Coords::word)
        .collect();
    let first = fitting.first()?;
    Some(format!(
        "the moves read well in `{first}` names: add [Coords \"{first}\"] or pass `--coords {first}`"
    ))
}

/// A first move that fails may be a move from the middle of a game.
pub(super) fn starts_midway(record: &Record, index: usize, refusal: Refusal) -> Option<String> {
    let from_opening = index == 0 && record.tags.get(Key::Position).is_none();
    let likely = record
        .line
        .turn(0)
        .round
        .map_or(record.line.len() == 1 && record.tags.is_empty(), |round| {
            round > 1
        });
    (from_opening && likely && matches!(refusal, Refusal::Illegal(Illegal::Path(_))))
        .then(|| "this is judged as the game's first move; if it comes later, give the moves before it too".to_owned())
}
