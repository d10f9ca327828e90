//! The moves that were given for one turn, and their order of preference.

use super::sent_move::{MoveForm, SentMove};
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::SenderMismatch;
use crate::ccn::record::TurnTime;
use crate::game::board::Colour;
use crate::read::correspondence::message::Author;
use std::sync::Arc;

/// A move that was given for a turn, with who gave it.
#[derive(Clone)]
pub(super) struct TurnCandidate {
    pub sent: SentMove,
    /// Whose move it is, by its label, its piece or its sender.
    pub by: Option<Colour>,
    pub sender: Arc<Author>,
    /// Whether it is the last turn that its text gives.
    pub is_last_of_text: bool,
    pub time: Option<TurnTime>,
    /// Whether the sender is known other than from a quote or a heading in someone else's message.
    pub is_sender_reliable: bool,
    /// Whether sending it shows its sender to be its player.
    pub shows_player: bool,
    /// Why its sender is not its player, if someone else sent it.
    pub mismatch: Option<SenderMismatch>,
    /// Why it cannot count. It is then kept only to be reported.
    pub excluded: Option<UnplayedReason>,
    /// Whether it was legal for its turn when it was given.
    pub is_legal: bool,
    /// Whether it is meant as a turn even if it is illegal.
    pub is_attempt: bool,
    /// Whether it needs no warning if it is not played.
    pub is_quiet: bool,
    /// Whether it repeats an earlier turn, unless that turn is revised.
    pub is_repeat: bool,
    /// Whether its text has given its sender's own turn already.
    pub follows_own_turn: bool,
}

impl TurnCandidate {
    /// Whether it resigns without a label, or for someone else.
    pub(super) fn is_doubtful_resignation(&self) -> bool {
        self.sent.written().resigns()
            && (self.sent.form < MoveForm::Turn || self.mismatch.is_some())
    }
}

/// The indices of the candidates that may count, the preferred one first.
///
/// A player's own move beats one sent for them. Then a word of correction withdraws the moves before
/// it, a plain move beats one in a sentence, that beats a musing, and the later beats the earlier.
pub(super) fn by_preference(candidates: &[TurnCandidate]) -> Vec<usize> {
    let mut corrections = 0;
    let mut ranked = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        if candidate.excluded.is_none() {
            let is_own = candidate.mismatch.is_none();
            corrections += usize::from(is_own && candidate.sent.corrects);
            let sent = &candidate.sent;
            ranked.push((is_own, corrections, sent.is_plain(), !sent.is_musing, index));
        }
    }
    ranked.sort_unstable();
    // Once the player has plainly moved, a move sent for them cannot count.
    let has_own_turn = ranked.iter().any(|&(is_own, _, plain, ..)| is_own && plain);
    let kept = ranked.iter().rev().filter(|rank| rank.0 || !has_own_turn);
    kept.map(|rank| rank.4).collect()
}
