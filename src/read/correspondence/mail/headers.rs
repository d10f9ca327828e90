//! The headers that say who sent a mail, when, and in answer to what.

use super::date;
use super::parts::{attribute, is_ascii_compatible};
use crate::read::correspondence::message::{Author, Envelope};
use crate::read::encoding::{self, Charset};
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::{Addr, DateTime, HeaderValue, MessageParser};

pub(crate) struct MailHeaders {
    pub from: Author,
    pub date: Option<DateTime>,
    pub envelope: Envelope,
}

impl MailHeaders {
    pub(super) fn of(mail: &mail_parser::Message<'_>, user_charset: Option<Charset>) -> Self {
        let root = mail.root_part();
        let range = root.offset_header as usize..root.offset_body as usize;
        let raw = mail.raw_message.get(range).unwrap_or_default();
        if raw.is_ascii() && memchr::memmem::find(raw, b"=?").is_none() {
            return Self::from_parsed(mail);
        }
        // Old programs put unencoded bytes into headers, in the charset of the body.
        let label = attribute(root, "charset").filter(|label| is_ascii_compatible(label));
        let needs_guess = label.is_none() && std::str::from_utf8(raw).is_err();
        let user_charset =
            user_charset.or_else(|| needs_guess.then(|| Charset::guess(mail.raw_message())));
        let text = encoding::decode_labelled(raw.to_vec(), label, user_charset).text;
        let text = with_known_charsets(&text);
        let reread = MessageParser::default().parse_headers(&text);
        Self::from_parsed(reread.as_ref().unwrap_or(mail))
    }

    fn from_parsed(mail: &mail_parser::Message<'_>) -> Self {
        let author = |address: &Addr<'_>| Author {
            name: address.name().map(str::to_owned),
            id: address.address().map(str::to_lowercase),
        };
        let ids = |header: &HeaderValue<'_>| {
            let ids = header.as_text_list().unwrap_or_default();
            ids.iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        let lists = mail.all_to().chain(mail.all_cc());
        let sender = mail.from().and_then(|from| from.first());
        let to: Vec<_> = mail.all_to().flat_map(|list| list.iter()).take(2).collect();
        Self {
            from: masked_sender(mail)
                .or(sender.map(author))
                .unwrap_or_default(),
            date: mail.header_raw("Date").and_then(date::parse),
            envelope: Envelope {
                id: mail.message_id().map(str::to_owned),
                references: [ids(mail.references()), ids(mail.in_reply_to())].concat(),
                subject: mail.subject().unwrap_or_default().to_owned(),
                recipients: lists.flat_map(|list| list.iter().map(author)).collect(),
                addressee: to
                    .first()
                    .filter(|_| to.len() == 1)
                    .and_then(|only| author(only).id),
                ..Envelope::default()
            },
        }
    }
}

/// A header's value with its encoded words decoded, as a subject's are. None if it is empty.
pub(super) fn decode_words(value: &str) -> Option<String> {
    let header = format!("Subject: {value}\n\n");
    let parsed = MessageParser::default().parse_headers(&header)?;
    parsed.subject().map(str::to_owned)
}

/// A sender as a list's archive writes it: `ana at example.org (Ana)`.
fn masked_sender(mail: &mail_parser::Message<'_>) -> Option<Author> {
    let written = mail.header_raw("From").filter(|from| !from.contains('@'))?;
    let (address, name) = written.split_once('(').unwrap_or((written, ""));
    let [user, "at", host] = address.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    host.contains('.').then(|| Author {
        name: decode_words(name.trim().trim_end_matches(')')),
        id: Some(format!("{user}@{host}").to_lowercase()),
    })
}

/// Gives the standard name to a charset such as `=?cp932?`, which mail-parser would take for UTF-8.
fn with_known_charsets(headers: &str) -> String {
    let respell = |word: &str| {
        let (label, rest) = word.split_once('?')?;
        let is_unknown = charset_decoder(label.as_bytes()).is_none();
        let encoding = encoding::for_label(label).filter(|_| is_unknown)?;
        Some(format!("{}?{rest}", encoding.name()))
    };
    let words = headers.split("=?");
    let words = words.map(|word| respell(word).unwrap_or_else(|| word.to_owned()));
    words.collect::<Vec<_>>().join("=?")
}
