//! A game as written: tags, labels, hole names not yet resolved, comments, and where each stood.

mod conditionals;
mod labels;
mod line;
mod order;
mod tags;
mod thread_summary;
pub(crate) mod values;

pub(crate) use labels::LabelMatch;
pub(crate) use line::{LineOfPlay, MAX_SIDE_LINE_DEPTH, PathEnds, SideLine, SideLineKind};
pub(crate) use order::{BetweenTurns, SideLinePlace, place_of_last};
pub(crate) use tags::{
    CHECKSUM, COMPUTER_LEVEL, COMPUTER_PLAYS, GAME_ID, THREAD_ID, Tag, TagKey, Tags,
};
pub(crate) use thread_summary::{ColourSender, MOST_LISTED, ThreadSummary, TurnTime};

use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::{Diagnostic, Findings, InputSpan, Span};
use crate::game::board::{Colour, HoleName};
use crate::game::play::Game;

/// The most bytes of text that one game may take.
pub(crate) const LARGEST_GAME: usize = 32 << 20;

/// One game as it was written, legal or not. A [`Reader`](crate::Reader) yields records.
///
/// Text that could not be read is part of the record too: replaying it gives the errors.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) tags: Tags,
    pub(crate) line: LineOfPlay,
    /// Turns labelled with a name that no tag gives, until the seating shows whose name it is.
    pub(crate) unbound_labels: Vec<(usize, String)>,
    /// In the order written. Only a message has those in comments, side lines and bracketed tags.
    pub(crate) mentions: Vec<MentionedMove>,
    /// What reading found.
    pub(crate) findings: Findings,
    pub(crate) thread: Option<Box<ThreadSummary>>,
    /// The names by which a season knows these players, in place of those that the game gives.
    pub(crate) season_names: Vec<(Colour, String)>,
    pub(crate) known_end: KnownEnd,
}

/// The game after a valid record's last turn, which `Record::push` keeps so as not to replay it.
#[derive(Debug, Default)]
pub(crate) struct KnownEnd(pub Option<Box<Game>>);

/// A record is copied in order to be changed, so the copy knows nothing.
impl Clone for KnownEnd {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl KnownEnd {
    pub(crate) fn forget(&mut self) {
        self.0 = None;
    }
}

/// A turn as written, with its round number and label if it has them.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Turn {
    /// Whether it has neither a number nor a label.
    pub(crate) fn is_bare(&self) -> bool {
        self.by.is_none() && self.round.is_none()
    }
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
    /// A move that could not be read. The record's findings have the error.
    Broken,
}

/// Text between turns: marks, a comment or prose.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// How many turns come before it.
    pub after: usize,
    /// The last side line between that turn and it.
    pub follows: Option<SideLinePlace>,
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
    OwnLineComment,
    Prose,
}

impl Note {
    /// A note that stands in no text yet, and comes before any side line of its turn.
    pub(crate) fn new(after: usize, kind: NoteKind, text: impl Into<String>) -> Self {
        Self {
            after,
            follows: None,
            kind,
            text: text.into(),
            span: Span::default(),
        }
    }

    /// A copy that follows so many turns.
    pub(crate) fn moved_to(&self, after: usize) -> Self {
        Self {
            after,
            ..self.clone()
        }
    }

    pub(crate) fn is_on_turn(&self) -> bool {
        matches!(self.kind, NoteKind::Marks | NoteKind::Comment)
    }

    /// Whether it is on a turn, with no side line between them.
    pub(crate) fn is_beside_turn(&self) -> bool {
        self.is_on_turn() && self.follows.is_none()
    }
}

/// A path in a record's text that is none of its turns.
#[derive(Clone, Debug)]
pub(crate) struct MentionedMove {
    /// How many turns come before it.
    pub after: usize,
    /// In the record's first source.
    pub span: Span,
    pub holes: Vec<HoleName>,
    pub reason: UnplayedReason,
    /// Whether its holes are joined as a move's are, and not by other words.
    pub is_tight: bool,
}

/// Rules and hole names from the command line, which apply on top of a record's tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct TagOverrides {
    pub rules: Option<String>,
    pub coords: Option<crate::game::board::Coords>,
}

impl TagOverrides {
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

    /// Fails with the first error met in reading it. Writing such a record would lose what could not be read.
    pub(crate) fn check_readable(&self) -> Result<(), Diagnostic> {
        self.findings.errors().next().cloned().map_or(Ok(()), Err)
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.named(name).map(|tag| tag.value.as_str())
    }

    /// The name in a colour's tag, or else that of whoever sends its turns. PGN's `?` yields to a sender.
    pub(crate) fn player_name(&self, colour: Colour) -> Option<&str> {
        let sender = self
            .thread
            .as_ref()
            .and_then(|log| log.sender_of(colour)?.name.as_deref());
        let tagged = self.tags.name_of(colour);
        tagged.filter(|&name| name != "?").or(sender).or(tagged)
    }

    /// Whether there is more here than prose. A line such as `White: wine` is not enough.
    pub(crate) fn holds_game(&self) -> bool {
        !self.line.is_empty()
            || self
                .tags
                .iter()
                .any(|tag| !tag.is_unbracketed || matches!(tag.key, TagKey::Rules | TagKey::Seats))
    }

    /// The earliest version of the format that can hold it: 2 with side lines, else 1.
    pub(crate) fn format_version(&self) -> u32 {
        1 + u32::from(!self.line.side_lines().is_empty())
    }

    /// The lines that were taken as prose.
    pub(crate) fn prose(&self) -> Vec<InputSpan> {
        if let Some(thread) = &self.thread {
            return thread.prose.clone();
        }
        let prose = self
            .line
            .notes()
            .iter()
            .filter(|note| note.kind == NoteKind::Prose);
        prose
            .filter_map(|note| Some(InputSpan::new(self.line.source()?, note.span)))
            .collect()
    }
}
