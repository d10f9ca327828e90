//! A file of records, and the bytes that it would have with one game changed.

use super::difference::{Operation, is_same_game, next_operation};
use super::encoded::Encoded;
use super::{Patch, notation, structured};
use crate::ccn::diagnostic::{Code, Diagnostic, Site, Source};
use crate::ccn::pbem;
use crate::ccn::record::{Overrides, Record};
use crate::ccn::yaml::{self, Syntax};
use crate::read::encoding::Charset;
use crate::read::input::{self, Batches, Hints, LARGEST_GAME};
use crate::write::format::Format;
use std::sync::Arc;

pub(crate) struct RecordFile {
    encoded: Encoded,
    overrides: Overrides,
    /// The text as it is read, with stars for passwords.
    source: Arc<Source>,
    /// None for notation.
    syntax: Option<Syntax>,
    games: Vec<Record>,
}

/// Why a file cannot be rewritten.
pub(crate) enum Unfit {
    /// What it is instead of a record, such as `mail`.
    Kind(&'static str),
    TooLarge(Diagnostic),
}

/// A file's next contents.
pub(crate) struct Revision {
    pub bytes: Vec<u8>,
    pub side_effects: Vec<SideEffect>,
}

/// A change to the user's text that nobody asked for, and that they must hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SideEffect {
    /// The text was in this encoding, and is now in UTF-8.
    Recoded(Charset),
    /// A server's password on this line is gone.
    Starred { line: usize },
    /// So many comments in parentheses are now in braces, lest format 2 take them for side lines.
    Braced { comments: usize },
}

impl RecordFile {
    pub(crate) fn new(raw: &[u8], hints: &Hints) -> Result<Self, Unfit> {
        let encoded = Encoded::new(raw, hints.encoding).map_err(Unfit::Kind)?;
        let text = encoded.text();
        let syntax = input::record_syntax(&text, &hints.overrides).map_err(Unfit::Kind)?;
        if text.len() > LARGEST_GAME {
            check_game_sizes(raw, hints)?;
        }
        let source = Source::whole(pbem::blank_passwords(text));
        Ok(Self {
            games: input::records(&source, syntax, &hints.overrides).collect(),
            overrides: hints.overrides.clone(),
            encoded,
            source,
            syntax,
        })
    }

    pub(crate) fn games(&self) -> &[Record] {
        &self.games
    }

    pub(crate) fn format(&self) -> Format {
        Format::of(self.syntax)
    }

    pub(crate) fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    /// The revision that replaces the whole file with `bytes`, which are UTF-8.
    ///
    /// Fails with the file's encoding if some of its bytes are invalid in it, since they would be lost.
    pub(crate) fn rewritten_as(&self, bytes: Vec<u8>) -> Result<Revision, Charset> {
        let recoded = self.recoding()?.into_iter();
        let side_effects = recoded.chain(self.starred(|_| true)).collect();
        Ok(Revision {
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

    /// Those of the `chosen` lines on which reading has put stars for a password.
    fn starred(&self, chosen: impl Fn(usize) -> bool) -> Vec<SideEffect> {
        let stored = self.encoded.text();
        let lines = (1..).zip(self.source.text.lines().zip(stored.lines()));
        lines
            .filter(|&(line, (read, stored))| read != stored && chosen(line))
            .map(|(line, _)| SideEffect::Starred { line })
            .collect()
    }

    /// The file in which the game at `index` reads as `wanted`, and every other as before.
    ///
    /// Each operation is read back, so a layout that a patch does not suit gives None, and never costs a turn.
    pub(crate) fn with_game(&self, index: usize, wanted: &Record) -> Option<Revision> {
        let mut revision = Revision {
            bytes: self.encoded.patched(&[]),
            side_effects: Vec::new(),
        };
        let tags = self.games.get(index)?.tags.iter().len() + wanted.tags.iter().len();
        let mut latest: Option<Self> = None;
        // An operation for each tag, and a few for the turns. More would be patches that do not take.
        for _ in 0..tags + 8 {
            let file = latest.as_ref().unwrap_or(self);
            let Some(operation) = next_operation(&file.games[index], wanted) else {
                let mut pairs = self.games.iter().zip(&file.games).enumerate();
                let is_safe = pairs.all(|(at, (old, new))| at == index || is_same_game(old, new));
                return is_safe.then_some(revision);
            };
            let mut next = file.after(
                index,
                &file.patches(index, &operation, wanted)?,
                &mut revision,
            )?;
            if matches!(operation, Operation::RaiseVersion)
                && file.games[index].format_version() == 1
            {
                let woken = notation::braces_for_side_lines(&next.games[index]);
                if !woken.is_empty() {
                    let comments = woken.len();
                    revision.side_effects.push(SideEffect::Braced { comments });
                    next = next.after(index, &woken, &mut revision)?;
                }
            }
            latest = Some(next);
        }
        None
    }

    fn patches(
        &self,
        index: usize,
        operation: &Operation<'_>,
        wanted: &Record,
    ) -> Option<Vec<Patch>> {
        let (text, old) = (&self.source.text, &self.games[index]);
        match self.syntax {
            None => notation::patches(text, old, operation, wanted),
            Some(syntax) => {
                let range = yaml::documents(text, syntax).get(index)?.clone();
                structured::patches(
                    &Site::new(&self.source, range),
                    syntax,
                    old,
                    operation,
                    wanted,
                )
            }
        }
    }

    /// Patches the text, and reads it back. Fails if that harms the game at `index`.
    fn after(&self, index: usize, patches: &[Patch], revision: &mut Revision) -> Option<Self> {
        let locate = |at| self.source.locate(at);
        let place = |patch: &Patch| locate(patch.range.start)..locate(patch.range.end);
        let placed: Vec<_> = patches.iter().map(|it| (place(it), &*it.text)).collect();
        // Text that is moved comes from what was read, where a password is stars.
        if let Some((range, _)) = placed.iter().find(|it| it.1.contains("**")) {
            let last = placed.last().map_or(0, |it| it.0.end.line);
            let is_touched =
                |line| range.start != range.end && (range.start.line..=last).contains(&line);
            revision.side_effects.extend(self.starred(is_touched));
        }
        revision.bytes = if patches.iter().all(|it| self.encoded.can_hold(&it.text)) {
            self.encoded.patched(&placed)
        } else {
            // Other programs cannot read a file in two encodings.
            revision.side_effects.extend(self.recoding().ok()?);
            self.encoded.in_utf8().patched(&placed)
        };
        let hints = Hints {
            overrides: self.overrides.clone(),
            // Another guess would make the names differ, and have them written anew.
            encoding: self.encoded.legacy,
            as_thread: false,
        };
        let next = Self::new(&revision.bytes, &hints).ok()?;
        let is_sound = (next.games.len(), next.syntax) == (self.games.len(), self.syntax)
            && !next.games[index].findings.has_errors();
        is_sound.then_some(next)
    }
}

/// The cutting into batches ends at a game that is past the limit, before anything has parsed it.
fn check_game_sizes(raw: &[u8], hints: &Hints) -> Result<(), Unfit> {
    let Some(Ok(mut last)) = Batches::new(raw, hints.clone()).last() else {
        return Ok(());
    };
    let refusal = last.records(&hints.overrides).find_map(|game| {
        let mut errors = game.findings.errors();
        errors
            .find(|it| it.is(Code::TooLarge) && it.site().is_none())
            .cloned()
    });
    refusal.map_or(Ok(()), |error| Err(Unfit::TooLarge(error)))
}
