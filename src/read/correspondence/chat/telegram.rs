//! Telegram's JSON export, of one chat or of a whole account.

use super::Said;
use crate::ccn::diagnostic::Location;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::read::correspondence::message::stamp::{self, Habit};
use crate::read::correspondence::message::{Author, Message};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Chat {
    name: Option<String>,
    messages: Vec<TelegramPost>,
    /// In the export of an account.
    chats: Option<Chats>,
}

#[derive(Deserialize)]
struct Chats {
    list: Vec<Chat>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TelegramPost {
    date: String,
    date_unixtime: Option<String>,
    from: Option<String>,
    from_id: Value,
    /// A string, or a list of strings and of objects with a `type` and a `text`.
    text: Value,
}

/// Whether a text, which may be cut short, is an object with a list of messages, and no record.
pub(crate) fn is_telegram(start: &str) -> bool {
    let list_at = |key: &str| {
        let opens_list = |(at, _): &(usize, &str)| {
            let value = start[at + key.len()..].trim_start().strip_prefix(':');
            value.is_some_and(|value| value.trim_start().starts_with('['))
        };
        start.match_indices(key).find(opens_list).map(|it| it.0)
    };
    let first_key = start.trim_start().strip_prefix('{').map(str::trim_start);
    first_key.is_some_and(|key| key.starts_with('"'))
        && list_at("\"messages\"").is_some()
        && list_at("\"turns\"").is_none()
}

fn plain(text: &Value) -> String {
    match text {
        Value::String(text) => text.replace("\r\n", "\n"),
        Value::Array(parts) => parts.iter().map(plain).collect(),
        _ => match (text["type"].as_str(), text.get("text").map(plain)) {
            (Some("strikethrough"), _) | (_, None) => String::new(),
            (Some("blockquote"), Some(text)) => format!("\n> {}\n", text.replace('\n', "\n> ")),
            (_, Some(text)) => text,
        },
    }
}

impl TelegramPost {
    fn into_message(self, chat: &Arc<str>, file: Option<&str>) -> Message {
        let id = Some(&self.from_id).filter(|it| !it.is_null());
        let author = Author {
            id: id.map(Value::to_string).or_else(|| self.from.clone()),
            name: self.from,
        };
        let local = || stamp::find(&self.date)?.stamp.time(Habit::DayFirst);
        let universal = self.date_unixtime.and_then(|it| it.parse::<u32>().ok());
        let when = self.date.get(..16).unwrap_or_default().replace('T', " ");
        let said = Said {
            author: Arc::new(author),
            when: &when,
            time: universal.map(i64::from).or_else(local),
            // Escapes may have hidden a command from the first blanking.
            text: &crate::ccn::pbem::blank_passwords(plain(&self.text)),
            start: Location::START,
        };
        said.into_message(chat, file)
    }
}

pub(super) fn messages(json: &str, file: Option<&str>) -> Vec<Message> {
    let mut export: Chat = match serde_json::from_str(json) {
        Ok(export) => export,
        Err(error) => {
            let (line, cut_short) = (error.line(), error.is_eof());
            return vec![Message {
                faults: vec![ThreadFault::BadExport { line, cut_short }.into()],
                ..Message::default()
            }];
        }
    };
    let listed = export.chats.take().map(|chats| chats.list);
    let mut messages = Vec::new();
    for chat in listed.unwrap_or_else(|| vec![export]) {
        let title = Arc::from(chat.name.unwrap_or_default());
        let posts = chat.messages.into_iter();
        messages.extend(posts.map(|post| post.into_message(&title, file)));
    }
    messages
}
