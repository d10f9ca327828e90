//! Adds canonical lines to the record: by the fast path if they are usual, else by the grammar.

use super::usual_line::{UsualTag, usual_tag, usual_turns};
use super::{PreviousLine, Scanner};
use crate::ccn::diagnostic::{InputSpan, Span};
use crate::ccn::notation::escape::unescape;
use crate::ccn::parsers::fold::fold;
use crate::ccn::parsers::grammar::{self, Annotation, Input, SideLineText, UnannotatedTurn};
use crate::ccn::record::{Action, LineOfPlay, NoteKind, SideLine, SideLineKind, Tag, TagKey, Turn};
use nom::Offset;

/// Where reading stopped, in the text as written.
pub(super) enum GrammarStop {
    /// At a line for the lenient layer, or at the end.
    Line(usize),
    NextGame(usize),
}

impl<'a> Scanner<'a> {
    /// Whether nothing above could change what a canonical line means.
    pub(super) fn may_use_grammar(&self) -> bool {
        self.suppression.is_none()
            && self.pending.is_none()
            && self.open_bracket.is_none()
            && self.previous_line != PreviousLine::OpenSentence
    }

    /// Reads lines from `start` on, for as long as they are canonical.
    pub(super) fn canonical_lines(&mut self, mut start: usize) -> GrammarStop {
        let text = self.source.text.as_bytes();
        loop {
            let line = &mut self.record.line;
            let known = line.len();
            let after_usual = usual_turns(text, start, line);
            for turn in &line[known..] {
                self.previous_line = PreviousLine::Path;
                if self.numbering.is_settled() {
                    break;
                }
                self.numbering.add_written(line, turn);
            }
            match self.canonical_line(after_usual) {
                Ok(next) => start = next,
                Err(stop) => return stop,
            }
        }
    }

    /// Reads the line at `start`, and gives where the next one starts.
    fn canonical_line(&mut self, start: usize) -> Result<usize, GrammarStop> {
        let source = &self.source.text;
        let text = source.as_bytes();
        let input = &text[start..];
        let rest = if let [b'\n', rest @ ..] = input {
            rest
        } else if let Some(UsualTag { name, value, end }) = usual_tag(text, start) {
            self.canonical_tag(start, &source[name], &source[value.clone()], value.into())?;
            &text[end..]
        } else if let Ok((rest, (name, value))) = grammar::tag(input) {
            if !name.is_ascii() && fold(name) != name {
                return Err(GrammarStop::Line(start));
            }
            let span = span_within(value, text);
            self.canonical_tag(start, name, &unescape(&source[span.range()]), span)?;
            rest
        } else if let Ok((rest, note)) = grammar::note_line(input)
            && self.allows_side_line(&note, !self.record.line.is_empty())
            && !(self.surroundings.is_message() && input.starts_with(b"("))
        {
            self.previous_line = PreviousLine::Other;
            annotate(&mut self.record.line, note, text);
            rest
        } else {
            self.turn_line(input)?
        };
        Ok(text.len() - rest.len())
    }

    fn turn_line(&mut self, input: Input<'a>) -> Result<Input<'a>, GrammarStop> {
        let text = self.source.text.as_bytes();
        let known = self.record.line.hole_names().len();
        let parsed = grammar::turn_line(input, self.record.line.hole_names_mut()).ok();
        let is_allowed = |annotation| self.allows_side_line(annotation, true);
        let is_canonical = parsed
            .as_ref()
            .is_some_and(|(_, turn)| turn.annotations.iter().all(is_allowed));
        let line = &mut self.record.line;
        let stop = match parsed.filter(|_| is_canonical) {
            Some((next, grammar::TurnText { play, annotations }))
                if self.numbering.add_written(line, &turn(play, text)) =>
            {
                line.push(turn(play, text));
                let is_bare = matches!(play.action, Action::Path { .. }) && annotations.is_empty();
                self.previous_line = if is_bare {
                    PreviousLine::Path
                } else {
                    PreviousLine::Other
                };
                for annotation in annotations {
                    annotate(line, annotation, text);
                }
                return Ok(next);
            }
            Some(_) => GrammarStop::NextGame,
            None => GrammarStop::Line,
        };
        self.record.line.hole_names_mut().truncate(known);
        Err(stop(text.len() - input.len()))
    }

    /// Whether a side line may stand here. The lenient layer makes a comment of one that may not.
    fn allows_side_line(&self, annotation: &Annotation<'_>, follows_turn: bool) -> bool {
        match annotation {
            Annotation::Side(side) => {
                !self.is_format_1() && (follows_turn || side.kind == SideLineKind::Conditional)
            }
            _ => true,
        }
    }

    /// Adds the tag of the line at `start`, if it is new and stands above the turns. `value` is
    /// unescaped, and `span` is where it was written.
    fn canonical_tag(
        &mut self,
        start: usize,
        name: &'a str,
        value: &str,
        span: Span,
    ) -> Result<(), GrammarStop> {
        let source = self.source;
        let tag = Tag::with_span(name, value, InputSpan::new(source, span));
        let key = tag.key;
        let is_header = self.record.line.is_empty();
        if !is_header && !key.is_about_ending() {
            return Err(GrammarStop::NextGame(start));
        } else if !is_header || self.record.tags.find(key, name).is_some() {
            return Err(GrammarStop::Line(start));
        }
        if key == TagKey::Other {
            let name_span = span_within(name.as_bytes(), source.text.as_bytes());
            self.warn_if_misspelt(name, |_| InputSpan::new(source, name_span));
        }
        self.add_tag(tag);
        self.previous_line = PreviousLine::Other;
        Ok(())
    }
}

/// Where a piece of `text` stands in it.
fn span_within(piece: Input<'_>, text: Input<'_>) -> Span {
    let start = text.offset(piece);
    (start..start + piece.len()).into()
}

pub(super) fn turn(play: UnannotatedTurn, text: Input<'_>) -> Turn {
    let [start, at, end] = play.bytes_left.map(|left| text.len() as u32 - left);
    Turn {
        round: play.round,
        by: play.by,
        action: play.action,
        source: 0,
        start,
        span: Span { start: at, end },
    }
}

fn annotate(line: &mut LineOfPlay, annotation: Annotation<'_>, text: Input<'_>) {
    let inside =
        |braced: Input<'_>| unescape(grammar::as_str(&braced[1..braced.len() - 1])).into_owned();
    let (kind, words, written) = match annotation {
        Annotation::Marks(marks) => (NoteKind::Marks, grammar::as_str(marks).to_owned(), marks),
        Annotation::Comment(braced) => (NoteKind::Comment, inside(braced), braced),
        Annotation::OwnLineComment(braced) => (NoteKind::OwnLineComment, inside(braced), braced),
        Annotation::Side(side) => return add_side_line(line, side, text),
    };
    line.add_note(kind, words, span_within(written, text));
}

fn add_side_line(parent: &mut LineOfPlay, side: SideLineText<'_>, text: Input<'_>) {
    let mut line = parent
        .source()
        .map(|source| LineOfPlay::with_source(source, 0))
        .unwrap_or_default();
    *line.hole_names_mut() = side.holes;
    for comment in side.opening {
        annotate(&mut line, Annotation::OwnLineComment(comment), text);
    }
    for grammar::TurnText { play, annotations } in side.turns {
        line.push(turn(play, text));
        for annotation in annotations {
            annotate(&mut line, annotation, text);
        }
    }
    parent.add_side_line(SideLine {
        after: parent.len(),
        kind: side.kind,
        line,
        span: span_within(side.written, text),
    });
}
