//! `sternhalma new`.

use super::console::{Console, Failure};
use super::files::Draft;
use super::reading::{is_stdin, name_of, rule_words};
use crate::board::{Colour, Coords};
use crate::diagnostic::text::{count, list, quoted};
use crate::format::Format;
use crate::notation::is_tag_name;
use crate::record::{Key, Record, Tag, values};
use crate::render::{self, Scene};
use crate::replay::table::{self, Grouping};
use crate::report::{standing, summary};
use crate::rules::{Kind, Ruleset};
use clap::ValueEnum;
use std::path::PathBuf;

/// Start a record for a new game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma new game.ccn --name Ana --name Bo --rules ruling-b --first random
  sternhalma new teams.ccn --players 6 --teams
  sternhalma new chaos.yaml --players 3 --rules chaos --seed 7")]
pub(super) struct New {
    /// The file to create; .yaml and .json choose those forms, and `-` is standard output
    file: PathBuf,
    /// How many play [default: 2, or as the other options imply]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// Presets and rulings, such as "fast ruling-b"; `sternhalma rules` lists them
    #[arg(long, value_name = "WORDS", value_parser = rule_words)]
    rules: Vec<String>,
    /// A player's name: one for each player in seat order, or as red=Ana
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Who sits where, such as "R=N G=S"
    #[arg(long)]
    seats: Option<String>,
    /// Play in teams: opposite partners, or groups such as "R+G O+B"
    #[arg(long, value_name = "GROUPS", num_args = 0..=1, default_missing_value = "")]
    teams: Option<String>,
    /// Several colours each: 2, 3, or groups such as "R+O G+B"
    #[arg(long, value_name = "N|GROUPS", conflicts_with = "teams")]
    sets: Option<String>,
    /// Who moves first: a colour, or `random` for a coin toss [default: the first seat]
    #[arg(long, value_name = "COLOUR|random")]
    first: Option<String>,
    /// Repeat a coin toss or a scatter
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Another tag, such as Event="Winter ladder"
    #[arg(long = "tag", value_name = "NAME=VALUE")]
    tags: Vec<String>,
    /// How the record names holes
    #[arg(long, value_name = "NAME", ignore_case = true)]
    coords: Option<Coords>,
}

