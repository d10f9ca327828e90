//! Matches a turn from a message against the history: is it a repeat, a different version, or new?
//!
//! The first of `RULES` that gives an answer decides.

use super::history::History;
use super::history_entry::TurnSource;
use super::posted_turn::PostedTurn;
use super::written_turn::WrittenTurn;
use crate::game::play::Game;

/// How a posted turn relates to the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnMatch {
    /// It repeats the turn at this index.
    Repeat(usize),
    /// It is a different version of the turn at this index.
    Differs(usize),
    New,
}

/// The point in the history that a post's turns have reached so far.
#[derive(Clone, Copy)]
pub(super) struct HistoryCursor {
    /// The index after that of the post's latest turn.
    pub next: usize,
    /// The age of the fragment that gave that turn.
    pub age: usize,
}

type MatchRule = fn(&MatchContext<'_>) -> Option<TurnMatch>;

const RULES: [MatchRule; 13] = [
    list_renumbered_by_markdown,
    by_its_number,
    continued_repeat,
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

/// Matches `remaining[0]`; the rest are the post's later turns. A turn that no rule matches is new.
///
/// `may_be_reread` says that the post may have been merged before, so that even its unquoted,
/// unnumbered turns can be repeats.
pub(super) fn match_turn(
    history: &History,
    remaining: &[PostedTurn<'_>],
    cursor: Option<HistoryCursor>,
    may_be_reread: bool,
) -> TurnMatch {
    let posted = remaining[0];
    let is_quoted = posted.fragment.is_quoted();
    let follows_turn = posted.index > 0;
    let next = cursor.map(|cursor| cursor.next);
    let may_repeat = is_quoted || follows_turn || may_be_reread;
    let context = MatchContext {
        history,
        remaining,
        written: posted.written(),
        is_quoted,
        follows_turn,
        may_be_reread,
        cursor,
        expected: next.filter(|&next| next < history.len() && may_repeat),
        cursor_at_end: cursor.filter(|cursor| cursor.next == history.len()),
    };
    let matched = RULES.iter().find_map(|rule| rule(&context));
    matched.unwrap_or(TurnMatch::New)
}

/// What the rules know about the turn that is being matched.
struct MatchContext<'a> {
    history: &'a History,
    remaining: &'a [PostedTurn<'a>],
    written: WrittenTurn<'a>,
    is_quoted: bool,
    /// Whether the turn follows another in the same fragment.
    follows_turn: bool,
    may_be_reread: bool,
    cursor: Option<HistoryCursor>,
    /// The index of the turn that the post would repeat next, if this turn can be such a repeat.
    expected: Option<usize>,
    /// The cursor, if the post has just given the history's last turn.
    cursor_at_end: Option<HistoryCursor>,
}

impl MatchContext<'_> {
    fn last(&self) -> Option<usize> {
        self.history.len().checked_sub(1)
    }

    fn is_same(&self, index: usize) -> bool {
        self.history.is_same(index, self.written)
    }

    /// Whether the turn is legal as the next one. Always true after an illegal turn.
    fn is_legal_next(&self) -> bool {
        self.history.accepts(self.written)
    }

    fn could_replace(&self, index: usize) -> bool {
        !self.written.resigns() && self.history.is_by_same_player(index, self.written)
    }

    /// Whether the turn is by the player who has just moved, and is not a legal next turn. After an
    /// illegal turn, only the player is compared.
    fn is_extra_move_by_last_mover(&self) -> bool {
        self.last().is_some_and(|last| self.could_replace(last))
            && (self.history.game().is_none() || !self.is_legal_next())
    }

    /// Whether the turn's label names the player to move. With no label, whether it is legal next.
    fn is_by_player_to_move(&self) -> bool {
        let due = |(game, colour): (&Game, _)| game.player_of(colour) == game.due();
        let labelled = self.history.game().zip(self.written.turn().by);
        labelled.map_or_else(|| self.is_legal_next(), due)
    }

    fn follows_quote_of_last_turn(&self) -> bool {
        self.cursor_at_end.is_some_and(|cursor| cursor.age > 0)
    }

    /// The turn's number, unless it is only a line number in a list. That is so if it is one more
    /// than the number above, and the turn above was matched to a later round than its number.
    fn number(&self) -> Option<u32> {
        let number = self.written.turn().round?;
        let above = self.written.index.checked_sub(1);
        let above = above.and_then(|index| self.written.record.line.turn(index).round);
        let previous = self.cursor.and_then(|cursor| cursor.next.checked_sub(1));
        let previous = previous.and_then(|index| self.history.entries.get(index));
        let counts_lines = above.zip(previous).is_some_and(|(above, previous)| {
            above.checked_add(1) == Some(number) && above < previous.round
        });
        (!counts_lines).then_some(number)
    }
}

