//! Tags that arrive in the course of a thread.

use super::fragments::Fragment;
use super::history::History;
use super::merge::ThreadMerger;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation;
use crate::ccn::record::{Record, Tag, TagKey, Tags};
use crate::ccn::replay::{ReplayStart, Replayer, compare};
use crate::game::board::Colour;
use crate::game::play::Game;
use std::collections::BTreeSet;

impl ThreadMerger {
    /// Adds a fragment's tags to the game, except `Result` and `Termination`.
    pub(super) fn merge_tags(&mut self, fragment: &Fragment<'_>, starts_game: bool) {
        let mut has_names = false;
        let tags = fragment.record.tags.iter();
        for tag in tags.filter(|tag| !tag.key.is_about_ending()) {
            let value = tag.canonical().unwrap_or_else(|| tag.value.to_string());
            let is_new = self.is_first_sight(tag.name(), &value);
            if fragment.is_quoted() && !is_new && !starts_game {
                continue;
            }
            if self.merged.history.is_finished() && !fragment.has_turns() && !tag.is_unbracketed {
                self.next_game_tags.set(tag.clone());
            } else if let Some(fault) = self.add_tag(tag) {
                self.merged.report(if self.is_overruled() {
                    fault.into_note()
                } else {
                    fault
                });
            }
            has_names |= matches!(tag.key, TagKey::Name(_) | TagKey::Sets);
        }
        if has_names {
            let tags = &self.merged.history.record.tags;
            self.merged.players.read_names(tags);
        }
    }

    /// Adds a tag to the game, or returns the diagnostic for a tag that comes too late. The tags of
    /// an existing record are fixed even before its first move.
    pub(super) fn add_tag(&mut self, tag: &Tag) -> Option<Diagnostic> {
        let is_reply = self.is_reply();
        let has_record = is_reply || self.is_overruled();
        let history = &mut self.merged.history;
        let begun = history.len() > 0 || has_record;
        let old = history.record.tags.named(tag.name()).cloned();
        let late = || Some(notation::late_tag(tag, tag.span.clone()));
        let mut tags = history.record.tags.clone();
        match tag.key {
            TagKey::Name(_) if is_reply && !tag.is_unbracketed && old.is_some() => {
                return player_name_conflict(tag, &old?).map(Diagnostic::from);
            }
            // Once the game has begun, `Green: good luck` is conversation and not a name.
            key if key.is_free_text() && begun && (tag.is_unbracketed || old.is_some()) => {
                return None;
            }
            key if key.is_about_ending() && tag.is_unbracketed && begun => return late(),
            key if key.is_free_text() || key.is_about_ending() || key == TagKey::Version => {
                return history.record.tags.add_checked(tag.clone()).err();
            }
            // `Rules: whatever you like` is conversation too, while `Rules: fsat` is an error.
            _ if tag.is_unbracketed
                && !begun
                && tag.value.contains(' ')
                && tag.canonical().is_none() =>
            {
                return Some(TagFault::Unreadable { name: tag.name() }.at(tag.span.clone()));
            }
            _ => tags.set(tag.clone()),
        }
        tags.apply(&self.overrides);
        let is_repeat = |old: &Tag| tags.get(tag.key).and_then(Tag::canonical) == old.canonical();
        if begun
            && !old.as_ref().is_some_and(is_repeat)
            && !changes_nothing(history, tag.key, &tags)
        {
            if tag.is_unbracketed {
                return late();
            }
            return Some(Diagnostic::from(ThreadFault::RulesChanged {
                name: tag.name().to_owned(),
                new: tag.span.clone(),
                old: old.and_then(|old| old.span),
            }));
        }
        if !begun || old.is_none() {
            history.record.tags = tags;
            history.replay_from_start();
        }
        None
    }
}

/// Whether one tag's value is the other's, or a part of it.
fn are_names_alike(one: &Tag, other: &Tag) -> bool {
    let [one, other] = [one, other].map(|tag| tag.value.to_lowercase());
    one.contains(&*other) || other.contains(&*one)
}

/// Whether two games have other players, or belong to another event or round.
pub(super) fn are_titled_apart(one: &Tags, other: &Tags) -> bool {
    let differs = |tag: &Tag, old: &Tag| match tag.key {
        TagKey::Name(_) => !are_names_alike(tag, old),
        _ => ["event", "round"].contains(&&*tag.name().to_lowercase()) && tag.value != old.value,
    };
    let mut bracketed = other.iter().filter(|tag| !tag.is_unbracketed);
    bracketed.any(|tag| one.named(tag.name()).is_some_and(|old| differs(tag, old)))
}

/// The fault for a reply that names another player for a colour than the record does.
fn player_name_conflict(new: &Tag, old: &Tag) -> Option<ThreadFault> {
    (!are_names_alike(new, old)).then(|| ThreadFault::PlayerNameDiffers {
        colour: new.name().to_owned(),
        theirs: new.value.to_string(),
        ours: old.value.to_string(),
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
    let Some(mut new) = Replayer::of(&retagged, None) else {
        return false;
    };
    let Ok(start) = ReplayStart::new(&opening, None) else {
        // Seats that could not be worked out may be given late.
        return key == TagKey::Seats && opening.tags.get(key).is_none();
    };
    let mut old = start.replayer;
    let start_of = |game: &Game| {
        let seat = |&colour: &Colour| (colour, game.seating().point(colour));
        let seats_of = |player| Vec::from_iter(game.colours_of(player).iter().map(seat));
        let players: Vec<_> = game.players().map(seats_of).collect();
        let groups = game.seating().groups.all().iter();
        let mut sides: Vec<BTreeSet<_>> = groups
            .map(|group| group.iter().copied().collect())
            .collect();
        sides.sort();
        (players, sides, *game.position())
    };
    match key {
        TagKey::Rules => compare::rules_of(&opening) == compare::rules_of(&retagged),
        TagKey::Coords => old.coords == new.coords,
        // Inferred seats were partly a guess, so accept any seats that keep as many turns legal.
        TagKey::Seats if start.inferred.seats => {
            new.run(&retagged, usize::MAX) >= old.run(&opening, usize::MAX)
        }
        _ => start_of(&old.game) == start_of(&new.game),
    }
}
