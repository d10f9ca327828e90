//! `move` and `undo`.

use crate::harness::*;
use insta::assert_snapshot;
use std::fs;

/// Plays a fixture's game between two files. Each reply quotes the last `quoted` replies.
/// A quick run starts a few turns before the end.
fn play_by_mail(fixture: &str, files: [&str; 2], quoted: usize) {
    let finished = text_of(fixture);
    let (tags, turns) = finished.split_once("\n\n").unwrap();
    let turns: Vec<&str> = turns.lines().collect();
    let (played, turns) = turns.split_at(quick_or_thorough(turns.len() - 6, 0));
    let tags = tags.lines().filter(|tag| !tag.contains("Result"));
    let start = tags
        .chain(played.iter().copied())
        .map(|line| format!("{line}\n"));
    let dir = ScratchDir::with("start.ccn", start.collect::<String>());
    for file in files {
        dir.run(&format!(
            "convert start.ccn --to {} -o {file}",
            file.rsplit('.').next().unwrap()
        ))
        .ok();
    }
    let mut replies: Vec<String> = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        let sender = files[index % 2];
        let receiver = files[1 - index % 2];
        replies.push(
            dir.run(&format!(
                "move {sender} {}",
                turn.rsplit(' ').next().unwrap()
            ))
            .ok(),
        );
        let mail = replies[replies.len().saturating_sub(quoted + 1)..]
            .iter()
            .fold(String::new(), |earlier, reply| {
                format!(
                    "Hello,\n\n{reply}\nOn Monday you wrote:\n{}",
                    quote(&earlier)
                )
            });
        let received = dir.pipe(&format!("move {receiver} --from -"), mail);
        assert!(
            received.status == 0 && !received.err.contains("warning"),
            "{turn}\n{received}"
        );
    }
    let [one, other] = files.map(|file| dir.run(&format!("convert --to ccn {file}")).ok());
    assert_eq!(one, other);
    assert_eq!(replayed(&one).state, replayed(&finished).state);
    assert_eq!(verdict(&one)["over"], true);
}

#[test]
fn a_whole_game_between_two_files() {
    play_by_mail(
        "fixtures/games/fast.ccn",
        ["ana.ccn", "bo.ccn"],
        usize::MAX - 1,
    );
}

#[test]
fn a_whole_game_of_capture_between_yaml_and_json() {
    play_by_mail("fixtures/games/capture.ccn", ["ana.yaml", "bo.json"], 1);
}

#[test]
fn a_move_prints_a_reply() {
    let dir = ScratchDir::with("game.ccn", text_of("fixtures/ladder.ccn"));
    assert_snapshot!(dir.run("move game.ccn b5-b6 --comment 'from the back'"));
    assert_eq!(
        dir.read("game.ccn"),
        text_of("fixtures/ladder.ccn") + "4. R: b5-b6 {from the back}\n"
    );
}

#[test]
fn an_illegal_move_or_a_dry_run_changes_nothing() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    dir.run("move game.ccn n12-l10")
        .exits(1, "nothing to hop at m11");
    dir.run("move game.ccn n12").exits(1, "only one hole");
    dir.run("move game.ccn pass").exits(1, "cannot pass");
    assert!(
        dir.run("move game.ccn n12-m11 --dry-run")
            .ok()
            .starts_with("1. G: n12-m11\n")
    );
    assert_eq!(dir.read("game.ccn"), "d6-e7\n");
}

#[test]
fn a_resignation_ends_the_game() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    assert!(
        dir.run("move game.ccn 'R: resign'")
            .ok()
            .contains("Green wins")
    );
    dir.run("move game.ccn n12-m11").exits(1, "already over");
}

#[test]
fn move_then_undo_gives_back_every_byte() {
    for file in [
        files("fixtures/typed"),
        vec!["fixtures/ladder.ccn".to_owned()],
    ]
    .concat()
    {
        let before = fs::read(root().join(&file)).unwrap();
        let dir = ScratchDir::with("game", &before);
        dir.run("move game b5-b6 --comment 'déjà vu'").ok();
        assert_eq!(replayed(dir.bytes("game")).turns, 7, "{file}");
        assert!(
            dir.run("undo game")
                .ok()
                .starts_with("took back 4. R: b5-b6 {déjà vu}\n"),
            "{file}"
        );
        assert_eq!(dir.bytes("game"), before, "{file}");
    }
}

#[test]
fn undo_takes_back_an_illegal_turn_too() {
    let dir = ScratchDir::with(
        "game.ccn",
        "[Red \"Ana\"]\n\n1. R: d6-e7 G: n12-l10 {oops}\n",
    );
    assert_snapshot!(dir.run("undo game.ccn"));
    dir.run("undo game.ccn").ok();
    assert_eq!(dir.read("game.ccn"), "[Red \"Ana\"]\n");
    dir.run("undo game.ccn").exits(2, "no turn to take back");
}

