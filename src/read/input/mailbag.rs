//! Input that must be read whole, as messages: mail, mailboxes, chats, pages and pasted threads.

use super::bytes::{Bytes, require_text};
use super::letters;
use super::records::is_a_game;
use super::sniff::{self, InputKind};
use super::texts::{LARGEST_MESSAGE, Text};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::pbem;
use crate::ccn::record::{Overrides, Record};
use crate::read::correspondence::chat;
use crate::read::correspondence::mail::stored::{self, Discarded};
use crate::read::correspondence::mail::{self, boards};
use crate::read::correspondence::message::Message;
use crate::read::correspondence::thread;
use crate::read::encoding::{self, Charset};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

pub(super) const LARGEST_THREAD: usize = 256 << 20;

/// The messages of one input, which may be several files.
#[derive(Default)]
pub(crate) struct Mailbag {
    messages: Vec<Message>,
    /// Of text that is not UTF-8 and names no encoding.
    given: Option<Charset>,
    /// Which encoding was guessed for a pasted text.
    note: Option<Diagnostic>,
    deleted: usize,
    drafts: usize,
}

/// Where a file stands in its input.
#[derive(Clone, Copy)]
pub(crate) enum Company<'a> {
    Alone,
    /// Among others, by this path.
    Among(&'a Path),
}

impl Mailbag {
    pub(crate) fn new(given: Option<Charset>) -> Self {
        Self {
            given,
            ..Self::default()
        }
    }

    /// Adds a file of any kind. Reports tell its text from others by its `name`.
    pub(crate) fn add(
        &mut self,
        reader: impl Read,
        name: Option<&str>,
        company: Company<'_>,
    ) -> io::Result<()> {
        let (mut raw, origin) = (Vec::new(), name.map(Arc::from));
        Bytes::new(reader)?.read_more(&mut raw, LARGEST_THREAD + 1)?;
        match require_text(&raw) {
            Ok(()) => self.add_bytes(sniff::kind_of_bytes(&raw), raw, origin, company),
            Err(fault) => self.add_fault(fault.into(), origin),
        }
        Ok(())
    }

    pub(super) fn add_bytes(
        &mut self,
        kind: InputKind,
        mut raw: Vec<u8>,
        origin: Option<Arc<str>>,
        company: Company<'_>,
    ) {
        if raw.len() > LARGEST_THREAD {
            return self.add_fault(InputFault::ThreadTooLarge.into(), origin);
        }
        if !matches!(kind, InputKind::Mail | InputKind::Mailbox) {
            return match Text::read(raw, kind, self.given, origin.as_ref()) {
                Ok(text) => self.add_text(text, origin),
                Err(fault) => self.add_fault(fault, origin),
            };
        }
        if !raw.contains(&b'\n') {
            raw = encoding::with_lf(raw);
        }
        let raw = raw.trim_ascii_start();
        if kind == InputKind::Mailbox {
            for mail in stored::mailbox(raw) {
                self.add_mail(&mail, Discarded::by_headers(&mail));
            }
            return;
        }
        let (mail, by_list) = stored::emlx(raw).unwrap_or((raw, None));
        // Whoever names one draft alone wants it read.
        let discarded = match company {
            Company::Alone => None,
            Company::Among(path) => by_list
                .or(Discarded::by_path(path))
                .or(Discarded::by_headers(mail)),
        };
        self.add_mail(mail, discarded);
    }

    fn add_mail(&mut self, raw: &[u8], discarded: Option<Discarded>) {
        let mails = match discarded {
            Some(Discarded::Deleted) => return self.deleted += 1,
            Some(Discarded::Draft) => return self.drafts += 1,
            None if raw.len() > LARGEST_MESSAGE => Err(InputFault::MessageTooLarge),
            None => mail::parse(raw, self.given),
        };
        match mails {
            Ok(mails) => {
                let messages = mails
                    .into_iter()
                    .flat_map(|it| letters::messages(it, self.given));
                self.messages.extend(messages);
            }
            Err(fault) => self.add_fault(fault.into(), None),
        }
    }

    pub(super) fn add_text(&mut self, Text { text, note }: Text, origin: Option<Arc<str>>) {
        let pasted = || match (
            Message::pasted(&text, origin.clone()),
            pbem::needs_ledger(&text),
        ) {
            (message, true) => boards::one_for_each_board(message),
            (message, false) => vec![message],
        };
        let messages = chat::messages(&text, origin.clone()).unwrap_or_else(pasted);
        self.messages.extend(messages);
        self.note = self.note.take().or(note);
    }

    fn add_fault(&mut self, fault: Diagnostic, origin: Option<Arc<str>>) {
        let fault = origin
            .iter()
            .fold(fault, |it, name| it.during(name.to_string()));
        self.messages.push(Message {
            faults: vec![fault],
            ..Message::default()
        });
    }

    /// Messages in the order in which to read them, a list for each thread.
    pub(crate) fn threads(mut self) -> Vec<Vec<Message>> {
        boards::settle(&mut self.messages);
        let mut threads = thread::group(self.messages);
        for thread in &mut threads {
            // A thread says once which encoding was guessed.
            let mut note = self.note.clone();
            for message in thread.iter_mut() {
                let notes = message
                    .faults
                    .extract_if(.., |it| it.is(Code::EncodingGuessed));
                note = note.or(notes.last());
            }
            if let Some(first) = thread.first_mut() {
                first.faults.extend(note);
            }
        }
        threads
    }

    /// The games of every thread that has one.
    pub(crate) fn games(self, overrides: &Overrides) -> Vec<Record> {
        let (deleted, drafts) = (self.deleted, self.drafts);
        let threads = self.threads().into_iter();
        let all = threads.flat_map(|thread| thread::games(&thread, overrides));
        let (mut games, others): (Vec<_>, Vec<_>) =
            all.partition(|it| is_a_game(it) || cannot_tell(it));
        for log in games.iter_mut().filter_map(|game| game.thread.as_mut()) {
            (log.deleted, log.drafts) = (deleted, drafts);
        }
        if games.is_empty() {
            let nothing = games.push_mut(Record::default());
            others
                .into_iter()
                .for_each(|record| nothing.findings.append(record.findings));
            if !nothing.findings.has_errors() {
                let left_out = deleted + drafts;
                nothing
                    .findings
                    .push(InputFault::NoGame { left_out }.into());
            }
        }
        games
    }
}

/// Whether a fault may hide a game. Those that any prose can give do not.
fn cannot_tell(record: &Record) -> bool {
    let of_prose = [Code::BrokenMove, Code::StrayHole, Code::UnclosedComment];
    let mut errors = record.findings.errors();
    errors.any(|error| !of_prose.into_iter().any(|code| error.is(code)))
}
