//! Parentheses: a side line if they hold only turns, and otherwise a comment.

use super::{Above, Held, Scanner, separators};
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::notation::lenient::mention::find_move;
use crate::ccn::notation::lenient::turn::{Attempt, Body, Label, Surroundings, turn};
use crate::ccn::notation::lenient::{comment, index};
use crate::ccn::notation::token::{Input, blanks, consumed, decoration, line, phrase, skip};
use crate::ccn::record::{DEEPEST_LINE, Fit, Line, LineKind, NoteKind, SideLine, Turn};
use crate::ccn::vocabulary::Role;
use crate::game::board::Colour;

/// Why parentheses are no side line.
enum NoLine<'a> {
    /// Something else than a turn stands here.
    Words(Input<'a>),
    /// The text ends within them.
    Open,
    TooDeep(Input<'a>),
}

impl<'a> Scanner<'a> {
    pub(super) fn is_format_1(&self) -> bool {
        self.record.tags.version() == Some(1)
    }

    /// Reads what starts with `(`.
    pub(super) fn parentheses(&mut self, at: Input<'a>) -> Input<'a> {
        match self.side_line(at, self.record.line.len(), 0) {
            Ok((rest, side)) if self.is_format_1() => {
                let inside = at[1..at.len() - rest.len() - 1].trim_ascii();
                self.report(TextFault::LineInFormat1.at(self.site(at, rest)));
                self.comment(self.original(inside).to_owned(), side.span);
                return rest;
            }
            Ok((rest, side)) => {
                self.record.line.add_side_line(side);
                self.above = Above::Other;
                if self.held == Held::Nothing {
                    self.held = Held::TagOrComment;
                }
                return rest;
            }
            Err(NoLine::TooDeep(inner)) if !self.is_format_1() => {
                let fault = TextFault::LinesTooDeep { most: DEEPEST_LINE };
                self.report(fault.at(self.site(inner, &inner[1..])));
            }
            Err(NoLine::Open) => self.is_cut_short = true,
            Err(_) => {}
        }
        let Some((rest, inside)) = comment::short(at) else {
            return &at[1..];
        };
        let written = consumed(at, rest);
        if !is_balanced(written) {
            self.open_bracket = Some(self.site_of(written));
            if find_move(inside, self.around.index).is_some() {
                self.warn_of_open_bracket();
            }
        } else if !self.is_format_1() && is_meant_as_condition(inside) {
            self.report(TextFault::WordyCondition.at(self.site_of(written)));
        }
        self.comment(self.original(inside).to_owned(), self.span(at, rest));
        rest
    }

    /// Warns of a `(` that was left open, once a move follows it.
    pub(super) fn warn_of_open_bracket(&mut self) {
        if let Some(site) = self.open_bracket.take() {
            self.report(TextFault::OpenBracket.at(site));
        }
    }

    /// Reads the side line at `open`, which stands `after` so many turns and within `depth` others.
    fn side_line(
        &self,
        open: Input<'a>,
        after: usize,
        depth: usize,
    ) -> Result<(Input<'a>, SideLine), NoLine<'a>> {
        let inside = decoration(&open[1..]);
        let (kind, mut at) = match phrase(inside, Role::If) {
            Some(rest) => (LineKind::Conditional, rest),
            None => (
                LineKind::Alternative,
                phrase(inside, Role::Or).unwrap_or(inside),
            ),
        };
        if kind == LineKind::Alternative && after == 0 {
            return Err(NoLine::Words(at));
        }
        let (mut side, mut held) = (Line::reading(self.source, 0), Held::Nothing);
        let mut around = Surroundings {
            line_of_turns: false,
            ..self.around
        };
        loop {
            at = separators(at);
            let note = if held == Held::Turn {
                NoteKind::Comment
            } else {
                NoteKind::Aside
            };
            at = match at {
                [] => return Err(NoLine::Open),
                [b')', ..] if side.is_empty() => return Err(NoLine::Words(at)),
                [b')', ..] if depth >= DEEPEST_LINE => return Err(NoLine::TooDeep(open)),
                [b')', rest @ ..] => {
                    let span = self.span(open, rest);
                    return Ok((
                        rest,
                        SideLine {
                            after,
                            kind,
                            line: side,
                            span,
                        },
                    ));
                }
                [b'\n', rest @ ..] => {
                    held = Held::Nothing;
                    rest
                }
                [b'{', inside @ ..] => match comment::braced(inside) {
                    Ok((rest, _)) => {
                        side.note(note, self.comment_text(at, rest), self.span(at, rest));
                        rest
                    }
                    Err(comment::Unclosed::End) => return Err(NoLine::Open),
                    Err(_) => return Err(NoLine::Words(at)),
                },
                [b'(', ..] if side.is_empty() => return Err(NoLine::Words(at)),
                [b'(', ..] if depth >= DEEPEST_LINE => return Err(NoLine::TooDeep(open)),
                [b'(', ..] => self.inner_parentheses(at, &mut side, note, depth + 1)?,
                _ if kind == LineKind::Conditional
                    && let Some(rest) = phrase(at, Role::Then) =>
                {
                    rest
                }
                _ => {
                    held = Held::Turn;
                    self.side_turn(at, &mut side, &mut around)
                        .ok_or(NoLine::Words(at))?
                }
            };
        }
    }

    /// Adds a further line to `side`, or else a comment.
    fn inner_parentheses(
        &self,
        at: Input<'a>,
        side: &mut Line,
        note: NoteKind,
        depth: usize,
    ) -> Result<Input<'a>, NoLine<'a>> {
        match self.side_line(at, side.len(), depth) {
            Ok((rest, inner)) => {
                side.add_side_line(inner);
                Ok(rest)
            }
            // A comment ends on its line. Reading later lines again would take time without bound.
            Err(NoLine::Words(words)) if !consumed(at, words).contains(&b'\n') => {
                let closed = |it: &(Input<'a>, _)| is_balanced(consumed(at, it.0));
                let (rest, inside) = comment::short(at)
                    .filter(closed)
                    .ok_or(NoLine::Words(words))?;
                side.note(note, self.original(inside).to_owned(), self.span(at, rest));
                Ok(rest)
            }
            Err(other) => Err(other),
        }
    }

    /// Adds the turn at `at` with its marks, if it is plainly one.
    fn side_turn(
        &self,
        at: Input<'a>,
        side: &mut Line,
        around: &mut Surroundings,
    ) -> Option<Input<'a>> {
        around.line_of_turns |= around.index && index::starts_turns(at);
        let known = side.hole_names().len();
        let attempt = turn(at, *around, side.hole_store());
        let head = consumed(at, attempt.at);
        let is_lettered = side
            .hole_names()
            .get(known)
            .is_none_or(|it| it.has_letter());
        let is_plain = matches!(attempt.body, Body::Path | Body::Pass | Body::Resign)
            // `(1) d6-e7` is an item of a list.
            && is_balanced(head)
            // `(I play d6-e7)` and `(R: 3-1)` are remarks. The writer's own `Move:` is none.
            && (!attempt.head.lead_in || blanks(skip(head, |byte| byte != b'M')).starts_with(b"Move:"))
            && (is_lettered || around.index || attempt.head.lead_in || !attempt.head.is_empty());
        let by = self.side_mover(&attempt).filter(|_| is_plain)?;
        around.line_of_turns = true;
        side.push(Turn {
            round: attempt.head.round,
            by,
            action: attempt.action(known..side.hole_names().len()),
            source: 0,
            start: self.span(at, at).start,
            span: self.span(attempt.at, attempt.rest),
        });
        Some(self.marks(attempt.rest, side))
    }

    /// The colour of a turn's label, if it has none or a known one.
    fn side_mover(&self, attempt: &Attempt<'a>) -> Option<Option<Colour>> {
        match attempt.head.label {
            None => Some(None),
            Some(Label::Colour(colour)) => Some(Some(colour)),
            Some(Label::Words(words)) => match self.cast().fit(words) {
                Fit::One(colour) => Some(Some(colour)),
                Fit::Nobody => self.cast().foreign_colour(words).map(Some),
                Fit::Two(..) => None,
            },
        }
    }
}

/// Whether a comment starts with `if`, and names a move and an answer.
fn is_meant_as_condition(words: Input<'_>) -> bool {
    fn after_move(text: Input<'_>) -> Option<Input<'_>> {
        Some(&text[find_move(text, false)?.end..])
    }
    phrase(words, Role::If)
        .and_then(after_move)
        .and_then(after_move)
        .is_some()
}

/// Whether the first line of a text closes as many parentheses as it opens.
fn is_balanced(text: Input<'_>) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, line(text)).count();
    count(b'(') == count(b')')
}
