//! How fast and how well `analyse` searches. That is not in the library, so this runs the binary.

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;
use sternhalma::{Colour, Game, Move, Ruleset};

/// A match's game that lasts longer is won by nobody.
const MOST_TURNS: usize = 400;

fn analyse(options: &[&str], record: &str) -> Value {
    let mut child = Command::new(env!("CARGO_BIN_EXE_sternhalma"))
        .args(["analyse", "--format", "json"])
        .args(options)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the binary starts");
    let mut input = child.stdin.take().expect("it has an input");
    input.write_all(record.as_bytes()).expect("it reads");
    drop(input);
    let output = child.wait_with_output().expect("it ends");
    serde_json::from_slice(&output.stdout).expect("it prints JSON")
}

#[derive(Clone, Copy)]
enum Player {
    /// Plays the first move of `analyse` at this effort.
    Search(&'static str),
    /// Advances by as many rows as it can, and draws lots among equals.
    Greedy,
}

/// The rows by which a move of a game for two advances.
fn advance(mv: &Move, colour: Colour) -> i32 {
    let row = |index: usize| i32::from(mv.path()[index].to_string().as_bytes()[0]);
    let down = row(mv.path().len() - 1) - row(0);
    if colour == Colour::Red { down } else { -down }
}

/// Whether `hero` wins a game under Ruling A. The seed says who starts, and how.
fn wins(hero: Player, rival: Player, seed: u64) -> bool {
    let rules: Ruleset = "ruling-a".parse().expect("it is a preset");
    let mut game = Game::new(rules, 2).expect("two can play");
    let mut record = format!("[Rules \"{rules}\"]\n[Seats \"R=N G=S\"]\n");
    let mut random = fastrand::Rng::with_seed(seed);
    let own = [Colour::Red, Colour::Green][seed as usize % 2];
    for turn in 0..MOST_TURNS {
        let Some(colour) = game.to_move() else { break };
        let mut moves = game.legal_moves();
        random.shuffle(&mut moves);
        let mv = match if colour == own { hero } else { rival } {
            // Two searches would play the same game every time.
            Player::Search(_) if turn < 2 && matches!(rival, Player::Search(_)) => {
                moves.into_iter().find(|mv| advance(mv, colour) > 0)
            }
            Player::Search(effort) => analyse(&["--effort", effort], &record)["best"][0]["move"]
                .as_str()
                .and_then(|path| game.parse_move(path).ok()),
            Player::Greedy => moves.into_iter().max_by_key(|mv| advance(mv, colour)),
        };
        let Some(mv) = mv else { break };
        game.play(&mv).expect("it was made for this position");
        record += &format!("{}: {mv}\n", colour.letter());
    }
    game.places()
        .first()
        .is_some_and(|place| place.colours() == [own])
}

fn play_match(hero: Player, rival: Player, games: u64) -> String {
    let won = (0..games).filter(|&seed| wins(hero, rival, seed)).count();
    format!("won {won} of {games}")
}

fn opening() -> String {
    let found = analyse(&[], "[Rules \"basic\"]\n");
    format!("{} moves", found["to_go"]["R"]["moves"])
}

fn review() -> String {
    let found = analyse(
        &["--review"],
        include_str!("../fixtures/games/standard.ccn"),
    );
    format!("{} turns", found["turns"])
}

fn quick_against_greedy() -> String {
    play_match(Player::Search("quick"), Player::Greedy, 100)
}

fn normal_against_quick() -> String {
    play_match(Player::Search("normal"), Player::Search("quick"), 10)
}

/// Runs the measures whose names hold any word of the command line, or else all.
fn main() {
    let words = std::env::args().skip(1);
    let words: Vec<String> = words.filter(|word| !word.starts_with('-')).collect();
    let names = [
        "opening",
        "review",
        "quick_against_greedy",
        "normal_against_quick",
    ];
    let measures = [opening, review, quick_against_greedy, normal_against_quick];
    for (name, measure) in names.into_iter().zip(measures) {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            let start = Instant::now();
            let result = measure();
            println!("{name}: {result} in {:.1?}", start.elapsed());
        }
    }
}
