//! Splits a command into words. It may be wrapped, quoted, styled with markup or inside a JSON string.

use crate::ccn::parsers::bbcode::BbCodeTag;
use crate::ccn::parsers::paths::paths;
use crate::ccn::parsers::token::{skip, skip_any};
use crate::ccn::vocabulary::{self, Role, first_char};
use std::ops::Range;

/// The longest word, in bytes. The limit keeps the search for commands linear.
const LONGEST_WORD: usize = 256;

pub(super) const MARKDOWN: &[u8] = b"*_`~";

#[derive(Clone)]
pub(super) struct CommandWord<'a> {
    pub bytes: &'a [u8],
    pub range: Range<usize>,
    /// The number of line ends between this word and the one before.
    pub line_breaks: usize,
}

impl CommandWord<'_> {
    /// The word with the `leading` bytes trimmed from its start, and the `trailing` bytes from its end.
    pub(super) fn trimmed(&self, leading: &[u8], trailing: &[u8]) -> Self {
        let start = self.bytes.len() - skip_any(self.bytes, leading).len();
        let kept = self.bytes.iter().rposition(|b| !trailing.contains(b));
        let end = kept.map_or(0, |last| last + 1).max(start);
        Self {
            bytes: &self.bytes[start..end],
            range: self.range.start + start..self.range.start + end,
            line_breaks: self.line_breaks,
        }
    }

    pub(super) fn without_markdown(&self) -> Self {
        self.trimmed(MARKDOWN, MARKDOWN)
    }

    /// Whether this is one of the space-separated `words`, ignoring letter case and Markdown.
    pub(super) fn is(&self, words: &str) -> bool {
        let bare = self.without_punctuation();
        let is_same = |word: &str| bare.eq_ignore_ascii_case(word.as_bytes());
        words.split(' ').any(is_same)
    }

    pub(super) fn without_punctuation(&self) -> &[u8] {
        self.trimmed(MARKDOWN, b"*_`~.,!?").bytes
    }

    /// Whether this is a common word, and so unlikely to be a user's name or a password.
    pub(super) fn is_common_word(&self) -> bool {
        std::str::from_utf8(self.without_punctuation())
            .is_ok_and(|word| vocabulary::is(Role::CommonWord, word))
    }

    /// Whether the word has a digit after three letters, as `plum7` does and no date or hole does.
    pub(super) fn looks_like_password(&self) -> bool {
        let is_mixed =
            |four: &[u8]| four[..3].iter().all(u8::is_ascii_alphabetic) && four[3].is_ascii_digit();
        self.bytes.windows(4).any(is_mixed)
    }

    pub(super) fn has_digit(&self) -> bool {
        self.bytes.iter().any(u8::is_ascii_digit)
    }

    /// Whether the word starts with a path, in any spelling that notation reads.
    pub(super) fn starts_with_path(&self) -> bool {
        let text = std::str::from_utf8(self.without_punctuation()).unwrap_or_default();
        let first_path = paths(text).next();
        first_path.is_some_and(|path| text.starts_with(path))
    }

    /// Whether the word is a hole or the start of a path, perhaps after a number and a label.
    ///
    /// Such a word is never blanked, so this test must not grow with the lexer. It also sees what
    /// the lexer cannot: one hole of a spaced path, and a dash that JSON has escaped.
    pub(super) fn is_path(&self) -> bool {
        let bare = self.trimmed(MARKDOWN, b"*_`~.,;!?").bytes;
        let numbered = after_digits(bare).strip_prefix(b".").unwrap_or(bare);
        let unlabelled = match numbered {
            [_, b':', rest @ ..] => rest,
            rest => rest,
        };
        after_hole(unlabelled).is_some_and(|rest| {
            let is_dash = |byte: &&u8| b"->=:".contains(byte) || !byte.is_ascii();
            let dash = match rest {
                [b'\\', b'u', _, _, _, _, ..] => 6,
                _ => rest.iter().take_while(is_dash).count(),
            };
            dash == rest.len() || (dash > 0 && after_hole(&rest[dash..]).is_some())
        })
    }

    /// Whether the word belongs to a record rather than to a command: a path, a label, a round number,
    /// a tag or a comment. The server allows no colon in a name or a password.
    pub(super) fn is_notation(&self) -> bool {
        let bare = self.without_markdown().bytes;
        let is_number = bare.len() > 1 && matches!(after_digits(bare), b"." | b")" | b"...");
        let opens = matches!(bare, [b'[' | b'{' | b'(' | b'#', ..] | [b'-' | b'+']);
        self.is_path() || bare.ends_with(b":") || (self.line_breaks > 0 && (is_number || opens))
    }

    /// The span of the word as a password, without the quotes and brackets of the text round it.
    pub(super) fn password_span(&self) -> Range<usize> {
        self.trimmed(b"'`", b"'`,])\\").range
    }
}

