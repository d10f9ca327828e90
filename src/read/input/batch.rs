//! A batch: some whole games of an input, which a worker thread can parse on its own.

use super::records::records;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source};
use crate::ccn::pbem;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::read::encoding::{self, Charset};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Batch {
    /// The games of an input that was read whole, or a record that says why it has none.
    pub parsed: Vec<Record>,
    undecoded: Option<UndecodedGames>,
    source: Option<Arc<Source>>,
    /// None unless it is YAML or JSON.
    pub syntax: Option<Syntax>,
    /// Roughly how many bytes of the input the batch covers.
    pub size: usize,
}

/// Bytes that start at a game and have LF line ends. The worker thread decodes them and blanks their
/// passwords.
pub(super) struct UndecodedGames {
    pub bytes: Vec<u8>,
    pub start: Location,
    /// None if the user named no charset and the input's start was UTF-8.
    pub charset: Option<Charset>,
}

impl UndecodedGames {
    /// Takes away the games from the offset `cut` on.
    pub(super) fn split_off(&mut self, cut: usize) -> Self {
        let bytes = self.bytes.split_off(cut);
        let whole_lines = memchr::memrchr(b'\n', &self.bytes).map_or(0, |last| last + 1);
        let (lines, last_line) = self.bytes.split_at(whole_lines);
        // Only an unfinished last line is decoded, to count its columns.
        let last_line = encoding::decode(last_line.to_vec(), self.charset).text;
        Self {
            bytes,
            start: self.start.after(lines).after(last_line.as_bytes()),
            charset: self.charset,
        }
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

    pub(super) fn of_bytes(undecoded: UndecodedGames, syntax: Option<Syntax>) -> Self {
        Self {
            size: undecoded.bytes.len(),
            undecoded: Some(undecoded),
            syntax,
            ..Self::default()
        }
    }

    /// The games of a page or a link. `charset` is the one that it was decoded from.
    pub(super) fn of_notation(text: String, charset: Option<Charset>) -> Self {
        let games = UndecodedGames {
            bytes: text.into_bytes(),
            start: Location::START,
            charset,
        };
        Self::of_bytes(games, None)
    }

    /// Takes the games out of the batch, parsing them if need be.
    pub(crate) fn records<'a>(
        &'a mut self,
        overrides: &'a TagOverrides,
    ) -> impl Iterator<Item = Record> + 'a {
        let mut note = None;
        let mut passwords = VecDeque::new();
        if let Some(games) = self.undecoded.take() {
            let mut decoded = encoding::decode(games.bytes, games.charset);
            // A guess that holds for the whole input is noted only on its first game.
            let guess = match games.charset {
                Some(charset) => (games.start == Location::START).then_some(charset),
                None => decoded.charset,
            };
            note = guess.and_then(Charset::note);
            let blanked = pbem::blank_passwords(&mut decoded.text);
            let source = self
                .source
                .insert(Source::new(decoded.text, games.start, None));
            passwords.extend(
                blanked
                    .into_iter()
                    .map(|range| InputSpan::new(source, range)),
            );
        }
        let parse = |source| records(source, self.syntax, overrides);
        let unparsed = self.source.iter().flat_map(parse);
        let mut all = self.parsed.drain(..).chain(unparsed).peekable();
        std::iter::from_fn(move || {
            let mut record = all.next()?;
            record.findings.extend(note.take());
            if !passwords.is_empty() {
                let end = all.peek().map_or(u32::MAX, start_of);
                let own = passwords.partition_point(|span| span.bytes.start < end);
                let first = passwords.drain(..own).next();
                record
                    .findings
                    .extend(first.map(|span| InputFault::PasswordBlanked(Some(span)).into()));
            }
            Some(record)
        })
    }
}

/// The offset of the first thing that a record has read.
fn start_of(record: &Record) -> u32 {
    let tags = record.tags.iter().filter_map(|tag| tag.span.as_ref());
    let found = record.findings.iter().filter_map(Diagnostic::span);
    let notes = record.line.notes().first().map(|note| note.span.start);
    let turns = record.line.first().map(|turn| turn.start);
    let starts = tags.chain(found).map(|span| span.bytes.start);
    starts.chain(notes).chain(turns).min().unwrap_or(0)
}
