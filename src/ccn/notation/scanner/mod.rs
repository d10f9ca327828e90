//! Walks a game's text line by line. The grammar has the first try at each line, and the lenient layer the rest.

mod canonical;
mod labels;
mod side_lines;
mod tags;
mod talk;
mod turns;

use super::escape::unescape;
use super::fold::Folded;
use super::lenient::comment::{self, Unclosed};
use super::lenient::prose::{self, Reach};
use super::lenient::turn::Surroundings;
use super::numbering::Numbering;
use crate::ccn::diagnostic::wording::text::{Aside, TextFault};
use crate::ccn::diagnostic::{Diagnostic, Findings, Site, Source, Span};
use crate::ccn::notation::token::{Input, at_line_end, blanks, decoration, line, skip_any};
use crate::ccn::record::{Line, NoteKind, Record, Tags};
use crate::game::board::Coords;
use canonical::Stop;
use std::sync::Arc;

/// What is known about a text from outside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'a> {
    pub coords: Option<Coords>,
    /// For a part of a thread: the tags that earlier messages gave.
    pub tags: Option<&'a Tags>,
    /// For a part of a thread: who wrote it, since they may label moves with their name.
    pub author: Option<&'a str>,
}

/// Where scanning goes on; or, as the error, where the next game starts.
type Onward<'a> = Result<Input<'a>, NextGame<'a>>;

struct NextGame<'a>(Input<'a>);

/// Why moves are not being played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Muted {
    Signature,
    /// After `--` with no space: a signature whose space was trimmed, or only a divider.
    MaybeSignature,
    Condition(Reach),
}

impl Muted {
    fn is_only_of_bare_paths(self) -> bool {
        matches!(
            self,
            Self::MaybeSignature | Self::Condition(Reach::BarePaths)
        )
    }
}

/// What the line being read holds so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Nothing,
    TagOrComment,
    Turn,
}

/// What the last line that was not blank held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Other,
    /// A path with nothing after it.
    Path,
    /// Prose that stops in mid-sentence, on the line just above.
    OpenSentence,
}

/// Typed or broken tags since the last turn. They head the next game if one starts at the next turn.
struct Pending<'a> {
    start: Input<'a>,
    notes: usize,
    findings: Findings,
}

