//! Turns that someone sends for another player. They count until that player sends their own.

use super::author_text::{AuthorText, PlayScope};
use super::history_entry::TurnSource;
use super::matching::TurnMatch;
use super::merged_game::MergedGame;
use super::posted_turn::PostedTurn;
use crate::ccn::diagnostic::wording::thread::{SenderMismatch, ThreadFault};
use crate::game::board::Colour;
use crate::read::correspondence::message::Author;
use std::sync::Arc;

impl MergedGame {
    /// Marks the last turn as sent by someone other than its player.
    pub(super) fn warn_of_wrong_author(
        &mut self,
        colour: Colour,
        why: SenderMismatch,
        sender: &Arc<Author>,
    ) {
        let index = self.history.len() - 1;
        self.history.warn_of_last_turn(ThreadFault::WrongAuthor {
            sender: sender.name_or_id().unwrap_or("someone else").to_owned(),
            colour,
            why,
            span: self.history.written(index).span(),
        });
        self.reassign_colour(colour, sender);
        self.history.entries[index].source = match self.plays(sender, Some(colour)) {
            true => TurnSource::OwnPlayer,
            false => TurnSource::OtherSender,
        };
        self.irregular_count += 1;
    }

    /// Whether someone else sent the turn at `index`, and its player repeats it in `text`.
    pub(super) fn is_confirmed_by(&self, index: usize, text: &AuthorText) -> bool {
        let entry = &self.history.entries[index];
        entry.source == TurnSource::OtherSender
            && text.is_author_reliable
            && self.plays(&text.author, entry.by)
    }

    /// The index of a turn that someone else sent, and that `posted` replaces as its player's own.
    pub(super) fn turn_overridden_by(
        &self,
        posted: PostedTurn<'_>,
        matched: TurnMatch,
        text: &AuthorText,
    ) -> Option<usize> {
        let history = &self.history;
        let written = posted.written();
        let author = &text.author;
        let last = history.len().checked_sub(1)?;
        let is_for_that_side = |index: usize| match (matched, history.owner_of_piece(written)) {
            (TurnMatch::Differs(differing), _) => differing == index,
            _ if written.turn().round.is_some() => false,
            _ if history.is_by_same_player(index, written) => true,
            (_, owner) => owner.or(written.turn().by).is_none(),
        };
        let is_newcomer = text.colour.is_none() && author.is_known();
        let entry = &history.entries[last];
        if posted.is_doubtful() || text.added_own_turn {
            return None;
        }
        // A resignation that was sent for someone else is dropped when a known player sends a turn.
        if entry.source == TurnSource::OtherSender
            && history.written(last).resigns()
            && text.colour.is_some()
        {
            return Some(last);
        }
        if is_newcomer && author.differs_from(&entry.author) && !history.accepts(written) {
            // If two people send a colour's first turn, its player is the one who sends more moves.
            let is_more_active =
                self.players.move_count(author) > self.players.move_count(&entry.author);
            let is_better = self.lacks_player(last)
                || (self.players.is_player_because_of(last) && is_more_active);
            let stands_alone = text.scope == PlayScope::OwnTurn && posted.index == 0;
            if is_better && stands_alone && is_for_that_side(last) && !written.resigns() {
                return Some(last);
            }
        }
        let round_length = history.player_count();
        let unanswered = (0..=last).rev().take(round_length + 1);
        let sent_by_others: Vec<usize> = unanswered
            .take_while(|&index| history.entries[index].source == TurnSource::OtherSender)
            .collect();
        // If more than a round of turns was sent for others, someone is relaying everybody's moves.
        // A legal next turn then continues the game, and replaces nothing.
        let is_relayed = sent_by_others.len() > round_length
            && matched == TurnMatch::New
            && history.accepts(written);
        if is_relayed {
            return None;
        }
        let is_replaced =
            |&index: &usize| self.plays(author, history.mover(index)) && is_for_that_side(index);
        let mut latest_round = sent_by_others.into_iter().take(round_length);
        latest_round.rfind(is_replaced)
    }
}
