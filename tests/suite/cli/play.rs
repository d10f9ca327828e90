//! `play` as a dialogue of lines, its file, and its levels.

use crate::harness::*;
use insta::assert_snapshot;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// The turns that a dialogue has echoed.
fn echoed(dialogue: &str) -> Vec<&str> {
    let is_turn = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit());
    dialogue.lines().filter(is_turn).collect()
}

fn saved_turns(dir: &ScratchDir, file: &str) -> u64 {
    let report = dir.run(&format!("check --format json {file}")).exits(0, "");
    report.json_lines()[0]["turns"].as_u64().unwrap()
}

#[test]
fn a_dialogue() {
    let lines = "d6 to e7\n\nhnit\nb5-e5\nd7\nG: resign\npass\nundo\nundo\nredo\nredo\nmoves\nboard\n\
                 RESIGN\nc5-e5\nreview\nquit\nc5-e5\nno\n";
    assert_snapshot!(pipe("play", lines));
}

#[test]
fn lines_may_come_as_windows_saves_them() {
    let clean = pipe("play", "d6-e7\nb6-f8\nundo\n").ok();
    assert_eq!(pipe("play", "\u{feff}d6-e7\r\n b6–f8 \r\nundo").ok(), clean);
}

#[test]
fn an_illegal_move_gets_the_reason_that_check_gives() {
    for turn in ["b5-e5", "c5-g9", "n10-m10", "a5-a6", "d6-"] {
        let report = &pipe(
            "check --format json",
            format!("[Seats \"R=N G=S\"] [First \"R\"]\n1. R: {turn}\n"),
        )
        .json_lines()[0];
        let reason = report["diagnostics"][0]["message"]
            .as_str()
            .unwrap()
            .to_owned();
        let said = pipe("play", format!("R: {turn}\n")).ok();
        assert!(said.contains(&format!("error: {reason}\n")), "{said}");
    }
}

#[test]
fn a_hint_is_a_legal_move_and_plays_nothing() {
    let record = "[Rules \"capture\"] [Seats \"R G\"] [Position \"X: g7 h8 j10 e1\"]";
    let dir = ScratchDir::with("game.ccn", record);
    assert!(
        dir.pipe("play game.ccn", "hint\n")
            .ok()
            .contains("hint: g7-i9-k11\n")
    );
    assert_eq!(dir.read("game.ccn"), record);
}

#[test]
fn a_file_is_started_saved_and_resumed_with_its_computer() {
    for file in ["game.ccn", "game.yaml", "game.json"] {
        let dir = ScratchDir::new();
        let command = format!("play {file} --players 3 --computer red,blue --level 1");
        assert_eq!(echoed(&dir.pipe(&command, "k15-k13\n").ok()).len(), 4);
        assert_eq!(saved_turns(&dir, file), 4);
        let resumed = dir.pipe(&format!("play {file}"), "undo\n").ok();
        assert!(
            resumed.contains("The computer plays Red and Blue, at level 1"),
            "{resumed}"
        );
        assert_eq!(saved_turns(&dir, file), 1);
        assert!(
            dir.run(&command)
                .ok()
                .contains("options for a new game are not used")
        );
    }
}

#[test]
fn people_play_the_colours_that_have_a_name() {
    let greeting = |options| {
        run(&format!("play {options}"))
            .ok()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        greeting("--name Ana --name Bo"),
        "You play Red (Ana) and Green (Bo)."
    );
    assert_eq!(
        greeting("--name green=Bo --level 1"),
        "You play Green (Bo). The computer plays Red, at level 1 of 5."
    );
    assert_eq!(
        greeting("--sets 2 --computer B"),
        "You play Red+Orange. The computer plays Green+Blue, at level 2 of 5."
    );
    let dir = ScratchDir::new();
    dir.run("play game.ccn --computer none").ok();
    assert_eq!(echoed(&dir.pipe("play game.ccn", "d6-e7\n").ok()).len(), 1);
}

#[test]
fn a_mail_game_keeps_its_text_and_the_other_games() {
    let before = "[Red \"Ana\"] [Green \"Bo\"] [Seats \"R=N G=S\"]\r\n1. R: d6-e7 {mine}\r\n";
    let other = "\r\n[Event \"next\"]\r\n1. R: c5-e5\r\n";
    let dir = ScratchDir::with("two.ccn", [before, other].concat());
    dir.run("play two.ccn").exits(2, "--game N");
    dir.pipe("play two.ccn --game 1", "n12-m11\nundo\nundo\nredo\n")
        .ok();
    let after = dir.read("two.ccn");
    assert!(
        after.contains("1. R: d6-e7 {mine}\r\n") && after.ends_with(other),
        "{after}"
    );
    assert!(
        !after.contains("Computer") && !after.contains("n12"),
        "{after}"
    );
}

#[test]
fn redo_puts_the_file_back_as_it_was() {
    let record = "[Red \"Ana\"] [Green \"Bo\"] [Seats \"R=N G=S\"]\n\
        1. R: d6-e7 G: n12-m11\n{cramped}\n2. R: b6-f8 (c7-e9) {or that}\nBye\n";
    for format in ["ccn", "yaml", "json"] {
        let converted = pipe(&format!("convert --to {format}"), record).ok();
        for text in [record, &converted] {
            let dir = ScratchDir::with("game", text);
            dir.pipe(
                "play game",
                "undo\nundo\nredo\nundo\nundo\nredo\nredo\nredo\n",
            )
            .ok();
            assert_eq!(dir.read("game"), text);
        }
    }
}

