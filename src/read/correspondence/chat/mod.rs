//! Turns an exported or copied chat into messages.
//!
//! Only Telegram's JSON is a known format. In other text, `header` and `candidates` find every way
//! of reading a line as a time and a name, and `log` chooses the way that repeats.

mod candidates;
mod header;
mod log;
mod telegram;

pub(crate) use telegram::is_telegram;

use crate::ccn::diagnostic::Location;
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

/// One message of a log or an export, before its text is split into passages.
struct ChatMessage<'a> {
    author: Arc<Author>,
    written_time: &'a str,
    time: Option<i64>,
    text: &'a str,
    start: Location,
}

impl ChatMessage<'_> {
    fn into_message(self, chat_title: &Arc<str>, file: Option<&str>) -> Message {
        let name = self.author.name.as_deref().unwrap_or("nobody");
        let sender = format!("message from {}", shorten(name, 40));
        let parts = [file.unwrap_or_default(), &sender, self.written_time];
        let origin = join(parts.iter().filter(|part| !part.is_empty()), ", ");
        Message {
            time: self.time,
            chat: Some(Arc::clone(chat_title)),
            ..Message::from_text(self.author, self.text, self.start, Some(origin.into()))
        }
    }
}
