//! Keeps the order of `seats` even if another program sorts the map's keys.
//!
//! The order is written under `tags`, where every reader of format 1 accepts an unknown key.

use super::node::YamlNode;
use super::tag_value::seat_map;
use crate::ccn::record::{Action, Record, Tag, TagKey, values};
use crate::game::board::Colour;
use crate::game::rules::{GameKind, Ruleset, TurnOrder};
use crate::text::join;

pub(super) const NAME: &str = "SeatOrder";

/// The tag that holds the order, if `seats` is written as a map and its order matters.
pub(super) fn tag(record: &Record) -> Option<Tag> {
    let seats = seat_map(&record.tags.read(TagKey::Seats, values::seats)?)?;
    let letters = seats.iter().map(|(colour, _)| colour.letter());
    matters(record, seats.len()).then(|| Tag::named(NAME, join(letters, " ")))
}

/// Whether the game would differ with its `seats` listed in another order.
fn matters(record: &Record, seats: usize) -> bool {
    let rules = record.tags.get(TagKey::Rules);
    let rules = rules.and_then(|tag| Ruleset::default().apply(&tag.value).ok());
    let mut turns = record.line.turns();
    let first_turn = turns.find(|turn| turn.action != Action::Resign);
    let shows_first_mover = first_turn
        .or(record.line.first())
        .is_some_and(|turn| turn.by.is_some() || matches!(turn.action, Action::Path { .. }));
    let is_listed = rules.is_some_and(|rules| {
        rules.turns() == TurnOrder::Listed || rules.game() == GameKind::Capture
    });
    let has_first_mover = shows_first_mover || record.tags.get(TagKey::First).is_some();
    // Two players can only alternate.
    (is_listed && seats > 2) || (!has_first_mover && seats > 1)
}

/// The entries of `seats` in their order, if the document gives one that names just those colours.
pub(super) fn find(root: &YamlNode) -> Option<Vec<&(YamlNode, YamlNode)>> {
    let order = value(value(root, "tags")?, NAME)?.text()?;
    let order: Vec<Colour> = values::groups(order).ok()?.concat();
    let mut left = value(root, "seats")?.given_entries();
    if order.len() != left.len() || order.len() > Colour::ALL.len() {
        return None;
    }
    let take = |colour| {
        let has_colour =
            |seat: &&(YamlNode, YamlNode)| seat.0.text().and_then(Colour::parse) == Some(colour);
        Some(left.remove(left.iter().position(has_colour)?))
    };
    order.into_iter().map(take).collect()
}

fn value<'n>(map: &'n YamlNode, key: &str) -> Option<&'n YamlNode> {
    let mut entries = map.entries().iter();
    Some(&entries.find(|entry| entry.0.text() == Some(key))?.1)
}
