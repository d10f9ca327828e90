//! Builds one record from a game that is spread over many messages and repeated in their quotes.
//! `spec/threads.md` gives the rules as a user sees them.
//!
//! Each message goes through these steps:
//!
//! 1. `fragments` parses its passages, and `sent_move` lists every move in them.
//! 2. `order` and `posts` group the fragments into posts, oldest first.
//! 3. `merge` feeds each post to the game so far, a `merged_game` with a `history` of turns.
//! 4. `turns` takes each move of the post. `matching` says which turn it is for, and `authorship`
//!    whether its sender may give it. It is then a `candidate` for that turn.
//! 5. `choice` plays one candidate for each turn, and revises that if a later turn refutes it.
//!
//! `reply` does the same for `move --from`, starting from an existing record. `games` reads all the
//! threads of an input. It reads a game again, from its `origins`, if a record is `overruling` it.
//!
//! An *index* counts the turns of the history from 0, unless it is said to count something else.

mod authorship;
mod candidate;
mod choice;
mod conditional_lines;
mod evidence;
mod fragments;
mod games;
mod history;
mod known_turns;
mod matching;
mod merge;
mod merged_game;
mod order;
mod origins;
mod other_subjects;
mod overruling;
mod page;
mod players;
mod posts;
mod recognise;
mod rematch;
mod reply;
mod result_claims;
mod sent_move;
mod subject;
mod tags;
mod turns;
mod written_turn;

pub(crate) use games::{OverrulingRecords, games_of_threads};
pub(crate) use merge::AcceptPolicy;
pub(crate) use recognise::{doubt_about_order, is_thread};
pub(crate) use reply::{HowToAccept, TurnSender, merge_reply};

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::record::TagOverrides;
use crate::read::correspondence::chat::Chat;
use crate::read::correspondence::message::{self, Message};
use std::borrow::Cow;

/// What one text holds, if it is no mail.
pub(crate) enum MessageSource {
    Message(Box<Message>),
    Chat(Chat),
    /// A web page, read from the top with no writers, and by its headings.
    Page(Box<Message>, Vec<Self>),
}

/// The messages of one game and its rematches, in the order in which to read them.
#[derive(Default)]
pub(crate) struct Thread {
    /// None of them is a page.
    parts: Vec<MessageSource>,
    /// Notes on how the whole input was read.
    pub notes: Vec<Diagnostic>,
    /// The name of its file, without the folder. It is part of the id of a game with no `Message-ID`.
    pub file_name: String,
}

impl Thread {
    fn of(parts: impl IntoIterator<Item = MessageSource>) -> Self {
        let parts = parts.into_iter().collect();
        Self {
            parts,
            ..Self::default()
        }
    }

    /// A chat's messages are made as they are read, since together they would take too much memory.
    fn messages(&self) -> impl Iterator<Item = Cow<'_, Message>> {
        self.parts.iter().flat_map(|part| {
            let (message, chat) = match part {
                MessageSource::Message(one) | MessageSource::Page(one, _) => (Some(&**one), None),
                MessageSource::Chat(chat) => (None, Some(chat)),
            };
            let of_chat = chat.into_iter().flat_map(Chat::messages).map(Cow::Owned);
            message.map(Cow::Borrowed).into_iter().chain(of_chat)
        })
    }

    fn chats(&self) -> impl Iterator<Item = &Chat> {
        self.parts.iter().filter_map(|part| match part {
            MessageSource::Chat(chat) => Some(chat),
            _ => None,
        })
    }

    fn chat_title(&self) -> Option<&str> {
        self.chats().find_map(|chat| chat.title.as_deref())
    }

    fn notes(&self) -> impl Iterator<Item = Diagnostic> {
        let blanked = self.chats().find(|chat| chat.has_blanked_password);
        self.notes
            .iter()
            .cloned()
            .chain(blanked.map(|_| InputFault::PasswordBlanked(None).into()))
    }
}

impl From<Message> for MessageSource {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}

/// Sorts mails and other texts into threads.
///
/// Mails are grouped by their headers and subjects. Each chat with a title is a thread of its own,
/// and all else is one thread, which the mails join.
pub(crate) fn group_into_threads(
    mails: Vec<Message>,
    others: Vec<MessageSource>,
    overrides: &TagOverrides,
) -> Vec<Thread> {
    let mut threads: Vec<Thread> = Vec::new();
    for other in others {
        let next = match other {
            MessageSource::Page(plain, headed) => {
                let plain = Thread::of([MessageSource::Message(plain)]);
                page::choose_reading(plain, Thread::of(headed), overrides)
            }
            other => Thread::of([other]),
        };
        match threads.last_mut() {
            Some(last) if last.chat_title().and(next.chat_title()).is_none() => {
                last.parts.extend(next.parts)
            }
            _ => threads.push(next),
        }
    }
    let mails = message::threads(mails, subject::grouping_key).into_iter();
    let mails = mails.map(|thread| thread.into_iter().map(MessageSource::from));
    match threads.last_mut() {
        Some(thread) => thread.parts.extend(mails.flatten()),
        None => threads.extend(mails.map(Thread::of)),
    }
    threads
}
