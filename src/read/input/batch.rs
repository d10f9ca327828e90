//! Some whole games of an input, which any thread can read.

use super::records::records;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::pbem;
use crate::ccn::record::{Overrides, Record};
use crate::ccn::yaml::Syntax;
use crate::read::encoding::{self, Charset, Decoded};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Batch {
    /// Games that had to be read all at once, or the reason why none could be.
    read: Vec<Record>,
    undecoded: Option<Undecoded>,
    source: Option<Arc<Source>>,
    syntax: Option<Syntax>,
    size: usize,
    /// For the first game: which encoding was guessed.
    note: Option<Diagnostic>,
}

/// Decoding and blanking wait for the thread that reads the games.
pub(super) struct Undecoded {
    pub bytes: Vec<u8>,
    pub start: Location,
    /// None if all that came before was UTF-8.
    pub charset: Option<Charset>,
}

impl Undecoded {
    /// Where the next batch starts. Only a line that the two share need be decoded for its columns.
    pub(super) fn end(&self) -> Location {
        let whole_lines = memchr::memrchr(b'\n', &self.bytes).map_or(0, |last| last + 1);
        let (lines, shared) = self.bytes.split_at(whole_lines);
        let shared = encoding::decode(shared.to_vec(), self.charset).text;
        self.start.after(lines).after(shared.as_bytes())
    }
}

impl Batch {
    pub(crate) fn of_records(read: Vec<Record>, size: usize) -> Self {
        Self {
            read,
            size,
            ..Self::default()
        }
    }

    pub(super) fn unreadable(why: impl Into<Diagnostic>) -> Self {
        Self::of_records(vec![Record::unreadable(why.into())], 0)
    }

    pub(super) fn of_bytes(
        undecoded: Undecoded,
        syntax: Option<Syntax>,
        note: Option<Diagnostic>,
    ) -> Self {
        Self {
            size: undecoded.bytes.len(),
            undecoded: Some(undecoded),
            syntax,
            note,
            ..Self::default()
        }
    }

    /// None unless it is YAML or JSON.
    pub(crate) fn syntax(&self) -> Option<Syntax> {
        self.syntax
    }

    /// About how many bytes of the input it stands for.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Takes the games out.
    pub(crate) fn records<'a>(
        &'a mut self,
        overrides: &'a Overrides,
    ) -> impl Iterator<Item = Record> + 'a {
        if let Some(Undecoded {
            bytes,
            start,
            charset: known,
        }) = self.undecoded.take()
        {
            let Decoded { text, charset } = encoding::decode(bytes, known);
            if known.is_none() && self.note.is_none() {
                self.note = charset.and_then(Charset::note);
            }
            self.source = Some(Source::new(pbem::blank_passwords(text), start, None));
        }
        let (syntax, mut note) = (self.syntax, self.note.take());
        let parsed = self
            .source
            .iter()
            .flat_map(move |source| records(source, syntax, overrides));
        self.read.drain(..).chain(parsed).map(move |mut record| {
            if let Some(note) = note.take() {
                record.findings.push(note);
            }
            record
        })
    }
}
