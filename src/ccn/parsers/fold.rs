//! Typographic characters folded to the ASCII that they stand for, so that the lenient layer sees one spelling.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

/// A text and its folded form, which is made only if a line needs it.
pub(crate) struct Folded<'a> {
    original: &'a str,
    folding: OnceCell<Folding>,
}

struct Folding {
    /// None where nothing folds.
    text: Option<String>,
    /// The folded and the original offset just past each character that changed.
    shifts: Vec<(u32, u32)>,
}

/// The ASCII that a character stands for, if any. Quotes, braces and backslashes never fold, because
/// only the ASCII ones delimit a tag's value or a comment.
fn fold_char(c: char, buffer: &mut [u8; 4]) -> Option<&str> {
    Some(match c {
        '\u{ad}'
        | '\u{34f}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' => "",
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => "",
        '\u{2010}'..='\u{2013}'
        | '\u{2043}'
        | '\u{2212}'
        | '\u{2500}'
        | '\u{30fc}'
        | '\u{fe58}'
        | '\u{fe63}' => "-",
        '\u{2014}' | '\u{2015}' => "--",
        '→'
        | '↦'
        | '⇒'
        | '⇢'
        | '⇨'
        | '⇾'
        | '⟶'
        | '⟹'
        | '⮕'
        | '\u{2794}'
        | '\u{2799}'..='\u{27af}' => "->",
        // Word's autocorrect turns `-->` into an arrow of the Wingdings font.
        '\u{f0e0}' | '\u{f0e8}' | '🡒' | '🡪' => "->",
        '•' | '·' | '‣' | '⁌' | '▪' | '●' | '◦' | '・' | '\u{f0b7}' => "*",
        '…' => "...",
        '。' => ".",
        '、' => ",",
        '＂' | '＇' | '＼' | '｛' | '｝' => return None,
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0)?.encode_utf8(buffer),
        c if c.is_whitespace() && !c.is_ascii() => " ",
        _ => return None,
    })
}

impl Folding {
    fn new(original: &str) -> Self {
        let mut text = String::new();
        let mut shifts = Vec::new();
        let mut copied = 0;
        let mut at = if original.is_ascii() {
            original.len()
        } else {
            0
        };
        while let Some(c) = original[at..].chars().next() {
            let end = at + c.len_utf8();
            if let Some(plain) = fold_char(c, &mut [0; 4]) {
                text.push_str(&original[copied..at]);
                text.push_str(plain);
                copied = end;
                shifts.push((text.len() as u32, end as u32));
            }
            at = end + encoding_rs::Encoding::ascii_valid_up_to(&original.as_bytes()[end..]);
        }
        let text = (copied > 0).then(|| text + &original[copied..]);
        Self { text, shifts }
    }
}

impl<'a> Folded<'a> {
    pub(crate) fn new(original: &'a str) -> Self {
        let folding = OnceCell::new();
        Self { original, folding }
    }

    fn folding(&self) -> &Folding {
        self.folding.get_or_init(|| Folding::new(self.original))
    }

    pub(crate) fn text(&self) -> &[u8] {
        self.folding()
            .text
            .as_deref()
            .unwrap_or(self.original)
            .as_bytes()
    }

    /// The offset in the original text for an offset in the folded one. It lies after any characters
    /// that folded to nothing.
    pub(crate) fn original_offset(&self, offset: usize) -> usize {
        let shifts = &self.folding().shifts;
        let earlier = shifts.partition_point(|shift| shift.0 as usize <= offset);
        let (folded, original) = shifts[..earlier].last().copied().unwrap_or_default();
        original as usize + (offset - folded as usize)
    }

    pub(crate) fn original_range(&self, range: Range<usize>) -> Range<usize> {
        self.original_offset(range.start)..self.original_offset(range.end)
    }

    /// The folded text from an original offset on.
    pub(crate) fn text_from(&self, offset: usize) -> &[u8] {
        let shifts = &self.folding().shifts;
        let earlier = shifts.partition_point(|shift| shift.1 as usize <= offset);
        let (folded, original) = shifts[..earlier].last().copied().unwrap_or_default();
        &self.text()[folded as usize + (offset - original as usize)..]
    }
}

/// The text with its typographic characters folded.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    Folding::new(text)
        .text
        .map_or(Cow::Borrowed(text), Cow::Owned)
}
