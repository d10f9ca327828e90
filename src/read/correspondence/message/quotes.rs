//! Cuts a text at the edges of its quotes: `>`, `[quote]`, and an earlier message that trails it.

use super::heading::{self, Headed, Heading, Shape};
use super::marks::{self, unquote};
use super::{Author, Passage, Section};
use crate::ccn::bbcode::BbCodeTag;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::notation::after_tag_or_comment;
use crate::ccn::notation::lexer::has_path;
use crate::text::shorten;
use std::sync::Arc;

const DEEPEST: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Angle,
    /// Between `[quote]` and `[/quote]`, or what a browser makes of those when text is copied.
    BbCode,
    /// Runs to the end of the quote round it.
    Trailing,
}

struct Level {
    kind: Kind,
    /// A line with less indent than this ends the level.
    indent: usize,
    author: Arc<Author>,
    origin: Option<Arc<str>>,
    /// That of the innermost trailing level, this one included.
    heading: Option<Heading>,
}

struct Splitter<'a> {
    passages: Vec<Passage>,
    levels: Vec<Level>,
    /// How many levels there are of each kind.
    counts: [usize; 3],
    text: String,
    start: Location,
    origin: Option<Arc<str>>,
    author: &'a Arc<Author>,
    /// Who the attribution just above says wrote the marked quote that follows.
    introduced: Option<Author>,
    /// Whether nothing has been written since the last heading, which may then go on.
    after_heading: bool,
    /// Whether `Ana wrote:` begins an older message, as it does under a reply with a move.
    is_reply: Option<bool>,
    /// The last line of the comment that is open, if one is.
    comment_end: usize,
}

/// The passages of a text in the order in which they stand. Quote marks
/// become spaces, so columns stay true.
pub(crate) fn split(
    text: &str,
    origin: Option<Arc<str>>,
    author: &Arc<Author>,
) -> Result<Vec<Passage>, Diagnostic> {
    split_from(Location::START, text, origin, author)
}

pub(super) fn split_from(
    start: Location,
    text: &str,
    origin: Option<Arc<str>>,
    author: &Arc<Author>,
) -> Result<Vec<Passage>, Diagnostic> {
    let mut splitter = Splitter {
        passages: Vec::new(),
        levels: Vec::new(),
        counts: [0; 3],
        text: String::new(),
        start,
        origin,
        author,
        introduced: None,
        after_heading: false,
        is_reply: None,
        comment_end: 0,
    };
    let (mut lines, mut here) = (text.split('\n'), start);
    while let Some(line) = lines.next() {
        let taken = splitter.read(line, here, &lines);
        lines.by_ref().take(taken - 1).for_each(drop);
        if splitter.levels.len() > DEEPEST {
            return Err(ThreadFault::QuotesTooDeep { line: here.line }.into());
        }
        here = line_start(here.line + taken);
    }
    splitter.cut(Location::START);
    Ok(splitter.passages)
}

type Lines<'a> = std::str::Split<'a, char>;

fn line_start(line: usize) -> Location {
    Location { line, column: 1 }
}

