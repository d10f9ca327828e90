//! Who plays each colour: by the tags, and otherwise by who first sent a turn for it.

use super::history::History;
use crate::ccn::diagnostic::wording::thread::SenderMismatch;
use crate::ccn::parsers::lexer::has_path;
use crate::ccn::record::Tags;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Author, Message, Passage};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Only this many of a thread's most active writers are matched against the names in tags.
const MAX_WRITERS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct KnownPlayers {
    /// The thread's writers, each with how many of their passages hold a move, the most active
    /// first.
    writers: Rc<[(Arc<Author>, usize)]>,
    /// The writers whom the tags name.
    named: Vec<(Colour, Arc<Author>)>,
    /// Those who became players by sending a turn, each with the index of that turn. The colour is
    /// not stored, because an inferred colour may change.
    senders: Vec<(usize, Arc<Author>)>,
}

fn count_writers<'a>(passages: impl Iterator<Item = &'a Passage>) -> Vec<(Arc<Author>, usize)> {
    let mut writers = Vec::new();
    let mut indices = HashMap::new();
    for passage in passages.filter(|passage| passage.author.is_known()) {
        let index = *indices.entry(&*passage.author).or_insert(writers.len());
        if index == writers.len() {
            writers.push((Arc::clone(&passage.author), 0));
        }
        writers[index].1 += usize::from(has_path(&passage.source.text));
    }
    writers
}

impl KnownPlayers {
    pub(super) fn of_thread(messages: &[Message]) -> Self {
        let passages = || messages.iter().flat_map(|message| &message.passages);
        let mut writers = count_writers(passages().filter(|passage| !passage.is_quoted()));
        if writers.len() < 2 {
            writers = count_writers(passages());
        }
        writers.sort_by_key(|&(_, moves)| Reverse(moves));
        writers.truncate(MAX_WRITERS);
        Self {
            writers: writers.into(),
            ..Self::default()
        }
    }

    /// The same writers with no colours, for a rematch.
    pub(super) fn without_colours(&self) -> Self {
        Self {
            writers: Rc::clone(&self.writers),
            ..Self::default()
        }
    }

    /// Finds the writers that tags such as `[Red "Ana"]` name.
    pub(super) fn read_names(&mut self, tags: &Tags) {
        let writer = |colour| {
            let name = tags.name_of(colour)?;
            let mut writers = self.writers.iter().map(|(writer, _)| writer);
            let is_exact = |writer: &&Arc<Author>| writer.display_name() == Some(name);
            let found = writers.clone().find(is_exact);
            Some((
                colour,
                Arc::clone(found.or_else(|| writers.find(|writer| writer.is_called(name)))?),
            ))
        };
        let named: Vec<_> = tags.named_colours().filter_map(writer).collect();
        // A writer who matches the tags of two different players is given neither colour.
        let is_unambiguous = |(colour, writer): &&(Colour, Arc<Author>)| {
            let clashes = |(other_colour, other): &(Colour, Arc<Author>)| {
                other_colour != colour
                    && other == writer
                    && !tags.have_one_player(*colour, *other_colour)
            };
            !named.iter().any(clashes)
        };
        self.named = named.iter().filter(is_unambiguous).cloned().collect();
    }

    pub(super) fn named_count(&self) -> usize {
        self.named.len()
    }

    fn all<'s>(&'s self, history: &History) -> impl Iterator<Item = (Colour, &'s Arc<Author>)> {
        let senders = self.senders.iter();
        let senders =
            senders.filter_map(|(index, sender)| Some((history.entries.get(*index)?.by?, sender)));
        self.named
            .iter()
            .map(|(colour, author)| (*colour, author))
            .chain(senders)
    }

    pub(super) fn player_of(&self, history: &History, colour: Colour) -> Option<&Arc<Author>> {
        let found = self
            .all(history)
            .find(|&(own, _)| history.is_same_player(own, colour));
        found.map(|(_, player)| player)
    }

    pub(super) fn colour_of(&self, history: &History, author: &Author) -> Option<Colour> {
        self.all(history)
            .find(|(_, player)| player.is_same_person(author))
            .map(|(colour, _)| colour)
    }

    /// Whether `author` is the player of `colour`, perhaps writing from another address.
    pub(super) fn plays(&self, history: &History, author: &Author, colour: Colour) -> bool {
        let is_author =
            |player: &Arc<Author>| player.is_same_person(author) || player.has_same_name(author);
        self.player_of(history, colour).is_some_and(is_author)
    }

    /// Why `author` is not the player of `colour`. None if they are, or if that is unknown.
    pub(super) fn why_not_player(
        &self,
        history: &History,
        author: &Author,
        colour: Colour,
    ) -> Option<SenderMismatch> {
        let rival = self
            .colour_of(history, author)
            .filter(|&own| !history.is_same_side(own, colour));
        match self.player_of(history, colour) {
            Some(player) if player.is_same_person(author) => None,
            Some(player) if player.differs_from(author) => {
                Some(SenderMismatch::PlayedBy(player.name_or_id()?.to_owned()))
            }
            _ => rival.map(SenderMismatch::Plays),
        }
    }

    /// How many of the passages by `author` hold a move.
    pub(super) fn move_count(&self, author: &Author) -> usize {
        let own = self
            .writers
            .iter()
            .filter(|(writer, _)| writer.is_same_person(author));
        own.map(|(_, moves)| moves).sum()
    }

    /// Whether the sender of the turn at `index` became a player by sending it.
    pub(super) fn is_player_because_of(&self, index: usize) -> bool {
        self.senders
            .iter()
            .any(|&(first_turn, _)| first_turn == index)
    }

    /// Records `author` as the player of the turn at `index`, unless its colour has a player
    /// already.
    pub(super) fn learn_from_turn(
        &mut self,
        history: &History,
        index: usize,
        author: &Arc<Author>,
    ) {
        let is_free = |colour| self.player_of(history, colour).is_none();
        if author.is_known() && history.entries[index].by.is_some_and(is_free) {
            self.senders.push((index, Arc::clone(author)));
        }
    }

    /// Gives `colour` to `author`, if `author` has no colour and sends several moves in the thread,
    /// while the colour's first sender sends only one.
    pub(super) fn reassign_colour(
        &mut self,
        history: &History,
        colour: Colour,
        author: &Arc<Author>,
    ) {
        let sends_several =
            self.move_count(author) > 1 && self.colour_of(history, author).is_none();
        let sent_only_one = |(index, sender): &(usize, Arc<Author>)| {
            let by = history.entries.get(*index).and_then(|entry| entry.by);
            by.is_some_and(|by| history.is_same_player(by, colour)) && self.move_count(sender) <= 1
        };
        if let Some(index) = self
            .senders
            .iter()
            .position(sent_only_one)
            .filter(|_| sends_several)
        {
            self.senders[index].1 = Arc::clone(author);
        }
    }

    /// Forgets the players who are known only from turns at `index` or later.
    pub(super) fn forget_from(&mut self, index: usize) {
        self.senders.retain(|&(first_turn, _)| first_turn < index);
    }

    /// Each colour with its player's name. A name with no letter, such as a phone number, is left
    /// out.
    pub(super) fn names(&self, history: &History) -> Vec<(Colour, String)> {
        let has_moved = |colour: &Colour| {
            history
                .entries
                .iter()
                .any(|entry| entry.by == Some(*colour))
        };
        let is_seated = |colour: &Colour| history.is_seated(*colour) || has_moved(colour);
        let name = |colour| {
            let name = self.player_of(history, colour)?.display_name()?;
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
