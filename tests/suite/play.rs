//! `move` and `undo`.

use crate::harness::*;
use insta::assert_snapshot;
use std::fs;

/// Plays a fixture's game between two files. Each reply quotes the last `quoted` replies.
fn play_by_mail(fixture: &str, files: [&str; 2], quoted: usize) {
    let finished = text_of(fixture);
    let (tags, turns) = finished.split_once("\n\n").unwrap();
    let tags: String = tags
        .lines()
        .filter(|tag| !tag.contains("Result"))
        .map(|tag| format!("{tag}\n"))
        .collect();
    let desk = Desk::with("start.ccn", tags);
    for file in files {
        desk.run(&format!(
            "convert start.ccn --to {} -o {file}",
            file.rsplit('.').next().unwrap()
        ))
        .ok();
    }
    let mut replies: Vec<String> = Vec::new();
    for (index, turn) in turns.lines().enumerate() {
        let (sender, receiver) = (files[index % 2], files[1 - index % 2]);
        replies.push(
            desk.run(&format!(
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
        let received = desk.pipe(&format!("move {receiver} --from -"), mail);
        assert!(
            received.status == 0 && !received.err.contains("warning"),
            "{turn}\n{received}"
        );
    }
    let [one, other] = files.map(|file| desk.run(&format!("convert --to ccn {file}")).ok());
    assert_eq!(one, other);
    assert_eq!(play(&verdict(&one)), play(&verdict(&finished)));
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
    let desk = Desk::with("game.ccn", text_of("fixtures/ladder.ccn"));
    assert_snapshot!(desk.run("move game.ccn b5-b6 --comment 'from the back'"));
    assert_eq!(
        desk.read("game.ccn"),
        text_of("fixtures/ladder.ccn") + "4. R: b5-b6 {from the back}\n"
    );
}

#[test]
fn an_illegal_move_or_a_dry_run_changes_nothing() {
    let desk = Desk::with("game.ccn", "d6-e7\n");
    desk.run("move game.ccn n12-l10")
        .fails(1, "nothing to hop at m11");
    desk.run("move game.ccn n12").fails(1, "only one hole");
    desk.run("move game.ccn pass").fails(1, "cannot pass");
    assert!(
        desk.run("move game.ccn n12-m11 --dry-run")
            .ok()
            .starts_with("1. G: n12-m11\n")
    );
    assert_eq!(desk.read("game.ccn"), "d6-e7\n");
}

#[test]
fn a_resignation_ends_the_game() {
    let desk = Desk::with("game.ccn", "d6-e7\n");
    assert!(
        desk.run("move game.ccn 'R: resign'")
            .ok()
            .contains("Green wins")
    );
    desk.run("move game.ccn n12-m11").fails(1, "already over");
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
        let desk = Desk::with("game", &before);
        desk.run("move game b5-b6 --comment 'déjà vu'").ok();
        assert_eq!(verdict(desk.bytes("game"))["turns"], 7, "{file}");
        assert!(
            desk.run("undo game")
                .ok()
                .starts_with("took back 4. R: b5-b6 {déjà vu}\n"),
            "{file}"
        );
        assert_eq!(desk.bytes("game"), before, "{file}");
    }
}

#[test]
fn undo_takes_back_an_illegal_turn_too() {
    let desk = Desk::with(
        "game.ccn",
        "[Red \"Ana\"]\n\n1. R: d6-e7 G: n12-l10 {oops}\n",
    );
    assert_snapshot!(desk.run("undo game.ccn"));
    desk.run("undo game.ccn").ok();
    assert_eq!(desk.read("game.ccn"), "[Red \"Ana\"]\n");
    desk.run("undo game.ccn").fails(2, "no turn to take back");
}

#[test]
fn the_same_reply_twice_adds_nothing() {
    for reply in [
        "1. G: n12-m11\n",
        "> d6-e7\n\nn12-m11\n",
        "My move: n12-m11\n",
        "2. G: n12-m11\n",
    ] {
        let desk = Desk::with("game.ccn", "1. R: d6-e7\n");
        desk.pipe("move game.ccn --from -", reply).ok();
        desk.pipe("move game.ccn --from -", reply)
            .fails(0, "no new turn");
        assert_eq!(desk.read("game.ccn"), "1. R: d6-e7\n   G: n12-m11\n");
    }
}

#[test]
fn a_reply_with_another_history_is_refused() {
    let desk = Desk::with("game.ccn", "1. R: d6-e7\n");
    desk.write("reply.txt", "> 1. R: d6-e6\n\n1. G: n12-m11\n");
    assert_snapshot!(desk.run("move game.ccn --from reply.txt"));
    assert_eq!(desk.read("game.ccn"), "1. R: d6-e7\n");
}

#[test]
fn a_file_of_several_games_needs_a_choice() {
    let desk = Desk::with("games.ccn", "1. R: d6-e7\n\n1. R: d6-e6\n");
    desk.run("move games.ccn n12-m11").fails(2, "--game N");
    desk.run("move games.ccn n12-m11 --game 1").ok();
    assert_eq!(
        desk.read("games.ccn"),
        "1. R: d6-e7\n   G: n12-m11\n\n1. R: d6-e6\n"
    );
}

#[test]
fn a_reply_between_other_players_gets_a_warning() {
    let desk = Desk::with("game.ccn", "[Red \"Ana\"]\n1. R: d6-e7\n");
    desk.pipe(
        "move game.ccn --from -",
        "[Red \"Cy\"]\n1. R: d6-e7 G: n12-m11\n",
    )
    .fails(0, "`Cy` for Red");
}

#[test]
fn a_move_that_needs_an_option_says_so() {
    Desk::with("game.ccn", "d6-e7\n")
        .run("move game.ccn pass --rules passing=free")
        .fails(0, "valid only with these options");
}

#[test]
fn undo_keeps_yaml_comments_and_points_out_a_stale_result() {
    let desk = Desk::with(
        "game.yaml",
        "result: [red]\nturns:\n- R: d6-e7\n- by: green # why\n  move: resign\n",
    );
    desk.run("undo game.yaml")
        .fails(0, "`Result` tag no longer fits");
    assert_eq!(
        desk.read("game.yaml"),
        "result: [red]\nturns:\n- R: d6-e7\n# why\n"
    );
}

#[test]
fn a_file_never_ends_up_in_two_encodings() {
    let desk = Desk::with("game.ccn", b"[Red \"Zo\xeb\"]\nd6-e7\n");
    desk.run("move game.ccn n12-m11 --comment 好").ok();
    assert_eq!(
        desk.read("game.ccn"),
        "[Red \"Zoë\"]\nd6-e7\nG: n12-m11 {好}\n"
    );
}

#[test]
fn a_folder_of_messages_is_one_reply() {
    let desk = Desk::with("game.ccn", "d6-e7\n");
    desk.write("replies/1.txt", "1. G: n12-m11\n");
    desk.write("replies/2.txt", "2. R: b6-f8\n");
    desk.run("move game.ccn --from replies --thread").ok();
    assert_eq!(verdict(desk.read("game.ccn"))["turns"], 3);
}