/// Markdown renumbers a list from 1, so a number is ignored if the turn continues a repeat, or if
/// it is a `1.` after round 1 that matches no turn of that round.
fn list_renumbered_by_markdown(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let number = context.written.turn().round?;
    if context.follows_turn {
        return continued_repeat(context);
    }
    let history = context.history;
    let is_past_first_round = history.game()?.round() > 1;
    let repeats_first_round = || history.numbered(1).any(|index| context.is_same(index));
    if number != 1 || !is_past_first_round || repeats_first_round() {
        return None;
    }
    let quoted = quote_of_an_earlier_turn(context);
    let answers = context.follows_quote_of_last_turn() && context.is_legal_next();
    answers.then_some(TurnMatch::New).or(quoted)
}

/// A numbered turn repeats the same move with that number, or else differs from its player's turn
/// with that number, or else is new.
fn by_its_number(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let number = context.number()?;
    let same = |&index: &usize| context.is_same(index);
    let next = context.cursor.map(|cursor| cursor.next);
    let expected = history.numbered(number).find(|&index| next == Some(index));
    // A record numbers rounds, but the reply that gave its last turn may have numbered turns.
    let is_numbered_by_turn =
        |last: &usize| number as usize == last + 1 && same(last) && !context.is_legal_next();
    let repeated = expected
        .filter(same)
        .or_else(|| history.numbered(number).find(same))
        .or_else(|| context.last().filter(is_numbered_by_turn));
    if let Some(index) = repeated {
        return Some(TurnMatch::Repeat(index));
    }
    // An earlier turn that was given this number by mistake is not a version of this turn, so
    // compare with the true round.
    let in_round = |index: usize| match history.is_numbered_by_turn() && history.len() > 1 {
        true => index + 1 == number as usize,
        false => history.entries[index].round == number,
    };
    let is_other_version = |&index: &usize| {
        in_round(index) && !history.written(index).resigns() && context.could_replace(index)
    };
    let other_version = history.numbered(number).find(is_other_version);
    Some(other_version.map_or(TurnMatch::New, TurnMatch::Differs))
}

/// A post that is repeating the history goes on with the next turn of it.
fn continued_repeat(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let next = context.expected?;
    context.is_same(next).then_some(TurnMatch::Repeat(next))
}

/// The game's first move starts a restatement if it stands under tags, cannot be the next turn, or
/// is followed by the rest of the history. Another move that is so followed alters the first.
fn restatement_from_the_first_turn(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let posted = context.remaining[0];
    if history.len() == 0 || (context.follows_turn && context.expected.is_some()) {
        return None;
    }
    let matches = |index: usize| {
        let at = posted.index + index;
        at < posted.fragment.turn_count() && history.is_same(index, posted.fragment.written(at))
    };
    let rest_matches = || history.len() > 1 && (1..history.len()).all(matches);
    if matches(0) {
        let is_headed = posted.index == 0 && posted.fragment.has_header();
        return (is_headed || !context.is_legal_next() || rest_matches())
            .then_some(TurnMatch::Repeat(0));
    }
    let is_altered =
        posted.index == 0 && history.is_by_same_player(0, context.written) && rest_matches();
    is_altered.then_some(TurnMatch::Differs(0))
}

/// Unquoted text that was repeating the history gives another move than the expected one.
fn own_text_that_departs_from_the_history(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let next = context.expected?;
    let is_own_move = !context.is_quoted && !context.written.resigns();
    let departs = is_own_move && (context.follows_turn || context.could_replace(next));
    departs.then_some(TurnMatch::Differs(next))
}

/// A post gives the last turn twice: in an attachment and in the body, or below a quote of it.
fn own_turn_given_twice(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let cursor = context.cursor_at_end.filter(|_| !context.is_quoted)?;
    let last = context.last().filter(|&last| context.is_same(last))?;
    let is_again = (cursor.age > 0 || !context.follows_turn)
        && (context.is_extra_move_by_last_mover() || context.written.resigns());
    is_again.then_some(TurnMatch::Repeat(last))
}

