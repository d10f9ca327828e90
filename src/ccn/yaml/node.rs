//! A document as a tree that keeps what serde's own maps lose: duplicate keys, spelling and places.

use crate::ccn::diagnostic::Span;

/// One game's text, parsed. Places are within that text.
#[derive(Debug)]
pub(crate) struct Tree {
    pub root: Node,
    /// Each from its `#` to the end of its line.
    pub comments: Vec<Span>,
    /// False where the parser that finds places refused a text that serde_yaml took.
    pub has_places: bool,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub style: Style,
    /// With its quotes or brackets. A list without brackets starts at its first item, not its dash.
    pub extent: Span,
}

#[derive(Debug)]
pub(crate) enum Value {
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A word without quotes, or a collection without brackets.
    Bare,
    Quoted,
    Bracketed,
    /// Lines under `|` or `>`.
    Block,
    /// `*name`. All that it stands for has its place.
    Alias,
}

impl Node {
    /// A node whose place is yet to be found.
    pub(super) fn new(value: Value) -> Self {
        Self {
            value,
            style: Style::Bare,
            extent: Span::default(),
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// A map's keys and values. Anything else has none.
    pub(crate) fn entries(&self) -> &[(Self, Self)] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items. Anything else has none.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// A collection's first and last node.
    pub(super) fn ends(&self) -> Option<(&Self, &Self)> {
        match &self.value {
            Value::List(items) => items.first().zip(items.last()),
            Value::Map(entries) => Some((&entries.first()?.0, &entries.last()?.1)),
            Value::Null | Value::Text(_) => None,
        }
    }

    /// What to underline: from its first word to its last.
    pub(super) fn words(&self) -> Span {
        let Span { start, end } = self.extent;
        match self.ends() {
            Some((first, last)) => {
                let start = first.words().start;
                let end = last.words().end.max(start);
                Span { start, end }
            }
            None if self.style == Style::Quoted && end - start > 2 => Span {
                start: start + 1,
                end: end - 1,
            },
            None => self.extent,
        }
    }
}
