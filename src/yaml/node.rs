//! A document as a tree that keeps what serde's own maps lose: duplicate keys, spelling and places.

use super::Syntax;
use super::scan::{Mark, marks};
use crate::diagnostic::{Code, Diagnostic, Site};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

/// A record needs three levels. libyaml takes quadratic time over many.
const DEEPEST: usize = 32;

#[derive(Debug)]
pub(super) struct Node {
    pub value: Value,
    /// From its first string to its last, within the document. A node with none takes the place of the one before it.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Value {
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub(super) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// Reads the document at `site`.
pub(super) fn parse(site: &Site, syntax: Syntax) -> Result<Node, Diagnostic> {
    let text = site.text();
    let mut depth = 0;
    for mark in marks(text) {
        match mark {
            Mark::Open(at) if depth == DEEPEST => {
                return Err(Diagnostic::new(
                    Code::TooDeep,
                    format!("brackets are nested more than {DEEPEST} deep"),
                )
                .at(site.part(at..at + 1), "too deep")
                .advise("a record needs three levels at most"));
            }
            Mark::Open(_) => depth += 1,
            Mark::Close(_) => depth -= 1,
            Mark::Comment(_) => {}
        }
    }
    let document = Document {
        text,
        syntax,
        budget: Cell::new(3 * text.len() + 4096),
        last: Cell::new((0, 0)),
    };
    let root = Seed {
        document: &document,
        shape: Shape::Any,
        depth: 0,
    };
    let parsed = match syntax {
        Syntax::Yaml => {
            // Later documents here hold only comments. The iterator must not be run on: it repeats an error for ever.
            let mut documents = serde_yaml::Deserializer::from_str(text);
            let mut next = || {
                documents
                    .next()
                    .map(|yaml| root.deserialize(yaml))
                    .transpose()
            };
            let first = next().and_then(|first| match next()? {
                None
                | Some(Node {
                    value: Value::Null, ..
                }) => Ok(first.unwrap_or(Node {
                    value: Value::Null,
                    span: 0..0,
                })),
                Some(_) => Err(Error::custom("a second game must start with `---`")),
            });
            first.map_err(|error| {
                (
                    error.to_string(),
                    error.location().map(|at| (at.line(), at.column())),
                )
            })
        }
        Syntax::Json => {
            let mut json = serde_json::Deserializer::from_str(text);
            let parsed = root
                .deserialize(&mut json)
                .and_then(|node| json.end().map(|()| node));
            parsed.map_err(|error| (error.to_string(), Some((error.line(), error.column()))))
        }
    };
    parsed.map_err(|(message, place)| {
        if document.budget.get() == 0 {
            return Diagnostic::new(
                Code::TooLarge,
                "aliases expand this document to many times its size",
            )
            .at(site.part(0..0), "in this document")
            .advise("write the values out in place of `*aliases`");
        }
        let at = place.map_or(0, |(line, column)| offset(text, line, column, syntax));
        let end = text.ceil_char_boundary(at + 1);
        Diagnostic::new(
            Code::BadYaml,
            match message.contains("invalid type") {
                true => format!("a value is of the wrong kind: {}", without_places(&message)),
                false => format!(
                    "this is not valid {}: {}",
                    syntax.name(),
                    without_places(&message)
                ),
            },
        )
        .at(site.part(at..end), "here")
    })
}

/// The parsers count lines from the document's start, so the places in their messages would mislead.
fn without_places(message: &str) -> String {
    let parts = message
        .split(" at line ")
        .enumerate()
        .map(|(index, part)| match index {
            0 => part,
            _ => part.trim_start_matches(|c: char| c.is_ascii_digit() || " column".contains(c)),
        });
    crate::diagnostic::text::shorten(&parts.collect::<String>(), 200)
}

/// serde_yaml counts columns in characters, and serde_json in bytes.
fn offset(text: &str, line: usize, column: usize, syntax: Syntax) -> usize {
    let start: usize = text
        .split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(str::len)
        .sum();
    let (rest, column) = (&text[start..], column.saturating_sub(1));
    start
        + match syntax {
            Syntax::Yaml => rest
                .char_indices()
                .nth(column)
                .map_or(rest.len(), |(at, _)| at),
            Syntax::Json => rest.floor_char_boundary(column),
        }
}

struct Document<'a> {
    text: &'a str,
    syntax: Syntax,
    /// The bytes that nodes may still take. Only aliases can use it up.
    budget: Cell<usize>,
    /// The span of the last string that was borrowed from the text.
    last: Cell<(usize, usize)>,
}

/// What a value is read as. Asked for text, YAML gives a scalar as written, so that `1.10` stays `1.10`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Any,
    Text,
    /// A map or a list of text.
    Texts,
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    document: &'a Document<'a>,
    shape: Shape,
    depth: usize,
}

impl Seed<'_> {
    fn inner(self, shape: Shape) -> Self {
        let shape = if self.shape == Shape::Texts {
            Shape::Text
        } else {
            shape
        };
        Self {
            shape,
            depth: self.depth + 1,
            ..self
        }
    }

    fn node<E: Error>(self, value: Value, start: Option<usize>) -> Result<Node, E> {
        let cost = if let Value::Text(text) = &value {
            text.len().max(1)
        } else {
            1
        };
        self.document
            .budget
            .set(self.document.budget.get().saturating_sub(cost));
        if self.document.budget.get() == 0 {
            return Err(E::custom("too many aliases"));
        }
        let last = self.document.last.get();
        Ok(Node {
            value,
            span: start.unwrap_or(last.0).min(last.1)..last.1,
        })
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        if self.depth > DEEPEST {
            Err(Error::custom("it is nested too deeply"))
        } else if self.shape == Shape::Text && self.document.syntax == Syntax::Yaml {
            from.deserialize_str(self)
        } else {
            from.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text; put it in quotes")
    }

    /// Both parsers lend any string that has no escapes, and its address gives its place.
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Node, E> {
        let start = (text.as_ptr() as usize).wrapping_sub(self.document.text.as_ptr() as usize);
        if start <= self.document.text.len() {
            self.document.last.set((start, start + text.len()));
        }
        self.visit_str(text)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        self.node(Value::Text(text.to_owned()), None)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Node, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Node, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        self.node(Value::Null, None)
    }

    fn visit_none<E: Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner(Shape::Any))? {
            items.push(item);
        }
        let start = items.first().map(|item| item.span.start);
        self.node(Value::List(items), start)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(self.inner(Shape::Text))? {
            let shape = match key.text() {
                Some("tags" | "players" | "comments") => Shape::Texts,
                Some("ccn" | "round" | "by" | "move" | "marks" | "comment" | "note") => Shape::Text,
                _ => Shape::Any,
            };
            entries.push((key, map.next_value_seed(self.inner(shape))?));
        }
        let start = entries.first().map(|entry| entry.0.span.start);
        self.node(Value::Map(entries), start)
    }
}
