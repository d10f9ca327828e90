//! What every target asks: no input panics, and what is written reads back the same.

use sternhalma::{Colour, Game, Hole, Outcome, Reader, Record};

fn read(bytes: &[u8]) -> Vec<Record> {
    Reader::new(bytes).map(Result::unwrap).collect()
}

fn verdict(outcome: &Outcome) -> (bool, usize, Vec<(Hole, Option<Colour>)>) {
    (
        outcome.is_valid(),
        outcome.turns(),
        outcome.game().into_iter().flat_map(Game::pieces).collect(),
    )
}

pub fn check(input: &[u8]) {
    for record in read(input).iter().take(8) {
        let outcome = record.replay();
        for found in outcome.diagnostics() {
            assert_eq!(found.line().is_some(), found.column().is_some());
            assert!(!found.message().contains(char::is_control));
        }
        let Ok(notation) = record.to_ccn() else {
            continue;
        };
        for text in [record.to_ccn(), record.to_yaml(), record.to_json()].map(Result::unwrap) {
            let again = read(text.as_bytes());
            assert_eq!(again.len(), 1, "{text}");
            // Writing can turn odd text into a server command, whose password is then blanked.
            let written = again[0]
                .to_ccn()
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(
                written == notation || notation.to_lowercase().contains("checkers"),
                "{text}\n{written}"
            );
            assert_eq!(verdict(&again[0].replay()), verdict(&outcome), "{text}");
        }
    }
}
