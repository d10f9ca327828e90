//! What a search finds.

use super::score;
use crate::game::analysis::MovesToGo;
use crate::game::analysis::evaluation::MOVE;
use crate::game::play::Move;

/// The best turns of a position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// The best first. Empty once the game is over.
    pub turns: Vec<RankedTurn>,
    /// In turns.
    pub depth: u32,
    pub nodes: u64,
    /// False if Capture had too many chains to try.
    pub tried_all_chains: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RankedTurn {
    /// None for a pass.
    pub mv: Option<Move>,
    /// The moves expected after it.
    pub replies: Vec<Move>,
    /// The player's moves to go after it, if they decided its rank.
    pub to_go: Option<MovesToGo>,
    /// Whether the request asked for this turn's score.
    pub is_required: bool,
    /// Its index in the root's turns.
    pub(super) index: usize,
    /// Its score without looking ahead.
    pub(super) promise: i32,
    pub(super) score: i32,
    /// Added to the score for ranking it, and small.
    pub(super) bonus: i32,
    /// The latest score that was no finish.
    pub(super) estimate: i32,
    pub(super) is_proved_win: bool,
}

impl RankedTurn {
    /// The greater is the better turn.
    pub(super) fn merit(&self) -> (bool, i32) {
        (self.is_proved_win, self.score + self.bonus)
    }

    /// The moves by which the side is estimated to lead after it; in Capture, the pieces.
    pub(crate) fn lead(&self) -> f64 {
        f64::from(self.estimate) / f64::from(MOVE)
    }

    /// In how many turns, this one included, the search sees the side finish, or below zero, lose.
    pub(crate) fn finish(&self) -> Option<i32> {
        score::turns_to_finish(self.score).map(|turns| turns as i32 * self.score.signum())
    }

    /// In how many turns, this one included, it wins by force, if that is proved.
    pub(crate) fn proved_win(&self) -> Option<usize> {
        score::turns_to_finish(self.score).filter(|_| self.is_proved_win)
    }

    /// By how many tenths of a move it is worse than `best`, in a game of so many players.
    pub(in crate::game::analysis) fn tenths_behind(&self, best: &Self, players: usize) -> u32 {
        let estimated = best.estimate + best.bonus - self.estimate - self.bonus;
        let later = best.score - self.score;
        let difference = match (best.finish(), self.finish()) {
            _ if self.to_go.is_some() => estimated,
            (None, None) => estimated,
            (Some(_), Some(_)) if later < score::PLACE / 2 => later / players as i32,
            _ => estimated.max(MOVE),
        };
        (10 * difference.max(0) + MOVE / 2).unsigned_abs() / MOVE.unsigned_abs()
    }
}
