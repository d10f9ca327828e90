//! Move counts against another program's, and seeded properties over random rulesets.

use super::*;
use crate::game::board::Direction;
use crate::game::play::judge::Leg;
use std::collections::HashSet;

fn after(game: &Game, path: &[Hole]) -> Result<Game, IllegalTurn> {
    let mut game = game.clone();
    game.take(None, TurnAction::Path(path))?;
    Ok(game)
}

fn sequences(game: &Game, depth: usize) -> usize {
    let moves = game.legal_moves();
    match depth {
        1 => moves.len(),
        _ => moves
            .iter()
            .map(|mv| sequences(&after(game, mv.path()).unwrap(), depth - 1))
            .sum(),
    }
}

/// The figures are those of OpenSpiel's `chinese_checkers` game.
#[test]
fn move_counts_from_the_opening() {
    for (players, counts) in [
        (2, [14, 196, 4760, 115_600]),
        (3, [14, 196, 2744, 66640]),
        (4, [14, 199, 2786, 39601]),
        (6, [14, 199, 2828, 40189]),
    ] {
        let game = game_with("basic", players, &[]);
        assert_eq!(
            [1, 2, 3, 4].map(|depth| sequences(&game, depth)),
            counts,
            "{players} players"
        );
    }
}

/// Every result that the judge accepts for one piece, found without the generator: each pair of
/// holes, and each chain that can be built up hop by hop.
fn judged_results(game: &Game, origin: Hole) -> HashSet<Position> {
    let pairs = origin
        .board()
        .holes()
        .filter_map(|to| after(game, &[origin, to]).ok());
    let mut results: HashSet<Position> = pairs.map(|game| game.position).collect();
    let mut chains = vec![vec![origin]];
    let mut seen = HashSet::new();
    while let Some(chain) = chains.pop() {
        let end = chain[chain.len() - 1];
        for to in Direction::ALL
            .into_iter()
            .flat_map(|direction| end.ray(direction).skip(1))
        {
            let path = [&chain[..], &[to]].concat();
            let piece = game.position.piece_at(origin).flatten();
            let mut mv = Move::along(piece, &[origin], 0);
            let verdict = game
                .pick_up(piece, origin)
                .follow(&path[1..], |_, leg, to| {
                    if let Leg::Direct { swap, captured } = leg {
                        mv.push(to, swap, captured);
                    }
                });
            // A fault in where the move ends leaves the chain free to go on.
            if mv.path() != path {
                continue;
            }
            let mut position = game.position;
            position.apply(&mv);
            if verdict.is_ok() {
                results.insert(position);
            }
            if seen.insert((to, position)) && !(game.is_capture() && verdict.is_ok()) {
                chains.push(path);
            }
        }
    }
    results
}

#[test]
fn the_judge_accepts_exactly_what_the_generator_lists() {
    let mut rng = Rng::with_seed(1);
    let mut swaps = 0;
    let allows_swap = |game: &Game| !game.swappable(game.to_move()).is_empty();
    for seed in 0..seed_count(30, 180) {
        // Few random games have a rival to swap with, so every sixth is chosen for that.
        let mut games = std::iter::repeat_with(|| random_game(&mut rng));
        let mut game = games
            .find(|game| seed % 6 != 0 || allows_swap(game))
            .unwrap();
        for _ in 0..2 {
            for origin in game.movable_pieces().collect::<Vec<_>>() {
                let moves = game.moves_from(origin, 2000);
                if moves.len() < 2000 {
                    let listed: HashSet<_> = moves
                        .iter()
                        .map(|mv| after(&game, mv.path()).unwrap().position)
                        .collect();
                    assert_eq!(
                        listed,
                        judged_results(&game, origin),
                        "{:?} from {origin}",
                        game.rules()
                    );
                    swaps += moves.iter().filter(|mv| !mv.swaps().is_empty()).count();
                }
            }
            if !game.is_over() {
                random_turn(&mut game, &mut rng);
            }
        }
    }
    assert!(
        swaps > 5 * seed_count(1, 6) as usize,
        "the games must try swaps: {swaps}"
    );
}

#[test]
fn left_out_landings_are_the_first_shortest_chain() {
    let mut rng = Rng::with_seed(4);
    let mut long_chains = 0;
    for _ in 0..300 {
        let game = random_game(&mut rng);
        let moves = game
            .movable_pieces()
            .flat_map(|origin| game.moves_from(origin, 200));
        for listed in moves.filter(Move::is_plain) {
            let filled = game.judge(None, &[listed.start(), listed.end()]).unwrap();
            assert_eq!(filled, listed, "{:?}", game.rules());
            long_chains += usize::from(listed.path().len() > 4);
        }
    }
    assert!(long_chains > 500);
}

