//! Parses a mail and the mails within it, with mail-parser.

use super::digest;
use super::headers::MailHeaders;
use super::parts::{Attachment, BodyPart, PartDecoder, footer_after_base64};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::read::encoding::Charset;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};

/// mail-parser frees nested messages by recursion, so their number is checked before it sees them.
const MAX_PARTS: usize = 2000;

pub(crate) struct Mail {
    pub headers: MailHeaders,
    /// The body, as plain text where it has that.
    pub body: Vec<Result<BodyPart, InputFault>>,
    /// The body as HTML, if it has that too.
    pub html_body: Vec<Result<BodyPart, InputFault>>,
    pub attachments: Vec<Attachment>,
}

/// The mail, and before it each mail that it forwards. A digest gives only the mails within it.
///
/// `user_charset` is from `--encoding`.
pub(crate) fn parse(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let mails = parse_with_enclosed(raw, user_charset)?;
    let unpack = |mail: Mail| {
        let enclosed = match &mail.body[..] {
            [Ok(body), ..] if mail.attachments.is_empty() => digest::mails(&body.text),
            _ => None,
        };
        let read = |text: &str| parse_with_enclosed(text.as_bytes(), user_charset);
        let enclosed = enclosed.map(|all| all.into_iter().map(read).collect());
        enclosed.unwrap_or_else(|| Ok(vec![vec![mail]]))
    };
    let unpacked: Vec<Vec<Vec<Mail>>> = mails.into_iter().map(unpack).collect::<Result<_, _>>()?;
    Ok(unpacked.into_iter().flatten().flatten().collect())
}

fn parse_with_enclosed(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let is_part = |line: &&[u8]| {
        line.get(..12)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"content-type"))
    };
    if raw.split(|&byte| byte == b'\n').filter(is_part).count() > MAX_PARTS {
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
    let mut mails = Vec::<Mail>::new();
    // Each mail still to be read, with the index of the mail that forwards it.
    let mut waiting = vec![(&outer, None::<usize>)];
    while let Some((parsed, forwarder)) = waiting.pop() {
        let enclosed = parsed.parts.iter().filter_map(MessagePart::message);
        // A digest's own text only lists its mails, and they need not be of one thread.
        let is_digest = |part: &MessagePart<'_>| part.is_content_type("multipart", "digest");
        if parsed.parts.iter().any(is_digest) && enclosed.clone().next().is_some() {
            waiting.extend(enclosed.map(|inner| (inner, None)));
            continue;
        }
        let mut mail = convert(parsed, user_charset);
        let id = mail
            .headers
            .id
            .get_or_insert_with(|| fingerprint(parsed.raw_message()));
        // A forwarded mail is older than the one that forwards it, and in the same thread.
        if let Some(forwarder) = forwarder {
            mails[forwarder].headers.references.push(id.clone());
        }
        waiting.extend(enclosed.map(|inner| (inner, Some(mails.len()))));
        mails.push(mail);
    }
    mails.reverse();
    Ok(mails)
}

/// Stands in for a missing `Message-ID`.
fn fingerprint(bytes: &[u8]) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes.trim_ascii());
    format!("{hash:x}")
}

fn convert(mail: &mail_parser::Message<'_>, user_charset: Option<Charset>) -> Mail {
    let parts = PartDecoder {
        raw: &mail.raw_message,
        user_charset,
    };
    let html = mail
        .html_bodies()
        .filter(|_| mail.html_body != mail.text_body);
    let attached = mail.attachments().filter(|part| !part.is_message());
    Mail {
        headers: MailHeaders::of(mail, user_charset),
        body: mail
            .text_bodies()
            .filter_map(|part| parts.body_part(part))
            .collect(),
        html_body: html.filter_map(|part| parts.body_part(part)).collect(),
        attachments: attached.map(|part| parts.attachment(part)).collect(),
    }
}
