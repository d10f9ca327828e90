//! Errors, warnings and notes about a record: their codes, their wording and their spans in the input.

mod code;
mod findings;
mod source;
pub(crate) mod wording;

pub(crate) use code::Code;
pub(crate) use findings::Findings;
pub(crate) use source::{InputSpan, Location, Source, Span};

use crate::game::board::Hole;
use crate::game::play::Game;
use crate::text;
use std::fmt;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The record is invalid.
    Error,
    /// The record may not say what its author meant.
    Warning,
    /// Something that the players may like to know.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// An error, warning or note. It displays as its message, which is safe to print to a terminal.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<DiagnosticData>);

#[derive(Clone, Debug)]
struct DiagnosticData {
    code: Code,
    severity: Severity,
    message: String,
    help: Option<String>,
    turn: Option<usize>,
    /// The index of the turn that the diagnostic is about, if that is earlier than `turn`.
    earlier_turn: Option<usize>,
    context: Option<String>,
    labels: Vec<Underline>,
    holes: Vec<Hole>,
    /// The game in which to mark `holes`, if that is not the one at which the replay stops.
    side_line_game: Option<Game>,
}

/// A span of the input, and the label to show under it.
#[derive(Clone, Debug)]
pub(crate) struct Underline {
    pub span: InputSpan,
    pub text: String,
}

impl Diagnostic {
    /// Only `wording` builds diagnostics, so that all messages are in one module.
    fn new(code: Code, message: impl AsRef<str>) -> Self {
        Self(Box::new(DiagnosticData {
            code,
            severity: code.severity(),
            message: text::clean(message.as_ref()),
            help: None,
            turn: None,
            context: None,
            labels: Vec::new(),
            holes: Vec::new(),
            side_line_game: None,
            earlier_turn: None,
        }))
    }

    /// Underlines a span of the input. The first span gives the diagnostic's line and column.
    pub(crate) fn at(mut self, span: impl Into<Option<InputSpan>>, label: impl AsRef<str>) -> Self {
        self.0.labels.extend(span.into().map(|span| Underline {
            span,
            text: text::clean(label.as_ref()),
        }));
        self
    }

    /// Adds a line of help.
    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        let line = text::clean(help.as_ref());
        self.0.help = Some(match self.0.help {
            Some(earlier) => format!("{earlier}\n{line}"),
            None => line,
        });
        self
    }

    pub(crate) fn with_help_lines(self, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        lines.into_iter().fold(self, Self::with_help)
    }

    /// Ties the diagnostic to the turn that follows `earlier` turns.
    pub(crate) fn after_turns(mut self, earlier: usize) -> Self {
        self.0.turn = Some(earlier + 1);
        self
    }

    /// Makes the heading name the round and player of the turn at `index`, instead of those of the next turn.
    pub(crate) fn about_turn(mut self, index: usize) -> Self {
        self.0.earlier_turn = Some(index);
        self
    }

    /// Sets the context that a report shows in its heading: `round 3, Green`, or the name of a message.
    pub(crate) fn with_context(mut self, context: String) -> Self {
        self.0.context = Some(text::clean(&context));
        self
    }

    /// Asks for the board to be drawn with these holes marked.
    pub(crate) fn with_marked_holes(mut self, holes: impl IntoIterator<Item = Hole>) -> Self {
        self.0.holes.extend(holes);
        self
    }

    pub(crate) fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub(crate) fn into_note(mut self) -> Self {
        self.0.severity = Severity::Note;
        self
    }

    /// The stable name of this kind of diagnostic, such as `nothing-to-hop`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// Whether it is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What happened. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, a suggestion a line.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The turn that it concerns or comes before, from 1.
    pub fn turn(&self) -> Option<usize> {
        self.0.turn
    }

    /// The line of the input, from 1. In mail, it is the line of the decoded text.
    pub fn line(&self) -> Option<usize> {
        Some(self.span()?.location().line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.span()?.location().column)
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.0.code == code
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub(crate) fn span(&self) -> Option<&InputSpan> {
        self.0.labels.first().map(|label| &label.span)
    }

    pub(crate) fn labels(&self) -> &[Underline] {
        &self.0.labels
    }

    pub(crate) fn context(&self) -> Option<&str> {
        self.0.context.as_deref()
    }

    /// The index of the turn whose round and player the context should name.
    pub(crate) fn subject_turn(&self) -> Option<usize> {
        self.0.earlier_turn.or(self.0.turn?.checked_sub(1))
    }

    pub(crate) fn side_line_game(&self) -> Option<&Game> {
        self.0.side_line_game.as_ref()
    }

    pub(crate) fn holes(&self) -> &[Hole] {
        &self.0.holes
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}
