//! One person, one row.

use super::field_of_each;
use crate::harness::*;
use serde_json::{Value, json};

/// A game by mail that the first of two senders wins. Each is a name and the part before the `@`.
fn won_by_mail(number: u32, [winner, loser]: [(&str, &str); 2]) -> String {
    let sent = |(name, user): (&str, &str), id, parent, turn| {
        mail(user, id, parent, &format!("Table {number}"), turn)
            .replace(&format!("From: {user} "), &format!("From: {name} "))
    };
    sent(winner, 2 * number, 0, "1. R: d6-e7")
        + &sent(loser, 2 * number + 1, 2 * number, "1. G: resign")
}

fn season(games: &[[(&str, &str); 2]]) -> String {
    (1..)
        .zip(games)
        .map(|(number, &game)| won_by_mail(number, game))
        .collect()
}

fn rows(run: &Run) -> Value {
    let row = |row: &Value| json!([row["key"], row["games"]]);
    run.json_lines().iter().map(row).collect()
}

fn record(red: &str, green: &str) -> String {
    format!("[Red \"{red}\"]\n[Green \"{green}\"]\nR: d6-e7 G: resign\n")
}

#[test]
fn one_address_is_one_player_in_every_input() {
    let dir = ScratchDir::with(
        "a.mbox",
        season(&[
            [("Annie", "ana"), ("Bo", "bo")],
            [("Ana", "ana"), ("", "bo")],
        ]),
    );
    dir.write("b.mbox", season(&[[("Ana", "ANA"), ("Cy", "cy")]]));
    dir.write("c.ccn", record("Annie", "Cy"));
    let table = dir
        .run("stats . --format json")
        .exits(0, "`Ana` and `Annie` write from one address");
    assert_eq!(rows(&table), json!([["Ana", 4], ["Bo", 2], ["Cy", 2]]));
    for filter in ["--player annie", "--winner Ana"] {
        assert_eq!(
            dir.run(&format!("list . --format json {filter}"))
                .json_lines()
                .len(),
            4
        );
    }
    // A record keeps the name that it has.
    assert!(dir.run("convert . --to ccn").ok().contains("Annie"));
}

#[test]
fn a_new_display_name_in_the_course_of_a_game_is_no_other_sender() {
    let mailbox = thread(&["d6-e7", "n12-m11", "b6-f8", "p12-l10"]);
    let (start, end) = mailbox.rsplit_once("From: Bo ").unwrap();
    let game = verdict(format!("{start}From: Lindy {end}"));
    assert_eq!(json!([game["turns"], game["diagnostics"]]), json!([4, []]));
}

#[test]
fn an_address_that_rivals_share_joins_nobody() {
    let on_a_list = season(&[
        [("Ana", "club"), ("Bo", "club")],
        [("Cy", "club"), ("Di", "di")],
    ]);
    let relayed = season(&[
        [("Ana via Club", "club"), ("Bo", "bo")],
        [("Cy via Club", "club"), ("Di", "di")],
    ]);
    for mailbox in [on_a_list, relayed] {
        assert_eq!(
            field_of_each(&pipe("stats --format json", mailbox), "key"),
            json!(["Ana", "Cy", "Bo", "Di"])
        );
    }
}

#[test]
fn players_with_no_name_go_by_their_addresses_which_are_never_shown() {
    let mailbox = season(&[[("", "ana"), ("", "bo")], [("", "ana"), ("", "cy")]]);
    assert_eq!(
        rows(&pipe("stats --format json", &mailbox)),
        json!([
            ["Red (unnamed)", 2],
            ["Green (unnamed) 2", 1],
            ["Green (unnamed) 3", 1]
        ])
    );
    let named = pipe("stats --format json --alias ana@example.org=Ana", &mailbox);
    assert_eq!(rows(&named)[0], json!(["Ana", 2]));
}

