//! Converts a pasted text, a page or an attachment to the plain text of a message.

use super::bytes::{ByteReader, require_text};
use super::records::{is_meant_as_game, records};
use super::sniff::{self, InputKind};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic, Location, Source};
use crate::ccn::notation::{self, Games, ReadContext};
use crate::ccn::parsers::paths::paths;
use crate::ccn::pbem::{Addressee, blank_passwords};
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::read::correspondence::html;
use crate::read::encoding::{self, Charset, DecodedText};
use crate::text::join;
use std::collections::HashSet;
use std::sync::Arc;

pub(super) const LARGEST_MESSAGE: usize = 64 << 20;

/// Notation or prose, with its passwords blanked.
pub(super) struct PlainText {
    pub text: String,
    /// Notes on its encoding and its passwords.
    pub notes: Vec<Diagnostic>,
    /// For a web page, the moves that it holds only in its asides, scripts or attributes, a line each.
    pub hidden_moves: Option<String>,
}

impl PlainText {
    pub(super) fn new(
        DecodedText { mut text, charset }: DecodedText,
        addressee: Addressee,
    ) -> Self {
        let has_password = !addressee.blank(&mut text).is_empty();
        let blanked = has_password.then(|| InputFault::PasswordBlanked(None).into());
        let notes = charset
            .and_then(Charset::note)
            .into_iter()
            .chain(blanked)
            .collect();
        Self {
            text,
            notes,
            hidden_moves: None,
        }
    }

    /// The text of a page of messages.
    pub(super) fn of_page(
        DecodedText {
            text: mut html,
            charset,
        }: DecodedText,
    ) -> Self {
        let html::PageText {
            text,
            is_published,
            mut asides,
        } = html::page_to_text(&html, true);
        let mut plain = Self::new(DecodedText { text, charset }, Addressee::Anyone);
        if !is_published {
            // A password may have the form of a path.
            let blanked = [&mut html, &mut asides].map(blank_passwords);
            let is_noted = plain
                .notes
                .iter()
                .any(|note| note.is(Code::PasswordBlanked));
            if !is_noted && blanked.iter().any(|places| !places.is_empty()) {
                plain.notes.push(InputFault::PasswordBlanked(None).into());
            }
            plain.hidden_moves = Some(hidden_moves(&html, &asides, &plain.text));
        }
        plain
    }
}

/// Code is full of pairs such as `h4, h5`, so only a word that is a path with hyphens counts.
fn hidden_moves(html: &str, asides: &str, shown: &str) -> String {
    let mut seen: HashSet<&str> = paths(shown).collect();
    let words = html.split(|c: char| c.is_whitespace() || "\"'<>".contains(c));
    let words = words.map(|word| word.trim_end_matches(['.', ',', '!']));
    let is_path =
        |word: &&str| word.len() < 100 && word.contains('-') && paths(word).next() == Some(word);
    join(
        paths(asides)
            .chain(words.filter(is_path))
            .filter(|word| seen.insert(word)),
        "\n",
    )
}

pub(super) fn decode_page(
    raw: Vec<u8>,
    user_charset: Option<Charset>,
) -> Result<DecodedText, InputFault> {
    match raw.len() > LARGEST_MESSAGE {
        true => Err(InputFault::PageTooLarge),
        false => Ok(html::decode(raw, user_charset)),
    }
}

pub(super) fn read(
    raw: Vec<u8>,
    kind: InputKind,
    user_charset: Option<Charset>,
    origin: Option<&Arc<str>>,
) -> Result<PlainText, Diagnostic> {
    if kind == InputKind::Html {
        return Ok(PlainText::of_page(decode_page(raw, user_charset)?));
    } else if kind != InputKind::Text && raw.len() > LARGEST_MESSAGE {
        return Err(InputFault::PageTooLarge.into());
    }
    let mut plain = PlainText::new(encoding::decode(raw, user_charset), Addressee::Anyone);
    if let InputKind::Structured(syntax) = kind {
        plain.text = as_notation(plain.text, syntax, origin)?;
    }
    Ok(plain)
}

/// An attachment's bytes and their kind. None for a picture, or for anything else that cannot be text
/// about a game.
pub(super) fn unpack_attachment(bytes: &[u8]) -> Option<(Vec<u8>, InputKind)> {
    // A gzip attachment is skipped, since it could expand to a thousand times its size.
    if bytes.starts_with(&[0x1F, 0x8B]) {
        return None;
    }
    let mut raw = Vec::new();
    let mut reader = ByteReader::new(bytes).ok()?;
    reader.read_more(&mut raw, LARGEST_MESSAGE).ok()?;
    require_text(&raw).ok()?;
    let kind = sniff::kind_of_bytes(&raw);
    // Attached JSON or YAML with no `turns` has nothing to do with a game.
    let has_turns = memchr::memmem::find(&raw, b"turns").is_some();
    (has_turns || !matches!(kind, InputKind::Structured(_))).then_some((raw, kind))
}

pub(super) fn holds_record(text: &str) -> bool {
    let source = Source::whole(text);
    Games::new(&source, ReadContext::default()).any(|record| is_meant_as_game(&record))
}

/// Rewrites YAML or JSON records as notation. Fails with their first error.
fn as_notation(
    text: String,
    syntax: Syntax,
    origin: Option<&Arc<str>>,
) -> Result<String, Diagnostic> {
    let write = |record: Record| record.check_readable().map(|()| notation::write(&record));
    let source = Source::new(text, Location::START, origin.cloned());
    records(&source, Some(syntax), &TagOverrides::default())
        .map(write)
        .collect()
}
