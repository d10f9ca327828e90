//! `convert --to positions`.

use super::field_of_each;
use crate::harness::*;
use serde_json::json;

#[test]
fn a_line_for_each_turn() {
    let game = "1. R: c5-e5 G: n10-m10 2. R: e5-e4 G: n11-m11 3. R: a5-e3 G: resign";
    let run = pipe("convert --to positions", game);
    let start = "R".repeat(10) + &".".repeat(101) + &"G".repeat(10);
    assert_eq!(
        run.json_lines()[0],
        json!({"game": 1, "turn": 1, "by": "R", "board": start, "move": "c5-e5", "place": 1})
    );
    assert_eq!(
        field_of_each(&run, "move"),
        json!([
            "c5-e5",
            "n10-m10",
            "e5-e4",
            "n11-m11",
            "a5-c5-e5-e3",
            "resign"
        ])
    );
    assert_eq!(field_of_each(&run, "place"), json!([1, 2, 1, 2, 1, 2]));
}

#[test]
fn each_board_is_the_last_with_its_move_made() {
    for (file, holes) in [("fast", 121), ("diamond", 73)] {
        let line = format!("convert --to positions --to-coords index fixtures/games/{file}.ccn");
        let turns = run(&line).json_lines();
        assert!(turns.len() > 50);
        for pair in turns.windows(2) {
            let text = |at: usize, field: &str| pair[at][field].as_str().unwrap();
            let path: Vec<usize> = text(0, "move").split('-').flat_map(str::parse).collect();
            let mut board = text(0, "board").as_bytes().to_vec();
            assert_eq!(
                (board.len(), board[path[0]]),
                (holes, text(0, "by").as_bytes()[0])
            );
            board.swap(path[0], path[path.len() - 1]);
            assert_eq!(board, text(1, "board").as_bytes());
        }
    }
}

#[test]
fn games_are_numbered_on_through_the_files() {
    let dir = ScratchDir::with("a.ccn", "1. R: d6-e7\n[CCN \"1\"]\n1. R: d6-e6\n");
    dir.write("b.ccn", "[Coords \"rows\"]\n1. R: d1-e5\n");
    let run = dir.run("convert --to positions a.ccn b.ccn");
    assert_eq!(field_of_each(&run, "game"), json!([1, 2, 3]));
    assert_eq!(
        field_of_each(&run, "move"),
        json!(["d6-e7", "d6-e6", "d5-e5"])
    );
    assert_eq!(field_of_each(&run, "place"), json!([null, null, null]));
}

#[test]
fn an_invalid_game_gives_none() {
    let dir = ScratchDir::with("a.ccn", "1. R: d6-e7 G: n12-k9\n[CCN \"1\"]\n1. R: d6-e6\n");
    let run = dir.run("convert --to positions a.ccn").exits(1, "game 1");
    assert_eq!(field_of_each(&run, "game"), json!([2]));
    dir.run("convert --to positions a.ccn -o a.jsonl")
        .exits(1, "--status playing,over");
    assert!(!dir.path("a.jsonl").exists());
    dir.run("convert --to positions a.ccn -o a.jsonl --status playing,over")
        .ok();
    assert_eq!(dir.read("a.jsonl"), run.out);
    dir.run("convert --to positions a.ccn -o a.ccn --force")
        .exits(2, "would overwrite the input");
}

#[test]
fn captures_pieces_have_no_colour() {
    let first = &run("convert --to positions fixtures/games/capture.ccn").json_lines()[0];
    let board = first["board"].as_str().unwrap();
    assert_eq!((board.matches('X').count(), &board[60..61]), (60, "."));
}
