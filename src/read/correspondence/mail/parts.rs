//! A mail's texts and attachments, decoded.

use super::flowed;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::read::correspondence::html;
use crate::read::encoding::{self, Charset, DecodedText};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::parsers::MessageStream;
use mail_parser::{Encoding, MessagePart, MimeHeaders};

/// A text of a mail's body.
pub(crate) struct BodyPart {
    pub text: String,
    pub is_html: bool,
    /// None if it was UTF-8.
    pub charset: Option<Charset>,
}

pub(crate) struct Attachment {
    pub name: Option<String>,
    /// As UTF-8, if the mail names their charset.
    pub bytes: Result<Vec<u8>, InputFault>,
}

/// The parts of one mail.
pub(super) struct Parts<'a> {
    pub raw: &'a [u8],
    pub user_charset: Option<Charset>,
}

impl Parts<'_> {
    /// None for a picture between texts.
    pub(super) fn content(&self, part: &MessagePart<'_>) -> Option<Result<BodyPart, InputFault>> {
        if part.is_encoding_problem {
            return Some(Err(InputFault::DamagedPart));
        } else if !part.is_text() {
            return None;
        }
        let DecodedText { mut text, charset } = self.text(part);
        let says = |name, value: &str| {
            attribute(part, name).is_some_and(|it| it.eq_ignore_ascii_case(value))
        };
        if says("format", "flowed") && !part.is_text_html() {
            text = flowed::unwrap(&text, says("delsp", "yes"));
        }
        Some(Ok(BodyPart {
            text,
            is_html: part.is_text_html(),
            charset,
        }))
    }

    pub(super) fn attachment(&self, part: &MessagePart<'_>) -> Attachment {
        let name = part.attachment_name().map(str::to_owned);
        let is_stub = |header: &mail_parser::Header<'_>| {
            header.name().eq_ignore_ascii_case("x-apple-content-length")
        };
        let is_record = name
            .as_ref()
            .is_some_and(|it| it.to_lowercase().ends_with(".ccn"));
        let bytes = if part.is_encoding_problem {
            Err(InputFault::DamagedPart)
        } else if is_record
            && part.headers.iter().any(is_stub)
            && part.contents().trim_ascii().is_empty()
        {
            Err(InputFault::DetachedPart)
        } else if !part.is_text() {
            Ok(part.contents().to_vec())
        } else {
            let bytes = self.bytes(part);
            let is_labelled =
                attribute(part, "charset").is_some() && encoding::utf16(&bytes).is_none();
            Ok(if is_labelled {
                self.text(part).text.into_bytes()
            } else {
                bytes
            })
        };
        Attachment { name, bytes }
    }

    /// mail-parser takes any charset that it does not know for UTF-8, so the bytes are read again.
    fn text(&self, part: &MessagePart<'_>) -> DecodedText {
        let label = attribute(part, "charset");
        let is_rare = |label: &str| {
            let is_known = encoding::for_label(label).is_some_and(|it| it.is_ascii_compatible());
            !is_known && charset_decoder(label.as_bytes()).is_some()
        };
        if label.is_some_and(is_rare) {
            return encoding::decode(part.contents().to_vec(), None);
        }
        let bytes = self.bytes(part);
        let is_unlabelled_page = label.is_none() && part.is_text_html();
        let in_page = is_unlabelled_page
            .then(|| html::declared_charset(&bytes))
            .flatten();
        encoding::decode_labelled(bytes, label.or(in_page.as_deref()), self.user_charset)
    }

    fn bytes(&self, part: &MessagePart<'_>) -> Vec<u8> {
        let written = self
            .raw
            .get(part.offset_body as usize..part.offset_end as usize);
        let decoded = written.and_then(|written| match part.encoding {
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

fn attribute<'a>(part: &'a MessagePart<'_>, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

/// Where a footer starts that a mailing list has put, unencoded, below a body in base64.
pub(super) fn footer_after_base64(mail: &mail_parser::Message<'_>) -> Option<usize> {
    let [part] = &mail.parts[..] else {
        return None;
    };
    let name = part.content_transfer_encoding()?;
    let body = mail.raw_message.get(part.offset_body as usize..);
    let body = body.filter(|_| name.eq_ignore_ascii_case("base64"))?;
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let is_code = |line: &[u8]| line.trim_ascii().iter().all(is_digit);
    let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n');
    let blank = body.len() - body.trim_ascii_start().len();
    let code =
        lines(&body[blank..]).take_while(|line| is_code(line) && !line.trim_ascii().is_empty());
    let (code, footer) = body.split_at(blank + code.map(<[u8]>::len).sum::<usize>());
    // Damage in the middle of the code is no footer.
    let is_whole = code.len() > blank && code.iter().filter(|it| is_digit(it)).count() % 4 == 0;
    let is_set_off = footer
        .first()
        .is_some_and(|byte| b"\r\n -_*~".contains(byte));
    let goes_on = lines(footer).any(|line| {
        line.len() > 40 && is_code(line) && !line.starts_with(b"=") && !line.starts_with(b"+")
    });
    let is_footer = is_whole && is_set_off && !goes_on && !footer.trim_ascii().is_empty();
    is_footer.then(|| mail.raw_message.len() - footer.len())
}
