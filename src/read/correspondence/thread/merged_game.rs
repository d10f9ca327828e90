//! One game of a thread: its turns, its players, and an account of every move that is not played.

use super::candidate::{TurnCandidate, by_preference};
use super::history::{History, RecentTurn};
use super::players::KnownPlayers;
use super::reply::TurnSender;
use super::result_claims::ClaimedResult;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Diagnostic, Findings, InputSpan, Severity};
use crate::ccn::notation::write_turn;
use crate::ccn::record::{MOST_LISTED, Record, ThreadSummary, TurnTime};
use crate::ccn::vocabulary::{self, Role};

/// How many moves are kept for one turn. Past that, the earliest are reported and forgotten.
const MOST_CANDIDATES: usize = 32;

/// A game as far as the thread has been merged.
#[derive(Clone, Default)]
pub(super) struct MergedGame {
    /// How many games of the thread began before it.
    pub number: usize,
    pub history: History,
    /// The moves given since the last turn: illegal ones for the next turn, and those that cannot count.
    pub upcoming: Vec<TurnCandidate>,
    pub log: ThreadSummary,
    pub players: KnownPlayers,
    /// A line such as `Ana v Bo` above the first turn.
    pub title: Option<String>,
    pub claim: Option<ClaimedResult>,
    /// The warning for each result or conditional line that was left out, and whether accepting
    /// everything would keep it.
    pub left_out: Vec<(Diagnostic, bool)>,
    /// In a reply, who sent each turn that it adds.
    pub senders: Option<Vec<TurnSender>>,
    /// The last line of prose that speaks of a draw, with the number of turns before it.
    pub talk_of_draw: Option<(usize, InputSpan)>,
    /// The errors for links that could not be read, and that no move has followed.
    pub bad_links: Findings,
    /// How many turns are final, and have been reported.
    pub closed_turns: usize,
    /// How many turns have been replayed to try revisions.
    pub revision_cost: usize,
    /// Whether the thread has contradicted itself or skipped a turn. No more turns are then played.
    pub abandoned: bool,
    /// How many errors there were, and illegal turns that another move replaced.
    pub fault_count: usize,
    /// How many turns were replaced, held back or sent for another.
    pub irregular_count: usize,
}

impl MergedGame {
    pub(super) fn report(&mut self, found: impl Into<Diagnostic>) {
        self.report_at(self.history.len(), found.into());
    }

    pub(super) fn report_at(&mut self, index: usize, found: Diagnostic) {
        self.fault_count += usize::from(found.is_error());
        self.history.record.findings.push(found.after_turns(index));
    }

    /// Reports an error after which no more turns of this game are played.
    pub(super) fn abandon(&mut self, error: ThreadFault) {
        self.report(error);
        self.abandoned = true;
    }

    pub(super) fn leave_out(&mut self, warning: ThreadFault, can_be_accepted: bool) {
        let warning = Diagnostic::from(warning).after_turns(self.history.len());
        self.left_out.push((warning, can_be_accepted));
    }

    pub(super) fn note_time(&mut self, time: i64) {
        let log = &mut self.log;
        log.first_message = Some(log.first_message.map_or(time, |first| first.min(time)));
        log.last_message = log.last_message.max(Some(time));
    }

    pub(super) fn set_turn_time(&mut self, index: usize, time: Option<TurnTime>) {
        let times = &mut self.log.turn_times;
        if time.is_some() {
            times.resize(times.len().max(index + 1), None);
            times[index] = time;
        }
    }

    pub(super) fn note_unjudged_turn(&mut self, written: WrittenTurn<'_>) {
        let turn = write_turn(&written.record.line, written.index, written.turn().round);
        let turns = &mut self.log.unjudged_turns;
        if turns.len() < MOST_LISTED && turns.last().is_none_or(|(_, last)| *last != turn) {
            turns.push((self.history.len(), turn));
        }
    }

    pub(super) fn note_prose(&mut self, line: InputSpan) {
        self.log.prose_lines += 1;
        if self.log.prose.len() < MOST_LISTED {
            self.log.prose.push(line.clone());
        }
        // A ruling such as `repetition=draw` offers none.
        if vocabulary::mentions(Role::Draw, line.text()) && !line.text().contains("=draw") {
            self.talk_of_draw = Some((self.history.len(), line));
        }
    }

