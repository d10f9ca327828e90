//! `check`: summaries, reports and JSON.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn summaries_of_finished_games() {
    assert_snapshot!(run("check fixtures/games"));
}

#[test]
fn short_format() {
    assert_snapshot!(run(
        "validate --format short fixtures/ladder.ccn fixtures/faults/no-piece.ccn"
    ));
}

#[test]
fn json_format() {
    assert_snapshot!(run(
        "check --format json fixtures/games/capture.ccn fixtures/faults/nothing-to-hop.ccn"
    ));
}

#[test]
fn a_jammed_home_is_pointed_out() {
    assert_snapshot!(run("check fixtures/jammed.ccn"));
}

#[test]
fn a_move_from_the_middle_of_a_game() {
    assert_snapshot!(pipe("check", "R: a5-c5-e3\n"));
}

#[test]
fn every_syntax_error_comes_in_one_run() {
    assert_snapshot!(pipe(
        "check --format short",
        "1. R: d6e7\nG: n12-\n2. R: b6-d6\nG: n1o-m10\n3. R: c7\n"
    ));
}

#[test]
fn the_replay_stops_at_the_first_illegal_move() {
    let found = verdict("R: d6-f8\nG: n12-k9\nR: f8-g9\n");
    assert_eq!(
        (codes(&found), &found["turns"]),
        (vec!["nothing-to-hop"], &0.into())
    );
}

#[test]
fn help_names_the_ruling_or_the_coordinates() {
    let fast = text_of("fixtures/games/fast.ccn");
    pipe("check --rules hop=short", &fast).exits(1, "legal with hop=long");
    let rows = pipe("convert --to ccn --to-coords rows", &fast)
        .ok()
        .replace("[Coords \"rows\"]\n", "");
    pipe("check", &rows).exits(1, "--coords rows");
    pipe("check --coords rows", &rows).ok();
}

#[test]
fn quiet_says_nothing_of_valid_games() {
    assert_eq!(
        run("check --quiet fixtures/games").to_string(),
        "-- exit status 0\n"
    );
}

#[test]
fn strict_refuses_what_reading_forgives() {
    run("check --strict fixtures/ladder.ccn").ok();
    run("check --strict fixtures/opening.ccn").exits(1, "a5-c5-e5-e3");
    pipe("check --strict", "Hi Bo\n1. R: d6-e7\n").exits(1, "error[prose]");
    pipe("check --strict", "2. R: d6-e7\n").exits(1, "error[wrong-round]");
}

#[test]
fn one_game_of_many() {
    let games = run("check --format json --game 3 fixtures/format-1/every-tag.ccn").json_lines();
    assert_eq!(
        games.iter().map(|game| &game["game"]).collect::<Vec<_>>(),
        [3]
    );
    run("check --game 9 fixtures/format-1/every-tag.ccn").exits(2, "it holds 4 games");
}

#[test]
fn bad_usage() {
    assert_snapshot!(run("check --rules ruling-c fixtures/ladder.ccn"));
}

#[test]
fn a_route_through_a_closed_point_names_the_landing() {
    let game = "[Position \"R: a5 b5 b6 c5 c6 c7 i6 d5 d6 d7; G: q13 p12 p13 o11 o12 o13 n10 n11 j6 k7\"]\nR: i6-k8\n";
    pipe("check", game).ok();
    pipe("check --rules unused-points=filled", game).exits(1, "the way there is by k6");
}

#[test]
fn a_thread_has_its_subject_dates_and_senders() {
    assert_snapshot!(run("check --game 5 fixtures/league.mbox"));
}

#[test]
fn messages_that_fail_one_by_one_may_be_a_thread() {
    let mail = |from, turn| format!("From: {from}@example.org\nSubject: Game\n\n{turn}\n");
    let dir = ScratchDir::with("game/1.eml", mail("ana", "1. R: d6-e7"));
    dir.write("game/2.eml", mail("bo", "1. G: n12-m11"));
    dir.write("game/3.eml", mail("ana", "2. R: e7-f8"));
    dir.run("check game").exits(1, "`--thread`");
    assert_eq!(dir.run("check --thread game").err, "");
}

#[test]
fn left_out_mail_is_counted() {
    let mailbox = text_of("fixtures/league.mbox").replacen(
        "Message-ID: <4.3@",
        "X-Mozilla-Status: 0009\nMessage-ID: <4.3@",
        1,
    );
    assert!(
        pipe("check", &mailbox)
            .ok()
            .contains("left out  1 deleted mail\n")
    );
    assert_eq!(verdicts(&mailbox)[3]["left_out"]["deleted"], 1);
    for command in ["check --format short", "list", "stats", "convert --to ccn"] {
        pipe(command, &mailbox).exits(0, "left out 1 deleted mail\n");
    }
}

#[test]
fn side_lines_are_counted() {
    let game = "1. R: d6-e7 (1. R: d6-e6 G: n12-m11 (1. G: n11-m11)) G: n12-m11\n";
    assert_eq!(verdict(game)["lines"], 2);
    assert!(pipe("check", game).ok().contains("2 side lines"));
    assert_eq!(verdict("1. R: d6-e7 (a comment)")["lines"], 0);
}

#[test]
fn a_third_repetition_draws_only_under_its_ruling() {
    let moves = "d6-e7 n12-m11 e7-d6 m11-n12\n".repeat(2);
    let drawn = format!("[Rules \"repetition=draw\"]\n[Result \"draw\"]\n{moves}");
    insta::assert_snapshot!(pipe("check", &drawn));
    pipe("check", drawn + "d6-e7\n").exits(1, "stood for the third time in round 4");
    assert_eq!(verdict(moves)["over"], false);
}
