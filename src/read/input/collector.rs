//! Collects the messages of input that must be read whole: mail, chats, pages and pasted threads.

use super::bytes::{ByteReader, require_text};
use super::from_mail;
use super::plain_text::{self, LARGEST_MESSAGE};
use super::records::is_meant_as_game;
use super::sniff::{self, InputKind};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::pbem;
use crate::ccn::record::{Record, TagOverrides};
use crate::read::correspondence::chat;
use crate::read::correspondence::mail::stored::{self, DiscardReason};
use crate::read::correspondence::mail::{self, pbem_games};
use crate::read::correspondence::message::Message;
use crate::read::correspondence::thread;
use crate::read::encoding::{self, Charset, DecodedText};
use std::io::{self, Read};
use std::sync::Arc;

pub(super) const LARGEST_THREAD: usize = 256 << 20;

/// The messages of one input, which may be several files.
#[derive(Default)]
pub(crate) struct MessageCollector {
    messages: Vec<Message>,
    /// From `--encoding`.
    user_charset: Option<Charset>,
    /// Says which encoding was guessed for a pasted text.
    note: Option<Diagnostic>,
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
                let convert = |mail| from_mail::messages(mail, self.user_charset);
                self.messages.extend(mails.into_iter().flat_map(convert));
            }
            Err(fault) => self.add_fault(fault.into(), None),
        }
    }

    pub(super) fn add_text(&mut self, decoded: DecodedText, origin: Option<Arc<str>>) {
        let DecodedText { text, charset } = decoded;
        let pasted = || {
            let message = Message::pasted(&text, origin.clone());
            match pbem::has_interacting_commands(&text) {
                true => pbem_games::split_by_game(message),
                false => vec![message],
            }
        };
        let messages = chat::messages(&text, origin.clone()).unwrap_or_else(pasted);
        self.messages.extend(messages);
        self.note = self.note.take().or(charset.and_then(Charset::note));
    }

    fn add_fault(&mut self, fault: Diagnostic, origin: Option<Arc<str>>) {
        let fault = match origin {
            Some(name) => fault.with_context(name.to_string()),
            None => fault,
        };
        self.messages.push(Message {
            findings: vec![fault],
            ..Message::default()
        });
    }

    /// The messages of each thread, in reading order.
    pub(crate) fn threads(mut self) -> Vec<Vec<Message>> {
        pbem_games::apply_commands(&mut self.messages);
        let mut threads = thread::group_into_threads(self.messages);
        for thread in &mut threads {
            // A thread keeps only one note of a guessed encoding, on its first message.
            let mut note = self.note.clone();
            for message in thread.iter_mut() {
                let is_note = |fault: &mut Diagnostic| fault.is(Code::EncodingGuessed);
                note = note.or(message.findings.extract_if(.., is_note).last());
            }
            if let Some(first) = thread.first_mut() {
                first.findings.extend(note);
            }
        }
        threads
    }

    /// The games of every thread that has one.
    pub(crate) fn games(self, overrides: &TagOverrides) -> Vec<Record> {
        let deleted = self.deleted;
        let drafts = self.drafts;
        let threads = self.threads().into_iter();
        let all = threads.flat_map(|thread| thread::merge_games(&thread, overrides));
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

/// Whether an error may have hidden a game. The errors that any prose can cause do not count.
fn may_hide_game(record: &Record) -> bool {
    let of_prose = [Code::BrokenMove, Code::StrayHole, Code::UnclosedComment];
    let mut errors = record.findings.errors();
    errors.any(|error| !of_prose.into_iter().any(|code| error.is(code)))
}
