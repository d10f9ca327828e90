//! A chat's export as JSON: Telegram's, of one chat or of a whole account, and others with a list of
//! `messages`, such as Messenger's and DiscordChatExporter's.

use super::{Chat, ChatEntry};
use crate::ccn::diagnostic::Span;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::link::{has_link, has_path_or_link};
use crate::ccn::pbem;
use crate::read::correspondence::message::stamp::{self, DateOrder};
use crate::read::correspondence::message::{Author, Section};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

/// Fields that only repeat a message's text, or that of the message which it answers.
const COPIES: [&str; 3] = ["text_entities", "blocks", "reference"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExportedChat {
    name: Option<String>,
    messages: Vec<ExportedMessage>,
    /// Present only in the export of a whole account.
    chats: Option<ExportedChats>,
}

#[derive(Deserialize)]
struct ExportedChats {
    list: Vec<ExportedChat>,
}

#[derive(Deserialize)]
#[serde(from = "Value")]
struct ExportedMessage {
    author: Author,
    time: Option<u32>,
    written_time: String,
    text: String,
    is_forwarded: bool,
    /// The other strings that hold a path, a line each.
    other_text: String,
}

/// Whether `start`, which may be only part of the input, is a JSON object with a `messages` list.
/// An object with a `turns` list is a record instead.
pub(crate) fn is_export(start: &str) -> bool {
    let has_list = |key: &str| {
        start.match_indices(key).any(|(at, _)| {
            let value = start[at + key.len()..].trim_start().strip_prefix(':');
            value.is_some_and(|value| value.trim_start().starts_with('['))
        })
    };
    let first_key = start.trim_start().strip_prefix('{').map(str::trim_start);
    first_key.is_some_and(|key| key.starts_with('"'))
        && has_list("\"messages\"")
        && !has_list("\"turns\"")
}

/// A message's text, which is a string or a list of strings and of objects with a `type` and a `text`.
/// Only striking out, quoting and links to games are kept of its formatting.
fn plain_text(text: &Value) -> String {
    match text {
        Value::String(text) => text.replace("\r\n", "\n"),
        Value::Array(parts) => parts.iter().map(plain_text).collect(),
        _ => match (text["type"].as_str(), text.get("text").map(plain_text)) {
            (_, None) => String::new(),
            (Some("strikethrough"), Some(text)) => format!("[s]{text}[/s]"),
            (Some("blockquote"), Some(text)) => format!("\n> {}\n", text.replace('\n', "\n> ")),
            (_, Some(words)) => match text["href"].as_str().filter(|href| has_link(href)) {
                Some(link) => format!("{link} {words}"),
                None => words,
            },
        },
    }
}

/// Adds a line for each string within `value` that holds a path.
fn add_strings_with_paths(value: &Value, lines: &mut String) {
    match value {
        Value::String(text) if has_path_or_link(text) => lines.extend([text, "\n"]),
        Value::Array(items) => items
            .iter()
            .for_each(|item| add_strings_with_paths(item, lines)),
        Value::Object(fields) => {
            let others = fields
                .iter()
                .filter(|(key, _)| !COPIES.contains(&key.as_str()));
            others.for_each(|(_, value)| add_strings_with_paths(value, lines));
        }
        _ => {}
    }
}

impl From<Value> for ExportedMessage {
    fn from(mut message: Value) -> Self {
        let mut take = |keys: &[&str]| {
            let found = keys
                .iter()
                .find_map(|key| message.as_object_mut()?.remove(*key));
            found.unwrap_or_default()
        };
        let string = |value: &Value| value.as_str().map(str::to_owned);
        let sender = take(&["from", "sender_name", "author"]);
        let name = string(&sender).or_else(|| string(&sender["name"]));
        let id = Some(take(&["from_id"])).filter(|id| !id.is_null());
        let date = string(&take(&["date", "timestamp"])).unwrap_or_default();
        let seconds = take(&["date_unixtime"])
            .as_str()
            .and_then(|time| time.parse().ok());
        let seconds = seconds.or(take(&["timestamp_ms"]).as_i64().map(|time| time / 1000));
        let seconds = seconds.or_else(|| stamp::find(&date)?.stamp.time(DateOrder::DayFirst));
        let text = plain_text(&take(&["text", "content"]));
        let is_forwarded = message.get("forwarded_from").is_some();
        let mut other_text = String::new();
        add_strings_with_paths(&message, &mut other_text);
        Self {
            author: Author {
                id: id.map(|id| id.to_string()).or_else(|| name.clone()),
                name,
            },
            time: seconds.and_then(|seconds| seconds.try_into().ok()),
            written_time: date.get(..16).unwrap_or_default().replace('T', " "),
            text,
            is_forwarded,
            other_text,
        }
    }
}

impl Chat {
    fn append(&mut self, text: &str) -> Span {
        self.text.push_str(text);
        Span::from(self.text.len() - text.len()..self.text.len())
    }

    fn add_exported(&mut self, message: ExportedMessage) {
        let author = self.index_of(message.author);
        let written_time = self.append(&message.written_time);
        let section = if message.is_forwarded {
            Section::Forwarded
        } else {
            Section::Body
        };
        let other =
            Some((message.other_text, Section::OutsideText)).filter(|other| !other.0.is_empty());
        for (mut text, section) in [(message.text, section)].into_iter().chain(other) {
            // JSON escapes may have hidden a password when the whole file was blanked.
            self.has_blanked_password |= !pbem::blank_passwords(&mut text).is_empty();
            let text = self.append(&text);
            self.entries.push(ChatEntry {
                author,
                time: message.time,
                written_time,
                text,
                start: (1, 1),
                section,
            });
        }
    }
}

pub(super) fn chats(json: &str, file: Option<Arc<str>>) -> Vec<Chat> {
    let mut export: ExportedChat = match serde_json::from_str(json) {
        Ok(export) => export,
        Err(error) => {
            let line = error.line();
            let cut_short = error.is_eof();
            return vec![Chat::unreadable(
                ThreadFault::BadExport { line, cut_short }.into(),
            )];
        }
    };
    let listed = export.chats.take().map(|chats| chats.list);
    let convert = |ExportedChat {
                       name, mut messages, ..
                   }| {
        // Messenger lists the newest message first.
        let mut times = messages.iter().filter_map(|message| message.time);
        if times
            .next()
            .zip(times.next_back())
            .is_some_and(|(first, last)| first > last)
        {
            messages.reverse();
        }
        let mut chat = Chat {
            title: name.filter(|name| !name.is_empty()),
            file: file.clone(),
            ..Chat::default()
        };
        messages
            .into_iter()
            .for_each(|message| chat.add_exported(message));
        chat
    };
    listed
        .unwrap_or_else(|| vec![export])
        .into_iter()
        .map(convert)
        .collect()
}
