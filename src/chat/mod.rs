//! Chats as they are exported or copied, to messages.

use crate::message::Message;
use std::sync::Arc;

/// Whether a text, which may be cut short, is Telegram's JSON export.
pub(crate) fn is_telegram(_start: &str) -> bool {
    false
}

/// The messages of a text whose passwords are blanked, if it is a chat.
pub(crate) fn messages(_text: &str, _origin: Option<Arc<str>>) -> Option<Vec<Message>> {
    None
}
