//! A document as a tree that keeps what serde's own maps lose: duplicate keys, spelling and spans.

use crate::ccn::diagnostic::Span;

/// One game's text, parsed. Spans are within that text.
#[derive(Debug)]
pub(crate) struct YamlTree {
    pub root: YamlNode,
    /// Each from its `#` to the end of its line.
    pub comments: Vec<Span>,
    /// False if the lexer's tokens did not fit serde's values, so that the spans are unreliable.
    pub has_spans: bool,
}

#[derive(Debug)]
pub(crate) struct YamlNode {
    pub value: YamlValue,
    pub style: NodeStyle,
    /// With its quotes or brackets. A list without brackets starts at its first item, not its dash.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum YamlValue {
    Null,
    Text(String),
    List(Vec<YamlNode>),
    Map(Vec<(YamlNode, YamlNode)>),
}

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeStyle {
    /// A scalar without quotes, or a collection without brackets.
    Bare,
    Quoted,
    Bracketed,
    /// Lines under `|` or `>`.
    Block,
    /// `*name`. Every node that it stands for has the span of the alias.
    Alias,
}

impl YamlNode {
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            YamlValue::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, YamlValue::Null)
    }

    /// A map's keys and values. Anything else has none.
    pub(crate) fn entries(&self) -> &[(Self, Self)] {
        match &self.value {
            YamlValue::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The entries whose value is not null.
    pub(super) fn given_entries(&self) -> Vec<&(Self, Self)> {
        let entries = self.entries().iter();
        entries.filter(|(_, value)| !value.is_null()).collect()
    }

    /// A list's items. Anything else has none.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            YamlValue::List(items) => items,
            _ => &[],
        }
    }

    /// A collection's first and last node.
    pub(super) fn first_and_last(&self) -> Option<(&Self, &Self)> {
        match &self.value {
            YamlValue::List(items) => items.first().zip(items.last()),
            YamlValue::Map(entries) => Some((&entries.first()?.0, &entries.last()?.1)),
            YamlValue::Null | YamlValue::Text(_) => None,
        }
    }

    /// The span that a diagnostic underlines: without the outer quotes or brackets.
    pub(super) fn content_span(&self) -> Span {
        let Span { mut start, mut end } = self.span;
        if let Some((first, last)) = self.first_and_last() {
            start = first.content_span().start;
            end = last.content_span().end.max(start);
        } else if self.style == NodeStyle::Quoted && end - start > 2 {
            start += 1;
            end -= 1;
        }
        Span { start, end }
    }
}