#[test]
fn pieces_are_conserved() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let mut game = random_game(&mut rng);
        let census = |game: &Game| {
            let taken: usize = Colour::ALL.iter().map(|&colour| game.taken(colour)).sum();
            (
                Colour::ALL.map(|colour| game.position.of(colour).len()),
                game.position.occupied().len() + taken,
            )
        };
        let start = census(&game);
        while !game.is_over() && game.turns < 30 {
            random_turn(&mut game, &mut rng);
            assert_eq!(census(&game), start, "{:?}", game.rules());
            assert!(game.is_capture() || game.taken == [0; 8]);
        }
    }
}

#[test]
fn a_rotated_game_gets_the_same_verdict() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..seed_count(20, 60) {
        let mut game = random_game(&mut rng);
        let sixths = rng.u8(1..6);
        let turn = |path: &[Hole]| {
            path.iter()
                .map(|hole| hole.rotated(sixths))
                .collect::<Vec<_>>()
        };
        let mut seating = game.seating().clone();
        seating
            .seats
            .iter_mut()
            .for_each(|seat| seat.point = seat.point.map(|point| point.rotated(sixths)));
        let pieces: Vec<_> = game
            .pieces()
            .map(|(hole, piece)| (piece, hole.rotated(sixths)))
            .collect();
        let mut twin = Game::set_up(*game.rules(), seating, Some(&pieces), None).unwrap();
        let holes: Vec<Hole> = game.rules().board().holes().collect();
        while !game.is_over() && game.turns < 20 {
            for origin in game.movable_pieces() {
                let doubtful = [origin, *rng.choice(&holes).unwrap()];
                assert_eq!(
                    after(&game, &doubtful).is_ok(),
                    after(&twin, &turn(&doubtful)).is_ok()
                );
            }
            let path = turn(&random_turn(&mut game, &mut rng));
            twin.take(None, path_or_pass(&path)).unwrap();
            assert_eq!(
                (game.to_move(), game.round(), &game.places),
                (twin.to_move(), twin.round(), &twin.places)
            );
            assert!(
                game.pieces().all(
                    |(hole, piece)| twin.position.piece_at(hole.rotated(sixths)) == Some(piece)
                )
            );
        }
    }
}

#[test]
fn the_fast_path_takes_exactly_the_plain_moves_of_the_first_colour() {
    let mut rng = Rng::with_seed(5);
    let seeds = seed_count(100, 300);
    let mut taken = 0;
    for _ in 0..seeds {
        let game = random_game(&mut rng);
        let state = |game: Game| (game.position, game.due, game.turns, game.round, game.places);
        for origin in game.movable_pieces() {
            let mut path = vec![origin];
            for _ in 0..4 {
                let direction = Direction::ALL[rng.usize(..6)];
                let ahead = [0, 1, 1, 1, 3][rng.usize(..5)];
                path.extend(path[path.len() - 1].ray(direction).nth(ahead));
                let judged = game.judge(None, &path).ok();
                let plain = judged.filter(|mv| mv.is_plain() && mv.piece() == game.to_move());
                let mut played = game.clone();
                assert_eq!(
                    played.take_plain(None, &path),
                    plain
                        .as_ref()
                        .and_then(|mv| Some((mv.piece()?, mv.path().len() > path.len())))
                );
                let expected = plain.map_or(game.clone(), |_| after(&game, &path).unwrap());
                taken += u64::from(expected.turns > game.turns);
                assert_eq!(state(played), state(expected));
            }
        }
    }
    assert!(3 * taken > 5 * seeds, "{taken}");
}

#[test]
fn targets_are_the_ends_of_the_plain_moves() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let game = random_game(&mut rng);
        for origin in game.movable_pieces() {
            let piece = game.position.piece_at(origin).flatten();
            if let Some(colour) = piece.filter(|_| game.swappable(piece).is_empty()) {
                let listed = game.moves_from(origin, usize::MAX);
                let targets = game
                    .move_limits(colour)
                    .targets(origin, game.position.occupied);
                assert_eq!(targets, listed.iter().map(Move::end).collect());
            }
        }
    }
}
