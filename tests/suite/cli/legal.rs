//! `legal`.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn legal_moves_go_farthest_first() {
    assert_snapshot!(run("legal fixtures/ladder.ccn"));
}

#[test]
fn legal_moves_of_one_piece() {
    assert_snapshot!(run("legal fixtures/ladder.ccn d5 --board"));
}

#[test]
fn capture_lists_single_hops() {
    let moves = run("legal --turn 6 fixtures/games/capture.ccn").ok();
    assert!(moves.lines().count() > 6 && moves.lines().all(|line| line.matches('-').count() == 1));
}

#[test]
fn every_move_listed_can_be_played() {
    let game = "[Coords \"rhombus\"]\n[Position \"R: a1 b1 a2 c1 b2 a3 d1 c2 a6 a7; G: i9 h9 i8 g9 h8 i7 f9 g8 h7 i6\"]\n";
    let listed = pipe("legal", game).exits(0, "no `rhombus` name").out;
    listed
        .lines()
        .for_each(|path| assert_eq!(replayed(format!("{game}R: {path}\n")).turns, 1, "{path}"));
}
