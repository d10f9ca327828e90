//! Rust source as a tree of tokens.

/// A word, a punctuation mark, a literal, or a pair of brackets with what they hold.
pub struct Token {
    /// For brackets this is the opening one, and for a string or a character it is `"`.
    pub text: String,
    pub line: usize,
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_word_character)
    }
}

/// The text of a token, which is empty where there is none.
pub fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// The text of the token before the one at `index`.
pub fn text_before(tokens: &[Token], index: usize) -> &str {
    text_at(tokens, index.wrapping_sub(1))
}

/// The tokens of a file, without the items under `#[cfg(test)]`.
pub fn parse(source: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        rest: source,
        line: 1,
    };
    lexer.tokens_to_closing_bracket()
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl Lexer<'_> {
    fn tokens_to_closing_bracket(&mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        while !self.rest.is_empty() {
            let line = self.line;
            let (text, length) = first_token(self.rest);
            let (taken, rest) = self.rest.split_at(length);
            self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
            self.rest = rest;
            let inner = match text {
                "" => continue,
                ")" | "]" | "}" => break,
                "(" | "[" | "{" => self.tokens_to_closing_bracket(),
                _ => Vec::new(),
            };
            let text = text.to_owned();
            tokens.push(Token { text, line, inner });
        }
        remove_test_items(&mut tokens);
        tokens
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The text of the first token, which is empty for space and comments, and its length in bytes.
fn first_token(source: &str) -> (&str, usize) {
    let end_of = |end: &str, from: usize| match source[from..].find(end) {
        Some(offset) => from + offset + end.len(),
        None => source.len(),
    };
    let word_end = |from: usize| {
        let rest = source[from..].trim_start_matches(is_word_character);
        source.len() - rest.len()
    };
    let length = match source.as_bytes() {
        [b' ' | b'\t' | b'\r' | b'\n', ..] => {
            return ("", source.len() - source.trim_start().len());
        }
        [b'/', b'/', ..] => return ("", end_of("\n", 2)),
        [b'/', b'*', ..] => return ("", end_of("*/", 2)),
        [b'"', ..] => return ("\"", string_length(source)),
        [b'\'', b'\\', ..] => return ("\"", end_of("'", 3)),
        [b'\'', ..] if source.chars().nth(2) == Some('\'') => return ("\"", end_of("'", 1)),
        // A lifetime.
        [b'\'', ..] => word_end(1),
        [b':', b':', ..] | [b'-', b'>', ..] | [b'.', b'.', ..] => 2,
        _ => word_end(0).max(1),
    };
    let (text, rest) = source.split_at(length);
    if matches!(text, "r" | "br" | "cr") {
        let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
        if rest[hashes.len()..].starts_with('"') {
            let closing = format!("\"{hashes}");
            return ("\"", end_of(&closing, length + closing.len()));
        }
    }
    (text, length)
}

fn string_length(source: &str) -> usize {
    let bytes = source.as_bytes();
    let mut index = 1;
    while bytes[index] != b'"' {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    index + 1
}

fn remove_test_items(tokens: &mut Vec<Token>) {
    while let Some(attribute) = tokens.iter().position(is_test_attribute) {
        let item = &tokens[attribute..];
        let last = item
            .iter()
            .position(|token| token.text == ";" || token.text == "{");
        tokens.drain(attribute - 1..=attribute + last.unwrap_or(0));
    }
}

/// Whether the token is `[cfg(test)]` or `[cfg(all(test, ...))]`.
fn is_test_attribute(token: &Token) -> bool {
    if token.text != "[" || text_at(&token.inner, 0) != "cfg" {
        return false;
    }
    let conditions = match &token.inner[1].inner[..] {
        [all, list] if all.text == "all" => &list.inner[..],
        single => single,
    };
    conditions.iter().any(|condition| condition.text == "test")
}
