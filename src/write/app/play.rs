//! A game that is being played: its turns, the computer's, and moves that are only tried out.

use crate::api::Engine;
use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::{complete, named};
use crate::game::analysis::{Effort, Level};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::season::tags_with_players;
use crate::text::join;
use crate::write::UsageError;
use crate::write::actions::computer::{Computer, choose_move};
use crate::write::actions::live_game::{AddedTurns, LiveGame, TurnError};
use crate::write::frames::LineTree;
use crate::write::publish::{self, AnswerMethod, GameView, GameViewOptions, check_length};
use crate::write::render::rotation_for;
use crate::write::report::standing;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum LiveGameChange {
    Turn(String),
    ComputerTurn(String),
    Undo,
    Level(String),
}

/// Fails with the record's first error. The computer plays only whom the record's tag names.
pub(super) fn resume(mut record: Record) -> Result<LiveGame, UsageError> {
    check_length(&record)?;
    let outcome = record.replay();
    if let Some(error) = outcome.first_error() {
        return Err(error.clone().into());
    }
    let game = outcome.game();
    let game = game.ok_or_else(|| UsageError::new("there is no game here"))?;
    record.tags = tags_with_players(&record).into_owned();
    let computer = Computer::of_tags(game, &record.tags)?;
    Ok(LiveGame::new(record, game, computer))
}

fn letters(colours: &[Colour]) -> String {
    colours.iter().map(|colour| colour.letter()).collect()
}

pub(super) fn players(game: &Game, tags: &Tags) -> Vec<Value> {
    let colours = game.players().map(|player| game.colours_of(player));
    let describe = |own| json!({ "colours": letters(own), "name": named(tags, own) });
    colours.map(describe).collect()
}

/// Sentences on what a change did besides what was asked.
fn apply(live: &mut LiveGame, change: LiveGameChange) -> Result<Vec<String>, UsageError> {
    let added = match change {
        LiveGameChange::Turn(turn) => live.play_for_person(&turn).map_err(|error| match error {
            TurnError::Illegal(error) => error.into(),
            TurnError::ForComputer(colour) => {
                UsageError::new(format!("the computer plays {colour}"))
            }
        })?,
        LiveGameChange::ComputerTurn(turn) => live.play_for_computer(&turn)?,
        LiveGameChange::Undo => {
            return Ok(vec![format!("took back {}", join(live.undo()?, ", "))]);
        }
        LiveGameChange::Level(level) => {
            live.set_level(level.parse().map_err(UsageError::new)?);
            return Ok(Vec::new());
        }
    };
    let AddedTurns { notes, remarks, .. } = added;
    Ok(notes
        .into_iter()
        .chain(remarks.iter().map(ToString::to_string))
        .collect())
}

/// Makes any `change`, and says how the game stands. Only a game by link has a `seat`: the colour
/// that the browser plays, or nothing before its first move.
pub(super) fn play(
    record: Record,
    change: Option<LiveGameChange>,
    seat: Option<&str>,
) -> Result<Value, UsageError> {
    let mut live = resume(record)?;
    let notes = change.map(|change| apply(&mut live, change)).transpose()?;
    let (record, game) = (live.record(), live.game());
    let has_computer = game.colours().any(|colour| live.computer.plays(colour));
    let first_person = game.colours().find(|&colour| !live.computer.plays(colour));
    let side = match seat {
        Some("") => game.to_move(),
        Some(colour) => Colour::parse(colour),
        None => first_person.filter(|_| has_computer),
    };
    let options = GameViewOptions {
        rotation: side.and_then(|side| rotation_for(game, side)).unwrap_or(0),
        answering: AnswerMethod::InApp,
        ..GameViewOptions::default()
    };
    let mut movers = live.frames().iter().rev().filter_map(|frame| frame.by);
    Ok(json!({
        "record": record.to_ccn()?,
        "fragment": publish::link("", record)?,
        "view": GameView::new(record, &options),
        "headline": standing::headline(game, &record.tags),
        "players": players(game, &record.tags),
        "due": game.due().map(|player| letters(game.colours_of(player))),
        "lastPerson": movers.find(|&by| !live.computer.plays(by)).map(Colour::letter),
        "isComputersTurn": live.is_computers_turn(),
        "level": has_computer.then(|| live.computer.level.to_string()),
        "notes": notes.unwrap_or_default(),
    }))
}

/// The computer's turn or a hint, as text and as holes.
pub(super) fn search(record: Record, is_hint: bool) -> Result<Value, UsageError> {
    let live = resume(record)?;
    let level = match is_hint {
        true => Level::BEST,
        false => live.computer.level,
    };
    let mv = choose_move(
        &mut Engine::new(Effort::Quick),
        live.frames(),
        level,
        || false,
    );
    let holes = mv.iter().flat_map(|mv| mv.path()).map(|hole| hole.index());
    Ok(json!({ "turn": live.spell(mv.as_ref()), "path": holes.collect::<Vec<_>>() }))
}

/// A record of the turns that lead to a moment of any line, with no result and no computer.
pub(super) fn try_out(record: &Record, moment: usize) -> Result<Value, UsageError> {
    let record = complete(record);
    let tree = LineTree::new(&record);
    let id = tree.frame_ids().nth(moment);
    let id = id.ok_or_else(|| UsageError::new("the game has no such position"))?;
    let way_back: Vec<_> = std::iter::successors(Some(id), |&id| tree.previous(id)).collect();
    let mut trial = Record::default();
    let tags = tags_with_players(&record);
    let kept = tags.iter().filter(|tag| !tag.key.is_about_ending());
    kept.for_each(|tag| trial.tags.set(tag.clone()));
    Computer::remove_tags(&mut trial.tags);
    for id in way_back.iter().rev().skip(1) {
        let written = &tree.lines[id.line].written;
        trial.line.copy_bare_turn(written, id.turns - 1);
    }
    Ok(json!(complete(&trial).to_ccn()?))
}
