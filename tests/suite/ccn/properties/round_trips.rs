//! Converting loses nothing, whatever names and comments hold.

use super::{SampleGame, record};
use crate::harness::quick_or_thorough;
use fastrand::Rng;
use serde_json::{Value, json};

const HOSTILE: [&str; 44] = [
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "\"]",
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    "  ",
    "#",
    ": ",
    "- ",
    "---",
    "\n---\n",
    "no",
    "null",
    "1.10",
    "*a",
    "&a",
    "|",
    "> ",
    "\n> R: d6-e7\n",
    "[Rules \"fast\"]",
    "[quote]",
    "[/b]",
    "\n-- \n",
    "\nturns:\n",
    "\\u0041",
    "\x1b",
    "\0",
    "\u{85}",
    "\u{202e}",
    "\u{200b}",
    "\u{feff}",
    "“ü”",
    "［｛",
    "🎲",
];

fn hostile(random: &mut Rng) -> String {
    (0..random.usize(..6))
        .map(|_| HOSTILE[random.usize(..HOSTILE.len())])
        .collect()
}

/// The items of a game, or of a side line within `depth` others.
fn hostile_line(game: &SampleGame, random: &mut Rng, depth: usize) -> Vec<Value> {
    let mut items = Vec::new();
    for turn in game.turns.iter().take(6 >> depth) {
        let mut item = json!({"move": turn.action});
        match random.u8(..6) {
            0 => items.push(json!({"note": hostile(random)})),
            1 => item["comment"] = hostile(random).into(),
            2 => item["comments"] = json!([hostile(random), hostile(random)]),
            3 => item["marks"] = "!?".into(),
            _ => {}
        }
        if turn.opens_round && random.bool() {
            item["round"] = turn.round.into();
        }
        items.push(item);
        while depth < 2 && random.u8(..12) == 0 {
            items.push(json!({"or": hostile_line(game, random, depth + 1)}));
        }
    }
    if depth < 2 && random.u8(..6) == 0 {
        items.push(json!({"if": hostile_line(game, random, depth + 1)}));
    }
    items
}

fn hostile_record(random: &mut Rng) -> Value {
    let turns = hostile_line(&SampleGame::random(random), random, 0);
    let has_lines = turns
        .iter()
        .any(|item| item.get("or").or(item.get("if")).is_some());
    json!({
        "ccn": 1 + u8::from(has_lines),
        "tags": {"Event": hostile(random)},
        "players": {"red": hostile(random)},
        "turns": turns,
    })
}

#[test]
fn every_form_gives_back_every_character() {
    for seed in 0..quick_or_thorough(150, 2000) {
        let wanted = hostile_record(&mut Rng::with_seed(seed));
        let first = record(wanted.to_string().as_bytes());
        let notation = first.to_ccn().unwrap();
        for text in [first.to_ccn(), first.to_yaml(), first.to_json()].map(Result::unwrap) {
            let again = record(text.as_bytes());
            let json = again
                .to_json()
                .unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
            assert_eq!(
                serde_json::from_str::<Value>(&json).unwrap(),
                wanted,
                "seed {seed}\n{text}"
            );
            assert_eq!(again.to_ccn().unwrap(), notation, "seed {seed}");
        }
    }
}
