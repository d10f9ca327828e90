//! Names that label moves with no tag to say whose they are.

use super::Setup;
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::record::{Fit, Key, Record, Tag};

/// Gives each name to the player whose turn it labels in the first round.
// RENAME bind_aliases bind_labels
pub(crate) fn bind_aliases(record: &mut Record) {
    if record.aliases.is_empty() {
        return;
    }
    let game = Setup::new(record, None)
        .ok()
        .map(|setup| setup.replayer.game);
    let order: Vec<_> = game
        .iter()
        .flat_map(|game| game.players().map(|player| game.colour_of(player)))
        .collect();
    for (index, name) in std::mem::take(&mut record.aliases) {
        let nameless = order
            .get(index)
            .copied()
            .filter(|&colour| record.tags.name_of(colour).is_none());
        let by = match (record.tags.fit(&name), nameless) {
            (Fit::One(colour), _) => Some(colour),
            (_, Some(colour)) => {
                record.tags.set(Tag::new(Key::Name(colour), name));
                Some(colour)
            }
            _ => {
                let error = TextFault::UnboundName(&name)
                    .at(record.line.turn_site(record.line.turn(index)));
                record.findings.push(error.after_turns(index));
                record.line.set_broken(index);
                None
            }
        };
        record.line.set_label(index, by);
    }
}
