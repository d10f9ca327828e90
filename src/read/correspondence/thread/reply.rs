//! Adds a reply's new turns to an existing record, for `move --from`.
//!
//! The reply is merged as any thread is. Only its start differs: the record's turns, and with them
//! the moves of the reply that gave those turns.

use super::Thread;
use super::candidate::TurnCandidate;
use super::games::game_of_record;
use super::known_turns::KnownMoves;
use super::merge::{AcceptPolicy, ThreadMerger};
use super::merged_game::MergedGame;
use super::result_claims::ending_tags;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::vocabulary::{self, Role};

/// Who sent a new turn.
#[derive(Clone)]
pub(crate) enum TurnSender {
    Named(String),
    /// Someone else's message says that this person sent it, as in a quote.
    Reported(String),
    /// The turn is the prepared answer in a conditional line.
    Prepared,
    Unknown,
}

impl TurnSender {
    pub(super) fn of(played: Option<&TurnCandidate>) -> Self {
        let Some(played) = played else {
            return Self::Prepared;
        };
        match played.sender.name_or_id().map(str::to_owned) {
            Some(name) if played.is_sender_reliable => Self::Named(name),
            Some(name) => Self::Reported(name),
            None => Self::Unknown,
        }
    }
}

/// How the user can accept something that was held back.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum HowToAccept {
    /// Add the reply again, accepting everything in it.
    All,
    /// Play this move.
    Move(String),
}

/// The result of adding a reply to a record.
pub(crate) struct MergedReply {
    /// The record with what the reply adds. Its findings are those of the reply.
    pub record: Record,
    /// One for each new turn.
    pub senders: Vec<TurnSender>,
    /// The warning for each thing that was held back, and how to accept it if that is possible.
    pub held_back: Vec<(Diagnostic, Option<HowToAccept>)>,
    /// Whether the turns come from the thread that the record's `ThreadId` names.
    pub is_own_thread: bool,
}

/// Adds the new turns of the thread that the record names, or else of whichever holds its game, and
/// of later mails that go on with it under other subjects. The error is the number of threads that fit equally well.
pub(crate) fn merge_reply(
    record: &Record,
    threads: &[Thread],
    overrides: &TagOverrides,
    policy: AcceptPolicy,
) -> Result<MergedReply, usize> {
    if let Some((game, others)) = game_of_record(record, threads, overrides) {
        let mut merger = game.merger_under(record, overrides, Some(policy));
        merger.merge_thread(&game.thread, &others);
        let merged = merger.into_games().swap_remove(0);
        return Ok(MergedReply {
            is_own_thread: true,
            ..merged.into_merged_reply(record, policy)
        });
    }
    let start = |thread| ThreadMerger::from_record(record, thread, overrides, Some(policy));
    let fit = |(index, thread)| {
        let merger = start(thread);
        let known = KnownMoves::find(thread, &merger);
        let fit = known.fit(&merger.merged);
        (known.has_moves || threads.len() == 1).then_some((fit, index, known))
    };
    let mut fits: Vec<_> = threads.iter().enumerate().filter_map(fit).collect();
    let best = fits.iter().map(|found| found.0).max();
    fits.retain(|found| Some(found.0) == best);
    if fits.len() > 1 {
        return Err(fits.len());
    }
    let no_thread = Thread::default();
    let (main, known) = fits.pop().map(|(_, index, known)| (index, known)).unzip();
    let thread = main.map_or(&no_thread, |index| &threads[index]);
    let others = threads
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != main);
    let others: Vec<&Thread> = others.map(|(_, other)| other).collect();
    let mut merger = start(thread);
    merger.known = known.unwrap_or_default();
    merger.merge_thread(thread, &others);
    let has_rematch = !merger.earlier_games.is_empty();
    let mut merged = merger.into_games().swap_remove(0);
    if has_rematch {
        merged.report(ThreadFault::AnotherGame);
    }
    Ok(merged.into_merged_reply(record, policy))
}

