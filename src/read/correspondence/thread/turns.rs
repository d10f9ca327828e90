//! Handles a post's turns one by one, as repeats, corrections or new turns.
//!
//! A method here that returns `Option<usize>` gives the index in the history that the posted turn
//! corresponds to, or None if the turn was left out.

use super::author_text::{AuthorText, PlayScope, PostProgress};
use super::fragments::Fragment;
use super::history_entry::TurnSource;
use super::matching::{HistoryCursor, TurnMatch, match_turn};
use super::merge::ThreadMerger;
use super::posted_turn::PostedTurn;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, ThreadFault};
use std::sync::Arc;

impl ThreadMerger {
    /// Merges a fragment's turns. `remaining` has them, and then the post's later turns.
    pub(super) fn merge_turns(
        &mut self,
        fragment: &Fragment<'_>,
        remaining: &[PostedTurn<'_>],
        progress: &mut PostProgress,
    ) {
        let merged = &self.merged;
        let text = &mut progress.text;
        text.colour = merged.colour_of_sender(text);
        if merged.history.len() == 0 && fragment.has_turns() && text.scope != PlayScope::AllTurns {
            let is_first = merged.log.messages == 0 || text.colour.is_none();
            text.scope = match is_first {
                true => PlayScope::AllTurns,
                false => PlayScope::Restatement,
            };
        }
        self.merge_conditional_lines(fragment, 0, progress);
        for index in 0..fragment.turn_count() {
            match progress.text.next_unplayed_index {
                _ if self.merged.abandoned => break,
                Some(unplayed_index) => {
                    let spelling = remaining[index].written().spell();
                    self.merged.unplayed.insert(spelling, unplayed_index);
                    progress.text.next_unplayed_index = Some(unplayed_index + 1);
                }
                None => self.merge_turn(&remaining[index..], progress),
            }
            progress.text.turns_read += 1;
            self.merge_conditional_lines(fragment, index + 1, progress);
        }
        if progress.text.scope == PlayScope::Restatement && !self.accepts_all() {
            self.trim_restatement(progress);
        }
    }

    /// Merges `remaining[0]`, and moves the post's cursor past it.
    fn merge_turn(&mut self, remaining: &[PostedTurn<'_>], progress: &mut PostProgress) {
        let posted = remaining[0];
        let history = &self.merged.history;
        let written = posted.written();
        let quoted = posted.fragment.is_quoted();
        // A post need not repeat an answer that was played from a conditional line, so skip it.
        if let Some(cursor) = &mut progress.cursor
            && let Some(entry) = history.entries.get(cursor.next)
            && entry.source == TurnSource::ConditionalLine
            && !history.is_same(cursor.next, written)
            && !history.is_by_same_player(cursor.next, written)
        {
            cursor.next += 1;
        }
        let text = &progress.text;
        let by_rules = match_turn(history, remaining, progress.cursor, self.is_reply());
        let matched = self
            .repeat_of_last(posted, text)
            .or_else(|| self.correction_in_chat(posted, by_rules, text))
            .unwrap_or(by_rules);
        let is_from_earlier_game = || {
            let earlier = self.earlier_games.last();
            earlier.is_some_and(|previous| previous.history.occurrences(written).next().is_some())
        };
        let history_index = match matched {
            TurnMatch::Repeat(index) if self.merged.is_confirmed_by(index, text) => {
                self.use_players_own_turn(index, remaining, progress)
            }
            TurnMatch::Repeat(index) => {
                self.note_repeat(index, posted, progress);
                Some(index)
            }
            _ if quoted && !progress.began_game && is_from_earlier_game() => {
                progress.cursor = None;
                None
            }
            _ if quoted && self.is_quote_of_unplayed_turn(remaining, matched) => {
                progress.text.next_unplayed_index = Some(history.len() + 1);
                None
            }
            _ if let Some(index) = self.merged.turn_overridden_by(posted, matched, text)
                && index >= self.base_turns =>
            {
                self.use_players_own_turn(index, remaining, progress)
            }
            _ if self.is_second_move(posted, matched, text) => {
                self.merge_second_move(remaining, progress)
            }
            // This turn follows one that was held back, so it is not a correction of the last turn.
            TurnMatch::Differs(index)
                if self.merged.awaits_own_player && index + 1 == history.len() =>
            {
                None
            }
            TurnMatch::Differs(index) => self.merge_differing_turn(index, posted, progress),
            TurnMatch::New
                if let Some(outdated) = progress.outdated_quote
                    && outdated + 1 == history.len() =>
            {
                return self.merged.abandon(ThreadFault::AnswersReplaced {
                    slot: history.slot(outdated),
                    counts: history.written(outdated).span(),
                    answer: written.span(),
                });
            }
            TurnMatch::New => self.merge_new_turn(remaining, progress),
        };
        if let Some(index) = history_index {
            let next = index + 1;
            let age = posted.fragment.age;
            progress.cursor = Some(HistoryCursor { next, age });
        }
    }

    /// Takes an unquoted, unnumbered copy of the last turn for a repeat, if it cannot be the next
    /// turn. This needs a sign that no round is lost in between: the last turn was prepared, the
    /// previous message is present, or someone else sent the last turn.
    fn repeat_of_last(&self, posted: PostedTurn<'_>, text: &AuthorText) -> Option<TurnMatch> {
        let history = &self.merged.history;
        let written = posted.written();
        let last = history.len().checked_sub(1)?;
        let entry = &history.entries[last];
        let no_round_lost = entry.source == TurnSource::ConditionalLine
            || text.has_previous_message
            || text.author.differs_from(&entry.author);
        let is_plain = !posted.fragment.is_quoted() && written.turn().round.is_none();
        (is_plain && no_round_lost && history.is_same(last, written) && !history.accepts(written))
            .then_some(TurnMatch::Repeat(last))
    }

    /// No message of a chat is lost, so a second move before any answer replaces the first.
    fn correction_in_chat(
        &self,
        posted: PostedTurn<'_>,
        matched: TurnMatch,
        text: &AuthorText,
    ) -> Option<TurnMatch> {
        let history = &self.merged.history;
        let written = posted.written();
        let last = history.len().checked_sub(1)?;
        let is_bare = posted.fragment.turn_count() == 1 && written.turn().round.is_none();
        let could_correct = matched == TurnMatch::New && text.is_in_chat && text.is_author_reliable;
        let goes_again = || {
            history.entries[last].author.is_same_person(&text.author)
                && history.is_by_same_player(last, written)
                && (history.game().is_none() || !history.accepts(written))
        };
        (could_correct && is_bare && !text.added_own_turn && !written.resigns() && goes_again())
            .then_some(TurnMatch::Differs(last))
    }

    /// Updates `progress` for a repeat of the turn at `index`. A text that starts by repeating an
    /// earlier turn may be a restatement of the game.
    fn note_repeat(&self, index: usize, posted: PostedTurn<'_>, progress: &mut PostProgress) {
        progress.outdated_quote = progress.outdated_quote.filter(|&quoted| quoted != index);
        let history = &self.merged.history;
        let text = &mut progress.text;
        let by = history.entries[index].by;
        let is_last_turn = index + 1 == history.len();
        if text.turns_read == 0 {
            let is_bare = posted.written().turn().round.is_none() && !text.is_quoted();
            let goes_back = !is_last_turn || !self.is_authors_colour(by, text);
            let restates = index == 0 || (goes_back && !text.has_previous_message);
            if is_last_turn && is_bare && self.is_reply() && !text.author.is_known() {
                // This is the reply that gave the record's last turn, read again.
                text.colour = by;
                text.scope = PlayScope::OwnTurn;
            } else if text.scope == PlayScope::OwnTurn && restates {
                text.scope = PlayScope::Restatement;
            }
        }
        text.gave_own_turn |= self.is_authors_colour(by, text);
    }

    /// Whether a quoted turn is one that was written earlier but never played, and so is ignored.
    fn is_quote_of_unplayed_turn(&self, remaining: &[PostedTurn<'_>], matched: TurnMatch) -> bool {
        let posted = remaining[0];
        let history = &self.merged.history;
        let unplayed_index = self.merged.unplayed.get(&posted.written().spell());
        let is_next = matched == TurnMatch::New && history.accepts(posted.written());
        // An existing record does not list the turns that were held back or replaced. So in a
        // reply, a differing quote is ignored if newer text of the post gives the turn as the
        // record has it.
        let is_corrected_later = |index| {
            let mut newer = posted.newer_turns(remaining);
            self.is_reply() && newer.any(|turn| history.is_same(index, turn))
        };
        unplayed_index.is_some_and(|&unplayed_index| !is_next || unplayed_index == history.len())
            || matches!(matched, TurnMatch::Differs(index) if is_corrected_later(index))
    }

    /// Uses a player's own turn instead of the one at `index`, which someone else sent for them.
    fn use_players_own_turn(
        &mut self,
        index: usize,
        remaining: &[PostedTurn<'_>],
        progress: &mut PostProgress,
    ) -> Option<usize> {
        let history = &self.merged.history;
        let entry = &history.entries[index];
        let played = remaining[0].written();
        let warning = ThreadFault::ProxyTurnOverridden {
            slot: history.slot(index),
            sender: entry.author.name_or_id().unwrap_or("someone").to_owned(),
            suggested: history.written(index).for_diagnostic(),
            played: played.for_diagnostic(),
        };
        if history.is_same(index, played) {
            // The player confirms the move. It keeps its warning, but now counts as their own.
            let entry = &mut self.merged.history.entries[index];
            entry.source = TurnSource::OwnPlayer;
            entry.author = Arc::clone(&progress.text.author);
            progress.text.gave_own_turn = true;
            return Some(index);
        }
        self.merged.take_back_from(index);
        self.merged.report(warning);
        progress.text.start_index = progress.text.start_index.min(index);
        self.merge_new_turn(remaining, progress)
    }

    /// Handles a different version of the turn at `index`. It is a quote of a version that was
    /// since replaced, or talk, or a correction, or else an error.
    fn merge_differing_turn(
        &mut self,
        index: usize,
        posted: PostedTurn<'_>,
        progress: &mut PostProgress,
    ) -> Option<usize> {
        let merged = &self.merged;
        let text = &progress.text;
        let history = &merged.history;
        let written = posted.written();
        let entry = &history.entries[index];
        if (text.is_quoted() || !posted.is_last())
            && entry.replaced_versions.contains(&written.spell())
        {
            progress.outdated_quote = Some(index);
            return Some(index);
        }
        let why_not_player = |by| merged.why_not_player(&text.author, by);
        let objection = entry.by.and_then(why_not_player);
        let is_non_player = objection.is_some() && merged.colour_of(&text.author).is_none();
        let is_talk = text.scope == PlayScope::OwnTurn && (text.added_own_turn || is_non_player);
        if is_talk || posted.is_doubtful() {
            let why = match posted.is_doubtful() {
                true => HeldBackReason::RunsIntoSentence,
                false => HeldBackReason::NotSendersTurn,
            };
            self.merged.hold_back_turn(written, why, false);
            return None;
        }
        if objection.is_none() && self.may_replace(index, posted, progress) {
            self.merged.replace(index, posted, &progress.text);
            progress.text.gave_own_turn = true;
            progress.text.added_own_turn = true;
            progress.text.start_index = progress.text.start_index.min(index);
            return Some(index);
        }
        let is_correction = self.base_turns == index + 1 && !text.is_quoted();
        self.merged
            .abandon(history.differs_fault(index, written, is_correction));
        None
    }

    /// A player may replace their own last move until someone has answered it.
    fn may_replace(&self, index: usize, posted: PostedTurn<'_>, progress: &PostProgress) -> bool {
        let history = &self.merged.history;
        let entry = &history.entries[index];
        // A quoted correction counts only if an older quote in the post has the old move. Otherwise
        // the quote has been altered.
        let follows_old = progress.follows_older_quote(history, posted.fragment);
        let author = &progress.text.author;
        index + 1 == history.len()
            && entry.source != TurnSource::ConditionalLine
            && index >= self.base_turns
            && posted.is_last()
            && (!posted.fragment.is_quoted() || follows_old)
            && (self.merged.plays(author, entry.by) || !author.differs_from(&entry.author))
    }
}
