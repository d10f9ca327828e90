//! Gives each of serde's values its place, and finds the comments between them.

use super::Syntax;
use super::node::{Node, Style, Tree, Value};
use super::outline::{self, Token};
use super::scan::{Mark, line_end, marks};
use crate::ccn::diagnostic::Span;
use std::ops::Range;

pub(super) fn find(mut root: Node, text: &str, syntax: Syntax) -> Tree {
    let comments = match syntax {
        Syntax::Json => walk(&mut root, text, outline::of_json(text)),
        Syntax::Yaml => {
            let ascii = outline::in_ascii(text);
            walk(&mut root, text, outline::of_yaml(&ascii))
                .or_else(|| walk(&mut root, text, outline::of_yaml(&outline::tidied(&ascii))))
        }
    };
    let scanned = |mark| match mark {
        Mark::Comment(comment) => Some(comment.into()),
        _ => None,
    };
    Tree {
        has_places: comments.is_some(),
        comments: comments.unwrap_or_else(|| marks(text).filter_map(scanned).collect()),
        root,
    }
}

/// Gives the comments, or fails where the tokens do not fit the values.
fn walk(root: &mut Node, text: &str, tokens: impl Iterator<Item = Token>) -> Option<Vec<Span>> {
    let mut walker = Walker {
        text,
        tokens,
        seen: 0,
        comments: Vec::new(),
    };
    walker.node(root, false)?;
    walker.pass_to(text.len());
    Some(walker.comments)
}

struct Walker<'a, T> {
    text: &'a str,
    tokens: T,
    /// The end of the last token.
    seen: usize,
    comments: Vec<Span>,
}

impl<T: Iterator<Item = Token>> Walker<'_, T> {
    fn node(&mut self, node: &mut Node, is_key: bool) -> Option<()> {
        match self.tokens.next()? {
            Token::Leaf(Style::Alias, range, _) => {
                self.pass_to(range.start);
                self.seen = range.end;
                put_at_alias(node, range.into());
            }
            Token::Leaf(style, range, is_null) => {
                let range = self.scalar(style, range);
                let written = self.text.get(range.clone())?;
                match &mut node.value {
                    Value::List(_) | Value::Map(_) => return None,
                    _ if is_null && !is_key => {
                        node.value = Value::Null;
                    }
                    // A number, which serde has respelt.
                    Value::Text(text) if text != written && are_numbers(text, written, style) => {
                        written.clone_into(text);
                    }
                    Value::Text(_) | Value::Null => {}
                }
                (node.style, node.extent) = (style, range.into());
            }
            Token::Open(bracket) => self.collection(node, bracket)?,
            Token::Close => return None,
        }
        Some(())
    }

    /// Passes a scalar, and gives its place.
    fn scalar(&mut self, style: Style, range: Range<usize>) -> Range<usize> {
        if range.is_empty() {
            // Nothing is written, so it stands just after its key's colon or its dash.
            let at = self.next_sign(b":-,]}");
            if matches!(self.text.as_bytes().get(at), Some(b':' | b'-')) && at <= range.start {
                self.pass_to(at + 1);
            }
            return self.seen..self.seen;
        }
        self.pass_to(range.start);
        if style == Style::Block {
            self.pass_to(line_end(self.text.as_bytes(), range.start));
        }
        self.seen = self.seen.max(range.end);
        range
    }

    fn collection(&mut self, node: &mut Node, bracket: Option<usize>) -> Option<()> {
        if let Some(open) = bracket {
            self.pass_to(open + 1);
        }
        match &mut node.value {
            Value::List(items) => items
                .iter_mut()
                .try_for_each(|item| self.node(item, false))?,
            Value::Map(entries) => entries.iter_mut().try_for_each(|(key, value)| {
                self.node(key, true)?;
                self.node(value, false)
            })?,
            Value::Null | Value::Text(_) => return None,
        }
        let Token::Close = self.tokens.next()? else {
            return None;
        };
        (node.style, node.extent) = match bracket {
            Some(open) => {
                self.pass_to((self.next_sign(b"]}") + 1).min(self.text.len()));
                (Style::Bracketed, (open..self.seen).into())
            }
            None => {
                let start = node.ends()?.0.extent.start as usize;
                (Style::Bare, (start..self.seen).into())
            }
        };
        Some(())
    }

    /// Where the next of `signs` stands outside a comment, or else the text's end.
    fn next_sign(&self, signs: &[u8]) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), self.seen);
        while let Some(byte) = bytes.get(at).filter(|byte| !signs.contains(byte)) {
            at = match byte {
                b'#' => line_end(bytes, at),
                _ => at + 1,
            };
        }
        at
    }

    /// Goes on through text that holds no scalar, so that a `#` there starts a comment.
    fn pass_to(&mut self, end: usize) {
        let bytes = self.text.as_bytes();
        while self.seen < end {
            let at = self.seen;
            self.seen = at + 1;
            if bytes[at] == b'#' {
                self.seen = line_end(bytes, at);
                self.comments.push((at..self.seen).into());
            }
        }
    }
}

fn are_numbers(read: &str, written: &str, style: Style) -> bool {
    style == Style::Bare && read.parse::<f64>().is_ok() && written.parse::<f64>().is_ok()
}

fn put_at_alias(node: &mut Node, alias: Span) {
    (node.style, node.extent) = (Style::Alias, alias);
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| put_at_alias(item, alias)),
        Value::Map(entries) => {
            for (key, value) in entries {
                put_at_alias(key, alias);
                put_at_alias(value, alias);
            }
        }
        Value::Null | Value::Text(_) => {}
    }
}
