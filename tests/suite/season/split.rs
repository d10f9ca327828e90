//! `convert --split`.

use super::{field_of_each, file_names};
use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;

const SPLIT: &str = "convert league.mbox --split --out-dir games";

#[test]
fn an_invalid_thread_gives_its_legal_turns_and_the_rest_as_comments() {
    let illegal = [
        "1. R: d6-e7",
        "1. G: n12-m11",
        "2. R: b6-f8 {a ladder}",
        "2. G: p12-k9",
        "3. R: c7-e9",
    ];
    let mut lost = illegal;
    (lost[3], lost[4]) = ("", "3. R: c7-e9\n\n> 2. R: b6-f8");
    let shown = [
        thread(&illegal),
        thread(&[&lost[..], &["3. G: n10-m9\n\n> 3. R: c7-e9"]].concat()),
    ]
    .map(|mailbox| {
        let dir = ScratchDir::with("league.mbox", mailbox);
        let run = dir.run(SPLIT);
        assert_eq!(verdict(dir.read("games/Game.ccn"))["turns"], 3);
        format!("{run}{}", dir.read("games/Game.ccn"))
    });
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn no_bare_move_after_an_illegal_one_is_left_out_of_the_comments() {
    let sent = [
        "d6-e7",
        "n12-m11",
        "b6-f8",
        "p12-k9",
        "f8-g9",
        "n10-m9",
        "d5-e5\n\n> n10-m9",
        "n13-m13",
        "d8-e8",
    ];
    let dir = ScratchDir::with("league.mbox", thread(&sent));
    dir.run(SPLIT).exits(0, "is invalid");
    let record = dir.read("games/Game.ccn");
    assert!(
        record
            .ends_with("{p12-k9}\n   {f8-g9}\n   {n10-m9}\n   {d5-e5}\n   {n13-m13}\n   {d8-e8}\n"),
        "{record}"
    );
}

#[test]
fn names_are_safe_on_any_file_system_and_never_shared() {
    let long = "é".repeat(300);
    let subjects = [
        "../../up",
        "A: b/c\\d?",
        "a b c d",
        "CON",
        "com1",
        ".hidden.",
        &long,
        "Zo\u{e9}",
        "Zoe\u{301}!",
        "ana@example.org",
        "???",
    ];
    let game = |(id, subject): (u32, &&str)| {
        mail("Ana", 2 * id, 0, subject, "d6-e7")
            + &mail("Bo", 2 * id + 1, 2 * id, subject, "n12-m11")
    };
    let dir = ScratchDir::with(
        "league.mbox",
        (1..).zip(&subjects).map(game).collect::<String>(),
    );
    dir.write("games/UP.CCN", "my notes");
    dir.run(SPLIT).ok();
    assert_eq!(dir.read("games/UP.CCN"), "my notes");
    let names = file_names(&dir, "games");
    assert!(
        names
            .iter()
            .all(|name| !dir.read(&format!("games/{name}")).contains('@'))
    );
    assert_snapshot!(names.join("\n"));
}

#[test]
fn a_second_run_updates_only_records_that_nobody_has_edited() {
    let mailbox = text_of("fixtures/league.mbox");
    let half = mailbox.find("From di@example.org Mon Jan 12").unwrap();
    let early = &mailbox[..mailbox.find("From ana@example.org Wed Jan  7").unwrap()];
    let dir = ScratchDir::with("league.mbox", early);
    assert_eq!(
        dir.run(&format!("{SPLIT} --to yaml")).ok(),
        "wrote 2 records to games\n"
    );
    dir.run("undo games/Week-1-table-1.yaml").ok();
    let edited = dir.read("games/Week-1-table-1.yaml");
    // A record may be moved, and saved with other line ends.
    dir.write(
        "games/old/two.yaml",
        dir.read("games/Week-1-table-2.yaml").replace('\n', "\r\n"),
    );
    std::fs::remove_file(dir.path("games/Week-1-table-2.yaml")).unwrap();

    dir.write("league.mbox", &mailbox[..half]);
    assert_eq!(
        dir.run(&format!("{SPLIT} --force")).ok(),
        "wrote 1 record to games; 1 left alone\n"
    );
    assert_eq!(dir.read("games/Week-1-table-1.yaml"), edited);
    assert_eq!(
        field_of_each(&dir.run("list games --format json"), "turns"),
        json!([1, 5])
    );
    assert_eq!(
        dir.run(SPLIT).ok(),
        "wrote 0 records to games; 1 up to date and 1 left alone\n"
    );

    dir.write("league.mbox", early);
    dir.run(SPLIT)
        .exits(0, "two.yaml has more turns than league.mbox, game 2");
}

#[test]
fn seats_are_written_once_no_further_player_can_join() {
    let sent = [("Ana", "d6-e7"), ("Bo", "l14-l13"), ("Cy", "l7-l8")];
    let mails = |count| {
        (1..)
            .zip(&sent[..count])
            .map(|(id, (from, turn))| mail(from, id, id - 1, "Game", turn))
            .collect::<String>()
    };
    let dir = ScratchDir::with("league.mbox", mails(1));
    dir.run(SPLIT).ok();
    dir.write("league.mbox", mails(3));
    let [alone, both] = ["", "games"].map(|records| {
        dir.run(&format!("check league.mbox {records} --format json"))
            .json_lines()
    });
    assert_eq!(both[0]["turns"], 3);
    assert_eq!(both[0]["seats"], alone[0]["seats"]);
}

#[test]
fn an_archive_is_split_as_it_stands_and_only_once() {
    let games = "[Red \"Ana\"]\n[Green \"Bo\"]\nR: d6-e7\n".repeat(2)
        + "[CCN \"1\"]\nR: d6-g9\n[CCN \"1\"]\nR: d6-\n";
    let dir = ScratchDir::with("all.ccn", games);
    let split = "convert all.ccn --split --out-dir games";
    dir.run(split).exits(1, "broken-move");
    assert_eq!(
        file_names(&dir, "games"),
        ["Ana-v-Bo-2.ccn", "Ana-v-Bo.ccn", "game.ccn"]
    );
    assert_eq!(
        dir.read("games/game.ccn"),
        dir.run("convert all.ccn --game 3 --to ccn").ok()
    );
    dir.run("move games/Ana-v-Bo.ccn n12-m11").ok();
    assert_eq!(
        dir.run(split).out,
        "wrote 0 records to games; 2 up to date and 1 left alone\n"
    );
    dir.pipe("convert --split --out-dir games", "R: d5-e5").ok();
    assert_eq!(file_names(&dir, "games").len(), 4);
}

#[test]
fn it_needs_a_folder_and_a_form_of_record() {
    run("convert fixtures/league.mbox --split").exits(2, "--out-dir");
    run("convert fixtures/league.mbox").exits(2, "--to");
    run("convert fixtures/league.mbox --split --out-dir games --to positions")
        .exits(2, "`--split` writes records");
}
