//! Reads a game line by line. The grammar tries each line first, and the lenient layer takes those it
//! refuses.

mod canonical;
mod comments;
mod labels;
mod mentions;
mod prose_lines;
mod side_lines;
mod tags;
mod turns;
mod usual_line;

use super::lenient::prose::{self, ConditionScope};
use super::lenient::turn::{TextKind, TurnSurroundings};
use super::numbering::Numbering;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::{Diagnostic, Findings, InputSpan, Source, Span};
use crate::ccn::parsers::fold::Folded;
use crate::ccn::parsers::token::{
    Input, at_line_end, first_line, skip_any, skip_blanks, skip_markup,
};
use crate::ccn::record::{LineOfPlay, NoteKind, Record, Tags};
use crate::game::board::Coords;
use canonical::GrammarStop;
use nom::Offset;
use std::sync::Arc;

/// What is known about a text from outside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReadContext<'a> {
    pub coords: Option<Coords>,
    /// For a part of a thread: the tags that earlier messages gave.
    pub tags: Option<&'a Tags>,
    /// For a part of a thread: who wrote it, since they may label moves with their name.
    pub author: Option<&'a str>,
    pub kind: TextKind,
}

/// The text that is left to read or, as the error, the start of the next game.
type ScanResult<'a> = Result<Input<'a>, NextGame<'a>>;

struct NextGame<'a>(Input<'a>);

/// Why the moves on the current lines are not played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suppression {
    Signature,
    /// After `--` with no space: a signature whose space was trimmed, or only a divider.
    MaybeSignature,
    Condition(ConditionScope),
}

impl Suppression {
    fn affects_only_bare_paths(self) -> bool {
        matches!(
            self,
            Self::MaybeSignature | Self::Condition(ConditionScope::BarePaths)
        )
    }
}

/// What the line being read holds so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineContent {
    Nothing,
    TagOrComment,
    Turn,
}

impl LineContent {
    fn comment_kind(self) -> NoteKind {
        match self {
            Self::Turn => NoteKind::Comment,
            _ => NoteKind::OwnLineComment,
        }
    }
}

/// What the last line that was not blank held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PreviousLine {
    Other,
    /// A path with nothing after it.
    Path,
    /// Prose that stops in mid-sentence, on the line just above.
    OpenSentence,
}

/// Typed or broken tags since the last turn. If the next turn starts a new game, they belong to that game.
struct PendingTags<'a> {
    start: Input<'a>,
    /// How many notes the game had before them.
    notes: usize,
    findings: Findings,
}

