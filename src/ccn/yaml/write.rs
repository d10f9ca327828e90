//! Writes a record as YAML, a turn a line, or as JSON, a game a line.

use super::item::Item;
use super::pen::Pen;
use super::{Syntax, key_name, seat_order};
use crate::ccn::record::{Key, Record, Tag, values};
use crate::text::join;

/// Adds a record to `out`.
pub(crate) fn write(record: &Record, syntax: Syntax, out: &mut Vec<u8>) {
    out.reserve(256 + 48 * record.line.len());
    let mut pen = Pen { out, syntax };
    pen.either("", "{");
    for (key, value) in header(record) {
        pen.entry(&key, &value);
        pen.either("\n", ",");
    }
    pen.word("turns");
    let line = &record.line;
    let is_bare = line.is_empty() && line.notes().is_empty() && line.side_lines().is_empty();
    pen.line(line, (syntax == Syntax::Yaml && !is_bare).then_some(0));
    pen.either("\n", "}\n");
}

/// Every key of a game but `turns`.
fn header(record: &Record) -> Vec<(Item<'_>, Item<'_>)> {
    let (mut others, mut players, mut table) = (Vec::new(), Vec::new(), Vec::new());
    let name_is_taken = record.tags.named(seat_order::NAME).is_some();
    for tag in record.tags.iter() {
        match (tag.key, Item::of(tag)) {
            (Key::Version, _) => {}
            (Key::Other, text) => others.push((Item::word(tag.name()), text)),
            (Key::Name(colour), text) => players.push((Item::colour(colour), text)),
            (Key::Seats, _) if name_is_taken => table.push((Item::word("seats"), Item::spelt(tag))),
            (key, value) => {
                if let (Key::Seats, Item::Map(seats)) = (key, &value)
                    && seat_order::matters(record, seats.len())
                {
                    let seats = values::seats(&tag.value).unwrap_or_default();
                    let order = join(seats.iter().map(|seat| seat.0.letter()), " ");
                    others.push((Item::word(seat_order::NAME), Item::Text(order.into())));
                }
                table.push((Item::word(key_name(key)), value));
            }
        }
    }
    let version = (Item::word("ccn"), Item::Number(record.format_version()));
    let maps = [("tags", others), ("players", players)].into_iter();
    let maps = maps.filter(|(_, map)| !map.is_empty());
    let maps = maps.map(|(key, map)| (Item::word(key), Item::Map(map)));
    [version].into_iter().chain(maps).chain(table).collect()
}

/// A tag as a document holds it: the map that it is in unless that is the game, its key, and its value as text.
pub(crate) fn tag_entry(tag: &Tag, syntax: Syntax) -> (Option<&'static str>, String, String) {
    let (map, key, value) = match tag.key {
        Key::Other => (Some("tags"), tag.name().to_owned(), Item::of(tag)),
        Key::Name(_) => (Some("players"), key_name(tag.key), Item::of(tag)),
        // A string keeps its order without a second key.
        Key::Seats => (None, key_name(tag.key), Item::spelt(tag)),
        key => (None, key_name(key), Item::of(tag)),
    };
    (map, key, Pen::spell(syntax, |pen| pen.item(&value)))
}
