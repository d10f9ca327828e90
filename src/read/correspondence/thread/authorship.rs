//! Whether a new turn is played: a message speaks for its author.

use super::entry::Warrant;
use super::item::PostedTurn;
use super::locate::{Cursor, Spot};
use super::merge::Trust;
use super::merge::{Merger, Settled};
use super::speech::{LOOKAHEAD, PostState, Scope, Speech};
use crate::ccn::diagnostic::wording::thread::{Stranger, ThreadFault, Withheld};
use crate::game::board::Colour;

impl Merger<'_> {
    /// Tries a turn as the next, and takes it back if it is not its sender's to play.
    pub(super) fn new_turn(
        &mut self,
        items: &[PostedTurn<'_>],
        progress: &mut PostState,
    ) -> Option<usize> {
        let (item, speech) = (items[0], &mut progress.speech);
        let (written, index) = (item.written(), self.sheet.history.len());
        let history = &self.sheet.history;
        let (was_legal, owner) = (history.game().is_some(), history.owner_of_piece(written));
        // A quote by nobody in particular may gather several messages, as the turn after it shows.
        let mut newer = items
            .iter()
            .take(LOOKAHEAD)
            .filter(|it| it.fragment.age < item.fragment.age);
        let is_relied_on = !speech.author.is_known()
            && !speech.follows_closely
            && newer
                .next()
                .is_some_and(|next| !history.accepts(next.written()));
        self.sheet.push(item, speech);
        let history = &self.sheet.history;
        let is_legal = history.game().is_some() || !was_legal;
        let due = history.entries[index].by;
        let is_own_try = self.is_own(due, speech) && !speech.has_played;
        let by = match written.turn().by {
            None if !is_legal && !is_own_try => owner.or(due),
            _ => due,
        };
        let objection =
            by.and_then(|by| self.sheet.players.objection(history, speech.sender(), by));
        let is_own = objection.is_none() && (speech.colour.is_none() || self.is_own(by, speech));
        let follows_own = speech.scope == Scope::OwnTurn && speech.has_spoken && !is_relied_on;
        let why = match speech.scope {
            _ if item.is_doubtful() && !is_legal => Some(Withheld::RunsIntoSentence),
            _ if follows_own && !is_legal && (speech.has_played || !is_own) => {
                Some(Withheld::FollowsOwnTurn)
            }
            _ if follows_own && !is_own && !self.trusts_all() => Some(Withheld::FollowsOwnTurn),
            Scope::OwnTurn if objection.is_some() && !is_legal && !speech.is_quoted() => {
                Some(Withheld::Aside)
            }
            _ if self.is_unvouched(by, speech) => Some(Withheld::NoSender),
            _ => None,
        };
        if let Some(why) = why {
            self.sheet.history.pop();
            let stops = matches!(why, Withheld::FollowsOwnTurn | Withheld::NoSender);
            speech.stopped = stops.then_some(index + 1);
            self.sheet.is_waiting |= matches!(why, Withheld::NoSender);
            self.sheet.hold_back(written, why, is_legal);
            return None;
        }
        self.sheet.is_waiting = false;
        if is_own && speech.scope != Scope::Whole {
            (speech.colour, speech.has_spoken, speech.has_played) = (by, true, true);
        }
        let is_only_word = item.fragment.turn_count() == 1 && !speech.is_quoted();
        let is_carried = speech.scope != Scope::OwnTurn && !is_only_word;
        let answers_for_it = speech.follows_closely && speech.scope != Scope::Whole || !is_carried;
        match objection
            .zip(by)
            .filter(|_| answers_for_it && index + speech.start > 0)
        {
            Some((why, colour)) => self.sheet.warn_of_proxy(colour, why, speech.sender()),
            None if is_carried => self.sheet.history.entries[index].warrant = Warrant::Carried,
            None => {}
        }
        if let Some((colour, name)) =
            by.and_then(|by| Some((by, self.expected_sender(by, speech)?)))
            && self.sheet.history.entries[index].warrant == Warrant::Own
        {
            self.sheet
                .warn_of_proxy(colour, Stranger::PlayedBy(name), speech.sender());
            // Names differ for many reasons, so only the end of a game is held back for it.
            if !written.resigns() {
                self.sheet.history.entries[index].warrant = Warrant::Own;
            }
        }
        if !self.sheet.check_for_gap(item) {
            return None;
        }
        self.sheet.history.follow_conditions();
        Some(index)
    }

    /// Whether a text that has just added its first turn gives another move in its place.
    pub(super) fn is_second_move(&self, item: PostedTurn<'_>, spot: Spot, speech: &Speech) -> bool {
        let (history, written, first) = (&self.sheet.history, item.written(), speech.start);
        let is_unnumbered = spot == Spot::New && written.turn().round.is_none();
        history.len() == first + 1
            && (speech.scope == Scope::OwnTurn || self.settled.is_some())
            && (is_unnumbered || spot == Spot::Differs(first))
            && !(speech.is_quoted() || item.is_doubtful() || written.resigns())
            && history.is_by_same_player(first, written)
            && !history.accepts(written)
            && history.accepts_at(first, written)
    }

    /// A plain move wins over one that may be talk. Between two plain ones, the first is in doubt.
    pub(super) fn second_move(
        &mut self,
        items: &[PostedTurn<'_>],
        progress: &mut PostState,
    ) -> Option<usize> {
        let (first, written) = (progress.speech.start, items[0].written());
        let history = &mut self.sheet.history;
        if !history.entries[first].is_doubtful() {
            history.entries[first].rivals.push(written.given());
            self.sheet.hold_back(written, Withheld::OneOfTwo, false);
            return None;
        }
        let (turn, why) = (history.written(first).given(), Withheld::RunsIntoSentence);
        self.sheet.take_back_from(first);
        self.sheet.report(ThreadFault::HeldBack { turn, why });
        (progress.speech.has_spoken, progress.speech.has_played) = (false, false);
        self.new_turn(items, progress)
    }

    /// The name that the record has for `colour`, if a reply's sender is new to it and has another.
    fn expected_sender(&self, colour: Colour, speech: &Speech) -> Option<String> {
        let history = &self.sheet.history;
        let name = history.record.tags.name_of(colour)?;
        let is_new = self.settled.is_some()
            && speech.is_firsthand
            && self.sheet.players.of(history, colour).is_none();
        // A nickname or an address mostly starts as some word of the name does.
        let initials = |text: &str| -> Vec<String> {
            let words = text
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty());
            words
                .map(|word| word.to_lowercase().chars().take(2).collect())
                .collect()
        };
        let user = speech
            .author
            .id
            .as_deref()
            .and_then(|id| id.split('@').next());
        let mut theirs = speech
            .author
            .display_name()
            .into_iter()
            .chain(user)
            .flat_map(initials);
        (is_new && !theirs.any(|it| initials(name).contains(&it))).then(|| name.to_owned())
    }

    /// Whether the turn just tried is one that a reply may not add on its own word.
    fn is_unvouched(&self, by: Option<Colour>, speech: &Speech) -> bool {
        let Some(Settled {
            turns,
            trust: Trust::Certain,
        }) = self.settled
        else {
            return false;
        };
        let (history, players) = (&self.sheet.history, &self.sheet.players);
        let is_by = |index: Option<usize>| {
            let pair = index
                .and_then(|index| history.entries.get(index)?.by)
                .zip(by);
            pair.is_some_and(|(one, other)| history.one_player(one, other))
        };
        let tried = history.len() - 1;
        let is_only_one_left = is_by(tried.checked_sub(1)) && !history.written(tried).resigns();
        let is_vouched = by.is_some_and(|by| {
            let is_open =
                players.of(history, by).is_none() && history.record.tags.name_of(by).is_none();
            let is_plausible = is_open && speech.scope == Scope::OwnTurn;
            speech.is_firsthand && (players.plays(history, &speech.author, by) || is_plausible)
        });
        let is_last_mover = is_by(turns.checked_sub(1)) && !is_only_one_left;
        !is_vouched && is_last_mover
            || self.sheet.is_waiting && (!is_vouched || history.game().is_none())
    }

    /// Takes back what a restatement adds after its author's last turn.
    pub(super) fn end_at_own_turn(&mut self, progress: &mut PostState) {
        let (history, speech) = (&self.sheet.history, &progress.speech);
        let is_authors = |&index: &usize| self.is_own(history.entries[index].by, speech);
        let turns = if speech.has_spoken && speech.author.is_known() {
            history.len()
        } else {
            0
        };
        let Some(own) = (0..turns).rev().find(is_authors) else {
            return;
        };
        let is_written = |&index: &usize| history.entries[index].warrant != Warrant::Prepared;
        let beyond = (speech.start.max(own + 1)..history.len()).find(is_written);
        if let Some(index) = beyond {
            self.sheet.hold_back_from(index, Withheld::FollowsOwnTurn);
            progress.speech.stopped = Some(index + 1);
            progress.cursor = progress.cursor.map(|it| Cursor { next: index, ..it });
        }
    }

    /// Whoever adds turns for just one player, not known to be someone else, is that player.
    pub(super) fn end_speech(&mut self, speech: &Speech) {
        let history = &self.sheet.history;
        let added = history.entries.iter().enumerate().skip(speech.start);
        let mut added = added.filter(|it| it.1.warrant != Warrant::Prepared);
        let is_alike = |first: Option<Colour>, other: Option<Colour>| {
            let pair = first.zip(other).filter(|_| speech.scope == Scope::OwnTurn);
            pair.is_some_and(|(one, other)| history.one_player(one, other))
        };
        if let Some((index, entry)) = added.next()
            && added.all(|other| is_alike(entry.by, other.1.by))
            && entry.warrant != Warrant::Proxy
        {
            self.sheet.players.learn(history, index, speech.sender());
            self.sheet.history.entries[index].warrant = Warrant::Own;
        }
    }

    pub(super) fn is_own(&self, by: Option<Colour>, speech: &Speech) -> bool {
        let pair = by.zip(speech.colour);
        pair.is_some_and(|(by, own)| self.sheet.history.one_player(by, own))
    }

    pub(super) fn trusts_all(&self) -> bool {
        self.settled.is_some_and(|it| it.trust == Trust::All)
    }
}
