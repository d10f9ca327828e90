//! A file's undecoded bytes, to which edits of its decoded text are applied.

use crate::ccn::diagnostic::Location;
use crate::read::encoding::{self, Charset};
use crate::read::input::require_text;
use encoding_rs::{Encoding, UTF_16LE};
use std::ops::Range;

pub(super) struct EncodedFile {
    /// The file's bytes, or their UTF-8 if it is in UTF-16; without a byte-order mark.
    bytes: Vec<u8>,
    has_bom: bool,
    utf16: Option<&'static Encoding>,
    /// None if the bytes are UTF-8.
    pub legacy: Option<Charset>,
}

impl EncodedFile {
    /// The error describes a file that is not text.
    pub(super) fn new(raw: &[u8], user_charset: Option<Charset>) -> Result<Self, &'static str> {
        let bom_length = Encoding::for_bom(raw).map_or(0, |(_, length)| length);
        let utf16 = encoding::utf16(raw);
        let bytes =
            match utf16.map(|encoding| encoding.decode_without_bom_handling(&raw[bom_length..])) {
                Some((text, false)) => text.into_owned().into_bytes(),
                Some((_, true)) => return Err("damaged UTF-16"),
                None => raw[bom_length..].to_vec(),
            };
        require_text(if utf16.is_some() { &bytes } else { raw }).map_err(|_| "not plain text")?;
        Ok(Self {
            legacy: Charset::if_needed(&bytes, user_charset),
            has_bom: bom_length > 0,
            utf16,
            bytes,
        })
    }

    /// The decoded text, with LF line ends.
    pub(super) fn text(&self) -> String {
        encoding::decode(self.bytes.clone(), self.legacy).text
    }

    /// Whether decoding replaced some bytes with U+FFFD.
    pub(super) fn is_damaged(&self) -> bool {
        let lost = char::REPLACEMENT_CHARACTER;
        let stored = memchr::memmem::find_iter(&self.bytes, &lost.to_string()).count();
        self.text().matches(lost).count() > stored
    }

    /// Whether the file's encoding has every character of a text.
    pub(super) fn can_hold(&self, text: &str) -> bool {
        self.legacy
            .is_none_or(|charset| charset.encode(text).is_some())
    }

    pub(super) fn in_utf8(&self) -> Self {
        Self {
            bytes: self.charset().decode(&self.bytes).into_bytes(),
            legacy: None,
            ..*self
        }
    }

    fn charset(&self) -> Charset {
        self.legacy.unwrap_or(Charset::UTF_8)
    }

    /// The file with new text in each range, in its own encoding and line ends.
    ///
    /// The ranges are in order and do not overlap, and the file [can hold](Self::can_hold) the texts.
    pub(super) fn patched(&self, patches: &[(Range<Location>, &str)]) -> Vec<u8> {
        let old = &self.bytes;
        let charset = self.charset();
        let line_end = match memchr::memchr2(b'\r', b'\n', old).map(|at| &old[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        // Each lookup starts at the line of the previous one, so the file is scanned only once.
        let mut line_start = 0;
        let mut first_line = 1;
        let mut offset = |Location { line, column }| {
            let below = Location {
                line: 1 + line.saturating_sub(first_line),
                column: 1,
            };
            line_start += charset.offset(&old[line_start..], below);
            first_line = first_line.max(line);
            line_start + charset.offset(&old[line_start..], Location { line: 1, column })
        };
        let mut bytes = Vec::new();
        let mut copied = 0;
        for (range, text) in patches {
            let start = offset(range.start).max(copied);
            bytes.extend_from_slice(&old[copied..start]);
            let text = text.replace('\n', line_end);
            bytes.extend(charset.encode(&text).unwrap_or_default());
            copied = offset(range.end).max(start);
        }
        bytes.extend_from_slice(&old[copied..]);
        self.as_stored(&bytes)
    }

    /// Restores the file's byte-order mark and UTF-16.
    fn as_stored(&self, bytes: &[u8]) -> Vec<u8> {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        let unit = match self.utf16 {
            None => return [bom.as_bytes(), bytes].concat(),
            Some(encoding) if encoding == UTF_16LE => u16::to_le_bytes,
            Some(_) => u16::to_be_bytes,
        };
        let text = bom.to_owned() + &String::from_utf8_lossy(bytes);
        text.encode_utf16().flat_map(unit).collect()
    }
}
