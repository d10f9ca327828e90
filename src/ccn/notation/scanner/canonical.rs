//! The lines that the grammar takes.

use super::{Above, Scanner};
use crate::ccn::diagnostic::{Site, Span};
use crate::ccn::notation::escape::unescape;
use crate::ccn::notation::fold;
use crate::ccn::notation::grammar::{self, Annotation, Input, PlayText, SideText};
use crate::ccn::notation::numbering::Numbering;
use crate::ccn::record::{Action, Key, Line, LineKind, NoteKind, SideLine, Tag, Turn};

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
            let rest = match self.numbering.is_settled() {
                true => usual_lines(input, text, &mut self.record.line),
                false => input,
            };
            if rest.len() < input.len() {
                self.above = Above::Path;
            }
            let here = text.len() - rest.len();
            input = match rest {
                [b'\n', next @ ..] => next,
                _ if let Ok((next, (name, value))) = grammar::tag(rest) => {
                    let (key, is_folded) = (Key::of(name), name.is_ascii() || fold(name) == name);
                    let is_header = self.record.line.is_empty();
                    if !is_header && !key.is_closing() && is_folded {
                        return Stop::NextGame(here);
                    } else if !is_header || self.record.tags.find(key, name).is_some() || !is_folded
                    {
                        return Stop::Line(here);
                    }
                    self.canonical_tag(key, name, value);
                    next
                }
                _ if let Ok((next, note)) = grammar::note_line(rest)
                    && self.admits(&note, !self.record.line.is_empty()) =>
                {
                    self.above = Above::Other;
                    annotate(&mut self.record.line, note, text);
                    next
                }
                _ => match self.turn_line(rest) {
                    Ok(next) => next,
                    Err(stop) => return stop,
                },
            };
        }
    }

    fn turn_line(&mut self, input: Input<'a>) -> Result<Input<'a>, Stop> {
        let (text, known) = (
            self.source.text.as_bytes(),
            self.record.line.hole_names().len(),
        );
        let parsed = grammar::turn_line(input, self.record.line.hole_store()).ok();
        let stop = match parsed.filter(|it| it.1.annotations.iter().all(|it| self.admits(it, true)))
        {
            Some((next, grammar::TurnText { play, annotations }))
                if add(play, text, &mut self.record.line, &mut self.numbering) =>
            {
                let is_bare = matches!(play.action, Action::Path { .. }) && annotations.is_empty();
                self.above = if is_bare { Above::Path } else { Above::Other };
                annotate_all(&mut self.record.line, annotations, text);
                return Ok(next);
            }
            Some(_) => Stop::NextGame,
            None => Stop::Line,
        };
        self.record.line.hole_store().truncate(known);
        Err(stop(text.len() - input.len()))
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

/// Reads a run of the usual lines of a game that is past its first round, and gives the text after it.
#[inline(never)]
fn usual_lines<'a>(mut input: Input<'a>, text: Input<'a>, line: &mut Line) -> Input<'a> {
    loop {
        let known = line.hole_names().len();
        match grammar::usual_line(input, line.hole_store()) {
            Ok((next, play)) if play.round != Some(1) => {
                line.push(turn(play, text));
                input = next;
            }
            _ => {
                line.hole_store().truncate(known);
                return input;
            }
        }
    }
}

/// Adds a turn whose holes are in the line already, unless it begins another game.
fn add(play: PlayText, text: Input<'_>, line: &mut Line, numbering: &mut Numbering) -> bool {
    let turn = turn(play, text);
    let origin = || line.path(&turn).first().copied();
    let belongs = numbering.admit(turn.round, turn.by, origin, turn.action == Action::Resign);
    if belongs {
        line.push(turn);
    }
    belongs
}

/// Where a piece of `text` stands in it.
fn span(piece: Input<'_>, text: Input<'_>) -> Span {
    let start = piece.as_ptr() as usize - text.as_ptr() as usize;
    (start..start + piece.len()).into()
}

fn turn(play: PlayText, text: Input<'_>) -> Turn {
    let [start, at, end] = play.left.map(|left| text.len() as u32 - left);
    Turn {
        round: play.round,
        by: play.by,
        action: play.action,
        source: 0,
        start,
        span: Span { start: at, end },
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

fn add_side_line(parent: &mut Line, side: SideText<'_>, text: Input<'_>) {
    let mut line = parent
        .source()
        .map(|it| Line::reading(it, 0))
        .unwrap_or_default();
    *line.hole_store() = side.holes;
    for comment in side.opening {
        annotate(&mut line, Annotation::Aside(comment), text);
    }
    for grammar::TurnText { play, annotations } in side.turns {
        line.push(turn(play, text));
        annotate_all(&mut line, annotations, text);
    }
    parent.add_side_line(SideLine {
        after: parent.len(),
        kind: side.kind,
        line,
        span: span(side.written, text),
    });
}
