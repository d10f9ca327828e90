//! `analyse`. The searches themselves are tested beside their code.

use crate::harness::*;
use serde_json::json;

/// Red needs three moves, and Green four.
const ENDGAME: &str = "[Red \"Ana\"]\n\
    [Position \"R: k10 n10 n11 n12 o11 o12 o13 p12 p13 q13; G: h9 d5 d6 d7 c5 c6 c7 b5 b6 a5\"]\n";

fn analyse(options: &str, input: impl AsRef<[u8]>) -> Run {
    pipe(&format!("analyse --effort quick {options}"), input)
}

#[test]
fn a_position_in_words() {
    insta::assert_snapshot!(analyse("fixtures/games/standard.ccn --at 30 --verbose", ""));
}

#[test]
fn an_endgame_is_exact() {
    let found = analyse("--format json", ENDGAME).json_lines().remove(0);
    let line = json!(["k10-l11", "l11-m12", "m12-n13"]);
    let red = json!({
        "moves": 3, "exact": true, "line": line, "caveat": null, "with_blockers": null,
    });
    assert_eq!((&found["turn"], &found["to_go"]["R"]), (&json!(0), &red));
    assert_eq!(found["to_go"]["G"]["moves"], 4);
    assert_eq!(found["best"][0]["move"], "k10-l11");
    assert_eq!(found["best"][0]["to_go"]["moves"], 2);
    let said = analyse("", ENDGAME).ok();
    assert!(
        said.contains("Red (Ana) is 1 move ahead of Green."),
        "{said}"
    );
}

#[test]
fn lines_are_in_the_names_of_the_record() {
    let renamed = pipe("convert --to ccn --to-coords rhombus", ENDGAME).ok();
    let found = analyse("--format json", &renamed).json_lines().remove(0);
    let first = found["to_go"]["R"]["line"][0].as_str().unwrap();
    assert_eq!(first, "f6-g6");
    assert_eq!(verdict(format!("{renamed}R: {first}\n"))["valid"], true);
}

#[test]
fn a_jam_is_said_to_mislead() {
    let said = analyse("fixtures/jammed.ccn", "").ok();
    assert!(
        said.contains("is all that keeps it from finishing"),
        "{said}"
    );
    assert!(said.contains("others hem it in at q13"), "{said}");
    let said = analyse("fixtures/faults/unfillable-home.ccn", "").ok();
    assert!(said.contains("keep it from ever finishing"), "{said}");
    assert!(!said.contains("Orange:"), "{said}");
}

#[test]
fn under_ruling_a_the_order_counts_blockers_as_filling() {
    let game = "[Rules \"ruling-a\"]\n[First \"G\"]\n[Position \"\
        R: a5 n10 n11 n12 m13 o11 o12 o13 p12 p13; G: q13 b5 b6 c5 c6 c7 d5 d6 d7 h8\"]\n";
    let found = analyse("--format json", game).json_lines().remove(0);
    assert_eq!(found["to_go"]["R"]["with_blockers"], 1);
    let first = json!({ "side": "R", "moves": 1, "exact": false });
    assert_eq!(found["order"][0], first);
    let said = analyse("", game).ok();
    assert!(said.contains("Red seems 3 moves ahead of Green"), "{said}");
    let said = analyse("fixtures/games/ruling-a.ccn --at 55", "").ok();
    assert!(said.contains("need only 1 move."), "{said}");
}

