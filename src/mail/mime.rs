//! One mail's headers and parts, through mail-parser.

use super::boards::one_for_each_board;
use super::server::blank_passwords;
use super::{flowed, html};
use crate::diagnostic::text::shorten;
use crate::diagnostic::{Code, Diagnostic};
use crate::message::{Author, Envelope, Message, Part, Passage, quotes};
use mail_parser::{HeaderValue, MessageParser, MessagePart, MimeHeaders, PartType};
use std::sync::Arc;

/// mail-parser frees nested messages by recursion, so their number is checked before it sees them.
const MOST_PARTS: usize = 2000;

/// What reading a mail needs to know of games.
#[derive(Clone, Copy)]
pub(crate) struct Games {
    /// Turns an attachment into notation. It gives nothing for one that is no record, such as a picture.
    pub attachment: ReadAttachment,
    pub mentions_move: fn(&str) -> bool,
}

type ReadAttachment = fn(&[u8], &Arc<str>) -> Result<Option<String>, Diagnostic>;

/// The mail, and before it each mail that it forwards as an attachment.
pub(crate) fn parse(raw: &[u8], games: Games) -> Vec<Message> {
    let failed = |code, why: &str| {
        vec![Message {
            faults: vec![Diagnostic::new(code, why)],
            ..Message::default()
        }]
    };
    let is_part = |line: &&[u8]| {
        line.get(..12)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"content-type"))
    };
    if raw.split(|&byte| byte == b'\n').filter(is_part).count() > MOST_PARTS {
        return failed(Code::TooDeep, "a message has more than 2,000 parts");
    }
    let Some(mail) = MessageParser::default().parse(raw) else {
        return failed(Code::BadMail, "a message has no headers");
    };
    let (mut messages, mut waiting) = (Vec::new(), vec![(&mail, None)]);
    while let Some((mail, carrier)) = waiting.pop() {
        let mut message = read(mail, games);
        if let Some(envelope) = &mut message.envelope {
            // What a mail forwards is older than it, and of its thread.
            let id = envelope
                .id
                .get_or_insert_with(|| format!("{:x}", fingerprint(mail.raw_message())))
                .clone();
            if let Some(Some(Message {
                envelope: Some(outer),
                ..
            })) = carrier.map(|index| messages.get_mut(index))
            {
                outer.references.push(id);
            }
        }
        waiting.extend(
            mail.parts
                .iter()
                .filter_map(MessagePart::message)
                .map(|inner| (inner, Some(messages.len()))),
        );
        messages.push(message);
    }
    messages
        .into_iter()
        .rev()
        .flat_map(one_for_each_board)
        .collect()
}

fn fingerprint(bytes: &[u8]) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes.trim_ascii())
}

fn read(mail: &mail_parser::Message<'_>, games: Games) -> Message {
    let from = mail.from().and_then(|from| from.first());
    let name = from
        .and_then(|from| from.name())
        .map(|name| blank_passwords(name.to_owned()));
    let author = Arc::new(Author {
        name,
        id: from.and_then(|from| from.address()).map(str::to_lowercase),
    });
    let date = mail.date().filter(|date| date.is_valid());
    let when = date.map(|it| {
        format!(
            ", {:04}-{:02}-{:02} {:02}:{:02}",
            it.year, it.month, it.day, it.hour, it.minute
        )
    });
    let origin: Arc<str> = format!(
        "message from {}{}",
        shorten(author.shown().unwrap_or("nobody"), 40),
        when.unwrap_or_default()
    )
    .into();

    let subject = blank_passwords(mail.subject().unwrap_or_default().to_owned());
    let ids = |header: &HeaderValue<'_>| {
        header
            .as_text_list()
            .unwrap_or_default()
            .iter()
            .map(|id| id.to_string())
            .collect::<Vec<_>>()
    };
    let references = [ids(mail.references()), ids(mail.in_reply_to())].concat();
    let mut message = Message::default();
    message.passages.push(Passage::own(
        subject.clone(),
        Part::Subject,
        format!("{origin}, in its subject").into(),
        &author,
    ));
    for text in bodies(mail, games) {
        match text.and_then(|text| {
            quotes::split(&blank_passwords(text), Some(Arc::clone(&origin)), &author)
        }) {
            Ok(passages) => message.passages.extend(passages),
            Err(fault) => message.faults.push(fault.during(origin.to_string())),
        }
    }
    for part in mail.attachments().filter(|part| !part.is_message()) {
        let name = blank_passwords(part.attachment_name().unwrap_or("an attachment").to_owned());
        let origin: Arc<str> = format!("{origin}, in {}", shorten(&name, 40)).into();
        // mail-parser reads a text part with no charset as UTF-8, where a record may be in any encoding.
        let has_charset = part
            .content_type()
            .is_some_and(|kind| kind.has_attribute("charset"));
        let raw = part.is_text() && !has_charset && part.encoding == mail_parser::Encoding::Base64;
        let encoded = mail
            .raw_message
            .get(part.offset_body as usize..part.offset_end as usize)
            .filter(|_| raw);
        let decoded = encoded.and_then(mail_parser::decoders::base64::base64_decode);
        match intact(part).and_then(|()| {
            (games.attachment)(decoded.as_deref().unwrap_or(part.contents()), &origin)
        }) {
            Ok(text) => message
                .passages
                .extend(text.map(|text| Passage::own(text, Part::Attachment, origin, &author))),
            Err(fault) => message.faults.push(fault.during(origin.to_string())),
        }
    }
    let id = mail.message_id().map(str::to_owned);
    message.envelope = Some(Envelope {
        id,
        references,
        subject,
        date: date.map(|date| date.to_timestamp()),
        board: None,
        answers_absent: false,
    });
    message
}

/// The plain text, unless that is only a stub beside an HTML version that has the move.
fn bodies(mail: &mail_parser::Message<'_>, games: Games) -> Vec<Result<String, Diagnostic>> {
    let has_move = |texts: &Vec<Result<String, _>>| {
        texts
            .iter()
            .flatten()
            .any(|text| (games.mentions_move)(text))
    };
    let plain: Vec<_> = mail.text_bodies().map(body).collect();
    if mail.html_body == mail.text_body || has_move(&plain) {
        return plain;
    }
    let is_blank = plain.iter().flatten().all(|text| text.trim().is_empty());
    Some(mail.html_bodies().map(body).collect())
        .filter(|html| is_blank || has_move(html))
        .unwrap_or(plain)
}

fn intact(part: &MessagePart<'_>) -> Result<(), Diagnostic> {
    let damaged = Diagnostic::new(
        Code::BadMail,
        "a part of this message is damaged or cut short, and cannot be decoded",
    );
    if part.is_encoding_problem {
        Err(damaged.advise("save the message again from the mail program"))
    } else {
        Ok(())
    }
}

fn body(part: &MessagePart<'_>) -> Result<String, Diagnostic> {
    intact(part)?;
    let says = |name: &str, value: &str| {
        part.content_type()
            .and_then(|kind| kind.attribute(name))
            .is_some_and(|it| it.eq_ignore_ascii_case(value))
    };
    let lines = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(match &part.body {
        PartType::Html(markup) => html::to_text(markup)?,
        PartType::Text(text) if says("format", "flowed") => {
            flowed::unwrap(&lines(text), says("delsp", "yes"))
        }
        PartType::Text(text) => lines(text),
        _ => String::new(),
    })
}
