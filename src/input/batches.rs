//! Cuts an input into batches of whole games, which can be read on different threads.

use super::decode::{self, Bytes};
use super::messages::{self, LARGEST_THREAD};
use super::sniff::{self, Kind};
use crate::diagnostic::{Code, Diagnostic, Location, Site, Source};
use crate::mail;
use crate::message::Message;
use crate::notation::{Context, Games};
use crate::record::{NoteKind, Overrides, Record};
use crate::replay::bind_aliases;
use crate::thread;
use crate::yaml::{self, Syntax};
use std::io::{self, Read};
use std::sync::Arc;

/// The kind of an input is judged from this many bytes at its start.
const START: usize = 1 << 20;
/// Small enough to stay in a core's cache, and large enough that handing it over costs nothing.
const BATCH: usize = 1 << 18;
const LARGEST_GAME: usize = 32 << 20;

pub(crate) enum Batch {
    /// Whole games, in notation unless a syntax is given.
    Text(Arc<Source>, Option<Syntax>),
    /// Games that had to be read all at once, or the reason why none could be.
    Read(Vec<Record>),
}

impl Batch {
    /// None unless it is YAML or JSON.
    pub(crate) fn syntax(&self) -> Option<Syntax> {
        if let Self::Text(_, syntax) = self {
            *syntax
        } else {
            None
        }
    }

    /// About how many bytes of the input it stands for.
    pub(crate) fn size(&self) -> usize {
        if let Self::Text(source, _) = self {
            source.text.len()
        } else {
            0
        }
    }

    pub(crate) fn records<'a>(
        &'a mut self,
        overrides: &'a Overrides,
    ) -> Box<dyn Iterator<Item = Record> + 'a> {
        let records: Box<dyn Iterator<Item = Record>> = match self {
            Self::Read(records) => return Box::new(records.drain(..)),
            Self::Text(source, None) => Box::new(notation_games(source, overrides)),
            Self::Text(source, Some(syntax)) => {
                let documents = yaml::documents(&source.text, *syntax).into_iter();
                Box::new(documents.map(|range| yaml::read(Site::new(source, range), *syntax)))
            }
        };
        Box::new(records.map(|mut record| {
            if require_game(&mut record) {
                record.tags.apply(overrides);
                bind_aliases(&mut record);
            }
            record
        }))
    }
}

/// Gives a record with no game in it the error that says so.
pub(super) fn require_game(record: &mut Record) -> bool {
    if !record.holds_game() && !record.findings.has_errors() {
        let error = Diagnostic::new(Code::NoGame, "there is no game here: no move and no tag");
        record.findings.push(error.advise(
            "a record is a list of moves such as `1. R: d6-e7`, each at the start of a line",
        ));
    }
    record.holds_game()
}

fn context(overrides: &Overrides) -> Context<'static> {
    Context {
        coords: overrides.coords,
        ..Context::default()
    }
}

/// The games of a text. A title with no game under it stays with the game above.
fn notation_games<'a>(
    source: &'a Arc<Source>,
    overrides: &Overrides,
) -> impl Iterator<Item = Record> + use<'a> {
    let mut games = Games::new(source, context(overrides)).peekable();
    std::iter::from_fn(move || {
        let mut record = games.next()?;
        if let Some(mut rest) =
            games.next_if(|next| !next.holds_game() && !next.findings.has_errors())
        {
            for note in rest.line.take_notes(0) {
                record.line.note(note.kind, note.text, note.span);
            }
            record.findings.append(rest.findings);
        }
        Some(record)
    })
}

/// The batches of one input, in order.
pub(crate) struct Batches<R> {
    state: State<R>,
    overrides: Overrides,
    force_thread: bool,
}

enum State<R> {
    Unopened(R),
    Streaming(Box<Stream<R>>),
    Done,
}

struct Stream<R> {
    bytes: Bytes<R>,
    ended: bool,
    syntax: Option<Syntax>,
    /// Bytes of a line that is not yet whole.
    undecoded: Vec<u8>,
    /// Text from the start of a game on, and where it starts.
    text: String,
    start: Location,
}

impl<R: Read> Batches<R> {
    pub(crate) fn new(reader: R, overrides: Overrides, force_thread: bool) -> Self {
        Self {
            state: State::Unopened(reader),
            overrides,
            force_thread,
        }
    }

    /// Whether the last batch has been given.
    pub(crate) fn is_done(&self) -> bool {
        matches!(self.state, State::Done)
    }

