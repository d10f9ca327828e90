//! Tags that arrive in the course of a thread.

use super::history::History;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation;
use crate::ccn::record::{Record, Tag, TagKey, TagOverrides, Tags};
use crate::ccn::replay::{ReplayStart, compare};
use crate::game::play::Game;
use std::collections::BTreeSet;

/// Adds a tag to the game, or returns the diagnostic for a tag that comes too late. The tags of an
/// existing record are fixed even before its first move.
pub(super) fn add_tag(
    history: &mut History,
    tag: &Tag,
    overrides: &TagOverrides,
    is_existing_record: bool,
) -> Option<Diagnostic> {
    let begun = history.len() > 0 || is_existing_record;
    let old = history.record.tags.named(tag.name()).cloned();
    let mut tags = history.record.tags.clone();
    match tag.key {
        TagKey::Name(_)
            if is_existing_record
                && !tag.is_unbracketed
                && let Some(old) = &old =>
        {
            return player_name_conflict(tag, old).map(Diagnostic::from);
        }
        // Once the game has begun, `Green: good luck` is conversation and not a name.
        key if key.is_free_text() && begun && (tag.is_unbracketed || old.is_some()) => return None,
        key if key.is_about_ending() && tag.is_unbracketed && begun => {
            return Some(notation::late_tag(tag, tag.span.clone()));
        }
        key if key.is_free_text() || key.is_about_ending() || key == TagKey::Version => {
            return history.record.tags.add_checked(tag.clone()).err();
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
            return Some(if tag.is_unbracketed {
                notation::late_tag(tag, tag.span.clone())
            } else {
                Diagnostic::from(ThreadFault::RulesChanged {
                    name: tag.name().to_owned(),
                    new: tag.span.clone(),
                    old: old.and_then(|old| old.span),
                })
            });
        }
        if old.is_some() {
            return None;
        }
    }
    history.record.tags = tags;
    history.replay_from_start();
    None
}

/// The fault for a reply that names another player for a colour than the record does.
fn player_name_conflict(new: &Tag, old: &Tag) -> Option<ThreadFault> {
    let theirs = new.value.to_lowercase();
    let ours = old.value.to_lowercase();
    (!theirs.contains(&ours) && !ours.contains(&theirs)).then(|| ThreadFault::PlayerNameDiffers {
        colour: new.name().to_owned(),
        theirs: new.value.clone(),
        ours: old.value.clone(),
        span: new.span.clone(),
    })
}

/// Whether the game so far is the same game under `tags`, which differ in `key` alone.
fn changes_nothing(history: &History, key: TagKey, tags: &Tags) -> bool {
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
    let (Ok(old), Ok(new)) = (
        ReplayStart::new(&opening, None),
        ReplayStart::new(&retagged, None),
    ) else {
        // Seats that could not be worked out may be given late.
        return key == TagKey::Seats
            && opening.tags.get(key).is_none()
            && ReplayStart::new(&retagged, None).is_ok();
    };
    let has_inferred_seats = old.inferred.seats;
    let mut old = old.replayer;
    let mut new = new.replayer;
    let start_of = |game: &Game| {
        let players = game.players().map(|player| {
            game.colours_of(player)
                .iter()
                .map(|&colour| (colour, game.seating().point(colour)))
                .collect::<Vec<_>>()
        });
        let mut sides: Vec<_> = game
            .seating()
            .groups
            .all()
            .iter()
            .map(|group| group.iter().copied().collect::<BTreeSet<_>>())
            .collect();
        sides.sort();
        (players.collect::<Vec<_>>(), sides, *game.position())
    };
    match key {
        TagKey::Rules => compare::rules_of(&opening) == compare::rules_of(&retagged),
        TagKey::Coords => old.coords == new.coords,
        // Inferred seats were partly a guess, so accept any seats that keep as many turns legal.
        TagKey::Seats if has_inferred_seats => {
            new.run(&retagged, usize::MAX) >= old.run(&opening, usize::MAX)
        }
        _ => start_of(&old.game) == start_of(&new.game),
    }
}
