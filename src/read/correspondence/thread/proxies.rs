//! A turn that someone sends for another player counts, until that player gives their own.

use super::entry::Warrant;
use super::item::PostedTurn;
use super::locate::Spot;
use super::scoresheet::Scoresheet;
use super::speech::{Scope, Speech};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::{Stranger, ThreadFault};
use crate::game::board::Colour;
use crate::read::correspondence::message::Author;
use std::sync::Arc;

impl Scoresheet {
    /// Marks the last turn as sent by someone else than its player.
    pub(super) fn warn_of_proxy(&mut self, colour: Colour, why: Stranger, sender: &Arc<Author>) {
        let index = self.history.len() - 1;
        let warning = Diagnostic::from(ThreadFault::WrongAuthor {
            sender: sender.shown().unwrap_or("someone else").to_owned(),
            colour,
            why,
            site: self.history.written(index).site(),
        });
        self.players.take_over(&self.history, colour, sender);
        let is_player_now = self.players.plays(&self.history, sender, colour);
        let entry = &mut self.history.entries[index];
        entry.warrant = if is_player_now {
            Warrant::Own
        } else {
            Warrant::Proxy
        };
        entry.faults.push(warning.after_turns(index));
        self.irregular += 1;
    }

    /// Whether a repeat of the turn at `index` comes from its own
    /// player, after someone else gave it.
    pub(super) fn confirmed_by(&self, index: usize, speech: &Speech) -> bool {
        let entry = &self.history.entries[index];
        let is_own = |by| self.players.plays(&self.history, &speech.author, by);
        entry.warrant == Warrant::Proxy && speech.is_firsthand && entry.by.is_some_and(is_own)
    }

    /// The turn that someone else gave for the side whose own player now gives `item`.
    pub(super) fn yielding_to(
        &self,
        item: PostedTurn<'_>,
        spot: Spot,
        speech: &Speech,
    ) -> Option<usize> {
        let (history, written, author) = (&self.history, item.written(), &speech.author);
        let last = history.len().checked_sub(1)?;
        let is_own = |by| self.players.plays(history, author, by);
        let is_for_that_side = |index: usize| match (spot, history.owner_of_piece(written)) {
            (Spot::Differs(place), _) => place == index,
            _ if written.turn().round.is_some() => false,
            _ if history.is_by_same_player(index, written) => true,
            (_, owner) => owner.or(written.turn().by).is_none(),
        };
        let is_newcomer = speech.colour.is_none() && author.is_known();
        let entry = &history.entries[last];
        if item.is_doubtful() || speech.has_played {
            return None;
        }
        if entry.warrant == Warrant::Proxy
            && history.written(last).resigns()
            && speech.colour.is_some()
        {
            return Some(last);
        }
        if is_newcomer && author.differs_from(&entry.author) && !history.accepts(written) {
            // Of two who give a side's first turn, its player is the one who goes on writing.
            let is_busier = self.players.activity(author) > self.players.activity(&entry.author);
            let is_unclaimed = entry
                .by
                .is_some_and(|by| self.players.of(history, by).is_none());
            let is_better = is_unclaimed || (self.players.rests_on(last) && is_busier);
            let stands_alone = speech.scope == Scope::OwnTurn && item.index == 0;
            if is_better && stands_alone && is_for_that_side(last) && !written.resigns() {
                return Some(last);
            }
        }
        let round = history.player_count();
        let unanswered = (0..=last).rev().take(round + 1);
        let proxies: Vec<usize> = unanswered
            .take_while(|&it| history.entries[it].warrant == Warrant::Proxy)
            .collect();
        // Someone who passes on turn after turn for everybody is no onlooker.
        let is_relayed = proxies.len() > round && spot == Spot::New && history.accepts(written);
        let yields = |&index: &usize| {
            history.entries[index].by.is_some_and(is_own) && is_for_that_side(index)
        };
        proxies
            .into_iter()
            .take(round)
            .filter(|_| !is_relayed)
            .rfind(yields)
    }
}
