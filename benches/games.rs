//! Parsing, replaying and listing moves, on games that are generated from a fixed seed.

use divan::Bencher;
use divan::counter::ItemsCount;
use std::fmt::Write;
use std::hint::black_box;
use sternhalma::{Game, Move, Reader, Record, Ruleset};

const GAMES: usize = 20;
const TURNS: usize = 100;

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes())
        .map(|record| record.expect("memory can be read"))
        .collect()
}

/// Games in which each move is the longest of twelve drawn by lot, and every position reached.
fn generate(write: fn(&Move) -> String) -> (String, Vec<Game>) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut archive = String::new();
    let mut positions = Vec::new();
    for _ in 0..GAMES {
        let mut text = "[CCN \"1\"]\n[Seats \"R=N G=S\"]\n\n".to_owned();
        let mut game = Game::new(Ruleset::default(), 2).expect("two can play");
        for turn in 0..TURNS {
            let moves = game.legal_moves();
            let colour = game.to_move().expect("random play does not finish");
            let drawn = (0..12)
                .filter_map(|_| random.choice(&moves))
                .max_by_key(|mv| mv.path().len())
                .expect("random play is never stuck");
            let number = if turn % 2 == 0 {
                format!("{}.", game.round())
            } else {
                "  ".to_owned()
            };
            let action = write(drawn);
            writeln!(text, "{number} {}: {action}", colour.letter())
                .expect("memory can be written");
            positions.push(game.clone());
            game.play(drawn).expect("it was listed");
        }
        archive += &text;
    }
    (archive, positions)
}

fn ends_only(mv: &Move) -> String {
    format!("{}-{}", mv.path()[0], mv.path()[mv.path().len() - 1])
}

/// Times `work`, which goes through every turn of the generated games.
fn per_turn<T>(bencher: Bencher<'_, '_>, work: impl FnMut() -> T) {
    bencher
        .counter(ItemsCount::new(GAMES * TURNS))
        .bench_local(work);
}

fn replay_all(bencher: Bencher<'_, '_>, write: fn(&Move) -> String) {
    let records = read(&generate(write).0);
    let replay = || {
        records
            .iter()
            .map(|record| record.replay().turns())
            .sum::<usize>()
    };
    assert_eq!(replay(), GAMES * TURNS);
    per_turn(bencher, replay);
}

#[divan::bench]
fn parse_notation(bencher: Bencher<'_, '_>) {
    let (notation, _) = generate(Move::to_string);
    per_turn(bencher, || read(black_box(&notation)));
}

#[divan::bench]
fn parse_yaml(bencher: Bencher<'_, '_>) {
    let yaml: String = read(&generate(Move::to_string).0)
        .iter()
        .map(|record| format!("---\n{}", record.to_yaml().expect("it parses")))
        .collect();
    per_turn(bencher, || read(black_box(&yaml)));
}

#[divan::bench]
fn replay(bencher: Bencher<'_, '_>) {
    replay_all(bencher, Move::to_string);
}

#[divan::bench]
fn replay_with_landings_left_out(bencher: Bencher<'_, '_>) {
    replay_all(bencher, ends_only);
}

#[divan::bench]
fn list_moves(bencher: Bencher<'_, '_>) {
    let (_, positions) = generate(Move::to_string);
    per_turn(bencher, || {
        let counts = positions.iter().map(|game| game.legal_moves().len());
        counts.sum::<usize>()
    });
}

/// It includes a clone of the game, and visiting the ends of every move.
#[divan::bench]
fn list_moves_without_allocating_and_play_one(bencher: Bencher<'_, '_>) {
    let (_, positions) = generate(Move::to_string);
    per_turn(bencher, || {
        for game in &positions {
            let moves = game.move_list();
            let sum: usize = moves.ends().map(|(_, end)| end.index()).sum();
            let mv = moves.get(sum % moves.len()).expect("it is in the list");
            let mut after = game.clone();
            after.play(&mv).expect("it is legal");
            black_box(&after);
        }
    });
}

#[divan::bench(args = [1_000, 100_000], sample_count = 5)]
fn push_moves(bencher: Bencher<'_, '_>, turns: usize) {
    let start = Game::new(Default::default(), 2).expect("two can play");
    let mut game = start.clone();
    let circle = ["d6-e7", "n12-m11", "e7-d6", "m11-n12"].map(|path| {
        let mv = game.parse_move(path).expect("it is legal");
        game.play(&mv).map(|()| mv).expect("it is legal")
    });
    bencher.counter(ItemsCount::new(turns)).bench_local(|| {
        let mut record = Record::from_start(&start);
        circle
            .iter()
            .cycle()
            .take(turns)
            .try_for_each(|mv| record.push_move(mv))
            .expect("it is legal");
    });
}

fn main() {
    divan::main();
}
