//! An input's bytes, out of gzip and UTF-16.

use crate::ccn::diagnostic::wording::input::{Binary, InputFault};
use crate::read::encoding::{UTF8_BOM, utf16};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;
use std::io::{self, Chain, Cursor, Read};

/// A reader whose first bytes have been looked at.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn first_bytes(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(4).read_to_end(&mut start)?;
    Ok(start)
}

pub(super) enum Unpacked<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Unpacked<R> {
    pub(super) fn new(mut reader: R) -> io::Result<Self> {
        let start = first_bytes(&mut reader)?;
        let is_gzip = start.starts_with(&[0x1F, 0x8B, 8]);
        let whole = Cursor::new(start).chain(reader);
        Ok(match is_gzip {
            true => Self::Gzip(Box::new(MultiGzDecoder::new(whole))),
            false => Self::Plain(whole),
        })
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidInput, UnexpectedEof};
        match self {
            Self::Plain(reader) => reader.read(buffer),
            Self::Gzip(reader) => reader.read(buffer).map_err(|error| match error.kind() {
                InvalidInput | UnexpectedEof => {
                    io::Error::new(error.kind(), "its gzip data is damaged or cut short")
                }
                _ => error,
            }),
        }
    }
}

/// A reader's bytes without a byte-order mark, and as UTF-8 if they were UTF-16.
pub(super) enum Bytes<R> {
    Narrow(Peeked<Unpacked<R>>),
    Wide(Box<DecodeReaderBytes<Peeked<Unpacked<R>>, Vec<u8>>>),
}

impl<R: Read> Bytes<R> {
    pub(super) fn new(reader: R) -> io::Result<Self> {
        let mut reader = Unpacked::new(reader)?;
        let start = first_bytes(&mut reader)?;
        let kept = start.strip_prefix(UTF8_BOM).unwrap_or(&start);
        let whole = Cursor::new(kept.to_vec()).chain(reader);
        Ok(match utf16(&start) {
            None => Self::Narrow(whole),
            encoding => {
                let mut builder = DecodeReaderBytesBuilder::new();
                Self::Wide(Box::new(
                    builder.encoding(encoding).strip_bom(true).build(whole),
                ))
            }
        })
    }

    /// Adds up to `most` bytes to `buffer`, and says whether the input has ended.
    pub(super) fn read_more(&mut self, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        let length = buffer.len();
        // Reading past the wrappers spares a plain file's buffer from being zeroed first.
        if let Self::Narrow(outer) = self
            && let (start, Unpacked::Plain(plain)) = outer.get_mut()
        {
            start.chain(plain).take(most as u64).read_to_end(buffer)?;
        } else {
            let reader: &mut dyn Read = match self {
                Self::Narrow(reader) => reader,
                Self::Wide(reader) => reader,
            };
            reader.take(most as u64).read_to_end(buffer)?;
        }
        Ok(buffer.len() - length < most)
    }
}

/// How much of `bytes` can be read without what follows: whole lines, or whole characters of a long
/// one.
pub(super) fn complete(bytes: &[u8]) -> &[u8] {
    const LONG_LINE: usize = 1 << 16;
    let lines = memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |last| last + 1);
    let last_character = || bytes.iter().rposition(|byte| byte & 0xC0 != 0x80);
    match bytes.len() - lines {
        ..LONG_LINE if lines > 0 => &bytes[..lines],
        _ => &bytes[..last_character().unwrap_or(0)],
    }
}

/// Fails for the start of a file that is not plain text.
pub(crate) fn require_text(start: &[u8]) -> Result<(), InputFault> {
    let sample = &start[..start.len().min(4096)];
    let is_control = |byte: &&u8| **byte < 9 || (14..26).contains(*byte);
    let controls = sample.iter().filter(is_control).count();
    Err(InputFault::NotText(match start {
        [b'P', b'K', 3, 4, ..] => Binary::Zip,
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Binary::Office,
        [0x1F, 0x8B, ..] => Binary::Gzip,
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Binary::Utf32,
        _ if start.starts_with(b"%PDF-") => Binary::Pdf,
        _ if start.starts_with(b"{\\rtf") => Binary::Rtf,
        _ if controls > 2 && controls * 32 > sample.len() => Binary::Unknown,
        _ => return Ok(()),
    }))
}
