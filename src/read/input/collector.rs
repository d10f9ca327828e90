//! Collects the messages of input that must be read whole: mail, chats, pages and pasted threads.

use super::batches::InputSettings;
use super::bytes::{ByteReader, require_text};
use super::from_mail;
use super::plain_text::{self, LARGEST_MESSAGE, PlainText};
use super::records::is_meant_as_game;
use super::sniff::{self, InputKind};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::pbem;
use crate::ccn::record::Record;
use crate::read::correspondence::chat;
use crate::read::correspondence::mail::stored::{self, DiscardReason};
use crate::read::correspondence::mail::{self, pbem_games};
use crate::read::correspondence::message::{Message, Passage, Section};
use crate::read::correspondence::thread::{self, MessageSource, Thread};
use crate::read::encoding::{self, Charset};
use std::io::{self, Read};
use std::sync::Arc;

pub(super) const LARGEST_THREAD: usize = 256 << 20;

/// The messages of one input, which may be several files.
#[derive(Default)]
pub(crate) struct MessageCollector {
    /// With a message for each file that could not be read.
    mails: Vec<Message>,
    others: Vec<MessageSource>,
    /// From `--encoding`.
    user_charset: Option<Charset>,
    /// On how the texts that are no mail were read.
    notes: Vec<Diagnostic>,
    deleted: usize,
    drafts: usize,
}

impl MessageCollector {
    pub(crate) fn new(user_charset: Option<Charset>) -> Self {
        Self {
            user_charset,
            ..Self::default()
        }
    }

    /// Adds a file of any kind. Reports show `name` as the origin of its text.
    ///
    /// `path` has the components of the file's path if it is one of several files. Deleted mail and
    /// drafts are then left out; a user who names one such file alone wants it read.
    pub(crate) fn add_file(
        &mut self,
        reader: impl Read,
        name: Option<&str>,
        path: Option<&[String]>,
    ) -> io::Result<()> {
        let origin = name.map(Arc::from);
        let mut raw = Vec::new();
        ByteReader::new(reader)?.read_more(&mut raw, LARGEST_THREAD + 1)?;
        match require_text(&raw) {
            Ok(()) => self.add_bytes(sniff::kind_of_bytes(&raw), raw, origin, path),
            Err(fault) => self.add_fault(fault.into(), origin),
        }
        Ok(())
    }

    pub(super) fn add_bytes(
        &mut self,
        kind: InputKind,
        mut raw: Vec<u8>,
        origin: Option<Arc<str>>,
        path: Option<&[String]>,
    ) {
        if raw.len() > LARGEST_THREAD {
            return self.add_fault(InputFault::ThreadTooLarge.into(), origin);
        }
        if !matches!(kind, InputKind::Mail | InputKind::Mailbox) {
            return match plain_text::read(raw, kind, self.user_charset, origin.as_ref()) {
                Ok(text) => self.add_text(text, origin),
                Err(fault) => self.add_fault(fault, origin),
            };
        }
        if !raw.contains(&b'\n') {
            raw = encoding::with_lf(raw);
        }
        let raw = raw.trim_ascii_start();
        if kind == InputKind::Mailbox {
            for mail in stored::split_mbox(raw) {
                self.add_mail(&mail, DiscardReason::by_headers(&mail));
            }
            return;
        }
        let (mail, by_emlx_flags) = stored::parse_emlx(raw).unwrap_or((raw, None));
        let discarded = path.and_then(|path| {
            by_emlx_flags
                .or(DiscardReason::by_maildir_path(path))
                .or(DiscardReason::by_headers(mail))
        });
        self.add_mail(mail, discarded);
    }

