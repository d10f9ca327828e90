//! Input that must be read whole: mail, mailboxes, web pages and pasted threads.

use super::batches::{Batch, require_game};
use super::decode::{self, Bytes};
use super::sniff::{self, Kind};
use crate::diagnostic::{Code, Diagnostic, Location, Source};
use crate::mail;
use crate::message::Message;
use crate::record::{Action, Overrides, Record};
use crate::yaml::Syntax;
use crate::{notation, thread};
use mail_parser::mailbox::mbox::MessageIterator;
use std::io;
use std::sync::Arc;

pub(super) const LARGEST_THREAD: usize = 256 << 20;
const LARGEST_MESSAGE: usize = 64 << 20;

pub(super) enum Read {
    Mails(Vec<Message>),
    /// Pasted text, or the text of a web page, with its passwords blanked.
    Page(String),
}

impl Read {
    pub(super) fn into_messages(self, origin: Option<Arc<str>>) -> Vec<Message> {
        match self {
            Self::Mails(mails) => mails,
            Self::Page(text) => mail::pasted_messages(&text, origin),
        }
    }
}

/// The messages of any input. `name` tells it from others in the same thread.
pub(crate) fn messages(reader: impl io::Read, name: Option<&str>) -> io::Result<Vec<Message>> {
    let mut raw = Vec::new();
    let ended = Bytes::new(reader)?.read_more(&mut raw, LARGEST_THREAD + 1)?;
    let origin: Option<Arc<str>> = name.map(Arc::from);
    Ok(
        match decode::require_text(&raw).and_then(|()| read(raw, ended, origin.clone())) {
            Ok(read) => read.into_messages(origin),
            Err(fault) => vec![Message {
                faults: vec![
                    name.into_iter()
                        .fold(fault, |it, name| it.during(name.to_owned())),
                ],
                ..Message::default()
            }],
        },
    )
}

pub(super) fn read(
    mut raw: Vec<u8>,
    ended: bool,
    origin: Option<Arc<str>>,
) -> Result<Read, Diagnostic> {
    let too_large = |what: &str| {
        Diagnostic::new(Code::TooLarge, what)
            .advise("save the game's own messages in a mailbox of their own")
    };
    if !ended {
        return Err(too_large(
            "a mailbox or a thread may take 256 MiB, and this one takes more",
        ));
    }
    let kind = sniff::kind(&decode::text(raw[..raw.len().min(1 << 20)].to_vec()));
    if matches!(kind, Kind::Mail | Kind::Mailbox) && !raw.contains(&b'\n') {
        raw.iter_mut()
            .filter(|byte| **byte == b'\r')
            .for_each(|byte| *byte = b'\n');
    }
    let games = mail::Games {
        attachment,
        mentions_move: |text| notation::find_move(text).is_some(),
    };
    let mail = |raw: &[u8]| match raw.len() {
        0..=LARGEST_MESSAGE => mail::parse(&undeclared_text_as_utf8(raw), games),
        _ => vec![Message {
            faults: vec![too_large(
                "a message may take 64 MiB, and one here takes more",
            )],
            ..Message::default()
        }],
    };
    Ok(match kind {
        Kind::Mail => Read::Mails(mail(raw.trim_ascii_start())),
        Kind::Mailbox => Read::Mails(
            mailbox(raw.trim_ascii_start())
                .iter()
                .flat_map(|raw| mail(raw))
                .collect(),
        ),
        Kind::Html | Kind::Structured(_) if raw.len() > LARGEST_MESSAGE => {
            return Err(too_large("a page may take 64 MiB, and this one takes more"));
        }
        _ => Read::Page(plain_text(decode::text(raw), kind, origin)?),
    })
}

/// A mailbox's messages. Some programs leave a body's own `From ` lines unescaped: those start no message.
fn mailbox(raw: &[u8]) -> Vec<Vec<u8>> {
    let mut escaped = Vec::with_capacity(raw.len());
    let mut lines = raw.split_inclusive(|&byte| byte == b'\n').peekable();
    while let Some(line) = lines.next() {
        let name = |next: &&[u8]| {
            next.iter()
                .position(|&byte| byte == b':')
                .filter(|&end| end > 1 && next[..end].iter().all(u8::is_ascii_graphic))
        };
        if line.starts_with(b"From ")
            && !(lines.peek().and_then(name).is_some()
                && (escaped.is_empty() || line.contains(&b':') || line.contains(&b'@')))
        {
            escaped.push(b'>');
        }
        escaped.extend_from_slice(line);
    }
    // Reading from memory cannot fail.
    MessageIterator::new(&escaped[..])
        .flatten()
        .map(|message| message.unwrap_contents())
        .collect()
}