/// Below a quote of the last turn, another move by the same player corrects it.
fn correction_under_a_quote(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let corrects = !context.is_quoted
        && context.follows_quote_of_last_turn()
        && context.is_extra_move_by_last_mover();
    context.last().filter(|_| corrects).map(TurnMatch::Differs)
}

/// The last turn may have been only talk, or came from a conditional line. A further move by its
/// player confirms or corrects it.
fn correction_of_a_doubtful_move(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let last = context.last()?;
    let entry = &context.history.entries[last];
    let revisits = !context.is_quoted
        && !context.follows_turn
        && (entry.is_doubtful() || entry.source == TurnSource::ConditionalLine)
        && context.is_extra_move_by_last_mover();
    revisits.then(|| match context.is_same(last) {
        true => TurnMatch::Repeat(last),
        false => TurnMatch::Differs(last),
    })
}

/// A reply was merged before if its turns start with the history's last ones, and its first turn
/// cannot be the next.
fn reply_that_was_read_before(context: &MatchContext<'_>) -> Option<TurnMatch> {
    if !context.may_be_reread || context.is_quoted || context.cursor.is_some() {
        return None;
    }
    let history = context.history;
    let remaining = context.remaining;
    let ends_history = |&start: &usize| {
        let mut pairs = (start..history.len()).zip(remaining);
        pairs.all(|(index, posted)| history.is_same(index, posted.written()))
    };
    let near = history
        .occurrences(context.written)
        .filter(|start| start + remaining.len() >= history.len());
    let start = near.filter(ends_history).min()?;
    let is_old = context.written.resigns()
        || !context.is_legal_next()
        || (remaining.len() == 1 && !context.is_by_player_to_move());
    is_old.then_some(TurnMatch::Repeat(start))
}

/// A quoted turn that comes next is played, since the message that sent it may be missing.
fn quote_of_the_next_turn(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let is_next = context.is_quoted
        && context.cursor_at_end.is_some()
        && !context.is_extra_move_by_last_mover()
        && context.is_legal_next();
    is_next.then_some(TurnMatch::New)
}

/// A quote that was repeating the history gives another move for the same player.
fn quote_that_departs_from_the_history(context: &MatchContext<'_>) -> Option<TurnMatch> {
    let next = context.expected?;
    let departs = context.is_quoted && context.follows_turn && context.could_replace(next);
    departs.then_some(TurnMatch::Differs(next))
}

fn quote_of_an_earlier_turn(context: &MatchContext<'_>) -> Option<TurnMatch> {
    align_quote(context.history, context.remaining).map(TurnMatch::Repeat)
}

/// A quoted turn matches nothing. The turns around it show which turn it is a version of; failing
/// that, it is taken for its player's latest turn if that player is not to move.
fn altered_quote(context: &MatchContext<'_>) -> Option<TurnMatch> {
    if !context.is_quoted {
        return None;
    }
    let could_replace = |&index: &usize| context.could_replace(index);
    let before_next = || align_quote(context.history, context.remaining.get(1..)?)?.checked_sub(1);
    let players_last = || {
        let is_out_of_turn =
            context.is_extra_move_by_last_mover() || !context.is_by_player_to_move();
        let mut latest = (0..context.history.len()).rev().take(8);
        latest.find(could_replace).filter(|_| is_out_of_turn)
    };
    let expected = context.expected.filter(could_replace);
    let between_neighbours = expected.or_else(|| before_next().filter(could_replace));
    between_neighbours
        .or_else(players_last)
        .map(TurnMatch::Differs)
}

/// The index from which the quoted turns at the start of `remaining` match the history for longest.
/// Of equally long matches, the latest wins.
fn align_quote(history: &History, remaining: &[PostedTurn<'_>]) -> Option<usize> {
    let turns = remaining.iter();
    let quoted = turns.map_while(|posted| posted.fragment.is_quoted().then(|| posted.written()));
    let run = |start: usize| {
        let pairs = (start..history.len()).zip(quoted.clone());
        let matching = pairs.take_while(|&(index, written)| history.is_same(index, written));
        matching.count()
    };
    let starts = history.occurrences(quoted.clone().next()?);
    starts.max_by_key(|&start| (run(start), start))
}
