//! Cuts a text at the edges of its quotes: `>`, `[quote]`, and an earlier message that trails it.

use super::attribution::{self, Header};
use super::{Author, Part, Piece};
use crate::diagnostic::text::shorten;
use crate::diagnostic::{Code, Diagnostic, Location, Source};
use std::sync::Arc;

const DEEPEST: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Angle,
    BbCode,
    /// Runs to the end of the quote round it.
    Trailing,
}

struct Level {
    kind: Kind,
    author: Arc<Author>,
    origin: Option<Arc<str>>,
}

struct Splitter<'a> {
    pieces: Vec<Piece>,
    levels: Vec<Level>,
    /// How many levels there are of each kind.
    counts: [usize; 3],
    text: String,
    start: Location,
    origin: Option<Arc<str>>,
    author: &'a Arc<Author>,
}

/// The pieces of a text in the order in which they stand. Quote marks become spaces, so columns stay true.
pub(super) fn split(
    text: &str,
    origin: Option<Arc<str>>,
    author: &Arc<Author>,
) -> Result<Vec<Piece>, Diagnostic> {
    let mut splitter = Splitter {
        pieces: Vec::new(),
        levels: Vec::new(),
        counts: [0; 3],
        text: String::new(),
        start: Location::START,
        origin,
        author,
    };
    let (mut lines, mut skip) = (text.split('\n'), 0);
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
            if attribution::is_separator(content)
                || (attribution::introduces_message(content) && next().is_some_and(unmarked))
            {
                let author = splitter.attributed();
                splitter.cut(Location {
                    line: number + 1,
                    column: 1,
                });
                splitter.open(Kind::Trailing, author, None);
            }
        }
        if splitter.levels.len() > DEEPEST {
            return Err(Diagnostic::new(
                Code::TooDeep,
                format!("quotes are nested more than 10,000 deep at line {number}"),
            ));
        }
    }
    splitter.cut(Location::START);
    Ok(splitter.pieces)
}

/// The number of `>` marks at the start of a line, and the rest of it.
fn unquote(line: &str) -> (usize, &str) {
    let (mut depth, mut rest) = (0, line);
    loop {
        let next = rest.trim_start_matches([' ', '\t', '\u{a0}']);
        match next
            .strip_prefix(['>', '＞'])
            .or_else(|| next.strip_prefix("&gt;"))
        {
            Some(after) => (depth, rest) = (depth + 1, after),
            None => return (depth, rest),
        }
    }
}

/// The `From:`, `Sent:` and `Subject:` lines that start at `first`, each with how many lines below it stands.
fn header_block<'a>(
    first: &'a str,
    rest: impl Iterator<Item = &'a str>,
) -> Option<Vec<(usize, Header, &'a str)>> {
    // The test that nearly every line fails comes first.
    let is_word = |line: &str| {
        line.trim_start()
            .as_bytes()
            .get(..2)
            .is_some_and(|two| two[1] != b':' && !two[0].is_ascii_digit())
    };
    let (Header::From, from) = attribution::header(Some(first).filter(|line| is_word(line))?)?
    else {
        return None;
    };
    let (mut headers, mut others) = (vec![(0, Header::From, from)], 0);
    for (below, line) in (1..)
        .zip(rest.take(14))
        .filter(|it| !it.1.trim().is_empty())
    {
        match attribution::header(line) {
            Some((Header::From, _)) => break,
            Some((kind, value)) => headers.push((below, kind, value)),
            // A long list of addresses is wrapped.
            None if line.contains('@') && others < 3 => others += 1,
            None => break,
        }
    }
    headers
        .iter()
        .any(|header| matches!(header.1, Header::Date | Header::Subject))
        .then_some(headers)
}

/// A BBCode quote mark at the start of `text`: its length, and for an opening one the name in it.
fn bbcode(text: &str) -> Option<(usize, Option<&str>)> {
    let inside = text.strip_prefix('[')?;
    let inside = &inside[..memchr::memchr2(b']', b'[', inside.as_bytes())
        .filter(|&end| inside.as_bytes()[end] == b']')?];
    let (closes, tag) = inside
        .strip_prefix('/')
        .map_or((false, inside), |tag| (true, tag));
    let (name, argument) = tag.split_at(
        tag.find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(tag.len()),
    );
    let is_quote = name.eq_ignore_ascii_case("quote") || name.eq_ignore_ascii_case("q");
    // `[Quote "..."]` is a tag.
    let fits = argument.is_empty()
        || argument.starts_with(['=', ':'])
        || (argument.starts_with(' ') && argument.contains('=') && !argument.starts_with(" \""));
    let author = argument
        .split_once('=')
        .map_or("", |it| it.1)
        .trim_start_matches(['"', '\'']);
    let author = author
        .split(['"', '\'', ',', ';'])
        .next()
        .and_then(|name| name.split(" link=").next()?.split(" post_id=").next());
    (is_quote && fits).then_some((inside.len() + 2, author.filter(|_| !closes)))
}

impl Splitter<'_> {
    /// Ends the current piece; the next one starts at `next`.
    fn cut(&mut self, next: Location) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.push(text, Part::Body);
        }
        self.start = next;
    }

    fn push(&mut self, text: String, part: Part) {
        let (author, origin) = self
            .levels
            .last()
            .map_or((self.author, &self.origin), |level| {
                (&level.author, &level.origin)
            });
        let [angles, bbcodes, behind] = self.counts;
        let source = Source::new(text, self.start, origin.clone());
        self.pieces.push(Piece {
            source,
            part,
            depth: angles + bbcodes,
            behind,
            author: Arc::clone(author),
        });
    }

    fn open(&mut self, kind: Kind, author: Author, date: Option<&str>) {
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
        self.levels.push(Level {
            kind,
            author: Arc::new(author),
            origin: Some(origin.into()),
        });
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

    /// Who the end of the current piece says wrote what follows. The line may be wrapped.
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
            self.push(subject.to_owned(), Part::Subject);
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
                Some(_) => self.open(Kind::BbCode, author, None),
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

/// The length of the `{comment}` or `[Name "value"]` that starts a text and ends on its line.
fn own_text(text: &str) -> Option<usize> {
    let (start, open, close) = match text.strip_prefix('[') {
        Some(rest) => {
            let name = rest.find(|c: char| !c.is_alphanumeric())?;
            (
                rest[name..].starts_with(" \"").then_some(name + 3)?,
                b'"',
                b'"',
            )
        }
        None => (1, b'{', b'}'),
    };
    let mut at = start;
    loop {
        match *text.as_bytes().get(at)? {
            b'\\' => at += 2,
            byte if byte == close => return Some(at + 1),
            byte if byte == open => return None,
            _ => at += 1,
        }
    }
}
