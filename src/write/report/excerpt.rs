//! Short, clean pieces of the input for miette to show.
//!
//! miette rescans its whole source for each label, prints control characters as they are, and
//! panics past column 65,535. So it never sees the input itself.

use crate::ccn::diagnostic::{InputSpan, Location, Underline};
use crate::text::clean;
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

/// The most characters shown before, inside and after a label.
const MAX_BEFORE: usize = 36;
const MAX_INSIDE: usize = 60;
const MAX_AFTER: usize = 30;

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

/// The text before, inside and after a span, on the span's first line.
fn split_line(span: &InputSpan) -> [String; 3] {
    let text = &span.source.text;
    let start = text.floor_char_boundary(span.bytes.start as usize);
    let end = text.ceil_char_boundary(span.bytes.end as usize).max(start);
    let before = rest_of_line(text[..start].chars().rev(), MAX_BEFORE);
    let inside = rest_of_line(text[start..end].chars(), MAX_INSIDE);
    let is_whole = inside.chars().count() <= MAX_INSIDE && !text[start..end].contains('\n');
    let following = if is_whole { &text[end..] } else { "" };
    let after = rest_of_line(following.chars(), MAX_AFTER);
    [before.chars().rev().collect(), inside, after]
}

/// The characters up to a line break, with `...` for any past the first `max`.
fn rest_of_line(characters: impl Iterator<Item = char>, max: usize) -> String {
    let mut line = characters.take_while(|&c| c != '\n');
    let kept: String = line.by_ref().take(max).collect();
    let is_cut = kept.chars().count() == max && line.next().is_some();
    clean(&kept) + if is_cut { "..." } else { "" }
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
