//! One record from a game that is spread over many messages and repeated in their quotes.
//!
//! `fragments` parses a message's passages and puts them oldest first. `locate` finds each turn's
//! place in the `history` so far, and `merge` acts on that at the game's `table`.

mod complaints;
mod fragments;
mod history;
mod locate;
mod merge;
mod senders;
mod subject;
mod table;
mod terms;

pub(crate) use subject::topic;

use crate::diagnostic::{Code, Diagnostic};
use crate::message::Message;
use crate::notation::{Context, Games};
use crate::record::{Overrides, Record};
use merge::Merger;

/// The games of one thread: the first, and any rematches. The last record may hold no game.
pub(crate) fn games(messages: &[Message], overrides: &Overrides) -> Vec<Record> {
    let mut merger = Merger::new(overrides);
    messages.iter().for_each(|message| merger.message(message));
    merger.finish()
}

/// `record` with the turns that a reply adds. Its findings are those of the reply.
pub(crate) fn extend(record: &Record, reply: &[Message], overrides: &Overrides) -> Record {
    let mut merger = Merger::continuing(record, overrides);
    reply.iter().for_each(|message| merger.message(message));
    let mut games = merger.finish();
    let rematch = games.len() > 1;
    let mut game = games.swap_remove(0);
    if rematch {
        let error = Diagnostic::new(
            Code::GameOver,
            "the game is over, and the reply starts another",
        );
        game.findings.push(
            error
                .advise("start a file for it with `sternhalma new`")
                .after_turns(game.line.len()),
        );
    }
    game
}

/// Whether any quote in a text holds a move or a tag.
pub(crate) fn quotes_a_game(message: &Message, context: Context<'_>) -> bool {
    let mut quoted = message
        .passages
        .iter()
        .filter(|passage| passage.is_quoted());
    quoted.any(|passage| Games::new(&passage.source, context).any(|record| record.holds_game()))
}

/// Whether pasted text is a thread or a chat, rather than records to read from the top.
pub(crate) fn is_thread(text: &str, overrides: &Overrides) -> bool {
    let context = Context {
        coords: overrides.coords,
        ..Context::default()
    };
    let message = Message::pasted(text, None);
    !message.faults.is_empty() || quotes_a_game(&message, context)
}

/// Messages in the order in which to read them, a list for each thread.
pub(crate) fn group(messages: Vec<Message>) -> Vec<Vec<Message>> {
    let (mut pasted, mails): (Vec<_>, Vec<_>) = messages
        .into_iter()
        .partition(|message| message.envelope.is_none() && message.faults.is_empty());
    let threads = crate::message::threads(mails, topic);
    if pasted.is_empty() {
        return threads;
    }
    pasted.extend(threads.into_iter().flatten());
    vec![pasted]
}
