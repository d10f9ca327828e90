//! `sternhalma new`.

mod position;

use crate::ccn::notation::is_tag_name;
use crate::ccn::record::{Key, Record, Tag, values};
use crate::cli::console::{Console, Failure};
use crate::cli::files::Draft;
use crate::cli::reading::{is_stdin, name_of, rule_words};
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Seating};
use crate::game::rules::{Kind, Ruleset};
use crate::text::{count, join, list, quoted};
use crate::write::edit::seats::{self, Joining};
use crate::write::format::Format;
use crate::write::render::{self, Scene};
use crate::write::report::{standing, summary};
use clap::ValueEnum;
use position::{FromPosition, Outset};
use std::path::PathBuf;

/// Start a record for a new game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma new game.ccn --name Ana --name Bo --rules ruling-b --first random
  sternhalma new teams.ccn --players 6 --teams
  sternhalma new chaos.yaml --players 3 --rules chaos --seed 7
  sternhalma new resumed.ccn --position game.ccn --at 12G")]
pub(in crate::cli) struct New {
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
    #[command(flatten)]
    outset: FromPosition,
}

impl New {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let outset = self.outset.read(console)?;
        let (record, name) = (self.record(&outset)?, name_of(&self.file));
        let outcome = record.replay();
        let game = outcome
            .first_error()
            .map_or(outcome.game().ok_or(Failure::Reported), |error| {
                Err(error.clone().into())
            })?;
        outset
            .loss(game)
            .into_iter()
            .for_each(|loss| console.note(loss));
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
            crate::write::report::Title::file(&name),
            standing::lines(game, &record.tags)
        ))
    }

    /// What an option leaves open is as in the record that the position comes from, or else as usual.
    fn record(&self, outset: &Outset) -> Result<Record, Failure> {
        let inherited = outset.tags().cloned().unwrap_or_default();
        let earlier = inherited.get(Key::Rules).map(|tag| &tag.value);
        let words = Some(join(earlier.into_iter().chain(&self.rules), " "))
            .filter(|words| !words.trim().is_empty())
            .unwrap_or_else(|| "standard".to_owned());
        let game = self.game(words.parse()?, outset)?;
        let coords = self.coords.or(inherited.coords()).unwrap_or_default();
        require_names(&game, coords)?;

        let mut record = Record::from_start(&game);
        let position = match outset {
            Outset::Pieces(typed) => Some(values::write_position(typed)),
            _ if game.has_usual_start() => None,
            _ => Some(values::write_pieces(game.pieces(), coords)),
        };
        let mut set = |key, value: String| record.tags.set(Tag::new(key, value));
        // The players' own words, such as `ruling-b`, say more than the rulings that they stand for.
        set(Key::Rules, words);
        position.into_iter().for_each(|it| set(Key::Position, it));
        if coords != Coords::Grid {
            set(Key::Coords, coords.word().to_owned());
        }
        let players = seats::players(game.seating());
        let known = players.concat().into_iter();
        let known = known.filter_map(|colour| Some((colour, inherited.name_of(colour)?)));
        for (colour, name) in known.chain(self.cast(&players)?) {
            set(Key::Name(colour), name.to_owned());
        }
        for tag in &self.tags {
            record.tags.set(other_tag(tag)?);
        }
        for colour in outset.resigned() {
            record.push(&format!("{}: resign", colour.letter()))?;
        }
        Ok(record)
    }

    /// The game at its start. Pieces that were typed are judged later, with the record's tags.
    fn game(&self, rules: Ruleset, outset: &Outset) -> Result<Game, Failure> {
        let seating = self.seating(&rules, outset)?;
        let players = seats::players(&seating);
        if let Some(asked) = self.players.filter(|&it| usize::from(it) != players.len()) {
            return Err(Failure::new(format!(
                "`--players` says {asked}, but the other options seat {}",
                count(players.len(), "player")
            )));
        }
        let mut random = self
            .seed
            .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let pieces = outset.pieces().or_else(|| {
            (rules.game() == Kind::Chaos).then(|| seats::scatter(&rules, &seating, &mut random))
        });
        let first = match self.first.as_deref() {
            Some(word) if word.eq_ignore_ascii_case("random") => {
                players[random.usize(..players.len())][0]
            }
            Some(word) => Tag::new(Key::First, word).parse(values::colour)?,
            None => outset
                .game()
                .and_then(Game::to_move)
                .unwrap_or(players[0][0]),
        };
        if outset
            .game()
            .is_some_and(|old| old.rules().board() != rules.board())
        {
            return Err(Failure::new(
                "the position is on another board than these rules have",
            ));
        }
        Ok(seats::start(rules, &seating, pieces.as_deref(), first)?)
    }

    fn seating(&self, rules: &Ruleset, outset: &Outset) -> Result<Seating, Failure> {
        let is_asked = self.seats.is_some() || self.teams.is_some() || self.sets.is_some();
        if let Some(game) = outset.game().filter(|_| !is_asked) {
            return Ok(game.seating().clone());
        }
        let colours = outset.colours();
        let at_usual_points: Option<Vec<_>> = colours
            .iter()
            .map(|&colour| Some((colour, Some(colour.usual_point()?))))
            .collect();
        let implied = match outset.game().map(|game| &game.seating().seats) {
            Some(seats) => Some(seats.iter().map(|it| (it.colour, it.point)).collect()),
            None => at_usual_points.filter(|seats| !seats.is_empty()),
        };
        let listed = self.seats.clone().or(implied.map(values::write_seats));
        let least = if self.teams.is_some() { 4 } else { 2 };
        let players = self
            .players
            .map_or(self.names.len().max(least), usize::from);
        Ok(seats::seating(
            rules,
            players,
            listed.as_deref(),
            &self.joining()?,
        )?)
    }

    fn joining(&self) -> Result<Joining, Failure> {
        let groups = |key, value: &str| Tag::new(key, value).parse(values::groups);
        Ok(match (self.teams.as_deref(), self.sets.as_deref()) {
            (Some(""), _) => Joining::Partners,
            (Some(teams), _) => Joining::Teams(groups(Key::Teams, teams)?),
            (None, Some(sets)) if let Ok(each) = sets.parse() => Joining::Each(each),
            (None, Some(sets)) => Joining::Sets(groups(Key::Sets, sets)?),
            (None, None) => Joining::Each(1),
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

/// Fails unless every piece and every home is in holes that have names.
fn require_names(game: &Game, coords: Coords) -> Result<(), Failure> {
    let seats = game.seating().seats.iter();
    let homes = seats.flat_map(|seat| game.home(seat.colour).iter(game.rules().board()));
    let mut holes = game.pieces().map(|piece| piece.0).chain(homes);
    match holes.all(|hole| coords.name(hole).is_some()) {
        true => Ok(()),
        false => Err(Failure::advised(
            "`rhombus` names only the N and S points and the hexagon",
            "choose other names for a game with these seats",
        )),
    }
}

fn other_tag(option: &str) -> Result<Tag, Failure> {
    match option.split_once('=') {
        Some((name, value)) if is_tag_name(name) && Key::of(name) == Key::Other => {
            Ok(Tag::named(name, value.to_owned()))
        }
        _ => Err(Failure::advised(
            format!("{} is no tag to add", quoted(option)),
            "write it as NAME=VALUE, with one word for the name; \
             the table's tags have options of their own",
        )),
    }
}
