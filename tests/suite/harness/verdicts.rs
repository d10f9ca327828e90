//! What the binary or the library makes of a game.

use super::{ScratchDir, is_thorough, pipe};
use serde_json::Value;
use sternhalma::{Outcome, Reader};

/// What `check --format json` says of each game of a text.
pub fn verdicts(input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = pipe("check --format json", input);
    assert!(run.status == 0 || run.status == 1, "{run}");
    run.json_lines()
}

#[track_caller]
pub fn verdict(input: impl AsRef<[u8]>) -> Value {
    let mut all = verdicts(input);
    assert_eq!(all.len(), 1, "{all:?}");
    all.remove(0)
}

/// The verdict on the one game of each text, from a single run of the binary.
#[track_caller]
pub fn verdict_of_each(inputs: &[impl AsRef<[u8]>]) -> Vec<Value> {
    let dir = ScratchDir::new();
    let names: Vec<String> = (0..inputs.len()).map(|index| index.to_string()).collect();
    for (name, input) in names.iter().zip(inputs) {
        dir.write(name, input);
    }
    let verdicts = dir
        .run(&format!("check --format json {}", names.join(" ")))
        .json_lines();
    let files = verdicts
        .iter()
        .map(|verdict| verdict["file"].as_str().unwrap());
    assert_eq!(files.collect::<Vec<_>>(), names);
    verdicts
}

pub fn codes(verdict: &Value) -> Vec<&str> {
    verdict["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].as_str().unwrap())
        .collect()
}

/// The parts of a verdict that are about the game, and not about how it was written.
pub fn game_state(verdict: &Value) -> Vec<Value> {
    ["valid", "turns", "over", "next", "places", "position"]
        .map(|field| verdict[field].clone())
        .into()
}

/// What the library makes of a game. Reading one so costs a tenth of running the binary.
#[derive(Debug)]
pub struct Replayed {
    pub turns: u64,
    pub codes: Vec<&'static str>,
    /// What [`game_state`] holds: validity, turns, who is to move, places and position.
    pub state: String,
}

impl Replayed {
    fn of(outcome: &Outcome) -> Self {
        let game = outcome.game().map(|game| {
            let pieces: Vec<_> = game.pieces().collect();
            (game.is_over(), game.to_move(), game.places(), pieces)
        });
        let diagnostics = outcome.diagnostics().iter();
        Self {
            turns: outcome.turns() as u64,
            codes: diagnostics.map(|found| found.code()).collect(),
            state: format!("{} {} {game:?}", outcome.is_valid(), outcome.turns()),
        }
    }
}

/// Replays the one game of a text. A thorough run also holds the binary to the same result.
#[track_caller]
pub fn replayed(input: impl AsRef<[u8]>) -> Replayed {
    let text = String::from_utf8_lossy(input.as_ref());
    let records: Vec<_> = Reader::new(input.as_ref()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1, "{text}");
    let replayed = Replayed::of(&records[0].replay());
    if is_thorough() {
        let checked = verdict(&input);
        assert_eq!(checked["turns"], replayed.turns, "{text}");
        assert_eq!(codes(&checked), replayed.codes, "{text}");
    }
    replayed
}