    /// Lists a move that is not played, with no warning.
    pub(super) fn list(&mut self, span: Option<InputSpan>, reason: UnplayedReason) {
        self.log.other_move_count += 1;
        if self.log.other_moves.len() < MOST_LISTED {
            self.log.other_moves.extend(span.map(|span| (span, reason)));
        }
    }

    /// Keeps a move until the next turn is known. With no `reason`, it may still become that turn.
    pub(super) fn add_upcoming(
        &mut self,
        mut candidate: TurnCandidate,
        reason: Option<UnplayedReason>,
    ) {
        candidate.excluded = reason;
        let mut upcoming = std::mem::take(&mut self.upcoming);
        self.add_candidate(self.history.len(), &mut upcoming, &mut None, candidate);
        self.upcoming = upcoming;
    }

    /// Adds a candidate to those for the turn at `index`. To make room, it gives up the earliest
    /// that is illegal or written twice, or else the earliest that is not `chosen`.
    pub(super) fn add_candidate(
        &mut self,
        index: usize,
        all: &mut Vec<TurnCandidate>,
        chosen: &mut Option<usize>,
        candidate: TurnCandidate,
    ) {
        all.push(candidate);
        if all.len() <= MOST_CANDIDATES {
            return;
        }
        let ends = |one: &TurnCandidate| one.sent.written().ends();
        let recurs = |at: usize| {
            all[at + 1..]
                .iter()
                .any(|later| ends(later) == ends(&all[at]))
        };
        let mut others = (0..MOST_CANDIDATES).filter(|&at| Some(at) != *chosen);
        let spare = others.clone().find(|&at| !all[at].is_legal || recurs(at));
        let at = spare.or_else(|| others.next()).unwrap_or_default();
        *chosen = chosen.map(|chosen| chosen - usize::from(chosen > at));
        self.account_for(all.remove(at), index, None);
    }

    /// Lists a move that is not played at `index`, with a warning if it was legal or meant as a turn.
    /// `winner` is the move that is played instead, if that was given later.
    pub(super) fn account_for(
        &mut self,
        lost: TurnCandidate,
        index: usize,
        winner: Option<&TurnCandidate>,
    ) {
        let written = lost.sent.written();
        let is_plain = lost.sent.is_plain();
        let has_turn = index < self.history.len();
        let is_repeat = has_turn && self.history.is_same(index, written);
        let reason = match lost.excluded {
            Some(reason) if is_plain || !is_repeat => reason,
            _ if is_repeat || lost.is_repeat => UnplayedReason::Repeat,
            _ if has_turn && (is_plain || lost.is_legal) => UnplayedReason::OtherMoveCounts,
            _ if is_plain => UnplayedReason::Illegal,
            _ => UnplayedReason::InSentence,
        };
        self.list(written.action_span(), reason);
        let is_meant = is_plain && (lost.is_attempt || lost.excluded.is_some());
        let is_wrong_author = lost.mismatch.is_some() && lost.excluded.is_none();
        let is_notable = lost.is_legal || is_meant || (lost.sent.corrects && lost.is_attempt);
        if lost.is_quiet || !is_notable || (reason == UnplayedReason::Repeat && !is_wrong_author) {
            return;
        }
        self.irregular_count += 1;
        self.fault_count += usize::from(is_meant && lost.excluded.is_none() && !lost.is_legal);
        let slot = has_turn.then(|| self.history.slot(index));
        let is_same_player = lost.by.is_none_or(|by| self.history.may_be_by(index, by));
        let winner = winner.filter(|_| is_plain && lost.excluded.is_none() && is_same_player);
        let warning = || match slot.zip(winner.map(|one| one.sent.written().for_diagnostic())) {
            Some((slot, played)) if is_wrong_author => ThreadFault::ProxyTurnOverridden {
                slot,
                sender: lost.sender.name_or_id().unwrap_or("someone").to_owned(),
                suggested: written.for_diagnostic(),
                played,
            }
            .into(),
            Some((slot, new)) => {
                let old = written.for_diagnostic();
                ThreadFault::Replaced { slot, old, new }.into()
            }
            None => reason.warning(written.for_diagnostic(), is_plain),
        };
        let findings = &mut self.history.record.findings;
        findings.push_with(Severity::Warning, || {
            Diagnostic::after_turns(warning(), index)
        });
    }

