//! From bytes in any usual encoding to text with LF line ends, and back.

mod guess;
mod line_ends;

pub(crate) use line_ends::with_lf;

use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The UTF-16 encoding of a text, known by its byte-order mark or by a zero in every other byte.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, 0, 0, ..] => None, // UTF-32
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Looks up a WHATWG label, or the name of a Windows code page such as `cp932`.
pub(crate) fn for_label(label: &str) -> Option<&'static Encoding> {
    let label = label.trim_matches([' ', '"', '\'']).to_ascii_lowercase();
    let known = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    let page = label.strip_prefix("x-").unwrap_or(&label);
    let page = ["windows", "win", "cp", "ms"]
        .into_iter()
        .find_map(|prefix| page.strip_prefix(prefix))
        .map_or(page, |page| page.trim_start_matches(['-', '_']));
    known(&label).or_else(|| match page {
        "932" | "shiftjis" => known("shift_jis"),
        "936" | "euc-cn" | "euccn" => known("gbk"),
        "54936" => known("gb18030"),
        "949" | "51949" | "uhc" | "euckr" => known("euc-kr"),
        "950" => known("big5"),
        "51932" | "eucjp" => known("euc-jp"),
        "50220" | "50221" => known("iso-2022-jp"),
        "20866" => known("koi8-r"),
        "65001" => Some(UTF_8),
        "latin-1" => Some(WINDOWS_1252),
        _ => known(&format!("windows-{page}")).or_else(|| known(&label.replace('_', "-"))),
    })
}

/// The encoding for those lines of a text that are not UTF-8. Lines that are UTF-8 stay so, since
/// a file that several people have added to may hold both kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset {
    encoding: &'static Encoding,
    /// False for Windows-1252, which is the default and gets no note.
    pub is_guessed: bool,
}

/// A text with LF line ends.
pub(crate) struct DecodedText {
    pub text: String,
    /// None if all of it was UTF-8.
    pub charset: Option<Charset>,
}

/// Decodes the lines that are not UTF-8 in the `known` charset, or else in a guessed one.
pub(crate) fn decode(bytes: Vec<u8>, known: Option<Charset>) -> DecodedText {
    let mut charset = None;
    let text = String::from_utf8(with_lf(bytes)).unwrap_or_else(|error| {
        let needed = known.unwrap_or_else(|| Charset::guess(error.as_bytes()));
        charset = Some(needed);
        needed.decode(error.as_bytes())
    });
    DecodedText { text, charset }
}

/// Decodes a mail or page that names its encoding in `label`; the user's `--encoding` overrides
/// that. A label of UTF-8 or ASCII is ignored, since programs often put it on other text.
pub(crate) fn decode_labelled(
    bytes: Vec<u8>,
    label: Option<&str>,
    user_charset: Option<Charset>,
) -> DecodedText {
    let label = label.filter(|label| !label.to_ascii_lowercase().contains("ascii"));
    let stated = label.and_then(for_label);
    match stated.filter(|&encoding| encoding != UTF_8) {
        Some(encoding) if !encoding.is_ascii_compatible() => {
            decode(encoding.decode(&bytes).0.into_owned().into_bytes(), None)
        }
        Some(encoding) => decode(bytes, user_charset.or(Some(Charset::stated(encoding)))),
        None => decode(bytes, user_charset),
    }
}

impl Charset {
    pub(crate) const UTF_8: Self = Self::stated(UTF_8);

    const fn stated(encoding: &'static Encoding) -> Self {
        Self {
            encoding,
            is_guessed: false,
        }
    }

    pub(crate) fn guess(bytes: &[u8]) -> Self {
        let encoding = guess::legacy_encoding(bytes);
        Self {
            encoding,
            is_guessed: encoding != WINDOWS_1252,
        }
    }

    /// The `known` charset, or else a guessed one. None if the bytes are UTF-8.
    pub(crate) fn if_needed(bytes: &[u8], known: Option<Self>) -> Option<Self> {
        let is_needed = std::str::from_utf8(bytes).is_err();
        is_needed.then(|| known.unwrap_or_else(|| Self::guess(bytes)))
    }

