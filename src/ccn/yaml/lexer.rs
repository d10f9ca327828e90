//! Splits YAML or JSON into tokens. It is the one source of locations, which serde does not give.
//!
//! It follows libyaml, the parser inside serde_yaml, but decodes no value and rejects no text.

use super::node::NodeStyle::{self, Alias, Bare, Block, Quoted};
use crate::ccn::diagnostic::Span;
use YamlToken::*;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum YamlToken {
    /// A scalar or an alias.
    Leaf(NodeStyle),
    /// A type, such as `!!str`.
    TypeTag,
    OpenBracket,
    CloseBracket,
    Dash,
    /// The `?` of an explicit key.
    QuestionMark,
    Colon,
    /// A comma, or the start of a line that is too little indented to continue the entry above.
    Separator,
}

/// Yields each token with its range. It skips anchors, directives and `---`.
#[derive(Default)]
pub(super) struct YamlLexer<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The comments passed so far, each from its `#` to the end of its line.
    pub comments: Vec<Span>,
    pub open_brackets: usize,
    /// The column of each open list or map that has no brackets.
    indents: Vec<usize>,
    line_start: usize,
    /// The column of the first token after a line end, dash or colon. A key would start there.
    key_column: Option<usize>,
}

impl<'a> YamlLexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            bytes: text.as_bytes(),
            ..Self::default()
        }
    }

    /// The first offset from `start` whose byte fails `test`, or the end of the text.
    fn end_of_run(&self, start: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.bytes[start..].iter();
        start + rest.take_while(|&&byte| test(byte)).count()
    }

    fn is_space(&self, at: usize) -> bool {
        self.bytes.get(at).is_none_or(u8::is_ascii_whitespace)
    }

    /// Records the comment that starts at `hash`, and returns its end.
    fn comment(&mut self, hash: usize) -> usize {
        let end = self.end_of_run(hash, |byte| byte != b'\n');
        self.comments.push((hash..end).into());
        end
    }

    /// Moves to the next token, and says whether that is on another line.
    fn skip_space_and_comments(&mut self) -> bool {
        let old_line = self.line_start;
        loop {
            self.at = match self.bytes.get(self.at) {
                Some(b' ' | b'\t') => self.at + 1,
                Some(b'#') => self.comment(self.at),
                Some(b'\n') => {
                    self.line_start = self.at + 1;
                    self.line_start
                }
                _ => return self.line_start != old_line,
            };
        }
    }

    /// The token at `start`, and its end. The token is None for text that is skipped.
    fn token(&mut self, start: usize) -> (Option<YamlToken>, usize) {
        let next = start + 1;
        let in_brackets = self.open_brackets > 0;
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let (token, end) = match self.bytes[start] {
            b'[' | b'{' => (OpenBracket, next),
            b']' | b'}' if in_brackets => (CloseBracket, next),
            b',' if in_brackets => (Separator, next),
            b'-' if self.is_space(next) => (Dash, next),
            b'?' if in_brackets || self.is_space(next) => (QuestionMark, next),
            b':' if in_brackets || self.is_space(next) => (Colon, next),
            b'"' | b'\'' => (Leaf(Quoted), self.quoted_end(start)),
            b'|' | b'>' if !in_brackets => (Leaf(Block), self.block_end(start)),
            b'*' => (Leaf(Alias), self.end_of_run(next, is_name)),
            b'!' => {
                let ends_at_comma = in_brackets && self.bytes.get(next) != Some(&b'<');
                let in_tag = |byte: u8| byte.is_ascii_graphic() && !(ends_at_comma && byte == b',');
                (TypeTag, self.end_of_run(next, in_tag))
            }
            b'&' => return (None, self.end_of_run(next, is_name)),
            b'%' if start == self.line_start => {
                return (None, self.end_of_run(next, |byte| !b"#\n".contains(&byte)));
            }
            b'-' if start == self.line_start
                && self.bytes[start..].starts_with(b"---")
                && self.is_space(start + 3) =>
            {
                return (None, start + 3);
            }
            _ => (Leaf(Bare), self.bare_end(start)),
        };
        (Some(token), end)
    }

    fn quoted_end(&self, open: usize) -> usize {
        let quote = self.bytes[open];
        let mut at = open + 1;
        loop {
            at = self.end_of_run(at, |byte| byte != quote && byte != b'\\');
            match (quote, &self.bytes[at..]) {
                (_, []) => return at,
                (b'"', [b'\\', _, ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
                (_, [b'\\', ..]) => at += 1,
                _ => return at + 1,
            }
        }
    }

    /// A scalar without quotes may go on over several words, and over lines that are indented.
    fn bare_end(&self, start: usize) -> usize {
        let in_brackets = self.open_brackets > 0;
        let mut end = start + 1;
        let mut at = end;
        while let Some(&byte) = self.bytes.get(at) {
            match byte {
                b' ' | b'\t' => {}
                b'\n' if !in_brackets && self.ends_entry(at + 1) => break,
                b'\n' => {}
                b'#' if at > end => break,
                b':' if self.is_space(at + 1) => break,
                b',' | b'[' | b']' | b'{' | b'}' if in_brackets => break,
                _ => end = at + 1,
            }
            at += 1;
        }
        end
    }

    /// The column of the text on the line at `line_start`. None if the line is blank.
    fn indent(&self, line_start: usize) -> Option<usize> {
        let first = self.end_of_run(line_start, |byte| byte == b' ');
        (*self.bytes.get(first)? != b'\n').then_some(first - line_start)
    }

    /// Whether the line at `line_start` is too little indented to continue the entry above.
    fn ends_entry(&self, line_start: usize) -> bool {
        let columns = self.indent(line_start).zip(self.indents.last());
        columns.is_some_and(|(column, &parent)| column <= parent)
    }

    /// A scalar under `|` or `>` has the lines that are indented as far as its first, or as far as
    /// a digit in its header says.
    fn block_end(&mut self, start: usize) -> usize {
        let parent = self.indents.last().copied().unwrap_or(0);
        let mut end = self.end_of_run(start + 1, |byte| b"+-123456789".contains(&byte));
        let header = &self.bytes[start..end];
        let digit = header.iter().find(|byte| byte.is_ascii_digit());
        let mut own_indent = digit.map(|digit| parent + usize::from(digit - b'0'));
        let mut at = self.end_of_run(end, |byte| !b"#\n".contains(&byte));
        if self.bytes.get(at) == Some(&b'#') {
            at = self.comment(at);
            end = at;
        }
        while at < self.bytes.len() {
            let indent = self.indent(at + 1);
            at = self.end_of_run(at + 1, |byte| byte != b'\n');
            match indent {
                None => {}
                Some(column) if column > parent && column >= *own_indent.get_or_insert(column) => {
                    end = at;
                }
                Some(_) => break,
            }
        }
        self.bytes[..end].trim_ascii_end().len()
    }

    /// Notes the column of a list or map without brackets, if `token` is its first dash or colon.
    fn track_indent(&mut self, token: Option<YamlToken>, column: usize) {
        let key_column = *self.key_column.get_or_insert(column);
        if let Some(Dash | QuestionMark | Colon) = token {
            self.key_column = None;
            let parent = self.indents.last();
            if parent.is_none_or(|&parent| key_column > parent) {
                self.indents.push(key_column);
            }
        }
    }
}

impl Iterator for YamlLexer<'_> {
    type Item = (YamlToken, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let is_new_line = self.skip_space_and_comments();
            let start = self.at;
            if start == self.bytes.len() {
                return None;
            }
            let column = start - self.line_start;
            let in_brackets = self.open_brackets > 0;
            if is_new_line && !in_brackets {
                self.key_column = None;
                // libyaml lets `|` and `>` stand as far left as the key that they belong to.
                if self.ends_entry(self.line_start) && !b"|>".contains(&self.bytes[start]) {
                    while self.indents.pop_if(|indent| *indent > column).is_some() {}
                    return Some((Separator, start..start));
                }
            }
            let (token, end) = self.token(start);
            self.at = end;
            if !in_brackets {
                self.track_indent(token, column);
            }
            match token {
                None => continue,
                Some(OpenBracket) => self.open_brackets += 1,
                Some(CloseBracket) => self.open_brackets -= 1,
                Some(_) => {}
            }
            return token.map(|token| (token, start..end));
        }
    }
}
