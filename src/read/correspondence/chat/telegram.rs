//! Telegram's JSON export, of one chat or of a whole account.

use super::message_origin;
use crate::ccn::diagnostic::Location;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::pbem;
use crate::read::correspondence::message::stamp::{self, DateOrder};
use crate::read::correspondence::message::{Author, Message};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

#[derive(Default, Deserialize)]
#[serde(default)]
struct TelegramChat {
    name: Option<String>,
    messages: Vec<TelegramMessage>,
    /// Present only in the export of a whole account.
    chats: Option<TelegramChatList>,
}

#[derive(Deserialize)]
struct TelegramChatList {
    list: Vec<TelegramChat>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TelegramMessage {
    date: String,
    date_unixtime: Option<String>,
    from: Option<String>,
    from_id: Value,
    /// A string, or a list of strings and of objects with a `type` and a `text`.
    text: Value,
}

/// Whether `start`, which may be only part of the input, is a JSON object with a `messages` list.
/// An object with a `turns` list is a record instead.
pub(crate) fn is_telegram(start: &str) -> bool {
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

/// A message's text without its formatting. Struck-out text is dropped, and quotes get `>` marks.
fn plain_text(text: &Value) -> String {
    match text {
        Value::String(text) => text.replace("\r\n", "\n"),
        Value::Array(parts) => parts.iter().map(plain_text).collect(),
        _ => match (text["type"].as_str(), text.get("text").map(plain_text)) {
            (Some("strikethrough"), _) | (_, None) => String::new(),
            (Some("blockquote"), Some(text)) => format!("\n> {}\n", text.replace('\n', "\n> ")),
            (_, Some(text)) => text,
        },
    }
}

impl TelegramMessage {
    fn into_message(self, chat_title: &Arc<str>, file: Option<&str>) -> Message {
        let id = Some(&self.from_id).filter(|id| !id.is_null());
        let author = Author {
            id: id.map(Value::to_string).or_else(|| self.from.clone()),
            name: self.from,
        };
        let local_time = || stamp::find(&self.date)?.stamp.time(DateOrder::DayFirst);
        let unix_time = self.date_unixtime.and_then(|time| time.parse::<u32>().ok());
        let written_time = self.date.get(..16).unwrap_or_default().replace('T', " ");
        let origin = message_origin(file, &author, &written_time);
        // JSON escapes may have hidden a password when the whole file was blanked.
        let text = pbem::blank_passwords(plain_text(&self.text));
        Message {
            time: unix_time.map(i64::from).or_else(local_time),
            chat: Some(Arc::clone(chat_title)),
            ..Message::from_text(Arc::new(author), &text, Location::START, Some(origin))
        }
    }
}

pub(super) fn messages(json: &str, file: Option<&str>) -> Vec<Message> {
    let mut export: TelegramChat = match serde_json::from_str(json) {
        Ok(export) => export,
        Err(error) => {
            let line = error.line();
            let cut_short = error.is_eof();
            return vec![Message {
                findings: vec![ThreadFault::BadExport { line, cut_short }.into()],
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