    fn open(&mut self, reader: R) -> io::Result<Batch> {
        let (mut bytes, mut raw) = (Bytes::new(reader)?, Vec::new());
        let mut ended = bytes.read_more(&mut raw, START)?;
        if let Err(error) = decode::require_text(&raw) {
            return Ok(Batch::Read(vec![Record::unreadable(error)]));
        }
        let whole = if ended {
            raw.len()
        } else {
            decode::complete(&raw)
        };
        let text = decode::text(raw[..whole].to_vec());
        let syntax = match sniff::kind(&text) {
            Kind::Structured(syntax) => Some(Some(syntax)),
            Kind::Text if !is_thread(&text, &self.overrides) => Some(None),
            _ => None,
        };
        if let Some(syntax) = syntax.filter(|_| !self.force_thread) {
            return self.advance(Stream {
                bytes,
                ended,
                syntax,
                undecoded: raw.split_off(whole),
                text,
                start: Location::START,
            });
        }
        drop(text);
        ended = ended || bytes.read_more(&mut raw, LARGEST_THREAD - START + 1)?;
        Ok(match messages::read(raw, ended, None) {
            Ok(messages::Read::Page(text))
                if !self.force_thread && !is_thread(&text, &self.overrides) =>
            {
                Batch::Text(Source::whole(text), None)
            }
            Ok(read) => Batch::Read(messages::games(read.into_messages(None), &self.overrides)),
            Err(error) => Batch::Read(vec![Record::unreadable(error)]),
        })
    }

    fn advance(&mut self, mut stream: Stream<R>) -> io::Result<Batch> {
        let mut cut = None;
        while !stream.ended && cut.is_none() {
            if stream.text.len() > LARGEST_GAME {
                let error = Diagnostic::new(
                    Code::TooLarge,
                    format!(
                        "from line {} on, more than 32 MiB pass without another game",
                        stream.start.line
                    ),
                );
                return Ok(Batch::Read(vec![Record::unreadable(error.advise(
                    "one game may take 32 MiB; the rest of this input was not read",
                ))]));
            }
            // Doubling keeps the search for a game's end linear in the game's size.
            stream.read(BATCH.max(stream.text.len().min(LARGEST_GAME + 1 - stream.text.len())))?;
            cut = if stream.ended {
                None
            } else {
                stream.last_boundary(&self.overrides)
            };
        }
        let rest = cut.map(|cut| stream.text.split_off(cut));
        let text = mail::blank_passwords(std::mem::take(&mut stream.text));
        let (start, syntax) = (stream.start, stream.syntax);
        if let Some(rest) = rest {
            self.state = State::Streaming(Box::new(Stream {
                start: start.after(text.as_bytes()),
                text: rest,
                ..stream
            }));
        }
        Ok(Batch::Text(Source::new(text, start, None), syntax))
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Done) {
            State::Unopened(reader) => Some(self.open(reader)),
            State::Streaming(stream) => Some(self.advance(*stream)),
            State::Done => None,
        }
    }
}

impl<R: Read> Stream<R> {
    fn read(&mut self, amount: usize) -> io::Result<()> {
        let mut raw = std::mem::take(&mut self.undecoded);
        raw.reserve(amount);
        self.ended = self.bytes.read_more(&mut raw, amount)?;
        if !self.ended {
            self.undecoded = raw.split_off(decode::complete(&raw));
        }
        self.text.push_str(&decode::text(raw));
        Ok(())
    }

    /// The start of a game near the end of the text, as the parser itself finds it.
    fn last_boundary(&self, overrides: &Overrides) -> Option<usize> {
        let text = &self.text;
        if let Some(syntax) = self.syntax {
            return yaml::documents(text, syntax)
                .iter()
                .skip(1)
                .next_back()
                .map(|last| last.start);
        }
        // At a tag line no comment or signature is open, so parsing may begin there; failing that, at the start.
        let tag_line =
            |end: usize| memchr::memmem::rfind(&text.as_bytes()[..end], b"\"]\n").map(|at| at + 3);
        let after_header = tag_line(text.len()).and_then(|last| {
            let header = text[..last]
                .rsplit('\n')
                .skip(1)
                .take_while(|line| line.starts_with('['))
                .map(|line| line.len() + 1)
                .sum::<usize>();
            let above = tag_line(last - header)?;
            let line = text[..above - 1].rfind('\n').map_or(0, |end| end + 1);
            text[line..].starts_with('[').then_some(line)
        });
        let search = |from: usize| {
            let source = Source::whole(&text[from..]);
            let (mut games, mut boundary) = (Games::new(&source, context(overrides)), None);
            while let Some(game) = games.next() {
                let is_sure = from == 0 || !game.line.is_empty();
                boundary = games.settled_boundary().filter(|_| is_sure).or(boundary);
            }
            boundary.map(|at| from + at)
        };
        after_header.and_then(search).or_else(|| search(0))
    }
}

/// Whether a text has a quote that holds a move or a tag, or commands for several boards. Quote marks inside comments do not count.
pub(super) fn is_thread(text: &str, overrides: &Overrides) -> bool {
    if mail::names_several_boards(text) {
        return true;
    }
    let has_prose = |record: Record| {
        record
            .line
            .notes()
            .iter()
            .any(|note| note.kind == NoteKind::Prose)
    };
    let quotes_a_game = |message: Message| {
        !message.faults.is_empty() || thread::quotes_a_game(&message, context(overrides))
    };
    Games::new(&Source::whole(text), context(overrides)).any(has_prose)
        && quotes_a_game(Message::pasted(text, None))
}
