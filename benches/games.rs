//! Parsing, replaying and listing moves, on games that are generated from a fixed seed.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::fmt::Write;
use std::hint::black_box;
use sternhalma::{Game, Move, Reader, Record};

const GAMES: usize = 20;
const TURNS: usize = 100;

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes())
        .map(|record| record.expect("memory can be read"))
        .collect()
}

/// Games in which each move is the longest of twelve drawn by lot, and every position reached.
fn generate(write: fn(&Move) -> String) -> (String, Vec<Game>) {
    let (mut random, mut archive, mut positions) =
        (fastrand::Rng::with_seed(1), String::new(), Vec::new());
    for _ in 0..GAMES {
        let mut text = "[CCN \"1\"]\n[Seats \"R=N G=S\"]\n\n".to_owned();
        for turn in 0..TURNS {
            let game = read(&text)[0]
                .replay()
                .game()
                .expect("the table is legal")
                .clone();
            let (moves, colour) = (
                game.legal_moves(),
                game.to_move().expect("random play does not finish"),
            );
            let drawn = (0..12)
                .filter_map(|_| random.choice(&moves))
                .max_by_key(|mv| mv.path().len());
            let number = if turn % 2 == 0 {
                format!("{}.", game.round())
            } else {
                "  ".to_owned()
            };
            let action = drawn.map_or("pass".to_owned(), write);
            writeln!(text, "{number} {}: {action}", colour.letter())
                .expect("memory can be written");
            positions.push(game);
        }
        archive += &text;
    }
    (archive, positions)
}

fn ends_only(mv: &Move) -> String {
    format!("{}-{}", mv.path()[0], mv.path()[mv.path().len() - 1])
}

fn turns(criterion: &mut Criterion) {
    let ((notation, positions), (ends, _)) = (generate(Move::to_string), generate(ends_only));
    let records = read(&notation);
    let yaml: String = records
        .iter()
        .map(|record| format!("---\n{}", record.to_yaml().expect("it parses")))
        .collect();
    let mut group = criterion.benchmark_group("turns");
    group.throughput(Throughput::Elements((GAMES * TURNS) as u64));
    for (name, text) in [("parse notation", &notation), ("parse YAML", &yaml)] {
        group.bench_function(name, |bench| bench.iter(|| read(black_box(text))));
    }
    for (name, records) in [
        ("replay", records),
        ("replay with landings left out", read(&ends)),
    ] {
        let replay = || {
            records
                .iter()
                .map(|record| record.replay().turns())
                .sum::<usize>()
        };
        assert_eq!(replay(), GAMES * TURNS);
        group.bench_function(name, |bench| bench.iter(replay));
    }
    let list = || {
        positions
            .iter()
            .map(|game| game.legal_moves().len())
            .sum::<usize>()
    };
    group.bench_function("list moves", |bench| bench.iter(list));
    group.finish();
}

criterion_group!(benches, turns);
criterion_main!(benches);
