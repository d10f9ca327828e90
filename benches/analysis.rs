//! How fast the search is. `docs/speed.md` says how its strength is measured, by `sternhalma match`.

use divan::Bencher;
use divan::counter::ItemsCount;
use std::process::Command;
use sternhalma::{Colour, Effort, Engine, Game, Record};

const GAME: &str = "fixtures/games/standard.ccn";

#[divan::bench(sample_count = 3)]
fn moves_to_go_from_the_opening() {
    let game = Game::new("basic".parse().expect("it is a preset"), 2).expect("two can play");
    let to_go = Engine::new(Effort::Normal).moves_to_go(&game, Colour::Red);
    assert_eq!(to_go.map(|to_go| to_go.moves), Some(27));
}

#[divan::bench(sample_count = 10)]
fn positions_of_a_search(bencher: Bencher<'_, '_>) {
    const NODES: u64 = 100_000;
    let record: Record = std::fs::read_to_string(GAME)
        .expect("it is there")
        .parse()
        .expect("it is a game");
    let turn = record.turns().nth(30).expect("it is longer");
    let mut engine = Engine::new(Effort::Quick);
    let search = || engine.search(turn.game()).nodes(NODES).run();
    bencher.counter(ItemsCount::new(NODES)).bench_local(search);
}

#[divan::bench(sample_count = 1)]
fn review_on_one_thread() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sternhalma"));
    let output = command.args(["analyse", "--review", "-j1", GAME]).output();
    assert!(output.is_ok_and(|output| output.status.success()));
}

fn main() {
    divan::main();
}
