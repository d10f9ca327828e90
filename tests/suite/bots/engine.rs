//! `engine`. Its search is tested beside the code.

use crate::harness::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// The answers to some commands, without the `info` lines of searches.
fn answers(commands: &str) -> Vec<String> {
    let said = pipe("engine", commands).ok();
    let lines = said.lines().filter(|line| !line.starts_with("info depth"));
    lines.map(str::to_owned).collect()
}

#[test]
fn it_introduces_itself_and_answers_queries() {
    let commands = "ugi\nisready\nuginewgame\nposition startpos moves d6-e7\nquery p1turn\nquery p2turn\n\
        query gameover\nquery result\nquery moves\nquit\nisready\n";
    insta::assert_snapshot!(
        answers(commands)
            .join("\n")
            .replace(env!("CARGO_PKG_VERSION"), "VERSION")
    );
    assert_eq!(
        answers(&format!("\u{feff}{}", commands.replace('\n', " \r\n"))),
        answers(commands)
    );
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    let board = ".".repeat(121);
    let commands = format!(
        "position startpos moves d6-e7\nhello\nsetoption name Hash value 1\nsetoption Rules fast\n\
         setoption name Rules value fsat\nposition\nposition startpos d6-e7\nposition startpos moves d6-e7 d7-e8\n\
         position fen RRR R\nposition fen {board} Q\nposition fen {board} R\nquery\ngo nodes\ngo fast\ngo p1time 100\ngo p2time 9 p1time x\nisready now\nquery p2turn\n\
         setoption name Rules value chaos\ngo nodes 1\n"
    );
    insta::assert_snapshot!(answers(&commands).join("\n"));
}

#[test]
fn it_takes_the_boards_that_convert_writes() {
    for file in ["standard", "capture", "diamond", "six-in-teams"] {
        let path = format!("fixtures/games/{file}.ccn");
        let turn = &run(&format!("convert {path} --to positions")).json_lines()[9];
        let [board, by] = ["board", "by"].map(|field| turn[field].as_str().unwrap());
        let record: sternhalma::Record = text_of(&path).parse().unwrap();
        let option = |name| {
            format!(
                "setoption name {name} value {}\n",
                record.tag(name).unwrap_or("<empty>")
            )
        };
        let options = ["Teams", "Seats", "Sets", "Rules"].map(option).concat();
        let commands = format!("{options}position fen {board} {by}\nquery moves\n");
        let mut moves: Vec<String> = answers(&commands)[0]
            .split(' ')
            .skip(1)
            .map(str::to_owned)
            .collect();
        let mut legal: Vec<String> = run(&format!("legal {path} --turn 9"))
            .ok()
            .lines()
            .map(str::to_owned)
            .collect();
        moves.sort();
        legal.sort();
        assert_eq!(moves, legal, "{file}");
    }
}

#[test]
fn results_name_sides_by_their_seats() {
    let shuffle = "d6-e7 n12-m11 e7-d6 m11-n12 ";
    let drawn = format!(
        "setoption name Rules value repetition=draw\nposition startpos moves {shuffle}{shuffle}\nquery result\ngo depth 1\n"
    );
    assert_eq!(
        answers(&drawn),
        [
            "response draw",
            "info string error: the game is over",
            "bestmove none"
        ]
    );
    let board = format!(
        "{}.{}G{}{}",
        "G".repeat(9),
        ".".repeat(7),
        ".".repeat(83),
        "R".repeat(10) + &".".repeat(10)
    );
    let won = format!(
        "position fen {board} G\ngo nodes 100\nposition fen {board} G moves e8-d8\nquery result\n"
    );
    assert_eq!(answers(&won), ["bestmove e8-d8", "response p2win"]);
    assert!(pipe("engine", won).ok().contains("score mate 1 "));
}

#[test]
fn every_limit_ends_in_a_legal_move() {
    let legal = answers("query moves\n").remove(0);
    for limit in [
        "nodes 0",
        "nodes 500",
        "depth 0",
        "depth 3",
        "movetime 1",
        "p1time 40 p2time -5 p1inc 2 p2inc 2",
    ] {
        let said = answers(&format!("go {limit}\n")).remove(0);
        assert!(
            legal.split(' ').any(|mv| said == format!("bestmove {mv}")),
            "{limit}: {said}"
        );
    }
    let said = pipe("engine", "go depth 3\n").ok();
    assert!(
        (1..=3).all(|depth| said.contains(&format!("info depth {depth} score cp ")))
            && !said.contains("depth 4")
    );
}

#[test]
fn a_search_does_not_depend_on_earlier_ones() {
    let search = "position startpos moves d6-e7\ngo nodes 2000\n";
    let said = answers(&format!(
        "{search}position startpos\ngo nodes 900\n{search}quit\n"
    ));
    assert_eq!((said.len(), &said[0]), (3, &said[2]));
}

#[test]
fn an_infinite_search_answers_until_it_is_stopped() {
    let mut engine = Command::new(BINARY)
        .arg("engine")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = engine.stdin.take().unwrap();
    let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    let mut said = lines
        .map(Result::unwrap)
        .filter(|line| !line.starts_with("info"));
    for (command, answer) in [
        ("go infinite\nquery p1turn\nisready", "readyok"),
        ("stop", "bestmove "),
        ("", "response true"),
        ("go\nquit", "bestmove "),
    ] {
        writeln!(input, "{command}").unwrap();
        assert!(said.next().unwrap().starts_with(answer), "{command}");
    }
    assert!(engine.wait().unwrap().success());
}