/// The number of letters and digits at the start of `bytes`.
pub(super) fn alphanumeric_length(bytes: &[u8]) -> usize {
    bytes.len() - skip(bytes, |byte| byte.is_ascii_alphanumeric()).len()
}

fn after_digits(bytes: &[u8]) -> &[u8] {
    skip(bytes, |byte| byte.is_ascii_digit())
}

fn after_hole(bytes: &[u8]) -> Option<&[u8]> {
    let (letter, digits) = bytes.split_first()?;
    let rest = after_digits(digits);
    let is_hole = matches!(letter, b'a'..=b'q' | b'A'..=b'Q')
        && (1..=2).contains(&(digits.len() - rest.len()));
    is_hole.then_some(rest)
}

/// The words from an offset on, up to the end of the comment, tag or string that holds them.
#[derive(Clone)]
pub(super) struct CommandWords<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> CommandWords<'a> {
    pub(super) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    /// The words that are left on this line.
    pub(super) fn on_line(self) -> impl Iterator<Item = CommandWord<'a>> {
        self.take_while(|word| word.line_breaks == 0)
    }

    /// Skips to the next word, and counts the line ends on the way.
    fn skip_gap(&mut self) -> usize {
        let mut line_breaks = 0;
        loop {
            let rest = &self.text[self.at..];
            let mark = || quote_mark_length(rest).filter(|_| line_breaks > 0);
            let markup = || mark().or_else(|| bbcode_length(rest));
            let Some(length) = space_length(rest).or_else(markup) else {
                return line_breaks;
            };
            line_breaks += usize::from(matches!(&rest[..length], b"\n" | b"\\n" | b"\\u000a"));
            self.at += length;
        }
    }
}

impl<'a> Iterator for CommandWords<'a> {
    type Item = CommandWord<'a>;

    fn next(&mut self) -> Option<CommandWord<'a>> {
        let line_breaks = self.skip_gap();
        let rest = &self.text[self.at..];
        let quote = [&b"\""[..], b"\\\""].into_iter().find(|quote| {
            let inside = rest.strip_prefix(*quote).unwrap_or_default();
            let opens =
                matches!(inside, [first, ..] if first.is_ascii_alphanumeric() || *first == b'*');
            opens && inside[word_length(inside)..].starts_with(quote)
        });
        let quote = quote.map_or(0, <[u8]>::len);
        let start = self.at + quote;
        let range = start..start + word_length(&self.text[start..]);
        self.at = range.end + quote;
        (!range.is_empty()).then(|| CommandWord {
            bytes: &self.text[range.clone()],
            range,
            line_breaks,
        })
    }
}

/// Whether the letters after a `"` or a `}` continue the same word, rather than start a label or a path.
fn continues_word(after: &[u8]) -> bool {
    let letters = alphanumeric_length(&after[..after.len().min(LONGEST_WORD)]);
    letters > 0 && !matches!(after.get(letters), Some(b':' | b'-' | b'.' | b')'))
}

