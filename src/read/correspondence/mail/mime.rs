//! A mail and the mails within it, through mail-parser.

use super::digest;
use super::headers::Headers;
use super::parts::{Attachment, BodyPart, Parts, footer_after_base64};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::read::encoding::Charset;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};

/// mail-parser frees nested messages by recursion, so their number is checked before it sees them.
const MOST_PARTS: usize = 2000;

pub(crate) struct Mail {
    pub headers: Headers,
    /// The body, as plain text where it has that.
    pub body: Vec<Result<BodyPart, InputFault>>,
    /// The body as HTML, if it has that too.
    pub html_body: Vec<Result<BodyPart, InputFault>>,
    pub attachments: Vec<Attachment>,
}

/// The mail, and before it each mail that it forwards. A digest gives only the mails within it.
///
/// `given` is the charset of text that names none.
pub(crate) fn parse(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let mails = with_enclosed(raw, user_charset)?;
    let unpack = |mail: Mail| {
        let enclosed = match &mail.body[..] {
            [Ok(body), ..] if mail.attachments.is_empty() => digest::mails(&body.text),
            _ => None,
        };
        let read = |text: &str| with_enclosed(text.as_bytes(), user_charset);
        let enclosed = enclosed.map(|all| all.into_iter().map(read).collect());
        enclosed.unwrap_or_else(|| Ok(vec![vec![mail]]))
    };
    let unpacked: Vec<Vec<Vec<Mail>>> = mails.into_iter().map(unpack).collect::<Result<_, _>>()?;
    Ok(unpacked.into_iter().flatten().flatten().collect())
}

fn with_enclosed(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let is_part = |line: &&[u8]| {
        line.get(..12)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"content-type"))
    };
    if raw.split(|&byte| byte == b'\n').filter(is_part).count() > MOST_PARTS {
        return Err(InputFault::TooManyParts);
    }
    let parse = |raw| {
        MessageParser::default()
            .parse(raw)
            .ok_or(InputFault::NoHeaders)
    };
    let mut outer = parse(raw)?;
    if let Some(footer) = footer_after_base64(&outer) {
        outer = parse(&raw[..footer])?;
    }
    let (mut mails, mut waiting) = (Vec::<Mail>::new(), vec![(&outer, None::<usize>)]);
    while let Some((parsed, carrier)) = waiting.pop() {
        let enclosed = parsed.parts.iter().filter_map(MessagePart::message);
        // A digest's own text only lists its mails, and they need not be of one thread.
        let is_digest = |part: &MessagePart<'_>| part.is_content_type("multipart", "digest");
        if parsed.parts.iter().any(is_digest) && enclosed.clone().next().is_some() {
            waiting.extend(enclosed.map(|inner| (inner, None)));
            continue;
        }
        let mut mail = read(parsed, user_charset);
        let id = mail
            .headers
            .id
            .get_or_insert_with(|| fingerprint(parsed.raw_message()));
        // What a mail forwards is older than it, and of its thread.
        if let Some(carrier) = carrier {
            mails[carrier].headers.references.push(id.clone());
        }
        waiting.extend(enclosed.map(|inner| (inner, Some(mails.len()))));
        mails.push(mail);
    }
    mails.reverse();
    Ok(mails)
}

fn fingerprint(bytes: &[u8]) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes.trim_ascii());
    format!("{hash:x}")
}

fn read(mail: &mail_parser::Message<'_>, user_charset: Option<Charset>) -> Mail {
    let parts = Parts {
        raw: &mail.raw_message,
        user_charset,
    };
    let rich = mail
        .html_bodies()
        .filter(|_| mail.html_body != mail.text_body);
    let attached = mail.attachments().filter(|part| !part.is_message());
    Mail {
        headers: Headers::of(mail, user_charset),
        body: mail
            .text_bodies()
            .filter_map(|part| parts.content(part))
            .collect(),
        html_body: rich.filter_map(|part| parts.content(part)).collect(),
        attachments: attached.map(|part| parts.attachment(part)).collect(),
    }
}
