//! From bytes in any usual encoding to text with LF line ends, and back.

mod guess;
mod line_ends;

pub(crate) use line_ends::with_lf;

use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

pub(crate) const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The UTF-16 that a text starts in, by its byte-order mark or else by the zero in every other
/// byte.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, 0, 0, ..] => None,
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The encoding of a name that the web knows, or of a Windows code page such as `cp932`.
pub(crate) fn named(label: &str) -> Option<&'static Encoding> {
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

/// How the lines of a text that are not UTF-8 are read. A file that several people have added to
/// may hold lines of both kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset {
    encoding: &'static Encoding,
    is_guessed: bool,
}

/// A text with LF line ends.
pub(crate) struct Decoded {
    pub text: String,
    /// None if all of it was UTF-8.
    pub charset: Option<Charset>,
}

/// Reads what is not UTF-8 in the charset that is `known`, or else in the one that fits best.
pub(crate) fn decode(bytes: Vec<u8>, known: Option<Charset>) -> Decoded {
    match String::from_utf8(with_lf(bytes)) {
        Ok(text) => Decoded {
            text,
            charset: None,
        },
        Err(error) => {
            let charset = known.unwrap_or_else(|| Charset::guessed(error.as_bytes()));
            Decoded {
                text: charset.decode(error.as_bytes()),
                charset: Some(charset),
            }
        }
    }
}

/// Reads a text that names its own encoding. Programs often claim UTF-8 or ASCII for what is not,
/// so that claim counts for nothing.
pub(crate) fn decode_labelled(
    bytes: Vec<u8>,
    label: Option<&str>,
    given: Option<Charset>,
) -> Decoded {
    let label = label.filter(|label| !label.to_ascii_lowercase().contains("ascii"));
    match label.and_then(named).filter(|&it| it != UTF_8) {
        Some(encoding) if !encoding.is_ascii_compatible() => {
            decode(encoding.decode(&bytes).0.into_owned().into_bytes(), None)
        }
        Some(encoding) => decode(bytes, given.or(Some(Charset::stated(encoding)))),
        None => decode(bytes, given),
    }
}

impl Charset {
    const fn stated(encoding: &'static Encoding) -> Self {
        Self {
            encoding,
            is_guessed: false,
        }
    }

    fn guessed(bytes: &[u8]) -> Self {
        let encoding = guess::legacy_encoding(bytes);
        Self {
            encoding,
            is_guessed: encoding != WINDOWS_1252,
        }
    }

    /// The charset that was `given`, or else the one that fits best. None if the bytes are UTF-8.
    pub(crate) fn if_needed(bytes: &[u8], given: Option<Self>) -> Option<Self> {
        let is_needed = std::str::from_utf8(bytes).is_err();
        is_needed.then(|| given.unwrap_or_else(|| Self::guessed(bytes)))
    }

    /// The charset that [`decode`] would use, which is UTF-8 if the bytes are.
    pub(crate) fn of(bytes: &[u8], given: Option<Self>) -> Self {
        Self::if_needed(bytes, given).unwrap_or(Self::stated(UTF_8))
    }

    /// The text with its own line ends.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        lines.map(|line| self.line(line)).collect()
    }

    fn line(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.as_utf8(bytes) {
            Some(text) => Cow::Borrowed(text),
            None => self.encoding.decode_without_bom_handling(bytes).0,
        }
    }

    /// A short Chinese or Korean name can be well-formed UTF-8 by chance, of two bytes a character.
    fn as_utf8(self, line: &[u8]) -> Option<&str> {
        let text = std::str::from_utf8(line).ok()?;
        let encoding = self.encoding;
        if text.is_ascii() || encoding.is_single_byte() || encoding == UTF_8 {
            return Some(text);
        }
        let is_chance = line.iter().all(|&byte| byte < 0xE0)
            && !guess::touches_ascii_letter(text)
            && encoding
                .decode_without_bom_handling_and_without_replacement(line)
                .is_some();
        (!is_chance).then_some(text)
    }

    /// None if the charset lacks one of the characters.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, lacks) = self.encoding.encode(text);
        (!lacks).then(|| bytes.into_owned())
    }

    /// Where a line and column of the text are in its bytes.
    pub(crate) fn offset(self, bytes: &[u8], Location { line, column }: Location) -> usize {
        let length = |rest: &[u8]| memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
        let rest = (1..line).fold(bytes, |rest, _| match &rest[length(rest)..] {
            [b'\r', b'\n', below @ ..] | [_, below @ ..] => below,
            end => end,
        });
        bytes.len() - rest.len() + self.width(&rest[..length(rest)], column - 1)
    }

    /// How many bytes the first characters of a line take.
    fn width(self, line: &[u8], characters: usize) -> usize {
        if let Some(text) = self.as_utf8(line) {
            let mut starts = text.char_indices().map(|it| it.0);
            return starts.nth(characters).unwrap_or(text.len());
        }
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut decoded, mut count) = (String::with_capacity(32), 0);
        let is_wanted = |byte: &&[u8]| {
            let is_wanted = count < characters;
            decoded.clear();
            _ = decoder.decode_to_string(byte, &mut decoded, false);
            count += decoded.chars().count();
            is_wanted
        };
        line.chunks(1).take_while(is_wanted).count()
    }

    pub(crate) fn name(self) -> &'static str {
        self.encoding.name()
    }

    pub(crate) fn is_guessed(self) -> bool {
        self.is_guessed
    }

    /// Says what was guessed, unless it is the Windows-1252 of Western text.
    pub(crate) fn note(self) -> Option<Diagnostic> {
        self.is_guessed()
            .then(|| InputFault::Guessed(self.name()).into())
    }
}

impl std::str::FromStr for Charset {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        match named(label) {
            // UTF-16 is known by its bytes.
            Some(encoding) if encoding == UTF_16LE || encoding == UTF_16BE => {
                Ok(Self::stated(UTF_8))
            }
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
            assert_eq!(named(label).map(Encoding::name), Some(name));
        }
        assert_eq!(named("cp1"), None);
    }

    #[test]
    fn columns_count_characters() {
        let charset: Charset = "shift_jis".parse().unwrap();
        let bytes = charset.encode("a\r\n{山田} b\rc").unwrap();
        let offset = |line, column| charset.offset(&bytes, Location { line, column });
        assert_eq!(
            [
                offset(1, 2),
                offset(2, 3),
                offset(2, 6),
                offset(3, 1),
                offset(9, 1)
            ],
            [1, 6, 10, 12, 13]
        );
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
