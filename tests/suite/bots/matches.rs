//! `match`, with the engine, the example bots and bots that misbehave.

use crate::harness::*;
use std::path::Path;

const ENGINE: &str = "--engine 'sternhalma engine'";

/// A bot in the shell's language, which carries out `on_go` at each `go`.
fn with_bot(on_go: &str) -> ScratchDir {
    let bot = format!(
        "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) {on_go};; esac; done\n"
    );
    ScratchDir::with("bot.sh", bot)
}

fn verdicts(dir: &ScratchDir, file: &str) -> Vec<serde_json::Value> {
    let checked = dir.run(&format!("check {file} --format json"));
    assert_eq!((checked.status, checked.err.as_str()), (0, ""));
    checked.json_lines()
}

#[test]
fn the_example_bots_play_whole_games() {
    // `cargo test` builds the examples, unless it is told to build one test alone.
    let rust = Path::new(BINARY).with_file_name("examples").join("bot");
    let python = root().join("examples/bot.py");
    let dir = ScratchDir::new();
    let engines = format!(
        "--engine '{}' --engine 'python3 {}'",
        rust.display(),
        python.display()
    );
    let said = dir
        .shell(&format!(
            "sternhalma match {engines} --games 2 --nodes 1 --rules 'diamond ruling-a' -o games.ccn"
        ))
        .ok();
    assert!(
        said.contains("Rust example against Python example: "),
        "{said}"
    );
    let games = dir.read("games.ccn");
    assert!(
        !games.contains("forfeit")
            && games.contains("[Red \"Rust example\"]")
            && games.contains("[Red \"Python example\"]")
    );
    assert!(
        verdicts(&dir, "games.ccn")
            .iter()
            .all(|game| game["turns"].as_u64() > Some(40))
    );
}

#[test]
fn each_opening_is_played_from_each_seat_and_a_seed_repeats_it() {
    let dir = ScratchDir::new();
    let games = |file: &str, options: &str| {
        dir.shell(&format!("sternhalma match {ENGINE} {ENGINE} --rules capture --games 4 --nodes 1 --max-turns 6 -o {file} {options}")).ok();
        let mut games: Vec<String> = dir
            .read(file)
            .split("[CCN")
            .skip(1)
            .map(|game| game.trim().to_owned())
            .collect();
        games.sort();
        games
    };
    let first = games("a.ccn", "-j 1");
    assert_eq!(first, games("b.ccn", "-j 3"));
    assert_ne!(first, games("c.ccn", "--seed 2"));
    let moves = |game: usize| first[game].split_once("\n\n").unwrap().1;
    assert!(moves(0) == moves(1) && moves(1) != moves(2) && moves(2) == moves(3));
    let is_red = |game: usize| {
        first[game]
            .lines()
            .any(|line| line.starts_with("[Red ") && line.contains("#1"))
    };
    assert!(is_red(0) && !is_red(1));
    assert!(
        first
            .iter()
            .all(|game| game.contains("[Termination \"adjudicated\"]"))
    );
}

#[test]
fn any_table_can_be_played() {
    for table in [
        "--rules chaos --players 3",
        "--teams",
        "--sets 2",
        "--seats 'G=S R=N' --rules diamond",
    ]
    .iter()
    .take(quick_or_thorough(1, 4))
    {
        let dir = ScratchDir::new();
        let said = dir.shell(&format!("sternhalma match {ENGINE} {ENGINE} {table} --games 1 --nodes 5 --max-turns 14 -o games.yaml")).ok();
        assert!(said.contains("adjudicated after 14 turns\n"), "{said}");
        assert_eq!(verdicts(&dir, "games.yaml")[0]["over"], true);
    }
}

#[test]
fn a_fault_loses_that_game_and_is_named() {
    for (on_go, options, cause) in [
        ("echo bestmove a5-a6", "", "played `a5-a6`: "),
        ("echo bestmove pass", "", "played `pass`: "),
        (
            "exit 3",
            "",
            "stopped running before its `bestmove` (exit status: 3)",
        ),
        ("echo bestmove", "", "sent a `bestmove` with no move"),
        (
            "sleep 600 & exit 4",
            "",
            "stopped running before its `bestmove` (exit status: 4)",
        ),
        (
            "yes info",
            "--timeout 1000",
            "sent no `bestmove` within 1000 ms",
        ),
    ] {
        let dir = with_bot(on_go);
        let said = dir.shell(&format!("sternhalma match --engine 'sh bot.sh' {ENGINE} --rules capture --games 2 -j 1 --nodes 1 {options} -o games.ccn")).ok();
        assert_eq!(
            said.matches(&format!("; sh bot.sh {cause}")).count(),
            2,
            "{said}"
        );
        assert!(said.contains("at most "), "{said}");
        assert_eq!(
            dir.read("games.ccn")
                .matches(&format!("resign {{forfeit: sh bot.sh {cause}"))
                .count(),
            2
        );
        assert_eq!(verdicts(&dir, "games.ccn").len(), 2);
    }
}

#[test]
fn a_forfeit_loses_for_every_side_of_the_engine_and_restarts_it() {
    let dir = with_bot("echo $$ >> processes; echo bestmove none");
    let said = dir.shell(&format!("sternhalma match --engine 'sh bot.sh' {ENGINE} --players 3 --games 2 -j 1 --nodes 1 --opening-rounds 0")).ok();
    let row = said
        .lines()
        .find(|line| line.starts_with("sh bot.sh  "))
        .unwrap();
    assert!(
        row.split_whitespace()
            .skip(2)
            .take(5)
            .eq(["0", "0", "2", "2", "0.0%"]),
        "{said}"
    );
    assert!(said.starts_with("game 1: 1st sternhalma"), "{said}");
    let processes = dir.read("processes");
    assert_ne!(processes.lines().next(), processes.lines().last());
}

#[test]
fn an_interrupted_match_keeps_its_games_and_leaves_no_process() {
    // It forfeits one game, and in the next starts a child and interrupts the match.
    let dir = with_bot(
        "if [ -e once ]; then sleep 600 & kill -INT $PPID; wait; else touch once; echo bestmove none; fi",
    );
    // The run is over only once every process that holds its standard error has ended.
    let run = dir.shell(&format!(
        "exec sternhalma match --engine 'sh bot.sh' {ENGINE} --games 5 -j 1 --nodes 1 -o games.ccn"
    ));
    assert!(
        run.exits(130, "interrupted after 1 game")
            .out
            .contains("from 1 game")
    );
    assert_eq!(verdicts(&dir, "games.ccn").len(), 1);
}

#[test]
fn a_match_that_cannot_begin_says_why() {
    let dir = ScratchDir::with("old.ccn", "R: d6-e7\n");
    for (options, words) in [
        (ENGINE.to_owned(), "two engines or more"),
        (
            format!("{ENGINE} --engine ./missing"),
            "cannot start `./missing`",
        ),
        (format!("{ENGINE} --engine \"'\""), "is no command"),
        (
            format!("{ENGINE} {ENGINE} {ENGINE} --players 2"),
            "3 engines, but the table has 2 sides",
        ),
        (
            format!("{ENGINE} {ENGINE} --movetime 200 --timeout 100"),
            "longer than the 200 ms",
        ),
        (format!("{ENGINE} {ENGINE} -o old.ccn"), "exists already"),
    ] {
        dir.shell(&format!("sternhalma match {options}"))
            .exits(2, words);
    }
    assert_eq!(dir.read("old.ccn"), "R: d6-e7\n");
}