impl New {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let (record, name) = (self.record()?, name_of(&self.file));
        let outcome = record.replay();
        let game = outcome
            .first_error()
            .map_or(outcome.game().ok_or(Failure::Reported), |error| {
                Err(error.clone().into())
            })?;
        let homes = game
            .seating()
            .seats
            .iter()
            .flat_map(|seat| game.home(seat.colour).iter(game.rules().board()));
        if game
            .pieces()
            .map(|piece| piece.0)
            .chain(homes)
            .any(|hole| outcome.coords.name(hole).is_none())
        {
            return Err(Failure::advised(
                "`rhombus` names only the N and S points and the hexagon",
                "choose other names for a game with these seats",
            ));
        }
        let extension = self
            .file
            .extension()
            .and_then(|it| Format::from_str(it.to_str()?, true).ok());
        let text = extension.unwrap_or(Format::Ccn).write(&record)?;
        if is_stdin(&self.file) {
            return console.print(text);
        }
        if self.file.symlink_metadata().is_ok() {
            return Err(Failure::advised(
                format!("{name} exists already"),
                "`new` never overwrites a file; choose another name",
            ));
        }
        Draft::holding(&self.file, text.as_bytes())?.create()?;
        let rows = summary::rows(&summary::table_rows(game, &record.tags, outcome.coords));
        let board = render::paint(
            &render::board(&Scene::new(game, outcome.coords)),
            console.screen().colour,
        );
        console.print(format!(
            "started {}\n{rows}\n{board}\n{}",
            crate::report::Title::file(&name),
            standing::lines(game, &record.tags)
        ))
    }

    fn record(&self) -> Result<Record, Failure> {
        let words = Some(self.rules.join(" "))
            .filter(|words| !words.is_empty())
            .unwrap_or("standard".to_owned());
        let rules: Ruleset = words.parse()?;
        let seating = table::seating(
            &rules,
            self.player_count(),
            self.seats.as_deref(),
            &self.grouping()?,
        )?;
        let mut record = Record::default();
        let mut set = |key, value: String| record.tags.set(Tag::new(key, value));
        set(Key::Rules, words);
        table::tags(&seating)
            .into_iter()
            .for_each(|(key, value)| set(key, value));
        let players = table::players(&seating);
        if let Some(asked) = self
            .players
            .filter(|&asked| usize::from(asked) != players.len())
        {
            return Err(Failure::new(format!(
                "`--players` says {asked}, but the other options seat {}",
                count(players.len(), "player")
            )));
        }
        let mut random = self
            .seed
            .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        if rules.game() == Kind::Chaos {
            set(
                Key::Position,
                table::scatter(
                    &rules,
                    &seating,
                    self.coords.unwrap_or_default(),
                    &mut random,
                ),
            );
        }
        let first = match self.first.as_deref() {
            Some(word) if word.eq_ignore_ascii_case("random") => {
                players[random.usize(..players.len())][0]
            }
            Some(word) => Tag::new(Key::First, word).parse(values::colour)?,
            None => players[0][0],
        };
        set(Key::First, first.letter().to_string());
        self.coords
            .into_iter()
            .filter(|&coords| coords != Coords::Grid)
            .for_each(|coords| set(Key::Coords, coords.word().to_owned()));
        self.cast(&players)?
            .into_iter()
            .for_each(|(colour, name)| set(Key::Name(colour), name.to_owned()));
        for tag in &self.tags {
            let parts = tag
                .split_once('=')
                .filter(|(name, _)| is_tag_name(name) && Key::of(name) == Key::Other);
            let help = "write it as NAME=VALUE, with one word for the name; the table's tags have options of their own";
            let (name, value) = parts.ok_or_else(|| {
                Failure::advised(format!("{} is no tag to add", quoted(tag)), help)
            })?;
            record.tags.set(Tag::named(name, value.to_owned()));
        }
        Ok(record)
    }

    fn player_count(&self) -> usize {
        let least = if self.teams.is_some() { 4 } else { 2 };
        self.players
            .map_or(self.names.len().max(least), usize::from)
    }

    fn grouping(&self) -> Result<Grouping, Failure> {
        let groups = |key, value: &str| Tag::new(key, value).parse(values::groups);
        Ok(match (self.teams.as_deref(), self.sets.as_deref()) {
            (Some(""), _) => Grouping::Partners,
            (Some(teams), _) => Grouping::Teams(groups(Key::Teams, teams)?),
            (None, Some(sets)) if let Ok(each) = sets.parse() => Grouping::Each(each),
            (None, Some(sets)) => Grouping::Sets(groups(Key::Sets, sets)?),
            (None, None) => Grouping::Each(1),
        })
    }

    /// Each name with the colours that it goes to.
    fn cast(&self, players: &[Vec<Colour>]) -> Result<Vec<(Colour, &str)>, Failure> {
        fn addressed(name: &str) -> Option<(Colour, &str)> {
            name.split_once('=')
                .and_then(|(colour, name)| Some((Colour::parse(colour)?, name)))
        }
        let is_free = |player: &&Vec<Colour>| {
            !self
                .names
                .iter()
                .filter_map(|name| addressed(name))
                .any(|it| player.contains(&it.0))
        };
        let (mut free, mut cast) = (players.iter().filter(is_free), Vec::new());
        for given in &self.names {
            let (player, name) = match addressed(given) {
                Some((colour, name)) => {
                    (players.iter().find(|player| player.contains(&colour)), name)
                }
                None => (free.next(), given.as_str()),
            };
            let player = player.ok_or_else(|| {
                Failure::advised(
                    format!("there is no seat for {}", quoted(given)),
                    format!(
                        "the colours are {}; `--players` and `--seats` choose others",
                        list(players.concat(), "and")
                    ),
                )
            })?;
            cast.extend(player.iter().map(|&colour| (colour, name)));
        }
        Ok(cast)
    }
}
