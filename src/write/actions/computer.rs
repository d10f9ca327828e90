//! Which colours the computer plays and how well, the tags in which a record keeps that, and its moves.

use crate::api::Engine;
use crate::ccn::record::{COMPUTER_LEVEL, COMPUTER_PLAYS, Tag, Tags};
use crate::ccn::replay::Frame;
use crate::game::analysis::{FarthestAdvance, Level};
use crate::game::board::Colour;
use crate::game::play::{Game, Move, Player};
use crate::text::{join, list};
use crate::write::UsageError;
use std::str::FromStr;

/// A word that says whom the computer plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ComputerSeat {
    Colour(Colour),
    All,
    Nobody,
}

pub(crate) struct Computer {
    /// All the colours of each of its players.
    colours: Vec<Colour>,
    pub level: Level,
}

impl FromStr for ComputerSeat {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.to_lowercase().as_str() {
            "all" => Ok(Self::All),
            "none" => Ok(Self::Nobody),
            _ => Colour::parse(word)
                .map(Self::Colour)
                .ok_or("give a colour such as green or G, `all` or `none`"),
        }
    }
}

impl Computer {
    /// What is not given is taken from the tags. Failing those, the computer plays whoever has no
    /// name, or if nobody has one, all but the first seat.
    pub(crate) fn choose(
        seats: &[ComputerSeat],
        level: Option<Level>,
        game: &Game,
        tags: &Tags,
    ) -> Result<Self, UsageError> {
        let value = |name| tags.named(name).map(|tag| tag.value.as_str());
        let in_tag = |name, why| {
            let message = format!("the record's `{name}` tag cannot be read: {why}");
            UsageError::with_help(
                message,
                "`--computer` and `--level` take the place of the tags",
            )
        };
        let players = match (seats, value(COMPUTER_PLAYS)) {
            ([], None) => unnamed_players(game, tags),
            ([], Some(words)) => {
                let seats: Result<Vec<_>, _> = words.split_whitespace().map(str::parse).collect();
                players_in(&seats.map_err(|why| in_tag(COMPUTER_PLAYS, why))?, game)?
            }
            _ => players_in(seats, game)?,
        };
        let level = match (level, value(COMPUTER_LEVEL)) {
            (None, Some(number)) => number.parse().map_err(|why| in_tag(COMPUTER_LEVEL, why))?,
            _ => level.unwrap_or(Level::USUAL),
        };
        let is_its_own = |&colour: &Colour| {
            game.player_of(colour)
                .is_some_and(|player| players.contains(&player))
        };
        Ok(Self {
            colours: game.colours().filter(is_its_own).collect(),
            level,
        })
    }

    /// Whom the tags say that it plays, or else nobody.
    #[cfg(any(test, web_app))]
    pub(crate) fn of_tags(game: &Game, tags: &Tags) -> Result<Self, UsageError> {
        let seats = tags
            .named(COMPUTER_PLAYS)
            .is_none()
            .then_some(ComputerSeat::Nobody);
        Self::choose(seats.as_slice(), None, game, tags)
    }

    #[cfg(any(test, web_app))]
    pub(crate) fn remove_tags(tags: &mut Tags) {
        tags.remove_named(COMPUTER_PLAYS);
        tags.remove_named(COMPUTER_LEVEL);
    }

    pub(crate) fn plays(&self, colour: Colour) -> bool {
        self.colours.contains(&colour)
    }

    /// A record in which everyone has a name, and the computer has never played, gets no tag.
    pub(super) fn write_tags(&self, tags: &mut Tags, game: &Game) {
        if !self.colours.is_empty() {
            let letters = self.colours.iter().map(|colour| colour.letter());
            tags.set(Tag::named(COMPUTER_PLAYS, join(letters, " ")));
            tags.set(Tag::named(COMPUTER_LEVEL, self.level.to_string()));
        } else if tags.named(COMPUTER_PLAYS).is_some() || !unnamed_players(game, tags).is_empty() {
            tags.set(Tag::named(COMPUTER_PLAYS, "none"));
        }
    }
}

/// The move of a level after the last of a game's `frames`. None is a pass.
pub(crate) fn choose_move(
    engine: &mut Engine,
    frames: &[Frame],
    level: Level,
    should_stop: impl Fn() -> bool,
) -> Option<Move> {
    let (last, earlier) = frames.split_last()?;
    let mut advance = FarthestAdvance::default();
    earlier.iter().for_each(|frame| advance.add(&frame.game));
    let level = level.for_turn(&last.game, &advance);
    let earlier = earlier.iter().map(|frame| frame.game.position_hash());
    let earlier: Vec<u64> = earlier.collect();
    let search = engine.search(&last.game).earlier_positions(&earlier);
    let found = search.level(Some(level)).stop_when(should_stop).run();
    found.best_move().cloned()
}

fn unnamed_players(game: &Game, tags: &Tags) -> Vec<Player> {
    let has_name = |colour: &Colour| tags.name_of(*colour).is_some();
    let mut people: Vec<Colour> = game.colours().filter(has_name).collect();
    if people.is_empty() {
        people.push(game.seating().seats[0].colour);
    }
    let is_person = |player| {
        people
            .iter()
            .any(|&own| game.player_of(own) == Some(player))
    };
    game.players()
        .filter(|&player| !is_person(player))
        .collect()
}

fn players_in(seats: &[ComputerSeat], game: &Game) -> Result<Vec<Player>, UsageError> {
    let player = |seat: &ComputerSeat| match *seat {
        ComputerSeat::Colour(colour) => game.player_of(colour).ok_or_else(|| {
            UsageError::with_help(
                format!("the computer cannot play {colour}, which has no seat in this game"),
                format!("`--computer` takes {}", list(game.colours(), "or")),
            )
        }),
        _ => Err(UsageError::new(
            "`--computer all` and `--computer none` must stand alone",
        )),
    };
    match seats {
        [ComputerSeat::All] => Ok(game.players().collect()),
        [ComputerSeat::Nobody] => Ok(Vec::new()),
        _ => seats.iter().map(player).collect(),
    }
}
