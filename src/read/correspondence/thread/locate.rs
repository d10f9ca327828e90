//! Where in the history a turn from a message belongs: the first of `RULES` that fits decides.

use super::history::History;
use super::item::PostedTurn;
use super::written::Written;
use crate::game::play::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    /// The turn at this index, given again.
    Repeat(usize),
    /// Something else in the place of the turn at this index.
    Differs(usize),
    New,
}

/// How far a post has walked through the history.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// The index after that of the post's last turn.
    pub next: usize,
    /// The age of the fragment that gave that turn.
    pub age: usize,
}

type Rule = fn(&Case<'_>) -> Option<Spot>;

const RULES: [Rule; 13] = [
    list_renumbered_by_markdown,
    by_its_number,
    where_the_post_has_got_to,
    restatement_from_the_first_turn,
    own_text_that_departs_from_the_history,
    own_turn_given_twice,
    correction_under_a_quote,
    correction_of_a_doubtful_move,
    reply_that_was_read_before,
    quote_of_the_next_turn,
    quote_that_departs_from_the_history,
    quote_of_an_earlier_turn,
    altered_quote,
];

/// Places `items[0]`; the rest are the post's later turns. A turn that no rule places is new.
///
/// With `known_reply`, the post may have been read before, so even its
/// own unnumbered turns can be repeats.
pub(super) fn locate(
    history: &History,
    items: &[PostedTurn<'_>],
    cursor: Option<Cursor>,
    known_reply: bool,
) -> Spot {
    let item = items[0];
    let (is_quoted, runs_on) = (item.fragment.is_quoted(), item.index > 0);
    let next = cursor.map(|cursor| cursor.next);
    let case = Case {
        history,
        items,
        written: item.written(),
        is_quoted,
        runs_on,
        known_reply,
        cursor,
        expected: next.filter(|&it| it < history.len() && (is_quoted || runs_on || known_reply)),
        caught_up: cursor.filter(|cursor| cursor.next == history.len()),
    };
    RULES
        .iter()
        .find_map(|rule| rule(&case))
        .unwrap_or(Spot::New)
}

struct Case<'a> {
    history: &'a History,
    items: &'a [PostedTurn<'a>],
    written: Written<'a>,
    is_quoted: bool,
    /// It follows another turn of the same text.
    runs_on: bool,
    known_reply: bool,
    cursor: Option<Cursor>,
    /// The turn of the history that the post would repeat next.
    expected: Option<usize>,
    /// The cursor, if the post has just given the history's last turn.
    caught_up: Option<Cursor>,
}

impl Case<'_> {
    fn last(&self) -> Option<usize> {
        self.history.len().checked_sub(1)
    }

    fn is_same(&self, index: usize) -> bool {
        self.history.is_same(index, self.written)
    }

    fn is_next(&self) -> bool {
        self.history.accepts(self.written)
    }

    fn could_replace(&self, index: usize) -> bool {
        !self.written.resigns() && self.history.is_by_same_player(index, self.written)
    }

    /// Whether it is by the player who has just moved. After an illegal turn nobody is due.
    fn goes_again(&self) -> bool {
        self.last().is_some_and(|last| self.could_replace(last))
            && (self.history.game().is_none() || !self.is_next())
    }

    fn is_due(&self) -> bool {
        let due = |(game, colour): (&Game, _)| game.player_of(colour) == game.due();
        let labelled = self.history.game().zip(self.written.turn().by);
        labelled.map_or_else(|| self.is_next(), due)
    }

    fn follows_quote_of_last_turn(&self) -> bool {
        self.caught_up.is_some_and(|cursor| cursor.age > 0)
    }

    /// Its number, unless that only counts the lines of a list, as the turn before it has shown.
    fn number(&self) -> Option<u32> {
        let number = self.written.turn().round?;
        let above = self.written.index.checked_sub(1);
        let above = above.and_then(|index| self.written.record.line.turn(index).round);
        let placed = self.cursor.and_then(|it| it.next.checked_sub(1));
        let placed = placed.and_then(|index| self.history.entries.get(index));
        let counts_lines = above.zip(placed).is_some_and(|(above, placed)| {
            above.checked_add(1) == Some(number) && above < placed.round
        });
        (!counts_lines).then_some(number)
    }
}

/// Markdown numbers the lines of a list itself, from 1.
fn list_renumbered_by_markdown(case: &Case<'_>) -> Option<Spot> {
    let number = case.written.turn().round?;
    if case.runs_on {
        return case
            .expected
            .filter(|&next| case.is_same(next))
            .map(Spot::Repeat);
    }
    let is_past_first_round = case.history.game()?.round() > 1;
    if number != 1 || !is_past_first_round || case.history.numbered(1).any(|it| case.is_same(it)) {
        return None;
    }
    let quoted = align(case.history, case.items).map(Spot::Repeat);
    let answers = case.follows_quote_of_last_turn() && case.is_next();
    answers.then_some(Spot::New).or(quoted)
}

fn by_its_number(case: &Case<'_>) -> Option<Spot> {
    let (history, number) = (case.history, case.number()?);
    let same = |&index: &usize| case.is_same(index);
    let mut numbered = history.numbered(number);
    let expected = numbered.find(|&it| case.cursor.is_some_and(|cursor| cursor.next == it));
    // A record counts rounds, where the reply that gave its last turn may have counted turns.
    let counted = || {
        case.last()
            .filter(|last| number as usize == last + 1 && same(last) && !case.is_next())
    };
    let repeated = expected
        .filter(same)
        .or_else(|| history.numbered(number).find(same));
    // A number that was written wrongly once must not swallow the true turn of that number.
    let in_round = |index: usize| match history.counts_turns() && history.len() > 1 {
        true => index + 1 == number as usize,
        false => history.entries[index].round == number,
    };
    let is_rival =
        |&it: &usize| in_round(it) && !history.written(it).resigns() && case.could_replace(it);
    let rival = || history.numbered(number).find(is_rival).map(Spot::Differs);
    Some(
        repeated
            .or_else(counted)
            .map(Spot::Repeat)
            .or_else(rival)
            .unwrap_or(Spot::New),
    )
}

