//! Outcomes as JSON. The fields are public: add to them, but never rename or remove one.

use super::Title;
use super::comparison::Comparison;
use super::trial::{Effect, RulesetTrial};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::Key;
use crate::game::board::{Colour, Point};
use crate::game::play::Game;
use crate::season::{Judged, Scores, Standings};
use crate::text::{is_unsafe, join};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Identity<'a> {
    file: &'a str,
    game: usize,
}

#[derive(Serialize)]
struct Verdict<'a> {
    valid: bool,
    turns: usize,
    over: bool,
    next: Option<char>,
    places: Vec<Placing>,
    position: BTreeMap<char, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<BTreeMap<char, usize>>,
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<LeftOutMail>,
    status: &'static str,
    round: Option<u32>,
    players: InOrder<char, &'a str>,
    seats: InOrder<char, Option<&'static str>>,
    tags: InOrder<&'a str, String>,
    subject: Option<&'a str>,
    last_message: Option<String>,
    lines: usize,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct LeftOutMail {
    deleted: usize,
    drafts: usize,
}

/// An object whose keys keep their order.
struct InOrder<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for InOrder<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct Placing {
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
struct TrialVerdict<'a> {
    name: &'a str,
    #[serde(flatten)]
    verdict: Verdict<'a>,
    unplayed: usize,
    change: Effect,
}

#[derive(Serialize)]
struct ScoreRow<'a> {
    key: &'a str,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    points: f64,
    mean_turns: Option<f64>,
    unfinished: usize,
    invalid: usize,
}

impl<'a> Verdict<'a> {
    fn new(judged: Judged<'a>) -> Self {
        let Judged { record, outcome } = judged;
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
        let place = |place: &crate::game::play::Place| Placing {
            place: place.rank(),
            colours: place
                .colours()
                .iter()
                .map(|colour| colour.letter())
                .collect(),
            turn: place.turn(),
        };
        let with_left_out = (record.thread.as_ref()).filter(|it| it.deleted + it.drafts > 0);
        let players = judged.players().map(|(it, name)| (it.letter(), name));
        let seats = game.into_iter().flat_map(|game| &game.seating().seats);
        let seats = seats.map(|seat| (seat.colour.letter(), seat.point.map(Point::letters)));
        let tags = record.tags.iter().filter(|tag| tag.key != Key::Version);
        let tags = tags.map(|it| (it.name(), it.canonical().unwrap_or(it.value.clone())));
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
            left_out: with_left_out.map(|thread| LeftOutMail {
                deleted: thread.deleted,
                drafts: thread.drafts,
            }),
            status: judged.status().word(),
            round: game.map(Game::round),
            players: InOrder(players.collect()),
            seats: InOrder(seats.collect()),
            tags: InOrder(tags.collect()),
            subject: judged.subject(),
            last_message: judged.last_message().map(|sent| sent.to_string()),
            lines: record.line.side_line_count(),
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

/// A line of JSON in pieces, between which `file` and `game` go once they are known.
pub(crate) struct Untitled(Vec<String>);

impl Untitled {
    pub(crate) fn titled(&self, Title { file, game, .. }: Title<'_>) -> String {
        let mut opening = object(&Identity { file, game });
        opening.pop();
        self.0.join(&(opening + ","))
    }
}

/// An object without its opening brace.
fn fields(value: &impl Serialize) -> String {
    object(value).replacen('{', "", 1)
}

pub(crate) fn verdict(judged: Judged<'_>) -> Untitled {
    Untitled(vec![String::new(), fields(&Verdict::new(judged)) + "\n"])
}

pub(crate) fn comparison(comparison: &Comparison<'_>) -> Untitled {
    let compared = |trial: &RulesetTrial| {
        let (record, outcome) = (comparison.record, &trial.replayed.outcome);
        fields(&TrialVerdict {
            name: &trial.name,
            verdict: Verdict {
                rules: Some(trial.replayed.rules.to_string()),
                ..Verdict::new(Judged { record, outcome })
            },
            unplayed: outcome.unplayed,
            change: trial.effect(&comparison.trials[0]),
        })
    };
    let remedies = comparison.remedies.iter().map(|it| join(it, " "));
    let end = match &remedies.collect::<Vec<_>>()[..] {
        [] => "]}\n".to_owned(),
        remedies => format!("],\"legal_with\":{}}}\n", object(&remedies)),
    };
    let start = format!("\"same\":{},\"outcomes\":[", comparison.is_same());
    let mut pieces = vec![String::new(), start];
    for (number, trial) in (1..).zip(&comparison.trials) {
        let is_last = number == comparison.trials.len();
        pieces.push(compared(trial) + if is_last { &end } else { "," });
    }
    Untitled(pieces)
}

/// An object for each row, one a line.
pub(crate) fn standings(standings: &Standings) -> String {
    let line = |(key, scores): &(String, Scores)| {
        object(&ScoreRow {
            key,
            games: scores.games(),
            wins: scores.wins,
            draws: scores.draws,
            losses: scores.losses,
            points: scores.points(),
            mean_turns: scores.mean_turns(),
            unfinished: scores.unfinished(),
            invalid: scores.invalid,
        }) + "\n"
    };
    standings.rows().into_iter().map(line).collect()
}

/// serde_json leaves C1 controls and marks of direction as they are, and a terminal obeys them.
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
