//! Takes a post's moves one by one: as a repeat, as another move for a recent turn, or as the next turn.

use super::authorship::{PlayScope, PostProgress};
use super::candidate::TurnCandidate;
use super::fragments::MoveInPost;
use super::matching::{MoveInContext, TurnMatch};
use super::merge::ThreadMerger;
use super::sent_move::MoveForm;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::record::TurnTime;
use crate::game::play::Game;

impl ThreadMerger {
    /// Merges `remaining[0]`. The rest are the post's later moves.
    pub(super) fn merge_move(&mut self, remaining: &[MoveInPost<'_>], progress: &mut PostProgress) {
        let posted = remaining[0];
        let sent = posted.sent;
        let is_forwarded = sent.excluded == Some(UnplayedReason::Forwarded);
        let excluded = sent
            .excluded
            .filter(|_| !(is_forwarded && self.accepts_all()));
        if let Some(reason) = excluded.filter(|reason| reason.harmless_kind().is_some()) {
            return self.merged.list(sent.written().action_span(), reason);
        }
        let mut candidate = self.candidate(posted, progress);
        let mut matched = self.match_move(remaining, &candidate, progress);
        if self.was_sent_before(posted, &candidate, matched, progress) {
            progress.text.is_stopped |= sent.is_plain() && matched == TurnMatch::New;
            return self
                .merged
                .list(sent.written().action_span(), UnplayedReason::Repeat);
        }
        let mut is_new = !matches!(matched, TurnMatch::Repeat(_));
        if is_new {
            let place = (self.merged.history.len(), self.posts_read);
            let before = self.written_before.insert(sent.written().ends(), place);
            // Turns after a gap are in no history, so only this shows that they are restated.
            is_new = before.is_none() || !self.merged.abandoned;
        }
        let is_senders_turn = posted.is_last_turn() && !posted.fragment.is_quoted();
        let is_unjudged = !candidate.is_legal || self.merged.abandoned;
        if is_unjudged && sent.is_plain() && excluded.is_none() && (is_new || is_senders_turn) {
            self.merged.note_unjudged_turn(sent.written());
        }
        if self.overrule_after_end(&candidate, matched) {
            return;
        }
        let is_stopped = progress.text.is_stopped && !sent.corrects;
        let reason = excluded
            .or(self.merged.abandoned.then_some(UnplayedReason::AfterGap))
            .or(is_stopped.then_some(UnplayedReason::FollowsOwnTurn));
        if reason.is_some() {
            candidate.is_quiet = excluded.is_none() && (sent.is_plain() || self.merged.abandoned);
            candidate.is_legal &= excluded.is_some() || !sent.is_plain();
            return self.merged.add_upcoming(candidate, reason);
        }
        if !posted.fragment.is_quoted() && self.merged.withdraw_musings(Some(&candidate)) {
            progress.cursor = None;
            return self.merge_move(remaining, progress);
        }
        if self.answers_waiting_move(&candidate, matched, progress)
            && self.merged.play_waiting_move(Some(&candidate))
        {
            progress.cursor = progress.cursor.map(|_| self.merged.history.len());
            return self.merge_move(remaining, progress);
        }
        if self.may_follow_lost_turn(&candidate, matched, progress) {
            matched = TurnMatch::New;
        }
        if self.overrule_version(&candidate, matched, progress) {
            return;
        }
        match matched {
            TurnMatch::Repeat(index) => self.merge_repeat(index, candidate, progress),
            TurnMatch::Differs(index) => self.merge_version(index, remaining, candidate, progress),
            TurnMatch::New => self.merge_next(remaining, candidate, progress),
        }
    }

    pub(super) fn candidate(
        &self,
        posted: MoveInPost<'_>,
        progress: &PostProgress,
    ) -> TurnCandidate {
        let history = &self.merged.history;
        let text = &progress.text;
        let sent = posted.sent;
        let written = sent.written();
        let mover = history.mover_if_legal(written);
        let owner = history.owner_of_piece(written);
        let due = history.game().and_then(Game::to_move);
        let is_one_turn = posted.fragment.turn_count() == 1 || !sent.is_plain();
        let own = text
            .colour
            .filter(|_| text.scope != PlayScope::AllTurns || is_one_turn);
        let is_due = history.is_due(own) && !text.added_own_turn && sent.is_plain();
        let by = match written.turn().by {
            Some(label) => Some(label),
            None if written.resigns() => own.or(due),
            // In Capture the pieces have no colour, so any legal move could be anyone's.
            None if owner.is_none()
                && own.is_some()
                && history.game().is_some_and(Game::is_capture) =>
            {
                own
            }
            None => mover.or(own.filter(|_| is_due)).or(owner).or(own),
        };
        let is_junk =
            posted.fragment.is_on_page && history.game().is_some() && history.is_off_board(written);
        TurnCandidate {
            by,
            sender: text.sender.clone(),
            is_last_of_text: posted.is_last_turn(),
            time: text.time.map(|time| TurnTime {
                is_upper_bound: time.is_upper_bound
                    || !(text.scope == PlayScope::OwnTurn || posted.is_last_turn()),
                ..time
            }),
            is_sender_reliable: text.is_author_reliable,
            shows_player: false,
            mismatch: None,
            excluded: None,
            is_legal: mover.is_some() && (written.resigns() || history.is_same_player(by, mover)),
            is_attempt: match sent.form {
                MoveForm::Turn => !is_junk,
                MoveForm::LooseTurn => owner.is_some() || history.game().is_none(),
                MoveForm::InSentence => {
                    owner.is_some() && !sent.is_musing && (text.author.is_known() || sent.corrects)
                }
                MoveForm::HolesInWords => false,
            },
            is_quiet: false,
            is_repeat: false,
            follows_own_turn: text.gave_own_turn,
            sent: sent.clone(),
        }
    }

    fn match_move(
        &self,
        remaining: &[MoveInPost<'_>],
        candidate: &TurnCandidate,
        progress: &mut PostProgress,
    ) -> TurnMatch {
        let history = &self.merged.history;
        let written = candidate.sent.written();
        // A post need not repeat an answer that was played from a conditional line, so skip it.
        if let Some(next) = &mut progress.cursor
            && history.is_prepared(*next)
            && !history.is_same(*next, written)
            && !history.is_by_same_player(*next, written)
        {
            *next += 1;
        }
        let last = history.len().saturating_sub(1);
        let earlier = (0..last)
            .rev()
            .take_while(|&index| self.merged.is_open(index));
        let context = MoveInContext {
            history,
            remaining,
            cursor: progress.cursor,
            is_legal: candidate.is_legal,
            by: candidate.by,
            has_sender: progress.text.is_author_reliable,
            first_open: earlier.last().unwrap_or(last),
        };
        context.matched()
    }

    /// Whether a quoted move was read in its own message, but is no turn of this game.
    fn was_sent_before(
        &self,
        posted: MoveInPost<'_>,
        candidate: &TurnCandidate,
        matched: TurnMatch,
        progress: &PostProgress,
    ) -> bool {
        let history = &self.merged.history;
        let sent = self.written_before.get(&posted.sent.written().ends());
        let Some(&(index, _)) = sent.filter(|(_, post)| *post < self.posts_read) else {
            return false;
        };
        // The same move may have been played later, in a message that is lost.
        let is_own = self.merged.plays(&progress.text.author, candidate.by);
        let may_be_lost = candidate.is_legal
            && candidate.sent.is_plain()
            && !progress.text.has_previous_message
            && (index != history.len() || is_own || progress.began_game);
        posted.fragment.is_quoted() && !matches!(matched, TurnMatch::Repeat(_)) && !may_be_lost
    }

    /// Whether a move is another player's answer to an illegal move that waits for the next turn.
    fn answers_waiting_move(
        &self,
        answer: &TurnCandidate,
        matched: TurnMatch,
        progress: &PostProgress,
    ) -> bool {
        let merged = &self.merged;
        if !merged.has_waiting_move() || matches!(matched, TurnMatch::Repeat(_)) {
            return false;
        }
        let history = &merged.history;
        let text = &progress.text;
        let mut waiting = merged.upcoming.iter().filter(|one| one.excluded.is_none());
        let is_retry = (answer.is_legal && history.is_due(answer.by))
            || waiting.all(|one| history.is_same_player(one.by, answer.by));
        let is_by_player = answer
            .by
            .is_none_or(|by| merged.why_not_player(&text.sender, by).is_none());
        let is_guess = text.scope == PlayScope::OwnTurn && text.gave_own_turn;
        let is_renumbered =
            matched != TurnMatch::New && answer.sent.written().turn().round.is_some();
        !is_retry
            && (is_by_player || text.scope != PlayScope::OwnTurn)
            && !is_guess
            && !is_renumbered
    }

    /// Whether a player's further move is no correction, because a turn may be missing before it: the
    /// mail that it answers is lost, or it stands in a record.
    fn may_follow_lost_turn(
        &self,
        candidate: &TurnCandidate,
        matched: TurnMatch,
        progress: &PostProgress,
    ) -> bool {
        let written = candidate.sent.written();
        let is_in_record = candidate.sent.follows_turn() && progress.text.is_record;
        let is_after_gap = progress.text.answers_lost_message && progress.cursor.is_none();
        matched == TurnMatch::Differs(self.merged.history.len().wrapping_sub(1))
            && candidate.sent.is_plain()
            && !candidate.sent.corrects
            && written.turn().round.is_none()
            && !progress.text.is_quoted()
            && !self.is_reply()
            && ((is_in_record && progress.cursor == Some(self.merged.history.len()))
                || is_after_gap)
    }

    pub(super) fn merge_repeat(
        &mut self,
        index: usize,
        mut candidate: TurnCandidate,
        progress: &mut PostProgress,
    ) {
        let is_plain = candidate.sent.is_plain();
        let is_in_list = progress.cursor == Some(index);
        if is_plain || is_in_list || progress.cursor.is_none() {
            progress.cursor = Some(index + 1);
        }
        self.note_repeat(index, &candidate, progress);
        let merged = &mut self.merged;
        let text = &progress.text;
        candidate.by = merged.history.mover(index);
        let is_own =
            !text.is_quoted() && !is_in_list && merged.may_be_player(&text.sender, candidate.by);
        let is_settled =
            |played: &TurnCandidate| played.sent.is_plain() && played.mismatch.is_none();
        let turn = merged.history.recent(index);
        let is_undisputed =
            turn.is_some_and(|turn| turn.candidates.len() == 1 && is_settled(&turn.candidates[0]));
        if is_own && merged.is_open(index) && !is_undisputed {
            // Sending a move again confirms it.
            candidate.is_legal = true;
            candidate.shows_player = text.scope == PlayScope::OwnTurn;
            merged.add_to_turn(index, candidate);
        } else if is_own && merged.history.is_due(candidate.by) && index >= self.base_turns {
            // It is the next turn after all if another move turns out to have been played then.
            candidate.is_attempt = false;
            candidate.is_repeat = true;
            merged.add_upcoming(candidate, None);
        } else {
            merged.list(
                candidate.sent.written().action_span(),
                UnplayedReason::Repeat,
            );
        }
    }

    /// Handles another version of the turn at `index`. It is a further candidate, talk, or an error.
    fn merge_version(
        &mut self,
        index: usize,
        remaining: &[MoveInPost<'_>],
        mut candidate: TurnCandidate,
        progress: &mut PostProgress,
    ) {
        let history = &self.merged.history;
        let text = &progress.text;
        let posted = remaining[0];
        let written = posted.sent.written();
        let is_plain = posted.sent.is_plain();
        let is_legal_there = history.accepts_at(index, written);
        // A quote may correct a turn only if an older quote in the post has the old move. Otherwise
        // it has been altered.
        let follows_old =
            progress.cursor == Some(index + 1) && progress.last_age > posted.fragment.age;
        let is_first_reading =
            progress.first_added <= Some(index) && progress.first_added.is_some();
        let may_correct = !text.is_quoted() || follows_old || is_first_reading || !is_plain;
        let is_in_list = progress.cursor == Some(index) && !posted.is_last_turn();
        let objection = self.objection_to_version(index, &mut candidate, text);
        // After a turn that is held back, or after the end, only a correction replaces a move.
        let is_over = self.merged.history.is_finished();
        let is_open = self.merged.is_open(index)
            && (!(self.awaits_player || is_over) || posted.sent.corrects);
        if objection.is_none() && is_open && may_correct && !is_in_list {
            candidate.is_legal = is_legal_there;
            progress.note_own_move(index, &candidate, posted.fragment.age);
            return self.merged.add_to_turn(index, candidate);
        }
        let history = &self.merged.history;
        let is_record_end = index + 1 == self.base_turns && !text.is_quoted();
        let is_correction =
            posted.sent.corrects && is_legal_there && is_record_end && objection.is_none();
        let is_by_outsider = objection.is_some() && text.colour.is_none();
        let is_afterthought = is_over && !text.is_quoted() && written.turn().round.is_none();
        let is_talk = text.scope == PlayScope::OwnTurn
            && (text.added_own_turn || is_by_outsider || is_afterthought);
        let is_meant = is_correction || (is_plain && candidate.is_attempt);
        if is_talk || self.awaits_player || !is_meant {
            candidate.is_quiet = self.awaits_player;
            let reason = match is_plain {
                true => objection.unwrap_or(UnplayedReason::OtherMoveCounts),
                false => UnplayedReason::InSentence,
            };
            return self.merged.add_upcoming(candidate, Some(reason));
        }
        if is_record_end
            && !is_legal_there
            && !history.is_prepared(index)
            && written.turn().round.is_none()
            && progress.cursor != Some(index)
        {
            return self.merge_next(remaining, candidate, progress);
        }
        let fault = self.differs_fault(index, &candidate, is_record_end);
        self.merged
            .list(written.action_span(), UnplayedReason::OtherMoveCounts);
        self.merged.abandon(fault);
    }

    /// The error for a message that gives `other` instead of the turn at `index`.
    pub(super) fn differs_fault(
        &self,
        index: usize,
        other: &TurnCandidate,
        is_correction: bool,
    ) -> ThreadFault {
        let history = &self.merged.history;
        let slot = history.slot(index);
        let played = history.written(index).for_diagnostic();
        let given = other.sent.written().for_diagnostic();
        match history.is_prepared(index) {
            true => ThreadFault::ContradictsConditional {
                slot,
                promised: played,
                given,
            },
            false => ThreadFault::HistoryDiffers {
                slot,
                played,
                given,
                is_correction,
            },
        }
    }

    /// Plays a move as the next turn if its sender may give it. An illegal one waits: its player may
    /// try again, or a later turn may show that it is legal after all.
    fn merge_next(
        &mut self,
        remaining: &[MoveInPost<'_>],
        mut candidate: TurnCandidate,
        progress: &mut PostProgress,
    ) {
        if let Some(reason) = self.objection_to_next(remaining, &mut candidate, progress) {
            return self.merged.add_upcoming(candidate, Some(reason));
        }
        let history = &self.merged.history;
        let index = history.len();
        let is_attempt = candidate.is_attempt && candidate.sent.is_plain();
        // With no game to judge it in, or in a record, a turn is taken as it is written.
        let is_played = candidate.is_legal
            || (is_attempt && (history.game().is_none() || progress.text.is_record));
        if is_played || is_attempt {
            progress.note_own_move(index, &candidate, remaining[0].fragment.age);
            progress.cursor = Some(index + usize::from(is_played));
        }
        if !is_played
            && !is_attempt
            && !history.is_due(candidate.by.or(history.game().and_then(Game::to_move)))
        {
            return self
                .merged
                .add_upcoming(candidate, Some(UnplayedReason::InSentence));
        }
        self.merged.add_upcoming(candidate, None);
        if is_played {
            self.awaits_player = false;
            let upcoming = &self.merged.upcoming;
            self.merged.play(upcoming.len() - 1);
        }
    }
}
