//! Turns an exported or copied chat into messages.
//!
//! `export` reads JSON. In other text, `header` and `candidates` find every way of reading a line as
//! a time and a name, and `log` chooses the way that repeats.

mod candidates;
mod export;
mod header;
mod log;
mod small_talk;

pub(crate) use export::is_export;

use crate::ccn::diagnostic::{Diagnostic, Location, Span};
use crate::ccn::vocabulary::{self, Role};
use crate::read::correspondence::message::{Author, Message, Section};
use crate::text::shorten;
use header::is_blank;
use log::ChatLog;
use std::collections::HashMap;
use std::sync::Arc;

/// A chat, kept as one text so that a long one takes little memory.
#[derive(Default)]
pub(crate) struct Chat {
    /// None unless an export names it.
    pub title: Option<String>,
    /// Whether reading an export has blanked a password.
    pub has_blanked_password: bool,
    /// How many messages were counted as a line of prose each, and are no longer among the entries.
    pub dropped_messages: usize,
    text: String,
    /// Names the input, if there are several.
    file: Option<Arc<str>>,
    /// What an organiser has written above the chat, or why the chat cannot be read.
    preamble: Option<Box<Message>>,
    /// Each writer, with what a report calls their messages.
    authors: Vec<(Arc<Author>, String)>,
    author_indices: HashMap<Author, u32>,
    /// Oldest first.
    entries: Vec<ChatEntry>,
}

/// One message, by its spans in the chat's text.
struct ChatEntry {
    author: u32,
    /// In seconds since 1970.
    time: Option<u32>,
    written_time: Span,
    text: Span,
    /// The line and the column of its text in the input.
    start: (u32, u16),
    section: Section,
}

/// The chats in `text`, whose passwords must be blanked already. The error gives back a text that is
/// no chat. `file` names the input, if there are several.
pub(crate) fn chats(text: String, file: Option<Arc<str>>) -> Result<Vec<Chat>, String> {
    let mut chats = if is_export(&text) {
        export::chats(&text, file)
    } else if let Some(chat) = ChatLog::find(&text).map(|log| log.read_all(&text, file)) {
        vec![Chat { text, ..chat }]
    } else {
        return Err(text);
    };
    chats.iter_mut().for_each(Chat::drop_small_talk);
    Ok(chats)
}

/// Whether `text`, which may be only the start of the input, is a chat.
pub(crate) fn is_chat(text: &str) -> bool {
    is_export(text) || ChatLog::find(text).is_some()
}

impl Chat {
    fn unreadable(fault: Diagnostic) -> Self {
        let mut message = Message::default();
        message.findings.push(fault);
        Self {
            preamble: Some(Box::new(message)),
            ..Self::default()
        }
    }

    fn index_of(&mut self, author: Author) -> u32 {
        *self
            .author_indices
            .entry(author)
            .or_insert_with_key(|author| {
                let file = self.file.iter().map(|file| format!("{file}, "));
                let name = shorten(author.name.as_deref().unwrap_or("nobody"), 40);
                let origin = format!("{}message from {name}", file.collect::<String>());
                self.authors.push((Arc::new(author.clone()), origin));
                self.authors.len() as u32 - 1
            })
    }

    /// Oldest first.
    pub(crate) fn messages(&self) -> impl Iterator<Item = Message> {
        let preamble = self.preamble.iter().map(|message| Message::clone(message));
        preamble.chain(self.entries.iter().map(|entry| self.message(entry)))
    }

    fn message(&self, entry: &ChatEntry) -> Message {
        let (author, origin) = &self.authors[entry.author as usize];
        let origin = match &self.text[entry.written_time.range()] {
            "" => Arc::from(&**origin),
            time => Arc::from([origin, ", ", time].concat()),
        };
        let text = without_mark(&self.text[entry.text.range()]);
        let start = Location {
            line: entry.start.0 as usize,
            column: entry.start.1.into(),
        };
        let mut message = Message::from_text(Arc::clone(author), text, start, Some(origin));
        message.time = entry.time.map(i64::from);
        message.is_in_chat = true;
        let section = if is_forwarded(text) {
            Section::Forwarded
        } else {
            entry.section
        };
        if section != Section::Body {
            message
                .passages
                .iter_mut()
                .for_each(|passage| passage.section = section);
        }
        message
    }
}

/// A name or a text without an `(edited)` or the like at its end.
fn without_mark(text: &str) -> &str {
    let inside = text
        .trim_end_matches(is_blank)
        .strip_suffix([')', '>', ']']);
    match inside.and_then(|inside| inside.rsplit_once(['(', '<', '['])) {
        Some((kept, mark)) if vocabulary::is(Role::ChatMark, mark) => {
            kept.trim_end_matches(is_blank)
        }
        _ => text,
    }
}

/// Whether a text starts with `[Forwarded from Ana]`, or with `Forwarded` as a line of its own.
fn is_forwarded(text: &str) -> bool {
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_bracketed = text[..text.len() - words.len()].contains(['[', '<']);
    vocabulary::strip(Role::Forwarded, words).is_some_and(|rest| {
        let line = rest.lines().next().unwrap_or_default();
        is_bracketed || line.split_whitespace().count() <= 4 && !line.contains(char::is_numeric)
    })
}
