//! The words of a command, which may be wrapped, quoted, dressed in markup or inside a string.

use crate::ccn::bbcode::BbCodeTag;
use crate::ccn::notation::lexer;
use crate::ccn::vocabulary::{self, Role, first_char};
use std::ops::Range;

/// No word is followed further, which keeps the search for commands linear.
const LONGEST: usize = 256;

/// Markdown's marks.
pub(super) const DRESS: &[u8] = b"*_`~";

#[derive(Clone)]
pub(super) struct Word<'a> {
    pub bytes: &'a [u8],
    pub range: Range<usize>,
    /// How many line ends part it from the word before.
    pub breaks: usize,
}

impl Word<'_> {
    /// The word without any of these bytes at its start, and of those at its end.
    pub(super) fn trimmed(&self, leading: &[u8], trailing: &[u8]) -> Self {
        let start = self.bytes.iter().take_while(|it| leading.contains(it));
        let start = start.count();
        let kept = self.bytes.iter().rposition(|it| !trailing.contains(it));
        let end = kept.map_or(0, |last| last + 1).max(start);
        Self {
            bytes: &self.bytes[start..end],
            range: self.range.start + start..self.range.start + end,
            breaks: self.breaks,
        }
    }

    pub(super) fn undressed(&self) -> Self {
        self.trimmed(DRESS, DRESS)
    }

    /// Whether it is one of these words, parted by spaces, in any letter case and dress.
    pub(super) fn is(&self, words: &str) -> bool {
        let bare = self.bare();
        words
            .split(' ')
            .any(|word| bare.eq_ignore_ascii_case(word.as_bytes()))
    }

    fn bare(&self) -> &[u8] {
        self.trimmed(DRESS, b"*_`~.,!?").bytes
    }

    /// Whether it shows a sentence, where a command would have a user's name or a password.
    pub(super) fn is_everyday(&self) -> bool {
        std::str::from_utf8(self.bare()).is_ok_and(|word| vocabulary::is(Role::Everyday, word))
    }

    /// Whether it has a digit after letters, as `plum7` does and no date or hole does.
    pub(super) fn is_no_word(&self) -> bool {
        let is_mixed =
            |it: &[u8]| it[..3].iter().all(u8::is_ascii_alphabetic) && it[3].is_ascii_digit();
        self.bytes.windows(4).any(is_mixed)
    }

    pub(super) fn has_digit(&self) -> bool {
        self.bytes.iter().any(u8::is_ascii_digit)
    }

    /// Whether the word starts with a path, in any spelling that notation reads.
    pub(super) fn starts_with_path(&self) -> bool {
        let text = std::str::from_utf8(self.bare()).unwrap_or_default();
        lexer::paths(text)
            .next()
            .is_some_and(|path| text.starts_with(path))
    }

    /// Whether the word is a hole or the start of a path, perhaps after a number and a label.
    ///
    /// Such a word is never blanked, so this test must not grow with the lexer. It also sees what
    /// the lexer cannot: one hole of a spaced path, and a dash that JSON has escaped.
    pub(super) fn is_path(&self) -> bool {
        let bare = self.trimmed(DRESS, b"*_`~.,;!?").bytes;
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

    /// Whether it belongs to a record rather than to a command: a path, a label, a round number,
    /// a tag or a comment. The server allows no colon in a name or a password.
    pub(super) fn is_notation(&self) -> bool {
        let bare = self.undressed().bytes;
        let is_number = bare.len() > 1 && matches!(after_digits(bare), b"." | b")" | b"...");
        let opens = matches!(bare, [b'[' | b'{' | b'(' | b'#', ..] | [b'-' | b'+']);
        self.is_path() || bare.ends_with(b":") || (self.breaks > 0 && (is_number || opens))
    }

    /// The word as a password, without the marks that belong to the text round it.
    pub(super) fn secret(&self) -> Range<usize> {
        self.trimmed(b"'`", b"'`,])\\").range
    }
}

fn starts_alphanumeric(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(u8::is_ascii_alphanumeric)
}

fn after_digits(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|it| it.is_ascii_digit()).count()..]
}

fn after_hole(bytes: &[u8]) -> Option<&[u8]> {
    let (letter, digits) = bytes.split_first()?;
    let rest = after_digits(digits);
    let is_hole = matches!(letter, b'a'..=b'q' | b'A'..=b'Q')
        && (1..=2).contains(&(digits.len() - rest.len()));
    is_hole.then_some(rest)
}

