//! Move counts against another program's, and seeded properties over random rulesets.

use super::*;
use crate::board::{Board, Coords, Direction, HoleName};
use crate::rules::Setting;
use fastrand::Rng;
use std::collections::HashSet;

/// A game under random rulings, from the opening or from a crowded position.
pub(crate) fn random_game(rng: &mut Rng) -> Game {
    loop {
        let changed = Setting::all().filter(|_| rng.u8(..5) == 0);
        let rules = changed.fold(Ruleset::default(), Ruleset::with);
        let (mut colours, mut points) = (Colour::ALL, Point::ALL);
        rng.shuffle(&mut colours);
        rng.shuffle(&mut points);
        let colours = &colours[..rng.usize(1..=6)];
        let seats = colours
            .iter()
            .zip(points)
            .map(|(&colour, point)| Seat {
                colour,
                point: Some(point),
            })
            .collect();
        let pairs = colours.chunks(2).map(<[Colour]>::to_vec).collect();
        let groups = match rng.u8(..4) {
            0 => Groups::Sets(pairs),
            1 => Groups::Teams(pairs),
            _ => Groups::None,
        };
        let seating = Seating { seats, groups };
        let pieces = (rules.game() == Kind::Chaos || (rules.game() == Kind::Race && rng.bool()))
            .then(|| {
                let board = rules.board();
                let homes: HoleSet = points[..colours.len()]
                    .iter()
                    .map(|point| rules.camp(point.opposite()))
                    .collect();
                let room = if rules.game() == Kind::Chaos {
                    board.hexagon()
                } else {
                    board.hexagon() | homes
                };
                let mut holes: Vec<Hole> = room.iter(board).collect();
                rng.shuffle(&mut holes);
                let owners = colours
                    .iter()
                    .flat_map(|&colour| vec![Some(colour); rules.camp(Point::N).len()]);
                owners.zip(holes).collect::<Vec<_>>()
            });
        if let Ok(game) = Game::set_up(rules, seating, pieces.as_deref(), None) {
            return game;
        }
    }
}

/// Takes a random legal turn, and gives its path; a pass has none.
pub(crate) fn random_turn(game: &mut Game, rng: &mut Rng) -> Vec<Hole> {
    let moves: Vec<Move> = game
        .movable()
        .flat_map(|origin| game.moves_from(origin, 40))
        .collect();
    let path = rng
        .choice(&moves)
        .map(|mv| mv.path().to_vec())
        .unwrap_or_default();
    let play = if path.is_empty() {
        Play::Pass
    } else {
        Play::Path(&path)
    };
    game.take(None, play).unwrap();
    path
}

