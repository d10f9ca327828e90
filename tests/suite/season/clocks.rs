//! How long players have had their turns.

use super::field_of_each;
use crate::harness::*;
use serde_json::{Value, json};

/// A thread of mails, each with its sender and its day in November.
fn dated(mails: &[(&str, u32, &str)]) -> String {
    let parents = [0].into_iter().chain(mails.iter().map(|mail| mail.1));
    let each = mails.iter().zip(parents);
    each.map(|(&(from, day, body), parent)| mail(from, day, parent, "Game", body))
        .collect()
}

fn waiting_since(mailbox: &str) -> Value {
    verdict(mailbox)["waiting_since"].clone()
}

fn slow_turns(mailbox: &str, days: u32) -> Vec<Value> {
    let game = &pipe(&format!("check --format json --time-limit {days}"), mailbox).json_lines()[0];
    let found = game["diagnostics"].as_array().unwrap().iter();
    found
        .filter(|one| one["code"] == "slow-turn")
        .map(|one| json!([one["turn"], one["message"]]))
        .collect()
}

#[test]
fn a_reminder_resets_the_idle_days_and_not_the_clock() {
    for reminder in [
        "Your move, Bo!",
        "b6-f8",
        "2. R: b6-f8",
        "Hello?\n\n> b6-f8",
        "My move was b6-f8, remember.",
    ] {
        let mailbox = dated(&[
            ("Ana", 1, "d6-e7"),
            ("Bo", 2, "n12-m11"),
            ("Ana", 3, "b6-f8"),
            ("Ana", 19, reminder),
        ]);
        let list = |filter| {
            pipe(
                &format!("list --now 2026-11-21 --format csv {filter}"),
                &mailbox,
            )
            .ok()
        };
        let row = list("--waiting 17");
        assert!(
            row.ends_with(",Bo,1,2026-11-19T09:00:00Z,,,,17,2026-11-03T09:00:00Z\n"),
            "{reminder}: {row}"
        );
        assert_eq!(
            ["--waiting 18", "--idle 2"].map(|filter| list(filter).lines().count()),
            [1, 1]
        );
    }
}

#[test]
fn a_correction_starts_the_clock_again() {
    let mailbox = dated(&[
        ("Ana", 1, "d6-e7"),
        ("Bo", 2, "n12-m11"),
        ("Bo", 6, "Oops:\nn10-m9"),
    ]);
    assert_eq!(waiting_since(&mailbox), "2026-11-06T09:00:00Z");
}

#[test]
fn a_resignation_out_of_turn_does_not() {
    let first = "[Seats \"R=N Y=SE B=SW\"]\nR: d6-e7";
    let sent = [
        ("Ana", 1, first),
        ("Cy", 9, "B: resign"),
        ("Bo", 10, "Y: l14-l13"),
    ];
    assert_eq!(waiting_since(&dated(&sent[..2])), "2026-11-01T09:00:00Z");
    assert_eq!(
        slow_turns(&dated(&sent), 7),
        [json!([
            3,
            "Bo took 9 days over this turn; the limit is 7 days"
        ])]
    );
}

#[test]
fn a_prepared_answer_takes_no_time() {
    let mailbox = dated(&[
        ("Ana", 1, "1. R: d6-e7\n(if G: n12-m11 R: b6-f8)"),
        ("Bo", 9, "n12-m11"),
    ]);
    assert_eq!(waiting_since(&mailbox), "2026-11-09T09:00:00Z");
    assert_eq!(slow_turns(&mailbox, 7).len(), 1);
}

#[test]
fn only_a_turn_that_took_longer_than_the_limit_gets_a_warning() {
    let mailbox = dated(&[
        ("Ana", 1, "d6-e7"),
        ("Bo", 8, "n12-m11"),
        ("Ana", 15, "b6-f8"),
    ])
    .replace("15 Nov 2026 09:00", "15 Nov 2026 09:05");
    assert_eq!(
        slow_turns(&mailbox, 7),
        [json!([
            3,
            "Ana took 7 days and 5 minutes over this turn; the limit is 7 days"
        ])]
    );
    assert_eq!(slow_turns(&mailbox, 6).len(), 2);
    pipe("check --time-limit 7", &mailbox).exits(0, "warning[slow-turn]");
    pipe("check --time-limit 7 --strict", &mailbox).exits(1, "error[slow-turn]");
}

#[test]
fn nobody_is_blamed_for_the_time_of_a_lost_mail() {
    let mailbox =
        dated(&[("Ana", 1, "d6-e7")]) + &mail("Ana", 20, 10, "Re: Game", "b6-f8\n\n> n12-m11");
    assert_eq!(waiting_since(&mailbox), "2026-11-20T09:00:00Z");
    let run = pipe("check --time-limit 7", &mailbox).exits(0, "`--time-limit` passed over 2 turns");
    assert!(!run.err.contains("slow-turn"), "{run}");
    pipe("list --waiting 3", "R: d6-e7").exits(0, "1 unfinished game whose last turn has no date");
}

#[test]
fn a_chat_has_clocks_and_so_has_a_record_beside_its_thread() {
    let chat = "13/11/26, 09:00 - Ana: d6-e7\n23/11/26, 10:00 - Bo: n12-m11\n25/11/26, 10:00 - Bo: hello?\n";
    let dir = ScratchDir::with("chat.txt", chat);
    dir.run("convert chat.txt --split --out-dir games").ok();
    for inputs in ["chat.txt", "games chat.txt"] {
        let run = dir
            .run(&format!("check {inputs} --time-limit 7"))
            .exits(0, "Bo took 10 days and 1 hour");
        assert!(!run.out.contains("2 games"), "{run}");
        let listed = dir.run(&format!("list {inputs} --format json"));
        assert_eq!(
            field_of_each(&listed, "waiting_since"),
            json!(["2026-11-23T10:00:00Z"])
        );
    }
}