    /// Decodes a line at a time, and leaves the line ends as they are.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let decode_line = |line| match self.as_utf8(line) {
            Some(text) => text.into(),
            None => self.encoding.decode_without_bom_handling(line).0,
        };
        let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        lines.map(decode_line).collect()
    }

    /// The line as UTF-8, unless it is that only by chance, as a short Chinese or Korean name can
    /// be. Such a name looks like two-byte characters with no ASCII letter beside them.
    fn as_utf8(self, line: &[u8]) -> Option<&str> {
        let text = std::str::from_utf8(line).ok()?;
        let encoding = self.encoding;
        if text.is_ascii() || encoding.is_single_byte() || encoding == UTF_8 {
            return Some(text);
        }
        let is_accent = |pair: &[u8]| pair.iter().any(u8::is_ascii_alphabetic) && !pair.is_ascii();
        let is_chance = line.iter().all(|&byte| byte < 0xE0)
            && !line.windows(2).any(is_accent)
            && encoding
                .decode_without_bom_handling_and_without_replacement(line)
                .is_some();
        (!is_chance).then_some(text)
    }

    /// Returns None if the charset lacks one of the characters.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, is_lossy) = self.encoding.encode(text);
        (!is_lossy).then(|| bytes.into_owned())
    }

    /// The offset in the undecoded `bytes` of a line and column of the decoded text.
    pub(crate) fn offset(self, bytes: &[u8], Location { line, column }: Location) -> usize {
        let length = |rest: &[u8]| memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
        let rest = (1..line).fold(bytes, |rest, _| match &rest[length(rest)..] {
            [b'\r', b'\n', below @ ..] | [_, below @ ..] => below,
            end => end,
        });
        bytes.len() - rest.len() + self.prefix_length(&rest[..length(rest)], column - 1)
    }

    /// How many bytes the first `characters` of a line take.
    fn prefix_length(self, line: &[u8], characters: usize) -> usize {
        if let Some(text) = self.as_utf8(line) {
            let mut starts = text.char_indices().map(|(start, _)| start);
            return starts.nth(characters).unwrap_or(text.len());
        }
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let mut decoded = String::with_capacity(32);
        let mut count = 0;
        for (length, byte) in line.chunks(1).enumerate() {
            if count >= characters {
                return length;
            }
            decoded.clear();
            _ = decoder.decode_to_string(byte, &mut decoded, false);
            count += decoded.chars().count();
        }
        line.len()
    }

    pub(crate) fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// The note that tells the user which encoding was guessed.
    pub(crate) fn note(self) -> Option<Diagnostic> {
        let note = InputFault::EncodingGuessed(self.name());
        self.is_guessed.then(|| note.into())
    }
}

impl std::str::FromStr for Charset {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        match for_label(label) {
            // UTF-16 is recognised by its bytes, and is UTF-8 by the time that a charset is used.
            Some(encoding) if encoding == UTF_16LE || encoding == UTF_16BE => Ok(Self::UTF_8),
            Some(encoding) if encoding.is_ascii_compatible() => Ok(Self::stated(encoding)),
            Some(_) => Err("it is read only in mail and pages that name it"),
            None => Err(
                "an encoding is a name such as windows-1252, windows-1251, shift_jis, \
                gb18030, big5 or euc-kr",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_pages_have_their_windows_names() {
        for (label, name) in [
            ("cp932", "Shift_JIS"),
            ("MS950", "Big5"),
            ("x-windows-949", "EUC-KR"),
            ("ks_c_5601-1987", "EUC-KR"),
            ("win-1251", "windows-1251"),
            ("euc_kr", "EUC-KR"),
        ] {
            assert_eq!(for_label(label).map(Encoding::name), Some(name));
        }
        assert_eq!(for_label("cp1"), None);
    }

    #[test]
    fn columns_count_characters() {
        let charset: Charset = "shift_jis".parse().unwrap();
        let bytes = charset.encode("a\r\n{山田} b\rc").unwrap();
        let offset = |(line, column)| charset.offset(&bytes, Location { line, column });
        let locations = [(1, 2), (2, 3), (2, 6), (3, 1), (9, 1)];
        assert_eq!(locations.map(offset), [1, 6, 10, 12, 13]);
    }

    #[test]
    fn a_name_that_is_utf8_by_chance_is_read_like_the_rest() {
        let charset: Charset = "gbk".parse().unwrap();
        let mut bytes = charset.encode("[Red \"鲁平\"]\n{我觉得很好}\n").unwrap();
        bytes.extend("{Zoë 很好}".as_bytes());
        assert_eq!(
            charset.decode(&bytes),
            "[Red \"鲁平\"]\n{我觉得很好}\n{Zoë 很好}"
        );
    }
}
