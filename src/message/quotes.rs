//! Cuts a text at the edges of its quotes: `>`, `[quote]`, and an earlier message that trails it.

use super::attribution::{self, Header};
use super::marks::{self, bbcode, header_block, own_text};
use super::{Author, Passage, Section};
use crate::diagnostic::text::shorten;
use crate::diagnostic::{Code, Diagnostic, Location, Source};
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
}

/// The passages of a text in the order in which they stand. Quote marks become spaces, so columns stay true.
pub(crate) fn split(
    text: &str,
    origin: Option<Arc<str>>,
    author: &Arc<Author>,
) -> Result<Vec<Passage>, Diagnostic> {
    let mut splitter = Splitter {
        passages: Vec::new(),
        levels: Vec::new(),
        counts: [0; 3],
        text: String::new(),
        start: Location::START,
        origin,
        author,
    };
    let in_mail = author.id.is_some();
    let unquote = |line| marks::unquote(line, in_mail);
    let (mut lines, mut skip, mut above) = (text.split('\n'), 0, "");
    for number in 1.. {
        let Some(line) = lines.next() else { break };
        if skip > 0 {
            skip -= 1;
            splitter.start = Location {
                line: number + 1,
                column: 1,
            };
            continue;
        }
        let (depth, content) = unquote(line);
        // A blank line is no edge: mail programs leave the marks off it.
        if !content.trim().is_empty() {
            splitter.reach_depth(depth.min(DEEPEST + 1), number);
            splitter.reach_indent(marks::indent(content), number);
        }
        if let Some(headers) = header_block(content, lines.clone().map(|line| unquote(line).1)) {
            skip = headers.last().map_or(0, |last| last.0);
            splitter.earlier_message(&headers, number);
        } else {
            splitter
                .text
                .extend(line[..line.len() - content.len()].chars().map(|_| ' '));
            splitter.line(
                content,
                Location {
                    line: number,
                    column: 1,
                }
                .after(&line.as_bytes()[..line.len() - content.len()]),
            );
            let next = || {
                lines
                    .clone()
                    .take(4)
                    .map(unquote)
                    .find(|next| !next.1.trim().is_empty())
            };
            let unmarked =
                |next: (usize, &str)| next.0 <= depth && bbcode(next.1.trim_start()).is_none();
            let below = Location {
                line: number + 1,
                column: 1,
            };
            let indent = marks::indent(content);
            if attribution::is_separator(content)
                || (attribution::introduces_message(above, content, in_mail)
                    && next().is_some_and(unmarked))
            {
                splitter.open_below(Kind::Trailing, below, 0);
            } else if marks::opens_expandable(content, lines.clone()) {
                splitter.open_below(Kind::BbCode, below, 0);
            } else if marks::is_expander(content) && splitter.counts[Kind::BbCode as usize] > 0 {
                splitter.cut(below);
                splitter.close(Kind::BbCode);
            } else if indent > 2
                && content.contains(" wrote:")
                && next().is_some_and(|next| unmarked(next) && marks::indent(next.1) >= indent)
            {
                splitter.open_below(Kind::BbCode, below, indent);
            }
        }
        above = content;
        if splitter.levels.len() > DEEPEST {
            return Err(Diagnostic::new(
                Code::TooDeep,
                format!("quotes are nested more than 10,000 deep at line {number}"),
            ));
        }
    }
    splitter.cut(Location::START);
    Ok(splitter.passages)
}

impl Splitter<'_> {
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
        self.levels.push_mut(Level {
            kind,
            indent: 0,
            author: Arc::new(author),
            origin: Some(origin.into()),
        })
    }

    /// Opens a level that the line just added introduces.
    fn open_below(&mut self, kind: Kind, below: Location, indent: usize) {
        let author = self.attributed();
        self.cut(below);
        self.open(kind, author, None).indent = indent;
    }

    fn reach_indent(&mut self, indent: usize, line: usize) {
        while self
            .levels
            .last()
            .is_some_and(|level| indent < level.indent)
        {
            self.cut(Location { line, column: 1 });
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

    /// Who the end of the current passage says wrote what follows. The line may be wrapped.
    fn attributed(&self) -> Author {
        let mut lines = self
            .text
            .lines()
            .rev()
            .map(str::trim)
            .skip_while(|line| line.is_empty());
        let Some(last) = lines
            .next()
            .filter(|line| line.ends_with([':', '：']) && line.len() < 300)
        else {
            return Author::default();
        };
        let above = lines.next().filter(|line| {
            line.len() < 300 && line.contains(char::is_numeric) && !last.contains(char::is_numeric)
        });
        let author = attribution::author(&format!("{} {last}", above.unwrap_or_default()));
        if author.id.is_some() || last.ends_with("wrote:") || last.ends_with("said:") {
            author
        } else {
            Author::default()
        }
    }

    fn reach_depth(&mut self, depth: usize, line: usize) {
        if depth == self.counts[Kind::Angle as usize] {
            return;
        }
        let mut author = self.attributed();
        self.cut(Location { line, column: 1 });
        while self.counts[Kind::Angle as usize] > depth {
            self.close(Kind::Angle);
        }
        while self.counts[Kind::Angle as usize] < depth {
            self.open(Kind::Angle, std::mem::take(&mut author), None);
        }
    }

    fn earlier_message(&mut self, headers: &[(usize, Header, &str)], line: usize) {
        let find = |kind| headers.iter().find(|header| header.1 == kind);
        self.cut(Location {
            line: line + 1,
            column: 1,
        });
        self.open(
            Kind::Trailing,
            attribution::author(headers[0].2),
            find(Header::Date).map(|date| date.2),
        );
        if let Some(&(below, _, subject)) = find(Header::Subject) {
            self.start = Location {
                line: line + below,
                column: 1,
            };
            self.push(subject.to_owned(), Section::Subject);
        }
    }

    /// Adds a line, and cuts it at each BBCode quote mark that is not inside a comment or a tag.
    fn line(&mut self, line: &str, mut here: Location) {
        let (mut copied, mut at) = (0, 0);
        while let Some(found) = memchr::memchr2(b'[', b'{', &line.as_bytes()[at..]) {
            at += found;
            let rest = &line[at..];
            let Some((length, name)) = bbcode(rest).filter(|_| self.levels.len() <= DEEPEST) else {
                at += own_text(rest).unwrap_or(1);
                continue;
            };
            self.text.push_str(&line[copied..at]);
            here = here.after(&line.as_bytes()[copied..at + length]);
            let named = name.filter(|name| !name.is_empty()).map(|name| Author {
                name: Some(name.to_owned()),
                id: None,
            });
            let author = named.unwrap_or_else(|| self.attributed());
            self.cut(here);
            match name {
                Some(_) => _ = self.open(Kind::BbCode, author, None),
                None if self.counts[Kind::BbCode as usize] > 0 => self.close(Kind::BbCode),
                None => {}
            }
            at += length;
            copied = at;
        }
        self.text.push_str(&line[copied..]);
        self.text.push('\n');
    }
}
