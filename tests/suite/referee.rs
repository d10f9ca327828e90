//! `end`, lifting a result, `undo --to`, and going on from a position.

use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;

fn ladder() -> Desk {
    Desk::with("game.ccn", text_of("fixtures/ladder.ccn"))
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
        let desk = ladder();
        let told = desk.run(&format!("end game.ccn {decision}")).ok();
        let found = verdict(desk.read("game.ccn"));
        assert_eq!(
            (&found["valid"], &found["over"]),
            (&json!(true), &json!(true))
        );
        desk.run("move game.ccn b5-b6").fails(1, "sternhalma undo");
        desk.run("end game.ccn --draw").fails(2, "already over");
        format!("{decision}\n{told}{}\n", desk.run("undo game.ccn").ok())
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
        let desk = Desk::with("game", before);
        desk.run("end game --winner green").ok();
        let found = verdict(desk.read("game"));
        assert_eq!(found["places"][0]["colours"], json!(["G"]), "{before}");
        desk.run("undo game").ok();
        assert_eq!(desk.read("game"), before);
    }
}

#[test]
fn a_result_goes_to_the_chosen_game_alone() {
    for games in [
        "1. R: d6-e7\n\n1. R: d6-e6\n\n1. R: d5-e5\n".to_owned(),
        "[Red \"Ana\"]\n1. R: d6-e7\n".repeat(3),
        "---\nturns: [d6-e7]\n".repeat(3),
    ] {
        let desk = Desk::with("games", &games);
        desk.run("end games --draw --game 2").ok();
        let all = verdicts(desk.read("games"));
        let over: Vec<_> = all.iter().map(|game| &game["over"]).collect();
        assert_eq!(over, [false, true, false], "{games}");
    }
}

#[test]
fn places_in_order_and_decisions_that_cannot_be() {
    let desk = Desk::with(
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
        desk.run(&format!("end game.ccn {decision}")).fails(2, why);
    }
    desk.run("end game.ccn --winner B --winner R").ok();
    assert_eq!(
        desk.read("game.ccn"),
        "[Seats \"R=N Y=SE B=SW\"]\n[Result \"B R\"]\n[Termination \"adjudicated\"]\nY: resign\n"
    );
    Desk::with("game.ccn", "d6-e7 n12-l10\n")
        .run("end game.ccn --draw")
        .fails(1, "no result was declared");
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
        let desk = Desk::with("game", before);
        assert!(desk.run("undo game").ok().contains("took back the result"));
        assert_eq!(desk.read("game"), after);
    }
}

#[test]
fn undo_goes_back_to_a_turn() {
    let desk = ladder();
    desk.run("end game.ccn --draw").ok();
    desk.run("undo game.ccn --to 4R").fails(2, "no such turn");
    assert_snapshot!(desk.run("undo game.ccn --to 2R"));
    assert!(
        desk.read("game.ccn")
            .ends_with("2. R: b6-d6-f8 {a ladder}\n")
    );
    desk.run("undo game.ccn --to 2R")
        .fails(0, "nothing to take back");
    desk.run("undo game.ccn --to 0").ok();
    assert!(desk.read("game.ccn").ends_with("[Seats \"R=N G=S\"]\n"));
}

#[test]
fn undo_to_fits_every_typed_layout() {
    for file in files("fixtures/typed") {
        let desk = Desk::with("game", std::fs::read(root().join(&file)).unwrap());
        desk.run("undo game --to 2R").ok();
        let found = verdict(desk.bytes("game"));
        assert_eq!(
            (&found["turns"], &found["valid"]),
            (&json!(3), &json!(true)),
            "{file}"
        );
    }
}

#[test]
fn play_goes_on_from_another_record() {
    for (file, turn) in [("ladder", 3), ("games/diamond", 20), ("games/capture", 0)] {
        let record = run(&format!(
            "new - --position fixtures/{file}.ccn --turn {turn}"
        ))
        .ok();
        let [new, old] = [
            pipe("legal", &record),
            run(&format!("legal fixtures/{file}.ccn --turn {turn}")),
        ];
        assert_eq!(new.ok(), old.ok(), "{record}");
    }
    assert_snapshot!(run(
        "new - --position fixtures/ladder.ccn --at 2R --rules fast --name green=Cy"
    ));
}

