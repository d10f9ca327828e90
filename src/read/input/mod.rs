//! From bytes of any kind to a stream of records: the kind of input, limits, and batches.
//!
//! `sniff` tells the kind of input. Notation, YAML and JSON are streamed: `batches` cuts them at a
//! `boundary` between games. Mail, chats and threads are read whole, by the `collector`.

mod bare;
mod batch;
mod batches;
mod boundary;
mod bytes;
mod collector;
mod from_mail;
mod plain_text;
mod records;
mod sniff;
#[cfg(test)]
mod tests;

pub(crate) use batch::Batch;
pub(crate) use batches::{Batches, InputSettings};
pub(crate) use bytes::require_text;
pub(crate) use collector::MessageCollector;
pub(crate) use records::records;
pub(crate) use sniff::record_syntax;

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::argument::ArgumentFault;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::record::{Record, TagOverrides};
use std::collections::VecDeque;
use std::io::{self, Read};

/// Reads games one at a time from notation, YAML, JSON, mail, chats, links or forum text, told apart
/// by content. Any of them may be compressed with gzip.
///
/// Notation, YAML and JSON are streamed, so an archive of any size takes little memory. Only a
/// failure of the underlying reader is an `Err`, and ends the iteration. Text that cannot be
/// understood gives a [`Record`] whose replay says why; so does input with no game in it.
///
/// ```
/// let text = "Hi Bo,\n\nMy move: d6-e7\n";
/// for record in sternhalma::Reader::new(text.as_bytes()) {
///     assert_eq!(record?.replay().turns(), 1);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    batches: Batches<R>,
    overrides: TagOverrides,
    ready: VecDeque<Record>,
}

impl<R: Read> Reader<R> {
    /// Reads from `reader`, which needs no buffering.
    pub fn new(reader: R) -> Self {
        Self::with_settings(reader, InputSettings::default())
    }

    pub(crate) fn with_settings(reader: R, settings: InputSettings) -> Self {
        Self {
            overrides: settings.overrides.clone(),
            batches: Batches::new(reader, settings),
            ready: VecDeque::new(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.batches.next()? {
                Ok(mut batch) => self.ready.extend(batch.records(&self.overrides)),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// Reads one game, in any form that a [`Reader`] takes. Its turns need not be legal.
///
/// It fails if the text holds no game or several, or if some of it cannot be read.
///
/// ```
/// let record: sternhalma::Record = "1. R: d6-e7 G: n12-m11".parse()?;
/// assert_eq!(record.replay().turns(), 2);
/// assert_eq!("Hello".parse::<sternhalma::Record>().unwrap_err().code(), "no-game");
/// # Ok::<(), sternhalma::Diagnostic>(())
/// ```
impl std::str::FromStr for Record {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let mut games = Reader::new(text.as_bytes());
        let first = games.next().ok_or(InputFault::NoGame { left_out: 0 })?;
        let record = first.map_err(|error| InputFault::Unreadable(error.to_string()))?;
        record.check_readable()?;
        games
            .next()
            .map_or(Ok(record), |_| Err(ArgumentFault::SeveralGames.into()))
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
