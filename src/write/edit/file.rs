//! A file of records, and the bytes that it would have with one game changed.

use super::difference::{EditOperation, is_same_game, next_operation};
use super::encoded::EncodedFile;
use super::{Patch, notation, structured};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::pbem;
use crate::ccn::record::{LARGEST_GAME, Record, TagKey, TagOverrides};
use crate::ccn::yaml::{self, Syntax};
use crate::read::encoding::Charset;
use crate::read::input::{self, Batches, InputSettings};
use crate::write::format::RecordFormat;
use std::sync::Arc;

pub(crate) struct RecordFile {
    encoded: EncodedFile,
    pub overrides: TagOverrides,
    /// The decoded text, with passwords blanked.
    source: Arc<Source>,
    /// None for notation.
    syntax: Option<Syntax>,
    pub games: Vec<Record>,
}

/// Why a file cannot be rewritten.
pub(crate) enum NotRewritable {
    /// With what the file is instead, such as `mail`.
    OtherKind(&'static str),
    /// With what it is instead, such as `damaged UTF-16`.
    NotText(&'static str),
    TooLarge(Diagnostic),
}

/// The new contents of a file.
pub(crate) struct FileRevision {
    pub bytes: Vec<u8>,
    pub side_effects: Vec<SideEffect>,
}

/// A change to a file that the user did not ask for, and must be told about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SideEffect {
    /// The text was in this encoding, and is now in UTF-8.
    Recoded(Charset),
    /// A server password on this line was replaced by asterisks.
    PasswordBlanked { line: usize },
    /// This many comments in parentheses are now in braces, because format 2 would read them as side lines.
    CommentsBraced { comments: usize },
}

impl RecordFile {
    pub(crate) fn new(raw: &[u8], settings: &InputSettings) -> Result<Self, NotRewritable> {
        let encoded = EncodedFile::new(raw, settings.encoding).map_err(NotRewritable::NotText)?;
        let mut text = encoded.text();
        let syntax =
            input::record_syntax(&text, &settings.overrides).map_err(NotRewritable::OtherKind)?;
        if text.len() > LARGEST_GAME {
            check_game_sizes(raw, settings)?;
        }
        pbem::blank_passwords(&mut text);
        let source = Source::whole(text);
        Ok(Self {
            games: input::records(&source, syntax, &settings.overrides).collect(),
            overrides: settings.overrides.clone(),
            encoded,
            source,
            syntax,
        })
    }

    pub(crate) fn format(&self) -> RecordFormat {
        RecordFormat::of(self.syntax)
    }

    /// The revision that replaces the whole file with `bytes`, which are UTF-8.
    ///
    /// Fails with the file's encoding if some of its bytes are invalid in it, since they would be lost.
    pub(crate) fn rewritten_as(&self, bytes: Vec<u8>) -> Result<FileRevision, Charset> {
        let recoded = self.recoding()?.into_iter();
        let side_effects = recoded.chain(self.blanked_passwords(|_| true)).collect();
        Ok(FileRevision {
            bytes,
            side_effects,
        })
    }

    fn recoding(&self) -> Result<Option<SideEffect>, Charset> {
        match self.encoded.legacy {
            Some(charset) if self.encoded.is_damaged() => Err(charset),
            legacy => Ok(legacy.map(SideEffect::Recoded)),
        }
    }

    /// A side effect for each of the `chosen` lines on which a password was blanked.
    fn blanked_passwords(&self, chosen: impl Fn(usize) -> bool) -> Vec<SideEffect> {
        let stored = self.encoded.text();
        let lines = (1..).zip(self.source.text.lines().zip(stored.lines()));
        lines
            .filter(|&(line, (read, stored))| read != stored && chosen(line))
            .map(|(line, _)| SideEffect::PasswordBlanked { line })
            .collect()
    }

