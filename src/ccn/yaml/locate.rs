//! Gives each of serde's values its span, by walking the values and the lexer's tokens together.

use super::lexer::{YamlLexer, YamlToken};
use super::node::{NodeStyle, YamlNode, YamlTree, YamlValue};
use crate::ccn::diagnostic::Span;
use std::collections::VecDeque;
use std::ops::Range;

const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

/// `root` must be what serde read from `text`.
pub(super) fn locate(mut root: YamlNode, text: &str) -> YamlTree {
    let mut lexer = YamlLexer::new(text);
    let mut locator = NodeLocator {
        text,
        next: lexer.next(),
        lexer,
        end: 0,
        signs: VecDeque::new(),
    };
    let has_spans = locator.node(&mut root, false).is_some() && locator.next.is_none();
    locator.lexer.by_ref().for_each(drop);
    YamlTree {
        root,
        comments: locator.lexer.comments,
        has_spans,
    }
}

/// Its methods return None if the tokens do not fit the values.
struct NodeLocator<'a> {
    text: &'a str,
    lexer: YamlLexer<'a>,
    next: Option<(YamlToken, Range<usize>)>,
    /// The end of the last leaf or bracket.
    end: usize,
    /// The ends of the dashes and colons since then. An empty value is located at the first.
    signs: VecDeque<usize>,
}

impl NodeLocator<'_> {
    /// Moves past the next token, if it is the `wanted` one.
    fn skip(&mut self, wanted: YamlToken) -> Option<Range<usize>> {
        let (_, range) = self.next.take_if(|(token, _)| *token == wanted)?;
        self.next = self.lexer.next();
        Some(range)
    }

    /// Like `skip`, for a token that is part of a node's span.
    fn take(&mut self, wanted: YamlToken) -> Option<Range<usize>> {
        let range = self.skip(wanted)?;
        match wanted {
            YamlToken::Dash | YamlToken::Colon => self.signs.push_back(range.end),
            _ => {
                self.end = range.end;
                self.signs.clear();
            }
        }
        Some(range)
    }

    fn node(&mut self, node: &mut YamlNode, is_key: bool) -> Option<()> {
        let tag = self.skip(YamlToken::TypeTag).map(|tag| &self.text[tag]);
        let is_map = matches!(node.value, YamlValue::Map(_));
        let after = |range: &Range<usize>| self.text[range.end..].trim_start_matches([' ', '\t']);
        match (&self.next, &node.value) {
            // In `*name : value` the alias is not the map, but its first key.
            (Some((token @ YamlToken::Leaf(NodeStyle::Alias), alias)), _)
                if !(is_map && after(alias).starts_with(':')) =>
            {
                put_at_alias(node, self.take(*token)?.into());
            }
            (_, YamlValue::List(_) | YamlValue::Map(_)) => self.collection(node)?,
            (&Some((token @ YamlToken::Leaf(style), _)), _) => {
                node.style = style;
                node.span = self.take(token)?.into();
                if style == NodeStyle::Bare || tag.is_some() {
                    self.restore_spelling(node, tag, is_key);
                }
            }
            _ => self.empty(node, tag, is_key)?,
        }
        Some(())
    }

    /// Locates a node for which nothing is written.
    fn empty(&mut self, node: &mut YamlNode, tag: Option<&str>, is_key: bool) -> Option<()> {
        if !node.is_null() && node.text() != Some("") {
            return None;
        }
        self.end = self.signs.pop_front().unwrap_or(self.end);
        node.span = (self.end..self.end).into();
        self.restore_spelling(node, tag, is_key);
        Some(())
    }

    /// Undoes two things that serde does to a scalar. It reads a null as text where text was asked
    /// for, and it respells a number, such as `1.10` as `1.1`.
    fn restore_spelling(&self, node: &mut YamlNode, tag: Option<&str>, is_key: bool) {
        let written = &self.text[node.span.range()];
        let is_null = tag.map_or(NULLS.contains(&written), |tag| tag == "!!null");
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        match &mut node.value {
            _ if is_null && !is_key => node.value = YamlValue::Null,
            YamlValue::Text(text) if text != written && is_number(written) && is_number(text) => {
                written.clone_into(text);
            }
            _ => {}
        }
    }

    fn collection(&mut self, node: &mut YamlNode) -> Option<()> {
        let bracket = self.take(YamlToken::OpenBracket);
        match &mut node.value {
            YamlValue::List(items) => {
                for item in items {
                    if bracket.is_none() {
                        self.skip(YamlToken::Separator);
                        self.take(YamlToken::Dash)?;
                    }
                    self.node(item, false)?;
                    self.skip(YamlToken::Separator);
                }
            }
            YamlValue::Map(entries) => {
                for (key, value) in entries {
                    self.entry(key, value)?;
                    self.skip(YamlToken::Separator);
                }
            }
            YamlValue::Null | YamlValue::Text(_) => {}
        }
        let start = match bracket {
            Some(open) => {
                self.take(YamlToken::CloseBracket)?;
                node.style = NodeStyle::Bracketed;
                open.start
            }
            None => node.first_and_last()?.0.span.range().start,
        };
        node.span = (start..self.end).into();
        Some(())
    }

    fn entry(&mut self, key: &mut YamlNode, value: &mut YamlNode) -> Option<()> {
        self.skip(YamlToken::QuestionMark);
        self.node(key, true)?;
        // After `? key`, the colon may start the next line.
        self.skip(YamlToken::Separator);
        if self.take(YamlToken::Colon).is_none() {
            return self.empty(value, None, false);
        }
        let tag = self
            .next
            .clone()
            .filter(|(token, _)| *token == YamlToken::TypeTag);
        self.node(value, false)?;
        // YAML takes the start of `marks: !?` or `comment: ! good` for a type, but a player means text.
        if let Some((_, tag)) = tag
            && let (Some("marks" | "comment" | "note"), Some(rest)) = (key.text(), value.text())
            && (!self.text[tag.clone()].starts_with("!!") || tag.len() == 2)
            && value.style == NodeStyle::Bare
        {
            let text = format!("{} {rest}", &self.text[tag.clone()]);
            value.value = YamlValue::Text(text.trim_end().to_owned());
            value.span = (tag.start..tag.end.max(value.span.range().end)).into();
        }
        Some(())
    }
}

