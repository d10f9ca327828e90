//! Branches, round numbers and passes in conditional lines, and withdrawing them.

use crate::harness::*;

const OPENED: &str = "[Seats \"R=N G=S\"]\n1. R: d6-e7 G: n12-m11 2. R: b6-f8\n";

/// The answers that are played as Green sends these turns, after Red has given these `--if` options.
fn answers(lines: &[&str], turns: &[&str]) -> Vec<String> {
    let dir = ScratchDir::with("game.ccn", OPENED);
    for line in lines {
        dir.run(&format!("move game.ccn --if '{line}'")).ok();
    }
    let answer = |turn: &&str| {
        let note = dir.run(&format!("move game.ccn {turn}")).exits(0, "").err;
        let prepared = note.split_once(" was prepared").map(|(turn, _)| turn);
        prepared
            .unwrap_or("none")
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    turns.iter().map(answer).collect()
}

#[test]
fn a_side_line_inside_is_a_branch() {
    let line = [
        "p12-l10 (n11-m10 c5-e5 (c7-e9 n10-m9 d8-e8)) c7-e9 n10-m9 (n13-m13 (n13-m12 d8-e8) d5-e5) d8-e8",
    ];
    assert_eq!(answers(&line, &["p12-l10", "n10-m9"]), ["c7-e9", "d8-e8"]);
    assert_eq!(answers(&line, &["p12-l10", "n13-m13"]), ["c7-e9", "d5-e5"]);
    assert_eq!(answers(&line, &["p12-l10", "n13-m12"]), ["c7-e9", "d8-e8"]);
    // Red's other answer was not played, so what follows it does not count.
    assert_eq!(answers(&line, &["n11-m10", "n10-m9"]), ["c5-e5", "none"]);
    let after_a_guess = ["p12-l10 c7-e9 n10-m9 (n13-m13 d5-e5)"];
    assert_eq!(
        answers(&after_a_guess, &["p12-l10", "n13-m13"]),
        ["c7-e9", "d5-e5"]
    );
}

#[test]
fn a_later_answer_replaces_a_branch_and_a_branch_an_earlier_answer() {
    let (branching, plain) = ("p12-l10 (n13-m13 d5-e5) c7-e9", "n13-m13 c5-e5");
    assert_eq!(answers(&[branching, plain], &["n13-m13"]), ["c5-e5"]);
    assert_eq!(answers(&[plain, branching], &["n13-m13"]), ["d5-e5"]);
    assert_eq!(answers(&[branching, plain], &["p12-l10"]), ["c7-e9"]);
}

#[test]
fn a_branch_fires_in_a_typed_record_and_in_a_thread() {
    let line = "(if G: p12-l10 (G: n13-m13 R: d5-e5) R: c7-e9)";
    let dir = ScratchDir::with("game.ccn", [OPENED, line].concat());
    dir.run("move game.ccn n13-m13")
        .exits(0, "d5-e5 was prepared");
    let chat = format!(
        "[09:00] Ana: d6-e7\n[09:01] Bo: n12-m11\n[09:02] Ana: b6-f8 {line}\n[09:03] Bo: n13-m13\n"
    );
    assert_eq!(
        pipe("check --format json", chat).json_lines()[0]["turns"],
        5
    );
}

#[test]
fn nothing_inside_a_line_moves_for_another_side() {
    let three = "[Seats \"R=N Y=SE B=SW\"]\n1. R: d6-e7 (if Y: k15-k13 (Y: j14-j13 B: j5-j6) B: k5-k7 R: c5-e5)";
    let dir = ScratchDir::with("game.ccn", three);
    assert!(
        dir.run("move game.ccn j14-j13")
            .ok()
            .contains("Blue to move")
    );
    let chat = "[09:00] Ana: d6-e7\n[09:01] Bo: n12-m11\n\
        [09:02] Ana: b6-f8 (if G: p12-l10 (if R: c7-e9 G: resign))\n[09:03] Bo: p12-l10\n[09:04] Ana: c7-e9\n";
    let report = &pipe("check --format json", chat).json_lines()[0];
    assert!(report["turns"] == 5 && report["over"] == false, "{report}");
}

#[test]
fn stale_round_numbers_get_a_warning() {
    for stale in [
        "1. G: p12-l10 2. R: c7-e9",
        "4. G: p12-l10 5. R: c7-e9",
        "G: p12-l10 2. R: c7-e9",
    ] {
        let dir = ScratchDir::with("game.ccn", OPENED);
        dir.write(
            "reply.txt",
            "2. G: n10-m9\n(if 1. R: c5-e5 2. G: n13-m13)\n",
        );
        dir.run(&format!("move game.ccn --dry-run --if '{stale}'"))
            .exits(0, "[wrong-round]");
        pipe("check", format!("{OPENED}(if {stale})")).exits(0, "[wrong-round]");
        dir.run("move game.ccn --from reply.txt")
            .exits(0, "[wrong-round]");
    }
    let by_turns = "1. R: d6-e7 2. G: n12-m11 3. R: b6-f8 (if 4. G: p12-l10 5. R: c7-e9)";
    assert_eq!(pipe("check", by_turns).err, "");
}

#[test]
fn a_line_may_start_with_a_bare_pass() {
    let dir = ScratchDir::with(
        "game.ccn",
        "[Rules \"passing=free\"]\n1. R: d6-e7 (if pass)\n",
    );
    assert_eq!(
        dir.run("check --format json game.ccn").json_lines()[0]["lines"],
        0
    );
    dir.run("move game.ccn --if 'pass then c5-e5'").ok();
    dir.write("branch.ccn", dir.read("game.ccn"));
    dir.run("move branch.ccn --if 'n10-m9 (pass d5-e5) d8-e8'")
        .exits(0, "takes the place of");
    dir.run("move branch.ccn pass")
        .exits(0, "d5-e5 was prepared");
    dir.run("move game.ccn pass").exits(0, "c5-e5 was prepared");
}

#[test]
fn undo_withdraws_the_waiting_lines_and_nothing_else() {
    for format in ["ccn", "yaml", "json"] {
        let kept = pipe(
            &format!("convert --to {format}"),
            format!("{OPENED}(c7-e9)"),
        )
        .ok();
        let dir = ScratchDir::with("game", &kept);
        dir.run("undo game --conditional")
            .exits(2, "no conditional line");
        dir.run("move game --if 'p12-l10 c7-e9' --if 'n10-m9 c5-e5'")
            .ok();
        assert_eq!(
            dir.run("undo game --conditional")
                .ok()
                .matches("took back (if")
                .count(),
            2
        );
        assert_eq!(dir.read("game"), kept);
    }
}

#[test]
fn a_thread_follows_no_branch_past_its_limit() {
    let branch = "n13-m13 d5-e5 m13-n13 e5-d5 ".repeat(51);
    let chat = format!(
        "[09:00] Ana: d6-e7 (if n12-m11 b6-f8 n10-m9 ({branch}) c7-e9)\n[09:01] Bo: n12-m11\n"
    );
    assert!(pipe("check", chat).err.contains("200"));
}

#[test]
fn an_answer_that_its_author_sends_does_not_play_the_guess_after_it() {
    for line in [
        "n12-m11 b6-f8 p12-l10 c7-e9",
        "n12-m11 c5-e5 (b6-f8 p12-l10 c7-e9)",
    ] {
        let chat = format!(
            "[09:00] Ana: d6-e7 (if {line})\n[09:01] Bo: I think n12 to m11 will do\n[09:02] Ana: b6-f8\n"
        );
        let turns = |chat: &str| pipe("check --format json", chat).json_lines()[0]["turns"].clone();
        assert_eq!(turns(&chat), 3, "{line}");
        assert_eq!(turns(&format!("{chat}[09:03] Bo: p12-l10\n")), 5, "{line}");
    }
}
