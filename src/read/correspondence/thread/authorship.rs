//! Decides whether a new turn is played. A message may normally play only its author's turn.

use super::author_text::{AuthorText, LOOKAHEAD, PlayScope, PostProgress};
use super::history_entry::TurnSource;
use super::matching::{HistoryCursor, TurnMatch};
use super::merge::{AcceptPolicy, BaseRecord, ThreadMerger};
use super::posted_turn::PostedTurn;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, SenderMismatch, ThreadFault};
use crate::game::board::Colour;

impl ThreadMerger<'_> {
    /// Adds `remaining[0]` as the next turn, and returns its index. The turn is taken back again if
    /// its sender may not play it, or if it shows that an earlier turn is missing.
    pub(super) fn merge_new_turn(
        &mut self,
        remaining: &[PostedTurn<'_>],
        progress: &mut PostProgress,
    ) -> Option<usize> {
        let posted = remaining[0];
        let text = &mut progress.text;
        let written = posted.written();
        let index = self.merged.history.len();
        let history = &self.merged.history;
        let was_legal = history.game().is_some();
        let owner = history.owner_of_piece(written);
        // A quote with no known author may combine several messages. Its further turns are played
        // if the next newer turn of the post would be illegal without them.
        let mut newer = remaining
            .iter()
            .take(LOOKAHEAD)
            .filter(|later| later.fragment.age < posted.fragment.age);
        let is_needed_by_newer_turn = !text.author.is_known()
            && !text.has_previous_message
            && newer
                .next()
                .is_some_and(|next| !history.accepts(next.written()));
        self.merged.push(posted, text);
        let history = &self.merged.history;
        let is_legal = history.game().is_some() || !was_legal;
        let due = history.entries[index].by;
        let is_authors_turn = self.is_authors_colour(due, text) && !text.added_own_turn;
        let by = match written.turn().by {
            None if !is_legal && !is_authors_turn => owner.or(due),
            _ => due,
        };
        let objection = by.and_then(|by| {
            self.merged
                .players
                .why_not_player(history, text.effective_sender(), by)
        });
        let is_own =
            objection.is_none() && (text.colour.is_none() || self.is_authors_colour(by, text));
        let follows_own =
            text.scope == PlayScope::OwnTurn && text.gave_own_turn && !is_needed_by_newer_turn;
        let why = match text.scope {
            _ if posted.is_doubtful() && !is_legal => Some(HeldBackReason::RunsIntoSentence),
            _ if follows_own && !is_legal && (text.added_own_turn || !is_own) => {
                Some(HeldBackReason::FollowsOwnTurn)
            }
            _ if follows_own && !is_own && !self.accepts_all() => {
                Some(HeldBackReason::FollowsOwnTurn)
            }
            PlayScope::OwnTurn if objection.is_some() && !is_legal && !text.is_quoted() => {
                Some(HeldBackReason::NotSendersTurn)
            }
            _ if self.lacks_reliable_sender(by, text) => Some(HeldBackReason::NoSender),
            _ => None,
        };
        if let Some(why) = why {
            self.merged.history.pop();
            let stops = matches!(
                why,
                HeldBackReason::FollowsOwnTurn | HeldBackReason::NoSender
            );
            text.next_unplayed_index = stops.then_some(index + 1);
            self.merged.awaits_own_player |= matches!(why, HeldBackReason::NoSender);
            self.merged.hold_back_turn(written, why, is_legal);
            return None;
        }
        self.merged.awaits_own_player = false;
        if is_own && text.scope != PlayScope::AllTurns {
            text.colour = by;
            text.gave_own_turn = true;
            text.added_own_turn = true;
        }
        // A turn for another player gets a warning, unless it is part of a record or restatement.
        // In a restatement it still does if no message is lost. The game's first turn never does.
        let is_single_turn = posted.fragment.turn_count() == 1 && !text.is_quoted();
        let is_among_others = text.scope != PlayScope::OwnTurn && !is_single_turn;
        let is_sender_responsible =
            text.has_previous_message && text.scope != PlayScope::AllTurns || !is_among_others;
        match objection
            .zip(by)
            .filter(|_| is_sender_responsible && index + text.start_index > 0)
        {
            Some((why, colour)) => {
                self.merged
                    .warn_of_wrong_author(colour, why, text.effective_sender())
            }
            None if is_among_others => {
                self.merged.history.entries[index].source = TurnSource::RecordOrRestatement
            }
            None => {}
        }
        if let Some((colour, name)) =
            by.and_then(|by| Some((by, self.mismatched_player_name(by, text)?)))
            && self.merged.history.entries[index].source == TurnSource::OwnPlayer
        {
            self.merged.warn_of_wrong_author(
                colour,
                SenderMismatch::PlayedBy(name),
                text.effective_sender(),
            );
            // A person's names often differ, so a mismatch holds back only a resignation.
            if !written.resigns() {
                self.merged.history.entries[index].source = TurnSource::OwnPlayer;
            }
        }
        if !self.merged.keep_unless_gap(posted) {
            return None;
        }
        self.merged.history.follow_conditional_lines();
        Some(index)
    }

    /// Whether a text that has just added one turn now gives another move for that same turn.
    pub(super) fn is_second_move(
        &self,
        posted: PostedTurn<'_>,
        matched: TurnMatch,
        text: &AuthorText,
    ) -> bool {
        let history = &self.merged.history;
        let written = posted.written();
        let first = text.start_index;
        let is_unnumbered = matched == TurnMatch::New && written.turn().round.is_none();
        history.len() == first + 1
            && (text.scope == PlayScope::OwnTurn || self.base.is_some())
            && (is_unnumbered || matched == TurnMatch::Differs(first))
            && !(text.is_quoted() || posted.is_doubtful() || written.resigns())
            && history.is_by_same_player(first, written)
            && !history.accepts(written)
            && history.accepts_at(first, written)
    }

    /// Handles two moves for one turn. If the first may be only talk, the second replaces it.
    /// Otherwise the second is held back, and noted as an alternative to the first.
    pub(super) fn merge_second_move(
        &mut self,
        remaining: &[PostedTurn<'_>],
        progress: &mut PostProgress,
    ) -> Option<usize> {
        let first = progress.text.start_index;
        let written = remaining[0].written();
        let history = &mut self.merged.history;
        if !history.entries[first].is_doubtful() {
            history.entries[first]
                .alternatives
                .push(written.for_diagnostic());
            self.merged
                .hold_back_turn(written, HeldBackReason::TwoMovesForOneTurn, false);
            return None;
        }
        let turn = history.written(first).for_diagnostic();
        let why = HeldBackReason::RunsIntoSentence;
        self.merged.take_back_from(first);
        self.merged.report(ThreadFault::HeldBack { turn, why });
        progress.text.gave_own_turn = false;
        progress.text.added_own_turn = false;
        self.merge_new_turn(remaining, progress)
    }

    /// The record's name for `colour`, if a reply's sender does not resemble that name and no
    /// writer is known to play the colour.
    fn mismatched_player_name(&self, colour: Colour, text: &AuthorText) -> Option<String> {
        let history = &self.merged.history;
        let name = history.record.tags.name_of(colour)?;
        let is_new = self.base.is_some()
            && text.is_author_reliable
            && self.merged.players.player_of(history, colour).is_none();
        // A nickname or an address usually shares its first two letters with a word of the name.
        let word_prefixes = |text: &str| -> Vec<String> {
            let words = text
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty());
            words
                .map(|word| word.to_lowercase().chars().take(2).collect())
                .collect()
        };
        let user = text
            .author
            .id
            .as_deref()
            .and_then(|id| id.split('@').next());
        let mut sender_prefixes = text
            .author
            .display_name()
            .into_iter()
            .chain(user)
            .flat_map(word_prefixes);
        (is_new && !sender_prefixes.any(|prefix| word_prefixes(name).contains(&prefix)))
            .then(|| name.to_owned())
    }

    /// Whether the turn just added from a reply must be held back, since nothing shows that its
    /// player sent it. This is asked of a turn for whoever made the record's last move, unless that
    /// player moves twice in a row, and of any turn after one that was held back for this reason.
    fn lacks_reliable_sender(&self, by: Option<Colour>, text: &AuthorText) -> bool {
        let Some(BaseRecord {
            turn_count: turns,
            policy: AcceptPolicy::Certain,
        }) = self.base
        else {
            return false;
        };
        let history = &self.merged.history;
        let players = &self.merged.players;
        let is_by = |index: Option<usize>| {
            let pair = index
                .and_then(|index| history.entries.get(index)?.by)
                .zip(by);
            pair.is_some_and(|(one, other)| history.is_same_player(one, other))
        };
        let tried = history.len() - 1;
        let is_only_one_left = is_by(tried.checked_sub(1)) && !history.written(tried).resigns();
        let is_from_player = by.is_some_and(|by| {
            let has_no_player = players.player_of(history, by).is_none()
                && history.record.tags.name_of(by).is_none();
            let is_plausible = has_no_player && text.scope == PlayScope::OwnTurn;
            text.is_author_reliable && (players.plays(history, &text.author, by) || is_plausible)
        });
        let is_last_mover = is_by(turns.checked_sub(1)) && !is_only_one_left;
        !is_from_player && is_last_mover
            || self.merged.awaits_own_player && (!is_from_player || history.game().is_none())
    }

    /// Takes back what a restatement adds after its author's last turn.
    pub(super) fn trim_restatement(&mut self, progress: &mut PostProgress) {
        let history = &self.merged.history;
        let text = &progress.text;
        let is_authors = |&index: &usize| self.is_authors_colour(history.entries[index].by, text);
        let turns = if text.gave_own_turn && text.author.is_known() {
            history.len()
        } else {
            0
        };
        let Some(own) = (0..turns).rev().find(is_authors) else {
            return;
        };
        let is_written =
            |&index: &usize| history.entries[index].source != TurnSource::ConditionalLine;
        let beyond = (text.start_index.max(own + 1)..history.len()).find(is_written);
        if let Some(index) = beyond {
            self.merged
                .hold_back_from(index, HeldBackReason::FollowsOwnTurn);
            progress.text.next_unplayed_index = Some(index + 1);
            progress.cursor = progress.cursor.map(|cursor| HistoryCursor {
                next: index,
                ..cursor
            });
        }
    }

    /// Called at the end of a text. If the text added turns for just one player, and they are not
    /// known to be sent for someone else, its sender is recorded as that player.
    pub(super) fn finish_text(&mut self, text: &AuthorText) {
        let history = &self.merged.history;
        let added = history.entries.iter().enumerate().skip(text.start_index);
        let mut added = added.filter(|(_, entry)| entry.source != TurnSource::ConditionalLine);
        let is_alike = |first: Option<Colour>, other: Option<Colour>| {
            let pair = first
                .zip(other)
                .filter(|_| text.scope == PlayScope::OwnTurn);
            pair.is_some_and(|(one, other)| history.is_same_player(one, other))
        };
        if let Some((index, entry)) = added.next()
            && added.all(|(_, other)| is_alike(entry.by, other.by))
            && entry.source != TurnSource::OtherSender
        {
            self.merged
                .players
                .learn_from_turn(history, index, text.effective_sender());
            self.merged.history.entries[index].source = TurnSource::OwnPlayer;
        }
    }

    /// Whether the colour `by` is played by the text's author.
    pub(super) fn is_authors_colour(&self, by: Option<Colour>, text: &AuthorText) -> bool {
        let pair = by.zip(text.colour);
        pair.is_some_and(|(by, own)| self.merged.history.is_same_player(by, own))
    }

    pub(super) fn accepts_all(&self) -> bool {
        self.base
            .is_some_and(|base| base.policy == AcceptPolicy::All)
    }
}
