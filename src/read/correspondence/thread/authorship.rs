//! Decides whether a new turn is played. A message may normally play only its author's turn.

use super::author_text::{AuthorText, PlayScope, PostProgress};
use super::history_entry::{HistoryEntry, TurnSource};
use super::matching::TurnMatch;
use super::merge::{AcceptPolicy, ThreadMerger};
use super::posted_turn::PostedTurn;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, SenderMismatch, ThreadFault};
use crate::game::board::Colour;
use std::collections::HashSet;

/// The first two letters of each word, in lower case.
fn word_starts(name: &str) -> HashSet<String> {
    let words = name.split(|c: char| !c.is_alphabetic());
    let start = |word: &str| word.to_lowercase().chars().take(2).collect();
    words.filter(|word| !word.is_empty()).map(start).collect()
}

impl ThreadMerger {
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
        let history = &self.merged.history;
        let index = history.len();
        let was_legal = history.game().is_some();
        let owner = history.owner_of_piece(written);
        // A quote with no known author may combine several messages. Its further turns are played
        // if the next newer turn of the post would be illegal without them.
        let next_newer = posted.newer_turns(remaining).next();
        let is_needed_by_newer_turn = !text.author.is_known()
            && !text.has_previous_message
            && next_newer.is_some_and(|next| !history.accepts(next));
        self.merged.push(posted, text);
        let history = &self.merged.history;
        let is_legal = history.game().is_some() || !was_legal;
        let due = history.entries[index].by;
        let is_authors_turn = self.is_authors_colour(due, text) && !text.added_own_turn;
        let by = match written.turn().by {
            None if !is_legal && !is_authors_turn => owner.or(due),
            _ => due,
        };
        let objection = by.and_then(|by| self.merged.why_not_player(&text.sender, by));
        let is_own =
            objection.is_none() && (text.colour.is_none() || self.is_authors_colour(by, text));
        let follows_own =
            text.scope == PlayScope::OwnTurn && text.gave_own_turn && !is_needed_by_newer_turn;
        let is_extra = match is_legal {
            true => !is_own && !self.accepts_all(),
            false => !is_own || text.added_own_turn,
        };
        let why = match text.scope {
            _ if posted.is_doubtful() && !is_legal => Some(HeldBackReason::RunsIntoSentence),
            _ if follows_own && is_extra => Some(HeldBackReason::FollowsOwnTurn),
            PlayScope::OwnTurn if objection.is_some() && !is_legal && !text.is_quoted() => {
                Some(HeldBackReason::NotSendersTurn)
            }
            _ if self.lacks_reliable_sender(by, text) => Some(HeldBackReason::NoSender),
            _ => None,
        };
        if let Some(why) = why {
            self.merged.history.pop();
            let lacks_sender = matches!(why, HeldBackReason::NoSender);
            let stops = lacks_sender || matches!(why, HeldBackReason::FollowsOwnTurn);
            text.next_unplayed_index = stops.then_some(index + 1);
            self.merged.awaits_own_player |= lacks_sender;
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
        let sender = &text.sender;
        let mut is_taken_as_player = !is_among_others;
        if let Some((why, colour)) = objection.zip(by)
            && is_sender_responsible
            && index + text.start_index > 0
        {
            self.merged.warn_of_wrong_author(colour, why, sender);
            is_taken_as_player = self.merged.plays(sender, by);
        }
        if is_taken_as_player
            && let Some(colour) = by
            && let Some(why) = self.name_mismatch(colour, text)
        {
            self.merged.warn_of_wrong_author(colour, why, sender);
            // A person's names often differ, so a mismatch holds back only a resignation.
            if !written.resigns() {
                self.merged.history.entries[index].source = TurnSource::OwnPlayer;
            }
        }
        self.merged.keep_unless_gap(posted).then_some(index)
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
            && (text.scope == PlayScope::OwnTurn || self.is_reply())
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
        let entry = &mut self.merged.history.entries[first];
        if !entry.is_doubtful() {
            entry.alternatives.push(written.for_diagnostic());
            let why = HeldBackReason::TwoMovesForOneTurn;
            self.merged.hold_back_turn(written, why, false);
            return None;
        }
        let turn = self.merged.history.written(first).for_diagnostic();
        let why = HeldBackReason::RunsIntoSentence;
        self.merged.take_back_from(first);
        self.merged.report(ThreadFault::HeldBack { turn, why });
        progress.text.gave_own_turn = false;
        progress.text.added_own_turn = false;
        self.merge_new_turn(remaining, progress)
    }

