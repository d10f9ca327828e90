//! Turns an exported or copied chat into messages.
//!
//! Only Telegram's JSON is a known format. In other text, `header` and `candidates` find every way
//! of reading a line as a time and a name, and `log` chooses the way that repeats.

mod candidates;
mod header;
mod log;
mod telegram;

pub(crate) use telegram::is_telegram;

use crate::read::correspondence::message::{Author, Message};
use crate::text::{join, shorten};
use log::ChatLog;
use std::sync::Arc;

/// The messages of a chat, oldest first. None if `text` is not a chat.
///
/// Passwords must be blanked already. `origin` names the input, if there are several.
pub(crate) fn messages(text: &str, origin: Option<Arc<str>>) -> Option<Vec<Message>> {
    if is_telegram(text) {
        return Some(telegram::messages(text, origin.as_deref()));
    }
    Some(ChatLog::find(text)?.into_messages(origin))
}

/// Whether `text`, which may be only the start of the input, is a chat.
pub(crate) fn is_chat(text: &str) -> bool {
    is_telegram(text) || ChatLog::find(text).is_some()
}

/// What a report calls one message: `chat.txt, message from Ana, 09:00`.
fn message_origin(file: Option<&str>, author: &Author, written_time: &str) -> Arc<str> {
    let name = author.name.as_deref().unwrap_or("nobody");
    let sender = format!("message from {}", shorten(name, 40));
    let parts = [file.unwrap_or_default(), &sender, written_time];
    join(parts.iter().filter(|part| !part.is_empty()), ", ").into()
}
