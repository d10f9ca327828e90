//! Commands for the PBeM server: what they play, and that their passwords go nowhere.

use crate::harness::*;
use serde_json::{Value, json};

/// A mail to the server for each command, which stands in its subject. `@` stands for a password.
fn mailbox(commands: &[&str]) -> String {
    let mail = |(minute, command): (usize, &&str)| {
        let command = command.replace('@', "opensesame");
        format!(
            "From - Mon Nov  2 09:00:00 2026\nFrom: club@example.org\nTo: pbmserv@example.org\n\
             Date: 2 Nov 2026 09:{minute:02} +0000\nSubject: chinesecheckers {command}\n\n"
        )
    };
    commands.iter().enumerate().map(mail).collect()
}

const OPENING: [&str; 2] = ["move 41 ana @ d6-e7", "move 41 bo @ n12-m11"];

/// The turns and the diagnostics of a valid game that goes on from the opening.
#[track_caller]
fn after_opening(commands: &[&str]) -> Value {
    let found = verdict(mailbox(&[&OPENING, commands].concat()));
    assert_eq!(found["valid"], true, "{found}");
    json!([found["turns"], other_codes(&found)])
}

/// The codes after the note that the passwords are blanked.
#[track_caller]
fn other_codes(found: &Value) -> Vec<&str> {
    let mut all = codes(found);
    assert_eq!(all.remove(0), "password-blanked");
    all
}

#[test]
fn an_undo_counts_once_it_is_accepted() {
    let undo = "move 41 bo @ undo";
    let accept = "move 41 ana @ accept";
    assert_eq!(after_opening(&[undo]), json!([2, ["server-command"]]));
    assert_eq!(
        after_opening(&[undo, "move 41 ana @ reject"]),
        json!([2, []])
    );
    assert_eq!(
        after_opening(&[undo, "move 41 ana @ b6-d6"]),
        json!([3, []])
    );
    assert_eq!(
        after_opening(&[undo, "move 41 bo @ accept"]),
        json!([2, ["server-command"]])
    );
    assert_eq!(after_opening(&[undo, accept]), json!([1, ["taken-back"]]));
    assert_eq!(
        after_opening(&[undo, accept, OPENING[1]]),
        json!([2, ["taken-back"]])
    );
    assert_eq!(after_opening(&[accept]), json!([2, ["server-command"]]));
}

#[test]
fn a_quote_does_not_bring_back_an_undone_move() {
    let commands = [
        OPENING[0],
        OPENING[1],
        "move 41 bo @ undo",
        "move 41 ana @ accept",
    ];
    let quoted = quote("chinesecheckers move 41 bo opensesame n12-m11");
    assert_eq!(replayed(mailbox(&commands) + &quoted).turns, 1);
}

#[test]
fn a_draw_needs_every_player() {
    let three = [
        "move 41 ana @ d6-e7",
        "move 41 bo @ k14-k13",
        "move 41 kit @ k6-k7",
        "move 41 ana @ propose",
        "move 41 bo @ accept",
    ];
    let open = verdict(mailbox(&three));
    assert_eq!(
        (&open["over"], other_codes(&open)),
        (&json!(false), vec!["server-command"])
    );
    let drawn = verdict(mailbox(&[&three[..], &["move 41 kit @ accept"]].concat()));
    assert_eq!(
        (&drawn["over"], other_codes(&drawn)),
        (&json!(true), vec![])
    );
}

#[test]
fn a_submitted_move_waits_for_its_confirmation() {
    let wrong = "submit 41 ana @ b6-b9";
    let right = "submit 41 ana @ b6-d6";
    assert_eq!(after_opening(&[right]), json!([2, ["server-command"]]));
    assert_eq!(
        after_opening(&[wrong, right, "confirm 41 ana @"]),
        json!([3, []])
    );
}

