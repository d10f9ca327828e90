//! One record from a game that is spread over many messages and repeated in their quotes.
//!
//! `fragments` parses a message's passages, and `order` and `posts` put them oldest first. `locate`
//! finds each turn's place in the `history` so far, `authorship` decides whether it is played,
//! and `merge` keeps a `scoresheet` for each game. `reply` does the same for `move --from`.

mod authorship;
mod catch_up;
mod claims;
mod conditions;
mod entry;
mod fragments;
mod history;
mod item;
mod locate;
mod mentions;
mod merge;
mod order;
mod players;
mod posts;
mod proxies;
mod recognise;
mod reply;
mod scoresheet;
mod sides;
mod speech;
mod subject;
mod terms;
mod turns;
mod written;

pub(crate) use merge::Trust;
pub(crate) use recognise::is_thread;
pub(crate) use reply::{Extension, Sender, extend, threads_of};
pub(crate) use scoresheet::Remedy;

use crate::ccn::record::{Overrides, Record};
use crate::read::correspondence::message::Message;
use fragments::Parser;
use merge::Merger;

/// Messages in the order in which to read them, a list for each thread.
///
/// Pasted text joins everything into one thread, and only their titles keep chats apart.
pub(crate) fn group(messages: Vec<Message>) -> Vec<Vec<Message>> {
    let is_mail =
        |it: &Message| it.envelope.is_some() || (it.chat.is_none() && !it.faults.is_empty());
    let (mails, others): (Vec<_>, Vec<_>) = messages.into_iter().partition(is_mail);
    let mails = crate::read::correspondence::message::threads(mails, subject::topic);
    let mut threads: Vec<Vec<Message>> = Vec::new();
    let is_titled = |it: &Message| it.chat.as_ref().is_some_and(|title| !title.is_empty());
    for message in others {
        let goes_on =
            |last: &Message| last.chat == message.chat || !is_titled(last) || !is_titled(&message);
        match threads.last_mut() {
            Some(thread) if thread.last().is_some_and(goes_on) => thread.push(message),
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
pub(crate) fn games(messages: &[Message], overrides: &Overrides) -> Vec<Record> {
    let (mut parser, mut merger) = (Parser::new(overrides), Merger::new(messages, overrides));
    for message in messages {
        let posts = order::posts(message, parser.fragments(message), &mut merger);
        merger.message(message, &posts);
        if let Some(tags) = merger.take_rematch() {
            parser.recast(&tags);
        }
    }
    let sheets = merger.finish().into_iter();
    sheets.map(scoresheet::Scoresheet::into_record).collect()
}
