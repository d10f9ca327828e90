//! Splits a text into passages at the edges of its quotes: `>`, `[quote]`, and the heading of an
//! earlier message.

use super::heading::{self, Heading, HeadingMatch, HeadingShape};
use super::quote_marks::{self, unquote};
use super::{Author, Passage, Section};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::link::has_path_or_link;
use crate::ccn::notation::after_tag_or_comment;
use crate::ccn::parsers::bbcode::BbCodeTag;
use crate::text::shorten;
use std::sync::Arc;

const MAX_DEPTH: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum QuoteKind {
    Angle,
    /// Between `[quote]` and `[/quote]`, or what a browser makes of those when text is copied.
    BbCode,
    /// An earlier message under a heading. It runs to the end of the quote round it.
    Trailing,
}

/// One quote that is open.
struct OpenQuote {
    kind: QuoteKind,
    /// A line with less indent than this ends the level.
    indent: usize,
    author: Arc<Author>,
    origin: Option<Arc<str>>,
    /// The heading of the innermost `Trailing` level, which may be this one.
    heading: Option<Heading>,
}

struct QuoteSplitter<'a> {
    passages: Vec<Passage>,
    open_quotes: Vec<OpenQuote>,
    /// How many levels there are of each kind.
    counts: [usize; 3],
    text: String,
    start: Location,
    origin: Option<Arc<str>>,
    author: &'a Arc<Author>,
    /// The author that an attribution just above gives for the next marked quote.
    attributed_author: Option<Author>,
    /// Whether no text has followed the last heading, so that a further heading continues it.
    after_heading: bool,
    /// Whether `Ana wrote:` begins an older message. It does if the text above the first such line has
    /// a move.
    is_reply: Option<bool>,
    /// The last line of the comment that is open, if one is.
    comment_end: usize,
    has_headings: bool,
}

/// The passages of a text, from the top. Quote marks become spaces, so that columns stay correct.
/// Without `has_headings`, only marks set off a quote.
pub(super) fn split(
    text: &str,
    start: Location,
    origin: Option<Arc<str>>,
    author: &Arc<Author>,
    has_headings: bool,
) -> Result<Vec<Passage>, Diagnostic> {
    let mut splitter = QuoteSplitter {
        passages: Vec::new(),
        open_quotes: Vec::new(),
        counts: [0; 3],
        text: String::new(),
        start,
        origin,
        author,
        attributed_author: None,
        after_heading: false,
        is_reply: None,
        comment_end: 0,
        has_headings,
    };
    let mut lines = text.split('\n');
    let mut here = start;
    while let Some(line) = lines.next() {
        let taken = splitter.read_line(line, here, &lines);
        lines.by_ref().take(taken - 1).for_each(drop);
        if splitter.open_quotes.len() > MAX_DEPTH {
            return Err(ThreadFault::QuotesTooDeep { line: here.line }.into());
        }
        here = line_start(here.line + taken);
    }
    splitter.end_passage(Location::START);
    Ok(splitter.passages)
}

type LineIter<'a> = std::str::Split<'a, char>;

fn line_start(line: usize) -> Location {
    Location { line, column: 1 }
}

