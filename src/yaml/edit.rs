//! Adds turns to a document, or takes the last away, and leaves the rest of its text alone.

use super::node::{self, Node, Value};
use super::scan::{Mark, deeper_lines_end, line_end, line_start, marks};
use super::{Syntax, write};
use crate::diagnostic::Site;
use crate::record::Record;
use std::ops::Range;

/// The `turns` of a document, as text. Offsets are within the document.
struct List {
    /// Just past the colon after the key.
    after_key: usize,
    /// Where its brackets stand, if it has them.
    brackets: Option<(usize, usize)>,
    /// Each item, from its dash if it has one, and whether it is a turn rather than a note.
    items: Vec<(Range<usize>, bool)>,
}

/// The bracket pairs of a text, in the order in which they open.
fn pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut pairs, mut open) = (Vec::new(), Vec::new());
    for mark in marks(text) {
        match mark {
            Mark::Open(at) => {
                open.push(pairs.len());
                pairs.push((at, at));
            }
            Mark::Close(at) => open.pop().into_iter().for_each(|pair| pairs[pair].1 = at),
            Mark::Comment(_) => {}
        }
    }
    pairs
}

impl List {
    fn find(text: &str, root: &Node) -> Option<Self> {
        let Value::Map(entries) = &root.value else {
            return None;
        };
        let (key, value) = entries
            .iter()
            .find(|entry| entry.0.text() == Some("turns"))?;
        let after_key = key.span.end + text[key.span.end..].find(':')? + 1;
        let (bytes, pairs) = (text.as_bytes(), pairs(text));
        let opening_before = |at: usize| {
            pairs[..pairs.partition_point(|pair| pair.0 < at)]
                .last()
                .copied()
        };
        let first = text.len() - text[after_key..].trim_start().len();
        let brackets = opening_before(first + 1).filter(|pair| pair.0 == first);
        let extent = |item: &Node| {
            if brackets.is_none() {
                let above =
                    std::iter::successors(Some(line_start(bytes, item.span.start)), |&at| {
                        Some(line_start(bytes, at.checked_sub(1)?))
                    });
                let (line, dash) = above
                    .map(|at| (at, text.len() - text[at..].trim_start_matches(' ').len()))
                    .find(|it| bytes.get(it.1) == Some(&b'-'))?;
                return Some(dash..deeper_lines_end(bytes, item.span.start, dash - line));
            }
            let quotes = usize::from(text[..item.span.start].ends_with(['"', '\'']));
            Some(match opening_before(item.span.start) {
                Some((open, close)) if bytes[open] == b'{' && close >= item.span.end => {
                    open..close + 1
                }
                _ => item.span.start - quotes..item.span.end + quotes,
            })
        };
        let is_turn = |item: &Node| !matches!(&item.value, Value::Map(entries) if entries.iter().all(|it| it.0.text() == Some("note")));
        let items = match &value.value {
            Value::List(items) => items
                .iter()
                .map(|item| Some((extent(item)?, is_turn(item))))
                .collect::<Option<_>>()?,
            _ => Vec::new(),
        };
        Some(Self {
            after_key,
            brackets,
            items,
        })
    }
}

/// The change that adds the turns of `record` from `from` on: a stretch of the document, and its new text.
pub(crate) fn append(
    document: &Site,
    syntax: Syntax,
    record: &Record,
    from: usize,
) -> Option<(Site, String)> {
    let (text, root) = (document.text(), node::parse(document, syntax).ok()?);
    let turns = || (from..record.line.len()).map(|index| write::turn(record, index).spell(syntax));
    let each_after = |separator: &str| {
        turns()
            .map(|turn| format!("{separator}{turn}"))
            .collect::<String>()
    };
    let in_brackets = || turns().collect::<Vec<_>>().join(", ");
    let braces = pairs(text)
        .first()
        .copied()
        .filter(|pair| pair.0 < root.span.start);
    let (range, new) = match List::find(text, &root) {
        Some(List {
            brackets,
            ref items,
            ..
        }) if let Some((last, _)) = items.last() => {
            let before = &text[line_start(text.as_bytes(), last.start)..last.start];
            let separator = match (brackets, before.trim().is_empty()) {
                (None, _) => format!("\n{before}- "),
                (Some(_), true) => format!(",\n{before}"),
                (Some(_), false) => if syntax == Syntax::Json { "," } else { ", " }.to_owned(),
            };
            (last.end..last.end, each_after(&separator))
        }
        Some(List {
            brackets: Some((open, _)),
            ..
        }) if braces.is_some() => (open + 1..open + 1, in_brackets()),
        Some(List {
            after_key,
            brackets,
            ..
        }) => {
            let after = brackets.map_or(after_key, |(_, close)| close + 1);
            let end = line_end(text.as_bytes(), after);
            (
                after_key..end,
                format!("{}{}", &text[after..end], each_after("\n- ")),
            )
        }
        None => match braces {
            Some((_, close)) => (close..close, format!(", \"turns\": [{}]", in_brackets())),
            None => (
                text.trim_end().len()..text.trim_end().len(),
                format!("\nturns:{}", each_after("\n- ")),
            ),
        },
    };
    Some((document.part(range), new))
}

/// The change that takes the last turn away.
pub(crate) fn remove_last(document: &Site, syntax: Syntax) -> Option<(Site, String)> {
    let text = document.text();
    let List {
        after_key,
        brackets,
        items,
    } = List::find(text, &node::parse(document, syntax).ok()?)?;
    let index = items.iter().rposition(|item| item.1)?;
    let item = items[index].0.clone();
    let (range, new) = match (brackets, index.checked_sub(1), items.get(index + 1)) {
        (None, None, None) if text[after_key..item.start].trim().is_empty() => {
            (after_key..item.end, " []")
        }
        (None, ..) => (
            line_start(text.as_bytes(), item.start).saturating_sub(1)..item.end,
            "",
        ),
        (Some(_), Some(before), _) => (items[before].0.end..item.end, ""),
        (Some(_), None, Some(next)) => (item.start..next.0.start, ""),
        (Some((open, close)), None, None) => (open + 1..close, ""),
    };
    // A `#` comment is a note of its own, so it outlives the turn beside it.
    let after = if brackets.is_some() { "\n" } else { "" };
    let kept = marks(text).filter_map(|mark| match mark {
        Mark::Comment(comment) if range.contains(&comment.start) => {
            Some(format!("\n{}{after}", &text[comment]))
        }
        _ => None,
    });
    let new = new.to_owned() + &kept.collect::<String>();
    Some((document.part(range), new))
}
