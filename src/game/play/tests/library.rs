//! The quick list of moves, taking back and repetition, each against a plain way to do the same.

use super::*;
use crate::game::rules::{Passing, Repetition};
use std::collections::HashSet;

/// Chains of swaps can be too many to list.
fn has_few_moves(game: &Game) -> bool {
    game.movable_pieces()
        .all(|origin| game.moves_from(origin, 100).len() < 100)
}

#[test]
fn a_move_list_has_the_legal_moves() {
    let mut rng = Rng::with_seed(1);
    let mut overflows = 0;
    let mut crowded = game_with("fast seating=free", 6, &[]).seating().clone();
    crowded.groups = ColourGroups::Sets(vec![Colour::ALL[..6].to_vec()]);
    let crowded = Game::set_up(
        *game_with("fast seating=free", 6, &[]).rules(),
        crowded,
        None,
        None,
    )
    .unwrap();
    let random: Vec<Game> = (0..seed_count(30, 200))
        .map(|_| random_game(&mut rng))
        .collect();
    for (mut game, turns) in random
        .into_iter()
        .map(|game| (game, 3))
        .chain([(crowded, 80)])
    {
        for _ in 0..turns {
            if game.is_over() || !has_few_moves(&game) {
                break;
            }
            let (list, legal) = (game.move_list(), game.legal_moves());
            assert_eq!(list.len(), legal.len());
            assert!(list.iter().map(|mv| (mv.start(), mv.end())).eq(list.ends()));
            assert_eq!(
                list.iter().collect::<HashSet<_>>(),
                legal.into_iter().collect()
            );
            overflows += usize::from(turns > 3 && !list.others.is_empty());
            random_turn(&mut game, &mut rng);
        }
    }
    assert!(overflows > 0);
}

#[test]
fn taking_back_every_move_retraces_the_game() {
    let state = |game: &Game| {
        (
            game.position,
            game.due,
            game.round(),
            game.turns,
            game.places.clone(),
            game.is_out,
            game.taken,
        )
    };
    let mut rng = Rng::with_seed(1);
    let nearly_home = [(Colour::Red, "m10 n11 n12 n13 o11 o12 o13 p12 p13 q13")];
    let mut finishes = 0;
    for seed in 0..seed_count(40, 300) {
        let mut game = match seed % 10 {
            0 => game_with("repetition=draw", 3, &nearly_home),
            _ => random_game(&mut rng),
        };
        let mut history = Vec::new();
        for _ in 0..12 {
            let moves: Vec<Move> = game
                .movable_pieces()
                .flat_map(|origin| game.moves_from(origin, 20))
                .collect();
            let finishing = moves.iter().find(|mv| mv.to_string() == "m10-n10");
            let Some(mv) = finishing.or(rng.choice(&moves)).cloned() else {
                break;
            };
            history.push((game.clone(), mv.clone()));
            game.play_move(&mv).unwrap();
        }
        finishes += game.places.len();
        while let Some((before, mv)) = history.pop() {
            assert!(before.before_move(&mv).is_none() || mv.start() == mv.end());
            game = game.before_move(&mv).unwrap();
            assert_eq!(state(&game), state(&before));
        }
    }
    assert!(finishes > 2);
}

#[test]
fn the_third_time_that_a_position_stands_ends_the_game() {
    let mut rng = Rng::with_seed(1);
    let mut draws = 0;
    for _ in 0..seed_count(30, 200) {
        let other = random_game(&mut rng);
        let pieces: Vec<_> = other.pieces().map(|(hole, piece)| (piece, hole)).collect();
        let under = |repetition: Repetition| {
            let rules = other
                .rules()
                .with(Passing::Free.into())
                .with(repetition.into());
            Game::set_up(rules, other.seating().clone(), Some(&pieces), None).unwrap()
        };
        let (mut game, mut allowed) = (under(Repetition::Draw), under(Repetition::Allowed));
        let mut stood = vec![(allowed.position, allowed.due)];
        while !game.is_over() {
            let path = if rng.u8(..5) == 0 {
                random_turn(&mut allowed, &mut rng)
            } else {
                allowed.skip_turn();
                Vec::new()
            };
            game.take(None, path_or_pass(&path)).unwrap();
            stood.push((allowed.position, allowed.due));
            let times = stood
                .iter()
                .filter(|&each| Some(each) == stood.last())
                .count();
            assert_eq!(game.is_over(), times == 3 || allowed.is_over());
        }
        if !allowed.is_over() {
            let rank = |side| game.place_of(side).unwrap().rank();
            assert!(
                allowed
                    .unplaced()
                    .all(|side| rank(side) == allowed.best_free_rank())
            );
            draws += 1;
        }
    }
    assert!(draws > 20);
}
