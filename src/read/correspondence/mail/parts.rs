//! A mail's texts and attachments, decoded.

use super::flowed;
use super::stored::lines;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::read::correspondence::html;
use crate::read::encoding::{self, Charset, DecodedText, utf16};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::parsers::MessageStream;
use mail_parser::{Encoding, MessagePart, MimeHeaders};

pub(crate) type MailBody = Vec<Result<BodyPart, InputFault>>;

pub(crate) struct BodyPart {
    pub decoded: DecodedText,
    pub is_html: bool,
}

pub(crate) struct Attachment {
    pub name: Option<String>,
    /// As UTF-8, if the mail names their charset.
    pub bytes: Result<Vec<u8>, InputFault>,
}

/// Decodes the parts of the mail in `raw`.
pub(super) struct PartDecoder<'a> {
    pub raw: &'a [u8],
    pub user_charset: Option<Charset>,
}

impl PartDecoder<'_> {
    /// None for a part that is not text, such as an inline picture.
    pub(super) fn body_part(&self, part: &MessagePart<'_>) -> Option<Result<BodyPart, InputFault>> {
        if is_damaged(part) {
            return Some(Err(InputFault::DamagedPart));
        } else if !part.is_text() || part.is_encoding_problem {
            return None;
        }
        let mut decoded = self.text(part);
        let is_html = part.is_text_html();
        let has_attribute = |name, value: &str| {
            attribute(part, name).is_some_and(|found| found.eq_ignore_ascii_case(value))
        };
        if has_attribute("format", "flowed") && !is_html {
            decoded.text = flowed::unwrap(&decoded.text, has_attribute("delsp", "yes"));
        }
        Some(Ok(BodyPart { decoded, is_html }))
    }

    pub(super) fn attachment(&self, part: &MessagePart<'_>) -> Attachment {
        let name = part.attachment_name().map(str::to_owned);
        let bytes = if is_damaged(part) {
            Err(InputFault::DamagedPart)
        } else if part.is_encoding_problem {
            Ok(Vec::new())
        } else if is_detached_record(part) {
            Err(InputFault::DetachedPart)
        } else if !part.is_text() {
            Ok(part.contents().to_vec())
        } else if attribute(part, "charset").is_some() && utf16(&self.bytes(part)).is_none() {
            Ok(self.text(part).text.into_bytes())
        } else {
            Ok(self.bytes(part))
        };
        Attachment { name, bytes }
    }

    /// mail-parser takes any charset that it does not know for UTF-8, so the bytes are read again.
    fn text(&self, part: &MessagePart<'_>) -> DecodedText {
        let label = attribute(part, "charset");
        let mail_parser_knows = |label: &str| charset_decoder(label.as_bytes()).is_some();
        if label.is_some_and(|label| !is_ascii_compatible(label) && mail_parser_knows(label)) {
            return encoding::decode(part.contents().to_vec(), None);
        }
        let bytes = self.bytes(part);
        match label {
            None if part.is_text_html() => html::decode(bytes, self.user_charset),
            _ => encoding::decode_labelled(bytes, label, self.user_charset),
        }
    }

    fn bytes(&self, part: &MessagePart<'_>) -> Vec<u8> {
        let range = part.offset_body as usize..part.offset_end as usize;
        let decoded = self.raw.get(range).and_then(|written| match part.encoding {
            Encoding::None => Some(written.to_vec()),
            Encoding::Base64 => base64_decode(written),
            Encoding::QuotedPrintable => {
                let (end, bytes) = MessageStream::new(written).decode_quoted_printable_mime(b"");
                (end != usize::MAX).then(|| bytes.into_owned())
            }
        });
        decoded.unwrap_or_else(|| part.contents().to_vec())
    }
}

pub(super) fn attribute<'a>(part: &'a MessagePart<'_>, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

pub(super) fn is_ascii_compatible(label: &str) -> bool {
    encoding::for_label(label).is_some_and(|known| known.is_ascii_compatible())
}

/// Whether a part that may hold a move cannot be decoded.
fn is_damaged(part: &MessagePart<'_>) -> bool {
    let kind = part.content_type().map_or("", |kind| kind.ctype());
    part.is_encoding_problem && !["image", "audio", "video", "font"].contains(&kind)
}

/// Apple Mail may store an attachment in another file, and leave an empty part.
fn is_detached_record(part: &MessagePart<'_>) -> bool {
    let name = part.attachment_name().unwrap_or_default();
    let mut headers = part.headers.iter().map(|header| header.name());
    name.to_lowercase().ends_with(".ccn")
        && headers.any(|header| header.eq_ignore_ascii_case("x-apple-content-length"))
        && part.contents().trim_ascii().is_empty()
}

/// The offset of a plain-text footer that a mailing list has appended to a base64 body.
pub(super) fn footer_after_base64(mail: &mail_parser::Message<'_>) -> Option<usize> {
    let [part] = &mail.parts[..] else {
        return None;
    };
    let name = part.content_transfer_encoding()?;
    let body = mail.raw_message.get(part.offset_body as usize..);
    let body = body.filter(|_| name.eq_ignore_ascii_case("base64"))?;
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let is_base64 = |line: &[u8]| line.trim_ascii().iter().all(is_digit);
    let blank = body.len() - body.trim_ascii_start().len();
    let code =
        lines(&body[blank..]).take_while(|line| is_base64(line) && !line.trim_ascii().is_empty());
    let (code, footer) = body.split_at(blank + code.map(<[u8]>::len).sum::<usize>());
    // Damage in the middle of the base64 must not be taken for a footer.
    let is_whole = code.len() > blank && code.iter().filter(|byte| is_digit(byte)).count() % 4 == 0;
    let is_separated = matches!(footer, [first, ..] if b"\r\n -_*~".contains(first));
    let has_more_base64 = lines(footer).any(|line| {
        line.len() > 40 && is_base64(line) && !line.starts_with(b"=") && !line.starts_with(b"+")
    });
    let is_footer = is_whole && is_separated && !has_more_base64 && !footer.trim_ascii().is_empty();
    is_footer.then(|| mail.raw_message.len() - footer.len())
}