/// A word ends at a space, or at what closes the text round it.
fn word_length(text: &[u8]) -> usize {
    let mut at = 0;
    let mut braces = 0;
    loop {
        let may_continue = (1..LONGEST_WORD).contains(&at) && braces == 0;
        at += match &text[at..] {
            [b'"' | b'}', after @ ..] if may_continue && continues_word(after) => 1,
            [] | [b'"', ..] | [b'\\', b'"', ..] | [b'[', b'/', ..] => return at,
            [b'}', ..] if braces == 0 => return at,
            [0x80..=0xBF, ..] => 1,
            rest if at >= LONGEST_WORD || space_length(rest).is_some() => return at,
            [b'\\', b'\\' | b'{' | b'}', ..] => 2,
            [byte, ..] => {
                braces += i32::from(*byte == b'{') - i32::from(*byte == b'}');
                1
            }
        };
    }
}

/// The length of a space or a line end, as it stands or as JSON, YAML, a tag or a link escapes it.
fn space_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'\\', b'n' | b'r' | b't' | b' ', ..] => Some(2),
        [b'\\', b'\n', ..] => Some(1),
        [b'%', b'2', b'0', ..] | [b'%', b'0', b'A' | b'D', ..] => Some(3),
        [b'\\', b'u', b'0', b'0', b'0', b'a' | b'd', ..] => Some(6),
        [b'\\', b'u', b'0', b'0', b'a' | b'A', b'0', ..] => Some(6),
        [byte, ..] if byte.is_ascii() => (byte.is_ascii_whitespace() || *byte == 0).then_some(1),
        _ => {
            let c = first_char(text)?;
            (c.is_whitespace() || c == '\u{200b}').then(|| c.len_utf8())
        }
    }
}

/// The length of a `>`, `|` or `Ana> ` that marks a quoted line.
fn quote_mark_length(text: &[u8]) -> Option<usize> {
    let letters = text.iter().take(12);
    let letters = letters.take_while(|b| b.is_ascii_alphabetic()).count();
    match &text[letters..] {
        [b'>' | b'|', ..] if letters == 0 => Some(1),
        [b'>', b' ' | b'\n', ..] => Some(letters + 1),
        _ => text.starts_with(b"&gt;").then_some(4),
    }
}

/// The length of a BBCode tag that may stand between the words of a command.
///
/// Any other closing tag ends the command, which is evidence that it is one and no sentence.
fn bbcode_length(text: &[u8]) -> Option<usize> {
    let tag = BbCodeTag::parse(text, &["b", "i", "u", "c", "tt", "code"])?;
    (!tag.has_argument()).then_some(tag.length)
}

/// What stands before a command on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CommandStart {
    /// Nothing but quote marks, or something like `Re:`.
    Line,
    /// The start of a comment or a string.
    CommentOrString,
    Sentence,
}

impl CommandStart {
    pub(super) fn of(text: &[u8], start: usize) -> Self {
        let is_blank = |byte: &u8| MARKDOWN.contains(byte) || b" \t-\xC2\xA0".contains(byte);
        let kept = text[..start].iter().rposition(|byte| !is_blank(byte));
        match &text[..kept.map_or(0, |last| last + 1)] {
            [] | [.., b'\n' | b'\r' | b'>' | b'|' | b':' | b']'] => Self::Line,
            [.., b'{' | b'(' | b'#' | b'"' | b'\''] | [.., b'\\', b'n'] => Self::CommentOrString,
            _ => Self::Sentence,
        }
    }
}

/// The offset at which `word` starts, if it ends at `end` in `text`, in any letter case.
pub(super) fn start_of(word: &str, text: &[u8], end: usize) -> Option<usize> {
    let start = end.checked_sub(word.len())?;
    let found = text.get(start..end)?;
    found.eq_ignore_ascii_case(word.as_bytes()).then_some(start)
}

/// The offset of each `s`. Every command that is looked for has one and no path does, so the search
/// skips quickly over an archive.
pub(super) fn offsets_of_s(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b's', b'S', text)
}
