//! Chooses among the moves that were given for a turn, and chooses again when a later turn refutes the choice.

use super::candidate::{TurnCandidate, by_preference};
use super::history::RecentTurn;
use super::merged_game::MergedGame;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::{ThreadFault, TurnSlot};
use crate::ccn::replay::TurnRefusal;
use crate::game::play::IllegalTurn;
use std::ops::Range;

/// How many turns back a choice can be revised.
pub(super) const RECENT_TURNS: usize = 256;

/// How many turns may be replayed to try revisions: this many for a game, and so many more for each turn.
const REVISION_BUDGET: (usize, usize) = (1 << 20, 16);

/// A change to the recent turns.
enum TurnRevision {
    /// Another candidate of the turn at this index is played.
    Replace(usize, usize),
    /// These turns were only talk. They make one round, or are a resignation after which play goes on.
    Remove(Range<usize>),
}

impl MergedGame {
    /// Plays `self.upcoming[chosen]` as the next turn, unless it shows that a turn is missing.
    pub(super) fn play(&mut self, chosen: usize) {
        let candidates = std::mem::take(&mut self.upcoming);
        let index = self.history.len();
        self.push(candidates, chosen);
        if let Some(error) = self.gap_before(index) {
            self.take_back(UnplayedReason::AfterGap);
            let played = self.upcoming.get(chosen).filter(|one| one.is_legal);
            if let Some(sent) = played.map(|one| one.sent.clone()) {
                self.note_unjudged_turn(sent.written());
            }
            self.upcoming.iter_mut().for_each(|one| one.is_quiet = true);
            return self.abandon(error);
        }
        self.close_turns(self.history.len().saturating_sub(RECENT_TURNS));
    }

    fn push(&mut self, candidates: Vec<TurnCandidate>, chosen: usize) {
        let index = self.history.len();
        let played = &candidates[chosen];
        let player = played.shows_player.then(|| played.sender.clone());
        self.history.push(candidates, chosen);
        if let Some(player) = player {
            self.learn_player(index, &player);
        }
    }

    fn pop(&mut self) -> RecentTurn {
        self.players.forget_from(self.history.len() - 1);
        self.history.pop()
    }

    /// Takes back the last turn. Its candidates wait to be reported, with `reason`.
    pub(super) fn take_back(&mut self, reason: UnplayedReason) {
        let mut candidates = self.pop().candidates;
        for later in &mut self.upcoming {
            later.excluded.get_or_insert(UnplayedReason::AfterGap);
            later.is_legal = false;
        }
        for candidate in &mut candidates {
            let is_withdrawn = reason == UnplayedReason::Unanswered && candidate.sent.is_plain();
            candidate.excluded.get_or_insert(if is_withdrawn {
                UnplayedReason::TwoMoves
            } else {
                reason
            });
        }
        self.upcoming.splice(..0, candidates);
    }

    /// Takes back the last turns if they are only musings, and `next` does not answer them: it is their
    /// first player's plain move or a resignation, or the thread has ended. Returns whether it did.
    /// Musings that go on for more than a round are the players' way of speaking.
    pub(super) fn withdraw_musings(&mut self, next: Option<&TurnCandidate>) -> bool {
        let history = &self.history;
        let is_musing = |&index: &usize| {
            let played = history.recent(index).and_then(RecentTurn::played);
            played.is_some_and(|one| one.sent.is_musing)
        };
        let latest = (0..history.len()).rev().take_while(is_musing);
        let round = history.player_count();
        let count = latest.take(round + 1).count();
        let is_instead = |next: &TurnCandidate| {
            let written = next.sent.written();
            let first = history.len() - count;
            let is_own = count == round && self.may_be_player(&next.sender, history.mover(first));
            next.sent.is_plain()
                && (is_own || written.resigns())
                && history.accepts_at(first, written)
        };
        let withdraws = (1..=round).contains(&count) && next.is_none_or(is_instead);
        if withdraws {
            (0..count).for_each(|_| self.take_back(UnplayedReason::Unanswered));
        }
        withdraws
    }

    /// Whether the turn at `index` can take another candidate: nobody has plainly answered it.
    pub(super) fn is_open(&self, index: usize) -> bool {
        let history = &self.history;
        let is_legal_talk = |turn: &RecentTurn| turn.is_in_sentence() && turn.refusal.is_none();
        let is_talk = |later| history.recent(later).is_some_and(is_legal_talk);
        history
            .recent(index)
            .is_some_and(|turn| turn.chosen.is_some())
            && history.len() - index <= history.player_count()
            && (index + 1..history.len()).all(is_talk)
    }

