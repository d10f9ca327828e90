//! Short, clean pieces of the input for miette to show.
//!
//! miette rescans its whole source for each label, prints control characters as they are, and
//! panics past column 65,535. So it never sees the input itself.

use super::source_line::split_line;
use crate::ccn::diagnostic::{InputSpan, Location, Underline};
use crate::text::clean;
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

/// One line for each label, as if they stood end to end in one source.
#[derive(Debug)]
pub(super) struct Excerpts(Vec<Excerpt>);

#[derive(Debug)]
struct Excerpt {
    name: String,
    location: Location,
    line: String,
    /// Where the line starts among the excerpts.
    offset: usize,
    label: LabeledSpan,
}

/// `a.ccn`, or in a thread `a.mbox, message from Ana on 2026-01-02`.
pub(super) fn source_name(file: &str, span: &InputSpan) -> String {
    match &span.source.origin {
        Some(origin) => clean(&format!("{file}, {origin}")),
        None => clean(file),
    }
}

impl Excerpts {
    pub(super) fn new(file: &str, labels: &[Underline]) -> Self {
        let mut next = 0;
        let excerpt = |Underline { span, text }: &Underline| {
            let [before, inside, after] = split_line(span);
            let offset = next;
            let line = format!("{before}{inside}{after}\n");
            next += line.len() + 1;
            let label = LabeledSpan::new(Some(text.clone()), offset + before.len(), inside.len());
            Excerpt {
                name: source_name(file, span),
                location: span.location(),
                line,
                offset,
                label,
            }
        };
        Self(labels.iter().map(excerpt).collect())
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.0.iter().map(|excerpt| excerpt.label.clone())
    }
}

impl SourceCode for Excerpts {
    /// A span across two excerpts is refused, which keeps miette from merging them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds_span = |Excerpt { offset, line, .. }: &&Excerpt| {
            *offset <= span.offset() && span.offset() + span.len() <= offset + line.len()
        };
        let excerpt = self.0.iter().find(holds_span);
        let excerpt = excerpt.ok_or(MietteError::OutOfBounds)?;
        Ok(Box::new(MietteSpanContents::new_named(
            excerpt.name.clone(),
            excerpt.line.as_bytes(),
            (excerpt.offset, excerpt.line.len()).into(),
            excerpt.location.line - 1,
            excerpt.location.column - 1,
            1,
        )))
    }
}
