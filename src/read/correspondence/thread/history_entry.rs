//! What a thread's history knows of one turn.

use crate::ccn::diagnostic::wording::thread::TurnAsSent;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::record::SideLine;
use crate::ccn::replay::TurnRefusal;
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::read::correspondence::message::Author;
use std::collections::HashSet;
use std::sync::Arc;

/// How a turn got into the history.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum TurnSource {
    /// Its own player sent it, as far as is known, or it is part of a record or restatement.
    #[default]
    OwnPlayer,
    /// Someone other than its player sent it. The player's own turn can still replace it.
    OtherSender,
    /// It is the prepared answer in its player's conditional line.
    ConditionalLine,
}

/// What is known about the turn with the same index in `History::record`.
#[derive(Clone, Default)]
pub(super) struct HistoryEntry {
    /// The game before this turn. None after an illegal turn: later turns are compared as text.
    pub before: Option<Game>,
    /// The colour in the turn's label, or else the colour that was to move.
    pub by: Option<Colour>,
    pub round: u32,
    /// Why the turn is illegal, if it is.
    pub refusal: Option<TurnRefusal>,
    pub author: Arc<Author>,
    /// See `AuthorText::is_author_reliable`.
    pub is_author_reliable: bool,
    pub source: TurnSource,
    /// Diagnostics about this turn, which are dropped if the turn is taken back.
    pub findings: Vec<Diagnostic>,
    /// The spellings of earlier versions of this turn, which its player has replaced.
    pub replaced_versions: HashSet<String>,
    /// Other moves that the same message gives for this turn.
    pub alternatives: Vec<TurnAsSent>,
    /// The conditional lines that were waiting for this turn. Taking the turn back restores them.
    pub resolved_conditionals: Vec<SideLine>,
}

impl HistoryEntry {
    /// Whether the move runs on into a sentence, and so may be only talk.
    pub(super) fn is_doubtful(&self) -> bool {
        self.findings
            .iter()
            .any(|found| found.is(Code::DoubtfulMove))
    }
}