impl MergedGame {
    fn into_merged_reply(mut self, old: &Record, policy: AcceptPolicy) -> MergedReply {
        self.settle_last_turn();
        if policy == AcceptPolicy::Certain && self.is_last_turn_in_doubt() {
            self.take_back(UnplayedReason::TwoMoves);
        }
        let mut held_back = self.take_held_back_moves(self.history.len() == old.line.len());
        self.close();
        let turns = self.history.len();
        for (warning, can_be_accepted) in self.left_out.drain(..) {
            let is_current = can_be_accepted && warning.turn() == Some(turns + 1);
            held_back.push((warning, is_current.then_some(HowToAccept::All)));
        }
        if turns == old.line.len() {
            held_back.extend(self.take_unplayed_words());
        }
        let senders = self.senders.take().unwrap_or_default();
        let is_complete = !self.abandoned;
        let mut record = self.into_record();
        record.thread = None;
        let new_tags = std::mem::replace(&mut record.tags, old.tags.clone());
        for tag in ending_tags(&new_tags).into_iter().filter(|_| is_complete) {
            record.tags.set(tag);
        }
        MergedReply {
            record,
            senders,
            held_back,
            is_own_thread: false,
        }
    }

    /// The moves that could be the next turn, and plain ones that were held back. A guess at the
    /// answer to a turn that the reply adds is only a warning.
    fn take_held_back_moves(
        &mut self,
        adds_nothing: bool,
    ) -> Vec<(Diagnostic, Option<HowToAccept>)> {
        let history = &self.history;
        let is_guess = |one: &TurnCandidate| {
            let is_aside = matches!(
                one.excluded,
                Some(UnplayedReason::UnderIf | UnplayedReason::OutsideText)
            );
            !one.sent.is_plain() && (one.follows_own_turn || one.sent.is_musing || is_aside)
        };
        let is_open = |one: &mut TurnCandidate| {
            let is_held = one.sent.is_plain() && one.excluded.is_some() && !one.is_quiet;
            let is_legal = one.is_legal && history.accepts(one.sent.written());
            is_held || (is_legal && (adds_nothing || !is_guess(one)))
        };
        let mut held_back: Vec<(Diagnostic, Option<HowToAccept>)> = Vec::new();
        for held in self.upcoming.extract_if(.., is_open) {
            let written = held.sent.written();
            let reason = held.excluded.unwrap_or(UnplayedReason::InSentence);
            let is_matter_of_sender = held.sent.is_plain() && reason.is_about_sender();
            let how = history.accepts(written).then(|| match is_matter_of_sender {
                true => HowToAccept::All,
                false => HowToAccept::Move(written.spell()),
            });
            if how.is_none()
                || held_back.iter().all(|(_, other)| *other != how)
                || is_matter_of_sender
            {
                let warning = reason.warning(written.for_diagnostic(), held.sent.is_plain());
                held_back.push((warning.after_turns(history.len()), how));
            }
        }
        held_back
    }

    /// The warnings for a pass or a resignation that stands among words, if it would be legal.
    fn take_unplayed_words(&mut self) -> Vec<(Diagnostic, Option<HowToAccept>)> {
        let turns = self.history.len();
        let as_next_turn = |found: &Diagnostic| {
            let is_about_words = found.is(Code::MoveNotPlayed) || found.is(Code::BareWord);
            let span = found
                .span()
                .filter(|_| is_about_words && found.turn() == Some(turns + 1))?;
            let whole = InputSpan::whole(Source::whole(match span.text() {
                words if !words.contains(':') && vocabulary::mentions(Role::Resign, words) => {
                    "resign"
                }
                words => words,
            }));
            let record = &notation::read_one_turn(&whole, &self.history.record.tags).ok()?;
            let turn = WrittenTurn { record, index: 0 };
            let label = turn.turn().by.map(|by| format!("{}: ", by.letter()));
            let is_word = turn.path().is_empty() || found.is(Code::BareWord);
            (is_word && self.history.accepts(turn))
                .then(|| label.unwrap_or_default() + &turn.spell())
        };
        let mut held_back = Vec::new();
        let mut others = Vec::new();
        for found in self.history.record.findings.iter().cloned() {
            match as_next_turn(&found) {
                Some(turn) => held_back.push((found, Some(HowToAccept::Move(turn)))),
                None => others.push(found),
            }
        }
        if !held_back.is_empty() {
            self.history.record.findings = Default::default();
            self.history.record.findings.extend(others);
        }
        held_back
    }
}
