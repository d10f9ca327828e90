//! Reads a document's values through serde_yaml or serde_json.

use super::node::{Node, Tree, Value};
use super::scan::{Mark, marks};
use super::{Syntax, places, split};
use crate::ccn::diagnostic::wording::structured::Flaw;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

/// The deepest side line needs 24 levels. libyaml takes quadratic time over many.
const DEEPEST: usize = 32;

/// Reads one game's text. Fails with what is wrong, and where.
pub(crate) fn parse(text: &str, syntax: Syntax) -> Result<Tree, (Flaw, Range<usize>)> {
    if syntax == Syntax::Json {
        let root = values(text, syntax).or_else(|fault| check_depth(text).and(Err(fault)))?;
        return Ok(places::find(root, text, syntax));
    }
    let bare = split::without_frame(text);
    let lines = with_plain_line_ends(&bare);
    check_depth(&lines)?;
    let mut tree = places::find(values(&bare, syntax)?, &lines, syntax);
    // The frame was turned into comments, and is none, though it may end in one.
    tree.comments.retain_mut(|comment| {
        let hash = text[comment.range()].find('#');
        comment.start += hash.unwrap_or(0) as u32;
        hash.is_some()
    });
    Ok(tree)
}

/// serde_yaml also ends a line at three characters past ASCII, as YAML 1.1 does.
///
/// Each of their bytes becomes a line end, so places stay the same and none falls within a character.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    match text.is_ascii() {
        true => text.into(),
        false => text
            .replace('\u{85}', "\n\n")
            .replace(['\u{2028}', '\u{2029}'], "\n\n\n")
            .into(),
    }
}

fn check_depth(text: &str) -> Result<(), (Flaw, Range<usize>)> {
    let mut depth = 0;
    for mark in marks(text) {
        match mark {
            Mark::Open(at) if depth == DEEPEST => {
                return Err((Flaw::BracketsTooDeep(DEEPEST), at..at + 1));
            }
            Mark::Open(_) => depth += 1,
            Mark::Close(_) => depth -= 1,
            Mark::Comment(_) | Mark::Quoted(_) => {}
        }
    }
    Ok(())
}

fn values(text: &str, syntax: Syntax) -> Result<Node, (Flaw, Range<usize>)> {
    let budget = Cell::new(3 * text.len() + 4096);
    let root = Seed {
        syntax,
        budget: &budget,
        shape: Expected::Any,
        depth: 0,
    };
    let parsed = match syntax {
        Syntax::Yaml => root
            .deserialize(serde_yaml::Deserializer::from_str(text))
            .map_err(|error| {
                let place = error.location().map(|at| (at.line(), at.column()));
                (error.to_string(), place)
            }),
        Syntax::Json => {
            let mut json = serde_json::Deserializer::from_str(text);
            root.deserialize(&mut json)
                .and_then(|node| json.end().map(|()| node))
                .map_err(|error| (error.to_string(), Some((error.line(), error.column()))))
        }
    };
    parsed.map_err(|(report, place)| {
        if budget.get() == 0 {
            return (Flaw::AliasesMultiply, 0..0);
        }
        let at = place.map_or(0, |(line, column)| offset(text, line, column, syntax));
        let language = syntax.name();
        (
            Flaw::Malformed { language, report },
            at..text.ceil_char_boundary(at + 1),
        )
    })
}

/// serde_yaml counts columns in characters, and serde_json in bytes.
fn offset(text: &str, line: usize, column: usize, syntax: Syntax) -> usize {
    let above = text.split_inclusive('\n').take(line.saturating_sub(1));
    let start: usize = above.map(str::len).sum();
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

/// What a value is read as. Asked for text, YAML gives a scalar as written, so that `1.10` stays `1.10`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Any,
    Text,
    /// A map or a list of text.
    Texts,
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    syntax: Syntax,
    /// The bytes that nodes may still take. Only aliases can use it up.
    budget: &'a Cell<usize>,
    shape: Expected,
    depth: usize,
}

impl Seed<'_> {
    fn inner(self, shape: Expected) -> Self {
        Self {
            shape: match self.shape {
                Expected::Texts => Expected::Text,
                Expected::Any | Expected::Text => shape,
            },
            depth: self.depth + 1,
            ..self
        }
    }

    fn node<E: Error>(self, value: Value) -> Result<Node, E> {
        let node = Node::new(value);
        let cost = node.text().map_or(0, str::len).max(1);
        self.budget.set(self.budget.get().saturating_sub(cost));
        match self.budget.get() {
            0 => Err(E::custom("too many aliases")),
            _ => Ok(node),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        if self.depth > DEEPEST {
            Err(Error::custom("it is nested too deeply"))
        } else if self.shape == Expected::Text && self.syntax == Syntax::Yaml {
            from.deserialize_str(self)
        } else {
            from.deserialize_any(self)
        }
    }
}

/// Numbers and truth values become text. Finding their places then gives them their own spelling.
impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text; put it in quotes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        self.node(Value::Text(text.to_owned()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Node, E> {
        self.node(Value::Text(number.to_string()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Node, E> {
        self.node(Value::Text(number.to_string()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Node, E> {
        self.node(Value::Text(format!("{number:?}")))
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Node, E> {
        self.node(Value::Text(truth.to_string()))
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner(Expected::Any))? {
            items.push(item);
        }
        self.node(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(self.inner(Expected::Text))? {
            let shape = match key.text() {
                Some("tags" | "players" | "comments") => Expected::Texts,
                Some("ccn" | "round" | "by" | "move" | "marks" | "comment" | "note") => {
                    Expected::Text
                }
                _ => Expected::Any,
            };
            entries.push((key, map.next_value_seed(self.inner(shape))?));
        }
        self.node(Value::Map(entries))
    }
}