    /// Makes the turns before `end` final, and reports what is known of each.
    pub(super) fn close_turns(&mut self, end: usize) {
        for index in self.closed_turns..end {
            let turn = self.history.recent_mut(index);
            let taken = turn.map(|turn| (std::mem::take(&mut turn.candidates), turn.chosen));
            let (mut candidates, chosen) = taken.unwrap_or_default();
            // Sending a move again, as in a reminder, does not make it later.
            let is_played = |one: &&TurnCandidate| {
                one.excluded.is_none() && self.history.is_same(index, one.sent.written())
            };
            let time = match chosen {
                Some(_) => candidates.iter().filter(is_played).find_map(|one| one.time),
                // A prepared answer is played at once.
                None => self.log.turn_time(index.wrapping_sub(1)),
            };
            self.set_turn_time(index, time);
            let played = chosen.map(|chosen| candidates.remove(chosen));
            for (at, lost) in candidates.into_iter().enumerate() {
                self.account_for(lost, index, played.as_ref().filter(|_| Some(at) < chosen));
            }
            self.history.take_recent(index);
            self.senders
                .iter_mut()
                .for_each(|all| all.push(TurnSender::of(played.as_ref())));
            if let Some(played) = played {
                self.note_sender_of_turn(index, &played);
                self.report_played(index, played);
            }
        }
        self.closed_turns = self.closed_turns.max(end);
    }

    fn report_played(&mut self, index: usize, played: TurnCandidate) {
        self.log.turns_in_sentences += usize::from(!played.sent.is_plain());
        for error in played.sent.errors() {
            self.report_at(index, error.clone());
        }
        if let Some((why, colour)) = played.mismatch.zip(self.history.mover(index)) {
            self.irregular_count += 1;
            let fault = ThreadFault::WrongAuthor {
                sender: played
                    .sender
                    .name_or_id()
                    .unwrap_or("someone else")
                    .to_owned(),
                colour,
                why,
                span: played.sent.written().span(),
            };
            self.report_at(index, fault.into());
        }
    }

    /// Settles the end of the game: an illegal turn that nobody has answered is an error, and a move
    /// in a sentence that nobody has answered is held back.
    pub(super) fn settle_last_turn(&mut self) {
        if !self.abandoned {
            self.play_waiting_move(None);
        }
        let last = self.history.recent(self.history.len().wrapping_sub(1));
        if last.is_some_and(RecentTurn::is_in_sentence) && !self.withdraw_musings(None) {
            self.take_back(UnplayedReason::Unanswered);
        }
    }

    /// Whether the last turn's player gave another move for it after the one that is played.
    pub(super) fn is_last_turn_in_doubt(&self) -> bool {
        let index = self.history.len().wrapping_sub(1);
        let Some(turn) = self
            .history
            .recent(index)
            .filter(|turn| turn.refusal.is_none())
        else {
            return false;
        };
        let is_other = |written: WrittenTurn<'_>| !self.history.is_same(index, written);
        let mut later = by_preference(&turn.candidates)
            .into_iter()
            .filter(|&at| Some(at) > turn.chosen);
        later.any(|at| {
            let other = &turn.candidates[at];
            let is_meant = other.is_attempt && (other.sent.is_plain() || other.sent.corrects);
            (other.is_legal || is_meant)
                && other.mismatch.is_none()
                && is_other(other.sent.written())
        })
    }

    /// Reports all that is still open, after `settle_last_turn`.
    pub(super) fn close(&mut self) {
        let end = self.history.len();
        let may_count_rounds = end == 2
            && self.closed_turns < 2
            && self.history.is_numbered_by_turn()
            && self.history.slot(1).round == 1;
        // Two turns numbered `1.` and `2.` may count turns, or rounds with some turns lost.
        if may_count_rounds {
            let fault = ThreadFault::AmbiguousRoundNumber(self.history.written(1).span());
            self.report_at(1, fault.into());
        }
        self.close_turns(end);
        for candidate in std::mem::take(&mut self.upcoming) {
            self.account_for(candidate, end, None);
        }
        for error in std::mem::take(&mut self.bad_links).iter() {
            self.report(error.clone());
        }
        self.note_talk_of_draw();
        self.close_claim(false);
    }

    pub(super) fn into_record(mut self) -> Record {
        self.log.senders = self.colour_senders();
        let mut record = self.history.record;
        record
            .findings
            .extend(self.left_out.into_iter().map(|(warning, _)| warning));
        record.thread = Some(Box::new(self.log));
        record
    }
}