    /// Adds a candidate to an open turn, and plays the preferred one of those that are legal.
    pub(super) fn add_to_turn(&mut self, index: usize, candidate: TurnCandidate) {
        let Some(turn) = self.history.recent_mut(index) else {
            return;
        };
        let mut candidates = std::mem::take(&mut turn.candidates);
        let mut chosen = turn.chosen;
        self.add_candidate(index, &mut candidates, &mut chosen, candidate);
        let is_legal = |&at: &usize| {
            self.history
                .accepts_at(index, candidates[at].sent.written())
        };
        let best = by_preference(&candidates).into_iter().find(is_legal);
        if let Some(turn) = self.history.recent_mut(index) {
            (turn.candidates, turn.chosen) = (candidates, chosen);
        }
        let Some(best) = best.filter(|&best| Some(best) != chosen) else {
            return;
        };
        let is_same = |turn: &RecentTurn| {
            let written = turn.candidates[best].sent.written();
            self.history.is_same(index, written)
        };
        if !self.history.recent(index).is_some_and(is_same) {
            // What was said about the move that is replaced was no answer to this one.
            (index + 1..self.history.len())
                .for_each(|_| self.take_back(UnplayedReason::InSentence));
            self.history.record.line.edit_side_lines(|all| {
                all.retain(|side| side.fork() <= index);
            });
        }
        self.apply(TurnRevision::Replace(index, best));
    }

    /// Whether any move waits for the next turn although it is illegal.
    pub(super) fn has_waiting_move(&self) -> bool {
        self.upcoming.iter().any(|one| one.excluded.is_none())
    }

    /// Plays one of the illegal moves that wait for the next turn, now that `answer` has come or the
    /// thread has ended. Returns whether it did.
    ///
    /// That is one which another choice for an earlier turn makes legal, or else one that was meant
    /// as the turn, which makes the game invalid.
    pub(super) fn play_waiting_move(&mut self, answer: Option<&TurnCandidate>) -> bool {
        let waiting = by_preference(&self.upcoming);
        let is_plain = |at: usize| self.upcoming[at].sent.is_plain();
        let is_meant = |at: usize| self.upcoming[at].is_attempt;
        // A last word such as `R2-D2`, or a move after the end, spoils no game of this thread.
        let history = &self.history;
        let is_under_way = history.len() > 1
            && history
                .recent(history.len() - 1)
                .is_some_and(|last| last.chosen.is_some());
        let is_no_move = |at: usize| {
            let written = self.upcoming[at].sent.written();
            is_under_way
                && written.turn().is_bare()
                && (history.is_finished() || history.is_off_board(written))
        };
        let next = answer.map(|answer| answer.sent.written());
        let mut budget = REVISION_BUDGET.0 + REVISION_BUDGET.1 * self.history.len();
        budget = budget.saturating_sub(self.revision_cost);
        let unspent = budget;
        // The answer should be legal too. A plain move needs no such support, since the answer may be a slip.
        let with_answer = waiting
            .iter()
            .filter(|_| next.is_some())
            .map(|&at| (at, next));
        let alone = waiting.iter().filter(|&&at| is_plain(at) && is_meant(at));
        let revised = with_answer
            .chain(alone.map(|&at| (at, None)))
            .find_map(|(at, next)| {
                let later: Vec<_> = [self.upcoming[at].sent.written()]
                    .into_iter()
                    .chain(next)
                    .collect();
                Some((at, self.find_revision(&later, &mut budget)?))
            });
        let is_answered = |&at: &usize| match answer.map(|answer| &answer.sent) {
            Some(answer) => is_meant(at) && answer.is_plain() && !answer.corrects,
            None => is_meant(at) && is_plain(at) && !is_no_move(at),
        };
        let illegal = waiting.into_iter().find(is_answered);
        self.revision_cost += unspent - budget;
        let Some(chosen) = revised.as_ref().map(|found| found.0).or(illegal) else {
            return false;
        };
        if let Some((_, revision)) = revised {
            self.apply(revision);
        }
        self.play(chosen);
        true
    }

