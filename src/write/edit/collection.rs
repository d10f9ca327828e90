//! Inserts and removes members of a YAML or JSON list or map, keeping its layout.

use super::{Patch, line_end, line_start};
use crate::ccn::diagnostic::Span;
use crate::ccn::yaml::{NodeStyle, Syntax, YamlNode, YamlValue};
use std::ops::Range;

/// A list or a map. Ranges are within `text`.
pub(super) struct CollectionEditor<'a> {
    text: &'a str,
    syntax: Syntax,
    comments: &'a [Span],
    /// What is within its brackets, if it has them.
    inside: Option<Range<usize>>,
    /// Each item from its dash, or each key with its value.
    members: Vec<Range<usize>>,
    dash: &'static str,
}

impl<'a> CollectionEditor<'a> {
    /// None for a scalar, and for an alias, whose text is elsewhere.
    pub(super) fn new(
        text: &'a str,
        syntax: Syntax,
        comments: &'a [Span],
        node: &YamlNode,
    ) -> Option<Self> {
        let whole = node.span.range();
        let inside = match (node.style, &node.value) {
            (NodeStyle::Bracketed, _) => Some(whole.start + 1..whole.end - 1),
            (NodeStyle::Bare, YamlValue::List(_) | YamlValue::Map(_)) => None,
            _ => return None,
        };
        let has_dashes = inside.is_none() && matches!(node.value, YamlValue::List(_));
        let item = |item: &YamlNode| {
            let Range { start, end } = item.span.range();
            match has_dashes {
                true => Some(dash_before(text, start)?..end),
                false => Some(start..end),
            }
        };
        let entry = |(key, value): &(YamlNode, YamlNode)| {
            Some(key.span.range().start..value.span.range().end)
        };
        let items = node.items().iter().map(item);
        let entries = node.entries().iter().map(entry);
        Some(Self {
            members: items.chain(entries).collect::<Option<_>>()?,
            text,
            syntax,
            comments,
            inside,
            dash: if has_dashes { "- " } else { "" },
        })
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// The column of its dashes or keys, unless it is in brackets.
    pub(super) fn indent(&self) -> Option<usize> {
        let first = self.members.first().filter(|_| self.inside.is_none())?;
        Some(first.start - line_start(self.text, first.start))
    }

    /// The text between one member and the next, without any dash.
    fn separator(&self, near: &Range<usize>) -> String {
        let before = &self.text[line_start(self.text, near.start)..near.start];
        match self.indent() {
            Some(indent) => format!("\n{:indent$}", ""),
            None if before.trim().is_empty() => format!(",\n{before}"),
            None => self.syntax.comma().to_owned(),
        }
    }

    /// Adds members before the one at `index`.
    pub(super) fn insert(&self, index: usize, new: &[String]) -> Patch {
        let joined = |before: &str, after: &str| -> String {
            let each = |member| format!("{before}{}{member}{after}", self.dash);
            new.iter().map(each).collect()
        };
        match (self.members[..index].last(), self.members.first()) {
            (Some(last), _) => {
                let end = line_end(self.text, last.end);
                let members = joined(&self.separator(last), "");
                let rest = &self.text[last.end..end];
                let comment = rest.trim_start_matches([' ', ',']);
                match members.strip_prefix(",\n") {
                    _ if self.inside.is_none() => Patch::insert(end, members),
                    // A comment stays beside its member. A trailing comma moves to the new end.
                    Some(below) if comment.starts_with('#') => {
                        let comma = &rest[..rest.len() - comment.len()].trim();
                        Patch::new(last.end..end, format!(", {comment}\n{below}{comma}"))
                    }
                    _ => Patch::insert(last.end, members),
                }
            }
            (None, Some(first)) => Patch::insert(first.start, joined("", &self.separator(first))),
            (None, None) => {
                let at = self.inside.as_ref().map_or(0, |inside| inside.start);
                Patch::insert(at, new.join(self.syntax.comma()))
            }
        }
    }

    /// Removes a run of members. A `#` comment is a note of its own, so it is kept.
    pub(super) fn remove(&self, run: Range<usize>) -> Patch {
        let first = &self.members[run.start];
        let last = &self.members[run.end - 1];
        let previous = self.members[..run.start].last();
        let next = self.members.get(run.end);
        let range = match (&self.inside, previous, next) {
            (Some(_), Some(previous), _) => previous.end..last.end,
            (Some(inside), None, None) => inside.clone(),
            (_, None, Some(next)) => first.start..next.start,
            (None, ..) => {
                let above = line_start(self.text, first.start).saturating_sub(1);
                above..line_end(self.text, last.end)
            }
        };
        let within = self.comments.iter().map(|comment| comment.range());
        let within = within.filter(|comment| range.contains(&comment.start));
        let margin = first.start - line_start(self.text, first.start);
        let kept = within.map(|comment| match (&self.inside, previous, next) {
            (Some(_), ..) => format!(" {}\n{:margin$}", &self.text[comment], ""),
            (None, None, Some(_)) => format!("{}\n{:margin$}", &self.text[comment], ""),
            (None, ..) => format!("\n{}", &self.text[comment]),
        });
        Patch::new(range.clone(), kept.collect::<String>())
    }
}

/// The dash of the item that starts at `at`: the first character on its line, or on one above.
fn dash_before(text: &str, at: usize) -> Option<usize> {
    let starts = std::iter::successors(Some(line_start(text, at)), |&start| {
        Some(line_start(text, start.checked_sub(1)?))
    });
    starts
        .map(|start| text.len() - text[start..].trim_start_matches(' ').len())
        .find(|&first| first < at && text[first..].starts_with('-'))
}