pub(super) struct Scanner<'a> {
    source: &'a Arc<Source>,
    folded: &'a Folded<'a>,
    context: Context<'a>,
    record: Record,
    around: Surroundings,
    muted: Option<Muted>,
    held: Held,
    above: Above,
    pending: Option<Pending<'a>>,
    numbering: Numbering,
    /// The last list item had no space after its dash.
    dashed: bool,
    titled: bool,
    /// Where the words would start that the last path runs on into, if nothing introduces it.
    after_bare_path: Option<usize>,
    /// A `(` that was not closed on its line, until a move follows it.
    open_bracket: Option<Site>,
    /// A `{` or a side line ran to the end of the text.
    is_cut_short: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        source: &'a Arc<Source>,
        folded: &'a Folded<'a>,
        context: Context<'a>,
        turns: usize,
    ) -> Self {
        let record = Record {
            line: Line::reading(source, turns),
            ..Record::default()
        };
        let coords = context.coords.or_else(|| context.tags?.coords());
        Self {
            source,
            folded,
            context,
            record,
            around: Surroundings {
                line_of_turns: false,
                index: coords == Some(Coords::Index),
            },
            muted: None,
            held: Held::Nothing,
            above: Above::Other,
            pending: None,
            numbering: Numbering::default(),
            dashed: false,
            titled: false,
            after_bare_path: None,
            open_bracket: None,
            is_cut_short: false,
        }
    }

    /// The game, and whether more text could have changed where it ends.
    pub(super) fn finish(self) -> (Record, bool) {
        (self.record, self.is_cut_short)
    }

    /// Reads the game at `start`, and gives where the next one starts.
    pub(super) fn game(&mut self, mut start: usize, tries_grammar: bool) -> Option<usize> {
        let next = loop {
            if tries_grammar && self.is_at_rest() {
                match self.canonical_lines(start) {
                    Stop::Line(at) => start = at,
                    Stop::NextGame(at) => break Some(at),
                }
            }
            if start == self.source.text.len() {
                break None;
            }
            match self.line(self.folded.text_from(start)) {
                Ok([]) => break None,
                Ok(line_end) => start = self.folded.original(self.offset(line_end)) + 1,
                Err(NextGame(rest)) => break Some(self.folded.original(self.offset(rest))),
            }
        };
        self.keep_pending();
        next
    }

    fn line(&mut self, start: Input<'a>) -> Onward<'a> {
        self.held = Held::Nothing;
        self.around.line_of_turns = false;
        let mut rest = decoration(start);
        if matches!(rest, [b'-' | b'+', ..]) {
            rest = self.bullet(rest);
        }
        if at_line_end(rest) {
            self.blank_line();
        }
        while !at_line_end(rest) {
            rest = self.item(start, rest)?;
            if !at_line_end(rest) {
                self.above = Above::Other;
                rest = separators(rest);
            }
        }
        Ok(rest)
    }

    fn blank_line(&mut self) {
        if let Some(Muted::Condition(Reach::Paragraph | Reach::BarePaths)) = self.muted {
            self.muted = None;
        }
        if self.above == Above::OpenSentence {
            self.above = Above::Other;
        }
    }

    /// Reads the tag, comment, turn or prose at `at`, on the line that begins at `start`.
    fn item(&mut self, start: Input<'a>, at: Input<'a>) -> Onward<'a> {
        if !at[0].is_ascii_alphanumeric()
            && let Some(step) = self.tag_or_comment(start, at)
        {
            return step;
        }
        if !self.is_muted()
            && let Some(step) = self.turn(start, at)
        {
            return step;
        }
        if self.held == Held::Turn {
            Ok(self.remark(at))
        } else {
            self.prose(start, at)
        }
    }

    fn tag_or_comment(&mut self, start: Input<'a>, at: Input<'a>) -> Option<Onward<'a>> {
        match at[0] {
            b'[' => self.bracket(start, at),
            _ if self.is_muted() => None,
            b'{' => Some(Ok(self.braced_comment(at))),
            b'#' if self.held == Held::Nothing && prose::is_title(line(at)) => None,
            b'(' => Some(Ok(self.parentheses(at))),
            b'#' | 0xEF => self.short_comment(at).map(Ok),
            _ => None,
        }
    }

    fn is_muted(&self) -> bool {
        self.muted
            .is_some_and(|muted| !muted.is_only_of_bare_paths())
            && self.held != Held::Turn
    }

    fn braced_comment(&mut self, at: Input<'a>) -> Input<'a> {
        match comment::braced(&at[1..]) {
            Ok((rest, _)) => {
                self.comment(self.comment_text(at, rest), self.span(at, rest));
                rest
            }
            Err(met) => {
                self.is_cut_short |= met == Unclosed::End;
                self.report(TextFault::Unclosed(met).at(self.site(at, &at[1..])));
                &at[line(at).len()..]
            }
        }
    }

    /// The text of the comment from the `{` at `open` to the `}` before `rest`.
    fn comment_text(&self, open: Input<'a>, rest: Input<'a>) -> String {
        // The offsets are taken from the braces, so that no zero-width character at either end is lost.
        let start = self.folded.original(self.offset(open)) + 1;
        unescape(&self.source.text[start..self.folded.original(self.offset(rest) - 1)])
    }

    fn short_comment(&mut self, at: Input<'a>) -> Option<Input<'a>> {
        let (rest, inside) = comment::short(at)?;
        // `#12` and `##` are as likely a post's number and a heading as the start of a comment.
        if self.held == Held::Nothing
            && matches!(at, [b'#', b'#' | b'0'..=b'9', ..])
            && inside.contains(&b':')
        {
            self.mention(inside, Aside::AfterHash);
        }
        self.comment(self.original(inside).to_owned(), self.span(at, rest));
        Some(rest)
    }

    fn comment(&mut self, text: String, span: Span) {
        let kind = if self.held == Held::Turn {
            NoteKind::Comment
        } else {
            NoteKind::Aside
        };
        self.note(kind, text, span);
        if self.held == Held::Nothing {
            self.held = Held::TagOrComment;
        }
    }

    fn note(&mut self, kind: NoteKind, text: String, span: Span) {
        self.above = Above::Other;
        self.record.line.note(kind, text, span);
    }

    /// Adds a diagnostic about the text before the next turn.
    fn report(&mut self, diagnostic: Diagnostic) {
        let turns = self.record.line.len();
        let findings = self
            .pending
            .as_mut()
            .map_or(&mut self.record.findings, |pending| &mut pending.findings);
        findings.push(if turns > 0 {
            diagnostic.after_turns(turns)
        } else {
            diagnostic
        });
    }

    fn begin_pending(&mut self, start: Input<'a>) {
        let notes = self.record.line.notes().len();
        self.pending.get_or_insert_with(|| Pending {
            start,
            notes,
            findings: Findings::default(),
        });
    }

    /// Settles that the pending lines belong to this game.
    fn keep_pending(&mut self) {
        if self.pending.is_some()
            && let Some(pending) = self.pending.take()
        {
            self.record.findings.append(pending.findings);
        }
    }

    /// Ends this game before `at`, or before the pending lines.
    fn hand_over(&mut self, at: Input<'a>) -> NextGame<'a> {
        NextGame(self.pending.take().map_or(at, |pending| {
            self.record.line.take_notes(pending.notes);
            pending.start
        }))
    }

    /// Where any piece of the folded text starts in it.
    fn offset(&self, piece: Input<'a>) -> usize {
        piece.as_ptr() as usize - self.folded.text().as_ptr() as usize
    }

    /// The original text's span from where `from` starts to where `to` starts.
    fn span(&self, from: Input<'a>, to: Input<'a>) -> Span {
        (self.folded.original(self.offset(from))..self.folded.original(self.offset(to))).into()
    }

    fn site(&self, from: Input<'a>, to: Input<'a>) -> Site {
        Site::new(self.source, self.span(from, to))
    }

    fn site_of(&self, piece: Input<'a>) -> Site {
        self.site(piece, &piece[piece.len()..])
    }

    /// A piece of the folded text as it was written.
    fn original(&self, piece: Input<'a>) -> &'a str {
        let range = self.span(piece, &piece[piece.len()..]).range();
        let text = &self.source.text;
        &text[text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)]
    }
}

/// Skips what may stand between two things on a line.
fn separators(mut input: Input<'_>) -> Input<'_> {
    loop {
        input = match decoration(skip_any(input, b",;.")) {
            [b'-', b'-', rest @ ..] | [b'-' | b'/', b' ', rest @ ..] => blanks(rest),
            rest @ [b',' | b';' | b'.', ..] => rest,
            rest => return rest,
        };
    }
}
