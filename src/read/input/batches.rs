//! Cuts an input into batches of whole games.

use super::bare::is_bare_notation;
use super::batch::{Batch, UndecodedGames};
use super::boundary::BoundarySearch;
use super::bytes::{ByteReader, complete_prefix, require_text};
use super::collector::{LARGEST_THREAD, MessageCollector};
use super::plain_text::{self, PlainText};
use super::sniff::{self, InputKind, SNIFF_SIZE};
use crate::ccn::diagnostic::Location;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::link;
use crate::ccn::record::{LARGEST_GAME, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::read::correspondence::html;
use crate::read::correspondence::thread::OverrulingRecords;
use crate::read::encoding::{self, Charset};
use std::io::{self, Read};
use std::sync::Arc;

/// Small enough to stay in a core's cache, and large enough that passing it to a thread is cheap.
const BATCH_SIZE: usize = 1 << 18;

/// The user's options for reading an input.
#[derive(Clone, Default)]
pub(crate) struct InputSettings {
    pub overrides: TagOverrides,
    /// For text that is not UTF-8.
    pub encoding: Option<Charset>,
    pub as_thread: bool,
    /// Without the folder.
    pub file_name: String,
    pub records: Arc<OverrulingRecords>,
}

/// The batches of one input, in order.
pub(crate) struct Batches<R> {
    state: ReadState<R>,
    pub settings: InputSettings,
    pub(super) batch_size: usize,
}

enum ReadState<R> {
    Unopened(R),
    NotText(InputFault),
    /// The first bytes of an input that is read whole, and the reader of any others.
    Whole(Vec<u8>, Option<ByteReader<R>>),
    Streaming(Box<GameStream<R>>),
    Done,
}

/// An input that is a sequence of records, and can be cut between any two.
struct GameStream<R> {
    /// The first bytes, which were read ahead to tell the kind of input.
    head: io::Cursor<Vec<u8>>,
    /// None if the input ended within `head`.
    rest: Option<ByteReader<R>>,
    syntax: Option<Syntax>,
    /// What is in no batch yet.
    pending: UndecodedGames,
    /// The last byte read was a CR, so an LF after it ends no further line.
    is_after_cr: bool,
}

impl<R: Read> Batches<R> {
    pub(crate) fn new(reader: R, settings: InputSettings) -> Self {
        Self {
            state: ReadState::Unopened(reader),
            settings,
            batch_size: BATCH_SIZE,
        }
    }

    /// Whether the last batch has been given.
    pub(crate) fn is_done(&self) -> bool {
        matches!(self.state, ReadState::Done)
    }

    /// Whether the input is read whole, as mail is, and not streamed. It reads only the input's start.
    pub(crate) fn is_read_whole(&mut self) -> io::Result<bool> {
        self.state = match std::mem::replace(&mut self.state, ReadState::Done) {
            ReadState::Unopened(reader) => self.open(reader)?,
            opened => opened,
        };
        Ok(matches!(self.state, ReadState::Whole(..)))
    }

    fn open(&self, reader: R) -> io::Result<ReadState<R>> {
        let mut bytes = ByteReader::new(reader)?;
        let mut raw = Vec::with_capacity(SNIFF_SIZE);
        let has_ended = bytes.read_more(&mut raw, SNIFF_SIZE)?;
        if let Err(fault) = require_text(&raw) {
            return Ok(ReadState::NotText(fault));
        }
        let head = match has_ended {
            true => &raw,
            false => complete_prefix(&raw),
        };
        let charset = Charset::if_needed(head, self.settings.encoding);
        let rest = (!has_ended).then_some(bytes);
        let Some(syntax) = self.streamable_syntax(head, charset) else {
            return Ok(ReadState::Whole(raw, rest));
        };
        let stream = GameStream {
            head: io::Cursor::new(raw),
            rest,
            syntax,
            pending: UndecodedGames {
                bytes: Vec::new(),
                start: Location::START,
                charset: charset.or(self.settings.encoding),
            },
            is_after_cr: false,
        };
        Ok(ReadState::Streaming(Box::new(stream)))
    }

    /// None if the input must be read whole, and `Some(None)` for notation.
    fn streamable_syntax(&self, head: &[u8], charset: Option<Charset>) -> Option<Option<Syntax>> {
        if self.settings.as_thread {
            None
        } else if is_bare_notation(head) {
            Some(None)
        } else {
            let text = encoding::decode(head.to_vec(), charset).text;
            sniff::record_syntax(&text, &self.settings.overrides).ok()
        }
    }

    fn read_whole(&self, raw: Vec<u8>) -> Batch {
        let settings = &self.settings;
        let size = raw.len();
        let text = str::from_utf8(&raw).ok().filter(|_| !settings.as_thread);
        if let Some(record) = text.and_then(link::lone_link) {
            return record.map_or_else(Batch::unreadable, |text| Batch::of_notation(text, None));
        }
        let kind = sniff::kind_of_bytes(&raw);
        let mut collector = MessageCollector::new(settings.encoding);
        if kind != InputKind::Html || settings.as_thread {
            collector.add_bytes(kind, raw, None, None);
        } else {
            let html = match plain_text::decode_page(raw, settings.encoding) {
                Ok(html) => html,
                Err(fault) => return Batch::unreadable(fault),
            };
            let page = html::page_to_text(&html.text, false);
            if page.is_published || sniff::is_page_of_records(&page.text, &settings.overrides) {
                return Batch::of_notation(page.text, html.charset);
            }
            collector.add_text(PlainText::of_page(html), None);
        }
        Batch::of_records(collector.games(settings), size)
    }

    fn next_batch(&mut self, mut stream: Box<GameStream<R>>) -> io::Result<Batch> {
        let syntax = stream.syntax;
        loop {
            let held = stream.pending.bytes.len();
            if held > LARGEST_GAME {
                let line = stream.pending.start.line;
                return Ok(Batch::unreadable(InputFault::GameTooLarge { line }));
            }
            // Doubling keeps the search for a game's end linear in the game's size.
            if stream.read(self.batch_size.max(held.min(LARGEST_GAME + 1 - held)))? {
                return Ok(Batch::of_bytes(stream.pending, syntax));
            }
            let search = BoundarySearch {
                bytes: complete_prefix(&stream.pending.bytes),
                charset: stream.pending.charset,
                overrides: &self.settings.overrides,
            };
            if let Some(cut) = search.last_boundary(syntax) {
                let rest = stream.pending.split_off(cut);
                let games = std::mem::replace(&mut stream.pending, rest);
                self.state = ReadState::Streaming(stream);
                return Ok(Batch::of_bytes(games, syntax));
            }
        }
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.is_read_whole() {
            return Some(Err(error));
        }
        match std::mem::replace(&mut self.state, ReadState::Done) {
            ReadState::NotText(fault) => Some(Ok(Batch::unreadable(fault))),
            ReadState::Whole(mut raw, rest) => {
                let read_rest = |mut rest: ByteReader<R>| {
                    rest.read_more(&mut raw, LARGEST_THREAD - SNIFF_SIZE + 1)
                };
                Some(
                    rest.map(read_rest)
                        .transpose()
                        .map(|_| self.read_whole(raw)),
                )
            }
            ReadState::Streaming(stream) => Some(self.next_batch(stream)),
            ReadState::Unopened(_) | ReadState::Done => None,
        }
    }
}

impl<R: Read> GameStream<R> {
    /// Adds about `amount` bytes to those pending, and says whether the input has ended. Line ends
    /// are converted here, not on a worker thread, since the next batch needs the line count.
    fn read(&mut self, amount: usize) -> io::Result<bool> {
        let mut pending = std::mem::take(&mut self.pending.bytes);
        let head = &mut self.head;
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
        self.pending.bytes = encoding::with_lf(pending);
        Ok(has_ended)
    }
}
