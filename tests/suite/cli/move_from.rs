//! `move --from`, which takes turns from a reply.

use crate::harness::*;
use crate::read::authorship::{RECORD, after_opening};
use insta::assert_snapshot;

/// Runs `move --from` on a fresh record, and gives the folder and the run.
fn receive(reply: &str) -> (ScratchDir, Run) {
    let dir = ScratchDir::with("our game.ccn", RECORD);
    dir.write("reply.txt", reply);
    let run = dir.run("move 'our game.ccn' --from reply.txt");
    (dir, run)
}

fn turns(dir: &ScratchDir) -> u64 {
    replayed(dir.read("our game.ccn")).turns
}

#[test]
fn what_is_held_back_comes_with_the_command_that_accepts_it() {
    for (reply, certain, all) in [
        ("p12-l10\nc7-e9\n".to_owned(), 4, 5),
        (format!("{RECORD}G: p12-l10\n3. R: c7-e9\n"), 4, 5),
        ("p12-l10 ist leider schlecht.\n".to_owned(), 3, 4),
        ("I thought of p12-l10 today.\n".to_owned(), 3, 4),
        (after_opening(&[("Bo", "p12-l10\nc7-e9")]), 4, 5),
        (after_opening(&[("Kit", "p12-l10")]), 3, 4),
        (mail("Kit", 4, 3, "Game", "G: resign"), 3, 4),
        (after_opening(&[("Kit", "I resign")]), 3, 4),
        ("n10-m9\nsorry I meant p12-l10\n".to_owned(), 3, 4),
        (
            mail("Bo", 6, 5, "Game", "G: n10-m9\n> R: c7-e9\n>> G: p12-l10"),
            4,
            6,
        ),
    ] {
        let (dir, run) = receive(&reply);
        assert_eq!((run.status, turns(&dir)), (1, certain), "{reply}{run}");
        let (_, command) = run.err.split_once("run: sternhalma ").unwrap();
        let command = command.lines().next().unwrap();
        dir.run(command).ok();
        assert_eq!(turns(&dir), all, "{reply}");
    }
}

#[test]
fn the_plain_move_of_a_reply_wins_over_its_talk() {
    for reply in [
        "n10-m9 wäre schlecht.\nMein Zug: p12-l10\n",
        "G: resign? Never!\np12-l10\n",
        "~~n10-m9~~ p12-l10\n",
        "n10-m9\nOops, I meant:\np12-l10\n",
        &mail(
            "Bo",
            4,
            3,
            "Game",
            "2. G: n10-m9\nSorry, I meant:\n2. G: p12-l10",
        ),
    ] {
        let (dir, run) = receive(reply);
        assert!(
            run.status == 0 && !run.err.contains("to accept it"),
            "{run}"
        );
        assert!(
            dir.read("our game.ccn").ends_with("G: p12-n12-l10\n"),
            "{reply}"
        );
    }
}

#[test]
fn a_reply_cannot_prepare_its_readers_turn() {
    let body = "(if G: p12-l10 R: resign)\np12-l10\n";
    for reply in [body.to_owned(), mail("Bo", 4, 3, "Game", body)] {
        let (dir, run) = receive(&reply);
        run.exits(1, "prepares a turn for another player");
        assert_eq!(turns(&dir), 4);
    }
}

#[test]
fn a_move_from_someone_whom_the_record_does_not_name_gets_a_warning() {
    receive(&mail("Kit", 4, 3, "Game", "p12-l10"))
        .1
        .exits(0, "wrong-author");
    let (_, run) = receive(&mail("Bobby", 4, 3, "Game", "p12-l10"));
    assert_eq!(run.err, "note: `p12-l10` was sent by Bobby\n");
}

#[test]
fn a_reply_says_who_sent_each_turn() {
    let (_, run) = receive(&after_opening(&[("Bo", "p12-l10\nc7-e9")]));
    assert_snapshot!(run.err);
}

#[test]
fn a_reply_ends_the_game_only_against_its_sender() {
    let over = |dir: &ScratchDir| verdict(dir.read("our game.ccn"))["over"].clone();
    let result = |winner| format!("[Result \"{winner}\"]\n[Termination \"agreed\"]\n");
    let (dir, run) = receive(&mail("Bo", 4, 3, "Game", &result("G")));
    assert_eq!((run.status, over(&dir)), (1, false.into()));
    dir.run("move 'our game.ccn' --from reply.txt --all").ok();
    assert_eq!(over(&dir), true);
    let (dir, run) = receive(&mail("Bo", 4, 3, "Game", &result("R")));
    assert_eq!((run.status, over(&dir)), (0, true.into()));
}

