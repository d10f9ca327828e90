//! Moves to go against a plain search, and everything proposed against the judge.

use super::*;
use crate::game::board::Colour::{self, Green, Red};
use crate::game::board::HoleSet;
use crate::game::play::tests::{alone, game_with, holes, random_game, random_turn, seed_count};
use crate::game::play::{Game, TurnAction};
use fastrand::Rng;
use foldhash::HashSet;

const AWAY: (Colour, &str) = (Green, "e1 e2 e3 e4 f2 f3 f4 g3 g4 h4");

fn analyser(game: &Game, effort: Effort) -> Analyser<'static> {
    Analyser::new(game, effort, 1)
}

fn is_thorough() -> bool {
    seed_count(0, 1) == 1
}

fn red_to_go(analyser: &Analyser<'_>, game: &Game) -> MovesToGo {
    let route = analyser.route(game, Red, analyser.budget.wide_beam);
    route.unwrap().count()
}

/// Red's fewest moves, by a breadth-first search with no table and no heuristic.
fn true_minimum(game: &Game) -> usize {
    let limits = game.move_limits(Red);
    let board = game.rules().board();
    let mut level = vec![game.position().of(Red)];
    let mut seen: HashSet<HoleSet> = level.iter().copied().collect();
    let mut moves = 0;
    while !seen.contains(&limits.home) {
        for pieces in std::mem::take(&mut level) {
            pieces.for_each(board, |from| {
                limits.targets(from, pieces).for_each(board, |to| {
                    let after = pieces.without(from).with(to);
                    level.extend(seen.insert(after).then_some(after));
                });
            });
        }
        moves += 1;
    }
    moves
}

#[test]
fn the_opening_takes_the_twenty_seven_moves_that_bell_proved_least() {
    let game = game_with("basic", 2, &[]);
    let found = red_to_go(&analyser(&game, Effort::Quick), &game);
    assert!(found.moves >= 27 && !found.exact);
    if is_thorough() {
        let found = red_to_go(&analyser(&game, Effort::Normal), &game);
        assert_eq!((found.moves, found.exact), (27, false));
    }
}

#[test]
fn endgames_get_their_true_minimum() {
    let endgames = [
        "m9 n10 n11 n12 o11 o12 o13 p12 p13 q13",
        "l9 m12 n10 n11 n13 o11 o12 o13 p12 p13",
        "k9 l11 m11 n10 n13 o11 o12 o13 p12 q13",
        "j9 k11 n11 n12 o11 o12 o13 p12 p13 q13",
        "g7 n10 n11 n12 n13 o11 o12 o13 p12 p13",
        "h7 j10 n10 n12 n13 o11 o12 o13 p13 q13",
        "e7 m10 n10 n11 n13 o11 o13 p12 p13 q13",
    ];
    let minima = [3, 4, 4, 6, 8, 8, 10];
    let games = endgames.map(|pieces| game_with("standard", 2, &[(Red, pieces), AWAY]));
    let quick = analyser(&games[0], Effort::Quick);
    let mut normal = analyser(&games[0], Effort::Normal);
    if !is_thorough() {
        normal.budget.endgame_size = quick.budget.endgame_size;
    }
    for (game, least) in games.iter().zip(minima).take(seed_count(4, 7) as usize) {
        assert_eq!(true_minimum(game), least);
        let found = red_to_go(&normal, game);
        assert_eq!(found.moves, least);
        assert!(found.exact || least > 7);
        let guess = red_to_go(&quick, game);
        assert!(guess.moves == least || (guess.moves > least && !guess.exact));
    }
}

#[test]
fn every_line_and_move_passes_the_judge() {
    let mut rng = Rng::with_seed(1);
    let mut lines = 0;
    let mut moves = 0;
    let games = seed_count(12, 60);
    for _ in 0..games {
        let mut game = random_game(&mut rng);
        let mut analyser = analyser(&game, Effort::Quick);
        let budget = &mut analyser.budget;
        budget.endgame_size = 200;
        budget.wide_beam = 4;
        budget.narrow_beam = 2;
        budget.nodes = 200;
        for _ in 0..rng.usize(..6) {
            if !game.is_over() {
                random_turn(&mut game, &mut rng);
            }
        }
        for to_go in analyser.race(&game).colours {
            let Some(route) = to_go.route else { continue };
            let colour = to_go.colour;
            let mut solo = alone(&game, colour);
            for path in &route.paths {
                assert_eq!(solo.judge(None, path).unwrap().path(), path);
                solo.take(None, TurnAction::Path(path)).unwrap();
                solo = alone(&solo, colour);
            }
            assert!(solo.is_home(colour, false) || race::has_finished(&game, colour));
            lines += 1;
        }
        for rated in analyser.best_moves(&game, &[]).0 {
            let mut after = game.clone();
            for mv in [Some(rated.mv), rated.reply].into_iter().flatten() {
                after.play_move(&mv).unwrap();
                moves += 1;
            }
        }
    }
    assert!(lines > 2 * games / 3, "{lines} lines");
    assert!(moves > 20 * games / 3, "{moves} moves");
}

#[test]
fn a_piece_that_cannot_move_has_no_way_home() {
    let pieces = "e13 n10 n11 n12 o11 o12 o13 p12 p13 q13";
    let game = game_with("unused-points=through", 2, &[(Red, pieces), AWAY]);
    assert_eq!(analyser(&game, Effort::Quick).route(&game, Red, 10), None);
}

#[test]
fn rivals_in_the_home_are_a_caveat() {
    let caveat = |red, green| {
        let game = game_with("standard", 2, &[(Red, red), (Green, green)]);
        analyser(&game, Effort::Quick).race(&game).colours[0].caveat
    };
    let set = |names| holes(names).into_iter().collect();
    let nearly = "l11 n10 n11 n12 n13 o11 o12 o13 p12 p13";
    let blocker = "q13 b5 b6 c5 c6 c7 d5 d6 d7 d8";
    let jammed = Caveat::OnlyBlockersLeft(set("q13"));
    assert_eq!(caveat(nearly, blocker), Some(jammed));
    let farther = "l11 l10 n11 n12 n13 o11 o12 o13 p12 p13";
    assert_eq!(caveat(farther, blocker), Some(Caveat::Blockers(set("q13"))));
    assert_eq!(caveat(nearly, AWAY.1), None);
    let last = "l11 n10 n11 n12 o11 o12 o13 p12 p13 q13";
    let between = "m12 b5 b6 c5 c6 c7 d5 d6 d7 d8";
    assert_eq!(caveat(last, between), Some(Caveat::InTheWay(set("m12"))));
}
