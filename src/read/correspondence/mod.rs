//! Games that were played in messages: mail, chats and forum pages.
//!
//! `html`, `mail` and `chat` give messages, and `thread` merges the messages of a game into a record.

pub(crate) mod chat;
pub(crate) mod html;
pub(crate) mod mail;
pub(crate) mod message;
pub(crate) mod thread;
