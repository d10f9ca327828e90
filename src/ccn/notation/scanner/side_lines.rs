//! Parentheses: a side line if they hold only turns, and otherwise a comment.

use super::{LineContent, PreviousLine, Scanner, skip_punctuation};
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::notation::lenient::mention::find_move;
use crate::ccn::notation::lenient::turn::{
    ParsedTurn, TurnBody, TurnLabel, TurnSurroundings, parse_turn,
};
use crate::ccn::notation::lenient::{comment, index_paths};
use crate::ccn::parsers::token::{
    Input, after_phrase, consumed, first_line, skip, skip_blanks, skip_markup,
};
use crate::ccn::record::{
    LabelMatch, LineOfPlay, MAX_SIDE_LINE_DEPTH, NoteKind, SideLine, SideLineKind,
};
use crate::ccn::vocabulary::Role;
use crate::game::board::Colour;

/// Why parentheses are no side line.
enum NotASideLine<'a> {
    /// Something other than a turn stands here.
    Words(Input<'a>),
    /// The text ends within them.
    Unclosed,
    TooDeep(Input<'a>),
}

/// The side lines round a place in the text.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// Whether any of them is conditional.
    is_conditional: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn is_format_1(&self) -> bool {
        self.record.tags.version() == Some(1)
    }

    /// Reads what starts with `(`.
    pub(super) fn read_parentheses(&mut self, at: Input<'a>) -> Input<'a> {
        // In a message, a bare move in parentheses on a line of its own may as well be the next turn.
        let starts_line =
            self.surroundings.is_message() && self.line_content == LineContent::Nothing;
        let is_bare_move = |side: &SideLine| side.line.len() == 1 && side.line.turn(0).is_bare();
        match self.side_line(at, self.record.line.len(), Nesting::default()) {
            Ok((_, side)) if starts_line && is_bare_move(&side) => {}
            Ok((rest, side)) if self.is_format_1() => {
                let inside = at[1..at.len() - rest.len() - 1].trim_ascii();
                self.report(TextFault::LineInFormat1.at(self.span(at, rest)));
                self.add_comment(self.original(inside).to_owned(), side.span);
                return rest;
            }
            Ok((rest, side)) => {
                self.record.line.add_side_line(side);
                self.previous_line = PreviousLine::Other;
                self.line_content = self.line_content.max(LineContent::TagOrComment);
                return rest;
            }
            Err(NotASideLine::TooDeep(inner)) if !self.is_format_1() => {
                let fault = TextFault::LinesTooDeep(MAX_SIDE_LINE_DEPTH);
                self.report(fault.at(self.span(inner, &inner[1..])));
            }
            Err(NotASideLine::Unclosed) => self.is_cut_short = true,
            Err(_) => {}
        }
        let Some((rest, inside)) = comment::single_line(at) else {
            return &at[1..];
        };
        let written = consumed(at, rest);
        if !is_balanced(written) {
            self.open_bracket = Some(self.span_of(written));
            if find_move(inside, self.surroundings.index).is_some() {
                self.warn_of_open_bracket();
            }
        } else if !self.is_format_1() && is_meant_as_condition(inside) {
            self.report(TextFault::ConditionalWithProse.at(self.span_of(written)));
        }
        self.add_comment(self.original(inside).to_owned(), self.byte_span(at, rest));
        rest
    }

    /// Warns of a `(` that was left open, once a move follows it.
    pub(super) fn warn_of_open_bracket(&mut self) {
        if let Some(span) = self.open_bracket.take() {
            self.report(TextFault::UnclosedParenthesis.at(span));
        }
    }

    /// Reads the side line that starts at `open`. It follows `after` turns of its parent.
    fn side_line(
        &self,
        open: Input<'a>,
        after: usize,
        outer: Nesting,
    ) -> Result<(Input<'a>, SideLine), NotASideLine<'a>> {
        let inside = skip_markup(&open[1..]);
        let (kind, mut at) = match after_phrase(inside, Role::If) {
            Some(rest) => (SideLineKind::Conditional, rest),
            None => (
                SideLineKind::Alternative,
                after_phrase(inside, Role::Or).unwrap_or(inside),
            ),
        };
        if kind == SideLineKind::Alternative && after == 0 {
            return Err(NotASideLine::Words(at));
        }
        let mut side = LineOfPlay::with_source(self.source, 0);
        let mut content = LineContent::Nothing;
        let nesting = Nesting {
            depth: outer.depth + 1,
            is_conditional: outer.is_conditional || kind == SideLineKind::Conditional,
        };
        let opens_with_pass =
            nesting.is_conditional && after_phrase(skip_punctuation(at), Role::Pass).is_some();
        let mut surroundings = TurnSurroundings {
            line_of_turns: opens_with_pass,
            ..self.surroundings
        };
        loop {
            at = skip_punctuation(at);
            let note = content.comment_kind();
            at = match at {
                [] => return Err(NotASideLine::Unclosed),
                [b'(' | b')', ..] if side.is_empty() => return Err(NotASideLine::Words(at)),
                // `(if pass)` is a remark.
                [b')', ..] if opens_with_pass && side.len() == 1 => {
                    return Err(NotASideLine::Words(at));
                }
                [b'(' | b')', ..] if outer.depth >= MAX_SIDE_LINE_DEPTH => {
                    return Err(NotASideLine::TooDeep(open));
                }
                [b')', rest @ ..] => {
                    let span = self.byte_span(open, rest);
                    let side_line = SideLine {
                        after,
                        kind,
                        line: side,
                        span,
                    };
                    return Ok((rest, side_line));
                }
                [b'\n', rest @ ..] => {
                    content = LineContent::Nothing;
                    rest
                }
                [b'{', inside @ ..] => match comment::braced(inside) {
                    Ok((rest, _)) => {
                        side.add_note(note, self.comment_text(at, rest), self.byte_span(at, rest));
                        rest
                    }
                    Err(comment::UnclosedCommentEnd::End) => return Err(NotASideLine::Unclosed),
                    Err(_) => return Err(NotASideLine::Words(at)),
                },
                [b'(', ..] => self.inner_parentheses(at, &mut side, note, nesting)?,
                _ if kind == SideLineKind::Conditional
                    && let Some(rest) = after_phrase(at, Role::Then) =>
                {
                    rest
                }
                _ => {
                    content = LineContent::Turn;
                    self.side_turn(at, &mut side, &mut surroundings)
                        .ok_or(NotASideLine::Words(at))?
                }
            };
        }
    }

    /// Adds nested parentheses to `side`, as a side line or else as a comment.
    fn inner_parentheses(
        &self,
        at: Input<'a>,
        side: &mut LineOfPlay,
        note: NoteKind,
        nesting: Nesting,
    ) -> Result<Input<'a>, NotASideLine<'a>> {
        match self.side_line(at, side.len(), nesting) {
            Ok((rest, inner)) => {
                side.add_side_line(inner);
                Ok(rest)
            }
            // A comment ends on its line. Reading later lines again as a comment would not take linear time.
            Err(NotASideLine::Words(words)) if !consumed(at, words).contains(&b'\n') => {
                let closed = |(rest, _): &(Input<'a>, _)| is_balanced(consumed(at, rest));
                let (rest, inside) = comment::single_line(at)
                    .filter(closed)
                    .ok_or(NotASideLine::Words(words))?;
                side.add_note(
                    note,
                    self.original(inside).to_owned(),
                    self.byte_span(at, rest),
                );
                Ok(rest)
            }
            Err(other) => Err(other),
        }
    }

    /// Adds the turn at `at` with its marks, if it is plainly one.
    fn side_turn(
        &self,
        at: Input<'a>,
        side: &mut LineOfPlay,
        surroundings: &mut TurnSurroundings,
    ) -> Option<Input<'a>> {
        surroundings.line_of_turns |= surroundings.index && index_paths::starts_turns(at);
        let known = side.hole_names().len();
        let parsed = parse_turn(at, *surroundings, side.hole_names_mut());
        let prefix = consumed(at, parsed.body_start);
        let is_lettered = side
            .hole_names()
            .get(known)
            .is_none_or(|name| name.has_letter());
        let is_plain = matches!(parsed.body, TurnBody::Path | TurnBody::Pass | TurnBody::Resign)
            // `(1) d6-e7` is an item of a list.
            && is_balanced(prefix)
            // `(I play d6-e7)` and `(R: 3-1)` are remarks. The writer's own `Move:` is none.
            && (!parsed.prefix.lead_in || skip_blanks(skip(prefix, |byte| byte != b'M')).starts_with(b"Move:"))
            && (is_lettered || surroundings.index || !parsed.prefix.is_empty());
        let by = self.side_mover(&parsed).filter(|_| is_plain)?;
        surroundings.line_of_turns = true;
        side.push(self.written_turn(at, &parsed, by, known..side.hole_names().len()));
        Some(self.read_marks(parsed.rest, side))
    }

    /// The colour of a turn's label: `Some(None)` if it has no label, and `None` if the label fits no
    /// one player.
    fn side_mover(&self, parsed: &ParsedTurn<'a>) -> Option<Option<Colour>> {
        match parsed.prefix.label {
            None => Some(None),
            Some(TurnLabel::Colour(colour)) => Some(Some(colour)),
            Some(TurnLabel::Words(words)) => match self.player_tags().match_label(words) {
                LabelMatch::One(colour) => Some(Some(colour)),
                LabelMatch::Nobody => self.player_tags().foreign_colour(words).map(Some),
                LabelMatch::Two(..) => None,
            },
        }
    }
}

/// Whether a comment starts with `if`, and names a move and an answer.
fn is_meant_as_condition(words: Input<'_>) -> bool {
    fn after_move(text: Input<'_>) -> Option<Input<'_>> {
        Some(&text[find_move(text, false)?.end..])
    }
    after_phrase(words, Role::If)
        .and_then(after_move)
        .and_then(after_move)
        .is_some()
}

/// Whether the first line of a text closes as many parentheses as it opens.
fn is_balanced(text: Input<'_>) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, first_line(text)).count();
    count(b'(') == count(b')')
}
