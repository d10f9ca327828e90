//! Input text, and locations and spans in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The location at the end of `text`, if `text` starts here.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count(),
                column: characters(&text[last..]),
            },
            None => Self {
                line: self.line,
                column: self.column + characters(text),
            },
        }
    }
}

const CHECKPOINT_BYTES: usize = 4096;

/// Decoded text with LF line ends: some games of a file, or a part of a message.
pub(crate) struct Source {
    pub text: String,
    start: Location,
    /// In a thread, the message that the text is from.
    pub origin: Option<Arc<str>>,
    /// The location after every `CHECKPOINT_BYTES`, so that a lookup never scans the whole text.
    checkpoints: OnceLock<Vec<Location>>,
}

impl Source {
    pub(crate) fn new(text: String, start: Location, origin: Option<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            text,
            start,
            origin,
            checkpoints: OnceLock::new(),
        })
    }

    pub(crate) fn whole(text: impl Into<String>) -> Arc<Self> {
        Self::new(text.into(), Location::START, None)
    }

    pub(crate) fn locate(&self, offset: usize) -> Location {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let later = bytes
                .chunks(CHECKPOINT_BYTES)
                .scan(self.start, |here, chunk| {
                    *here = here.after(chunk);
                    Some(*here)
                });
            std::iter::once(self.start).chain(later).collect()
        });
        let offset = offset.min(bytes.len());
        let nearest = offset / CHECKPOINT_BYTES;
        checkpoints[nearest].after(&bytes[nearest * CHECKPOINT_BYTES..offset])
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.text.len();
        write!(f, "Source({bytes} bytes from line {})", self.start.line)
    }
}

/// A range of bytes in a [`Source`]. The input limits keep sources far below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}

/// A span together with its source.
#[derive(Clone, Debug)]
pub(crate) struct InputSpan {
    pub source: Arc<Source>,
    pub bytes: Span,
}

impl InputSpan {
    pub(crate) fn new(source: &Arc<Source>, span: impl Into<Span>) -> Self {
        Self {
            source: Arc::clone(source),
            bytes: span.into(),
        }
    }

    pub(crate) fn whole(source: Arc<Source>) -> Self {
        Self::new(&source, 0..source.text.len())
    }

    pub(crate) fn text(&self) -> &str {
        self.source.text.get(self.bytes.range()).unwrap_or_default()
    }

    pub(crate) fn location(&self) -> Location {
        self.source.locate(self.bytes.start as usize)
    }

    /// A part of this span, by offsets from its start.
    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        let start = self.bytes.start as usize;
        Self::new(&self.source, start + range.start..start + range.end)
    }

    /// Narrows the span to the first whole-word match of `word`, in any case. Without a match the span is unchanged.
    pub(crate) fn word(&self, word: &str) -> Self {
        let text = self.text().to_ascii_lowercase();
        let is_whole_word = |&(start, found): &(usize, &str)| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + found.len()..].starts_with(char::is_alphanumeric)
        };
        let word = word.to_ascii_lowercase();
        match text.match_indices(&word).find(is_whole_word) {
            Some((start, _)) if !word.is_empty() => self.part(start..start + word.len()),
            _ => self.clone(),
        }
    }
}
