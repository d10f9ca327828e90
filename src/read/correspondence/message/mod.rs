//! A mail, chat message or pasted post as ordered passages of text, each with its author.

mod author;
mod grouping;
mod header_block;
mod heading;
mod parties;
mod quote_marks;
pub(crate) mod quotes;
pub(crate) mod stamp;
mod subject;

pub(crate) use author::Author;
pub(crate) use grouping::threads;
pub(crate) use heading::{Heading, HeadingEvidence};
pub(crate) use subject::{strip_any_prefixes, strip_reply_prefixes};

use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Attachment,
    Subject,
    Body,
}

/// Consecutive lines by one person, at one depth of quoting.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub source: Arc<Source>,
    pub section: Section,
    /// How many `>` and `[quote]` levels stand round it.
    pub depth: usize,
    /// How many headings of other messages stand above it, such as `-----Original Message-----`.
    pub headings_above: usize,
    /// The nearest of those headings.
    pub heading: Option<Heading>,
    pub author: Arc<Author>,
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
    pub findings: Vec<Diagnostic>,
}

/// The headers by which a mail is sorted into a thread.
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
    pub parent_is_missing: bool,
}

impl Envelope {
    /// Whether the mail answers one that is among those read.
    pub(crate) fn has_parent(&self) -> bool {
        !self.references.is_empty() && !self.parent_is_missing
    }
}

impl Message {
    /// Whether it is a mail or a chat message, rather than pasted text.
    pub(crate) fn is_mail_or_chat(&self) -> bool {
        self.envelope.is_some() || self.chat.is_some()
    }

    /// A message of pasted text, whose passwords are already blanked. `origin` names its source, if
    /// there are several.
    pub(crate) fn pasted(text: &str, origin: Option<Arc<str>>) -> Self {
        Self::from_text(Arc::default(), text, Location::START, origin)
    }

    /// A message that is only its text, which stands at `start` in the input.
    pub(crate) fn from_text(
        author: Arc<Author>,
        text: &str,
        start: Location,
        origin: Option<Arc<str>>,
    ) -> Self {
        let mut message = Self::default();
        match quotes::split(text, start, origin, &author) {
            Ok(passages) => message.passages = passages,
            Err(fault) => message.findings.push(fault),
        }
        Self { author, ..message }
    }
}

impl Passage {
    pub(crate) fn is_quoted(&self) -> bool {
        self.depth + self.headings_above > 0
    }

    pub(crate) fn own(
        text: String,
        section: Section,
        origin: Arc<str>,
        author: &Arc<Author>,
    ) -> Self {
        Self {
            source: Source::new(text, Location::START, Some(origin)),
            section,
            depth: 0,
            headings_above: 0,
            heading: None,
            author: Arc::clone(author),
        }
    }
}
