//! Names that label moves with no tag to say whose they are.

use super::Replayer;
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::record::{LabelMatch, Record, Tag, TagKey};

/// Gives each name to the player whose turn it labels in the first round.
pub(crate) fn bind_labels(record: &mut Record) {
    if record.unbound_labels.is_empty() {
        return;
    }
    let game = Replayer::of(record, None).map(|replayer| replayer.game);
    let order: Vec<_> = game
        .iter()
        .flat_map(|game| game.players().map(|player| game.colour_of(player)))
        .collect();
    for (index, name) in std::mem::take(&mut record.unbound_labels) {
        let nameless = order
            .get(index)
            .copied()
            .filter(|&colour| record.tags.name_of(colour).is_none());
        let by = match (record.tags.match_label(&name), nameless) {
            (LabelMatch::One(colour), _) => Some(colour),
            (_, Some(colour)) => {
                record.tags.set(Tag::new(TagKey::Name(colour), name));
                Some(colour)
            }
            _ => {
                let error = TextFault::UnboundName(&name)
                    .at(record.line.turn_span(record.line.turn(index)));
                record.findings.push(error.after_turns(index));
                record.line.set_broken(index);
                None
            }
        };
        record.line.set_label(index, by);
    }
}