    /// The latest single change to the recent turns after which they, and then `later`, are legal.
    fn find_revision(&self, later: &[WrittenTurn<'_>], budget: &mut usize) -> Option<TurnRevision> {
        let history = &self.history;
        let end = history
            .game()
            .filter(|_| *budget > 0)
            .map(|_| history.len())?;
        let mut fits = |index: usize, instead: Option<WrittenTurn<'_>>, resume: usize| {
            let kept = (resume..end).map(|index| history.written(index));
            let mut turns = instead.into_iter().chain(kept).chain(later.iter().copied());
            history.game_before(index).is_some_and(|before| {
                let mut replayer = history.replayer_at(before);
                turns.all(|turn| {
                    *budget = budget.saturating_sub(1);
                    *budget > 0 && replayer.take(turn.record, turn.turn()).is_ok()
                })
            })
        };
        // A turn that a conditional line waited for has had its effect, and stays.
        let is_revisable =
            |turn: &&RecentTurn| turn.chosen.is_some() && turn.awaiting_lines.is_empty();
        let recent = |index| Some((index, history.recent(index).filter(is_revisable)?));
        let round = history.player_count();
        (0..end).rev().map_while(recent).find_map(|(index, turn)| {
            let others = (turn.candidates.len() > 1).then(|| by_preference(&turn.candidates));
            let mut others = others
                .into_iter()
                .flatten()
                .filter(|&at| Some(at) != turn.chosen);
            let other =
                others.find(|&at| fits(index, Some(turn.candidates[at].sent.written()), index + 1));
            let is_doubtful_resignation = turn
                .played()
                .is_some_and(TurnCandidate::is_doubtful_resignation);
            let turns = index..index + if is_doubtful_resignation { 1 } else { round };
            let in_sentences = turns.clone().filter_map(|index| history.recent(index));
            let is_talk = turns.end <= end
                && in_sentences.filter(|turn| turn.is_in_sentence()).count() + 1 >= round.max(2);
            let removal = || {
                ((is_talk || is_doubtful_resignation) && fits(index, None, turns.end))
                    .then_some(TurnRevision::Remove(turns))
            };
            other
                .map(|at| TurnRevision::Replace(index, at))
                .or_else(removal)
        })
    }

    fn apply(&mut self, revision: TurnRevision) {
        let (first, removed, replacement) = match revision {
            TurnRevision::Replace(index, chosen) => (index, 0, Some(chosen)),
            TurnRevision::Remove(turns) => (turns.start, turns.len(), None),
        };
        let end = self.history.len();
        let waiting_lines: Vec<_> = self
            .history
            .record
            .line
            .conditionals_after(end)
            .cloned()
            .collect();
        let mut turns: Vec<RecentTurn> = (first..end).map(|_| self.pop()).collect();
        turns.reverse();
        turns[0].chosen = replacement;
        for turn in turns.drain(..removed) {
            for mut candidate in turn.candidates {
                candidate
                    .excluded
                    .get_or_insert(UnplayedReason::OtherMoveCounts);
                self.account_for(candidate, first, None);
            }
        }
        // If only talk followed a move that a conditional line answers, that answer comes next.
        for turn in turns {
            match turn.chosen {
                Some(chosen) if !self.ends_in_prepared_answer(first) => {
                    self.push(turn.candidates, chosen)
                }
                _ => {
                    (turn.candidates.into_iter()).for_each(|one| self.account_for(one, first, None))
                }
            }
        }
        let end = self.history.len();
        let is_answered = self.ends_in_prepared_answer(first);
        let line = &mut self.history.record.line;
        if line.conditionals_after(end).next().is_none() && !is_answered {
            waiting_lines
                .iter()
                .for_each(|side| line.add_side_line(side.moved_to(end)));
        }
    }

    fn ends_in_prepared_answer(&self, from: usize) -> bool {
        self.history.len() > from && self.history.is_prepared(self.history.len() - 1)
    }

    /// The error for a missing turn, if the turn at `index` is out of turn, or if its number is
    /// further ahead of its true round than that of the last numbered turn was.
    fn gap_before(&self, index: usize) -> Option<ThreadFault> {
        let history = &self.history;
        let turn = history
            .recent(index)
            .filter(|_| index + 1 == history.len())?;
        let sent = &turn.played()?.sent;
        let round_offset = |index: usize| {
            let written = history.record.line.turn(index).round?;
            Some(i64::from(written) - i64::from(history.slot(index).round))
        };
        let previous_offset = (index.saturating_sub(8)..index)
            .rev()
            .find_map(round_offset);
        let skips_ahead = round_offset(index) > Some(previous_offset.unwrap_or(0).max(0))
            && !sent.follows_turn()
            && !history.is_numbered_by_turn();
        let out_of_turn = matches!(
            turn.refusal,
            Some(TurnRefusal::Illegal(IllegalTurn::WrongTurn { .. }))
        );
        let before = turn.before.as_ref();
        let before = before.filter(|game| !game.is_over() && (skips_ahead || out_of_turn))?;
        // With nothing before it, a turn cannot show who moved first.
        let by = before.to_move().filter(|_| index > 0 || !skips_ahead);
        let round = before.round();
        Some(ThreadFault::MissingTurn {
            slot: TurnSlot { index, by, round },
            next: sent.written().span(),
        })
    }
}
