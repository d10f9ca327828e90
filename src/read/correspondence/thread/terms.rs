//! Tags that arrive in the course of a thread.

use super::history::History;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation;
use crate::ccn::record::{Key, Overrides, Record, Tag, Tags};
use crate::ccn::replay::{Setup, compare};

/// Takes a tag into the game, or says why it comes too late. A file's tags
/// are `agreed` even before its first move.
pub(super) fn admit(
    history: &mut History,
    tag: &Tag,
    overrides: &Overrides,
    agreed: bool,
) -> Option<Diagnostic> {
    let begun = history.len() > 0 || agreed;
    let old = history.record.tags.named(tag.name()).cloned();
    let mut tags = history.record.tags.clone();
    match tag.key {
        Key::Name(_)
            if agreed
                && !tag.typed
                && let Some(old) = &old =>
        {
            return other_player(tag, old).map(Diagnostic::from);
        }
        // Once the game has begun, `Green: good luck` is chat.
        key if key.is_free_text() && begun && (tag.typed || old.is_some()) => return None,
        key if key.is_closing() && tag.typed && begun => {
            return Some(notation::late_tag(tag, tag.site.clone()));
        }
        key if key.is_free_text() || key.is_closing() || key == Key::Version => {
            return history.record.tags.admit(tag.clone()).err();
        }
        _ => tags.set(tag.clone()),
    }
    tags.apply(overrides);
    if begun {
        if tags.get(tag.key).and_then(Tag::canonical) == old.as_ref().and_then(Tag::canonical)
            && old.is_some()
        {
            return None;
        }
        if !changes_nothing(history, tag.key, &tags) {
            return Some(if tag.typed {
                notation::late_tag(tag, tag.site.clone())
            } else {
                Diagnostic::from(ThreadFault::RulesChanged {
                    name: tag.name().to_owned(),
                    new: tag.site.clone(),
                    old: old.and_then(|old| old.site),
                })
            });
        }
        if old.is_some() {
            return None;
        }
    }
    history.record.tags = tags;
    history.restart();
    None
}

/// The fault of a reply that has another name for a colour than the record has.
fn other_player(new: &Tag, old: &Tag) -> Option<ThreadFault> {
    let (theirs, ours) = (new.value.to_lowercase(), old.value.to_lowercase());
    (!theirs.contains(&ours) && !ours.contains(&theirs)).then(|| ThreadFault::OtherPlayer {
        colour: new.name().to_owned(),
        theirs: new.value.clone(),
        ours: old.value.clone(),
        site: new.site.clone(),
    })
}

/// Whether the game so far is the same game under `tags`, which differ in `key` alone.
fn changes_nothing(history: &History, key: Key, tags: &Tags) -> bool {
    let mut opening = Record {
        tags: history.record.tags.clone(),
        ..Record::default()
    };
    (0..history.len().min(16))
        .for_each(|index| opening.line.copy_turn(&history.record.line, index));
    let retagged = Record {
        tags: tags.clone(),
        ..opening.clone()
    };
    let (
        Ok(Setup {
            referee: mut old,
            inferred,
        }),
        Ok(Setup {
            referee: mut new, ..
        }),
    ) = (Setup::new(&opening, None), Setup::new(&retagged, None))
    else {
        // Seats that could not be worked out may be given late.
        return key == Key::Seats
            && opening.tags.get(key).is_none()
            && Setup::new(&retagged, None).is_ok();
    };
    let table = |game: &crate::game::play::Game| {
        let players = game.players().map(|player| {
            game.colours_of(player)
                .iter()
                .map(|&it| (it, game.seating().point(it)))
                .collect::<Vec<_>>()
        });
        let mut sides: Vec<_> = game
            .seating()
            .groups
            .all()
            .iter()
            .map(|group| {
                group
                    .iter()
                    .copied()
                    .collect::<std::collections::BTreeSet<_>>()
            })
            .collect();
        sides.sort();
        (players.collect::<Vec<_>>(), sides, *game.position())
    };
    match key {
        Key::Rules => compare::rules_of(&opening) == compare::rules_of(&retagged),
        Key::Coords => old.coords == new.coords,
        // Inferred seats were only a guess at those who had not yet moved.
        Key::Seats if inferred.seats => {
            new.run(&retagged, usize::MAX) >= old.run(&opening, usize::MAX)
        }
        _ => table(&old.game) == table(&new.game),
    }
}
