//! `end`, and `undo` of a result or back to a turn.

use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;

fn ladder() -> ScratchDir {
    ScratchDir::with("game.ccn", text_of("fixtures/ladder.ccn"))
}

#[test]
fn each_decision_ends_the_game() {
    let decisions = [
        "--draw",
        "--winner bo",
        "--winner R --by time",
        "--abandoned",
    ];
    let transcript = decisions.map(|decision| {
        let dir = ladder();
        let told = dir.run(&format!("end game.ccn {decision}")).ok();
        let found = verdict(dir.read("game.ccn"));
        assert_eq!(
            (&found["valid"], &found["over"]),
            (&json!(true), &json!(true))
        );
        dir.run("move game.ccn b5-b6").exits(1, "sternhalma undo");
        dir.run("end game.ccn --draw").exits(2, "already over");
        format!("{decision}\n{told}{}\n", dir.run("undo game.ccn").ok())
    });
    assert_snapshot!(transcript.concat());
}

#[test]
fn end_then_undo_gives_back_every_byte() {
    let layouts = [
        "d6-e7",
        "Hi Bo,\r\n\r\nd6-e7\r\n\r\nAna\r\n",
        "[Red \"Ana\"] 1. R: d6-e7 G: n12-m11\n",
        "Rules: fast\nd6-e7\n",
        "# ours\nturns:\n  - d6-e7 # first\nrules: fast\n",
        "{ccn: 1, turns: [d6-e7]}\n",
        "{\"turns\":[\"d6-e7\"]}\n",
        "{\n\t\"ccn\": 1,\n\t\"turns\": [\n\t\t\"d6-e7\"\n\t]\n}",
    ];
    for before in layouts {
        let dir = ScratchDir::with("game", before);
        dir.run("end game --winner green").ok();
        let found = verdict(dir.read("game"));
        assert_eq!(found["places"][0]["colours"], json!(["G"]), "{before}");
        dir.run("undo game").ok();
        assert_eq!(dir.read("game"), before);
    }
}

#[test]
fn a_result_goes_to_the_chosen_game_alone() {
    for games in [
        "1. R: d6-e7\n\n1. R: d6-e6\n\n1. R: d5-e5\n".to_owned(),
        "[Red \"Ana\"]\n1. R: d6-e7\n".repeat(3),
        "---\nturns: [d6-e7]\n".repeat(3),
    ] {
        let dir = ScratchDir::with("games", &games);
        dir.run("end games --draw --game 2").ok();
        let all = verdicts(dir.read("games"));
        let over: Vec<_> = all.iter().map(|game| &game["over"]).collect();
        assert_eq!(over, [false, true, false], "{games}");
    }
}

#[test]
fn places_in_order_and_decisions_that_cannot_be() {
    let dir = ScratchDir::with(
        "game.ccn",
        "[Seats \"R=N Y=SE B=SW\"]\n[Result \"*\"]\nY: resign\n",
    );
    for (decision, why) in [
        ("--winner yellow", "Yellow is 3rd"),
        ("--winner green", "no seat"),
        ("--winner bleu", "did you mean `Blue`"),
        ("--winner R --winner R", "named twice"),
        ("--draw --abandoned", "cannot be used with"),
        ("", "required"),
    ] {
        dir.run(&format!("end game.ccn {decision}")).exits(2, why);
    }
    dir.run("end game.ccn --winner B --winner R").ok();
    assert_eq!(
        dir.read("game.ccn"),
        "[Seats \"R=N Y=SE B=SW\"]\n[Result \"B R\"]\n[Termination \"adjudicated\"]\nY: resign\n"
    );
    ScratchDir::with("game.ccn", "d6-e7 n12-l10\n")
        .run("end game.ccn --draw")
        .exits(1, "no result was declared");
}

