//! `fmt`.

use crate::harness::*;
use insta::assert_snapshot;

#[test]
fn a_typed_game_is_completed() {
    assert_snapshot!(run(
        "fmt fixtures/typed/names-as-labels.txt fixtures/typed/one-line-ends-only.txt"
    ));
}

#[test]
fn what_follows_an_illegal_move_stays_as_written() {
    let run = pipe("fmt", "d6-e7 n12-m11 b6-h10 p12-l10\n").exits(1, "no-route");
    assert!(
        run.out
            .ends_with("1. R: d6-e7\n   G: n12-m11\n   b6-h10\n   p12-l10\n"),
        "{run}"
    );
}

#[test]
fn it_is_idempotent_and_keeps_the_verdict() {
    let mut formatted = 0;
    for file in files("fixtures")
        .iter()
        .filter(|file| !file.contains("a-file-a-message") && !file.ends_with(".md"))
        .step_by(quick_or_thorough(5, 1))
    {
        let once = run(&format!("fmt {file}")).out;
        let mut before = run(&format!("check --format json {file}")).json_lines();
        // A thread that lacks a turn is reported, and not written.
        before.retain(|game| game["diagnostics"][0]["code"] != "missing-turn");
        if !once.is_empty() {
            assert_eq!(pipe("fmt", &once).out, once, "{file}");
            assert_eq!(
                verdicts(&once).iter().map(game_state).collect::<Vec<_>>(),
                before.iter().map(game_state).collect::<Vec<_>>(),
                "{file}"
            );
            formatted += 1;
        }
    }
    assert!(formatted > quick_or_thorough(14, 70));
}

#[test]
fn it_keeps_the_coordinates_and_the_kind() {
    let formatted = pipe("fmt", "coords: rows\nturns: [d2-e7]\n").ok();
    assert!(
        formatted.ends_with("coords: rows\nturns:\n- {round: 1, by: red, move: d2-e7}\n"),
        "{formatted}"
    );
}

#[test]
fn check_then_write() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    assert_eq!(
        dir.run("fmt --check game.ccn").to_string(),
        "game.ccn would change\n-- exit status 1\n"
    );
    dir.run("fmt --write game.ccn").ok();
    assert_eq!(
        dir.read("game.ccn"),
        "[CCN \"1\"]\n[Seats \"R=N G=S\"]\n\n1. R: d6-e7\n"
    );
    dir.run("fmt --check game.ccn").ok();
}

#[test]
fn it_rewrites_no_mail_and_nothing_that_it_cannot_read() {
    let mail = text_of("fixtures/mail/last-reply-only.eml");
    for (text, status, why) in [
        (&*mail, 2, "is mail"),
        ("> d6-e7\nn12-m11\n", 2, "is a thread"),
        ("d6-e7\nn12-\n", 1, "left as it is"),
    ] {
        let dir = ScratchDir::with("game", text);
        dir.run("fmt --write game").exits(status, why);
        assert_eq!(dir.read("game"), text);
    }
}

#[test]
fn writing_tells_of_a_password_and_of_a_guessed_encoding() {
    let dir = ScratchDir::with(
        "game.ccn",
        "d6-e7\nchinesecheckers move 4 bo opensesame n12-m11\n",
    );
    dir.run("fmt --write game.ccn")
        .exits(0, "line 2 of game.ccn held a server's password");
    let record = "[Red \"Иван Петров\"]\nd6-e7 {этот ход кажется сильным}\n";
    dir.write("game.ccn", encoding_rs::WINDOWS_1251.encode(record).0);
    dir.run("fmt --write game.ccn")
        .exits(0, "read as windows-1251, by a guess, and is now in UTF-8");
    assert!(dir.read("game.ccn").contains("Иван Петров"));
}

#[test]
fn bytes_that_are_no_text_are_not_written_over() {
    let record = b"[Red \"Zo\xeb\"]\nd6-e7\n";
    let dir = ScratchDir::with("game.ccn", record);
    dir.run("fmt --write --encoding shift_jis game.ccn")
        .exits(2, "not all of it is Shift_JIS");
    assert_eq!(dir.bytes("game.ccn"), record);
}
