//! Help for an illegal turn: what could be played instead, and under what it would be legal.

use super::{Replayer, TurnRefusal};
use crate::ccn::diagnostic::wording::advice::Advice;
use crate::ccn::record::{Record, TagKey, TagOverrides};
use crate::game::board::{Coords, Hole};
use crate::game::play::{Game, IllegalTurn, Move};
use crate::game::rules::Ruleset;

/// More moves than this of one piece are not searched for advice. Only chains of swaps come near it.
const MAX_MOVES_SEARCHED: usize = 500;

/// How many of the first `most` turns are legal under other rules.
fn legal_turns_under(record: &Record, rules: Ruleset, most: usize) -> usize {
    Replayer::of(record, Some(rules)).map_or(0, |mut replayer| replayer.run(record, most))
}

/// What could be played in place of the turn that `replayer` last refused.
pub(super) fn other_moves(refusal: TurnRefusal, replayer: &Replayer) -> Option<Advice> {
    let game = &replayer.game;
    let every_move = || {
        game.movable_pieces()
            .flat_map(|piece| game.moves_from(piece, MAX_MOVES_SEARCHED))
    };
    let (origin, target) = match (refusal, replayer.written()) {
        (TurnRefusal::Illegal(IllegalTurn::MustMove), _) => {
            return every_move()
                .max_by_key(|mv| game.progress_of(mv))
                .map(Advice::ExampleMove);
        }
        (TurnRefusal::Illegal(IllegalTurn::Path(_)), &[origin, .., target]) => (origin, target),
        _ => return None,
    };
    let moves = game.moves_from(origin, MAX_MOVES_SEARCHED);
    if let Some(mv) = moves.iter().find(|mv| mv.end() == target) {
        return Some(Advice::OtherRoute(mv.clone()));
    } else if !moves.is_empty() {
        let mut ends: Vec<Hole> = moves.iter().map(Move::end).collect();
        ends.sort_by_key(|&end| (end.distance(target), end));
        ends.dedup();
        return Some(Advice::Targets(origin, ends));
    }
    let mut others: Vec<Move> = every_move().collect();
    others.sort_by_key(|mv| 2 * mv.end().distance(target) + mv.start().distance(origin));
    others.truncate(3);
    Some(Advice::OtherPieces(others))
}

/// The single rulings under which the game is legal up to and including this turn.
pub(super) fn other_rules(record: &Record, index: usize, game: &Game) -> Option<Advice> {
    let rules = *game.rules();
    // A change of set-up is suggested only if the next three turns are legal under it too.
    let legal = rules.changes().filter(|change| {
        let ahead = if change.ruling().is_set_up { 3 } else { 0 };
        let needed = record.line.len().min(index + 1 + ahead);
        legal_turns_under(record, rules.with(*change), needed) == needed
    });
    let legal: Vec<_> = legal.collect();
    (!legal.is_empty()).then_some(Advice::Rulings(legal))
}

/// Another way of naming holes in which the record reads further.
pub(super) fn other_coords(record: &Record, index: usize, replayer: &Replayer) -> Option<Advice> {
    // A record that names holes another way fails within its first turns.
    // A move or two from a set position may fit other names by chance.
    if index > 6 || (record.line.len() < 3 && record.tags.get(TagKey::Position).is_some()) {
        return None;
    }
    let mut opening = Record {
        tags: record.tags.clone(),
        ..Record::default()
    };
    (0..record.line.len().min(index + 6))
        .for_each(|turn| opening.line.copy_turn(&record.line, turn));
    let mut others = Coords::ALL
        .into_iter()
        .filter(|&coords| coords != replayer.coords);
    others
        .find(|&coords| {
            opening.tags.apply(&TagOverrides {
                rules: None,
                coords: Some(coords),
            });
            legal_turns_under(&opening, *replayer.game.rules(), usize::MAX) == opening.line.len()
        })
        .map(Advice::OtherCoords)
}

/// A first move that fails may be a move from the middle of a game.
pub(super) fn starts_midway(record: &Record, index: usize, refusal: TurnRefusal) -> Option<Advice> {
    let from_opening = index == 0 && record.tags.get(TagKey::Position).is_none();
    let likely = match record.line.turn(0).round {
        Some(round) => round > 1,
        None => record.line.len() == 1 && record.tags.is_empty(),
    };
    (from_opening && likely && matches!(refusal, TurnRefusal::Illegal(IllegalTurn::Path(_))))
        .then_some(Advice::EarlierMovesMissing)
}
