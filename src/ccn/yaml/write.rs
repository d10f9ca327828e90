//! Writes a record as YAML, a turn a line, or as JSON, a game a line.

use super::emitter::YamlEmitter;
use super::output_node::OutputNode;
use super::{Syntax, key_name, seat_order};
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::text::join;

/// Adds a record to `out`.
pub(crate) fn write(record: &Record, syntax: Syntax, out: &mut Vec<u8>) {
    out.reserve(256 + 48 * record.line.len());
    let mut emitter = YamlEmitter { out, syntax };
    emitter.push_either("", "{");
    for (key, value) in header(record) {
        emitter.entry(&key, &value);
        emitter.push_either("\n", ",");
    }
    emitter.word("turns");
    let line = &record.line;
    let is_empty = line.is_empty() && line.notes().is_empty() && line.side_lines().is_empty();
    emitter.line(line, (syntax == Syntax::Yaml && !is_empty).then_some(0));
    emitter.push_either("\n", "}\n");
}

/// Every key of a game but `turns`.
fn header(record: &Record) -> Vec<(OutputNode<'_>, OutputNode<'_>)> {
    let mut others = Vec::new();
    let mut players = Vec::new();
    let mut setup = Vec::new();
    let name_is_taken = record.tags.named(seat_order::NAME).is_some();
    for tag in record.tags.iter() {
        match (tag.key, OutputNode::of(tag)) {
            (TagKey::Version, _) => {}
            (TagKey::Other, text) => others.push((OutputNode::word(tag.name()), text)),
            (TagKey::Name(colour), text) => players.push((OutputNode::colour(colour), text)),
            (TagKey::Seats, _) if name_is_taken => {
                setup.push((OutputNode::word("seats"), OutputNode::as_string(tag)))
            }
            (key, value) => {
                if let (TagKey::Seats, OutputNode::Map(seats)) = (key, &value)
                    && seat_order::matters(record, seats.len())
                {
                    let seats = values::seats(&tag.value).unwrap_or_default();
                    let order = join(seats.iter().map(|seat| seat.colour.letter()), " ");
                    others.push((
                        OutputNode::word(seat_order::NAME),
                        OutputNode::Text(order.into()),
                    ));
                }
                setup.push((OutputNode::word(key_name(key)), value));
            }
        }
    }
    let version = (
        OutputNode::word("ccn"),
        OutputNode::Number(record.format_version()),
    );
    let maps = [("tags", others), ("players", players)].into_iter();
    let maps = maps.filter(|(_, map)| !map.is_empty());
    let maps = maps.map(|(key, map)| (OutputNode::word(key), OutputNode::Map(map)));
    [version].into_iter().chain(maps).chain(setup).collect()
}

/// How a tag is written: the map that holds it (None at the top level), its key, and its value.
pub(crate) fn tag_entry(tag: &Tag, syntax: Syntax) -> (Option<&'static str>, String, String) {
    let (map, key, value) = match tag.key {
        TagKey::Other => (Some("tags"), tag.name().to_owned(), OutputNode::of(tag)),
        TagKey::Name(_) => (Some("players"), key_name(tag.key), OutputNode::of(tag)),
        // Seats in a string keep their order, so no `SeatOrder` tag is needed.
        TagKey::Seats => (None, key_name(tag.key), OutputNode::as_string(tag)),
        key => (None, key_name(key), OutputNode::of(tag)),
    };
    (
        map,
        key,
        YamlEmitter::to_text(syntax, |emitter| emitter.node(&value)),
    )
}
