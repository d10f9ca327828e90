//! Who plays each colour: by the tags, and otherwise by who first sent a turn for it.

use super::Thread;
use super::authorship::AuthorText;
use super::candidate::TurnCandidate;
use super::merged_game::MergedGame;
use crate::ccn::diagnostic::wording::thread::SenderMismatch;
use crate::ccn::parsers::paths::has_path;
use crate::ccn::record::{ColourSender, Tags};
use crate::game::board::Colour;
use crate::read::correspondence::message::Author;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Only this many of a thread's most active writers are matched against the names in tags.
const MAX_WRITERS: usize = 32;

/// Only this many of a thread's messages are searched for its writers.
const MESSAGES_SEARCHED: usize = 20_000;

#[derive(Clone, Default)]
pub(super) struct KnownPlayers {
    /// The thread's writers, the most active first, each with its number of passages with a move.
    writers: Rc<[(Arc<Author>, usize)]>,
    /// The writers whom the tags name.
    pub named: Vec<(Colour, Arc<Author>)>,
    /// Those who became players by sending a turn, each with the index of that turn. The colour is
    /// not stored, because an inferred colour may change.
    senders: Vec<(usize, Arc<Author>)>,
    /// For each colour, who first answered another's turn with a restatement that ends in that colour's.
    /// It names a player, but is too weak to judge a move by.
    restaters: Vec<(Colour, Arc<Author>)>,
    /// Who sent the latest turn that is final.
    last_sender: Option<Arc<Author>>,
    /// The one address to which the first mail with a turn went.
    pub first_addressee: Option<String>,
}

impl KnownPlayers {
    pub(super) fn of_thread(thread: &Thread) -> Self {
        // Each writer, with their moves, and with those in their own text if they have any such text.
        let mut all: Vec<(Arc<Author>, usize, Option<usize>)> = Vec::new();
        let mut indices = HashMap::new();
        for message in thread.messages().take(MESSAGES_SEARCHED) {
            for passage in message.passages.iter().filter(|one| one.author.is_known()) {
                let index = *indices
                    .entry(Arc::clone(&passage.author))
                    .or_insert(all.len());
                if index == all.len() {
                    all.push((Arc::clone(&passage.author), 0, None));
                }
                let moves = usize::from(has_path(&passage.source.text));
                all[index].1 += moves;
                if !passage.is_quoted() {
                    *all[index].2.get_or_insert(0) += moves;
                }
            }
        }
        // Quotes name the writers only if fewer than two have sent a message themselves.
        let trusts_quotes = all.iter().filter(|(_, _, own)| own.is_some()).count() < 2;
        let counted =
            |(writer, moves, own)| Some(writer).zip(trusts_quotes.then_some(moves).or(own));
        let mut writers: Vec<_> = all.into_iter().filter_map(counted).collect();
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
            let exact = writers.clone().find(is_exact);
            let found = exact.or_else(|| writers.find(|writer| writer.is_called(name)))?;
            Some((colour, Arc::clone(found)))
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

    /// How many of the passages by `author` hold a move.
    pub(super) fn move_count(&self, author: &Author) -> usize {
        let writers = self.writers.iter();
        let own = writers.filter(|(writer, _)| writer.is_same_person(author));
        own.map(|(_, moves)| moves).sum()
    }

    /// Whether the sender of the turn at `index` became a player by sending it.
    pub(super) fn is_player_because_of(&self, index: usize) -> bool {
        self.senders.iter().any(|&(turn, _)| turn == index)
    }

    /// Forgets the players who are known only from turns at `index` or later.
    pub(super) fn forget_from(&mut self, index: usize) {
        self.senders.retain(|&(turn, _)| turn < index);
    }
}

impl MergedGame {
    fn colours_and_players(&self) -> impl Iterator<Item = (Colour, &Author)> {
        let KnownPlayers { named, senders, .. } = &self.players;
        let named = named.iter().map(|(colour, author)| (*colour, &**author));
        let senders = senders
            .iter()
            .filter_map(|(index, sender)| Some((self.history.mover(*index)?, &**sender)));
        named.chain(senders)
    }

    pub(super) fn player_of(&self, colour: Colour) -> Option<&Author> {
        self.colours_and_players()
            .find(|&(own, _)| self.history.is_same_player(Some(own), Some(colour)))
            .map(|(_, player)| player)
    }

    /// Whether `author` is `player`. Under another display name, the address is enough once the game's
    /// other players are known to write from elsewhere.
    fn is_player(&self, player: &Author, author: &Author) -> bool {
        let has_address_alone = || {
            let all = self.colours_and_players().map(|(_, other)| other);
            let mut others = all.filter(|&other| other != player).peekable();
            others.peek().is_some()
                && others.all(|other| other.id.is_some() && other.id != player.id)
        };
        let address = author.own_address();
        player.is_same_person(author)
            || (address.is_some() && address == player.own_address() && has_address_alone())
    }

