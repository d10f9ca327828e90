//! The search against a plain one, in positions that are hard for it, and in games with itself.

use super::*;
use crate::game::analysis::Effort;
use crate::game::board::Colour::{self, Green, Red};
use crate::game::board::{Hole, HoleSet};
use crate::game::play::tests::{game_with, random_game, seed_count};
use crate::game::play::{ColourGroups, TurnAction};
use fastrand::Rng;

const GREEN_IN_THE_MIDDLE: &str = "q13 f5 f6 f7 g6 g7 h6 h7 h8 i7";

fn analyser(game: &Game) -> Analyser<'static> {
    Analyser::new(game, Effort::Quick, 1)
}

fn best(analyser: &Analyser<'_>, game: &Game, nodes: u64, earlier: &[u64]) -> RankedTurn {
    let request = SearchRequest {
        earlier,
        ..SearchRequest::new(nodes)
    };
    analyser.search(game, request).turns.swap_remove(0)
}

fn best_path(game: &Game) -> String {
    best(&analyser(game), game, 2_000, &[])
        .mv
        .unwrap()
        .to_string()
}

/// The game after the search has played every side, for at most so many turns.
fn played_out(mut game: Game, nodes: u64, turns: usize) -> Game {
    let analyser = analyser(&game);
    let mut earlier = Vec::new();
    while !game.is_over() && earlier.len() < turns {
        let turn = best(&analyser, &game, nodes, &earlier);
        earlier.push(game.position_hash());
        let action = turn
            .mv
            .as_ref()
            .map_or(TurnAction::Pass, |mv| TurnAction::Path(mv.path()));
        game.take(None, action).unwrap();
    }
    game
}

/// Whether Red wins within so many turns, by trying every legal move that could still be in time.
fn red_wins(game: &Game, turns: usize) -> bool {
    let is_red_to_move = game.to_move() == Some(Red);
    let own_turns = (turns + usize::from(is_red_to_move)) / 2;
    let is_late =
        (game.home_holes(Red) - game.position().of(Red) - game.blockers(Red)).len() > own_turns;
    if game.is_over() || turns == 0 || is_late {
        return game
            .places()
            .first()
            .is_some_and(|place| place.colours() == [Red]);
    }
    let mut outcomes = game.legal_moves().into_iter().map(|mv| {
        let mut after = game.clone();
        after.play_move(&mv).unwrap();
        red_wins(&after, turns - 1)
    });
    if is_red_to_move {
        outcomes.any(|wins| wins)
    } else {
        outcomes.all(|wins| wins)
    }
}

/// Red with up to three pieces to bring home, and some of Green's close enough to get in the way.
fn random_ending(rules: &str, rng: &mut Rng) -> Game {
    let start = game_with(rules, 2, &[]);
    let board = start.rules().board();
    let mut shuffled = |holes: HoleSet| {
        let mut holes: Vec<Hole> = holes.iter(board).collect();
        rng.shuffle(&mut holes);
        holes
    };
    let near = board
        .holes()
        .filter(|hole| matches!(hole.coordinates(), (12..=13, 8..=14)));
    let (home, near, far) = (
        shuffled(start.home_holes(Red)),
        shuffled(near.collect()),
        shuffled(start.home_holes(Green)),
    );
    let (away, meddlers, blockers) = (
        rng.usize(1..=3),
        rng.usize(1..=2),
        usize::from(rng.u8(..4) == 0),
    );
    let red = home[away..].iter().chain(&near[..away]);
    let green = home[..blockers]
        .iter()
        .chain(&near[away..away + meddlers])
        .chain(&far)
        .take(10);
    let pieces: Vec<_> = red
        .map(|&hole| (Some(Red), hole))
        .chain(green.map(|&hole| (Some(Green), hole)))
        .collect();
    Game::set_up(*start.rules(), start.seating().clone(), Some(&pieces), None).unwrap()
}

#[test]
fn every_forced_win_in_three_moves_is_found() {
    let mut rng = Rng::with_seed(1);
    let mut wins = [0; 3];
    for rules in [
        "standard",
        "basic",
        "ruling-a",
        "ruling-b",
        "blocked=swap-when-full",
        "fast",
    ] {
        let analyser = analyser(&game_with(rules, 2, &[]));
        for _ in 0..seed_count(8, 25) {
            let game = random_ending(rules, &mut rng);
            let soonest = [1, 3, 5].into_iter().find(|&turns| red_wins(&game, turns));
            let request = SearchRequest {
                depth: 1,
                ..SearchRequest::new(analyser.usual_nodes())
            };
            let Some(found) = analyser.search(&game, request).turns.pop() else {
                continue;
            };
            assert_eq!(
                found.proved_win(),
                soonest,
                "{rules}: {:?}",
                Vec::from_iter(game.pieces())
            );
            if let Some(turns) = soonest {
                let mut after = game.clone();
                after.play_move(&found.mv.unwrap()).unwrap();
                assert!(red_wins(&after, turns - 1));
                wins[turns / 2] += 1;
            }
        }
    }
    assert!(
        wins[1..].iter().all(|&count| count >= seed_count(2, 8)),
        "{wins:?}"
    );
}

#[test]
fn it_fills_its_home_in_order_to_swap() {
    let red = "m11 n10 n12 n13 o11 o12 o13 p12 p13 n11";
    let game = game_with(
        "blocked=swap-when-full",
        2,
        &[(Red, red), (Green, GREEN_IN_THE_MIDDLE)],
    );
    let end = played_out(game, 2_000, 20);
    assert_eq!(end.places()[0].colours(), [Red]);
}

