//! A batch: some whole games of an input, which a worker thread can parse on its own.

use super::records::records;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::pbem;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::read::encoding::{self, Charset, DecodedText};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Batch {
    /// The games of an input that was read whole, or a record that says why it has none.
    parsed: Vec<Record>,
    undecoded: Option<UndecodedGames>,
    source: Option<Arc<Source>>,
    syntax: Option<Syntax>,
    size: usize,
    /// Says which encoding was guessed. The first game gets it.
    note: Option<Diagnostic>,
}

/// The bytes of a batch. The worker thread decodes them and blanks their passwords.
pub(super) struct UndecodedGames {
    pub bytes: Vec<u8>,
    pub start: Location,
    /// None if the user named no charset and the input's start was UTF-8.
    pub charset: Option<Charset>,
}

impl UndecodedGames {
    /// Where the next batch starts. Only an unfinished last line is decoded, to count its columns.
    pub(super) fn end(&self) -> Location {
        let whole_lines = memchr::memrchr(b'\n', &self.bytes).map_or(0, |last| last + 1);
        let (lines, last_line) = self.bytes.split_at(whole_lines);
        let last_line = encoding::decode(last_line.to_vec(), self.charset).text;
        self.start.after(lines).after(last_line.as_bytes())
    }
}

impl Batch {
    pub(crate) fn of_records(parsed: Vec<Record>, size: usize) -> Self {
        Self {
            parsed,
            size,
            ..Self::default()
        }
    }

    pub(super) fn unreadable(why: impl Into<Diagnostic>) -> Self {
        Self::of_records(vec![Record::unreadable(why.into())], 0)
    }

    pub(super) fn of_bytes(
        undecoded: UndecodedGames,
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

    /// Roughly how many bytes of the input the batch covers.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Takes the games out of the batch, parsing them if need be.
    pub(crate) fn records<'a>(
        &'a mut self,
        overrides: &'a TagOverrides,
    ) -> impl Iterator<Item = Record> + 'a {
        if let Some(games) = self.undecoded.take() {
            let DecodedText { text, charset } = encoding::decode(games.bytes, games.charset);
            if games.charset.is_none() && self.note.is_none() {
                self.note = charset.and_then(Charset::note);
            }
            self.source = Some(Source::new(pbem::blank_passwords(text), games.start, None));
        }
        let syntax = self.syntax;
        let mut note = self.note.take();
        let unparsed = self
            .source
            .iter()
            .flat_map(move |source| records(source, syntax, overrides));
        self.parsed
            .drain(..)
            .chain(unparsed)
            .map(move |mut record| {
                if let Some(note) = note.take() {
                    record.findings.push(note);
                }
                record
            })
    }
}