/// Reads one game of a text into a record.
pub(super) struct Scanner<'a> {
    source: &'a Arc<Source>,
    folded: &'a Folded<'a>,
    context: ReadContext<'a>,
    record: Record,
    surroundings: TurnSurroundings,
    suppression: Option<Suppression>,
    /// The lines on which moves were suppressed, each with the reason.
    suppressed: Vec<(Span, UnplayedReason)>,
    line_content: LineContent,
    previous_line: PreviousLine,
    pending: Option<PendingTags<'a>>,
    numbering: Numbering,
    /// The last list item had no space after its dash.
    last_bullet_unspaced: bool,
    /// A title such as `Game 2` has been read.
    has_title: bool,
    /// If the last path had no number, label or lead-in, the offset of the text after it.
    after_bare_path: Option<usize>,
    /// A `(` that was not closed on its line. It is reported when a move follows.
    open_bracket: Option<InputSpan>,
    /// A `{` or a side line ran to the end of the text.
    is_cut_short: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        source: &'a Arc<Source>,
        folded: &'a Folded<'a>,
        context: ReadContext<'a>,
        turns: usize,
    ) -> Self {
        let record = Record {
            line: LineOfPlay::with_source(source, turns),
            ..Record::default()
        };
        let coords = context.coords.or_else(|| context.tags?.coords());
        Self {
            source,
            folded,
            context,
            record,
            surroundings: TurnSurroundings {
                line_of_turns: false,
                index: coords == Some(Coords::Index),
                kind: context.kind,
            },
            suppression: None,
            suppressed: Vec::new(),
            line_content: LineContent::Nothing,
            previous_line: PreviousLine::Other,
            pending: None,
            numbering: Numbering::default(),
            last_bullet_unspaced: false,
            has_title: false,
            after_bare_path: None,
            open_bracket: None,
            is_cut_short: false,
        }
    }

    /// The game, and whether more text could have changed where it ends.
    pub(super) fn finish(self) -> (Record, bool) {
        (self.record, self.is_cut_short)
    }

    /// Reads the game at offset `start`, and returns the offset of the next one.
    pub(super) fn read_game(&mut self, mut start: usize, tries_grammar: bool) -> Option<usize> {
        let first = start;
        let mut is_canonical = !self.surroundings.is_message();
        let next = loop {
            if tries_grammar && self.may_use_grammar() {
                match self.canonical_lines(start) {
                    GrammarStop::Line(at) => start = at,
                    GrammarStop::NextGame(at) => break Some(at),
                }
            }
            if start == self.source.text.len() {
                break None;
            }
            is_canonical = false;
            match self.read_line(self.folded.text_from(start)) {
                Ok([]) => break None,
                Ok(line_end) => start = self.folded.original_offset(self.offset(line_end)) + 1,
                Err(NextGame(rest)) => break Some(self.folded.original_offset(self.offset(rest))),
            }
        };
        self.keep_pending();
        if !is_canonical {
            self.collect_mentions(first..next.unwrap_or(self.source.text.len()));
        }
        next
    }

    fn read_line(&mut self, start: Input<'a>) -> ScanResult<'a> {
        self.line_content = LineContent::Nothing;
        self.surroundings.line_of_turns = false;
        let mut rest = skip_markup(start);
        if matches!(rest, [b'-' | b'+', ..]) {
            rest = self.skip_bullet(rest);
        }
        if at_line_end(rest) {
            self.read_blank_line();
        }
        while !at_line_end(rest) {
            rest = self.read_item(start, rest)?;
            if !at_line_end(rest) {
                self.previous_line = PreviousLine::Other;
                rest = skip_punctuation(rest);
            }
        }
        Ok(rest)
    }

    fn read_blank_line(&mut self) {
        if let Some(Suppression::Condition(ConditionScope::Paragraph | ConditionScope::BarePaths)) =
            self.suppression
        {
            self.suppression = None;
        }
        if self.previous_line == PreviousLine::OpenSentence {
            self.previous_line = PreviousLine::Other;
        }
    }

    /// Reads the tag, comment, turn or prose at `at`, on the line that begins at `start`.
    fn read_item(&mut self, start: Input<'a>, at: Input<'a>) -> ScanResult<'a> {
        if !at[0].is_ascii_alphanumeric()
            && let Some(step) = self.tag_or_comment(start, at)
        {
            return step;
        }
        if !self.is_suppressed()
            && let Some(step) = self.read_turn(start, at)
        {
            return step;
        }
        if self.line_content == LineContent::Turn {
            Ok(self.read_words_after_move(at))
        } else {
            self.read_prose(start, at)
        }
    }

    fn tag_or_comment(&mut self, start: Input<'a>, at: Input<'a>) -> Option<ScanResult<'a>> {
        match at[0] {
            b'[' => self.read_brackets(start, at),
            _ if self.is_suppressed() => None,
            b'{' => self.braced_comment(at).map(Ok),
            b'#' if self.line_content == LineContent::Nothing
                && prose::is_title(first_line(at)) =>
            {
                None
            }
            b'(' => Some(Ok(self.read_parentheses(at))),
            // 0xEF is the first byte of a full-width brace.
            b'#' | 0xEF => self.single_line_comment(at).map(Ok),
            _ => None,
        }
    }

    /// Where the item at `at` starts. The first item of a line includes the indent and markup before it.
    fn item_start(&self, line: Input<'a>, at: Input<'a>) -> Input<'a> {
        match self.line_content {
            LineContent::Nothing => line,
            _ => at,
        }
    }

    fn is_suppressed(&self) -> bool {
        self.suppression
            .is_some_and(|suppression| !suppression.affects_only_bare_paths())
            && self.line_content != LineContent::Turn
    }

    fn note(&mut self, kind: NoteKind, text: String, span: Span) {
        self.previous_line = PreviousLine::Other;
        self.record.line.add_note(kind, text, span);
    }

    /// Keeps a piece of the folded text as a note, as it was written.
    fn note_piece(&mut self, kind: NoteKind, piece: Input<'a>) {
        let span = self.byte_span(piece, &piece[piece.len()..]);
        self.note(kind, self.original(piece).to_owned(), span);
    }

    /// Adds a diagnostic about the text before the next turn.
    fn report(&mut self, mut diagnostic: Diagnostic) {
        let turns = self.record.line.len();
        if turns > 0 {
            diagnostic = diagnostic.after_turns(turns);
        }
        match &mut self.pending {
            Some(pending) => pending.findings.push(diagnostic),
            None => self.record.findings.push(diagnostic),
        }
    }

    fn begin_pending(&mut self, start: Input<'a>) {
        let notes = self.record.line.notes().len();
        self.pending.get_or_insert_with(|| PendingTags {
            start,
            notes,
            findings: Findings::default(),
        });
    }

    /// Decides that the pending tags belong to this game.
    fn keep_pending(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.record.findings.append(pending.findings);
        }
    }

    /// Ends this game before the pending tags, or before `at` if there are none.
    fn end_game_before(&mut self, at: Input<'a>) -> NextGame<'a> {
        NextGame(self.pending.take().map_or(at, |pending| {
            self.record.line.take_notes(pending.notes);
            pending.start
        }))
    }

    /// The offset in the folded text of a slice of it.
    fn offset(&self, piece: Input<'a>) -> usize {
        self.folded.text().offset(piece)
    }

    /// The span in the original text from the start of `from` to the start of `to`.
    fn byte_span(&self, from: Input<'a>, to: Input<'a>) -> Span {
        let range = self.offset(from)..self.offset(to);
        self.folded.original_range(range).into()
    }

    fn span(&self, from: Input<'a>, to: Input<'a>) -> InputSpan {
        InputSpan::new(self.source, self.byte_span(from, to))
    }

    fn span_of(&self, piece: Input<'a>) -> InputSpan {
        self.span(piece, &piece[piece.len()..])
    }

    /// A piece of the folded text as it was written.
    fn original(&self, piece: Input<'a>) -> &'a str {
        let range = self.byte_span(piece, &piece[piece.len()..]).range();
        let text = &self.source.text;
        &text[text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)]
    }
}

/// Skips what may stand between two things on a line.
fn skip_punctuation(mut input: Input<'_>) -> Input<'_> {
    loop {
        input = match skip_markup(skip_any(input, b",;.")) {
            [b'-', b'-', rest @ ..] | [b'-' | b'/', b' ', rest @ ..] => skip_blanks(rest),
            rest @ [b',' | b';' | b'.', ..] => rest,
            rest => return rest,
        };
    }
}
