//! What a reply lists, printing it again, and turning its board.

use crate::harness::*;

fn listed_turns(reply: &str) -> Vec<&str> {
    let is_turn = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit());
    reply.lines().filter(is_turn).collect()
}

#[test]
fn move_alone_prints_the_last_reply_again() {
    let dir = ScratchDir::new();
    dir.run("new game.ccn").ok();
    assert!(dir.run("move game.ccn").ok().contains("To begin, write"));
    for turn in [
        "d6-e7",
        "n12-m11 --comment hm",
        "b6-f8 --if 'p12-l10 c7-e9'",
        "resign",
    ] {
        let reply = dir.run(&format!("move game.ccn {turn}")).ok();
        let record = dir.read("game.ccn");
        assert_eq!(dir.run("move game.ccn").ok(), reply);
        assert_eq!(dir.read("game.ccn"), record);
    }
}

#[test]
fn a_comment_alone_goes_to_the_last_turn() {
    let dir = ScratchDir::with(
        "game.ccn",
        "1. R: d6-e7 G: n12-m11! {a} (n10-m9) {b}\nBye\n",
    );
    let reply = dir.run("move game.ccn --comment c").ok();
    assert_eq!(listed_turns(&reply), ["1. G: n12-m11! {a} {c}"]);
    assert_eq!(
        dir.read("game.ccn"),
        "1. R: d6-e7 G: n12-m11! {a} {c} (n10-m9) {b}\nBye\n"
    );
    dir.run("new empty.ccn").ok();
    dir.run("move empty.ccn --comment c")
        .exits(2, "no turn to comment on");
}

#[test]
fn among_three_it_lists_every_turn_since_the_next_players_last() {
    let dir = ScratchDir::new();
    dir.run("new game.ccn --players 3").ok();
    let reply = |turn| dir.run(&format!("move game.ccn '{turn}'")).ok();
    reply("d6-e7");
    let to_newcomer = reply("k15-k13");
    assert_eq!(listed_turns(&to_newcomer), ["1. R: d6-e7", "1. Y: k15-k13"]);
    assert!(to_newcomer.contains("[Seats ") && to_newcomer.contains("To answer"));
    dir.write("reds.ccn", dir.read("game.ccn"));
    let to_red = reply("k5-k7");
    assert_eq!(listed_turns(&to_red), ["1. Y: k15-k13", "1. B: k5-k7"]);
    assert!(!to_red.contains("[Seats "));
    dir.write("behind.ccn", "[Seats \"R=N Y=SE B=SW\"]\n1. R: d6-e7\n");
    dir.pipe("move behind.ccn --from -", "1. B: k5-k7")
        .exits(1, "on the message with that turn first");
    dir.pipe("move reds.ccn --from -", to_red).ok();
    assert_eq!(dir.read("reds.ccn"), dir.read("game.ccn"));
    assert_eq!(
        listed_turns(&reply("Y: resign")),
        ["1. Y: k15-k13", "1. B: k5-k7", "2. Y: resign"]
    );
}

#[test]
fn side_turns_the_board_and_from_still_does() {
    for command in ["show", "publish", "publish --format bbcode"] {
        let drawn = |option| run(&format!("{command} fixtures/ladder.ccn {option}")).ok();
        assert_eq!(drawn("--side red"), drawn("--from red"));
        assert_ne!(drawn("--side red"), drawn(""));
        assert!(!run(&format!("{command} --help")).ok().contains("--from"));
    }
    let reply = run("move fixtures/ladder.ccn --side red").ok();
    assert!(reply.lines().nth(2).unwrap().starts_with("q13"), "{reply}");
    run("move fixtures/ladder.ccn --side blue").exits(2, "has no seat");
}
