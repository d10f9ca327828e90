//! What a thread's history knows of one turn.

use crate::ccn::diagnostic::wording::thread::Given;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::record::SideLine;
use crate::ccn::replay::Refusal;
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::read::correspondence::message::Author;
use std::collections::HashSet;
use std::sync::Arc;

/// On whose word a turn stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Warrant {
    /// Its player's, as far as is known.
    #[default]
    Own,
    /// It came among others, in a record or a restatement.
    Carried,
    /// Someone else's. It yields to its player's own.
    Proxy,
    /// Its player's conditional line.
    Prepared,
}

#[derive(Clone, Default)]
pub(super) struct Entry {
    /// None after an illegal turn: from there on, turns are only compared as text.
    pub before: Option<Game>,
    pub by: Option<Colour>,
    pub round: u32,
    pub refusal: Option<Refusal>,
    pub author: Arc<Author>,
    /// Whether a mail or a chat names that author, rather than someone's text.
    pub is_firsthand: bool,
    pub warrant: Warrant,
    /// The diagnostics that stand or fall with it.
    pub faults: Vec<Diagnostic>,
    /// What stood here before its player replaced it.
    pub superseded: HashSet<String>,
    /// Other moves that its message gives for the same turn.
    pub rivals: Vec<Given>,
    /// The conditional lines that it settled, which wait again if it is taken back.
    pub awaited_by: Vec<SideLine>,
}

impl Entry {
    pub(super) fn is_doubtful(&self) -> bool {
        self.faults.iter().any(|found| found.is(Code::DoubtfulMove))
    }

    /// Whether its player has yet to send it as a plain move.
    pub(super) fn was_never_stated(&self) -> bool {
        self.warrant == Warrant::Prepared || self.is_doubtful()
    }
}
