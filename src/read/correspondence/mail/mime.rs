//! Parses a mail and the mails within it, with mail-parser.

use super::digest;
use super::headers::MailHeaders;
use super::parts::{Attachment, MailBody, PartDecoder, footer_after_base64};
use super::stored::lines;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::read::encoding::Charset;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};

/// mail-parser frees nested messages by recursion, so their number is checked before it sees them.
const MAX_PARTS: usize = 2000;

pub(crate) struct Mail {
    pub headers: MailHeaders,
    /// The body, as plain text where it has that.
    pub body: MailBody,
    /// The body as HTML, if it has that too.
    pub html_body: MailBody,
    pub attachments: Vec<Attachment>,
}

/// The mail, and before it each mail that it forwards. A digest gives only the mails within it.
///
/// `user_charset` is from `--encoding`.
pub(crate) fn parse(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let mut mails = Vec::new();
    for mail in parse_with_enclosed(raw, user_charset)? {
        if let [Ok(body), ..] = &mail.body[..]
            && mail.attachments.is_empty()
            && let Some(enclosed) = digest::mails(&body.decoded.text)
        {
            for text in enclosed {
                mails.extend(parse_with_enclosed(text.as_bytes(), user_charset)?);
            }
        } else {
            mails.push(mail);
        }
    }
    Ok(mails)
}

fn parse_with_enclosed(raw: &[u8], user_charset: Option<Charset>) -> Result<Vec<Mail>, InputFault> {
    let line_starts = lines(raw).filter_map(|line| line.get(..12));
    let parts = line_starts.filter(|start| start.eq_ignore_ascii_case(b"content-type"));
    if parts.count() > MAX_PARTS {
        return Err(InputFault::TooManyParts);
    }
    let parser = MessageParser::default();
    let parse = |raw| parser.parse(raw).ok_or(InputFault::NoHeaders);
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
        let id = &mut mail.headers.envelope.id;
        let id = id.get_or_insert_with(|| fingerprint(parsed.raw_message()));
        // A forwarded mail is older than the one that forwards it, and in the same thread.
        if let Some(forwarder) = forwarder {
            let envelope = &mut mails[forwarder].headers.envelope;
            envelope.references.push(id.clone());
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
    let body_part = |part| parts.body_part(part);
    let has_alternative = mail.html_body != mail.text_body;
    let html = mail.html_bodies().filter(|_| has_alternative);
    let attached = mail.attachments().filter(|part| !part.is_message());
    Mail {
        headers: MailHeaders::of(mail, user_charset),
        body: mail.text_bodies().filter_map(body_part).collect(),
        html_body: html.filter_map(body_part).collect(),
        attachments: attached.map(|part| parts.attachment(part)).collect(),
    }
}
