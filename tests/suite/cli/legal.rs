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

#[test]
fn json_has_an_object_for_each_line_of_text() {
    let game = "[Rules \"ruling-b passing=free\"]\n[Position \"R: m10 a5 b5 b6 c5 c6 c7 d5 d6 d7; G: n10 n11 n12 n13 o11 o12 o13 p12 p13 q13\"]\n";
    let objects = pipe("legal --format json", game).json_lines();
    let paths = objects
        .iter()
        .map(|object| object["move"].as_str().unwrap());
    assert!(paths.eq(pipe("legal", game).ok().lines()));
    let swap = serde_json::json!({
        "move": "m10-n10", "by": "R", "from": "m10", "to": "n10", "rows": 1,
        "swaps": [{ "from": "n10", "to": "m10" }], "captures": [],
    });
    assert!(objects.contains(&swap) && objects.last().unwrap()["move"] == "pass");
    let capture = &pipe("legal --format json - i7", "[Rules \"capture\"]\n").json_lines()[0];
    assert_eq!(capture["captures"], serde_json::json!(["i8"]));
}
