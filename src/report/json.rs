//! Outcomes as JSON. The fields are public: add to them, but never rename or remove one.

use super::Title;
use super::comparison::{Column, Comparison};
use crate::board::Colour;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::{is_unsafe, join};
use crate::game::Game;
use crate::record::Record;
use crate::replay::Outcome;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Heading<'a> {
    file: &'a str,
    game: usize,
}

#[derive(Serialize)]
struct Verdict<'a> {
    valid: bool,
    turns: usize,
    over: bool,
    next: Option<char>,
    places: Vec<Place>,
    position: BTreeMap<char, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<BTreeMap<char, usize>>,
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<usize>,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Place {
    place: usize,
    colours: Vec<char>,
    turn: usize,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: String,
    code: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    turn: Option<usize>,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
}

#[derive(Serialize)]
struct Compared<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    name: &'a str,
    #[serde(flatten)]
    verdict: Verdict<'a>,
    unplayed: usize,
}

#[derive(Serialize)]
struct Difference<'a> {
    same: bool,
    outcomes: Vec<Compared<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    legal_with: Vec<String>,
}

impl<'a> Verdict<'a> {
    fn new(record: &Record, outcome: &'a Outcome) -> Self {
        let game = outcome.game();
        let mut position: BTreeMap<char, Vec<String>> = BTreeMap::new();
        for (hole, piece) in game.into_iter().flat_map(Game::pieces) {
            position
                .entry(piece.map_or('X', Colour::letter))
                .or_default()
                .push(hole.to_string());
        }
        let taken = |game: &Game| {
            game.players()
                .map(|player| game.colour_of(player))
                .map(|colour| (colour.letter(), game.taken(colour)))
                .collect()
        };
        let place = |place: &crate::game::Place| Place {
            place: place.rank(),
            colours: place
                .colours()
                .iter()
                .map(|colour| colour.letter())
                .collect(),
            turn: place.turn(),
        };
        Self {
            valid: outcome.is_valid(),
            turns: outcome.turns(),
            over: game.is_some_and(Game::is_over),
            next: game.and_then(Game::to_move).map(Colour::letter),
            places: outcome.places().iter().map(place).collect(),
            position,
            taken: game.filter(|game| game.is_capture()).map(taken),
            rules: game.map(|game| game.rules().to_string()),
            messages: record.thread.as_ref().map(|thread| thread.messages),
            diagnostics: outcome.diagnostics().iter().map(Finding::new).collect(),
        }
    }
}

impl<'a> Finding<'a> {
    fn new(diagnostic: &'a Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity().to_string(),
            code: diagnostic.code(),
            message: diagnostic.message(),
            help: diagnostic.help(),
            turn: diagnostic.turn(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            origin: diagnostic
                .site()
                .and_then(|site| site.source.origin.as_deref()),
        }
    }
}

/// One game's verdict, to be finished by [`titled`] once its number is known.
pub(crate) fn verdict(record: &Record, outcome: &Outcome) -> String {
    object(&Verdict::new(record, outcome))
}

/// The line for an object, with `file` and `game` as its first fields.
pub(crate) fn titled(Title { file, game, .. }: Title<'_>, fields: &str) -> String {
    let heading = object(&Heading { file, game });
    format!(
        "{},{}\n",
        heading.strip_suffix('}').unwrap_or_default(),
        fields.strip_prefix('{').unwrap_or_default()
    )
}

pub(crate) fn comparison<'a>(title: Title<'a>, comparison: &'a Comparison<'_>) -> String {
    let compared = |Column { name, reading }: &'a Column| Compared {
        heading: Heading {
            file: title.file,
            game: title.game,
        },
        name,
        verdict: Verdict {
            rules: Some(reading.rules.to_string()),
            ..Verdict::new(comparison.record, &reading.outcome)
        },
        unplayed: reading.outcome.unplayed,
    };
    let outcomes = comparison.columns.iter().map(compared).collect();
    let legal_with = comparison
        .remedies
        .iter()
        .map(|changes| join(changes, " "))
        .collect();
    titled(
        title,
        &object(&Difference {
            same: comparison.is_same(),
            outcomes,
            legal_with,
        }),
    )
}

/// serde_json leaves C1 controls and bidirectional marks as they are, and a terminal would obey them.
fn object(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if !text.contains(is_unsafe) {
        return text;
    }
    text.chars()
        .map(|c| {
            if is_unsafe(c) {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.to_string()
            }
        })
        .collect()
}
