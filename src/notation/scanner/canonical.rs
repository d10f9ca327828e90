//! The lines that the grammar takes.

use super::{Above, Scanner};
use crate::diagnostic::{Site, Span};
use crate::notation::escape::unescape;
use crate::notation::fold;
use crate::notation::grammar::{self, Annotation, Input, Side};
use crate::record::{Action, Key, Line, LineKind, NoteKind, SideLine, Tag, Turn};

/// Where reading stopped, in the text as written.
pub(super) enum Stop {
    /// At a line for the lenient layer, or at the end.
    Line(usize),
    NextGame(usize),
}

impl<'a> Scanner<'a> {
    /// Whether nothing above could change what a canonical line means.
    pub(super) fn is_at_rest(&self) -> bool {
        self.muted.is_none()
            && self.pending.is_none()
            && self.open_bracket.is_none()
            && self.above != Above::OpenSentence
    }

    /// Reads lines from `start` on, for as long as they are canonical.
    pub(super) fn canonical_lines(&mut self, start: usize) -> Stop {
        let text = self.source.text.as_bytes();
        let mut input = &text[start..];
        loop {
            let (rest, begins_game) = self.turn_lines(input);
            let here = text.len() - rest.len();
            input = match rest {
                _ if begins_game => return Stop::NextGame(here),
                [b'\n', next @ ..] => next,
                _ if let Ok((next, (name, value))) = grammar::tag(rest) => {
                    let key = Key::of(name);
                    let is_header = self.record.line.is_empty();
                    if !is_header && !key.is_closing() && fold(name) == name {
                        return Stop::NextGame(here);
                    } else if !is_header
                        || self.record.tags.find(key, name).is_some()
                        || fold(name) != name
                    {
                        return Stop::Line(here);
                    }
                    self.canonical_tag(key, name, value);
                    next
                }
                _ => match grammar::note_line(rest) {
                    Ok((next, note)) if self.admits(&note, !self.record.line.is_empty()) => {
                        self.above = Above::Other;
                        annotate(&mut self.record.line, note, text);
                        next
                    }
                    _ => return Stop::Line(here),
                },
            };
        }
    }

    /// Reads lines of one turn each. Gives the text after them, and whether its first turn begins another game.
    fn turn_lines(&mut self, mut input: Input<'a>) -> (Input<'a>, bool) {
        let text = self.source.text.as_bytes();
        loop {
            let known = self.record.line.hole_names().len();
            let parsed = grammar::turn_line(input, self.record.line.hole_store());
            let begins_game = match parsed {
                Ok((rest, turn)) if turn.annotations.iter().all(|it| self.admits(it, true)) => {
                    let origin = || self.record.line.hole_names().get(known).copied();
                    let resigns = turn.action == Action::Resign;
                    if self.numbering.admit(turn.round, turn.by, origin, resigns) {
                        let is_path = matches!(turn.action, Action::Path { .. });
                        let is_bare = is_path && turn.annotations.is_empty();
                        self.above = if is_bare { Above::Path } else { Above::Other };
                        add_turn(&mut self.record.line, turn, text);
                        input = rest;
                        continue;
                    }
                    true
                }
                _ => false,
            };
            self.record.line.hole_store().truncate(known);
            return (input, begins_game);
        }
    }

    /// Whether a side line may stand here. The lenient layer makes a comment of one that may not.
    fn admits(&self, annotation: &Annotation<'_>, follows_turn: bool) -> bool {
        match annotation {
            Annotation::Side(side) => {
                !self.is_format_1() && (follows_turn || side.kind == LineKind::Conditional)
            }
            _ => true,
        }
    }

    fn canonical_tag(&mut self, key: Key, name: &'a str, value: Input<'a>) {
        let (source, text) = (self.source, self.source.text.as_bytes());
        if key == Key::Other {
            self.misspelt(name, |_| Site::new(source, span(name.as_bytes(), text)));
        }
        let site = Site::new(source, span(value, text));
        self.add_tag(Tag::keyed(key, name, unescape(site.text()), site));
        self.above = Above::Other;
    }
}

/// Where a piece of `text` stands in it.
fn span(piece: Input<'_>, text: Input<'_>) -> Span {
    let start = piece.as_ptr() as usize - text.as_ptr() as usize;
    (start..start + piece.len()).into()
}

#[inline]
fn add_turn(line: &mut Line, turn: grammar::Turn<'_>, text: Input<'_>) {
    let offset = |rest: Input<'_>| text.len() - rest.len();
    line.push(Turn {
        round: turn.round,
        by: turn.by,
        action: turn.action,
        source: 0,
        start: offset(turn.start) as u32,
        span: (offset(turn.at)..offset(turn.end)).into(),
    });
    if !turn.annotations.is_empty() {
        annotate_all(line, turn.annotations, text);
    }
}

fn annotate_all(line: &mut Line, annotations: Vec<Annotation<'_>>, text: Input<'_>) {
    for annotation in annotations {
        annotate(line, annotation, text);
    }
}

fn annotate(line: &mut Line, annotation: Annotation<'_>, text: Input<'_>) {
    let inside = |braced: Input<'_>| unescape(grammar::as_str(&braced[1..braced.len() - 1]));
    let (kind, words, written) = match annotation {
        Annotation::Marks(marks) => (NoteKind::Marks, grammar::as_str(marks).to_owned(), marks),
        Annotation::Comment(braced) => (NoteKind::Comment, inside(braced), braced),
        Annotation::Aside(braced) => (NoteKind::Aside, inside(braced), braced),
        Annotation::Side(side) => return add_side_line(line, side, text),
    };
    line.note(kind, words, span(written, text));
}

fn add_side_line(parent: &mut Line, side: Side<'_>, text: Input<'_>) {
    let mut line = parent
        .source()
        .map(|it| Line::reading(it, 0))
        .unwrap_or_default();
    *line.hole_store() = side.holes;
    for comment in side.opening {
        annotate(&mut line, Annotation::Aside(comment), text);
    }
    for turn in side.turns {
        add_turn(&mut line, turn, text);
    }
    parent.add_side_line(SideLine {
        after: parent.len(),
        kind: side.kind,
        line,
        span: span(side.written, text),
    });
}
