//! What every target asks: no input panics, and what is written reads back the same.

use sternhalma::{Colour, Game, Hole, Outcome, Reader, Record};

fn read(bytes: &[u8]) -> Vec<Record> {
    // Only damaged gzip makes reading from memory fail.
    Reader::new(bytes).map_while(Result::ok).collect()
}

fn verdict(outcome: &Outcome) -> (bool, usize, Vec<(Hole, Option<Colour>)>) {
    (
        outcome.is_valid(),
        outcome.turns(),
        outcome.game().into_iter().flat_map(Game::pieces).collect(),
    )
}

/// Writing can join pieces of text into a server command, whose password is blanked when it is read
/// back. So part of a word may have become stars, and nothing else may have changed.
fn is_same_but_for_stars(before: &str, after: &str) -> bool {
    let is_same = |(old, new): (&str, &str)| match (new.find('*'), new.rfind('*')) {
        (Some(first), Some(last)) => {
            old.starts_with(&new[..first]) && old.ends_with(&new[last + 1..])
        }
        _ => old == new,
    };
    let words = |text| str::split_inclusive(text, char::is_whitespace);
    words(before).count() == words(after).count() && words(before).zip(words(after)).all(is_same)
}

/// Checks `input` behind a `start` that decides its kind.
pub fn check(start: &str, input: &[u8]) {
    for record in read(&[start.as_bytes(), input].concat()).iter().take(8) {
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
            let written = again[0]
                .to_ccn()
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(
                is_same_but_for_stars(&notation, &written),
                "{text}\n{written}"
            );
            assert_eq!(verdict(&again[0].replay()), verdict(&outcome), "{text}");
        }
    }
}