#[test]
fn a_file_of_several_games_needs_a_choice() {
    let dir = ScratchDir::with("games.ccn", "1. R: d6-e7\n\n1. R: d6-e6\n");
    dir.run("move games.ccn n12-m11").exits(2, "--game N");
    dir.run("move games.ccn n12-m11 --game 1").ok();
    assert_eq!(
        dir.read("games.ccn"),
        "1. R: d6-e7\n   G: n12-m11\n\n1. R: d6-e6\n"
    );
}

#[test]
fn a_move_that_needs_an_option_says_so() {
    ScratchDir::with("game.ccn", "d6-e7\n")
        .run("move game.ccn pass --rules passing=free")
        .exits(0, "valid only with these options");
}

#[test]
fn a_file_never_ends_up_in_two_encodings() {
    let dir = ScratchDir::with("game.ccn", b"[Red \"Zo\xeb\"]\nd6-e7\n");
    dir.run("move game.ccn n12-m11 --comment 好")
        .exits(0, "read as windows-1252 and is now in UTF-8");
    assert_eq!(
        dir.read("game.ccn"),
        "[Red \"Zoë\"]\nd6-e7\nG: n12-m11 {好}\n"
    );
}

#[test]
fn a_file_in_a_guessed_encoding_keeps_its_bytes() {
    let encoded = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let before = "[Red \"山田太郎\"]\r\n1. R: d6-e7 {次は中央へ} G: n12-m11 {この手が本命です}\r\n";
    let dir = ScratchDir::with("game.ccn", encoded(before));
    dir.run("undo game.ccn").ok();
    dir.run("move game.ccn n12-m12 --comment 好手").ok();
    let after = "[Red \"山田太郎\"]\r\n1. R: d6-e7 {次は中央へ}\r\n   G: n12-m12 {好手}\r\n";
    assert_eq!(dir.bytes("game.ccn"), encoded(after));
}

#[test]
fn a_password_in_the_file_is_neither_changed_nor_printed() {
    let before = "chinesecheckers move 4 ana opensesame d6-e7\n";
    let dir = ScratchDir::with("game.ccn", before);
    assert!(
        !dir.run("move game.ccn n12-m11")
            .to_string()
            .contains("opensesame")
    );
    assert_eq!(dir.read("game.ccn"), format!("{before}G: n12-m11\n"));
}

#[test]
fn turns_go_into_yaml_and_json_as_they_are_laid_out() {
    let layouts = [
        "ccn: 1\n",
        "turns: [] # none yet\nccn: 1\n",
        "turns:\nccn: 1\n...\n",
        "  ccn: 1\n  turns: null\n",
        "turns:\n  - by: red # why\n    move: \"d6\\u2013e7\"\n    comment: |\n      two\n\n      lines\n# end\n",
        "turns: [\nd6-e7, # why\n]\n",
        "turns:\n-\n  note: first\n  R: d6-e7\n",
        "{\"ccn\": 1, \"turns\": null}",
        "{\"tags\": {\"A\": \"\\ud83c\\udfb2\"}, \"turns\": [\"d6\\u2013e7\"]}\n",
        "[\n  {\n    \"turns\": [\n      {\n        \"move\": \"d6-e7\"\n      }\n    ]\n  }\n]\n",
        "```json\n{\"ccn\": 1, \"turns\": [\"d6-e7\"]}\n```\n",
    ];
    let transcript = layouts.map(|before| {
        let dir = ScratchDir::with("game", before);
        let next = if before.contains("d6") {
            "n12-m11"
        } else {
            "d6-e7"
        };
        dir.run(&format!("move game {next}")).ok();
        let longer = dir.read("game");
        dir.run("undo game --to 0").ok();
        format!(
            "{before}\n~~ move\n{longer}\n~~ undo --to 0\n{}\n========\n",
            dir.read("game")
        )
    });
    assert_snapshot!(transcript.concat());
}

#[test]
fn a_reply_is_drawn_as_show_draws() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    dir.run("move game.ccn n12-m11 --format text -o game.ccn")
        .exits(2, "the record itself");
    dir.write("other.txt", "[Red \"Cy\"]\nd6-e6 n12-m12\n");
    dir.run("move game.ccn n12-m11 -o other.txt")
        .exits(2, "holds a game");
    assert_eq!(dir.read("game.ccn"), "d6-e7\n");
    let printed = dir.run("move game.ccn n12-m11 -o board.svg").ok();
    assert!(printed.starts_with("1. G: n12-m11\n") && dir.read("board.svg").starts_with("<svg"));
    let post = dir.run("move game.ccn b6-f8 --format bbcode").ok();
    assert!(
        post.starts_with("[code]") && post.contains("2. R: b6-d6-f8"),
        "{post}"
    );
}

