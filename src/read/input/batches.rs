//! Cuts an input into batches of whole games.

use super::bare::is_bare_notation;
use super::batch::{Batch, Undecoded};
use super::boundary::BoundarySearch;
use super::bytes::{Bytes, complete, require_text};
use super::mailbag::{Company, LARGEST_THREAD, Mailbag};
use super::sniff::{self, InputKind, START};
use super::texts::Text;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location};
use crate::ccn::record::Overrides;
use crate::ccn::yaml::Syntax;
use crate::read::encoding::{self, Charset};
use std::io::{self, Read};

/// Small enough to stay in a core's cache, and large enough that handing it over costs nothing.
const BATCH: usize = 1 << 18;
pub(crate) const LARGEST_GAME: usize = 32 << 20;

/// What is known about an input from outside it.
#[derive(Clone, Default)]
pub(crate) struct Hints {
    pub overrides: Overrides,
    /// Of text that is not UTF-8.
    pub encoding: Option<Charset>,
    pub as_thread: bool,
}

/// The batches of one input, in order.
pub(crate) struct Batches<R> {
    state: State<R>,
    hints: Hints,
    batch_size: usize,
}

enum State<R> {
    Unopened(R),
    Streaming(Box<Stream<R>>),
    Done,
}

struct Stream<R> {
    /// The bytes by which the input's kind was judged, until they have been used.
    head: io::Cursor<Vec<u8>>,
    /// None once it has ended.
    rest: Option<Bytes<R>>,
    syntax: Option<Syntax>,
    charset: Option<Charset>,
    /// What has been read from the start of a game on, with LF line ends, and where that is.
    pending: Vec<u8>,
    start: Location,
    /// The last byte read was a CR, so an LF after it ends no further line.
    is_after_cr: bool,
}

impl<R: Read> Batches<R> {
    pub(crate) fn new(reader: R, hints: Hints) -> Self {
        Self {
            state: State::Unopened(reader),
            hints,
            batch_size: BATCH,
        }
    }

    #[cfg(test)]
    pub(super) fn with_batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// Whether the last batch has been given.
    pub(crate) fn is_done(&self) -> bool {
        matches!(self.state, State::Done)
    }

    fn open(&mut self, reader: R) -> io::Result<Batch> {
        let (mut bytes, mut raw) = (Bytes::new(reader)?, Vec::with_capacity(START));
        let has_ended = bytes.read_more(&mut raw, START)?;
        if let Err(fault) = require_text(&raw) {
            return Ok(Batch::unreadable(fault));
        }
        let head = if has_ended { &raw } else { complete(&raw) };
        let charset = Charset::if_needed(head, self.hints.encoding);
        let Some(syntax) = self.streams_as(head, charset) else {
            if !has_ended {
                bytes.read_more(&mut raw, LARGEST_THREAD - START + 1)?;
            }
            return Ok(self.whole(raw));
        };
        let stream = Stream {
            head: io::Cursor::new(raw),
            rest: (!has_ended).then_some(bytes),
            syntax,
            charset: charset.or(self.hints.encoding),
            pending: Vec::new(),
            start: Location::START,
            is_after_cr: false,
        };
        self.advance(Box::new(stream), charset.and_then(Charset::note))
    }

    /// The syntax of an input that is records one after another. None if it must be read whole.
    fn streams_as(&self, head: &[u8], charset: Option<Charset>) -> Option<Option<Syntax>> {
        if self.hints.as_thread {
            None
        } else if is_bare_notation(head) {
            Some(None)
        } else {
            let text = encoding::decode(head.to_vec(), charset).text;
            sniff::record_syntax(&text, &self.hints.overrides).ok()
        }
    }

    fn whole(&self, raw: Vec<u8>) -> Batch {
        let (hints, size, kind) = (&self.hints, raw.len(), sniff::kind_of_bytes(&raw));
        let mut mailbag = Mailbag::new(hints.encoding);
        if kind != InputKind::Html || hints.as_thread {
            mailbag.add_bytes(kind, raw, None, Company::Alone);
            return Batch::of_records(mailbag.games(&hints.overrides), size);
        }
        match Text::read(raw, kind, hints.encoding, None) {
            Ok(page) if sniff::is_thread(&page.text, &hints.overrides) => {
                mailbag.add_text(page, None);
                Batch::of_records(mailbag.games(&hints.overrides), size)
            }
            Ok(Text { text, note }) => {
                let undecoded = Undecoded {
                    bytes: text.into_bytes(),
                    start: Location::START,
                    charset: None,
                };
                Batch::of_bytes(undecoded, None, note)
            }
            Err(fault) => Batch::unreadable(fault),
        }
    }

    fn advance(
        &mut self,
        mut stream: Box<Stream<R>>,
        note: Option<Diagnostic>,
    ) -> io::Result<Batch> {
        let cut = loop {
            let held = stream.pending.len();
            if held > LARGEST_GAME {
                let line = stream.start.line;
                return Ok(Batch::unreadable(InputFault::GameTooLarge { line }));
            }
            // Doubling keeps the search for a game's end linear in the game's size.
            if stream.read(self.batch_size.max(held.min(LARGEST_GAME + 1 - held)))? {
                break None;
            }
            let search = BoundarySearch {
                bytes: complete(&stream.pending),
                charset: stream.charset,
                overrides: &self.hints.overrides,
            };
            if let Some(cut) = search.last_boundary(stream.syntax) {
                break Some(cut);
            }
        };
        let rest = cut.map(|cut| stream.pending.split_off(cut));
        let (syntax, undecoded) = (
            stream.syntax,
            Undecoded {
                bytes: std::mem::take(&mut stream.pending),
                start: stream.start,
                charset: stream.charset,
            },
        );
        if let Some(rest) = rest {
            (stream.start, stream.pending) = (undecoded.end(), rest);
            self.state = State::Streaming(stream);
        }
        Ok(Batch::of_bytes(undecoded, syntax, note))
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Done) {
            State::Unopened(reader) => Some(self.open(reader)),
            State::Streaming(stream) => Some(self.advance(stream, None)),
            State::Done => None,
        }
    }
}

impl<R: Read> Stream<R> {
    /// Adds about `amount` bytes to those pending, and says whether the input has ended. Line ends
    /// are settled here rather than on the batch's thread, since the next batch needs their count.
    fn read(&mut self, amount: usize) -> io::Result<bool> {
        let (mut pending, head) = (std::mem::take(&mut self.pending), &mut self.head);
        let held = pending.len();
        pending.reserve_exact(amount);
        let missing = amount - head.take(amount as u64).read_to_end(&mut pending)?;
        let has_ended = match &mut self.rest {
            _ if missing == 0 => false,
            Some(rest) => rest.read_more(&mut pending, missing)?,
            None => true,
        };
        let was_after_cr = std::mem::replace(&mut self.is_after_cr, pending.ends_with(b"\r"));
        if was_after_cr && pending.get(held) == Some(&b'\n') {
            pending.remove(held);
        }
        self.pending = encoding::with_lf(pending);
        Ok(has_ended)
    }
}