#[test]
fn a_side_counts_its_slowest_player_and_a_player_all_their_colours() {
    // The nearer the end, the shorter the search.
    let later = quick_or_thorough(45, 24);
    for (file, is_team, round) in [("six-in-teams", true, 24), ("two-sets-each", false, later)] {
        let options = format!("fixtures/games/{file}.ccn --at {round} --format json");
        let found = analyse(&options, "").json_lines().remove(0);
        for side in found["order"].as_array().unwrap() {
            let colours = side["side"].as_str().unwrap().split('+');
            let each = colours.map(|colour| found["to_go"][colour]["moves"].as_u64().unwrap());
            let expected = if is_team {
                each.max()
            } else {
                Some(each.sum())
            };
            assert_eq!(side["moves"].as_u64(), expected);
        }
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let game = quick_or_thorough(
        "fixtures/games/standard.ccn --at 50",
        "fixtures/opening.ccn",
    );
    let [one, three] = [1, 3].map(|jobs| analyse(&format!("{game} -j {jobs}"), ""));
    assert_eq!(one.ok(), three.ok());
}

#[test]
fn capture_is_no_race() {
    let file = "fixtures/games/capture.ccn";
    insta::assert_snapshot!(analyse(&format!("{file} --turn 12"), ""));
    let said = analyse(&format!("{file} --review"), "").ok();
    assert!(said.contains("Capture is no race"), "{said}");
}

#[test]
fn a_review_names_the_move_that_lost() {
    let game = format!("{ENDGAME}1. R: k10-j9 G: h9-g9\n2. R: j9-k10 G: g9-f9\n3. R: resign\n");
    insta::assert_snapshot!(analyse("--review", &game));
    let found = analyse("--review --format json", &game)
        .json_lines()
        .remove(0);
    let loss = json!({
        "turn": 1, "round": 1, "by": "R", "move": "k10-j9",
        "cost": 2.0, "certain": true, "better": "k10-l11",
    });
    assert_eq!(found["losses"], json!([loss]));
    assert_eq!(found["chart"][5]["to_go"]["R"], json!(null));
}

#[test]
fn annotating_keeps_the_game_and_adds_nothing_twice() {
    let game = format!("{ENDGAME}1. R: k10-j9 {{hasty}} G: h9-g9\n");
    let once = analyse("--annotate", &game).ok();
    assert!(once.contains("k10-j9? {hasty}"), "{once}");
    assert!(once.contains("(1. R: k10-l11 {saves 2 moves})"), "{once}");
    let found = verdict(&once);
    assert_eq!(
        (game_state(&found), codes(&found)),
        (game_state(&verdict(&game)), vec![])
    );
    assert_eq!(analyse("--annotate", &once).ok(), once);
}

#[test]
fn annotating_in_place_keeps_the_rest_of_the_file() {
    let game = format!("Dear Bo,\n{ENDGAME}red k10-j9\ngreen h9-g9\n");
    let dir = ScratchDir::with("game.txt", &game);
    let line = "analyse game.txt --annotate --write --effort quick";
    assert_eq!(dir.run(line).ok(), "game.txt: 1 turn annotated\n");
    let once = dir.read("game.txt");
    assert!(
        once.contains("Dear Bo,") && once.contains("green h9-g9"),
        "{once}"
    );
    assert_eq!(verdict(&once)["lines"], 1);
    dir.run(line).ok();
    assert_eq!(dir.read("game.txt"), once);
}

#[test]
fn an_invalid_game_is_analysed_up_to_its_error() {
    let game = format!("{ENDGAME}1. R: k10-l11 G: h9-f9\n");
    for options in ["", "--review"] {
        let run = analyse(options, &game).exits(1, "before the error");
        assert!(run.out.contains("Moves to go"), "{run}");
    }
}

#[test]
fn a_hint_is_the_best_move_on_a_board() {
    let record = text_of("fixtures/ladder.ccn");
    let hint = pipe("hint --effort quick --side red", &record);
    let best = &pipe("analyse --effort quick --format json", &record).json_lines()[0]["best"][0];
    assert!(
        hint.out
            .contains(&format!("hint: {} (", best["move"].as_str().unwrap()))
    );
    insta::assert_snapshot!(hint);
    assert!(
        run("hint fixtures/games/diamond.ccn")
            .ok()
            .ends_with("no move to suggest.\n")
    );
    assert_eq!(pipe("hint", "b5-e5").exits(1, "two-in-a-row").out, "");
}