#[test]
fn numbers_show_repeats_and_gaps() {
    let third = "move 41 ana @ b6-d6#3";
    let fourth = "move 41 bo @ n10-m9#4";
    assert_eq!(after_opening(&[third, fourth, third]), json!([4, []]));
    assert_eq!(
        after_opening(&[third, "move 41 ana @ c7-e9#3"]),
        json!([3, ["server-command"]])
    );
    assert_eq!(
        after_opening(&[third, "move 41 bo @ n10-m9#6"]),
        json!([4, ["server-command"]])
    );
    let record = pipe(
        "convert --to ccn",
        mailbox(&[OPENING[0], OPENING[1], third]),
    )
    .ok();
    assert!(record.ends_with("2. R: b6-d6\n"), "{record}");
}

#[test]
fn each_challenge_sets_the_rules_of_its_own_board() {
    let games = verdicts(mailbox(&[
        "challenge -long ana bo",
        "challenge ana bo",
        "move 42 ana @ d6-e7",
        "move 41 ana @ d6-e7",
        "move 42 bo @ n12-m11",
        "move 41 bo @ n12-m11",
        "move 42 ana @ c5-g9",
        "move 41 ana @ c5-g9",
    ]));
    assert_eq!([&games[0]["valid"], &games[1]["valid"]], [false, true]);
}

#[test]
fn pasted_commands_are_read_like_mailed_ones() {
    let commands = [
        OPENING[0],
        OPENING[1],
        "move 41 bo @ undo",
        "move 41 ana @ accept",
    ];
    let pasted =
        commands.map(|command| format!("chinesecheckers {}\n", command.replace('@', "secret")));
    assert_eq!(replayed(pasted.concat()).turns, 1);
}

#[test]
fn no_password_reaches_any_output() {
    let mail = "From: ana@example.org\nTo: pbmserv@example.org\nSubject: add ana opensesame\n";
    let wrapped = "chinesecheckers move 4\nana\nopensesame pass";
    for input in [
        "R: d6-e7 {chinesecheckers **resign** ana opensesame}\n".to_owned(),
        "signup ana opensesame\nchange password ana opensesame opensesame2\nR: d6-e7\n".to_owned(),
        json!({"turns": [{"move": "d6-e7", "comment": wrapped}]}).to_string(),
        "<p>d6-e7<p><b>chinesecheckers</b> set ana&nbsp;open<i>sesame</i>".to_owned(),
        format!("{mail}\ndelete ana opensesame\nR: d6-e7\n"),
    ] {
        for command in [
            "check --verbose",
            "check --strict --format json",
            "convert --to ccn --with-names",
        ] {
            let said = pipe(command, &input).to_string();
            assert!(
                said.len() > 40 && !said.contains("sesame"),
                "{command}: {said}"
            );
        }
    }
}

#[test]
fn words_about_the_game_are_kept() {
    let text =
        "Chinese checkers move list:\nd6-e7 {a Chinese checkers set at home}\nn12-m11 {at home}\n";
    let record = pipe("fmt", text).ok();
    assert!(
        record.contains("d6-e7") && !record.contains('*'),
        "{record}"
    );
}

#[test]
fn a_challenge_may_give_the_points_out_of_order() {
    for (points, is_listed) in [("142536", true), ("234561", false)] {
        let challenge = format!("challenge -{points} ana bo cy di ed flo");
        let said = pipe("convert --to ccn", mailbox(&[&challenge, OPENING[0]])).out;
        assert_eq!(said.contains("turns=listed"), is_listed, "{said}");
    }
}

#[test]
fn blanking_is_noted_on_the_game_that_holds_the_password() {
    let games = verdicts("1. d6-e7\n\n1. d6-e6 {chinesechekers move 4 ana plum d6-e6}\n");
    assert_eq!(
        [codes(&games[0]), codes(&games[1])],
        [vec![], vec!["password-blanked"]]
    );
}

#[test]
fn a_password_beside_a_pages_posts_is_not_listed_as_a_move() {
    let page = "<html><p>d6-e7<p>Hi<aside>chinesecheckers move 41 ana r2-d2 n12-m11</aside>";
    let said = pipe("check --verbose", page).to_string();
    assert!(
        said.contains("n12-m11") && !said.contains("r2-d2"),
        "{said}"
    );
    assert_eq!(said.matches("password-blanked").count(), 1, "{said}");
}
