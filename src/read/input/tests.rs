//! An input gives the same games, however it is cut into batches.

use super::{Batches, InputSettings};
use crate::ccn::record::TagOverrides;

/// All that a user can learn of each game, and how many batches there were.
fn read(input: &[u8], batch_size: usize) -> (Vec<String>, usize) {
    let mut games = Vec::new();
    let mut batches = 0;
    let mut reader = Batches::new(input, InputSettings::default());
    reader.batch_size = batch_size;
    for batch in reader {
        batches += 1;
        for record in batch.unwrap().records(&TagOverrides::default()) {
            let outcome = record.replay();
            let reports = outcome.diagnostics().iter();
            let reports: Vec<_> = reports
                .map(|report| (report.code(), report.line(), report.column()))
                .collect();
            let first = record.line.first().zip(record.line.source());
            let start = first.map(|(turn, source)| source.locate(turn.start as usize));
            let text = crate::ccn::notation::write(&record);
            games.push(format!("{start:?} {reports:?}\n{text}"));
        }
    }
    (games, batches)
}

#[track_caller]
fn assert_same_in_batches(input: &[u8]) {
    let (whole, batches) = read(input, usize::MAX >> 40);
    assert_eq!(batches, 1);
    for batch_size in [1, 61, 300] {
        let (games, batches) = read(input, batch_size);
        let text = String::from_utf8_lossy(input);
        assert!(batches > 1, "one batch of {batch_size}:\n{text}");
        for (game, expected) in games.iter().zip(&whole) {
            assert_eq!(game, expected, "batches of {batch_size}:\n{text}");
        }
        assert_eq!(games.len(), whole.len());
    }
}

fn shuffled(pieces: &[&str], count: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count)
        .map(|_| pieces[random.usize(..pieces.len())])
        .collect()
}

const NOTATION: [&str; 16] = [
    "[CCN \"1\"]\n[Red \"Zoë\"]\n\n1. R: d6–e7\n   G: n12-m11\n",
    "[Event \"a\"]\n1. R: d6-e7 G: n12-m11 2. R: b6-f8 {a\nladder}\n",
    "[Coords \"index\"]\n[Red \"Ana\"]\n1. R: 7-15\n",
    "[Event \"b\"] 1. R: d6-e7 ",
    "1. R: d6-e7 G: n12-m11\n",
    "1. R: d6-f8\n",
    "1. R: d6-e7 (1. R: c7-e7\n G: n12-m11)\n",
    "1. R: d6-e7\n[Result \"*\"]\n",
    "\n",
    "Game 2\n",
    "Rules: fast\n",
    "A title.\n",
    "{never closed\n",
    "{1. R: d6-e7\n1. R: d6-e7}\n",
    "[Event \"broken\n",
    "{chinesecheckers set ana secret}\n",
];

#[test]
fn notation_of_every_shape() {
    for seed in 0..18 {
        let line_end = ["\n", "\r\n", "\r"][seed as usize % 3];
        let text = NOTATION[0].repeat(2) + &shuffled(&NOTATION, 40, seed);
        assert_same_in_batches(text.replace('\n', line_end).as_bytes());
    }
}

#[test]
fn legacy_encodings() {
    let game = "[Red \"山田太郎\"]\n1. R: d6-f8 {この手が本命です} [Red \"表\"] 1. R: d6-e7\n";
    let text = game.repeat(12);
    assert_same_in_batches(&encoding_rs::SHIFT_JIS.encode(&text).0);
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes);
    assert_same_in_batches(&wide.collect::<Vec<_>>());
}

#[test]
fn yaml_and_json() {
    let yaml = [
        "---\nturns:\n- {by: R, move: d6-e7}\n",
        "---\n# ä\nturns: [d6-f8]\n",
        "---\nturns: [\n",
    ];
    let json = [
        "{\"turns\": [\"d6-e7\"]}\n",
        "{\"turns\": [\n\"d6-f8\"]}",
        "{\"turns\": 1}\n",
    ];
    for seed in 0..4 {
        assert_same_in_batches(shuffled(&yaml, 30, seed).as_bytes());
        assert_same_in_batches(shuffled(&json, 30, seed).as_bytes());
    }
}