/// The words from some place on, as far as the comment, tag or string round them goes.
#[derive(Clone)]
pub(super) struct Words<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    /// The words that are left on this line.
    pub(super) fn on_line(self) -> impl Iterator<Item = Word<'a>> {
        self.take_while(|word| word.breaks == 0)
    }

    /// Skips to the next word, and counts the line ends on the way.
    fn skip_gap(&mut self) -> usize {
        let mut breaks = 0;
        loop {
            let rest = &self.text[self.at..];
            let mark = || quote_mark(rest).filter(|_| breaks > 0);
            let Some(length) = space(rest).or_else(mark).or_else(|| bbcode(rest)) else {
                return breaks;
            };
            breaks += usize::from(matches!(&rest[..length], b"\n" | b"\\n" | b"\\u000a"));
            self.at += length;
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let breaks = self.skip_gap();
        let rest = &self.text[self.at..];
        let quote = [&b"\""[..], b"\\\""].into_iter().find(|quote| {
            let inside = rest.strip_prefix(*quote).unwrap_or_default();
            let opens = starts_alphanumeric(inside) || inside.starts_with(b"*");
            opens && inside[word_length(inside)..].starts_with(quote)
        });
        let quote = quote.map_or(0, <[u8]>::len);
        let start = self.at + quote;
        let range = start..start + word_length(&self.text[start..]);
        self.at = range.end + quote;
        (!range.is_empty()).then(|| Word {
            bytes: &self.text[range.clone()],
            range,
            breaks,
        })
    }
}

/// Whether the letters after a `"` or a `}` are more of one word, and no label or path.
fn runs_on(after: &[u8]) -> bool {
    let letters = after
        .iter()
        .take(LONGEST)
        .take_while(|it| it.is_ascii_alphanumeric())
        .count();
    letters > 0 && !matches!(after.get(letters), Some(b':' | b'-' | b'.' | b')'))
}

/// A word ends at a space, or at what closes the text round it.
fn word_length(text: &[u8]) -> usize {
    let (mut at, mut braces) = (0, 0);
    loop {
        at += match &text[at..] {
            [b'"' | b'}', after @ ..]
                if (1..LONGEST).contains(&at) && braces == 0 && runs_on(after) =>
            {
                1
            }
            [] | [b'"', ..] | [b'\\', b'"', ..] | [b'[', b'/', ..] => return at,
            [b'}', ..] if braces == 0 => return at,
            [0x80..=0xBF, ..] => 1,
            rest if at >= LONGEST || space(rest).is_some() => return at,
            [b'\\', b'\\' | b'{' | b'}', ..] => 2,
            [byte, ..] => {
                braces += i32::from(*byte == b'{') - i32::from(*byte == b'}');
                1
            }
        };
    }
}

/// The length of a space or a line end, as it stands or as JSON, YAML, a tag or a link escapes it.
fn space(text: &[u8]) -> Option<usize> {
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
fn quote_mark(text: &[u8]) -> Option<usize> {
    let letters = text.iter().take(12);
    let letters = letters.take_while(|it| it.is_ascii_alphabetic()).count();
    match &text[letters..] {
        [b'>' | b'|', ..] if letters == 0 => Some(1),
        [b'>', b' ' | b'\n', ..] => Some(letters + 1),
        _ => text.starts_with(b"&gt;").then_some(4),
    }
}

/// The length of a BBCode tag that may stand between the words of a command.
///
/// Any other closing tag ends the command, which is evidence that it is one and no sentence.
fn bbcode(text: &[u8]) -> Option<usize> {
    let tag = BbCodeTag::parse(text, &["b", "i", "u", "c", "tt", "code"])?;
    (!tag.has_argument()).then_some(tag.length)
}

/// What stands before a command on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    /// Nothing but quote marks, or something like `Re:`.
    Line,
    /// The start of a comment or a string.
    Inset,
    Sentence,
}

impl Opening {
    pub(super) fn of(text: &[u8], start: usize) -> Self {
        let is_blank = |byte: &u8| DRESS.contains(byte) || b" \t-\xC2\xA0".contains(byte);
        let kept = text[..start].iter().rposition(|byte| !is_blank(byte));
        match &text[..kept.map_or(0, |last| last + 1)] {
            [] | [.., b'\n' | b'\r' | b'>' | b'|' | b':' | b']'] => Self::Line,
            [.., b'{' | b'(' | b'#' | b'"' | b'\''] | [.., b'\\', b'n'] => Self::Inset,
            _ => Self::Sentence,
        }
    }
}

/// Where a word starts that ends at `end`, in any letter case.
pub(super) fn start_of(word: &str, text: &[u8], end: usize) -> Option<usize> {
    let start = end.checked_sub(word.len())?;
    let found = text.get(start..end)?;
    found.eq_ignore_ascii_case(word.as_bytes()).then_some(start)
}

/// The place of each `s`. Every command that is looked for has one, and no move does, so the
/// search passes over an archive at the speed of memory.
pub(super) fn anchors(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b's', b'S', text)
}
