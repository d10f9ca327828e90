//! A pasted text, a page or an attachment, as text that can stand in a thread.

use super::bytes::{Bytes, require_text};
use super::records::{is_a_game, records};
use super::sniff::{self, InputKind};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location, Source};
use crate::ccn::notation::{self, Context, Games};
use crate::ccn::pbem::blank_passwords;
use crate::ccn::record::{Overrides, Record};
use crate::ccn::yaml::Syntax;
use crate::read::correspondence::html;
use crate::read::encoding::{self, Charset, Decoded};
use std::sync::Arc;

pub(super) const LARGEST_MESSAGE: usize = 64 << 20;

/// Notation or prose, with its passwords blanked.
pub(super) struct Text {
    pub text: String,
    /// Which encoding was guessed.
    pub note: Option<Diagnostic>,
}

impl Text {
    pub(super) fn read(
        raw: Vec<u8>,
        kind: InputKind,
        given: Option<Charset>,
        origin: Option<&Arc<str>>,
    ) -> Result<Self, Diagnostic> {
        if kind != InputKind::Text && raw.len() > LARGEST_MESSAGE {
            return Err(InputFault::PageTooLarge.into());
        }
        let label = (kind == InputKind::Html)
            .then(|| html::declared_charset(&raw))
            .flatten();
        let Decoded { text, charset } = encoding::decode_labelled(raw, label.as_deref(), given);
        let text = match kind {
            InputKind::Html => blank_passwords(html::page_to_text(&text)),
            InputKind::Structured(syntax) => as_notation(blank_passwords(text), syntax, origin)?,
            _ => blank_passwords(text),
        };
        let note = charset.and_then(Charset::note);
        Ok(Self { text, note })
    }

    /// None for a picture, or for anything else that is no text about a game.
    pub(super) fn attached(
        bytes: &[u8],
        given: Option<Charset>,
        origin: &Arc<str>,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut raw = Vec::new();
        // gzip stays packed: a mail could hold a thousand times its size in it.
        let is_text = !bytes.starts_with(&[0x1F, 0x8B])
            && Bytes::new(bytes)
                .and_then(|mut it| it.read_more(&mut raw, LARGEST_MESSAGE))
                .is_ok()
            && require_text(&raw).is_ok();
        if !is_text {
            return Ok(None);
        }
        let kind = sniff::kind_of_bytes(&raw);
        // Other people's JSON and YAML travel by mail too.
        if matches!(kind, InputKind::Structured(_))
            && memchr::memmem::find(&raw, b"turns").is_none()
        {
            return Ok(None);
        }
        Self::read(raw, kind, given, Some(origin)).map(Some)
    }

    pub(super) fn holds_record(&self) -> bool {
        let source = Source::whole(self.text.as_str());
        Games::new(&source, Context::default()).any(|record| is_a_game(&record))
    }
}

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
    records(&source, Some(syntax), &Overrides::default())
        .map(write)
        .collect()
}
