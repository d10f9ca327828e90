//! Building the record of a new game.

mod position;
mod seating;

pub(crate) use position::{StartingPosition, reopen};
pub(crate) use seating::ColourGrouping;

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::{SetupFault, SetupSpans};
use crate::ccn::notation::is_tag_name;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Seating};
use crate::game::rules::{GameKind, Ruleset};
use crate::text::{count, join, list, quoted};
use crate::write::UsageError;
use fastrand::Rng;

/// The choices for a new game. One that is left open follows the record that the position comes from, if any.
pub(crate) struct NewGameSettings<'a> {
    pub start: &'a StartingPosition,
    pub players: Option<usize>,
    /// Presets and rulings.
    pub rules: &'a [String],
    /// `Ana` for the next player without a name, or `red=Ana`.
    pub names: &'a [String],
    /// The value of a `Seats` tag.
    pub seats: Option<&'a str>,
    pub grouping: Option<ColourGrouping>,
    /// A colour, or `random`.
    pub first: Option<&'a str>,
    /// Each as `NAME=VALUE`.
    pub tags: &'a [String],
    pub coords: Option<Coords>,
}

impl NewGameSettings<'_> {
    /// A valid record, and the game that it sets up. `random` tosses for the first move and scatters pieces.
    pub(crate) fn create(&self, random: &mut Rng) -> Result<(Record, Game), UsageError> {
        let inherited = self.start.tags();
        let inherited_rules = inherited.get(TagKey::Rules).map(|tag| &*tag.value);
        let given_rules = self.rules.iter().map(String::as_str);
        let mut rules = join(inherited_rules.into_iter().chain(given_rules), " ");
        if rules.trim().is_empty() {
            rules = "standard".to_owned();
        }
        let game = self.game(rules.parse()?, random)?;
        let coords = self.coords.or(inherited.coords()).unwrap_or_default();
        if !has_hole_names(&game, coords) {
            return Err(UsageError::with_help(
                "`rhombus` names only the N and S points and the hexagon",
                "choose other names for a game with these seats",
            ));
        }

        let mut record = Record::from_start(&game);
        let mut set = |key, value: &str| record.tags.set(Tag::new(key, value));
        // The players' own words, such as `ruling-b`, say more than the rulings that they stand for.
        set(TagKey::Rules, &rules);
        if let StartingPosition::Pieces(typed) = self.start {
            set(TagKey::Position, &values::write_position(typed));
        } else if !game.has_usual_start() {
            let pieces = values::write_pieces(game.pieces(), coords);
            set(TagKey::Position, &pieces);
        }
        if coords != Coords::Grid {
            set(TagKey::Coords, coords.word());
        }
        let players = seating::player_colours(game.seating());
        let colours = players.concat().into_iter();
        let old_names = colours.filter_map(|colour| Some((colour, inherited.name_of(colour)?)));
        for (colour, name) in old_names.chain(self.assign_names(&players)?) {
            set(TagKey::Name(colour), name);
        }
        for text in self.tags {
            record.tags.set(free_tag(text)?);
        }
        for colour in self.start.resigned() {
            record.push(&format!("{}: resign", colour.letter()))?;
        }

        // `game` lacks typed pieces and resignations, which only the replay judges.
        let outcome = record.replay();
        match outcome.first_error() {
            Some(error) => Err(error.clone().into()),
            None => Ok((record, outcome.game().cloned().unwrap_or(game))),
        }
    }

    fn game(&self, rules: Ruleset, random: &mut Rng) -> Result<Game, UsageError> {
        let old_game = self.start.game();
        let seating = self.seating(&rules)?;
        let players = seating::player_colours(&seating);
        let seated = players.len();
        if let Some(asked) = self.players.filter(|&asked| asked != seated) {
            let seated = count(seated, "player");
            let message = format!("`--players` says {asked}, but the other options seat {seated}");
            return Err(UsageError::new(message));
        }
        let pieces = match old_game {
            Some(old) => Some(old.pieces().map(|(hole, piece)| (piece, hole)).collect()),
            None => (rules.game() == GameKind::Chaos)
                .then(|| seating::scatter(&rules, &seating, random)),
        };
        let first = match self.first {
            Some(word) if word.eq_ignore_ascii_case("random") => players[random.usize(..seated)][0],
            Some(word) => Tag::new(TagKey::First, word).parse(values::colour)?,
            None => old_game.and_then(Game::to_move).unwrap_or(players[0][0]),
        };
        if old_game.is_some_and(|old| old.rules().board() != rules.board()) {
            let message = "the position is on another board than these rules have";
            return Err(UsageError::new(message));
        }
        let game = Game::set_up(rules, seating.clone(), pieces.as_deref(), Some(first));
        let fault = |error| SetupFault {
            error,
            rules: &rules,
            seating: &seating,
            coords: Coords::Grid,
            lacks_seats: false,
            spans: SetupSpans::default(),
        };
        game.map_err(|error| Diagnostic::from(fault(error)).into())
    }

    fn seating(&self, rules: &Ruleset) -> Result<Seating, Diagnostic> {
        if let (Some(old), None, None) = (self.start.game(), self.seats, &self.grouping) {
            return Ok(old.seating().clone());
        }
        let one_each = ColourGrouping::PerPlayer(1);
        let grouping = self.grouping.as_ref().unwrap_or(&one_each);
        let seats = match (self.seats, self.start.seats()) {
            (Some(listed), _) => Tag::new(TagKey::Seats, listed).parse(values::seats)?,
            (None, Some(implied)) => implied,
            (None, None) => {
                let fewest = self.names.len().max(grouping.fewest_players());
                let usual = grouping.usual_seats(rules, self.players.unwrap_or(fewest))?;
                grouping.recolour(usual, &self.named_colours())?
            }
        };
        let groups = grouping.groups(&seats)?;
        Ok(Seating { seats, groups })
    }

    fn named_colours(&self) -> Vec<Colour> {
        let with_colour = self.names.iter().filter_map(|name| split_colour(name));
        with_colour.map(|(colour, _)| colour).collect()
    }

    /// Gives each name to all the colours of one player.
    fn assign_names(&self, players: &[Vec<Colour>]) -> Result<Vec<(Colour, &str)>, UsageError> {
        let reserved = self.named_colours();
        let is_free = |player: &&Vec<Colour>| !player.iter().any(|own| reserved.contains(own));
        let mut free_players = players.iter().filter(is_free);
        let mut assigned = Vec::new();
        for given in self.names {
            let (player, name) = match split_colour(given) {
                Some((colour, name)) => (players.iter().find(|own| own.contains(&colour)), name),
                None => (free_players.next(), given.as_str()),
            };
            let Some(player) = player else {
                let colours = list(players.concat(), "and");
                return Err(UsageError::with_help(
                    format!("there is no seat for {}", quoted(given)),
                    format!("the colours are {colours}; `--players` and `--seats` choose others"),
                ));
            };
            let is_other_name = |&&(own, other): &&(_, &str)| own == player[0] && other != name;
            if let Some((_, other)) = assigned.iter().find(is_other_name) {
                let (colours, other, name) = (join(player, "+"), quoted(other), quoted(name));
                let message =
                    format!("{colours} is one player, and cannot be both {other} and {name}");
                return Err(UsageError::new(message));
            }
            assigned.extend(player.iter().map(|&colour| (colour, name)));
        }
        Ok(assigned)
    }
}

/// Reads `red=Ana`.
fn split_colour(text: &str) -> Option<(Colour, &str)> {
    let (colour, name) = text.split_once('=')?;
    Some((Colour::parse(colour)?, name))
}

/// Reads `NAME=VALUE`, unless the tag would have an effect on the game.
fn free_tag(text: &str) -> Result<Tag, UsageError> {
    match text.split_once('=') {
        Some((name, value)) if is_tag_name(name) && TagKey::of(name) == TagKey::Other => {
            Ok(Tag::named(name, value.to_owned()))
        }
        _ => Err(UsageError::with_help(
            format!("{} is no tag to add", quoted(text)),
            "write it as NAME=VALUE, with one word for the name; \
             the table's tags have options of their own",
        )),
    }
}

/// Whether `coords` names the hole of every piece, and every hole of a home.
fn has_hole_names(game: &Game, coords: Coords) -> bool {
    let seats = game.seating().seats.iter();
    let homes = seats.flat_map(|seat| game.home_holes(seat.colour).iter(game.rules().board()));
    let mut holes = game.pieces().map(|(hole, _)| hole).chain(homes);
    holes.all(|hole| coords.name(hole).is_some())
}
