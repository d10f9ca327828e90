//! Writes a record as YAML, a turn a line, or as JSON, a game a line.

use super::emitter::YamlEmitter;
use super::{Syntax, key_name, seat_order};
use crate::ccn::record::{Record, Tag, TagKey};

/// Adds a record to `out`.
pub(crate) fn write(record: &Record, syntax: Syntax, out: &mut Vec<u8>) {
    out.reserve(256 + 48 * record.line.len());
    let mut emitter = YamlEmitter { out, syntax };
    emitter.push_either("", "{");
    header(record, &mut emitter);
    emitter.word("turns");
    let line = &record.line;
    let is_empty = line.is_empty() && line.notes().is_empty() && line.side_lines().is_empty();
    emitter.line(line, (syntax == Syntax::Yaml && !is_empty).then_some(0));
    emitter.push_either("\n", "}\n");
}

/// Writes every key of a game but `turns`.
fn header(record: &Record, emitter: &mut YamlEmitter<'_>) {
    let order_name_is_taken = record.tags.named(seat_order::NAME).is_some();
    let order = seat_order::tag(record).filter(|_| !order_name_is_taken);
    let mut others = Vec::new();
    let mut players = Vec::new();
    let mut setup = Vec::new();
    for tag in record.tags.iter() {
        match tag.key {
            TagKey::Version => {}
            TagKey::Other => others.push(tag),
            TagKey::Name(_) => players.push(tag),
            _ => setup.push(tag),
        }
        if tag.key == TagKey::Seats {
            others.extend(&order);
        }
    }
    emitter.key("ccn");
    emitter.number(record.format_version());
    emitter.push_either("\n", ",");
    for (key, tags) in [("tags", others), ("players", players)] {
        if !tags.is_empty() {
            emitter.key(key);
            emitter.map(tags, |emitter, tag| {
                emitter.key(&key_of(tag));
                emitter.tag_value(tag);
            });
            emitter.push_either("\n", ",");
        }
    }
    for tag in setup {
        emitter.key(&key_of(tag));
        match tag.key {
            TagKey::Seats if order_name_is_taken => emitter.tag_string(tag),
            _ => emitter.tag_value(tag),
        }
        emitter.push_either("\n", ",");
    }
}

fn key_of(tag: &Tag) -> String {
    match tag.key {
        TagKey::Other => tag.name().to_owned(),
        key => key_name(key),
    }
}

/// How a tag is written: the map that holds it (None at the top level), its key, and its value.
pub(crate) fn tag_entry(tag: &Tag, syntax: Syntax) -> (Option<&'static str>, String, String) {
    let map = match tag.key {
        TagKey::Other => Some("tags"),
        TagKey::Name(_) => Some("players"),
        _ => None,
    };
    let value = YamlEmitter::to_text(syntax, |emitter| match tag.key {
        // Seats in a string keep their order, so no `SeatOrder` tag is needed.
        TagKey::Seats => emitter.tag_string(tag),
        _ => emitter.tag_value(tag),
    });
    (map, key_of(tag), value)
}
