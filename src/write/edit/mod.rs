//! Changes one game of a file and keeps every other byte. It never replays a game.
//!
//! A caller changes a copy of a record and passes it to [`RecordFile::with_game`]. That finds the next
//! `difference`, has `notation` or `structured` patch the text, and reads the result back, until none is left.

mod collection;
mod difference;
mod encoded;
mod file;
mod notation;
mod structured;
#[cfg(test)]
mod tests;

pub(crate) use difference::differs;
pub(crate) use file::{FileRevision, NotRewritable, RecordFile, SideEffect};

use std::ops::Range;

/// New text for a range of the old text.
#[derive(Debug)]
struct Patch {
    range: Range<usize>,
    text: String,
}

impl Patch {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end)
}
