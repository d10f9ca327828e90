//! A record file held whole, so that part of it can be changed and every other byte kept.

use super::batches::{Batch, is_thread};
use super::decode::{self, UTF8_BOM};
use super::sniff::{self, Kind};
use crate::diagnostic::{Location, Site, Source};
use crate::mail;
use crate::record::{Overrides, Record};
use crate::yaml::{self, Syntax};
use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};
use std::sync::Arc;

pub(crate) struct Document {
    /// The file's bytes, or their UTF-8 if it is in UTF-16; without a byte-order mark.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
    has_mark: bool,
    pub source: Arc<Source>,
    /// None for notation.
    pub syntax: Option<Syntax>,
}

impl Document {
    /// Fails, with what the file is instead, for anything that cannot be rewritten as its own kind.
    pub(crate) fn new(raw: &[u8], overrides: &Overrides) -> Result<Self, &'static str> {
        let utf16 = decode::utf16(raw);
        let has_mark = Encoding::for_bom(raw).is_some();
        let bytes = match utf16.map(|encoding| encoding.decode_with_bom_removal(raw)) {
            Some((text, false)) => text.into_owned().into_bytes(),
            Some((_, true)) => return Err("damaged UTF-16"),
            None => raw.strip_prefix(UTF8_BOM).unwrap_or(raw).to_vec(),
        };
        decode::require_text(&bytes).map_err(|_| "not plain text")?;
        let text = mail::blank_passwords(decode::text(bytes.clone()));
        let syntax = match sniff::kind(&text) {
            Kind::Structured(syntax) => Some(syntax),
            Kind::Text if is_thread(&text, overrides) => return Err("a thread"),
            Kind::Text => None,
            Kind::Html => return Err("a web page"),
            Kind::Mail | Kind::Mailbox => return Err("mail"),
        };
        Ok(Self {
            bytes,
            utf16,
            has_mark,
            source: Source::whole(text),
            syntax,
        })
    }

    pub(crate) fn records(&self, overrides: &Overrides) -> Vec<Record> {
        Batch::Text(Arc::clone(&self.source), self.syntax)
            .records(overrides)
            .collect()
    }

    /// The change that adds to a game, now `old`, the further turns of `record`.
    pub(crate) fn appending(
        &self,
        game: usize,
        old: &Record,
        record: &Record,
    ) -> Option<(Site, String)> {
        match self.syntax {
            Some(syntax) => yaml::append(
                &self.game_text(game, syntax)?,
                syntax,
                record,
                old.line.len(),
            ),
            None => Some(crate::notation::append(&self.source, old, record)),
        }
    }

    /// The change that takes the last turn of a game away.
    pub(crate) fn removing_last(&self, game: usize, record: &Record) -> Option<(Site, String)> {
        match self.syntax {
            Some(syntax) => yaml::remove_last(&self.game_text(game, syntax)?, syntax),
            None => crate::notation::remove_last(&self.source, record),
        }
    }

    fn game_text(&self, game: usize, syntax: Syntax) -> Option<Site> {
        Some(Site::new(
            &self.source,
            yaml::documents(&self.source.text, syntax)
                .get(game)?
                .clone(),
        ))
    }

    /// The file's bytes with `new` in place of the text at `site`, in the file's own encoding and line ends.
    pub(crate) fn changed(&self, site: &Site, new: &str) -> Vec<u8> {
        let (start, end) = (
            self.offset(site.location()),
            self.offset(self.source.locate(site.span.end as usize)),
        );
        let line_end = match memchr::memchr2(b'\r', b'\n', &self.bytes).map(|at| &self.bytes[at..])
        {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let new = new.replace('\n', line_end);
        let (before, after) = (&self.bytes[..start], &self.bytes[end..]);
        let bytes = match std::str::from_utf8(&self.bytes)
            .err()
            .map(|_| WINDOWS_1252.encode(&new))
        {
            None => [before, new.as_bytes(), after].concat(),
            Some((new, _, false)) => [before, &new, after].concat(),
            // Windows-1252 lacks a character, and other programs cannot read a file in two encodings.
            Some(_) => (decode::lines(before) + &new + &decode::lines(after)).into_bytes(),
        };
        let Some(encoding) = self.utf16 else {
            return [if self.has_mark { UTF8_BOM } else { b"" }, &bytes].concat();
        };
        let text = String::from_utf8_lossy(&bytes);
        let units = self
            .has_mark
            .then_some(0xFEFF)
            .into_iter()
            .chain(text.encode_utf16());
        units
            .flat_map(|unit| {
                if encoding == UTF_16LE {
                    unit.to_le_bytes()
                } else {
                    unit.to_be_bytes()
                }
            })
            .collect()
    }

    /// Where a line and column are in `bytes`.
    fn offset(&self, Location { line, column }: Location) -> usize {
        let end_of = |start: usize| {
            memchr::memchr2(b'\r', b'\n', &self.bytes[start..])
                .map_or(self.bytes.len(), |end| start + end)
        };
        let next_line = |start: usize| {
            (end_of(start)
                + if self.bytes[end_of(start)..].starts_with(b"\r\n") {
                    2
                } else {
                    1
                })
            .min(self.bytes.len())
        };
        let start = (1..line).fold(0, |start, _| next_line(start));
        let bytes = &self.bytes[start..end_of(start)];
        let in_utf8 = |text: &str| {
            text.char_indices()
                .nth(column - 1)
                .map_or(text.len(), |(at, _)| at)
        };
        start + std::str::from_utf8(bytes).map_or((column - 1).min(bytes.len()), in_utf8)
    }
}
