//! Who plays each colour: by the tags, and otherwise by who first sent a turn for it.

use super::history::History;
use crate::ccn::diagnostic::wording::thread::Stranger;
use crate::ccn::record::Tags;
use crate::game::board::Colour;
use crate::read::correspondence::message::paths::has_path;
use crate::read::correspondence::message::{Author, Message, Passage};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Only so many of a thread's busiest writers are thought of as its players.
const MOST_WRITERS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Players {
    /// The thread's writers, each with how often they give a move, the busiest first.
    writers: Rc<[(Arc<Author>, usize)]>,
    /// The writers whom the tags name.
    named: Vec<(Colour, Arc<Author>)>,
    /// Each by the index of their first turn, since a colour that is inferred may change.
    senders: Vec<(usize, Arc<Author>)>,
}

fn count_writers<'a>(passages: impl Iterator<Item = &'a Passage>) -> Vec<(Arc<Author>, usize)> {
    let (mut writers, mut places) = (Vec::new(), HashMap::new());
    for passage in passages.filter(|it| it.author.is_known()) {
        let place = *places.entry(&*passage.author).or_insert(writers.len());
        if place == writers.len() {
            writers.push((Arc::clone(&passage.author), 0));
        }
        writers[place].1 += usize::from(has_path(&passage.source.text));
    }
    writers
}

impl Players {
    pub(super) fn of_thread(messages: &[Message]) -> Self {
        let passages = || messages.iter().flat_map(|message| &message.passages);
        let mut writers = count_writers(passages().filter(|it| !it.is_quoted()));
        if writers.len() < 2 {
            writers = count_writers(passages());
        }
        writers.sort_by_key(|writer| Reverse(writer.1));
        writers.truncate(MOST_WRITERS);
        Self {
            writers: writers.into(),
            ..Self::default()
        }
    }

    /// For a rematch, in which nobody has a colour yet.
    pub(super) fn unseated(&self) -> Self {
        Self {
            writers: Rc::clone(&self.writers),
            ..Self::default()
        }
    }

    pub(super) fn read_names(&mut self, tags: &Tags) {
        let writer = |colour| {
            let name = tags.name_of(colour)?;
            let mut writers = self.writers.iter().map(|writer| &writer.0);
            let is_exact = |it: &&Arc<Author>| it.display_name() == Some(name);
            let found = writers.clone().find(is_exact);
            Some((
                colour,
                Arc::clone(found.or_else(|| writers.find(|it| it.is_called(name)))?),
            ))
        };
        let named: Vec<_> = tags.named_colours().filter_map(writer).collect();
        // `Lind` fits both Ana Lind and Bo Lind.
        let is_clear = |(colour, writer): &&(Colour, Arc<Author>)| {
            let clashes = |other: &(Colour, Arc<Author>)| {
                other.0 != *colour && other.1 == *writer && !tags.one_player(*colour, other.0)
            };
            !named.iter().any(clashes)
        };
        self.named = named.iter().filter(is_clear).cloned().collect();
    }

    pub(super) fn named_count(&self) -> usize {
        self.named.len()
    }

    fn all<'s>(&'s self, history: &History) -> impl Iterator<Item = (Colour, &'s Arc<Author>)> {
        let senders = self.senders.iter();
        let senders =
            senders.filter_map(|(index, it)| Some((history.entries.get(*index)?.by?, it)));
        self.named.iter().map(|it| (it.0, &it.1)).chain(senders)
    }

    pub(super) fn of(&self, history: &History, colour: Colour) -> Option<&Arc<Author>> {
        let found = self
            .all(history)
            .find(|it| history.one_player(it.0, colour));
        found.map(|it| it.1)
    }

    pub(super) fn colour_of(&self, history: &History, author: &Author) -> Option<Colour> {
        self.all(history).find(|it| it.1.is(author)).map(|it| it.0)
    }

    /// Whether `author` is the player of `colour`, perhaps writing from another address.
    pub(super) fn plays(&self, history: &History, author: &Author, colour: Colour) -> bool {
        let is_author = |it: &Arc<Author>| it.is(author) || it.is_namesake_of(author);
        self.of(history, colour).is_some_and(is_author)
    }

    /// Why a turn for `colour` is not `author`'s to send, if it is known not to be.
    pub(super) fn objection(
        &self,
        history: &History,
        author: &Author,
        colour: Colour,
    ) -> Option<Stranger> {
        let rival = self
            .colour_of(history, author)
            .filter(|&own| !history.one_side(own, colour));
        match self.of(history, colour) {
            Some(player) if player.is(author) => None,
            Some(player) if player.differs_from(author) => {
                Some(Stranger::PlayedBy(player.shown()?.to_owned()))
            }
            _ => rival.map(Stranger::Plays),
        }
    }

    /// How often someone gives a move in the thread.
    pub(super) fn activity(&self, author: &Author) -> usize {
        let own = self.writers.iter().filter(|writer| writer.0.is(author));
        own.map(|writer| writer.1).sum()
    }

    /// Whether nothing but the turn at `index` makes its sender a player.
    pub(super) fn rests_on(&self, index: usize) -> bool {
        self.senders.iter().any(|sender| sender.0 == index)
    }

    /// Notes that `author` sent the turn at `index` as their own.
    pub(super) fn learn(&mut self, history: &History, index: usize, author: &Arc<Author>) {
        let is_free = |colour| self.of(history, colour).is_none();
        if author.is_known() && history.entries[index].by.is_some_and(is_free) {
            self.senders.push((index, Arc::clone(author)));
        }
    }

    /// Gives a colour to a regular, if its first sender never gave another move.
    pub(super) fn take_over(&mut self, history: &History, colour: Colour, author: &Arc<Author>) {
        let is_regular = self.activity(author) > 1 && self.colour_of(history, author).is_none();
        let is_passer_by = |(index, sender): &(usize, Arc<Author>)| {
            let by = history.entries.get(*index).and_then(|entry| entry.by);
            by.is_some_and(|by| history.one_player(by, colour)) && self.activity(sender) <= 1
        };
        if let Some(place) = self
            .senders
            .iter()
            .position(is_passer_by)
            .filter(|_| is_regular)
        {
            self.senders[place].1 = Arc::clone(author);
        }
    }

    /// Forgets those who are known only by turns from `index` on.
    pub(super) fn forget_from(&mut self, index: usize) {
        self.senders.retain(|sender| sender.0 < index);
    }

    /// Each colour with the name under which its player writes. A telephone number is no name.
    pub(super) fn names(&self, history: &History) -> Vec<(Colour, String)> {
        let has_moved = |colour: &Colour| history.entries.iter().any(|it| it.by == Some(*colour));
        let is_seated = |colour: &Colour| history.is_seated(*colour) || has_moved(colour);
        let name = |colour| {
            let name = self.of(history, colour)?.display_name()?;
            name.contains(char::is_alphabetic)
                .then(|| (colour, name.to_owned()))
        };
        Colour::ALL
            .into_iter()
            .filter(is_seated)
            .filter_map(name)
            .collect()
    }
}
