//! Where in the history a turn from a message belongs.

use super::fragments::Fragment;
use super::history::{History, Written};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    /// The turn at this index, given again.
    Repeat(usize),
    /// Something else in the place of the turn at this index.
    Differs(usize),
    New,
}

/// One turn of a post.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub fragment: &'a Fragment<'a>,
    pub index: usize,
}

impl<'a> Item<'a> {
    pub(super) fn written(self) -> Written<'a> {
        Written {
            record: &self.fragment.record,
            index: self.index,
        }
    }

    pub(super) fn is_last(self) -> bool {
        self.index + 1 == self.fragment.record.line.len()
    }
}

/// How far a post has walked through the history.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// The index after that of the post's last turn.
    pub next: usize,
    /// The age of the fragment that gave that turn.
    pub age: usize,
}

/// Places `items[0]`; the rest are the post's later turns.
///
/// With `known_reply`, the post may have been read before, so even its own unnumbered turns can be repeats.
pub(super) fn locate(
    history: &History,
    items: &[Item<'_>],
    cursor: Option<Cursor>,
    known_reply: bool,
) -> Spot {
    let (item, len) = (items[0], history.len());
    let (written, quoted, runs_on) = (item.written(), item.fragment.is_quoted(), item.index > 0);
    if let Some(number) = written.turn().round {
        return by_number(history, written, number, cursor);
    }
    let expected = cursor
        .map(|cursor| cursor.next)
        .filter(|&next| next < len && (quoted || runs_on || known_reply));
    if let Some(next) = expected.filter(|&next| history.is_same(next, written)) {
        return Spot::Repeat(next);
    }
    if let Some(spot) = restatement(history, item).filter(|_| !runs_on || expected.is_none()) {
        return spot;
    }
    let caught_up = cursor.is_some_and(|cursor| cursor.next == len);
    let replaces = |index: usize| !written.resigns() && history.is_by_same_player(index, written);
    let last = len.checked_sub(1);
    // After an illegal turn nobody is due, but its player may put it right.
    let goes_again =
        last.is_some_and(replaces) && (history.game().is_none() || !history.accepts(written));
    if !quoted {
        // A message may give its move twice: in an attachment and in its text.
        let given_twice = caught_up && !runs_on && cursor.is_some_and(|cursor| cursor.age == 0);
        let quotes_last = caught_up && cursor.is_some_and(|cursor| cursor.age > 0);
        return match (expected, last) {
            (Some(next), _) if (runs_on || replaces(next)) && !written.resigns() => {
                Spot::Differs(next)
            }
            (_, Some(last))
                if (given_twice || quotes_last)
                    && history.is_same(last, written)
                    && (goes_again || written.resigns()) =>
            {
                Spot::Repeat(last)
            }
            (_, Some(last)) if quotes_last && goes_again => Spot::Differs(last),
            _ if known_reply
                && cursor.is_none()
                && let Some(start) = tail(history, items) =>
            {
                Spot::Repeat(start)
            }
            _ => Spot::New,
        };
    }
    if caught_up && !goes_again && history.accepts(written) {
        return Spot::New;
    }
    if let Some(next) = expected.filter(|&next| runs_on && replaces(next)) {
        return Spot::Differs(next);
    }
    if let Some(start) = align(history, items) {
        return Spot::Repeat(start);
    }
    // It matches nothing. It is an altered turn if its neighbours show whose place it takes, and else one whose mail was lost.
    let before_next = || {
        align(
            history,
            items
                .get(1..)
                .filter(|rest| rest.first().is_some_and(|it| it.fragment.is_quoted()))?,
        )?
        .checked_sub(1)
    };
    let players_last = || {
        (len.saturating_sub(8)..len)
            .rev()
            .find(|&index| replaces(index))
            .filter(|_| goes_again || !is_due(history, written))
    };
    let place = expected
        .filter(|&next| replaces(next))
        .or_else(|| before_next().filter(|&index| replaces(index)))
        .or_else(players_last);
    place.map_or(Spot::New, Spot::Differs)
}

fn is_due(history: &History, written: Written<'_>) -> bool {
    let due = |(game, colour): (&crate::game::Game, _)| game.player_of(colour) == game.due();
    history
        .game()
        .zip(written.turn().by)
        .map_or_else(|| history.accepts(written), due)
}

fn by_number(history: &History, written: Written<'_>, number: u32, cursor: Option<Cursor>) -> Spot {
    let same = |&index: &usize| history.is_same(index, written);
    let expected = history
        .numbered(number)
        .filter(|&index| cursor.is_some_and(|cursor| cursor.next == index))
        .find(same);
    // A number that was written wrongly once must not swallow the true turn of that number.
    let in_round = |&index: &usize| {
        if history.counts_turns() && history.len() > 1 {
            index + 1 == number as usize
        } else {
            history.entries[index].round == number
        }
    };
    let rival = |&index: &usize| {
        !written.resigns()
            && !history.written(index).resigns()
            && history.is_by_same_player(index, written)
    };
    // A record counts rounds, where the reply that gave its last turn may have counted turns.
    let counted = || {
        history
            .len()
            .checked_sub(1)
            .filter(|last| number as usize == last + 1 && same(last) && !history.accepts(written))
    };
    match expected
        .or_else(|| history.numbered(number).find(same))
        .or_else(counted)
    {
        Some(index) => Spot::Repeat(index),
        None => history
            .numbered(number)
            .filter(in_round)
            .find(rival)
            .map_or(Spot::New, Spot::Differs),
    }
}

/// Where an unnumbered turn starts the game over from its first turn.
fn restatement(history: &History, item: Item<'_>) -> Option<Spot> {
    let (written, turns) = (item.written(), item.fragment.record.line.len() - item.index);
    let matches = |index: usize| {
        index < turns
            && history.is_same(
                index,
                Written {
                    index: item.index + index,
                    ..written
                },
            )
    };
    let headed = item.index == 0 && item.fragment.has_header();
    let rest_matches = || history.len() > 1 && (1..history.len()).all(matches);
    match history.len() {
        0 => None,
        _ if matches(0) => {
            (headed || !history.accepts(written) || rest_matches()).then_some(Spot::Repeat(0))
        }
        _ => (item.index == 0 && history.is_by_same_player(0, written) && rest_matches())
            .then_some(Spot::Differs(0)),
    }
}

/// Where the quoted turns at the start of `items` match the history for longest; of equals, the latest.
fn align(history: &History, items: &[Item<'_>]) -> Option<usize> {
    let run = |start: usize| {
        let pairs =
            (start..history.len()).zip(items.iter().take_while(|item| item.fragment.is_quoted()));
        pairs
            .take_while(|&(index, item)| history.is_same(index, item.written()))
            .count()
    };
    history
        .occurrences(items.first()?.written())
        .max_by_key(|&start| (run(start), start))
}

/// Where `items` stand, if they are the history's last turns and cannot be its next.
fn tail(history: &History, items: &[Item<'_>]) -> Option<usize> {
    let start = history.len().checked_sub(items.len())?;
    let same = (start..)
        .zip(items)
        .all(|(index, item)| history.is_same(index, item.written()));
    (same
        && (items[0].written().resigns()
            || !history.accepts(items[0].written())
            || items.len() == 1 && !is_due(history, items[0].written())))
    .then_some(start)
}
