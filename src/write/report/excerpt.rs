//! Short, clean pieces of the input for miette to show.
//!
//! miette rescans its whole source for each label, prints control characters as they are, and
//! panics past column 65,535. So it never sees the input itself.

use crate::ccn::diagnostic::{Location, Site, Underline};
use crate::text::clean;
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

/// The most characters shown before, in and after a label.
const MOST: [usize; 3] = [36, 60, 30];

/// One line for each label, as if they stood end to end in one source.
pub(super) struct Excerpts(Vec<Excerpt>);

struct Excerpt {
    name: String,
    location: Location,
    line: String,
    /// Where the line starts among the excerpts.
    offset: usize,
    label: LabeledSpan,
}

/// `a.ccn`, or in a thread `a.mbox, message from Ana on 2026-01-02`.
pub(super) fn source_name(file: &str, site: &Site) -> String {
    clean(
        &site
            .source
            .origin
            .as_ref()
            .map_or(file.to_owned(), |origin| format!("{file}, {origin}")),
    )
}

impl Excerpts {
    pub(super) fn new(file: &str, labels: &[Underline]) -> Self {
        let mut next = 0;
        let excerpt = |Underline { site, text }: &Underline| {
            let ([before, inside, after], offset) = (cut(site), next);
            let line = format!("{before}{inside}{after}\n");
            next += line.len() + 1;
            let label = LabeledSpan::new(Some(text.clone()), offset + before.len(), inside.len());
            Excerpt {
                name: source_name(file, site),
                location: site.location(),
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

/// What stands before a site on its first line, in it, and after it.
fn cut(site: &Site) -> [String; 3] {
    let text = &site.source.text;
    let start = text.floor_char_boundary(site.span.start as usize);
    let end = text.ceil_char_boundary(site.span.end as usize).max(start);
    let take = |characters: &mut dyn Iterator<Item = char>, most: usize| {
        let mut line = characters.take_while(|&c| c != '\n');
        let kept: String = line.by_ref().take(most).collect();
        clean(&kept)
            + if kept.chars().count() == most && line.next().is_some() {
                "..."
            } else {
                ""
            }
    };
    let before = take(&mut text[..start].chars().rev(), MOST[0])
        .chars()
        .rev()
        .collect();
    let inside = take(&mut text[start..end].chars(), MOST[1]);
    let is_whole = inside.chars().count() <= MOST[1] && !text[start..end].contains('\n');
    [
        before,
        inside,
        if is_whole {
            take(&mut text[end..].chars(), MOST[2])
        } else {
            String::new()
        },
    ]
}

impl SourceCode for Excerpts {
    /// A span across two excerpts is refused, which keeps miette from merging them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |it: &&Excerpt| {
            it.offset <= span.offset() && span.offset() + span.len() <= it.offset + it.line.len()
        };
        let Excerpt {
            name,
            location,
            line,
            offset,
            ..
        } = self.0.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let whole = (*offset, line.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            name.clone(),
            line.as_bytes(),
            whole,
            location.line - 1,
            location.column - 1,
            1,
        )))
    }
}
