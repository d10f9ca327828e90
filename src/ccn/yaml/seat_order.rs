//! Keeps the order of `seats` through a program that sorts a map's keys.
//!
//! The order stands under `tags`, where every reader of format 1 takes a key that it does not know.

use super::node::Node;
use crate::ccn::record::{Action, Key, Record, values};
use crate::game::board::Colour;
use crate::game::rules::{Kind, Ruleset, Turns};

pub(super) const NAME: &str = "SeatOrder";

/// Whether the game would be another with its `seats` listed in another order.
pub(super) fn matters(record: &Record, seats: usize) -> bool {
    let rules = record.tags.get(Key::Rules);
    let rules = rules.and_then(|tag| Ruleset::default().apply(&tag.value).ok());
    let mut turns = record.line.turns();
    let opener = turns.find(|turn| turn.action != Action::Resign);
    let shows_first_mover = opener
        .or(record.line.first())
        .is_some_and(|turn| turn.by.is_some() || matches!(turn.action, Action::Path { .. }));
    let is_listed =
        rules.is_some_and(|it| it.turns() == Turns::Listed || it.game() == Kind::Capture);
    let has_first_mover = shows_first_mover || record.tags.get(Key::First).is_some();
    // Two players can only alternate.
    (is_listed && seats > 2) || (!has_first_mover && seats > 1)
}

/// The entries of `seats` in their order, if the document gives one that names just those colours.
pub(super) fn find(root: &Node) -> Option<Vec<&(Node, Node)>> {
    let order = value(value(root, "tags")?, NAME)?.text()?;
    let order: Vec<Colour> = values::groups(order).ok()?.concat();
    let seats = value(root, "seats")?.entries().iter();
    let mut left: Vec<_> = seats.filter(|seat| !seat.1.is_null()).collect();
    if order.len() != left.len() || order.len() > Colour::ALL.len() {
        return None;
    }
    let take = |colour| {
        let is_its = |seat: &&(Node, Node)| seat.0.text().and_then(Colour::parse) == Some(colour);
        Some(left.remove(left.iter().position(is_its)?))
    };
    order.into_iter().map(take).collect()
}

fn value<'n>(map: &'n Node, key: &str) -> Option<&'n Node> {
    let mut entries = map.entries().iter();
    Some(&entries.find(|entry| entry.0.text() == Some(key))?.1)
}
