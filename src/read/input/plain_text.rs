//! Converts a pasted text, a page or an attachment to the plain text of a message.

use super::bytes::{ByteReader, require_text};
use super::records::{is_meant_as_game, records};
use super::sniff::{self, InputKind};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::notation::{self, Games, ReadContext};
use crate::ccn::pbem::blank_passwords;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::yaml::Syntax;
use crate::read::correspondence::html;
use crate::read::encoding::{self, Charset, DecodedText};
use std::sync::Arc;

pub(super) const LARGEST_MESSAGE: usize = 64 << 20;

/// Notation or prose, with its passwords blanked.
pub(super) struct PlainText {
    pub text: String,
    /// Says which encoding was guessed.
    pub note: Option<Diagnostic>,
}

impl PlainText {
    pub(super) fn read(
        raw: Vec<u8>,
        kind: InputKind,
        user_charset: Option<Charset>,
        origin: Option<&Arc<str>>,
    ) -> Result<Self, Diagnostic> {
        if kind != InputKind::Text && raw.len() > LARGEST_MESSAGE {
            return Err(InputFault::PageTooLarge.into());
        }
        let label = (kind == InputKind::Html)
            .then(|| html::declared_charset(&raw))
            .flatten();
        let DecodedText { text, charset } =
            encoding::decode_labelled(raw, label.as_deref(), user_charset);
        let text = match kind {
            InputKind::Html => blank_passwords(html::page_to_text(&text)),
            InputKind::Structured(syntax) => as_notation(blank_passwords(text), syntax, origin)?,
            _ => blank_passwords(text),
        };
        let note = charset.and_then(Charset::note);
        Ok(Self { text, note })
    }

    /// None for a picture, or for anything else that cannot be text about a game.
    pub(super) fn from_attachment(
        bytes: &[u8],
        user_charset: Option<Charset>,
        origin: &Arc<str>,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut raw = Vec::new();
        // A gzip attachment is skipped, since it could expand to a thousand times its size.
        let is_text = !bytes.starts_with(&[0x1F, 0x8B])
            && ByteReader::new(bytes)
                .and_then(|mut reader| reader.read_more(&mut raw, LARGEST_MESSAGE))
                .is_ok()
            && require_text(&raw).is_ok();
        if !is_text {
            return Ok(None);
        }
        let kind = sniff::kind_of_bytes(&raw);
        // Attached JSON or YAML with no `turns` has nothing to do with a game.
        if matches!(kind, InputKind::Structured(_))
            && memchr::memmem::find(&raw, b"turns").is_none()
        {
            return Ok(None);
        }
        Self::read(raw, kind, user_charset, Some(origin)).map(Some)
    }

    pub(super) fn holds_record(&self) -> bool {
        let source = Source::whole(self.text.as_str());
        Games::new(&source, ReadContext::default()).any(|record| is_meant_as_game(&record))
    }
}

/// Rewrites YAML or JSON records as notation. Fails with their first error.
fn as_notation(
    text: String,
    syntax: Syntax,
    origin: Option<&Arc<str>>,
) -> Result<String, Diagnostic> {
    let write = |record: Record| match record.findings.errors().next() {
        Some(error) => Err(error.clone()),
        None => Ok(notation::write(&record)),
    };
    let source = Source::new(text, Location::START, origin.cloned());
    records(&source, Some(syntax), &TagOverrides::default())
        .map(write)
        .collect()
}