#[test]
fn names_compare_however_unicode_spells_them() {
    let games = record("Zo\u{e9}", "Bo") + &record("Zoe\u{301}", "Bo");
    assert_eq!(
        rows(&pipe("stats --format json", &games)),
        json!([["Zo\u{e9}", 2], ["Bo", 2]])
    );
    assert_eq!(
        pipe("list --format json --player zoe\u{301}", &games)
            .json_lines()
            .len(),
        2
    );
    let dir = ScratchDir::with("g.ccn", "[Red \"Zoe\u{301}\"]\nR: d6-e7\n");
    dir.run("end g.ccn --winner Zo\u{e9}").ok();
}

#[test]
fn an_alias_joins_the_rest() {
    let games =
        record("Ana Silva", "Bo").repeat(2) + &record("A. Silva", "Bo") + &record("Annie", "Bo");
    let apart = pipe("stats --format json", &games).exits(0, "add --alias 'A. Silva=Ana Silva'");
    assert_eq!(apart.json_lines().len(), 4);
    for aliases in [
        "'a. silva=Ana Silva' --alias 'Annie=Ana Silva'",
        "'Annie=A. Silva' --alias 'A. Silva=Ana Silva'",
    ] {
        let joined = pipe(&format!("stats --format json --alias {aliases}"), &games);
        assert_eq!(
            (rows(&joined), &*joined.err),
            (json!([["Ana Silva", 4], ["Bo", 4]]), "")
        );
    }
    pipe("stats --alias Anny=Ana", &games).exits(0, "`--alias` found no player `Anny`");
    pipe("stats --alias Annie", &games).exits(2, "give the other name and the one to use");
    // Two who have met are two people.
    assert_eq!(pipe("stats", record("Ana", "Ana Silva")).err, "");
}

#[test]
fn an_unknown_player_and_a_bye_get_no_row() {
    let games = record("Ana", "BYE") + &record("?", "Ana") + &record("Ana", "Bye");
    let table = pipe("stats --format json --cross", games);
    assert_eq!(rows(&table), json!([["Ana", 3]]));
    assert_eq!(field_of_each(&table, "points"), json!([2.0]));
}

#[test]
fn an_alias_for_an_address_tells_namesakes_apart() {
    let mailbox = season(&[
        [("Ana", "ana.k"), ("Bo", "bo")],
        [("Ana", "ana.s"), ("Bo", "bo")],
    ]);
    let table = pipe(
        "stats --format json --alias 'ana.k@example.org=Ana K'",
        mailbox,
    );
    assert_eq!(rows(&table), json!([["Ana", 1], ["Ana K", 1], ["Bo", 2]]));
}

#[test]
fn a_player_who_restates_the_game_has_a_name() {
    let restated = thread(&["1. R: d6-e7", "1. R: d6-e7\n1. G: n12-m11"]);
    assert_eq!(verdict(restated)["players"], json!({"R": "Ana", "G": "Bo"}));
    assert_eq!(
        verdict(thread(&["1. R: d6-e7 G: n12-m11"]))["players"],
        json!({})
    );
}

#[test]
fn a_player_who_never_answers_is_known_by_the_address_of_the_first_mail() {
    let unanswered = |id, to| {
        let sent = mail("Cy", id, 0, &format!("Game {id}"), "1. R: d6-e7");
        sent.replace(
            "Subject:",
            &format!("To: Someone <{to}@example.org>\nCc: ana@example.org\nSubject:"),
        )
    };
    let mailbox =
        season(&[[("Ana", "ana"), ("Bo", "bo")]]) + &unanswered(8, "bo") + &unanswered(9, "club");
    let dir = ScratchDir::with("league.mbox", mailbox);
    dir.run("convert league.mbox --split --out-dir games").ok();
    for game in [8, 9] {
        dir.run(&format!(
            "end games/Game-{game}.ccn --winner Cy --by forfeit"
        ))
        .ok();
    }
    let table = dir
        .run("stats games league.mbox --format json")
        .exits(0, "no name for 1 player; `--alias");
    assert_eq!(
        rows(&table),
        json!([["Cy", 2], ["Ana", 1], ["Bo", 2], ["Green (unnamed)", 1]])
    );
}