    fn add_mail(&mut self, raw: &[u8], discarded: Option<DiscardReason>) {
        let mails = match discarded {
            Some(DiscardReason::Deleted) => return self.deleted += 1,
            Some(DiscardReason::Draft) => return self.drafts += 1,
            None if raw.len() > LARGEST_MESSAGE => Err(InputFault::MessageTooLarge),
            None => mail::parse(raw, self.user_charset),
        };
        match mails {
            Ok(mails) => {
                for mail in mails {
                    let (messages, chats) = from_mail::messages(mail, self.user_charset);
                    self.mails.extend(messages);
                    self.others
                        .extend(chats.into_iter().map(MessageSource::Chat));
                }
            }
            Err(fault) => self.add_fault(fault.into(), None),
        }
    }

    pub(super) fn add_text(&mut self, plain: PlainText, origin: Option<Arc<str>>) {
        self.notes.extend(plain.notes);
        let page = plain.hidden_moves.map(|hidden| {
            let mut page = Message::page(&plain.text, origin.clone());
            let code = Passage::own(
                hidden,
                Section::OutsideText,
                "outside the posts".into(),
                &page.author,
            );
            page.passages.push(code);
            page
        });
        let parts: Vec<MessageSource> = match chat::chats(plain.text, origin.clone()) {
            Ok(chats) => chats.into_iter().map(MessageSource::Chat).collect(),
            Err(text) if pbem::has_interacting_commands(&text) => {
                let games = pbem_games::split_by_game(Message::pasted(&text, origin));
                let is_mail = |game: &Message| game.envelope.is_some();
                let (mails, others): (Vec<_>, Vec<_>) = games.into_iter().partition(is_mail);
                self.mails.extend(mails);
                return self
                    .others
                    .extend(others.into_iter().map(MessageSource::from));
            }
            Err(text) => vec![Message::pasted(&text, origin).into()],
        };
        match page {
            Some(page) => self.others.push(MessageSource::Page(Box::new(page), parts)),
            None => self.others.extend(parts),
        }
    }

    fn add_fault(&mut self, fault: Diagnostic, origin: Option<Arc<str>>) {
        let fault = match origin {
            Some(name) => fault.with_context(name.to_string()),
            None => fault,
        };
        self.mails.push(Message {
            findings: vec![fault],
            ..Message::default()
        });
    }

    pub(crate) fn threads(mut self, settings: &InputSettings) -> Vec<Thread> {
        pbem_games::apply_commands(&mut self.mails);
        let mut threads = thread::group_into_threads(self.mails, self.others, &settings.overrides);
        for thread in &mut threads {
            thread.notes.clone_from(&self.notes);
            thread.file_name.clone_from(&settings.file_name);
        }
        threads
    }

    /// The games of every thread that has one.
    pub(crate) fn games(self, settings: &InputSettings) -> Vec<Record> {
        let deleted = self.deleted;
        let drafts = self.drafts;
        let threads = self.threads(settings);
        let all =
            thread::games_of_threads(&threads, &settings.overrides, &settings.records).into_iter();
        let (mut games, others): (Vec<_>, Vec<_>) =
            all.partition(|record| is_meant_as_game(record) || may_hide_game(record));
        for log in games.iter_mut().filter_map(|game| game.thread.as_mut()) {
            log.deleted = deleted;
            log.drafts = drafts;
        }
        if games.is_empty() {
            let empty = games.push_mut(Record::default());
            for record in others {
                empty.findings.append(record.findings);
            }
            if !empty.findings.has_errors() {
                let left_out = deleted + drafts;
                empty.findings.push(InputFault::NoGame { left_out }.into());
            }
        }
        games
    }
}

/// Whether a game may have been lost: to an error, or because its only moves were held back.
fn may_hide_game(record: &Record) -> bool {
    let of_prose = [Code::BrokenMove, Code::StrayHole, Code::UnclosedComment];
    let mut errors = record.findings.errors();
    errors.any(|error| !of_prose.into_iter().any(|code| error.is(code)))
        || record
            .findings
            .iter()
            .any(|found| found.is(Code::MoveNotPlayed))
}