    /// The record's name for `colour`, if a reply's sender does not resemble that name and no
    /// writer is known to play the colour.
    fn name_mismatch(&self, colour: Colour, text: &AuthorText) -> Option<SenderMismatch> {
        let name = self.merged.history.record.tags.name_of(colour)?;
        let is_new =
            self.is_reply() && text.is_author_reliable && self.merged.player_of(colour).is_none();
        // A nickname or an address usually shares its first two letters with a word of the name.
        let resembles = |own: &str| !word_starts(own).is_disjoint(&word_starts(name));
        let address = text.author.id.as_deref();
        let user = address.and_then(|address| address.split('@').next());
        let is_alike =
            || text.author.display_name().is_some_and(resembles) || user.is_some_and(resembles);
        (is_new && !is_alike()).then(|| SenderMismatch::PlayedBy(name.to_owned()))
    }

    /// Whether the turn just added from a reply must be held back, since nothing shows that its
    /// player sent it. This is asked of a turn for whoever made the record's last move, unless that
    /// player moves twice in a row, and of any turn after one that was held back for this reason.
    fn lacks_reliable_sender(&self, by: Option<Colour>, text: &AuthorText) -> bool {
        if self.policy != Some(AcceptPolicy::Certain) {
            return false;
        }
        let merged = &self.merged;
        let history = &merged.history;
        let ends_with_own =
            |turns: usize| turns > 0 && history.is_same_player(history.mover(turns - 1), by);
        let tried = history.len() - 1;
        let is_only_one_left = ends_with_own(tried) && !history.written(tried).resigns();
        let has_no_player =
            |by| merged.player_of(by).is_none() && history.record.tags.name_of(by).is_none();
        let is_plausible = by.is_some_and(has_no_player) && text.scope == PlayScope::OwnTurn;
        let is_from_player =
            text.is_author_reliable && (merged.plays(&text.author, by) || is_plausible);
        let is_last_mover = ends_with_own(self.base_turns) && !is_only_one_left;
        !is_from_player && is_last_mover
            || merged.awaits_own_player && (!is_from_player || history.game().is_none())
    }

    /// Takes back what a restatement adds after its author's last turn.
    pub(super) fn trim_restatement(&mut self, progress: &mut PostProgress) {
        let history = &self.merged.history;
        let text = &progress.text;
        let is_authors = |entry: &HistoryEntry| self.is_authors_colour(entry.by, text);
        let is_written =
            |&index: &usize| history.entries[index].source != TurnSource::ConditionalLine;
        if text.gave_own_turn
            && text.author.is_known()
            && let Some(own) = history.entries.iter().rposition(is_authors)
            && let Some(index) = (text.start_index.max(own + 1)..history.len()).find(is_written)
        {
            self.merged
                .hold_back_from(index, HeldBackReason::FollowsOwnTurn);
            progress.text.next_unplayed_index = Some(index + 1);
            if let Some(cursor) = &mut progress.cursor {
                cursor.next = index;
            }
        }
    }

    /// Called at the end of a text. If the text added turns for just one player, and they are not
    /// known to be sent for someone else, its sender is recorded as that player.
    pub(super) fn finish_text(&mut self, text: &AuthorText) {
        let history = &self.merged.history;
        let added = history.entries.iter().enumerate().skip(text.start_index);
        let mut added = added.filter(|(_, entry)| entry.source != TurnSource::ConditionalLine);
        let is_alike =
            |first, other| text.scope == PlayScope::OwnTurn && history.is_same_player(first, other);
        if let Some((index, entry)) = added.next()
            && added.all(|(_, other)| is_alike(entry.by, other.by))
            && entry.source != TurnSource::OtherSender
        {
            self.merged.learn_player(index, &text.sender);
        }
    }

    /// Whether the colour `by` is played by the text's author.
    pub(super) fn is_authors_colour(&self, by: Option<Colour>, text: &AuthorText) -> bool {
        self.merged.history.is_same_player(by, text.colour)
    }
}
