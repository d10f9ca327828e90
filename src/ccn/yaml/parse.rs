//! Reads a document's values through serde_yaml or serde_json.

use super::lexer::YamlLexer;
use super::locate::locate;
use super::node::{NodeStyle, YamlNode, YamlTree, YamlValue};
use super::{Syntax, split};
use crate::ccn::diagnostic::Span;
use crate::ccn::diagnostic::wording::structured::StructuredFault;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

/// The deepest side line needs 24 levels. libyaml takes quadratic time in the depth, so brackets are
/// counted before it sees them.
const MAX_DEPTH: usize = 32;

/// What is wrong, and where.
type ParseFault = (StructuredFault, Range<usize>);

/// Reads one game's text.
pub(crate) fn parse(text: &str, syntax: Syntax) -> Result<YamlTree, ParseFault> {
    if syntax == Syntax::Json {
        let root = read_values(text, syntax).or_else(|fault| check_depth(text).and(Err(fault)))?;
        return Ok(locate(root, text));
    }
    let bare = split::without_delimiters(text);
    let lines = with_plain_line_ends(&bare);
    check_depth(&lines)?;
    let mut tree = locate(read_values(&bare, syntax)?, &lines);
    // Delimiter lines such as `---` were turned into comments. Keep only a real comment after one.
    tree.comments.retain_mut(|comment| {
        let hash = text[comment.range()].find('#');
        comment.start += hash.unwrap_or(0) as u32;
        hash.is_some()
    });
    Ok(tree)
}

/// Replaces the three non-ASCII characters at which serde_yaml ends a line, as YAML 1.1 does.
///
/// Each of their bytes becomes an LF, so offsets stay the same and none falls within a character.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let text = text.replace('\u{85}', "\n\n");
    text.replace(['\u{2028}', '\u{2029}'], "\n\n\n").into()
}

fn check_depth(text: &str) -> Result<(), ParseFault> {
    let mut lexer = YamlLexer::new(text);
    while let Some((_, range)) = lexer.next() {
        if lexer.open_brackets > MAX_DEPTH {
            return Err((StructuredFault::BracketsTooDeep(MAX_DEPTH), range));
        }
    }
    Ok(())
}

fn read_values(text: &str, syntax: Syntax) -> Result<YamlNode, ParseFault> {
    let budget = Cell::new(3 * text.len() + 4096);
    let root = NodeBuilder {
        syntax,
        budget: &budget,
        shape: ExpectedShape::Any,
        depth: 0,
    };
    let parsed = match syntax {
        Syntax::Yaml => {
            let yaml = serde_yaml::Deserializer::from_str(text);
            root.deserialize(yaml).map_err(|error| {
                let location = error.location().map(|at| (at.line(), at.column()));
                ("YAML", error.to_string(), location.unwrap_or((1, 1)))
            })
        }
        Syntax::Json => {
            let mut json = serde_json::Deserializer::from_str(text);
            root.deserialize(&mut json)
                .and_then(|node| json.end().map(|()| node))
                .map_err(|error| ("JSON", error.to_string(), (error.line(), error.column())))
        }
    };
    parsed.map_err(|(language, report, (line, column))| {
        if budget.get() == 0 {
            return (StructuredFault::AliasExpansionTooLarge, 0..0);
        }
        let at = offset(text, line, column, syntax);
        let fault = StructuredFault::Malformed { language, report };
        (fault, at..text.ceil_char_boundary(at + 1))
    })
}

/// serde_yaml counts columns in characters, and serde_json in bytes.
fn offset(text: &str, line: usize, column: usize, syntax: Syntax) -> usize {
    let above = text.split_inclusive('\n').take(line.saturating_sub(1));
    let start: usize = above.map(str::len).sum();
    let rest = &text[start..];
    let column = column.saturating_sub(1);
    let within_line = match syntax {
        Syntax::Yaml => rest.chars().take(column).map(char::len_utf8).sum(),
        Syntax::Json => rest.floor_char_boundary(column),
    };
    start + within_line
}

/// What to ask serde for. Asked for text, serde_yaml gives a scalar as written: `1.10` stays `1.10`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExpectedShape {
    Any,
    Text,
    CollectionOfText,
}

/// Builds a [`YamlNode`] from serde's calls, and limits the size and depth of the tree.
#[derive(Clone, Copy)]
struct NodeBuilder<'a> {
    syntax: Syntax,
    /// The bytes that nodes may still take. Only aliases can use it up.
    budget: &'a Cell<usize>,
    shape: ExpectedShape,
    depth: usize,
}

impl NodeBuilder<'_> {
    fn inner(self, shape: ExpectedShape) -> Self {
        Self {
            shape: match self.shape {
                ExpectedShape::CollectionOfText => ExpectedShape::Text,
                ExpectedShape::Any | ExpectedShape::Text => shape,
            },
            depth: self.depth + 1,
            ..self
        }
    }

    fn node<E: Error>(self, value: YamlValue) -> Result<YamlNode, E> {
        // `locate` finds the style and the span.
        let node = YamlNode {
            value,
            style: NodeStyle::Bare,
            span: Span::default(),
        };
        let cost = node.text().map_or(0, str::len).max(1);
        self.budget.set(self.budget.get().saturating_sub(cost));
        match self.budget.get() {
            0 => Err(E::custom("too many aliases")),
            _ => Ok(node),
        }
    }
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = YamlNode;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<YamlNode, D::Error> {
        if self.depth > MAX_DEPTH {
            Err(Error::custom("it is nested too deeply"))
        } else if self.shape == ExpectedShape::Text && self.syntax == Syntax::Yaml {
            from.deserialize_str(self)
        } else {
            from.deserialize_any(self)
        }
    }
}

/// Numbers and truth values become text. `locate` later restores the spelling of numbers.
impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = YamlNode;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text; put it in quotes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<YamlNode, E> {
        self.node(YamlValue::Text(text.to_owned()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<YamlNode, E> {
        self.node(YamlValue::Text(number.to_string()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<YamlNode, E> {
        self.node(YamlValue::Text(number.to_string()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<YamlNode, E> {
        self.node(YamlValue::Text(format!("{number:?}")))
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<YamlNode, E> {
        self.node(YamlValue::Text(truth.to_string()))
    }

    fn visit_unit<E: Error>(self) -> Result<YamlNode, E> {
        self.node(YamlValue::Null)
    }

    fn visit_none<E: Error>(self) -> Result<YamlNode, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<YamlNode, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner(ExpectedShape::Any))? {
            items.push(item);
        }
        self.node(YamlValue::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<YamlNode, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(self.inner(ExpectedShape::Text))? {
            let shape = match key.text() {
                Some("tags" | "players" | "comments") => ExpectedShape::CollectionOfText,
                Some("ccn" | "round" | "by" | "move" | "marks" | "comment" | "note") => {
                    ExpectedShape::Text
                }
                _ => ExpectedShape::Any,
            };
            entries.push((key, map.next_value_seed(self.inner(shape))?));
        }
        self.node(YamlValue::Map(entries))
    }
}