fn where_the_post_has_got_to(case: &Case<'_>) -> Option<Spot> {
    case.expected
        .filter(|&next| case.is_same(next))
        .map(Spot::Repeat)
}

fn restatement_from_the_first_turn(case: &Case<'_>) -> Option<Spot> {
    let (history, item) = (case.history, case.items[0]);
    if history.len() == 0 || (case.runs_on && case.expected.is_some()) {
        return None;
    }
    let matches = |index: usize| {
        let at = item.index + index;
        at < item.fragment.turn_count() && history.is_same(index, item.fragment.written(at))
    };
    let rest_matches = || history.len() > 1 && (1..history.len()).all(matches);
    if matches(0) {
        let is_headed = item.index == 0 && item.fragment.has_header();
        return (is_headed || !case.is_next() || rest_matches()).then_some(Spot::Repeat(0));
    }
    let is_altered =
        item.index == 0 && history.is_by_same_player(0, case.written) && rest_matches();
    is_altered.then_some(Spot::Differs(0))
}

fn own_text_that_departs_from_the_history(case: &Case<'_>) -> Option<Spot> {
    let next = case
        .expected
        .filter(|_| !case.is_quoted && !case.written.resigns())?;
    (case.runs_on || case.could_replace(next)).then_some(Spot::Differs(next))
}

/// In an attachment and in the text, or under a quote of itself.
fn own_turn_given_twice(case: &Case<'_>) -> Option<Spot> {
    let cursor = case.caught_up.filter(|_| !case.is_quoted)?;
    let last = case.last().filter(|&last| case.is_same(last))?;
    let is_again =
        (cursor.age > 0 || !case.runs_on) && (case.goes_again() || case.written.resigns());
    is_again.then_some(Spot::Repeat(last))
}

fn correction_under_a_quote(case: &Case<'_>) -> Option<Spot> {
    let corrects = !case.is_quoted && case.follows_quote_of_last_turn() && case.goes_again();
    case.last().filter(|_| corrects).map(Spot::Differs)
}

/// A move that may have been only talk, or one that was prepared, and then another by its player.
fn correction_of_a_doubtful_move(case: &Case<'_>) -> Option<Spot> {
    let last = case.last().filter(|_| !case.is_quoted && !case.runs_on)?;
    let spot = if case.is_same(last) {
        Spot::Repeat(last)
    } else {
        Spot::Differs(last)
    };
    (case.history.entries[last].was_never_stated() && case.goes_again()).then_some(spot)
}

/// Its turns start with the history's last ones, and cannot be its next.
fn reply_that_was_read_before(case: &Case<'_>) -> Option<Spot> {
    if !case.known_reply || case.is_quoted || case.cursor.is_some() {
        return None;
    }
    let (history, items) = (case.history, case.items);
    let ends_history = |&start: &usize| {
        let mut pairs = (start..history.len()).zip(items);
        pairs.all(|(index, item)| history.is_same(index, item.written()))
    };
    let near = history
        .occurrences(case.written)
        .filter(|it| it + items.len() >= history.len());
    let start = near.filter(ends_history).min()?;
    let is_old = case.written.resigns() || !case.is_next() || (items.len() == 1 && !case.is_due());
    is_old.then_some(Spot::Repeat(start))
}

/// Its own message may be lost.
fn quote_of_the_next_turn(case: &Case<'_>) -> Option<Spot> {
    let is_next =
        case.is_quoted && case.caught_up.is_some() && !case.goes_again() && case.is_next();
    is_next.then_some(Spot::New)
}

fn quote_that_departs_from_the_history(case: &Case<'_>) -> Option<Spot> {
    let next = case.expected.filter(|_| case.is_quoted && case.runs_on)?;
    case.could_replace(next).then_some(Spot::Differs(next))
}

fn quote_of_an_earlier_turn(case: &Case<'_>) -> Option<Spot> {
    align(case.history, case.items).map(Spot::Repeat)
}

/// It matches nothing, but its neighbours show whose place it takes.
fn altered_quote(case: &Case<'_>) -> Option<Spot> {
    let could_replace = |&index: &usize| case.could_replace(index);
    let before_next = || align(case.history, case.items.get(1..)?)?.checked_sub(1);
    let players_last = || {
        let mut latest = (0..case.history.len()).rev().take(8);
        latest
            .find(could_replace)
            .filter(|_| case.goes_again() || !case.is_due())
    };
    let place = || {
        let neighbours = case
            .expected
            .filter(could_replace)
            .or_else(|| before_next().filter(could_replace));
        neighbours.or_else(players_last)
    };
    case.is_quoted.then(place)?.map(Spot::Differs)
}

/// Where the quoted turns at the start of `items` match the history
/// for longest; of equals, the latest.
fn align(history: &History, items: &[PostedTurn<'_>]) -> Option<usize> {
    let quoted = || items.iter().take_while(|item| item.fragment.is_quoted());
    let run = |start: usize| {
        let pairs = (start..history.len()).zip(quoted());
        pairs
            .take_while(|&(index, item)| history.is_same(index, item.written()))
            .count()
    };
    let starts = history.occurrences(quoted().next()?.written());
    starts.max_by_key(|&start| (run(start), start))
}
