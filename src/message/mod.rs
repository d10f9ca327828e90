//! A message as ordered passages of text, each with its author. Mail, chats and pasted posts all become these.

mod attribution;
mod grouping;
pub(crate) mod marks;
pub(crate) mod quotes;

pub(crate) use attribution::strip_reply_prefixes;
pub(crate) use grouping::threads;

use crate::diagnostic::{Diagnostic, Location, Source};
use std::sync::Arc;

/// Who wrote something, as far as the text tells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Author {
    pub name: Option<String>,
    /// An address in lower case, or a server's user name. It is compared, and never shown if there is a name.
    pub id: Option<String>,
}

impl Author {
    /// Whether two authors are known to be different people.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        let differ = |one: &Option<String>, other: &Option<String>| {
            Some(one.as_ref()?.to_lowercase() != other.as_ref()?.to_lowercase())
        };
        // One person may write from two addresses.
        match (differ(&self.id, &other.id), differ(&self.name, &other.name)) {
            (Some(ids), names) => ids && names != Some(false),
            (None, names) => names == Some(true) && self.id.is_none() && other.id.is_none(),
        }
    }

    pub(crate) fn shown(&self) -> Option<&str> {
        self.name.as_deref().or(self.id.as_deref())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Attachment,
    Subject,
    Body,
}

/// Lines that one person wrote, with no edge of a quote among them.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub source: Arc<Source>,
    pub part: Section,
    /// How many `>` and `[quote]` levels stand round it.
    pub depth: usize,
    /// How many `-----Original Message-----` lines and the like stand above it.
    pub behind: usize,
    pub author: Arc<Author>,
}

impl Passage {
    pub(crate) fn is_quoted(&self) -> bool {
        self.depth + self.behind > 0
    }
}

/// A mail, a message in a chat, or a whole pasted text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Message {
    pub author: Arc<Author>,
    /// When it was sent, in seconds since 1970.
    pub time: Option<i64>,
    /// In the order in which they stand.
    pub passages: Vec<Passage>,
    /// None unless it is a mail.
    pub envelope: Option<Envelope>,
    /// For a message in a chat, the chat's title, which may be empty.
    pub chat: Option<Arc<str>>,
    /// Why a part of it could not be read.
    pub faults: Vec<Diagnostic>,
}

/// What places a mail in a thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelope {
    pub id: Option<String>,
    /// The messages that it follows, its parent last.
    pub references: Vec<String>,
    pub subject: String,
    /// Those in `To` and `Cc`.
    pub recipients: Vec<Author>,
    /// The board number of a command for Richard's PBeM server.
    pub board: Option<String>,
    /// Whether the mail that it answers is not among those read.
    pub answers_absent: bool,
}

impl Message {
    /// Pasted text, whose passwords are blanked already. `origin` says where it is from, if there are several.
    pub(crate) fn pasted(text: &str, origin: Option<Arc<str>>) -> Self {
        match quotes::split(text, origin, &Arc::default()) {
            Ok(passages) => Self {
                passages,
                ..Self::default()
            },
            Err(fault) => Self {
                faults: vec![fault],
                ..Self::default()
            },
        }
    }
}

impl Passage {
    pub(crate) fn own(text: String, part: Section, origin: Arc<str>, author: &Arc<Author>) -> Self {
        Self {
            source: Source::new(text, Location::START, Some(origin)),
            part,
            depth: 0,
            behind: 0,
            author: Arc::clone(author),
        }
    }
}
