//! What `check`, `diff`, `convert` and `publish --review` say of a game.

use super::input::RequestInput;
use crate::ccn::diagnostic::{Diagnostic, Location, Underline};
use crate::ccn::link::links;
use crate::ccn::parsers::paths::has_path;
use crate::ccn::record::Record;
use crate::game::analysis::{Analyser, Effort, GameReview};
use crate::game::play::Game;
use crate::game::rules::Ruleset;
use crate::season::{CheckedGame, tags_with_players};
use crate::write::UsageError;
use crate::write::analysis::annotate;
use crate::write::format::RecordFormat;
use crate::write::publish::{self, AnswerMethod, GameView, GameViewOptions, check_length};
use crate::write::report::diff::{Comparison, DiffReport};
use crate::write::report::source_line::split_line;
use crate::write::report::{Screen, summary};
use serde_json::{Value, json};

/// How many games of an input get a line in its list. The rest are chosen by number.
const MOST_LISTED: usize = 500;

pub(super) fn list(input: &RequestInput, bytes: &[u8]) -> Value {
    let mut listed = Vec::new();
    let (mut games, mut invalid) = (0, 0);
    for (file, record) in input.games(bytes) {
        let outcome = record.replay();
        games += 1;
        invalid += usize::from(!outcome.is_valid());
        if listed.len() < MOST_LISTED {
            let tags = tags_with_players(&record);
            let title = outcome.game().map(|game| publish::title(game, &tags));
            let verdict = summary::short(CheckedGame::new(&record, &outcome));
            listed.push(json!({ "file": file, "title": title, "verdict": verdict.trim_end() }));
        }
    }
    let text = str::from_utf8(bytes).ok();
    let linked = text
        .filter(|_| (games, invalid) == (1, 0))
        .and_then(only_link);
    json!({ "listed": listed, "games": games, "invalid": invalid, "linked": linked })
}

/// The record in a text's link, if the text has no other link and no move.
fn only_link(text: &str) -> Option<String> {
    let mut found = links(text).into_iter().filter(|link| !link.is_copy);
    let link = found.next().filter(|_| found.next().is_none())?;
    let words = [&text[..link.range.start], &text[link.range.end..]];
    link.record
        .ok()
        .filter(|_| !words.into_iter().any(has_path))
}

pub(super) fn check(record: &Record) -> Value {
    let outcome = record.replay();
    let checked = CheckedGame::new(record, &outcome);
    let too_long = check_length(record).err();
    let reports = outcome.diagnostics().iter().map(report);
    let summary = summary::full(checked, false);
    let (verdict, rows) = summary.split_once('\n').unwrap_or_default();
    json!({
        "isValid": outcome.is_valid(),
        "isOver": outcome.game().is_some_and(Game::is_over),
        "verdict": verdict,
        "summary": rows.lines().map(summary::split_row).collect::<Vec<_>>(),
        "reports": reports.collect::<Vec<_>>(),
        "noBoard": too_long.as_ref().map(Diagnostic::message),
        "view": too_long.is_none().then(|| view(record, None)),
    })
}

fn report(found: &Diagnostic) -> Value {
    let excerpt = |Underline { span, text }: &Underline| {
        let Location { line, column } = span.location();
        json!({
            "origin": span.source.origin.as_deref(),
            "line": line,
            "column": column,
            "text": split_line(span),
            "label": text,
        })
    };
    json!({
        "severity": found.severity().to_string(),
        "code": found.code(),
        "context": found.context(),
        "message": found.message(),
        "help": found.help(),
        "excerpts": found.labels().iter().map(excerpt).collect::<Vec<_>>(),
    })
}

fn view(record: &Record, review: Option<&GameReview>) -> Option<GameView> {
    let mut named = record.clone();
    named.tags = tags_with_players(record).into_owned();
    let options = GameViewOptions {
        review,
        answering: AnswerMethod::Closed,
        ..GameViewOptions::default()
    };
    GameView::new(&named, &options)
}

pub(super) fn review(record: &Record) -> Result<Value, UsageError> {
    check_length(record)?;
    let frames = record.replay().frames(record);
    let games: Vec<Game> = frames.map(|frame| frame.game).collect();
    let start = games.first().filter(|game| !game.is_capture());
    let start = start.ok_or_else(|| UsageError::new("Capture is no race, so it has no review"))?;
    let review = Analyser::new(start, Effort::Quick, 1).review(&games);
    Ok(json!(view(&annotate(record, &review), Some(&review))))
}

/// With no `words`, every single ruling is tried.
pub(super) fn diff(record: &Record, words: &str, width: usize) -> Result<Value, UsageError> {
    let rulesets = Vec::from_iter(Some(words.to_owned()).filter(|words| !words.trim().is_empty()));
    for words in &rulesets {
        words.parse::<Ruleset>()?;
    }
    let screen = Screen {
        colour: false,
        width: Some(width),
    };
    match Comparison::new(record, &rulesets).full_report(screen) {
        DiffReport::Full(_, Some(text)) => Ok(json!(text)),
        _ => Err(UsageError::new(
            "part of the record cannot be read, so it is invalid under every ruleset",
        )),
    }
}

pub(super) fn convert(record: &Record, extension: &str) -> Result<Value, UsageError> {
    let text = RecordFormat::for_extension(Some(extension)).write(record);
    Ok(json!(text.map_err(|error| {
        let message = "the game cannot be saved, since the part that cannot be read would be lost";
        UsageError::with_help(message, error.message())
    })?))
}
