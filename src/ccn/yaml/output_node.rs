//! Converts a tag's value to the lists, maps and scalars that are written for it.

use crate::ccn::record::values::{self, ResultClaim};
use crate::ccn::record::{Tag, TagKey};
use crate::game::board::Colour;
use std::borrow::Cow;

pub(super) enum OutputNode<'a> {
    /// One of the format's own words, which YAML may take without quotes.
    Word(Cow<'a, str>),
    /// Always quoted, so that no reader takes it for a number, a date or a truth value.
    Text(Cow<'a, str>),
    Number(u32),
    List(Vec<Self>),
    Map(Vec<(Self, Self)>),
}

pub(super) fn colour_word(colour: Colour) -> &'static str {
    [
        "red", "orange", "yellow", "green", "blue", "purple", "black", "white",
    ][colour as usize]
}

impl<'a> OutputNode<'a> {
    pub(super) fn word(word: impl Into<Cow<'a, str>>) -> Self {
        Self::Word(word.into())
    }

    pub(super) fn colour(colour: Colour) -> Self {
        Self::word(colour_word(colour))
    }

    fn colours(colours: impl IntoIterator<Item = Colour>) -> Self {
        Self::List(colours.into_iter().map(Self::colour).collect())
    }

    /// A value that cannot be parsed is written as a string.
    pub(super) fn of(tag: &'a Tag) -> Self {
        Self::structured(tag).unwrap_or_else(|| Self::as_string(tag))
    }

    /// The value as one string, as the notation spells it.
    pub(super) fn as_string(tag: &'a Tag) -> Self {
        let canonical = (!tag.key.is_free_text()).then(|| tag.canonical()).flatten();
        Self::Text(canonical.map_or(Cow::from(&tag.value), Cow::from))
    }

    fn structured(tag: &'a Tag) -> Option<Self> {
        let value = tag.value.as_str();
        Some(match tag.key {
            TagKey::Other | TagKey::Name(_) => return None,
            TagKey::Version => Self::Number(value.trim().parse().ok()?),
            TagKey::Rules => {
                let words = tag.canonical()?;
                let words = words.split_whitespace().map(str::to_owned);
                Self::List(words.map(Self::word).collect())
            }
            TagKey::Seats => {
                let seats = values::seats(value).ok()?;
                if seats.iter().all(|seat| seat.point.is_none()) {
                    return Some(Self::colours(seats.into_iter().map(|seat| seat.colour)));
                }
                let seats = seats.iter().map(|seat| (seat.colour, seat.point));
                Self::map(seats.collect(), |colour, point| {
                    Some((Self::colour(colour), Self::word(point?.word())))
                })?
            }
            TagKey::Sets | TagKey::Teams => {
                let groups = values::groups(value).ok()?;
                Self::List(groups.into_iter().map(Self::colours).collect())
            }
            TagKey::Position => Self::map(values::position(value).ok()?, |piece, holes| {
                let holes = holes.iter().map(|hole| Self::word(hole.to_string()));
                let key = piece.map_or(Self::word("x"), Self::colour);
                Some((key, Self::List(holes.collect())))
            })?,
            TagKey::First => Self::colour(values::colour(value).ok()?),
            TagKey::Result => match values::claim(value).ok()? {
                ResultClaim::Order(sides) => {
                    let side = |side: Vec<Colour>| match side[..] {
                        [alone] => Self::colour(alone),
                        _ => Self::colours(side),
                    };
                    Self::List(sides.into_iter().map(side).collect())
                }
                ResultClaim::Open | ResultClaim::Draw => Self::word(tag.canonical()?),
            },
            TagKey::Termination | TagKey::Coords => Self::word(tag.canonical()?),
        })
    }

    /// None if a key occurs twice. There are few colours, so the quadratic search ends early.
    fn map<K: PartialEq, V>(
        pairs: Vec<(K, V)>,
        entry: impl Fn(K, V) -> Option<(Self, Self)>,
    ) -> Option<Self> {
        let repeats = |at: usize| pairs[..at].iter().any(|earlier| earlier.0 == pairs[at].0);
        if (0..pairs.len()).any(repeats) {
            return None;
        }
        let entries = pairs.into_iter().map(|(key, value)| entry(key, value));
        entries.collect::<Option<_>>().map(Self::Map)
    }
}