#[test]
fn undo_lifts_a_result_however_it_is_written() {
    for (before, after) in [
        ("[Result \"draw\"]\nd6-e7\n", "d6-e7\n"),
        ("Result: R\nTermination: time\nd6-e7\n", "d6-e7\n"),
        ("[Result \"draw\"]\nd6-e7\n[Result \"draw\"]\n", "d6-e7\n"),
        (
            "result:\n- red # why\ntermination: time\nturns: [d6-e7]\n",
            "# why\nturns: [d6-e7]\n",
        ),
        // A result that the board gave goes with the turn that gave it.
        ("[Result \"R\"]\nd6-e7\nG: resign\n", "d6-e7\n"),
    ] {
        let dir = ScratchDir::with("game", before);
        assert!(dir.run("undo game").ok().contains("took back the result"));
        assert_eq!(dir.read("game"), after);
    }
}

#[test]
fn undo_goes_back_to_a_turn() {
    let dir = ladder();
    dir.run("end game.ccn --draw").ok();
    dir.run("undo game.ccn --to 4R").exits(2, "no such turn");
    assert_snapshot!(dir.run("undo game.ccn --to 2R"));
    assert!(
        dir.read("game.ccn")
            .ends_with("2. R: b6-d6-f8 {a ladder}\n")
    );
    dir.run("undo game.ccn --to 2R")
        .exits(0, "nothing to take back");
    dir.run("undo game.ccn --to 0").ok();
    assert!(dir.read("game.ccn").ends_with("[Seats \"R=N G=S\"]\n"));
}

#[test]
fn undo_to_fits_every_typed_layout() {
    for file in files("fixtures/typed") {
        let dir = ScratchDir::with("game", std::fs::read(root().join(&file)).unwrap());
        dir.run("undo game --to 2R").ok();
        let found = verdict(dir.bytes("game"));
        assert_eq!(
            (&found["turns"], &found["valid"]),
            (&json!(3), &json!(true)),
            "{file}"
        );
    }
}

#[test]
fn adjudication_proposes_and_writes_only_when_told() {
    let finished = text_of("fixtures/games/fast.ccn");
    let dir = ScratchDir::with("game.ccn", &finished);
    (0..3).for_each(|_| drop(dir.run("undo game.ccn").ok()));
    let unfinished = dir.read("game.ccn");
    assert_snapshot!(dir.run("end game.ccn --adjudicate --effort quick"));
    assert_eq!(dir.read("game.ccn"), unfinished);
    dir.run("end game.ccn --adjudicate --effort quick --yes")
        .ok();
    let winner = |text: &str| verdict(text)["places"][0]["colours"].clone();
    assert_eq!(winner(&dir.read("game.ccn")), winner(&finished));
}

#[test]
fn capture_is_adjudicated_by_the_pieces_taken() {
    let dir = ScratchDir::with("game.ccn", "[Rules \"capture\"]\n[Seats \"R G\"]\n");
    dir.run("end game.ccn --adjudicate --yes")
        .exits(2, "no side is ahead");
    dir.run("move game.ccn i7-i9").ok();
    let told = dir.run("end game.ccn --adjudicate --yes").ok();
    assert!(
        told.contains("Red has taken 1 piece\n") && told.contains("[Result \"R G\"]"),
        "{told}"
    );
}

#[test]
fn a_refusal_says_how_to_go_on() {
    let dir = ScratchDir::with("won.ccn", text_of("fixtures/games/diamond.ccn"));
    dir.run("undo won.ccn --to 25").ok();
    dir.run("end won.ccn --draw")
        .exits(2, "--winner COLOUR` gives the next one");
    dir.write("game.ccn", "d6-e7\n(if n12-m11 b6-f8)\n");
    dir.run("move game.ccn n12-m11 --if 'c7-e9 n10-m10'")
        .exits(1, "answered at once by the prepared 2. R: b6-d6-f8");
    dir.run("move game.ccn n10-m10").ok();
    dir.run("undo game.ccn").exits(0, "--if 'n12-m11 b6-d6-f8'");
}
