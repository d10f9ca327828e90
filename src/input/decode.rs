//! From bytes in any usual encoding to text with LF line ends.

use crate::diagnostic::{Code, Diagnostic};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read};

pub(crate) const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The UTF-16 that a text starts in, by its byte-order mark or else by the zero in every other byte.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, 0, 0, ..] => None,
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A reader's bytes without a byte-order mark, and as UTF-8 if they were UTF-16.
pub(super) enum Bytes<R> {
    Narrow(Chain<Cursor<Vec<u8>>, R>),
    Wide(DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>),
}

impl<R: Read> Bytes<R> {
    pub(super) fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(4).read_to_end(&mut start)?;
        let encoding = utf16(&start);
        let whole =
            Cursor::new(start.strip_prefix(UTF8_BOM).unwrap_or(&start).to_vec()).chain(reader);
        Ok(match encoding {
            None => Self::Narrow(whole),
            _ => Self::Wide(
                DecodeReaderBytesBuilder::new()
                    .encoding(encoding)
                    .strip_bom(true)
                    .build(whole),
            ),
        })
    }

    /// Adds up to `most` bytes to `buffer`, and says whether the input has ended.
    pub(super) fn read_more(&mut self, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        let read = match self {
            Self::Narrow(reader) => reader.take(most as u64).read_to_end(buffer)?,
            Self::Wide(reader) => reader.take(most as u64).read_to_end(buffer)?,
        };
        Ok(read < most)
    }
}

/// Each line as UTF-8 if it is that, else as Windows-1252. A file that several people have added to may hold both.
pub(super) fn lines(bytes: &[u8]) -> String {
    let line = |bytes| {
        std::str::from_utf8(bytes).map_or_else(
            |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
            Cow::Borrowed,
        )
    };
    bytes
        .split_inclusive(|byte| b"\r\n".contains(byte))
        .map(line)
        .collect()
}

pub(super) fn text(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| lines(error.as_bytes()));
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    }
}

/// How much of `bytes` can be decoded without what follows: whole lines, or else whole characters.
pub(super) fn complete(bytes: &[u8]) -> usize {
    let settled = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    let end = memchr::memrchr2(b'\n', b'\r', settled).map(|last| last + 1);
    end.or_else(|| {
        settled
            .iter()
            .rev()
            .take(4)
            .position(|byte| byte & 0xC0 != 0x80)
            .map(|back| settled.len() - back - 1)
    })
    .unwrap_or(settled.len())
}

/// Fails for the start of a file that is not plain text.
pub(super) fn require_text(start: &[u8]) -> Result<(), Diagnostic> {
    let sample = &start[..start.len().min(4096)];
    let controls = sample
        .iter()
        .filter(|&&byte| byte < 9 || (14..26).contains(&byte))
        .count();
    let what = match start {
        [b'P', b'K', 3, 4, ..] => "a zip archive, or a Word or OpenDocument file",
        [0xD0, 0xCF, 0x11, 0xE0, ..] => "a Word document or an Outlook .msg file",
        [0x1F, 0x8B, ..] => "compressed with gzip",
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "in UTF-32",
        _ if start.starts_with(b"%PDF-") => "a PDF file",
        _ if start.starts_with(b"{\\rtf") => "an RTF document",
        _ if controls > 2 && controls * 32 > sample.len() => "binary data",
        _ => return Ok(()),
    };
    Err(Diagnostic::new(
        Code::NotText,
        format!("this is not plain text: it is {what}"),
    )
    .advise("save it as plain text in UTF-8, or a mail as .eml"))
}
