//! Outcomes as JSON. The fields are public: add to them, but never rename or remove one.

use super::GameTitle;
use super::crosstable::Crosstable;
use super::diff::{Comparison, RulesetEffect, RulesetTrial};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{TagKey, ThreadSummary};
use crate::game::board::{Colour, Point};
use crate::game::play::{Game, Place};
use crate::season::{CheckedGame, Standings, StandingsRow};
use crate::text::{is_unsafe, join};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Serialize)]
struct GameJson<'a> {
    valid: bool,
    turns: usize,
    over: bool,
    next: Option<char>,
    places: Vec<PlaceJson>,
    position: BTreeMap<char, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<BTreeMap<char, usize>>,
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<Value>,
    status: &'static str,
    round: Option<u32>,
    players: OrderedMap<char, &'a str>,
    seats: OrderedMap<char, Option<&'static str>>,
    tags: OrderedMap<&'a str, String>,
    subject: Option<&'a str>,
    last_message: Option<String>,
    waiting_since: Option<String>,
    lines: usize,
    diagnostics: Vec<DiagnosticJson<'a>>,
}

/// An object whose keys keep their order.
struct OrderedMap<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for OrderedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct PlaceJson {
    place: usize,
    colours: Vec<char>,
    turn: usize,
}

#[derive(Serialize)]
struct DiagnosticJson<'a> {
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
struct RulesetTrialJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    game: GameJson<'a>,
    unplayed: usize,
    change: RulesetEffect,
}

#[derive(Serialize)]
struct ScoresJson<'a> {
    key: &'a str,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    points: f64,
    mean_turns: Option<f64>,
    unfinished: usize,
    invalid: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<OrderedMap<&'a str, Value>>,
}

impl<'a> GameJson<'a> {
    fn new(checked: CheckedGame<'a>) -> Self {
        let CheckedGame { record, outcome } = checked;
        let game = outcome.game();
        let mut position: BTreeMap<char, Vec<String>> = BTreeMap::new();
        for (hole, piece) in game.into_iter().flat_map(Game::pieces) {
            let holes = position.entry(piece.map_or('X', Colour::letter));
            holes.or_default().push(hole.to_string());
        }
        let taken = |game: &Game| {
            let colours = game.players().map(|player| game.colour_of(player));
            let counts = colours.map(|colour| (colour.letter(), game.taken(colour)));
            counts.collect()
        };
        let place = |place: &Place| PlaceJson {
            place: place.rank(),
            colours: place.colours().iter().map(|c| c.letter()).collect(),
            turn: place.turn(),
        };
        let thread = record.thread.as_deref();
        let with_left_out = thread.filter(|thread| thread.deleted + thread.drafts > 0);
        let left_out =
            |mail: &ThreadSummary| json!({ "deleted": mail.deleted, "drafts": mail.drafts });
        let players = checked.players();
        let players = players.map(|(colour, name)| (colour.letter(), name));
        let seats = game.into_iter().flat_map(|game| &game.seating().seats);
        let seats = seats.map(|seat| (seat.colour.letter(), seat.point.map(Point::letters)));
        let tags = record.tags.iter().filter(|tag| tag.key != TagKey::Version);
        let tags = tags.map(|tag| {
            (
                tag.name(),
                tag.canonical().unwrap_or_else(|| tag.value.to_string()),
            )
        });
        let diagnostics = outcome.diagnostics().iter().map(DiagnosticJson::new);
        Self {
            valid: outcome.is_valid(),
            turns: outcome.turns(),
            over: game.is_some_and(Game::is_over),
            next: game.and_then(Game::to_move).map(Colour::letter),
            places: outcome.places().iter().map(place).collect(),
            position,
            taken: game.filter(|game| game.is_capture()).map(taken),
            rules: game.map(|game| game.rules().to_string()),
            messages: thread.map(|thread| thread.messages),
            left_out: with_left_out.map(left_out),
            status: checked.status().word(),
            round: game.map(Game::round),
            players: OrderedMap(players.collect()),
            seats: OrderedMap(seats.collect()),
            tags: OrderedMap(tags.collect()),
            subject: checked.subject(),
            last_message: checked.last_message().map(|sent| sent.to_string()),
            waiting_since: checked.waiting_since().map(|since| since.to_string()),
            lines: record.line.side_line_count(),
            diagnostics: diagnostics.collect(),
        }
    }
}

impl<'a> DiagnosticJson<'a> {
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
                .span()
                .and_then(|span| span.source.origin.as_deref()),
        }
    }
}

/// A line of JSON without its `file` and `game` fields, which a worker thread does not know.
pub(crate) struct UntitledJson(String);

/// Stands for an opening brace and those two fields. JSON never holds this character unescaped.
const TITLE_MARK: &str = "\0";

impl UntitledJson {
    pub(crate) fn with_title(&self, GameTitle { file, game, .. }: GameTitle<'_>) -> String {
        let opening = format!(r#"{{"file":{},"game":{game},"#, to_json(&file));
        self.0.replace(TITLE_MARK, &opening)
    }
}

fn with_title_mark(object: &impl Serialize) -> String {
    to_json(object).replacen('{', TITLE_MARK, 1)
}

pub(crate) fn game(checked: CheckedGame<'_>) -> UntitledJson {
    UntitledJson(with_title_mark(&GameJson::new(checked)) + "\n")
}

pub(crate) fn comparison(comparison: &Comparison<'_>) -> UntitledJson {
    let compared = |trial: &RulesetTrial| {
        let outcome = &trial.replayed.outcome;
        with_title_mark(&RulesetTrialJson {
            name: &trial.name,
            game: GameJson {
                rules: Some(trial.replayed.rules.to_string()),
                ..GameJson::new(CheckedGame::new(comparison.record, outcome))
            },
            unplayed: outcome.unplayed,
            change: trial.effect(comparison.base()),
        })
    };
    let remedies = comparison.remedies.iter().map(|changes| join(changes, " "));
    let legal_with = match &remedies.collect::<Vec<_>>()[..] {
        [] => String::new(),
        remedies => format!(r#","legal_with":{}"#, to_json(&remedies)),
    };
    let same = comparison.is_same();
    let outcomes = join(comparison.trials.iter().map(compared), ",");
    let line = format!(r#"{TITLE_MARK}"same":{same},"outcomes":[{outcomes}]{legal_with}}}"#);
    UntitledJson(line + "\n")
}

/// An object for each row, one a line. With a crosstable, each has its scores against the others.
pub(crate) fn standings(standings: &Standings, cross: Option<&Crosstable<'_>>) -> String {
    let line = |row @ StandingsRow { key, scores, .. }: &StandingsRow| {
        let against = cross.map(|Crosstable(rivals)| {
            let met = rivals.iter().filter_map(|rival| {
                let score = row.against(rival)?;
                let fields =
                    json!({ "games": score.games, "points": score.points(), "open": score.open });
                Some((&*rival.key, fields))
            });
            OrderedMap(met.collect())
        });
        to_json(&ScoresJson {
            key,
            games: scores.games(),
            wins: scores.wins,
            draws: scores.draws,
            losses: scores.losses,
            points: scores.points(),
            mean_turns: scores.mean_turns(),
            unfinished: scores.unfinished(),
            invalid: scores.invalid,
            against,
        }) + "\n"
    };
    standings.rows().into_iter().map(line).collect()
}

/// Also escapes C1 controls and direction marks, which serde_json leaves in and a terminal obeys.
fn to_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if !text.contains(is_unsafe) {
        return text;
    }
    let escape = |c: char| match is_unsafe(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}
