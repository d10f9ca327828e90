//! Reads an input's bytes, undoing gzip and UTF-16.

use crate::ccn::diagnostic::wording::input::{BinaryFormat, InputFault};
use crate::read::encoding::utf16;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;
use std::io::{self, Chain, Cursor, Read};

/// A reader with its first bytes, which were read to identify it, put back in front.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn first_bytes(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// Decompresses a reader if it holds gzip data.
pub(super) enum Decompressor<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Decompressor<R> {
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

impl<R: Read> Read for Decompressor<R> {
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
pub(super) enum ByteReader<R> {
    AsIs(Peeked<Decompressor<R>>),
    FromUtf16(Box<DecodeReaderBytes<Peeked<Decompressor<R>>, Vec<u8>>>),
}

impl<R: Read> ByteReader<R> {
    pub(super) fn new(reader: R) -> io::Result<Self> {
        let mut reader = Decompressor::new(reader)?;
        let start = first_bytes(&mut reader)?;
        let kept = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
        let whole = Cursor::new(kept.to_vec()).chain(reader);
        Ok(match utf16(&start) {
            None => Self::AsIs(whole),
            encoding => {
                let mut builder = DecodeReaderBytesBuilder::new();
                builder.encoding(encoding).strip_bom(true);
                Self::FromUtf16(Box::new(builder.build(whole)))
            }
        })
    }

    /// Adds up to `most` bytes to `buffer`, and says whether the input has ended.
    pub(super) fn read_more(&mut self, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        // `Decompressor` makes `read_to_end` zero the buffer first, so a plain file bypasses it.
        if let Self::AsIs(outer) = self
            && let (start, Decompressor::Plain(plain)) = outer.get_mut()
        {
            return Ok(start.chain(plain).take(most as u64).read_to_end(buffer)? < most);
        }
        let reader: &mut dyn Read = match self {
            Self::AsIs(reader) => reader,
            Self::FromUtf16(reader) => reader,
        };
        Ok(reader.take(most as u64).read_to_end(buffer)? < most)
    }
}

/// The part of `bytes` that can be decoded without the bytes that follow: whole lines, or whole
/// characters if the last line is very long.
pub(super) fn complete_prefix(bytes: &[u8]) -> &[u8] {
    const LONG_LINE: usize = 1 << 16;
    let lines = memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |last| last + 1);
    let last_character = || bytes.iter().rposition(|byte| byte & 0xC0 != 0x80);
    match bytes.len() - lines {
        ..LONG_LINE if lines > 0 => &bytes[..lines],
        _ => &bytes[..last_character().unwrap_or(0)],
    }
}

/// Fails if the start of a file shows that it is not plain text.
pub(crate) fn require_text(start: &[u8]) -> Result<(), InputFault> {
    let sample = &start[..start.len().min(4096)];
    let is_control = |byte: &&u8| **byte < 9 || (14..26).contains(*byte);
    let controls = sample.iter().filter(is_control).count();
    Err(InputFault::NotText(match start {
        [b'P', b'K', 3, 4, ..] => BinaryFormat::Zip,
        [0xD0, 0xCF, 0x11, 0xE0, ..] => BinaryFormat::Office,
        [0x1F, 0x8B, ..] => BinaryFormat::Gzip,
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => BinaryFormat::Utf32,
        _ if start.starts_with(b"%PDF-") => BinaryFormat::Pdf,
        _ if start.starts_with(b"{\\rtf") => BinaryFormat::Rtf,
        _ if controls > 2 && controls * 32 > sample.len() => BinaryFormat::Unknown,
        _ => return Ok(()),
    }))
}
