//! Writes a tag's value as lists, maps and scalars.

use super::emitter::{YamlEmitter, colour_word};
use crate::ccn::record::values::{self, ResultClaim};
use crate::ccn::record::{Tag, TagKey};
use crate::game::board::{Colour, Point};
use crate::game::play::Seat;

impl YamlEmitter<'_> {
    /// Free text, and a value that cannot be parsed, are written as a string.
    pub(super) fn tag_value(&mut self, tag: &Tag) {
        if self.structured(tag).is_none() {
            self.tag_string(tag);
        }
    }

    /// The value as one string, as the notation spells it.
    pub(super) fn tag_string(&mut self, tag: &Tag) {
        let canonical = (!tag.key.is_free_text()).then(|| tag.canonical()).flatten();
        self.quoted(canonical.as_deref().unwrap_or(&tag.value));
    }

    /// Returns None, with nothing written, if the value has no structure.
    fn structured(&mut self, tag: &Tag) -> Option<()> {
        let value = tag.value.as_str();
        match tag.key {
            TagKey::Other | TagKey::Name(_) => return None,
            TagKey::Version => self.number(value.trim().parse().ok()?),
            TagKey::Rules => self.list(tag.canonical()?.split_whitespace(), Self::word),
            TagKey::Seats => match values::seats(value).ok()? {
                seats if seats.iter().all(|seat| seat.point.is_none()) => {
                    self.list(seats, |emitter, seat| emitter.colour(seat.colour));
                }
                seats => self.map(seat_map(&seats)?, |emitter, (colour, point)| {
                    emitter.key(colour_word(colour));
                    emitter.word(point.word());
                }),
            },
            TagKey::Sets | TagKey::Teams => self.list(values::groups(value).ok()?, Self::colours),
            TagKey::Position => {
                let pieces = values::position(value).ok();
                let pieces = pieces.filter(|pieces| has_distinct_keys(pieces))?;
                self.map(pieces, |emitter, (piece, holes)| {
                    emitter.key(piece.map_or("x", colour_word));
                    emitter.list(holes, |emitter, hole| emitter.word(&hole.to_string()));
                });
            }
            TagKey::First => self.colour(values::colour(value).ok()?),
            TagKey::Result => match values::claim(value).ok()? {
                ResultClaim::Order(sides) => self.list(sides, |emitter, side| match side[..] {
                    [alone] => emitter.colour(alone),
                    _ => emitter.colours(side),
                }),
                ResultClaim::Open | ResultClaim::Draw => self.word(&tag.canonical()?),
            },
            TagKey::Termination | TagKey::Coords => self.word(&tag.canonical()?),
        }
        Some(())
    }

    fn colour(&mut self, colour: Colour) {
        self.word(colour_word(colour));
    }

    fn colours(&mut self, colours: Vec<Colour>) {
        self.list(colours, Self::colour);
    }
}

/// The seats as the entries of a map. None unless each has a colour of its own, and a point.
pub(super) fn seat_map(seats: &[Seat]) -> Option<Vec<(Colour, Point)>> {
    let entries = seats.iter().map(|seat| Some((seat.colour, seat.point?)));
    let entries: Vec<_> = entries.collect::<Option<_>>()?;
    has_distinct_keys(&entries).then_some(entries)
}

/// There are few colours, so the quadratic search ends early.
fn has_distinct_keys<K: PartialEq, V>(pairs: &[(K, V)]) -> bool {
    let repeats = |at: usize| pairs[..at].iter().any(|earlier| earlier.0 == pairs[at].0);
    !(0..pairs.len()).any(repeats)
}