#[test]
fn only_the_first_reply_explains() {
    let dir = ScratchDir::with("game.ccn", "[Rules \"ruling-b\"]\n");
    assert!(dir.run("move game.ccn d6-e7").ok().contains("To answer"));
    assert!(!dir.run("move game.ccn n12-m11").ok().contains("To answer"));
}

#[test]
fn a_prepared_answer_is_played_and_the_rest_of_its_line_waits() {
    let transcript = ["ccn", "yaml", "json"].map(|form| {
        let record = pipe(&format!("convert --to {form}"), "1. R: d6-e7\nG: n12-m11\n").ok();
        let dir = ScratchDir::with("game", record);
        let steps = [
            "b6-f8 --if 'p12-l10 c7-e9 {next} n10-m9 b5-b6' --if 'n10-m9 c7-e9'",
            "p12-n12-l10",
            "n13-m13",
        ];
        let told = steps.map(|step| {
            let run = dir.run(&format!("move game {step}"));
            let notes = run.err.clone();
            let reply = run.ok();
            let turns = reply.split("\n\n").next().unwrap().to_owned();
            format!("$ move {step}\n{notes}{turns}\n~~\n{}", dir.read("game"))
        });
        assert!(replayed(dir.read("game")).codes.is_empty());
        told.concat()
    });
    assert_snapshot!(transcript.join("========\n"));
}

#[test]
fn a_reply_may_play_into_a_conditional_line() {
    let dir = ScratchDir::with("game.ccn", "1. R: d6-e7\n");
    let mail = dir.run("move game.ccn --if 'n12-m11 b6-f8'").ok();
    assert!(
        mail.starts_with("(if 1. G: n12-m11 2. R: b6-d6-f8)\n"),
        "{mail}"
    );
    let reply = format!("1. G: n12-m11\n\n{}", quote(&mail));
    let next = dir.pipe("move game.ccn --from -", reply).ok();
    assert!(
        next.starts_with("1. G: n12-m11\n2. R: b6-d6-f8\n"),
        "{next}"
    );
    assert_eq!(replayed(dir.read("game.ccn")).turns, 3);
}

#[test]
fn an_illegal_conditional_line_holds_back_the_move_too() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    dir.run("move game.ccn n12-m11 --if 'b6-f8 a5-i9'")
        .exits(1, "a5");
    dir.run("move game.ccn n12-m11 --if 'maybe later'")
        .exits(1, "maybe later");
    assert_eq!(dir.read("game.ccn"), "d6-e7\n");
}

#[test]
fn raising_the_version_leaves_old_comments_comments() {
    let before = "[CCN \"1\"]\n1. R: d6-e7 (d6-e6) (fine)\n   G: n12-m11 (or n10-m9\n   c7-e9)\n";
    let dir = ScratchDir::with("game.ccn", before);
    dir.run("move game.ccn --if 'b6-f8 p12-l10'")
        .exits(0, "2 comments of that kind went into braces");
    assert_eq!(
        dir.read("game.ccn"),
        "[CCN \"2\"]\n1. R: d6-e7 {d6-e6} (fine)\n   G: n12-m11 {or n10-m9\n   c7-e9}\n\
         (if 2. R: b6-d6-f8 G: p12-n12-l10)\n"
    );
}

#[test]
fn undo_takes_a_turn_with_its_side_lines_and_shows_them() {
    let dir = ScratchDir::with(
        "game.ccn",
        "1. R: d6-e7 (d6-e6)\n   G: n12-m11 (n10-m9\n   c7-e9)\n(if b6-f8 p12-l10)\n{kept}\n",
    );
    assert_eq!(
        dir.run("undo game.ccn").ok(),
        "took back 1. G: n12-m11\ntook back (1. G: n10-m9 2. R: c7-e9)\n\
         took back (if 2. R: b6-d6-f8 G: p12-n12-l10)\nGreen to move in round 1\n"
    );
    assert_eq!(dir.read("game.ccn"), "1. R: d6-e7 (d6-e6)\n{kept}\n");
}

#[test]
fn another_answer_to_the_same_turn_replaces_the_first() {
    let dir = ScratchDir::with(
        "game.ccn",
        "1. R: d6-e7\n(if n12-m11 b6-f8) (if 1. G: n10-m9 2. R: b6-d6-f8)\n",
    );
    dir.run("move game.ccn --if 'n12-m11 c7-e9'")
        .exits(0, "takes the place of (if 1. G: n12-m11 2. R: b6-d6-f8)");
    assert_eq!(
        dir.read("game.ccn"),
        "[CCN \"2\"]\n1. R: d6-e7\n(if 1. G: n10-m9 2. R: b6-d6-f8)\n(if 1. G: n12-m11 2. R: c7-e9)\n"
    );
}
