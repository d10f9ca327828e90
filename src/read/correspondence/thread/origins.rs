//! The messages that each game of a thread is read from, and the ids by which a record names the game.

use super::fragments::Fragment;
use super::{MessageSource, Thread, subject};
use crate::ccn::record::PathEnds;
use crate::read::correspondence::message::{Message, Passage};
use crate::text::{digest, join};
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

/// How many of a game's first messages give it an id. An earlier mail may turn up after a record was made.
const IDS_PER_GAME: usize = 256;

/// The browser app has no folder of records, and must stay small.
pub(super) const RECORDS_CAN_OVERRULE: bool = !cfg!(web_app);

#[derive(Default)]
pub(super) struct GameMessages {
    /// What its first messages with a move are known by.
    keys: Vec<String>,
    /// What its first message of all is known by, for as long as the game has no move.
    first_key: Option<String>,
    /// If it is under way in its first message: the `ThreadId` of a record that this holds, and what
    /// the mails that it answers are known by.
    resumed_id: Option<String>,
    earlier_keys: Vec<String>,
    /// Its own part of the thread. It is empty unless `MessagesByGame::keeps_messages`.
    pub thread: Thread,
    /// The moves of the thread's earlier games, which its messages may quote.
    pub earlier_moves: Vec<PathEnds>,
}

/// The origins of a thread's games, by their numbers.
#[derive(Default)]
pub(super) struct MessagesByGame {
    pub keeps_messages: bool,
    games: Vec<GameMessages>,
    /// What the message that is being read has given to each game.
    shares: BTreeMap<usize, GamePartOfMessage>,
}

/// One game's part of a message.
#[derive(Default)]
struct GamePartOfMessage {
    first_move: Option<String>,
    /// By the index of each passage, the games in its text.
    passages: BTreeMap<usize, RangeInclusive<usize>>,
}

impl MessagesByGame {
    pub(super) fn add_fragment<V>(
        &mut self,
        game: usize,
        message: &Message,
        fragment: &Fragment<'_>,
        written_before: &HashMap<PathEnds, V>,
    ) {
        if !RECORDS_CAN_OVERRULE {
            return;
        } else if game >= self.games.len() {
            self.games.resize_with(game + 1, GameMessages::default);
            if self.keeps_messages {
                self.games[game].earlier_moves = written_before.keys().copied().collect();
            }
        }
        let share = self.shares.entry(game).or_default();
        if share.first_move.is_none() && self.games[game].keys.len() < IDS_PER_GAME {
            share.first_move = fragment.first_move().map(|first| first.spell());
            let is_under_way = fragment.is_quoted()
                || fragment.turn_count() > 1
                || fragment.first_round() > Some(1);
            if share.first_move.is_some() && is_under_way && self.games[game].keys.is_empty() {
                let mail = message
                    .envelope
                    .as_ref()
                    .filter(|mail| mail.parent_is_missing && game == 0);
                let answered = mail
                    .into_iter()
                    .flat_map(|mail| &mail.references)
                    .take(IDS_PER_GAME);
                self.games[game].earlier_keys = answered.map(|id| format!("{id}\n")).collect();
                self.games[game].resumed_id = fragment.record.tags.thread_id().map(str::to_owned);
            }
        }
        if self.keeps_messages
            && let Some(passage) = message.passages.element_offset(fragment.passage)
        {
            let own = fragment.games_before;
            let games = share.passages.entry(passage).or_insert(own..=own);
            *games = own.min(*games.start())..=own.max(*games.end());
        }
    }

    pub(super) fn finish_message(&mut self, message: &Message) {
        let is_shared = self.shares.len() > 1;
        while let Some((game, share)) = self.shares.pop_first() {
            let game = &mut self.games[game];
            game.first_key.get_or_insert_with(|| key(message, ""));
            // A message that ends one game and starts the next is the next one's.
            let first_move = share
                .first_move
                .filter(|_| game.keys.is_empty() || !is_shared);
            game.keys
                .extend(first_move.map(|first| key(message, &first)));
            if self.keeps_messages {
                let only = |(index, games): (usize, _)| Passage {
                    only_games: Some(games),
                    ..message.passages[index].clone()
                };
                let own = match is_shared {
                    true => message.with_passages(share.passages.into_iter().map(only).collect()),
                    false => message.clone(),
                };
                game.thread.parts.push(MessageSource::from(own));
            }
        }
    }

    /// The origin of each of the `count` games of `thread`, with its ids.
    pub(super) fn finish(
        mut self,
        thread: &Thread,
        count: usize,
    ) -> impl Iterator<Item = (GameMessages, Vec<String>)> {
        self.games.resize_with(count, GameMessages::default);
        let mut uses: HashMap<String, usize> = HashMap::new();
        self.games.into_iter().map(move |mut game| {
            game.thread.notes.clone_from(&thread.notes);
            game.thread.file_name.clone_from(&thread.file_name);
            let has_moves = !game.keys.is_empty();
            let first_key = game.first_key.take();
            let keys = game
                .keys
                .drain(..)
                .chain(first_key.filter(|_| !has_moves))
                .chain(game.earlier_keys.drain(..));
            let id = |(at, mut key): (usize, String)| {
                if key.starts_with('\n') {
                    let title = thread.chat_title().unwrap_or_default();
                    key = format!("{}\n{title}{key}", thread.file_name);
                }
                // Several games may begin in one message.
                let earlier = uses.entry(key.clone()).or_default();
                let id = digest(&format!("{key}\n{earlier}"));
                *earlier += usize::from(at == 0);
                id
            };
            let ids = game
                .resumed_id
                .take()
                .into_iter()
                .chain(keys.enumerate().map(id))
                .collect();
            (game, ids)
        })
    }
}

/// What tells a message from all others. With no `Message-ID`, it starts with a line end, and holds
/// only within one file.
fn key(message: &Message, first_move: &str) -> String {
    let envelope = message.envelope.as_ref();
    let board = envelope.and_then(|mail| mail.board.as_deref());
    if let Some(id) = envelope.and_then(|mail| mail.id.as_deref()) {
        return format!("{id}\n{}", board.unwrap_or_default());
    }
    let subject = envelope.and_then(subject::title).unwrap_or_default();
    let recipients = envelope.into_iter().flat_map(|mail| &mail.recipients);
    let people = [&*message.author].into_iter().chain(recipients);
    let people = join(people.filter_map(|person| person.id.as_deref()), " ");
    // As a chat grows, its days and months may turn out to stand in the other order.
    let time_of_day = message.time.map_or(0, |time| time.rem_euclid(24 * 60 * 60));
    format!("\n{subject}\n{people}\n{time_of_day}\n{first_move}")
}