#[test]
fn what_a_position_cannot_hold_is_kept_or_told() {
    let three = "[Seats \"R=N Y=SE B=SW\"]\nR: d6-e7 Y: resign\n";
    let resumed = verdict(pipe("new - --position -", three).ok());
    assert_eq!(
        (&resumed["next"], &resumed["position"]),
        (&json!("B"), &verdict(three)["position"])
    );
    assert_eq!(resumed["places"][0]["colours"], json!(["Y"]));
    pipe(
        "new - --position -",
        format!("[Rules \"resigned=remove\"]\n{three}"),
    )
    .fails(2, "left the board");
    run("new - --position fixtures/games/capture.ccn --turn 2").fails(0, "count starts again");
    run("new - --position fixtures/games/fast.ccn").fails(2, "over there");
    pipe("new - --position -", "d6-e7 n12-l10").fails(1, "nothing-to-hop");
    run("new - --at 2R").fails(2, "--position FILE");
    run("new - --position missing.ccn").fails(2, "cannot be read");
}

#[test]
fn a_typed_position_seats_its_colours_and_may_start_at_any_round() {
    let desk = Desk::new();
    let pieces = "O: e5 e6 e7 e8 e9 f5 f6 f7 f8 f9; B: l8 l9 l10 l11 l12 m9 m10 m11 m12 m13";
    desk.run(&format!("new game.ccn --position '{pieces}'"))
        .ok();
    desk.run("move game.ccn '12. f5-g5'").ok();
    let record = desk.read("game.ccn");
    assert!(
        record.contains("O=NE B=SW") && record.ends_with("12. O: f5-g5\n"),
        "{record}"
    );
    assert!(codes(&verdict(record)).is_empty());
    desk.run("new short.ccn --position 'R: e5; G: m9'")
        .fails(2, "piece");
}

#[test]
fn adjudication_proposes_and_writes_only_when_told() {
    let finished = text_of("fixtures/games/fast.ccn");
    let desk = Desk::with("game.ccn", &finished);
    (0..3).for_each(|_| drop(desk.run("undo game.ccn").ok()));
    let unfinished = desk.read("game.ccn");
    assert_snapshot!(desk.run("end game.ccn --adjudicate --effort quick"));
    assert_eq!(desk.read("game.ccn"), unfinished);
    desk.run("end game.ccn --adjudicate --effort quick --yes")
        .ok();
    let winner = |text: &str| verdict(text)["places"][0]["colours"].clone();
    assert_eq!(winner(&desk.read("game.ccn")), winner(&finished));
}

#[test]
fn capture_is_adjudicated_by_the_pieces_taken() {
    let desk = Desk::with("game.ccn", "[Rules \"capture\"]\n[Seats \"R G\"]\n");
    desk.run("end game.ccn --adjudicate --yes")
        .fails(2, "no side is ahead");
    desk.run("move game.ccn i7-i9").ok();
    let told = desk.run("end game.ccn --adjudicate --yes").ok();
    assert!(
        told.contains("Red has taken 1 piece\n") && told.contains("[Result \"R G\"]"),
        "{told}"
    );
}

#[test]
fn a_refusal_says_how_to_go_on() {
    let desk = Desk::with("won.ccn", text_of("fixtures/games/diamond.ccn"));
    desk.run("undo won.ccn --to 25").ok();
    desk.run("end won.ccn --draw")
        .fails(2, "--winner COLOUR` gives the next one");
    desk.write("game.ccn", "d6-e7\n(if n12-m11 b6-f8)\n");
    desk.run("move game.ccn n12-m11 --if 'c7-e9 n10-m10'")
        .fails(1, "answered at once by the prepared 2. R: b6-d6-f8");
    desk.run("move game.ccn n10-m10").ok();
    desk.run("undo game.ccn")
        .fails(0, "--if 'n12-m11 b6-d6-f8'");
}

#[test]
fn a_position_from_mail_keeps_the_senders_as_players() {
    let record = run("new - --position fixtures/mail/top-posted.mbox").ok();
    assert!(record.contains("[Red \"Ana\"]\n[Green \"Bo\"]"), "{record}");
}