fn after(game: &Game, path: &[Hole]) -> Result<Game, Illegal> {
    let mut game = game.clone();
    game.take(None, Play::Path(path))?;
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
    let rules = Ruleset::default().apply("basic").unwrap();
    for (players, counts) in [
        (2, [14, 196, 4760, 115_600]),
        (3, [14, 196, 2744, 66640]),
        (4, [14, 199, 2786, 39601]),
        (6, [14, 199, 2828, 40189]),
    ] {
        let seating = Seating {
            seats: Seating::usual_seats(&rules, players),
            groups: Groups::None,
        };
        let game = Game::set_up(rules, seating, None, None).unwrap();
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
    let (mut chains, mut seen) = (vec![vec![origin]], HashSet::new());
    while let Some(chain) = chains.pop() {
        let end = chain[chain.len() - 1];
        for to in Direction::ALL
            .into_iter()
            .flat_map(|direction| end.ray(direction).skip(1))
        {
            let (path, mut mv) = ([&chain[..], &[to]].concat(), Move::blank());
            let verdict = game.follow(game.due.unwrap(), &path, &mut mv);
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
    let (mut rng, mut swaps) = (Rng::with_seed(1), 0);
    for _ in 0..150 {
        let mut game = random_game(&mut rng);
        for _ in 0..2 {
            for origin in game.movable().collect::<Vec<_>>() {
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
    assert!(swaps > 30, "the games must try swaps: {swaps}");
}

#[test]
fn left_out_landings_are_the_first_shortest_chain() {
    let (mut rng, mut long_chains) = (Rng::with_seed(4), 0);
    for _ in 0..300 {
        let game = random_game(&mut rng);
        let moves = game
            .movable()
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
    for _ in 0..60 {
        let (mut game, sixths) = (random_game(&mut rng), rng.u8(1..6));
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
            for origin in game.movable() {
                let doubtful = [origin, *rng.choice(&holes).unwrap()];
                assert_eq!(
                    after(&game, &doubtful).is_ok(),
                    after(&twin, &turn(&doubtful)).is_ok()
                );
            }
            let path = turn(&random_turn(&mut game, &mut rng));
            let play = if path.is_empty() {
                Play::Pass
            } else {
                Play::Path(&path)
            };
            twin.take(None, play).unwrap();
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

fn hole(name: &str) -> Hole {
    let name = HoleName::parse(name).unwrap();
    Coords::Grid.hole(Board::Large, name).unwrap()
}

pub(crate) fn holes(names: &str) -> Vec<Hole> {
    names.split([' ', '-']).map(hole).collect()
}

/// A game with the usual seats, in which the colours of `moved` stand elsewhere than at the start.
pub(crate) fn game_with(rules: &str, colours: usize, moved: &[(Colour, &str)]) -> Game {
    let rules = Ruleset::default().apply(rules).unwrap();
    let seating = Seating {
        seats: Seating::usual_seats(&rules, colours),
        groups: Groups::None,
    };
    let opening = Game::set_up(rules, seating.clone(), None, None).unwrap();
    let mut pieces: Vec<_> = opening.pieces().map(|(at, piece)| (piece, at)).collect();
    for &(colour, names) in moved {
        pieces.retain(|&(piece, _)| piece != Some(colour));
        pieces.extend(holes(names).into_iter().map(|at| (Some(colour), at)));
    }
    Game::set_up(rules, seating, Some(&pieces), None).unwrap()
}

#[test]
fn the_quick_ways_pass_only_what_the_judge_does() {
    let (mut rng, mut passed) = (Rng::with_seed(5), 0);
    for _ in 0..300 {
        let game = random_game(&mut rng);
        for origin in game.movable() {
            let mut path = vec![origin];
            for _ in 0..4 {
                let direction = Direction::ALL[rng.usize(..6)];
                let ahead = [0, 1, 1, 1, 3][rng.usize(..5)];
                path.extend(path[path.len() - 1].ray(direction).nth(ahead));
                let (mut played, mut position) = (game.clone(), game.position);
                let taken = played.take(None, Play::Path(&path));
                let judged = game.judge(None, &path);
                judged.iter().for_each(|mv| position.apply(mv));
                passed += usize::from(taken.is_ok());
                assert_eq!(
                    (taken.map(|it| it.filled_in), played.position),
                    (judged.map(|mv| mv.path().len() > path.len()), position)
                );
            }
        }
    }
    assert!(passed > 1000, "{passed}");
}

#[test]
fn targets_are_the_ends_of_the_plain_moves() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let game = random_game(&mut rng);
        for origin in game.movable() {
            let piece = game.position.piece_at(origin).flatten();
            if let Some(colour) = piece.filter(|_| game.swappable(piece).is_empty()) {
                let listed = game.moves_from(origin, usize::MAX);
                let targets = game.course(colour).targets(origin, game.position.occupied);
                assert_eq!(targets, listed.iter().map(Move::end).collect());
            }
        }
    }
}

#[test]
fn a_move_is_refused_in_another_position() {
    let mut game = game_with("standard", 2, &[]);
    let stale = game.judge(None, &holes("d5-e5")).unwrap();
    for path in ["d8-e9", "n10-m10"] {
        let mv = game.judge(None, &holes(path)).unwrap();
        game.play_move(&mv).unwrap();
    }
    let fresh = game.judge(None, stale.path()).unwrap();
    assert_eq!(fresh, stale);
    assert_eq!(game.play_move(&stale), Err(OtherPosition));
    assert!(game.play_move(&fresh).is_ok());
    assert!(game.at_start().play_move(&stale).is_ok());
}

#[test]
fn a_game_may_start_at_any_round() {
    let mut game = game_with("passing=free", 2, &[]).starting_at(u32::MAX - 1);
    let rounds = [(); 5].map(|()| {
        game.take(None, Play::Pass).unwrap();
        u32::MAX - game.last_round()
    });
    assert_eq!(rounds, [1, 1, 0, 0, 0]);
    assert_eq!(game.at_start().round(), u32::MAX - 1);
}

#[test]
fn capture_hops_hold_every_legal_hop() {
    for rules in ["capture", "capture fast unused-points=filled"] {
        let (mut game, mut rng) = (game_with(rules, 2, &[]), Rng::with_seed(7));
        (0..12).for_each(|_| drop(random_turn(&mut game, &mut rng)));
        let occupied = game.position.occupied;
        let mut open = game.capture_hops();
        open.retain(|hop| occupied.contains(hop.from) && (hop.clear & occupied).is_empty());
        let open: HashSet<_> = open.iter().map(|hop| vec![hop.from, hop.to]).collect();
        let listed = game.legal_moves();
        assert_eq!(open, listed.iter().map(|mv| mv.path().to_vec()).collect());
    }
}

/// `game` with only the pieces of `colour` on the board, and its player to move.
pub(crate) fn alone(game: &Game, colour: Colour) -> Game {
    let mut alone = game.at_start();
    alone.position = game.position;
    let others = Colour::ALL.into_iter().filter(|&other| other != colour);
    others.for_each(|other| alone.position.clear(other));
    alone.due = game.player_of(colour);
    (alone.is_out, alone.places) = ([false; 8], Vec::new());
    alone
}
