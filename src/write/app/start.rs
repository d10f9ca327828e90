//! The choices for a new game, and the game that they give.

use super::play::players;
use crate::ccn::record::{GAME_ID, Tag, Tags};
use crate::game::analysis::Level;
use crate::game::rules::{PRESETS, Preset, RULINGS, Ruling};
use crate::write::UsageError;
use crate::write::actions::computer::{Computer, ComputerSeat};
use crate::write::actions::live_game::LiveGame;
use crate::write::actions::new_game::{ColourGrouping, NewGameSettings, StartingPosition};
use crate::write::publish::ruling_sentences;
use crate::write::render::page_board;
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) fn catalogue() -> Value {
    let preset = |one: &Preset| json!({ "name": one.name, "meaning": one.meaning });
    let ruling =
        |one: &Ruling| json!({ "name": one.name, "question": one.question, "values": one.values });
    json!({
        "presets": PRESETS.iter().map(preset).collect::<Vec<_>>(),
        "rulings": RULINGS.iter().map(ruling).collect::<Vec<_>>(),
        "palette": page_board::palette_css(),
    })
}

#[derive(Deserialize)]
pub(super) struct NewGameRequest {
    players: usize,
    /// How many colours each player has.
    sets: usize,
    teams: bool,
    rules: String,
    seats: Option<String>,
    /// Each as `R=Ana`.
    #[serde(default)]
    names: Vec<String>,
    first: Option<String>,
    /// A colour of each player that the computer plays.
    #[serde(default)]
    computer: Vec<String>,
    level: String,
    seed: u32,
    id: Option<String>,
}

impl NewGameRequest {
    pub(super) fn start(self) -> Result<Value, UsageError> {
        let settings = NewGameSettings {
            start: &StartingPosition::Opening,
            players: Some(self.players),
            rules: &[self.rules],
            names: &self.names,
            seats: self.seats.as_deref(),
            grouping: Some(match self.teams {
                true => ColourGrouping::OppositePartners,
                false => ColourGrouping::PerPlayer(self.sets),
            }),
            first: self.first.as_deref(),
            tags: &[],
            coords: None,
        };
        let (mut record, game) =
            settings.create(&mut fastrand::Rng::with_seed(self.seed.into()))?;
        if let Some(id) = self.id {
            record.tags.set(Tag::named(GAME_ID, id));
        }
        let seats = self.computer.iter().map(|colour| colour.parse());
        let mut seats = seats
            .collect::<Result<Vec<_>, _>>()
            .map_err(UsageError::new)?;
        if seats.is_empty() {
            seats.push(ComputerSeat::Nobody);
        }
        let level: Level = self.level.parse().map_err(UsageError::new)?;
        let computer = Computer::choose(&seats, Some(level), &game, &Tags::default())?;
        let live = LiveGame::new(record, &game, computer);
        let values = game.rules().settings().map(|setting| setting.word());
        Ok(json!({
            "record": live.record().to_ccn()?,
            "players": players(&game, &live.record().tags),
            "values": values.collect::<Vec<_>>(),
            "sentences": ruling_sentences(game.rules()),
        }))
    }
}