impl QuoteSplitter<'_> {
    /// Reads a line, or the heading that starts at it. Returns the number of lines read.
    fn read_line<'l>(&mut self, line: &'l str, here: Location, below: &LineIter<'l>) -> usize {
        let (depth, content) = unquote(line);
        // A blank line is no edge: mail programs leave the marks off it.
        if content.trim().is_empty() {
            self.add_line(line, here);
            return 1;
        }
        let is_in_comment = here.line <= self.comment_end;
        if is_in_comment && depth > self.counts[QuoteKind::Angle as usize] {
            self.add_content(line, here);
            return 1;
        }
        self.set_angle_depth(depth.min(MAX_DEPTH + 1), here);
        let indent = quote_marks::indent(content);
        self.close_to_indent(indent, here);
        if let Some(lines) = quote_marks::lines_to_comment_end(content, below.clone()) {
            self.comment_end = here.line + lines;
        }
        if is_in_comment || !self.has_headings {
            self.add_line(line, here);
            return 1;
        }
        // The first line with text after the next `skip` lines, unless it opens a quote of its own.
        let unmarked = |skip: usize| {
            let mut near = below.clone().skip(skip).take(4).map(unquote);
            let (marks, next) = near.find(|next| !next.1.trim().is_empty())?;
            let has_tag = BbCodeTag::quote(next.trim_start().as_bytes()).is_some();
            (marks <= depth && !has_tag).then_some(next)
        };
        let is_indented_quote = indent > 2
            && content.contains(" wrote:")
            && unmarked(0).is_some_and(|next| quote_marks::indent(next) >= indent);
        let opens_expandable = quote_marks::opens_expandable(content, below.clone());
        let relative = |(marks, content): (usize, _)| (marks as isize - depth as isize, content);
        let has_quote_tag = || quote_marks::has_quote_tag(content);
        let found = heading::find(content, below.clone().map(unquote).map(relative));
        let found = found.filter(|_| !has_quote_tag());
        let is_addressed = matches!(&found, Some(found) if found.author.id.is_some());
        let next_line = line_start(here.line + 1);
        if opens_expandable || (is_indented_quote && !is_addressed) {
            self.add_line(line, here);
            self.end_passage(next_line);
            let level = self.open(QuoteKind::BbCode, Author::named_in(content), None);
            level.indent = if opens_expandable { 0 } else { indent };
        } else if quote_marks::is_expander(content) && self.counts[QuoteKind::BbCode as usize] > 0 {
            self.add_line(line, here);
            self.end_passage(next_line);
            self.close(QuoteKind::BbCode);
        } else if let Some(found) = found {
            let lines = std::iter::once(line).chain(below.clone());
            let taken = found.lines;
            let trails = unmarked(found.lines - 1).is_some();
            self.take_heading(found, lines.take(taken), here, trails);
            return taken;
        } else if let Some(found) = heading::bare_attribution(content)
            && !has_quote_tag()
        {
            let trails = unmarked(0).is_some()
                && *self
                    .is_reply
                    .get_or_insert_with(|| has_path_or_link(&self.text));
            self.take_heading(found, std::iter::once(line), here, trails);
            return 1;
        } else {
            self.add_line(line, here);
            self.attributed_author = None;
        }
        self.after_heading = false;
        1
    }

    /// With `trails`, the text under the heading has no quote marks of its own.
    fn take_heading<'l>(
        &mut self,
        found: HeadingMatch<'_>,
        lines: impl Iterator<Item = &'l str>,
        here: Location,
        trails: bool,
    ) {
        let below = line_start(here.line + found.lines);
        // The lines of a header block are left out, since they would be read as tags.
        if found.shape != HeadingShape::Block {
            let numbered = (here.line..).zip(lines);
            numbered.for_each(|(number, line)| self.add_line(line, line_start(number)));
        }
        if found.shape == HeadingShape::Attribution && !trails {
            self.attributed_author = Some(found.author);
            return;
        }
        self.end_passage(below);
        let mut heading = found.heading;
        let mut author = found.author;
        // A ruled line and the block under it head one message.
        let is_trailing =
            |level: &mut OpenQuote| level.kind == QuoteKind::Trailing && self.after_heading;
        if let Some(above) = self.open_quotes.pop_if(is_trailing) {
            self.counts[QuoteKind::Trailing as usize] -= 1;
            heading = above.heading.map_or(heading, |first| first.merge(heading));
            if !author.is_known() {
                author = Arc::unwrap_or_clone(above.author);
            }
        }
        self.open(QuoteKind::Trailing, author, found.date).heading = Some(heading);
        self.after_heading = true;
        self.attributed_author = None;
        if let Some((offset, subject)) = found.subject {
            self.start = line_start(here.line + offset);
            self.push_passage(subject.to_owned(), Section::Subject);
            self.start = below;
        }
    }

    /// Ends the current passage; the next one starts at `next`.
    fn end_passage(&mut self, next: Location) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.push_passage(text, Section::Body);
        }
        self.start = next;
    }

    fn push_passage(&mut self, text: String, section: Section) {
        let (author, origin) = match self.open_quotes.last() {
            Some(level) => (&level.author, &level.origin),
            None => (self.author, &self.origin),
        };
        let [angles, bbcodes, headings_above] = self.counts;
        self.passages.push(Passage {
            only_games: None,
            source: Source::new(text, self.start, origin.clone()),
            section,
            depth: angles + bbcodes,
            headings_above,
            heading: self.open_quotes.last().and_then(|level| level.heading),
            is_link: false,
            author: Arc::clone(author),
        });
    }

    fn open(&mut self, kind: QuoteKind, author: Author, date: Option<&str>) -> &mut OpenQuote {
        let mut origin = match &self.origin {
            Some(outer) => format!("{outer}, in a quote"),
            None => "quote".to_owned(),
        };
        if let Some(name) = author.name_or_id() {
            origin += &format!(" of {}", shorten(name, 40));
        }
        if let Some(date) = date {
            origin += &format!(" ({})", shorten(date, 40));
        }
        self.counts[kind as usize] += 1;
        let heading = self.open_quotes.last().and_then(|level| level.heading);
        self.open_quotes.push_mut(OpenQuote {
            kind,
            heading,
            indent: 0,
            author: Arc::new(author),
            origin: Some(origin.into()),
        })
    }

    fn close_to_indent(&mut self, indent: usize, here: Location) {
        let is_deeper = |level: &OpenQuote| indent < level.indent;
        while self.open_quotes.last().is_some_and(is_deeper) {
            self.end_passage(here);
            self.close(QuoteKind::BbCode);
        }
    }

    /// Closes the innermost level of a kind, and all within it.
    fn close(&mut self, kind: QuoteKind) {
        while let Some(level) = self.open_quotes.pop() {
            self.counts[level.kind as usize] -= 1;
            if level.kind == kind {
                break;
            }
        }
    }

    fn set_angle_depth(&mut self, depth: usize, here: Location) {
        if depth == self.counts[QuoteKind::Angle as usize] {
            return;
        }
        let mut author = self.attributed_author.take().unwrap_or_default();
        self.after_heading = false;
        self.end_passage(here);
        while self.counts[QuoteKind::Angle as usize] > depth {
            self.close(QuoteKind::Angle);
        }
        while self.counts[QuoteKind::Angle as usize] < depth {
            self.open(QuoteKind::Angle, std::mem::take(&mut author), None);
        }
    }

    fn add_line(&mut self, line: &str, here: Location) {
        let (_, content) = unquote(line);
        let marks = &line[..line.len() - content.len()];
        self.text.extend(marks.chars().map(|_| ' '));
        self.add_content(content, here.after(marks.as_bytes()));
    }

    /// Adds a line, and cuts it at each BBCode quote mark that is not inside a comment or a tag.
    fn add_content(&mut self, line: &str, mut here: Location) {
        let mut copied = 0;
        let mut at = 0;
        while let Some(found) = memchr::memchr2(b'[', b'{', &line.as_bytes()[at..]) {
            at += found;
            let rest = &line.as_bytes()[at..];
            let Some(tag) = BbCodeTag::quote(rest).filter(|_| self.open_quotes.len() <= MAX_DEPTH)
            else {
                at += after_tag_or_comment(rest).map_or(1, |after| rest.len() - after.len());
                continue;
            };
            self.text.push_str(&line[copied..at]);
            at += tag.length;
            here = here.after(&line.as_bytes()[copied..at]);
            let named = tag.author().map(|name| Author {
                name: Some(name.to_owned()),
                id: None,
            });
            let author = named.or(self.attributed_author.take()).unwrap_or_default();
            self.end_passage(here);
            if !tag.is_closing {
                self.open(QuoteKind::BbCode, author, None);
            } else if self.counts[QuoteKind::BbCode as usize] > 0 {
                self.close(QuoteKind::BbCode);
            }
            copied = at;
        }
        self.text.push_str(&line[copied..]);
        self.text.push('\n');
    }
}