/// Locates a node, and everything in it, at the alias that stands for it.
fn put_at_alias(node: &mut YamlNode, alias: Span) {
    node.style = NodeStyle::Alias;
    node.span = alias;
    match &mut node.value {
        YamlValue::List(items) => items.iter_mut().for_each(|item| put_at_alias(item, alias)),
        YamlValue::Map(entries) => {
            for (key, value) in entries {
                put_at_alias(key, alias);
                put_at_alias(value, alias);
            }
        }
        YamlValue::Null | YamlValue::Text(_) => {}
    }
}

#[test]
fn each_scalar_and_comment_is_found() {
    fn scalars<'a>(node: &YamlNode, text: &'a str) -> Vec<&'a str> {
        let values = node.entries().iter().map(|(_, value)| value);
        match node.value {
            YamlValue::Null | YamlValue::Text(_) => vec![&text[node.span.range()]],
            _ => values
                .chain(node.items())
                .flat_map(|child| scalars(child, text))
                .collect(),
        }
    }
    for (text, expected, comments) in [
        (
            "a: b\n  'c [\nd:\ne: f#g # h",
            &["b\n  'c [", "", "f#g"][..],
            1,
        ),
        (
            "- a: | # b\n     c\n     # d\n    # e\n- f",
            &["| # b\n     c\n     # d", "f"],
            2,
        ),
        ("a: [\n'b''#', c: d,# e\n{f},\n]", &["'b''#'", "d", ""], 1),
        ("? &a b\n: !!str c\nd:\n  *a : *a", &["c", "*a"], 0),
        (
            "--- {\"é\":-1.50,\"b\":\"\\\"\"}",
            &["-1.50", "\"\\\"\""],
            0,
        ),
    ] {
        let tree = super::parse(text, super::Syntax::Yaml).ok().unwrap();
        assert!(tree.has_spans, "{text}");
        assert_eq!(scalars(&tree.root, text), expected);
        assert_eq!(tree.comments.len(), comments, "{text}");
    }
}
