//! The fast path of setting up: the games of an archive mostly start in one of a few ways, so each
//! worker thread keeps the starts that it has made. A test holds them to the plain way.

use super::{InferredFacts, ReplayStart, Replayer};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Action, Record, Tag, TagKey};
use crate::game::board::Colour;
use crate::game::rules::Ruleset;
use compact_str::CompactString;
use std::cell::RefCell;

/// These two bound the memory that a thread keeps.
const MOST_STARTS: usize = 32;
const LONGEST_TAG_VALUE: usize = 200;

/// All that decides how a game starts, if it has a `Seats` tag and no `Position`.
#[derive(PartialEq)]
struct StartKey {
    first_label: Colour,
    rules: Option<Ruleset>,
    reserved_tags: Vec<(TagKey, CompactString)>,
}

thread_local! {
    /// The newest first.
    static RECENT_STARTS: RefCell<Vec<(StartKey, Replayer)>> = const { RefCell::new(Vec::new()) };
}

impl StartKey {
    /// None if the start may depend on the moves or on their round numbers, or if a tag is too long.
    fn of(record: &Record, rules: Option<Ruleset>) -> Option<Self> {
        let first_turn = record.line.first()?;
        let has = |key| record.tags.get(key).is_some();
        if first_turn.action == Action::Resign || !has(TagKey::Seats) || has(TagKey::Position) {
            return None;
        }
        let reserved = record.tags.iter().filter(|tag| !tag.key.is_free_text());
        let first_label = first_turn.by?;
        let is_short = |tag: &Tag| tag.value.len() <= LONGEST_TAG_VALUE;
        reserved.clone().all(is_short).then(|| Self {
            first_label,
            rules,
            reserved_tags: reserved.map(|tag| (tag.key, tag.value.clone())).collect(),
        })
    }
}

/// Gives what [`ReplayStart::new`] gives.
pub(super) fn start(
    record: &Record,
    rules: Option<Ruleset>,
) -> Result<ReplayStart, Vec<Diagnostic>> {
    let Some(key) = StartKey::of(record, rules) else {
        return ReplayStart::new(record, rules);
    };
    // `try_with` fails only while a thread ends, and the start is then made anew.
    let known = RECENT_STARTS.try_with(|starts| {
        let starts = starts.borrow();
        let found = starts.iter().find(|(known, _)| *known == key);
        found.map(|(_, replayer)| replayer.clone())
    });
    if let Ok(Some(replayer)) = known {
        let inferred = InferredFacts::default();
        return Ok(ReplayStart { replayer, inferred });
    }
    let start = ReplayStart::new(record, rules)?;
    // If the label has no seat, the first mover is whoever owns the piece that is moved.
    if start.replayer.game.player_of(key.first_label).is_some() {
        _ = RECENT_STARTS.try_with(|starts| {
            let mut starts = starts.borrow_mut();
            starts.truncate(MOST_STARTS - 1);
            starts.insert(0, (key, start.replayer.clone()));
        });
    }
    Ok(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ccn::diagnostic::{Location, Source};
    use crate::ccn::notation::Games;

    const POSITION: &str = "[Position \"R a5 b5 b6 c5 c6 c7 d5 d6 d7 e5 \
        G q13 p12 p13 o11 o12 o13 n10 n11 n12 n13\"]\n";

    #[test]
    fn a_start_that_is_kept_equals_a_new_one() {
        let choices: [&[&str]; 4] = [
            &[
                "",
                "[Seats \"R=N G=S\"]\n",
                "[Seats \"G=S R=N\"]\n",
                "[Seats \"R=NE G=SW\"]\n",
            ],
            &[
                "",
                "[Red \"Ana\"]\n",
                "[Rules \"fast\"]\n",
                "[First \"G\"]\n",
                "[Coords \"rows\"]\n",
                "[Result \"nonsense\"]\n",
                POSITION,
            ],
            &[
                "",
                "R: ",
                "G: ",
                "B: ",
                "7. R: ",
                "R: resign\nG: ",
                "G: resign\n",
            ],
            &["d6-e7\n", "n12-m11\n", "e13-f12\n", "pass\n"],
        ];
        let describe = |start: Result<ReplayStart, _>| {
            format!("{:?}", start.map(|start| (start.replayer, start.inferred)))
        };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text = choices
                .map(|parts| parts[random.usize(..parts.len())])
                .concat();
            let source = Source::new(text, Location::START, None);
            let record = Games::new(&source, Default::default()).next().unwrap();
            let rules = random.bool().then(Ruleset::default);
            let expected = describe(ReplayStart::new(&record, rules));
            assert_eq!(describe(start(&record, rules)), expected, "{}", source.text);
        }
        assert_eq!(RECENT_STARTS.with_borrow(Vec::len), MOST_STARTS);
    }
}
