//! A game as written: tags, labels, hole names not yet resolved, comments, and where each stood.

mod cast;
mod tags;
pub(crate) mod values;

pub(crate) use cast::Fit;
pub(crate) use tags::{Key, Tag, Tags};

use crate::board::{Colour, HoleName};
use crate::diagnostic::text::join;
use crate::diagnostic::{Diagnostic, Findings, Site, Source, Span};
use std::sync::Arc;

/// One game as it was written, legal or not. A [`Reader`](crate::Reader) yields records.
///
/// Text that could not be read is part of the record too: replaying it gives the errors.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) tags: Tags,
    pub(crate) turns: Vec<Turn>,
    /// The holes of every path, end to end.
    pub(crate) holes: Vec<HoleName>,
    /// In the order written.
    pub(crate) notes: Vec<Note>,
    /// Turns labelled with a name that no tag gives, until the table shows whose name it is.
    pub(crate) aliases: Vec<(usize, String)>,
    /// What reading found.
    pub(crate) findings: Findings,
    pub(crate) sources: Vec<Arc<Source>>,
    pub(crate) thread: Option<ThreadLog>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub round: Option<u32>,
    pub by: Option<Colour>,
    pub action: Action,
    /// An index into the record's sources.
    pub source: u32,
    /// Where the turn begins, with its number and label.
    pub start: u32,
    /// Where the action stands.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// A range of the record's holes.
    Path {
        start: u32,
        end: u32,
    },
    Pass,
    Resign,
    /// Something was meant as a move, and the record has an error that says why it is none.
    Broken,
}

#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// How many turns come before it.
    pub after: usize,
    pub kind: NoteKind,
    pub text: String,
    /// In the record's first source.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoteKind {
    /// `!` and `?` on the turn before.
    Marks,
    /// A comment on the turn before.
    Comment,
    /// A comment on a line of its own.
    Aside,
    Prose,
}

impl Note {
    pub(crate) fn is_on_turn(&self) -> bool {
        matches!(self.kind, NoteKind::Marks | NoteKind::Comment)
    }
}

/// How a thread was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThreadLog {
    pub messages: usize,
    /// The lines taken as prose; a line that is quoted again counts once.
    pub prose: Vec<Site>,
}

/// What the command line says over a record's own tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub rules: Option<String>,
    pub coords: Option<crate::board::Coords>,
}

impl Overrides {
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_none() && self.coords.is_none()
    }
}

impl Record {
    /// A record that stands for input which could not be read at all.
    pub(crate) fn unreadable(why: Diagnostic) -> Self {
        let mut record = Self::default();
        record.findings.push(why);
        record
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.named(name).map(|tag| tag.value.as_str())
    }

    /// Whether there is more here than prose. A line such as `White: wine` is not enough.
    pub(crate) fn holds_game(&self) -> bool {
        !self.turns.is_empty()
            || self
                .tags
                .iter()
                .any(|tag| !tag.typed || matches!(tag.key, Key::Rules | Key::Seats))
    }

    #[inline]
    pub(crate) fn path(&self, turn: &Turn) -> &[HoleName] {
        match turn.action {
            Action::Path { start, end } => &self.holes[start as usize..end as usize],
            _ => &[],
        }
    }

    pub(crate) fn add_path(&mut self, names: impl IntoIterator<Item = HoleName>) -> Action {
        let start = self.holes.len() as u32;
        self.holes.extend(names);
        Action::Path {
            start,
            end: self.holes.len() as u32,
        }
    }

    /// Adds a copy of another record's turn, with its marks and comments.
    pub(crate) fn copy_turn(&mut self, from: &Self, index: usize) {
        let mut turn = from.turns[index];
        if let Action::Path { .. } = turn.action {
            turn.action = self.add_path(from.path(&turn).iter().copied());
        }
        if let Some(source) = from.sources.get(turn.source as usize) {
            if !self
                .sources
                .last()
                .is_some_and(|last| Arc::ptr_eq(last, source))
            {
                self.sources.push(Arc::clone(source));
            }
            turn.source = self.sources.len() as u32 - 1;
        }
        self.turns.push(turn);
        let after = self.turns.len();
        let attached = from
            .notes_after(index + 1)
            .iter()
            .filter(|note| note.is_on_turn());
        self.notes.extend(attached.map(|note| Note {
            after,
            ..note.clone()
        }));
    }

    /// Keeps the first `turns` turns, and the notes up to the next.
    pub(crate) fn truncate(&mut self, turns: usize) {
        self.turns.truncate(turns);
        self.notes
            .truncate(self.notes.partition_point(|note| note.after <= turns));
    }

    /// The notes between the first `turns` turns and the next.
    pub(crate) fn notes_after(&self, turns: usize) -> &[Note] {
        let rest = &self.notes[self.notes.partition_point(|note| note.after < turns)..];
        &rest[..rest.partition_point(|note| note.after == turns)]
    }

    /// `a5-c5`, `pass` or `resign`.
    pub(crate) fn spell(&self, turn: &Turn) -> String {
        match turn.action {
            Action::Path { .. } => join(self.path(turn), "-"),
            Action::Pass => "pass".to_owned(),
            Action::Resign => "resign".to_owned(),
            Action::Broken => self
                .action_site(turn)
                .map(|site| site.text().to_owned())
                .unwrap_or_default(),
        }
    }

    pub(crate) fn action_site(&self, turn: &Turn) -> Option<Site> {
        Some(Site::new(
            self.sources.get(turn.source as usize)?,
            turn.span,
        ))
    }

    pub(crate) fn turn_site(&self, turn: &Turn) -> Option<Site> {
        self.action_site(&Turn {
            span: Span {
                start: turn.start,
                end: turn.span.end,
            },
            ..*turn
        })
    }

    /// The stretch of a path from its `first` hole to its `last`.
    pub(crate) fn holes_site(&self, turn: &Turn, first: usize, last: usize) -> Option<Site> {
        let site = self.action_site(turn)?;
        let text = site.text();
        let names = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.ends_with(char::is_numeric));
        let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
        let ranges: Vec<_> = names
            .map(|word| offset(word)..offset(word) + word.len())
            .collect();
        Some(match (ranges.get(first), ranges.get(last)) {
            (Some(first), Some(last)) if ranges.len() == self.path(turn).len() => {
                site.part(first.start..last.end)
            }
            _ => site.clone(),
        })
    }

    /// The lines that were taken as prose.
    pub(crate) fn prose(&self) -> Vec<Site> {
        if let Some(thread) = &self.thread {
            return thread.prose.clone();
        }
        let prose = self
            .notes
            .iter()
            .filter(|note| note.kind == NoteKind::Prose);
        prose
            .filter_map(|note| Some(Site::new(self.sources.first()?, note.span)))
            .collect()
    }
}
