//! Single cases of playing a turn.

use super::*;
use std::collections::HashSet;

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
    assert_eq!(game.play_move(&stale), None);
    assert!(game.play_move(&fresh).is_some());
    assert!(game.at_start().play_move(&stale).is_some());
}

#[test]
fn a_game_may_start_at_any_round() {
    let mut game = game_with("passing=free", 2, &[]).starting_at(u32::MAX - 1);
    let rounds = [(); 5].map(|()| {
        game.take(None, TurnAction::Pass).unwrap();
        u32::MAX - game.last_round()
    });
    assert_eq!(rounds, [1, 1, 0, 0, 0]);
    assert_eq!(game.at_start().round(), u32::MAX - 1);
}

#[test]
fn capture_hops_hold_every_legal_hop() {
    for rules in ["capture", "capture fast unused-points=filled"] {
        let mut game = game_with(rules, 2, &[]);
        let mut rng = Rng::with_seed(7);
        (0..12).for_each(|_| drop(random_turn(&mut game, &mut rng)));
        let occupied = game.position.occupied;
        let mut open = game.capture_hops();
        open.retain(|hop| occupied.contains(hop.from) && (hop.clear & occupied).is_empty());
        let open: HashSet<_> = open.iter().map(|hop| vec![hop.from, hop.to]).collect();
        let listed = game.legal_moves();
        assert_eq!(open, listed.iter().map(|mv| mv.path().to_vec()).collect());
    }
}
