//! Reading and writing the values of the reserved tags.

use super::{Tag, TagKey, Tags};
use crate::ccn::diagnostic::Diagnostic;
pub(crate) use crate::ccn::diagnostic::wording::tags::BadTagValue;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::game::board::{Colour, Coords, Hole, HoleName, Point};
use crate::game::play::Seat;
use crate::game::rules::{self, Ruleset};
use crate::text::join;
use std::collections::BTreeMap;

fn bad(
    word: &str,
    wanted: &'static str,
    choices: impl IntoIterator<Item = &'static str>,
) -> BadTagValue {
    BadTagValue {
        word: word.to_owned(),
        wanted,
        choices: choices.into_iter().collect(),
    }
}

/// What the `Result` tag says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ResultClaim {
    Open,
    Draw,
    Order(Vec<Vec<Colour>>),
}

/// The holes of each colour; Capture's pieces have none.
pub(crate) type WrittenPosition = Vec<(Option<Colour>, Vec<HoleName>)>;

pub(crate) const FORFEIT: &str = "forfeit";
pub(crate) const TERMINATIONS: [&str; 5] = ["agreed", "time", "adjudicated", "abandoned", FORFEIT];

/// Reads each item of a value: a run of words that one of `joiners` joins.
fn items<T>(
    value: &str,
    joiners: [char; 2],
    read: impl Fn(&[&str]) -> Result<T, BadTagValue>,
) -> Result<Vec<T>, BadTagValue> {
    let mut items = Vec::new();
    let mut item = Vec::new();
    let mut joined = false;
    for chunk in value.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
        for (index, word) in chunk.split(joiners).enumerate() {
            joined |= index > 0;
            if word.is_empty() {
                continue;
            }
            if !std::mem::take(&mut joined) && !item.is_empty() {
                items.push(read(&item)?);
                item.clear();
            }
            item.push(word);
        }
    }
    if item.is_empty() {
        return Err(bad(value, "a colour", []));
    }
    items.push(read(&item)?);
    Ok(items)
}

pub(crate) fn colour(word: &str) -> Result<Colour, BadTagValue> {
    Colour::parse(word.trim()).ok_or_else(|| bad(word, "a colour", Colour::ALL.map(Colour::name)))
}

pub(crate) fn seats(value: &str) -> Result<Vec<Seat>, BadTagValue> {
    let point = |word: &str| {
        Point::parse(word).ok_or_else(|| bad(word, "a point", Point::ALL.map(Point::letters)))
    };
    let seat = |item: &[&str]| match *item {
        [who] => Ok(Seat::new(colour(who)?, None)),
        [who, at] => Ok(Seat::new(colour(who)?, Some(point(at)?))),
        _ => Err(bad(&item.join("="), "a seat", [])),
    };
    items(value, ['=', ':'], seat)
}

pub(crate) fn groups(value: &str) -> Result<Vec<Vec<Colour>>, BadTagValue> {
    items(value, ['+', '&'], |group| {
        group.iter().copied().map(colour).collect()
    })
}

pub(crate) fn position(value: &str) -> Result<WrittenPosition, BadTagValue> {
    let mut pieces = WrittenPosition::new();
    for word in value
        .split(|c: char| c.is_whitespace() || ",;:".contains(c))
        .filter(|word| !word.is_empty())
    {
        match (HoleName::parse(word), pieces.last_mut()) {
            (Some(name), Some((_, holes))) => holes.push(name),
            _ if word.eq_ignore_ascii_case("x") => pieces.push((None, Vec::new())),
            (None, Some(_)) if Colour::parse(word).is_none() => {
                return Err(bad(word, "a hole or a colour", []));
            }
            _ => pieces.push((Some(colour(word)?), Vec::new())),
        }
    }
    if pieces.is_empty() {
        Err(bad(value, "a colour", []))
    } else {
        Ok(pieces)
    }
}

pub(crate) fn claim(value: &str) -> Result<ResultClaim, BadTagValue> {
    match value.trim() {
        "*" => Ok(ResultClaim::Open),
        word if word.eq_ignore_ascii_case("draw") => Ok(ResultClaim::Draw),
        sides => groups(sides.strip_suffix(" wins").unwrap_or(sides)).map(ResultClaim::Order),
    }
}

pub(crate) fn termination(value: &str) -> Result<&'static str, BadTagValue> {
    let known = TERMINATIONS
        .into_iter()
        .find(|word| word.eq_ignore_ascii_case(value.trim()));
    known.ok_or_else(|| bad(value, "a way to end a game", TERMINATIONS))
}