impl Splitter<'_> {
    /// Takes in a line, or the heading that starts there, and says how many lines that was.
    fn read<'l>(&mut self, line: &'l str, here: Location, below: &Lines<'l>) -> usize {
        let (depth, content) = unquote(line);
        // A blank line is no edge: mail programs leave the marks off it.
        if content.trim().is_empty() {
            self.add_line(line, here);
            return 1;
        }
        let is_in_comment = here.line <= self.comment_end;
        if is_in_comment && depth > self.counts[Kind::Angle as usize] {
            self.add_content(line, here);
            return 1;
        }
        self.reach_depth(depth.min(DEEPEST + 1), here);
        let indent = marks::indent(content);
        self.reach_indent(indent, here);
        if let Some(lines) = marks::open_comment(content, below.clone()) {
            self.comment_end = here.line + lines;
        }
        if is_in_comment {
            self.add_line(line, here);
            return 1;
        }
        // The first line under the next `skip`, unless it opens a quote of its own.
        let unmarked = |skip: usize| {
            let mut near = below.clone().skip(skip).take(4).map(unquote);
            let (marks, next) = near.find(|next| !next.1.trim().is_empty())?;
            let has_tag = BbCodeTag::quote(next.trim_start().as_bytes()).is_some();
            (marks <= depth && !has_tag).then_some(next)
        };
        let is_indented_quote = indent > 2
            && content.contains(" wrote:")
            && unmarked(0).is_some_and(|next| marks::indent(next) >= indent);
        let opens_expandable = marks::opens_expandable(content, below.clone());
        let relative = |(marks, content): (usize, _)| (marks as isize - depth as isize, content);
        let headed = heading::find(content, below.clone().map(unquote).map(relative))
            .filter(|_| !marks::has_bbcode(content));
        let is_addressed = headed.as_ref().is_some_and(|it| it.author.id.is_some());
        let next_line = line_start(here.line + 1);
        if opens_expandable || (is_indented_quote && !is_addressed) {
            self.add_line(line, here);
            self.cut(next_line);
            let level = self.open(Kind::BbCode, Author::named_in(content), None);
            level.indent = if opens_expandable { 0 } else { indent };
        } else if marks::is_expander(content) && self.counts[Kind::BbCode as usize] > 0 {
            self.add_line(line, here);
            self.cut(next_line);
            self.close(Kind::BbCode);
        } else if let Some(headed) = headed {
            let lines = std::iter::once(line).chain(below.clone());
            let (taken, trails) = (headed.lines, unmarked(headed.lines - 1).is_some());
            self.take_heading(headed, lines.take(taken), here, trails);
            return taken;
        } else if let Some(headed) = heading::bare_attribution(content)
            && !marks::has_bbcode(content)
        {
            let trails =
                unmarked(0).is_some() && *self.is_reply.get_or_insert_with(|| has_path(&self.text));
            self.take_heading(headed, std::iter::once(line), here, trails);
            return 1;
        } else {
            self.add_line(line, here);
            self.introduced = None;
        }
        self.after_heading = false;
        1
    }

    /// With `trails`, the text under the heading has no quote marks of its own.
    fn take_heading<'l>(
        &mut self,
        headed: Headed<'_>,
        lines: impl Iterator<Item = &'l str>,
        here: Location,
        trails: bool,
    ) {
        let below = line_start(here.line + headed.lines);
        // A block's lines would read as tags.
        if headed.shape != Shape::Block {
            let numbered = (here.line..).zip(lines);
            numbered.for_each(|(number, line)| self.add_line(line, line_start(number)));
        }
        if headed.shape == Shape::Attribution && !trails {
            self.introduced = Some(headed.author);
            return;
        }
        self.cut(below);
        let (mut heading, mut author) = (headed.heading, headed.author);
        // A ruled line and the block under it head one message.
        let is_trailing = |level: &mut Level| level.kind == Kind::Trailing && self.after_heading;
        if let Some(above) = self.levels.pop_if(is_trailing) {
            self.counts[Kind::Trailing as usize] -= 1;
            heading = above.heading.map_or(heading, |it| it.followed_by(heading));
            if !author.is_known() {
                author = Arc::unwrap_or_clone(above.author);
            }
        }
        self.open(Kind::Trailing, author, headed.date).heading = Some(heading);
        (self.after_heading, self.introduced) = (true, None);
        if let Some((offset, subject)) = headed.subject {
            self.start = line_start(here.line + offset);
            self.push(subject.to_owned(), Section::Subject);
            self.start = below;
        }
    }

    /// Ends the current passage; the next one starts at `next`.
    fn cut(&mut self, next: Location) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.push(text, Section::Body);
        }
        self.start = next;
    }

    fn push(&mut self, text: String, part: Section) {
        let (author, origin) = self
            .levels
            .last()
            .map_or((self.author, &self.origin), |level| {
                (&level.author, &level.origin)
            });
        let [angles, bbcodes, behind] = self.counts;
        let source = Source::new(text, self.start, origin.clone());
        self.passages.push(Passage {
            source,
            part,
            depth: angles + bbcodes,
            behind,
            heading: self.levels.last().and_then(|level| level.heading),
            author: Arc::clone(author),
        });
    }

    fn open(&mut self, kind: Kind, author: Author, date: Option<&str>) -> &mut Level {
        let whose = author
            .shown()
            .map(|name| format!(" of {}", shorten(name, 40)))
            .unwrap_or_default();
        let date = date
            .map(|date| format!(" ({})", shorten(date, 40)))
            .unwrap_or_default();
        let origin = self
            .origin
            .as_ref()
            .map_or(format!("quote{whose}{date}"), |origin| {
                format!("{origin}, in a quote{whose}{date}")
            });
        self.counts[kind as usize] += 1;
        let heading = self.levels.last().and_then(|level| level.heading);
        self.levels.push_mut(Level {
            kind,
            heading,
            indent: 0,
            author: Arc::new(author),
            origin: Some(origin.into()),
        })
    }

    fn reach_indent(&mut self, indent: usize, here: Location) {
        while self
            .levels
            .last()
            .is_some_and(|level| indent < level.indent)
        {
            self.cut(here);
            self.close(Kind::BbCode);
        }
    }

    /// Closes the innermost level of a kind, and all within it.
    fn close(&mut self, kind: Kind) {
        while let Some(level) = self.levels.pop() {
            self.counts[level.kind as usize] -= 1;
            if level.kind == kind {
                break;
            }
        }
    }

    fn reach_depth(&mut self, depth: usize, here: Location) {
        if depth == self.counts[Kind::Angle as usize] {
            return;
        }
        let mut author = self.introduced.take().unwrap_or_default();
        self.after_heading = false;
        self.cut(here);
        while self.counts[Kind::Angle as usize] > depth {
            self.close(Kind::Angle);
        }
        while self.counts[Kind::Angle as usize] < depth {
            self.open(Kind::Angle, std::mem::take(&mut author), None);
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
        let (mut copied, mut at) = (0, 0);
        while let Some(found) = memchr::memchr2(b'[', b'{', &line.as_bytes()[at..]) {
            at += found;
            let rest = &line.as_bytes()[at..];
            let Some(tag) = BbCodeTag::quote(rest).filter(|_| self.levels.len() <= DEEPEST) else {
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
            let author = named.or(self.introduced.take()).unwrap_or_default();
            self.cut(here);
            if !tag.is_closing {
                self.open(Kind::BbCode, author, None);
            } else if self.counts[Kind::BbCode as usize] > 0 {
                self.close(Kind::BbCode);
            }
            copied = at;
        }
        self.text.push_str(&line[copied..]);
        self.text.push('\n');
    }
}