    pub(super) fn colour_of(&self, author: &Author) -> Option<Colour> {
        self.colours_and_players()
            .find(|(_, player)| self.is_player(player, author))
            .map(|(colour, _)| colour)
    }

    pub(super) fn colour_of_sender(&self, text: &AuthorText) -> Option<Colour> {
        text.colour.or_else(|| self.colour_of(&text.sender))
    }

    /// Whether `author` is the player of `colour`, perhaps writing from another address.
    pub(super) fn plays(&self, author: &Author, colour: Option<Colour>) -> bool {
        let player = colour.and_then(|colour| self.player_of(colour));
        player.is_some_and(|player| self.is_player(player, author) || player.has_same_name(author))
    }

    /// Why `author` is not the player of `colour`. None if they are, or if that is unknown.
    pub(super) fn why_not_player(&self, author: &Author, colour: Colour) -> Option<SenderMismatch> {
        let is_rival = |&own: &Colour| !self.history.is_same_side(own, colour);
        let rival = self.colour_of(author).filter(is_rival);
        match self.player_of(colour) {
            Some(player) if self.is_player(player, author) => None,
            Some(player) if player.differs_from(author) => {
                Some(SenderMismatch::PlayedBy(player.name_or_id()?.to_owned()))
            }
            _ => rival.map(SenderMismatch::Plays),
        }
    }

    /// Whether nothing speaks against `author` being the player of `colour`.
    pub(super) fn may_be_player(&self, author: &Author, colour: Option<Colour>) -> bool {
        colour.is_none_or(|colour| self.why_not_player(author, colour).is_none())
    }

    /// Records `author` as the player of the turn at `index`, unless it has one already.
    pub(super) fn learn_player(&mut self, index: usize, author: &Arc<Author>) {
        let by = self.history.mover(index);
        if author.is_known() && by.is_some_and(|colour| self.player_of(colour).is_none()) {
            self.players.senders.push((index, Arc::clone(author)));
        }
    }

    /// Notes who sent the turn at `index`. It is called for the turns in their order.
    pub(super) fn note_sender_of_turn(&mut self, index: usize, played: &TurnCandidate) {
        let players = &mut self.players;
        let previous = players.last_sender.replace(Arc::clone(&played.sender));
        let is_answer = previous.is_some_and(|other| !other.is_same_person(&played.sender));
        let is_new = |&colour: &Colour| players.restaters.iter().all(|(known, _)| *known != colour);
        if let Some(colour) = self.history.mover(index).filter(is_new)
            && is_answer
            && played.is_sender_reliable
            && played.is_last_of_text
        {
            players.restaters.push((colour, Arc::clone(&played.sender)));
        }
    }

    /// Gives `colour` to `author`, if `author` has no colour and sends several moves in the thread,
    /// while the colour's first sender sends only one.
    pub(super) fn reassign_colour(&mut self, colour: Colour, author: &Arc<Author>) {
        let history = &self.history;
        let sent_only_one = |(index, sender): &(usize, Arc<Author>)| {
            history.is_same_player(history.mover(*index), Some(colour))
                && self.players.move_count(sender) <= 1
        };
        if self.players.move_count(author) > 1
            && self.colour_of(author).is_none()
            && let Some(index) = self.players.senders.iter().position(sent_only_one)
        {
            self.players.senders[index].1 = Arc::clone(author);
        }
    }

    /// Who plays each colour. A name with no letter, like a phone number, counts as none.
    pub(super) fn colour_senders(&self) -> Vec<ColourSender> {
        let history = &self.history;
        let has_moved =
            |colour| (0..history.len()).any(|index| history.mover(index) == Some(colour));
        // Of two players, one who has yet to answer is known only by the address of the first mail.
        let addressee = Some(Author {
            name: None,
            id: self.players.first_addressee.clone(),
        })
        .filter(|who| who.is_known() && self.colour_of(who).is_none());
        let is_awaited = |colour| {
            history.player_count() == 2
                && !has_moved(colour)
                && history.record.tags.name_of(colour).is_none()
                && history.len() > 0
        };
        let sender = |colour| {
            let mut restaters = self.players.restaters.iter();
            let restater =
                restaters.find(|(own, sender)| *own == colour && self.colour_of(sender).is_none());
            let player = self
                .player_of(colour)
                .or(restater.map(|(_, sender)| &**sender))
                .or(addressee.as_ref().filter(|_| is_awaited(colour)))?;
            let name = player.display_name();
            (history.is_seated(colour) || has_moved(colour)).then(|| ColourSender {
                colour,
                name: name
                    .filter(|name| name.contains(char::is_alphabetic))
                    .map(str::to_owned),
                address: player.own_address().map(str::to_owned),
            })
        };
        Colour::ALL.into_iter().filter_map(sender).collect()
    }
}
