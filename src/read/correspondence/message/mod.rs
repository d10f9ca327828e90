//! A mail, chat message or pasted post as ordered passages of text, each with its author.

mod author;
mod grouping;
mod header_block;
mod heading;
mod links;
mod parties;
mod quote_marks;
mod quotes;
pub(crate) mod stamp;
mod struck;
mod subject;

pub(crate) use author::Author;
pub(crate) use grouping::threads;
pub(crate) use heading::{Heading, HeadingEvidence};
pub(crate) use subject::{strip_any_prefixes, strip_reply_prefixes};

use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source};
use links::BadLink;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Attachment,
    Subject,
    Body,
    /// A chat message that its sender has only passed on.
    Forwarded,
    /// A field of a chat's export that is not known to be a message's text, or a page's code.
    OutsideText,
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
    /// Whether it is the record of a link.
    pub is_link: bool,
    /// Which of the games in its text to read, counted from 0. None for all.
    pub only_games: Option<RangeInclusive<usize>>,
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
    pub is_in_chat: bool,
    /// Whether it is a web page that is read from the top, with no headings and no writers.
    pub is_page: bool,
    /// The moves that are struck out. The passages have blanks in their place.
    pub struck_moves: Vec<InputSpan>,
    pub bad_links: Vec<BadLink>,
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
    /// The address in `To`, if there is only one.
    pub addressee: Option<String>,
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
        self.envelope.is_some() || self.is_in_chat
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
        let mut message = Self::by(author);
        message.add_text(text, start, origin);
        message
    }

    /// A message with no text yet.
    pub(crate) fn by(author: Arc<Author>) -> Self {
        Self {
            author,
            time: None,
            passages: Vec::new(),
            envelope: None,
            is_in_chat: false,
            is_page: false,
            struck_moves: Vec::new(),
            bad_links: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// A copy with other passages.
    pub(crate) fn with_passages(&self, passages: Vec<Passage>) -> Self {
        Self {
            author: Arc::clone(&self.author),
            passages,
            envelope: self.envelope.clone(),
            struck_moves: self.struck_moves.clone(),
            bad_links: self.bad_links.clone(),
            findings: self.findings.clone(),
            ..*self
        }
    }

    /// A web page with its quotes, but with no headings. Its passwords are already blanked.
    pub(crate) fn page(text: &str, origin: Option<Arc<str>>) -> Self {
        let mut page = Self {
            is_page: true,
            ..Self::default()
        };
        page.add_text(text, Location::START, origin);
        page
    }

    /// Adds the passages of a text that stands at `start`, or the reason why it cannot be read.
    pub(crate) fn add_text(&mut self, text: &str, start: Location, origin: Option<Arc<str>>) {
        let (kept, struck) = struck::blank_struck_text(text);
        if !struck.is_empty() {
            let source = Source::new(text.to_owned(), start, origin.clone());
            let spans = struck
                .into_iter()
                .map(|range| InputSpan::new(&source, range));
            self.struck_moves.extend(spans);
        }
        match quotes::split(&kept, start, origin, &self.author, !self.is_page) {
            Ok(passages) => passages.into_iter().for_each(|one| self.add_passage(one)),
            Err(fault) => self.findings.push(fault),
        }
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
            is_link: false,
            only_games: None,
            author: Arc::clone(author),
        }
    }
}