/// A mail that was saved by hand may be in Windows-1252 and not say so.
fn undeclared_text_as_utf8(raw: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    let declares = |name: &[u8]| {
        raw.windows(name.len())
            .any(|window| window.eq_ignore_ascii_case(name))
    };
    let only_utf8 = || {
        !declares(b"charset")
            || (declares(b"utf-8")
                && ![
                    &b"iso-"[..],
                    b"windows-",
                    b"koi8",
                    b"jis",
                    b"gb",
                    b"big5",
                    b"euc-",
                    b": binary",
                ]
                .into_iter()
                .any(declares))
    };
    if std::str::from_utf8(raw).is_err() && only_utf8() {
        decode::text(raw.to_vec()).into_bytes().into()
    } else {
        raw.into()
    }
}

/// A text as notation or prose, with its passwords blanked.
fn plain_text(text: String, kind: Kind, origin: Option<Arc<str>>) -> Result<String, Diagnostic> {
    match kind {
        Kind::Html => mail::html::to_text(&text).map(mail::blank_passwords),
        Kind::Structured(syntax) => as_notation(
            Source::new(mail::blank_passwords(text), Location::START, origin),
            syntax,
        ),
        _ => Ok(mail::blank_passwords(text)),
    }
}

fn as_notation(source: Arc<Source>, syntax: Syntax) -> Result<String, Diagnostic> {
    let write = |record: Record| {
        record
            .findings
            .errors()
            .next()
            .cloned()
            .map_or_else(|| Ok(notation::write(&record)), Err)
    };
    Batch::Text(source, Some(syntax))
        .records(&Overrides::default())
        .map(write)
        .collect()
}

fn attachment(bytes: &[u8], origin: &Arc<str>) -> Result<Option<String>, Diagnostic> {
    let mut raw = Vec::new();
    let decoded =
        Bytes::new(bytes).and_then(|mut bytes| bytes.read_more(&mut raw, LARGEST_MESSAGE));
    if decoded.is_err() || decode::require_text(&raw).is_err() {
        return Ok(None);
    }
    let text = decode::text(raw);
    let kind = sniff::kind(&text);
    // Other people's JSON and YAML travel by mail too.
    if matches!(kind, Kind::Structured(_)) && !text.contains("turns") {
        return Ok(None);
    }
    let text = plain_text(text, kind, Some(Arc::clone(origin)))?;
    let source = Source::whole(text.as_str());
    let is_record = notation::Games::new(&source, notation::Context::default())
        .any(|record| is_a_game(&record));
    Ok(is_record.then_some(text))
}

/// A stray `B2-` in an unrelated mail makes no game. A labelled or numbered slip does.
fn is_a_game(record: &Record) -> bool {
    let meant = |turn: &crate::record::Turn| {
        turn.action != Action::Broken || turn.by.is_some() || turn.round.is_some()
    };
    record.line.turns().any(meant)
        || record.tags.iter().any(|tag| {
            tag.site.is_some()
                && (!tag.typed || !tag.key.is_free_text() && tag.canonical().is_some())
        })
}

/// Messages in the order in which to read them, a list for each thread. Pasted texts join everything into one.
pub(crate) fn threads(messages: Vec<Message>) -> Vec<Vec<Message>> {
    let (pasted, mails): (Vec<_>, Vec<_>) = messages
        .into_iter()
        .partition(|message| message.envelope.is_none() && message.faults.is_empty());
    let threads = crate::message::threads(mails, thread::topic);
    if pasted.is_empty() {
        threads
    } else {
        vec![
            pasted
                .into_iter()
                .chain(threads.into_iter().flatten())
                .collect(),
        ]
    }
}

/// The games of every thread that has one.
pub(crate) fn games(messages: Vec<Message>, overrides: &Overrides) -> Vec<Record> {
    let all = threads(messages)
        .into_iter()
        .flat_map(|thread| thread::games(&thread, overrides));
    let cannot_tell = |record: &Record| {
        record.findings.errors().any(|error| {
            !error.is(Code::BrokenMove)
                && !error.is(Code::StrayHole)
                && !error.is(Code::UnclosedComment)
        })
    };
    let (games, others): (Vec<_>, Vec<_>) =
        all.partition(|record| is_a_game(record) || cannot_tell(record));
    if !games.is_empty() {
        return games;
    }
    let mut nothing = Record::default();
    others
        .into_iter()
        .for_each(|record| nothing.findings.append(record.findings));
    require_game(&mut nothing);
    vec![nothing]
}
