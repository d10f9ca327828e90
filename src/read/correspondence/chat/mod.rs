//! Chats as they are exported or copied, to messages.
//!
//! No program is known by name but Telegram, which exports JSON. `header` reads one line in each of
//! the ways that a time and a name can stand together, and `log` takes the way that repeats.

mod header;
mod log;
mod telegram;

pub(crate) use telegram::is_telegram;

use crate::ccn::diagnostic::Location;
use crate::read::correspondence::message::{Author, Message};
use crate::text::shorten;
use std::sync::Arc;

/// The messages of a text whose passwords are blanked, oldest first, if it is a chat.
///
/// `origin` says where the text is from, if there are several.
pub(crate) fn messages(text: &str, origin: Option<Arc<str>>) -> Option<Vec<Message>> {
    if is_telegram(text) {
        return Some(telegram::messages(text, origin.as_deref()));
    }
    Some(log::Log::find(text)?.into_messages(origin))
}

/// Whether a text, which may be cut short, is a chat.
pub(crate) fn is_chat(text: &str) -> bool {
    is_telegram(text) || log::Log::find(text).is_some()
}

/// What a chat says of one message.
struct Said<'a> {
    author: Arc<Author>,
    /// The time as it is written.
    when: &'a str,
    time: Option<i64>,
    text: &'a str,
    start: Location,
}

impl Said<'_> {
    fn into_message(self, chat: &Arc<str>, file: Option<&str>) -> Message {
        let sender = shorten(self.author.name.as_deref().unwrap_or("nobody"), 40);
        let parts = [
            file.unwrap_or_default(),
            &format!("message from {sender}"),
            self.when,
        ];
        let parts: Vec<&str> = parts.into_iter().filter(|it| !it.is_empty()).collect();
        let origin = Some(parts.join(", ").into());
        Message {
            time: self.time,
            chat: Some(Arc::clone(chat)),
            ..Message::written(self.author, self.text, self.start, origin)
        }
    }
}