#[test]
fn it_leaves_a_rival_a_way_out_of_its_home() {
    let red = "m10 m11 n10 n12 n13 o11 o12 o13 p12 p13";
    let game = game_with("standard", 2, &[(Red, red), (Green, GREEN_IN_THE_MIDDLE)]);
    assert!(!["m10-n11", "m11-n11"].contains(&&*best_path(&game)));
    assert_eq!(played_out(game, 500, 60).places()[0].colours(), [Red]);
}

#[test]
fn it_does_not_build_the_rival_a_ladder() {
    // From h8, Red would give the piece at i9 a way over it, f6 and d5, to c5.
    let moved = [
        (Red, "g8 f6 d5 e13 e12 e11 e10 f13 f12 f11"),
        (Green, "i9 m5 m6 m7 m8 l5 l6 l7 k5 k6"),
    ];
    assert_ne!(best_path(&game_with("standard", 2, &moved)), "g8-h8");
}

#[test]
fn it_avoids_an_earlier_position_unless_that_draws_a_lost_game() {
    let behind = (Red, "c5 c6 c7 d5 d6 d7 d8 e6 e7 e8");
    let ahead = (Green, "g6 g7 g8 f6 f7 f8 h7 h8 h9 i9");
    for (rules, repeats) in [("standard", false), ("repetition=draw", true)] {
        let game = game_with(rules, 2, &[behind, ahead]);
        let analyser = analyser(&game);
        let first = best(&analyser, &game, 500, &[]).mv.unwrap();
        let mut after = game.clone();
        after.play_move(&first).unwrap();
        let second = best(&analyser, &game, 500, &[after.position_hash()])
            .mv
            .unwrap();
        assert_eq!(first == second, repeats, "{rules}");
    }
}

#[test]
fn a_team_leads_by_its_slowest_player() {
    let moved = [
        (Red, "m10 n11 n12 n13 o11 o12 o13 p12 p13 q13"),
        (Green, "i9 a5 b5 b6 c5 c6 c7 d5 d6 d7"),
        (Colour::Orange, "k9 j5 k5 k6 l5 l6 l7 m5 m6 m7"),
        (Colour::Blue, "g9 e11 e12 e13 f11 f12 f13 g12 g13 h13"),
    ];
    let alone = game_with("standard", 4, &moved);
    let mut seating = alone.seating().clone();
    seating.groups =
        ColourGroups::Teams(vec![vec![Red, Green], vec![Colour::Orange, Colour::Blue]]);
    let pieces: Vec<_> = alone.pieces().map(|(hole, piece)| (piece, hole)).collect();
    let game = Game::set_up(*alone.rules(), seating, Some(&pieces), None).unwrap();
    // Green needs five moves, and the slower of the rivals three.
    assert_eq!(best(&analyser(&game), &game, 500, &[]).lead(), -2.5);
}

#[test]
fn nobody_has_passed_rivals_who_have_yet_to_start() {
    for colours in [2, 3, 4, 6] {
        let game = game_with("standard", colours, &[]);
        assert_eq!(best(&analyser(&game), &game, 3_000, &[]).to_go, None);
    }
}

#[test]
fn a_limit_in_positions_is_kept_and_gives_one_answer() {
    let game = game_with("standard", 2, &[]);
    let ranking = analyser(&game).search(&game, SearchRequest::new(3_000));
    let best = &ranking.turns[0];
    insta::assert_snapshot!(format!(
        "{} {:?} {} {}",
        best.mv.as_ref().unwrap(),
        best.lead(),
        ranking.depth,
        ranking.nodes
    ));
}

#[test]
fn in_capture_it_finds_the_best_result_of_an_ending() {
    /// The most that the player to move can gain on the other, by trying every chain.
    fn gain(game: &Game) -> i32 {
        let mut best = None;
        for origin in game.movable_pieces() {
            _ = game.visit_captures(origin, &mut |path, _| {
                let mut after = game.clone();
                after.take(None, TurnAction::Path(path)).unwrap();
                best = best.max(Some(path.len() as i32 - 1 - gain(&after)));
                std::ops::ControlFlow::Continue(())
            });
        }
        best.unwrap_or(0)
    }
    let start = game_with("capture", 2, &[]);
    let board = start.rules().board();
    let mut rng = Rng::with_seed(1);
    let mut wins = 0;
    for _ in 0..seed_count(5, 30) {
        let mut holes: Vec<Hole> = board
            .holes()
            .filter(|hole| hole.distance(board.centre()) < 3)
            .collect();
        rng.shuffle(&mut holes);
        let pieces: Vec<(Option<Colour>, Hole)> =
            holes[..6].iter().map(|&hole| (None, hole)).collect();
        let game =
            Game::set_up(*start.rules(), start.seating().clone(), Some(&pieces), None).unwrap();
        if gain(&game) > 0 {
            let end = played_out(game, 20_000, 10);
            assert!(end.taken(Red) > end.taken(Green));
            wins += 1;
        }
    }
    assert!(wins > 1);
}

#[test]
fn its_games_with_itself_end() {
    let mut rng = Rng::with_seed(1);
    let usual = [
        ("standard", 2),
        ("diamond", 3),
        ("fast ruling-b", 2),
        ("fifteen ruling-a", 2),
        ("capture", 3),
        ("standard", 6),
    ];
    for (rules, colours) in &usual[..seed_count(2, 6) as usize] {
        assert!(
            played_out(game_with(rules, *colours, &[]), 40, 150 * colours).is_over(),
            "{rules}"
        );
    }
    // Any table at all gets legal turns.
    for _ in 0..seed_count(10, 80) {
        played_out(random_game(&mut rng), 60, 4);
    }
}
