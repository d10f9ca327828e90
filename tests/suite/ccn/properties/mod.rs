//! Seeded properties of reading and writing, through the public library.

mod round_trips;
mod typed_forms;

use crate::harness::{files, text_of};
use std::sync::LazyLock;
use sternhalma::{Reader, Record};

static FINISHED_GAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    files("fixtures/games")
        .iter()
        .map(|file| text_of(file))
        .collect()
});

fn records(bytes: &[u8]) -> Vec<Record> {
    Reader::new(bytes).map(Result::unwrap).collect()
}

#[track_caller]
fn record(bytes: &[u8]) -> Record {
    let mut all = records(bytes);
    assert_eq!(all.len(), 1, "{}", String::from_utf8_lossy(bytes));
    all.remove(0)
}

/// The start of a fixture's game.
struct SampleGame {
    tags: Vec<(String, String)>,
    turns: Vec<SampleTurn>,
}

struct SampleTurn {
    round: u32,
    opens_round: bool,
    colour: char,
    action: String,
}

impl SampleGame {
    fn random(random: &mut fastrand::Rng) -> Self {
        let text = random.choice(&*FINISHED_GAMES).unwrap();
        let (tags, turns) = text.split_once("\n\n").unwrap();
        let tags = tags
            .lines()
            .filter_map(|line| line[1..line.len() - 2].split_once(" \""));
        let tags = tags.filter(|tag| !["CCN", "Result", "Red", "Green"].contains(&tag.0));
        let mut round = 0;
        let turn = |line: &str| {
            let (head, action) = line.split_once(": ").unwrap();
            round += u32::from(head.contains('.'));
            SampleTurn {
                round,
                opens_round: head.contains('.'),
                colour: head.chars().last().unwrap(),
                action: action.to_owned(),
            }
        };
        let mut turns: Vec<SampleTurn> =
            turns.lines().take(random.usize(2..40)).map(turn).collect();
        if random.u8(..4) == 0 {
            turns.last_mut().unwrap().action = "resign".to_owned();
        }
        Self {
            tags: tags
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            turns,
        }
    }

    fn plain(&self) -> String {
        let tags = self
            .tags
            .iter()
            .map(|(name, value)| format!("[{name} \"{value}\"]\n"));
        tags.chain(
            self.turns
                .iter()
                .map(|turn| format!("{}: {}\n", turn.colour, turn.action)),
        )
        .collect()
    }
}