    /// The file in which the game at `index` reads as `wanted`, and every other as before.
    ///
    /// The text is parsed again after each operation. If a patch does not suit the layout, the result is None
    /// rather than a file that has lost a turn.
    pub(crate) fn with_game(&self, index: usize, wanted: &Record) -> Option<FileRevision> {
        let mut revision = FileRevision {
            bytes: self.encoded.patched(&[]),
            side_effects: Vec::new(),
        };
        let tags = self.games.get(index)?.tags.iter().len() + wanted.tags.iter().len();
        let mut latest: Option<Self> = None;
        // One operation for each tag and a few for the turns are enough, unless a patch keeps having no effect.
        for _ in 0..tags + 8 {
            let file = latest.as_ref().unwrap_or(self);
            let Some(operation) = next_operation(&file.games[index], wanted) else {
                let mut pairs = self.games.iter().zip(&file.games).enumerate();
                let is_safe = pairs.all(|(at, (old, new))| at == index || is_same_game(old, new));
                return is_safe.then_some(revision);
            };
            let patches = file.patches(index, &operation, wanted)?;
            let mut next = file.apply_and_reparse(index, &patches, &mut revision)?;
            let raises_version =
                matches!(&operation, EditOperation::SetTag(tag) if tag.key == TagKey::Version);
            if raises_version && file.games[index].format_version() == 1 {
                let braces = notation::braces_for_side_lines(&next.games[index]);
                if let comments @ 1.. = braces.len() {
                    let braced = SideEffect::CommentsBraced { comments };
                    revision.side_effects.push(braced);
                    next = next.apply_and_reparse(index, &braces, &mut revision)?;
                }
            }
            latest = Some(next);
        }
        None
    }

    fn patches(
        &self,
        index: usize,
        operation: &EditOperation<'_>,
        wanted: &Record,
    ) -> Option<Vec<Patch>> {
        let text = &self.source.text;
        let old = &self.games[index];
        match self.syntax {
            None => notation::patches(text, old, operation, wanted),
            Some(syntax) => {
                let range = yaml::documents(text, syntax).get(index)?.clone();
                let document = InputSpan::new(&self.source, range);
                structured::patches(&document, syntax, old, operation, wanted)
            }
        }
    }

    /// Applies patches to `revision`, and parses the result. None if that breaks the game at `index`.
    fn apply_and_reparse(
        &self,
        index: usize,
        patches: &[Patch],
        revision: &mut FileRevision,
    ) -> Option<Self> {
        let locate = |at| self.source.locate(at);
        let mut edits = Vec::new();
        for Patch { range, text } in patches {
            edits.push((locate(range.start)..locate(range.end), text.as_str()));
        }
        // A patch that moves text copies it from `source`, in which passwords are blanked.
        if let Some((range, _)) = edits.iter().find(|(_, text)| text.contains("**")) {
            let last = edits.last().map_or(0, |(range, _)| range.end.line);
            let is_touched =
                |line| range.start != range.end && (range.start.line..=last).contains(&line);
            let blanked = self.blanked_passwords(is_touched);
            revision.side_effects.extend(blanked);
        }
        revision.bytes = if edits.iter().all(|(_, text)| self.encoded.can_hold(text)) {
            self.encoded.patched(&edits)
        } else {
            // Other programs cannot read a file in two encodings.
            revision.side_effects.extend(self.recoding().ok()?);
            self.encoded.in_utf8().patched(&edits)
        };
        let settings = InputSettings {
            overrides: self.overrides.clone(),
            // Guessing the encoding again could decode names differently, which would get them rewritten.
            encoding: self.encoded.legacy,
            ..InputSettings::default()
        };
        let next = Self::new(&revision.bytes, &settings).ok()?;
        let is_intact = (next.games.len(), next.syntax) == (self.games.len(), self.syntax)
            && !next.games[index].findings.has_errors();
        is_intact.then_some(next)
    }
}

/// Fails if a game is over the size limit. `Batches` stops at such a game without parsing it.
fn check_game_sizes(raw: &[u8], settings: &InputSettings) -> Result<(), NotRewritable> {
    let Some(Ok(mut last)) = Batches::new(raw, settings.clone()).last() else {
        return Ok(());
    };
    let is_refusal = |error: &&Diagnostic| error.is(Code::TooLarge) && error.span().is_none();
    let mut games = last.records(&settings.overrides);
    let refusal = games.find_map(|game| game.findings.errors().find(is_refusal).cloned());
    refusal.map_or(Ok(()), |error| Err(NotRewritable::TooLarge(error)))
}
