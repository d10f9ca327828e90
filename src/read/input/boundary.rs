//! Finds where a batch can end: at the start of a game, according to the parser itself.

use super::records::{is_only_prose, read_context};
use crate::ccn::diagnostic::{Location, Source};
use crate::ccn::notation::Games;
use crate::ccn::record::{TagKey, TagOverrides};
use crate::ccn::yaml::{self, Syntax};
use crate::read::encoding::{self, Charset};
use std::ops::Range;

pub(super) struct BoundarySearch<'a> {
    /// These start at a game, and have LF line ends.
    pub bytes: &'a [u8],
    pub charset: Option<Charset>,
    pub overrides: &'a TagOverrides,
}

impl BoundarySearch<'_> {
    /// The offset of a game near the end of the bytes. It is never that of the first game.
    pub(super) fn last_boundary(&self, syntax: Option<Syntax>) -> Option<usize> {
        let all = 0..self.bytes.len();
        if let Some(syntax) = syntax {
            let last = |text: String| Some(yaml::documents(&text, syntax).get(1..)?.last()?.start);
            return self.find_in_text(all, last);
        }
        // No comment or signature is open at a game's tags. So it is enough to parse from the last
        // header but one; all the bytes are parsed only if that finds no boundary.
        let earlier = |later: &Range<usize>| self.header_before(later.start);
        let mut headers = std::iter::successors(self.header_before(all.end), earlier).take(5);
        let end = headers.next().map_or(0, |last| last.end);
        let start = headers.find_map(|header| self.game_start_in(header));
        let near_end = start.map(|start| start..end);
        near_end.into_iter().chain([all]).find_map(|range| {
            let is_from_start = range.start == 0;
            self.find_in_text(range, |text| self.last_game_start(text, is_from_start))
        })
    }

    /// Where a game starts in a run of tag lines. A leading tag such as `Result` may belong to the
    /// game above, so then only a `CCN` tag is a sure start.
    fn game_start_in(&self, header: Range<usize>) -> Option<usize> {
        let lines = &self.bytes[header.clone()];
        let name = lines[1..].split(|&byte| byte == b' ').next()?;
        match TagKey::of(&String::from_utf8_lossy(name)).is_about_ending() {
            true => Some(header.start + memchr::memmem::find(lines, b"\n[CCN ")? + 1),
            false => Some(header.start),
        }
    }

    /// The last run of tag lines that ends by `end`.
    fn header_before(&self, end: usize) -> Option<Range<usize>> {
        let bytes = &self.bytes[..end];
        let start_of_line =
            |end: usize| memchr::memrchr(b'\n', &bytes[..end - 1]).map_or(0, |newline| newline + 1);
        let tag_line = |end: usize| {
            let ends_tag = bytes[..end].ends_with(b"\"]\n");
            let start = ends_tag.then(|| start_of_line(end))?;
            (bytes[start] == b'[').then_some(start)
        };
        let mut ends = memchr::memrchr_iter(b']', bytes).map(|at| at + 2);
        let end = ends.find(|&line_end| line_end <= end && tag_line(line_end).is_some())?;
        let start = std::iter::successors(Some(end), |&end| tag_line(end)).last()?;
        Some(start..end)
    }

    /// Decodes a range of the bytes, and turns the offset that `find` gives in that text into an
    /// offset in the bytes.
    fn find_in_text(
        &self,
        range: Range<usize>,
        find: impl Fn(String) -> Option<usize>,
    ) -> Option<usize> {
        let bytes = &self.bytes[range.clone()];
        let decoded = encoding::decode(bytes.to_vec(), self.charset);
        let Some(charset) = decoded.charset else {
            return Some(range.start + find(decoded.text)?);
        };
        let before = &decoded.text[..find(decoded.text.clone())?];
        Some(range.start + charset.offset(bytes, Location::START.after(before.as_bytes())))
    }

    fn last_game_start(&self, text: String, is_from_start: bool) -> Option<usize> {
        let source = Source::whole(text);
        let mut games = Games::new(&source, read_context(self.overrides));
        let mut start = None;
        let mut last = None;
        while let Some(game) = games.next() {
            // Prose with no game under it would belong to the game above.
            last = start.filter(|_| !is_only_prose(&game)).or(last);
            let is_sure = is_from_start || !game.line.is_empty();
            start = games.final_boundary().filter(|_| is_sure);
        }
        last
    }
}