#[test]
fn conditional_lines_fire_and_lapse_with_a_note() {
    for (turn, note) in [
        ("n12-m11", "2. R: b6-d6-f8 was prepared"),
        ("n10-m9", "1 conditional line lapsed"),
    ] {
        let dir = ScratchDir::with("game.ccn", "1. R: d6-e7 (if n12-m11 b6-f8)\n");
        let said = dir.pipe("play game.ccn --computer none", turn).ok();
        assert!(said.contains(note), "{said}");
    }
}

#[test]
fn undo_lifts_a_declared_result_first() {
    let dir = ScratchDir::with("game.ccn", "1. R: d6-e7 G: n12-m11\n");
    dir.run("end game.ccn --draw").ok();
    assert!(
        dir.pipe("play game.ccn", "undo\n")
            .ok()
            .contains("took back the result")
    );
    assert_eq!(saved_turns(&dir, "game.ccn"), 2);
}

#[test]
fn quitting_offers_to_save_and_overwrites_nothing() {
    let dir = ScratchDir::with("game.ccn", "mine");
    let said = dir.pipe("play", "d6-e7\nquit\ngame.ccn\nyes\n").ok();
    assert!(said.contains("game.ccn exists already"), "{said}");
    assert_eq!(
        (
            dir.read("game.ccn").as_str(),
            saved_turns(&dir, "game-2.ccn")
        ),
        ("mine", 2)
    );
    dir.pipe("play", "d6-e7\nsave my game.yaml\nb6-f8\n").ok();
    assert_eq!(saved_turns(&dir, "'my game.yaml'"), 4);
    assert!(!pipe("play", "quit\n").ok().contains("Save"));
    assert!(
        pipe("play", "d6-e7\n")
            .ok()
            .ends_with("The game was not saved.\n")
    );
}

#[test]
fn it_leaves_alone_what_another_program_has_written() {
    let dir = ScratchDir::new();
    let mut command = dir.command("play game.ccn --computer none");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    said.find(|line| line.contains("to move")).unwrap();
    dir.run("move game.ccn c5-e5").ok();
    child.stdin.take().unwrap().write_all(b"d6-e7\n").unwrap();
    assert!(said.any(|line| line.contains("another program has changed game.ccn")));
    said.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(dir.read("game.ccn").ends_with("1. R: c5-e5\n"));
}

#[test]
fn what_cannot_be_played_is_refused_before_a_file_is_made() {
    let dir = ScratchDir::with("bad.ccn", "1. R: b5-e5\n");
    dir.write("tag.ccn", "[ComputerLevel \"hard\"]\n1. R: d6-e7\n");
    dir.run("play bad.ccn")
        .exits(1, "`sternhalma undo` takes back");
    dir.run("play tag.ccn")
        .exits(2, "`ComputerLevel` tag cannot be read");
    dir.run("play -").exits(2, "not a file");
    dir.run("play new.ccn --computer blue")
        .exits(2, "takes Red or Green");
    dir.run("play new.ccn --computer all --computer red")
        .exits(2, "must stand alone");
    dir.run("play new.ccn --side blue").exits(2, "has no seat");
    dir.run("play new.ccn --level 6").exits(2, "from 1 to 5");
    assert!(!dir.path("new.ccn").exists());
}

#[test]
fn the_computer_finishes_a_game_alone() {
    // Six players who never looked ahead would jam in the middle.
    let crowded = quick_or_thorough("--level 1 --rules diamond", "--level 1 --players 6");
    for options in ["--rules capture --players 3", crowded] {
        let said = run(&format!("play --computer all {options}")).ok();
        assert!(said.contains("The game is over."), "{said}");
    }
}

#[test]
fn level_one_plays_no_chain_and_never_goes_back_while_it_advances() {
    let said = run("play --computer all --level 1").ok();
    assert!(said.contains("The game is over.") && echoed(&said).len() > 150);
    for turn in &echoed(&said)[..120] {
        let rows: Vec<u8> = turn
            .rsplit(' ')
            .next()
            .unwrap()
            .split('-')
            .map(|hole| hole.as_bytes()[0])
            .collect();
        let goes_back = if turn.contains("R:") {
            rows[1] < rows[0]
        } else {
            rows[1] > rows[0]
        };
        assert!(rows.len() == 2 && !goes_back, "{turn}");
    }
}

#[test]
fn each_low_level_beats_the_one_below() {
    let pairs = [
        (1, 2, "standard"),
        (2, 3, "standard"),
        (2, 3, "capture"),
        (3, 4, "capture"),
    ];
    for (low, high, rules) in pairs {
        let engine = |level| format!("--engine '\"{BINARY}\" engine --level {level}'");
        let said = run(&format!(
            "match {} {} --games 2 --nodes 9999 --rules {rules}",
            engine(low),
            engine(high)
        ))
        .ok();
        assert_eq!(said.matches("1st sternhalma 0.1.0 #2").count(), 2, "{said}");
    }
}

#[test]
fn the_engines_level_plays_the_same_moves() {
    for level in 1..=4 {
        let said = pipe(&format!("play --level {level}"), "d6-e7\n").ok();
        let commands = format!(
            "position startpos moves d6-e7\nsetoption name level value {level}\ngo nodes 9999999\n"
        );
        let answer = pipe("engine", commands).ok();
        assert_eq!(
            answer.trim_end().rsplit(' ').next(),
            echoed(&said)[1].rsplit(' ').next()
        );
    }
    let answer = pipe("engine --level 3", "setoption name Level value 9\nugi\n").ok();
    assert!(answer.contains("error: a level is a number from 1 to 5"));
    assert!(answer.contains("option name Level type spin default 3 min 0 max 5"));
}
