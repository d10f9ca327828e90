//! A record file held whole, so that part of it can be changed and every other byte kept.

use super::{record_syntax, records, require_text};
use crate::diagnostic::{Location, Site, Source};
use crate::encoding::{self, Charset, UTF8_BOM};
use crate::record::{Overrides, Record};
use crate::yaml::{self, Syntax};
use encoding_rs::{Encoding, UTF_16LE};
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
        let utf16 = encoding::utf16(raw);
        let has_mark = Encoding::for_bom(raw).is_some();
        let bytes = match utf16.map(|encoding| encoding.decode_with_bom_removal(raw)) {
            Some((text, false)) => text.into_owned().into_bytes(),
            Some((_, true)) => return Err("damaged UTF-16"),
            None => raw.strip_prefix(UTF8_BOM).unwrap_or(raw).to_vec(),
        };
        require_text(&bytes).map_err(|_| "not plain text")?;
        let text = crate::server::blank_passwords(encoding::decode(bytes.clone(), None).text);
        let syntax = record_syntax(&text, overrides)?;
        Ok(Self {
            bytes,
            utf16,
            has_mark,
            source: Source::whole(text),
            syntax,
        })
    }

    pub(crate) fn records(&self, overrides: &Overrides) -> Vec<Record> {
        records(&self.source, self.syntax, overrides).collect()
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
        let charset = Charset::of(&self.bytes, None);
        let bytes = match charset.encode(&new) {
            Some(new) => [before, &new, after].concat(),
            // The charset lacks a character, and other programs cannot read a file in two encodings.
            None => (charset.decode(before) + &new + &charset.decode(after)).into_bytes(),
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
    fn offset(&self, location: Location) -> usize {
        Charset::of(&self.bytes, None).offset(&self.bytes, location)
    }
}