#[test]
fn a_whole_mailbox_adds_what_is_new() {
    let new = [("Bo", "p12-l10"), ("Ana", "c7-e9"), ("Bo", "n10-m9")];
    let other_game = mail("Cy", 20, 0, "Cup", "d6-e6") + &mail("Ana", 21, 20, "Cup", "n12-m12");
    let whole = after_opening(&new).replace("R: ", "").replace("G: ", "");
    let only_received =
        mail("Bo", 2, 1, "Game", "n12-m11") + &mail("Bo", 4, 3, "Re: Game", "p12-l10");
    for (mailbox, length) in [
        (whole.clone(), 6),
        (other_game + &whole, 6),
        (only_received, 4),
    ] {
        let (dir, run) = receive(&mailbox);
        assert_eq!((run.status, turns(&dir)), (0, length), "{run}");
        dir.run("move 'our game.ccn' --from reply.txt")
            .exits(0, "no new turn");
    }
    let altered = after_opening(&new).replace("G: n12-m11", "G: n12-m12");
    let altered = altered.replace("R: d6-e7", "[Green \"Bo\"]\nR: d6-e7");
    receive(&altered).1.exits(1, "history-differs");
}

#[test]
fn the_same_reply_twice_adds_nothing() {
    for reply in [
        "1. G: n12-m11\n",
        "> d6-e7\n\nn12-m11\n",
        "My move: n12-m11\n",
        "2. G: n12-m11\n",
        "[09:00] <Bo> n12-m11\n",
    ] {
        let dir = ScratchDir::with("game.ccn", "1. R: d6-e7\n");
        dir.pipe("move game.ccn --from -", reply).ok();
        dir.pipe("move game.ccn --from -", reply)
            .exits(0, "no new turn");
        assert_eq!(dir.read("game.ccn"), "1. R: d6-e7\n   G: n12-m11\n");
    }
    let (dir, _) = receive("p12-l10\nc7-e9\n");
    dir.run("move 'our game.ccn' --from reply.txt")
        .exits(1, "held-back");
    assert_eq!(turns(&dir), 4);
}

#[test]
fn a_reply_with_another_history_is_refused() {
    let (dir, run) = receive("> 2. R: c7-e9\n\n2. G: p12-l10\n");
    run.exits(1, "was `b6-d6-f8`, but is given here as `c7-e9`");
    assert_eq!(dir.read("our game.ccn"), RECORD);
}

#[test]
fn a_reply_between_other_players_gets_a_warning() {
    receive("[Red \"Cy\"]\n2. G: p12-l10\n")
        .1
        .exits(0, "`Cy` for Red");
}

#[test]
fn a_folder_of_messages_is_one_reply() {
    let dir = ScratchDir::with("game.ccn", "d6-e7\n");
    dir.write("replies/1.txt", "1. G: n12-m11\n");
    dir.write("replies/2.txt", "2. R: b6-f8\n");
    dir.run("move game.ccn --from replies --thread --all").ok();
    assert_eq!(replayed(dir.read("game.ccn")).turns, 3);
}

#[test]
fn a_later_conditional_line_replaces_one_for_the_same_turn() {
    let old = "(if G: p12-l10 R: c7-e9)";
    let new = "(if G: p12-l10 R: c5-e5)";
    let mails = [("Ana", old), ("Ana", new)];
    let (dir, _) = receive(&after_opening(&mails[..1]));
    dir.pipe("move 'our game.ccn' --from -", after_opening(&mails))
        .ok();
    dir.pipe("move 'our game.ccn' --from -", "p12-l10\nn10-m9\n")
        .ok();
    let wanted = verdict(format!("{RECORD}p12-l10 c5-e5 n10-m9"));
    assert_eq!(
        game_state(&verdict(dir.read("our game.ccn"))),
        game_state(&wanted)
    );
    receive(old).1.exits(1, "--from reply.txt --all");
}

#[test]
fn a_late_move_in_the_first_round_is_no_rematch() {
    let record = "[Result \"draw\"]\n[Termination \"agreed\"]\n1. R: d6-e7\n";
    let dir = ScratchDir::with("game.ccn", record);
    let run = dir.pipe("move game.ccn --from -", "1. G: n12-m11\n");
    assert!(!run.exits(1, "game-over").err.contains("starts another"));
    assert_eq!(dir.read("game.ccn"), record);
}

#[test]
fn an_older_quote_may_differ_from_the_record_if_a_newer_one_agrees() {
    let dir = ScratchDir::with("game.ccn", "1. R: d6-e7\n");
    dir.write("reply.txt", ">> 1. R: d5-e6\n> 1. R: d6-e7\nG: n12-m11");
    dir.run("move game.ccn --from reply.txt").ok();
    let record = dir.read("game.ccn");
    assert!(record.ends_with("G: n12-m11\n"), "{record}");
    assert_eq!(replayed(record).turns, 2);
}