pub(crate) fn coords(value: &str) -> Result<Coords, BadTagValue> {
    Coords::parse(value.trim()).ok_or_else(|| bad(value, "a way of naming holes", Coords::WORDS))
}

pub(crate) fn write_seats(seats: &[Seat]) -> String {
    join(seats, " ")
}

/// `R`, or `R+G`.
pub(crate) fn write_group(colours: &[Colour]) -> String {
    join(colours.iter().map(|colour| colour.letter()), "+")
}

pub(crate) fn write_groups(groups: &[Vec<Colour>]) -> String {
    join(groups.iter().map(|group| write_group(group)), " ")
}

pub(crate) fn write_position(pieces: &WrittenPosition) -> String {
    let part = |(piece, holes): &(Option<Colour>, Vec<HoleName>)| {
        let letter = piece.map_or('X', Colour::letter);
        let part = format!("{letter}: {}", join(holes, " "));
        part.trim_end().to_owned()
    };
    join(pieces.iter().map(part), "; ")
}

/// The value of a `Position` tag for these pieces. Holes that have no name are left out.
pub(crate) fn write_pieces(
    pieces: impl IntoIterator<Item = (Hole, Option<Colour>)>,
    coords: Coords,
) -> String {
    let mut by_colour = BTreeMap::<_, Vec<_>>::new();
    for (hole, piece) in pieces {
        by_colour
            .entry(piece)
            .or_default()
            .extend(coords.name(hole));
    }
    write_position(&by_colour.into_iter().collect())
}

impl Tags {
    /// The value of a tag, if there is one and `read` can read it.
    pub(crate) fn read<T>(
        &self,
        key: TagKey,
        read: fn(&str) -> Result<T, BadTagValue>,
    ) -> Option<T> {
        read(&self.get(key)?.value).ok()
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        self.read(TagKey::Termination, termination) == Some(FORFEIT)
    }
}

impl Tag {
    /// Reads the value with one of this module's functions.
    pub(crate) fn parse<T>(
        &self,
        read: fn(&str) -> Result<T, BadTagValue>,
    ) -> Result<T, Diagnostic> {
        read(&self.value).map_err(|bad| {
            let example = match self.key {
                TagKey::Seats => "R=N G=S",
                TagKey::Sets | TagKey::Teams => "R+G O+B",
                TagKey::Position => "R: a5 b5 ...; G: q13 p12 ...",
                TagKey::Termination => "agreed",
                TagKey::Coords => "rows",
                _ => "R",
            };
            bad.in_tag(self.name(), example, self.span_of(bad.word.trim()))
        })
    }

    pub(crate) fn ruleset(&self) -> Result<Ruleset, Diagnostic> {
        Ruleset::default()
            .apply(&self.value)
            .map_err(|bad| TagFault::UnknownRule(&bad).at(self.span_of(&bad.word)))
    }

    /// The value in its canonical spelling, if it is free text or can be read.
    pub(crate) fn canonical(&self) -> Option<String> {
        let value = self.value.as_str();
        Some(match self.key {
            TagKey::Other | TagKey::Name(_) => value.to_owned(),
            TagKey::Version => value.trim().parse::<u32>().ok()?.to_string(),
            TagKey::Rules => Ruleset::default()
                .apply(value)
                .ok()
                .map(|_| rules::words(value).join(" "))?,
            TagKey::Seats => write_seats(&seats(value).ok()?),
            TagKey::Sets | TagKey::Teams => write_groups(&groups(value).ok()?),
            TagKey::Position => write_position(&position(value).ok()?),
            TagKey::First => colour(value).ok()?.letter().to_string(),
            TagKey::Result => match claim(value).ok()? {
                ResultClaim::Open => "*".to_owned(),
                ResultClaim::Draw => "draw".to_owned(),
                ResultClaim::Order(sides) => write_groups(&sides),
            },
            TagKey::Termination => termination(value).ok()?.to_owned(),
            TagKey::Coords => coords(value).ok()?.word().to_owned(),
        })
    }
}

/// Reads presets and `ruling=value` words, from left to right. Fails for a word that is neither.
impl std::str::FromStr for Ruleset {
    type Err = Diagnostic;

    fn from_str(words: &str) -> Result<Self, Diagnostic> {
        Self::default()
            .apply(words)
            .map_err(|bad| TagFault::UnknownRule(&bad).at(None))
    }
}
