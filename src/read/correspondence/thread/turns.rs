//! Takes a post's turns one by one: repeats, corrections, and those that may be new.

use super::entry::Warrant;
use super::fragments::Fragment;
use super::item::PostedTurn;
use super::locate::{Cursor, Spot, locate};
use super::merge::Merger;
use super::speech::{LOOKAHEAD, PostState, Scope, Speech};
use crate::ccn::diagnostic::wording::thread::{ThreadFault, Withheld};
use std::sync::Arc;

impl Merger<'_> {
    /// Reads a fragment's turns, which `items` start with. The rest are the post's later turns.
    pub(super) fn turns(
        &mut self,
        fragment: &Fragment<'_>,
        items: &[PostedTurn<'_>],
        progress: &mut PostState,
    ) {
        let (sheet, speech) = (&self.sheet, &mut progress.speech);
        speech.colour = speech
            .colour
            .or(sheet.players.colour_of(&sheet.history, speech.sender()));
        if sheet.history.len() == 0 && fragment.has_turns() {
            let is_first = sheet.log.messages == 0 || speech.colour.is_none();
            let scope = if is_first {
                Scope::Whole
            } else {
                Scope::Restatement
            };
            speech.scope = if speech.scope == Scope::Whole {
                Scope::Whole
            } else {
                scope
            };
        }
        self.conditional_lines(fragment, 0, progress);
        for index in 0..fragment.turn_count() {
            match progress.speech.stopped {
                _ if self.sheet.abandoned => break,
                Some(place) => {
                    self.sheet.remember_unplayed(items[index].written(), place);
                    progress.speech.stopped = Some(place + 1);
                }
                None => self.turn(&items[index..], progress),
            }
            progress.speech.turns_read += 1;
            self.conditional_lines(fragment, index + 1, progress);
        }
        if progress.speech.scope == Scope::Restatement && !self.trusts_all() {
            self.end_at_own_turn(progress);
        }
    }

    fn turn(&mut self, items: &[PostedTurn<'_>], progress: &mut PostState) {
        let (item, history) = (items[0], &self.sheet.history);
        let (written, quoted) = (item.written(), item.fragment.is_quoted());
        if let Some(cursor) = &mut progress.cursor {
            // A prepared answer need not be written out before the next turn.
            let is_prepared = history
                .entries
                .get(cursor.next)
                .is_some_and(|it| it.warrant == Warrant::Prepared);
            let is_skipped = is_prepared
                && !history.is_same(cursor.next, written)
                && !history.is_by_same_player(cursor.next, written);
            cursor.next += usize::from(is_skipped);
        }
        let spot = locate(history, items, progress.cursor, self.settled.is_some());
        let by_author = self.repeat_of_last(item, &progress.speech);
        let by_author = by_author.or_else(|| self.correction_in_chat(item, spot, &progress.speech));
        let spot = by_author.unwrap_or(spot);
        let is_from_earlier_game = || {
            let earlier = self.earlier.last();
            earlier.is_some_and(|it| it.history.occurrences(written).next().is_some())
        };
        let placed = match spot {
            Spot::Repeat(index) if self.sheet.confirmed_by(index, &progress.speech) => {
                self.take_place_of(index, items, progress)
            }
            Spot::Repeat(index) => {
                self.note_repeat(index, item, progress);
                Some(index)
            }
            _ if quoted && !progress.began_game && is_from_earlier_game() => {
                return progress.cursor = None;
            }
            _ if quoted && self.is_quoted_talk(items, spot) => {
                progress.speech.stopped = Some(history.len() + 1);
                None
            }
            _ if let Some(index) = self.sheet.yielding_to(item, spot, &progress.speech)
                && self.settled.is_none_or(|settled| index >= settled.turns) =>
            {
                self.take_place_of(index, items, progress)
            }
            _ if self.is_second_move(item, spot, &progress.speech) => {
                self.second_move(items, progress)
            }
            // It follows a turn that was held back, so it corrects nothing.
            Spot::Differs(index) if self.sheet.is_waiting && index + 1 == history.len() => None,
            Spot::Differs(index) => self.differing(index, item, progress),
            Spot::New if let Some(stale) = progress.stale.filter(|it| it + 1 == history.len()) => {
                return self.sheet.give_up(ThreadFault::AnswersReplaced {
                    slot: history.slot(stale),
                    counts: history.written(stale).site(),
                    answer: written.site(),
                });
            }
            Spot::New => self.new_turn(items, progress),
        };
        if let Some(index) = placed {
            let (next, age) = (index + 1, item.fragment.age);
            progress.cursor = Some(Cursor { next, age });
        }
    }

    /// An unnumbered turn that cannot be the next, and that its writer may well give again.
    fn repeat_of_last(&self, item: PostedTurn<'_>, speech: &Speech) -> Option<Spot> {
        let (history, written) = (&self.sheet.history, item.written());
        let last = history.len().checked_sub(1)?;
        let entry = &history.entries[last];
        let is_echo = entry.warrant == Warrant::Prepared
            || speech.follows_closely
            || speech.author.differs_from(&entry.author);
        let is_plain = !item.fragment.is_quoted() && written.turn().round.is_none();
        (is_plain && is_echo && history.is_same(last, written) && !history.accepts(written))
            .then_some(Spot::Repeat(last))
    }

    /// No message of a chat is lost, so a second move before any answer replaces the first.
    fn correction_in_chat(
        &self,
        item: PostedTurn<'_>,
        spot: Spot,
        speech: &Speech,
    ) -> Option<Spot> {
        let (history, written) = (&self.sheet.history, item.written());
        let last = history.len().checked_sub(1)?;
        let is_bare = item.fragment.turn_count() == 1 && written.turn().round.is_none();
        let could_correct = spot == Spot::New && speech.is_in_chat && speech.is_firsthand;
        let goes_again = || {
            history.entries[last].author.is(&speech.author)
                && history.is_by_same_player(last, written)
                && (history.game().is_none() || !history.accepts(written))
        };
        (could_correct && is_bare && !speech.has_played && !written.resigns() && goes_again())
            .then_some(Spot::Differs(last))
    }

    fn note_repeat(&self, index: usize, item: PostedTurn<'_>, progress: &mut PostState) {
        progress.stale = progress.stale.filter(|&stale| stale != index);
        let (history, speech) = (&self.sheet.history, &mut progress.speech);
        let by = history.entries[index].by;
        let is_last_turn = index + 1 == history.len();
        if speech.turns_read == 0 {
            let is_bare = item.written().turn().round.is_none() && !speech.is_quoted();
            if is_last_turn && is_bare && self.settled.is_some() && !speech.author.is_known() {
                // The same reply, read again.
                (speech.colour, speech.scope) = (by, Scope::OwnTurn);
            } else if speech.scope == Scope::OwnTurn && (index == 0 || !speech.follows_closely) {
                let goes_back = index == 0 || !is_last_turn || !self.is_own(by, speech);
                speech.scope = if goes_back {
                    Scope::Restatement
                } else {
                    Scope::OwnTurn
                };
            }
        }
        speech.has_spoken |= self.is_own(by, speech);
    }

    /// Whether a quoted turn that is not the game's was never played.
    fn is_quoted_talk(&self, items: &[PostedTurn<'_>], spot: Spot) -> bool {
        let (item, history) = (items[0], &self.sheet.history);
        let place = self.sheet.unplayed.get(&item.written().spell());
        let is_next = spot == Spot::New && history.accepts(item.written());
        // A reply's record does not show what earlier messages guessed or took back.
        let is_put_right = |index| {
            let later = items.iter().take(LOOKAHEAD);
            let mut newer = later.filter(|it| it.fragment.age < item.fragment.age);
            self.settled.is_some() && newer.any(|it| history.is_same(index, it.written()))
        };
        place.is_some_and(|&place| !is_next || place == history.len())
            || matches!(spot, Spot::Differs(index) if is_put_right(index))
    }

    /// Plays a side's own turn in place of what someone else gave for it.
    fn take_place_of(
        &mut self,
        index: usize,
        items: &[PostedTurn<'_>],
        progress: &mut PostState,
    ) -> Option<usize> {
        let history = &self.sheet.history;
        let (entry, played) = (&history.entries[index], items[0].written());
        let warning = ThreadFault::Yielded {
            slot: history.slot(index),
            sender: entry.author.shown().unwrap_or("someone").to_owned(),
            suggested: history.written(index).given(),
            played: played.given(),
        };
        if history.is_same(index, played) {
            // It stands, with its warning, and is now its own player's too.
            let entry = &mut self.sheet.history.entries[index];
            (entry.warrant, entry.author) = (Warrant::Own, Arc::clone(&progress.speech.author));
            progress.speech.has_spoken = true;
            return Some(index);
        }
        self.sheet.take_back_from(index);
        self.sheet.report(warning);
        progress.speech.start = progress.speech.start.min(index);
        self.new_turn(items, progress)
    }

    /// Something else in the place of the turn at `index`: a correction, talk, or altered history.
    fn differing(
        &mut self,
        index: usize,
        item: PostedTurn<'_>,
        progress: &mut PostState,
    ) -> Option<usize> {
        let (sheet, speech) = (&self.sheet, &progress.speech);
        let (history, written) = (&sheet.history, item.written());
        let entry = &history.entries[index];
        if (speech.is_quoted() || !item.is_last()) && entry.superseded.contains(&written.spell()) {
            progress.stale = Some(index);
            return Some(index);
        }
        let objection = entry
            .by
            .and_then(|by| sheet.players.objection(history, &speech.author, by));
        let is_onlooker =
            objection.is_some() && sheet.players.colour_of(history, &speech.author).is_none();
        let is_talk = speech.scope == Scope::OwnTurn && (speech.has_played || is_onlooker);
        if is_talk || item.is_doubtful() {
            let why = if item.is_doubtful() {
                Withheld::RunsIntoSentence
            } else {
                Withheld::Aside
            };
            self.sheet.hold_back(written, why, false);
            return None;
        }
        if objection.is_none() && self.may_replace(index, item, progress) {
            self.sheet.replace(index, item, &progress.speech);
            (progress.speech.has_spoken, progress.speech.has_played) = (true, true);
            progress.speech.start = progress.speech.start.min(index);
            return Some(index);
        }
        let is_correction =
            self.settled.is_some_and(|it| it.turns == index + 1) && !speech.is_quoted();
        self.sheet
            .give_up(history.difference(index, written, is_correction));
        None
    }

    /// A player may replace their own last move until someone has answered it.
    fn may_replace(&self, index: usize, item: PostedTurn<'_>, progress: &PostState) -> bool {
        let history = &self.sheet.history;
        let entry = &history.entries[index];
        // In a quote, the old move must stand in the quote within it.
        // Otherwise it has been altered.
        let follows_old = |it: Cursor| it.next == history.len() && it.age > item.fragment.age;
        let is_own = |by| {
            self.sheet
                .players
                .plays(history, &progress.speech.author, by)
        };
        index + 1 == history.len()
            && entry.warrant != Warrant::Prepared
            && self.settled.is_none_or(|settled| index >= settled.turns)
            && item.is_last()
            && (!item.fragment.is_quoted() || progress.cursor.is_some_and(follows_old))
            && (entry.by.is_some_and(is_own) || !progress.speech.author.differs_from(&entry.author))
    }
}
