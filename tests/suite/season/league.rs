//! A season in one mailbox.

use super::field_of_each;
use crate::harness::*;
use insta::assert_snapshot;
use serde_json::json;

/// The mails of one game: a turn each, twelve a day from the first of March, each quoting the last.
fn mails(table: usize, names: &[&str], tags: &str, turns: &[&str]) -> Vec<(usize, String)> {
    let address = |name: &str| format!("{name} <{}@example.org>", name.to_lowercase());
    let colour = |turn: &str| turn.split(':').next().unwrap().chars().last();
    let mail = |(index, turn): (usize, &&str)| {
        let seat = turns.iter().position(|other| colour(other) == colour(turn));
        let from = names[seat.unwrap()];
        let others = names.iter().filter(|&&name| name != from);
        let to = others.map(|name| address(name)).collect::<Vec<_>>();
        let (reply, body) = match index {
            0 => ("\nSubject:".to_owned(), format!("{tags}\n{turn}\n")),
            _ => (
                format!("\nIn-Reply-To: <{table}.{}@x>\nSubject: Re:", index - 1),
                format!("{turn}\n\nHave a good week!\n\n> {}\n", turns[index - 1]),
            ),
        };
        let day = 1 + index / 12;
        let hour = index % 12;
        let text = format!(
            "From - Sun Mar  1 00:00:00 2026\nFrom: {}\nTo: {}\n\
             Date: {day} Mar 2026 {hour:02}:{table:02}:00 +0000\n\
             Message-ID: <{table}.{index}@x>{reply} Spring league, table {table}\n\n{body}\n",
            address(from),
            to.join(", "),
        );
        (index, text)
    };
    turns.iter().enumerate().map(mail).collect()
}

/// A fixture's game as mails between these players.
fn played_out(table: usize, names: &[&str], fixture: &str) -> Vec<(usize, String)> {
    let text = text_of(&format!("fixtures/games/{fixture}.ccn"));
    let is_term = |line: &&str| line.starts_with("[Rules") || line.starts_with("[Seats");
    let tags: Vec<&str> = text.lines().filter(is_term).collect();
    let turns = text.lines().map(str::trim);
    let turns = turns.filter(|line| !line.is_empty() && !line.starts_with('['));
    mails(table, names, &tags.join("\n"), &turns.collect::<Vec<_>>())
}

fn season() -> String {
    let mut all = [
        // Ana wins the first, and Di the second.
        played_out(1, &["Ana", "Bo"], "fast"),
        played_out(2, &["Cy", "Ana", "Di"], "diamond"),
        mails(3, &["Bo", "Cy"], "", &["1. R: d6-e7", "1. G: resign"]),
        mails(4, &["Di", "Bo"], "", &["1. R: d6-e7", "1. G: n12-m11"]),
        mails(5, &["Di", "Cy"], "", &["1. R: d6-e7", "1. G: n12-k9"]),
    ]
    .concat();
    // They reach the referee as they are sent, game among game.
    all.sort_by_key(|mail| mail.0);
    all.into_iter().map(|mail| mail.1).collect()
}

#[test]
fn a_season_goes_from_one_mailbox_to_its_table() {
    let dir = ScratchDir::with("league.mbox", season());
    let listed = dir.run("list league.mbox --now 2026-03-20");
    let table = dir.run("standings league.mbox");
    assert_snapshot!(format!("{listed}\n{table}"));

    let late = dir.run("list league.mbox --now 2026-03-20 --idle 14 --to-move di --format json");
    assert_eq!(
        field_of_each(&late, "players"),
        json!([{"R": "Di", "G": "Bo"}])
    );
    assert_eq!(
        field_of_each(&late, "subject"),
        json!(["Spring league, table 4"])
    );
    assert_eq!(
        field_of_each(&late, "last_message"),
        json!(["2026-03-01T01:04:00Z"])
    );

    // Records with the names in them give the same table, and hold no address.
    dir.run("convert league.mbox --to ccn --with-names -o season.ccn")
        .ok();
    assert_eq!(dir.run("standings season.ccn").out, table.out);
    assert!(!dir.read("season.ccn").contains('@'));
}

#[test]
fn names_reach_a_record_only_when_asked_for() {
    let convert = |flag| {
        run(&format!(
            "convert fixtures/league.mbox --game 1 --to ccn {flag}"
        ))
    };
    assert!(!convert("").ok().contains("Ana"));
    assert!(convert("--with-names").ok().starts_with(
        "[CCN \"1\"]\n[Event \"Week 1, table 1\"]\n[Date \"2026-01-05\"]\n\
         [Red \"Ana\"]\n[Green \"Bo\"]\n"
    ));
}

#[test]
fn tags_come_before_senders() {
    let tags = "[Event \"Cup\"]\n[Date \"spring\"]\n[Red \"Ana Silva\"]";
    let game = mails(1, &["Ana", "Bo"], tags, &["1. R: d6-e7", "1. G: n12-m11"]);
    let mailbox: String = game.into_iter().map(|mail| mail.1).collect();
    let record = pipe("convert --to ccn --with-names", &mailbox).ok();
    for found in [verdict(&mailbox), verdict(&record)] {
        assert_eq!(found["players"], json!({"R": "Ana Silva", "G": "Bo"}));
        assert_eq!(found["tags"]["Event"], "Cup");
        assert_eq!(found["tags"]["Date"], "spring");
    }
    assert!(record.contains("[Subject \"Spring league, table 1\"]"));
}

#[test]
fn a_sender_with_only_an_address_has_no_name() {
    let mailbox = text_of("fixtures/league.mbox")
        .replace("Bo <bo@example.net>", "bo@example.net")
        .replace("Cy <cy@", "\"cy@example.com\" <cy@");
    for command in ["check", "list", "stats", "convert --to ccn --with-names"] {
        let said = pipe(command, &mailbox).ok();
        assert!(said.contains("Ana") && !said.contains('@'), "{said}");
    }
}

#[test]
fn every_command_prints_the_same_on_any_number_of_threads() {
    let dir = ScratchDir::new();
    // Comments are quick to read, and make a few games fill several batches.
    let padding = format!(
        "{{{}}}\n",
        "and so on ".repeat(quick_or_thorough(500, 2000))
    );
    let game = |number: usize| {
        let reply = ["n12-m11", "resign", "n12-k9", "n11-m11"][number % 4];
        format!(
            "[Red \"P{}\"]\n1. R: d6-e7 G: {reply}\n{padding}",
            number % 7
        )
    };
    for number in 0..12 {
        dir.write(&format!("games/{number}.ccn"), game(number));
    }
    dir.write("games/5-all.ccn", (0..60).map(game).collect::<String>());
    for command in [
        "list games",
        "list games --unique",
        "stats games",
        "convert games --to json",
        "convert games --to positions",
        "diff games fast",
    ] {
        let [one, three] = [1, 3].map(|jobs| dir.run(&format!("{command} --jobs {jobs}")));
        assert!(one.to_string() == three.to_string(), "{command}");
    }
    let all = dir.run("list games --format json --jobs 3");
    let numbers: Vec<usize> = [vec![1; 5], (1..=60).collect(), vec![1; 7]].concat();
    assert_eq!(field_of_each(&all, "game"), json!(numbers));
}
