//! Builds one record from a game that is spread over many messages and repeated in their quotes.
//! `spec/threads.md` gives the rules as a user sees them.
//!
//! Each message goes through these steps:
//!
//! 1. `fragments` parses its passages as notation.
//! 2. `order` and `posts` group the fragments into posts, oldest first.
//! 3. `merge` feeds each post to the game so far, a `merged_game` with a `history` of turns.
//! 4. `turns` handles each turn of the post. `matching` says whether the turn repeats an earlier
//!    one, differs from one or is new, and `authorship` whether a new turn is played.
//!
//! `reply` does the same for `move --from`, starting from an existing record.
//!
//! A turn that is *held back* is left out of the record, with a warning. An *index* counts the
//! turns of the history from 0, unless it is said to count something else.

mod author_text;
mod authorship;
mod conditional_lines;
mod fragments;
mod history;
mod history_entry;
mod known_turns;
mod matching;
mod mentioned_moves;
mod merge;
mod merged_game;
mod order;
mod players;
mod posted_turn;
mod posts;
mod recognise;
mod rematch;
mod reply;
mod result_claims;
mod sides;
mod subject;
mod tags;
mod turns;
mod written_turn;
mod wrong_author;

pub(crate) use merge::AcceptPolicy;
pub(crate) use merged_game::HowToAccept;
pub(crate) use recognise::is_thread;
pub(crate) use reply::{TurnSender, best_matching_threads, merge_reply};

use crate::ccn::record::{Record, TagOverrides};
use crate::read::correspondence::message::{self, Message};
use fragments::FragmentParser;
use merge::ThreadMerger;
use merged_game::MergedGame;

/// Sorts messages into threads, each in the order in which to read it.
///
/// Mails are grouped by their headers and subjects, and chats by their titles. If there is any
/// pasted text or chat, all the mails join the last such thread.
pub(crate) fn group_into_threads(messages: Vec<Message>) -> Vec<Vec<Message>> {
    let is_mail = |message: &Message| {
        message.envelope.is_some() || (message.chat.is_none() && !message.findings.is_empty())
    };
    let (mails, others): (Vec<_>, Vec<_>) = messages.into_iter().partition(is_mail);
    let mails = message::threads(mails, subject::grouping_key);
    let mut threads: Vec<Vec<Message>> = Vec::new();
    let is_titled =
        |message: &Message| message.chat.as_ref().is_some_and(|title| !title.is_empty());
    for message in others {
        let continues =
            |last: &Message| last.chat == message.chat || !is_titled(last) || !is_titled(&message);
        match threads.last_mut() {
            Some(thread) if thread.last().is_some_and(continues) => thread.push(message),
            _ => threads.push(vec![message]),
        }
    }
    match threads.last_mut() {
        Some(thread) => thread.extend(mails.into_iter().flatten()),
        None => threads = mails,
    }
    threads
}

/// The games of one thread: the first, and any rematches. The last record may hold no game.
pub(crate) fn merge_games(messages: &[Message], overrides: &TagOverrides) -> Vec<Record> {
    let mut parser = FragmentParser::new(overrides);
    let mut merger = ThreadMerger::new(messages, overrides);
    for message in messages {
        let posts = order::ordered_posts(message, parser.fragments(message), &mut merger);
        merger.merge_message(message, &posts);
        if let Some(tags) = merger.rematch_tags.take() {
            parser.set_known_tags(&tags);
        }
    }
    let games = merger.finish().into_iter();
    games.map(MergedGame::into_record).collect()
}
