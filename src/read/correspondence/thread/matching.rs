//! Matches a move from a message against the history: is it a repeat, another version of a turn, or new?
//!
//! The first of `RULES` that gives an answer decides.

use super::fragments::MoveInPost;
use super::history::History;
use super::written_turn::WrittenTurn;
use crate::game::board::Colour;

/// How a move relates to the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnMatch {
    /// It repeats the turn at this index.
    Repeat(usize),
    /// It is another version of the turn at this index.
    Differs(usize),
    New,
}

type MatchRule = fn(&MoveInContext<'_>) -> Option<TurnMatch>;

const RULES: [MatchRule; 9] = [
    continued_repeat,
    by_its_number,
    restatement_from_the_first_turn,
    departure_from_the_history,
    next_turn,
    quote_of_an_earlier_turn,
    altered_quote,
    another_move_for_a_recent_turn,
    mention_of_an_earlier_turn,
];

/// What the rules know of the move that is being matched.
pub(super) struct MoveInContext<'a> {
    pub history: &'a History,
    /// The move, and then the post's later ones.
    pub remaining: &'a [MoveInPost<'a>],
    /// The index after that of the last turn that the post has given.
    pub cursor: Option<usize>,
    /// Whether the move is legal as the next turn.
    pub is_legal: bool,
    /// Whose move it is, by its label, its piece or its sender.
    pub by: Option<Colour>,
    /// Whether the sender is known, and so can be held to what they plainly write.
    pub has_sender: bool,
    /// The earliest turn that nobody has plainly answered.
    pub first_open: usize,
}

impl MoveInContext<'_> {
    pub(super) fn matched(&self) -> TurnMatch {
        let matched = RULES.iter().find_map(|rule| rule(self));
        matched.unwrap_or(TurnMatch::New)
    }

    fn written(&self) -> WrittenTurn<'_> {
        self.remaining[0].sent.written()
    }

    fn is_quoted(&self) -> bool {
        self.remaining[0].fragment.is_quoted()
    }

    fn is_plain(&self) -> bool {
        self.remaining[0].sent.is_plain()
    }

    /// Whether it goes on a list of turns. On a page, one that stands apart is in another post.
    fn follows_turn(&self) -> bool {
        let MoveInPost { fragment, sent } = self.remaining[0];
        sent.follows_turn() && (!fragment.is_on_page || sent.lines_below_previous <= Some(1))
    }

    /// The index of the turn that the post would repeat next, if this move can be such a repeat.
    fn expected(&self) -> Option<usize> {
        let may_repeat = self.is_quoted() || self.follows_turn();
        self.cursor
            .filter(|&next| next < self.history.len() && may_repeat)
    }

    fn is_at_end(&self) -> bool {
        self.cursor == Some(self.history.len())
    }

    fn is_same(&self, index: usize) -> bool {
        self.history.is_same(index, self.written())
    }

    fn could_replace(&self, index: usize) -> bool {
        !self.written().resigns() && self.history.is_by_same_player(index, self.written())
    }

    /// The move's number, unless it only counts the lines of a list, as Markdown renumbers them.
    fn number(&self) -> Option<u32> {
        let history = self.history;
        let written = self.written();
        let number = written.turn().round?;
        let above = written.index.checked_sub(1);
        let above = above.and_then(|index| written.record.line.turn(index).round);
        let previous = self.cursor.and_then(|next| next.checked_sub(1));
        let previous = previous.filter(|&index| index < history.len());
        let counts_lines = above.zip(previous).is_some_and(|(above, previous)| {
            above.checked_add(1) == Some(number) && above < history.slot(previous).round
        });
        let starts_list = number == 1
            && !self.follows_turn()
            && history.game().is_some_and(|game| game.round() > 1)
            && !history.numbered(1).any(|index| self.is_same(index))
            && (quote_of_an_earlier_turn(self).is_some() || (self.is_at_end() && self.is_legal));
        (!counts_lines && !starts_list).then_some(number)
    }
}

/// A post that is repeating the history goes on with the next turn of it.
fn continued_repeat(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let next = context.expected()?;
    let is_unnumbered = context.follows_turn() || context.written().turn().round.is_none();
    (is_unnumbered && context.is_same(next)).then_some(TurnMatch::Repeat(next))
}

/// A numbered turn repeats the same move with that number, or else differs from its player's turn
/// with that number, or else is new.
fn by_its_number(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let number = context.number()?;
    let same = |&index: &usize| context.is_same(index);
    // A record numbers rounds, but the reply that gave its last turn may have numbered turns.
    let by_turn = (number as usize == history.len() && !context.is_legal).then(|| history.len());
    let mut repeats = history
        .numbered(number)
        .chain(by_turn.and_then(|end| end.checked_sub(1)));
    if let Some(index) = repeats.find(same) {
        return Some(TurnMatch::Repeat(index));
    }
    // An earlier turn that was given this number by mistake is not a version of this turn, so
    // compare with the true round.
    let in_round = |index: usize| match history.is_numbered_by_turn() && history.len() > 1 {
        true => index + 1 == number as usize,
        false => history.slot(index).round == number,
    };
    let is_other_version = |&index: &usize| {
        in_round(index) && !history.written(index).resigns() && context.could_replace(index)
    };
    let other_version = history.numbered(number).find(is_other_version);
    Some(other_version.map_or(TurnMatch::New, TurnMatch::Differs))
}

/// The game's first move starts a restatement if it stands under tags, cannot be the next turn, or
/// is followed by the rest of the history. Another move that is so followed alters the first.
fn restatement_from_the_first_turn(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let WrittenTurn { record, index } = context.written();
    let is_under_way = context.follows_turn() && context.expected().is_some();
    let is_alone = record.line.len() == 1 && !context.is_quoted() && record.tags.is_empty();
    if history.len() == 0 || is_under_way || is_alone {
        return None;
    }
    let matches = |offset: usize| {
        let index = index + offset;
        index < record.line.len() && history.is_same(offset, WrittenTurn { record, index })
    };
    let rest_matches = || history.len() > 1 && (1..history.len()).all(matches);
    if matches(0) {
        let is_headed = index == 0 && context.remaining[0].fragment.has_header();
        return (is_headed || !context.is_legal || rest_matches()).then_some(TurnMatch::Repeat(0));
    }
    let is_altered = index == 0 && context.could_replace(0) && rest_matches();
    is_altered.then_some(TurnMatch::Differs(0))
}

/// A list of turns that was repeating the history gives another move than the expected one. On a
/// page, a legal move may instead follow a quote that has no marks.
fn departure_from_the_history(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let next = context.expected()?;
    let answers_quote = context.remaining[0].fragment.is_on_page && context.is_legal;
    let departs = context.follows_turn()
        && context.is_plain()
        && !context.written().resigns()
        && !answers_quote
        && (!context.is_quoted() || context.could_replace(next));
    departs.then_some(TurnMatch::Differs(next))
}

/// A legal move is the next turn. In a quote it must follow the last turn, or match no earlier one.
fn next_turn(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let is_next = context.is_legal && (!context.is_quoted() || context.is_at_end());
    is_next.then_some(TurnMatch::New)
}

fn quote_of_an_earlier_turn(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    align_quote(context.history, context.remaining).map(TurnMatch::Repeat)
}

/// A quoted turn matches nothing. The turns around it show which turn it is a version of; failing
/// that, it is taken for its player's latest turn if that player is not to move.
fn altered_quote(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    if !context.is_quoted() || !context.is_plain() {
        return None;
    }
    let history = context.history;
    let could_replace = |&index: &usize| context.could_replace(index);
    let before_next = || align_quote(history, context.remaining.get(1..)?)?.checked_sub(1);
    let players_last = || {
        let mut latest = (0..history.len()).rev().take(8);
        let is_out_of_turn =
            !context.is_legal && history.game().is_some() && !history.is_due(context.by);
        latest.find(could_replace).filter(|_| is_out_of_turn)
    };
    let expected = context.expected().filter(could_replace);
    let between_neighbours = expected.or_else(|| before_next().filter(could_replace));
    between_neighbours
        .or_else(players_last)
        .map(TurnMatch::Differs)
}

/// A move that cannot be next, by a player whose turn is not yet plainly answered, is for that turn.
fn another_move_for_a_recent_turn(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let by = context.by.filter(|_| !context.is_legal)?;
    let mut open = (context.first_open..history.len()).rev();
    let index = open.find(|&index| history.may_be_by(index, by))?;
    let is_due = history.is_due(context.by);
    if context.is_same(index) {
        Some(TurnMatch::Repeat(index))
    } else if history.accepts_at(index, context.written()) {
        // Two players' moves in sentences may both be meant, so only a plain one undoes them.
        let is_last = index + 1 == history.len();
        (is_last || context.is_plain()).then_some(TurnMatch::Differs(index))
    } else {
        let is_new_try = !is_due && !context.written().resigns() && !history.is_finished();
        let earlier = || mention_of_an_earlier_turn(context);
        is_new_try.then(|| earlier().unwrap_or(TurnMatch::Differs(index)))
    }
}

/// A move that cannot be next repeats an earlier turn. But if a known sender plainly gives it, it
/// repeats only a turn of the last round, or of a game that is over: any other is an illegal move.
fn mention_of_an_earlier_turn(context: &MoveInContext<'_>) -> Option<TurnMatch> {
    let history = context.history;
    let index = history.occurrences(context.written()).next();
    let is_held_to_it = context.has_sender && context.is_plain() && !history.is_finished();
    let is_recent = |&index: &usize| index + history.player_count() >= history.len();
    let may_repeat = |index: &usize| match history.game() {
        Some(_) => !context.is_legal && (!is_held_to_it || is_recent(index)),
        None => !context.is_plain(),
    };
    index.filter(may_repeat).map(TurnMatch::Repeat)
}

/// The index from which the quoted moves at the start of `remaining` match the history for longest.
/// Of equally long matches, the latest wins.
fn align_quote(history: &History, remaining: &[MoveInPost<'_>]) -> Option<usize> {
    let moves = remaining
        .iter()
        .take_while(|posted| posted.fragment.is_quoted());
    let moves = moves
        .enumerate()
        .filter(|(at, posted)| *at == 0 || posted.sent.is_plain());
    let quoted = moves.map(|(_, posted)| posted.sent.written());
    let run = |start: usize| {
        let pairs = (start..history.len()).zip(quoted.clone());
        let matching = pairs.take_while(|&(index, written)| history.is_same(index, written));
        matching.count()
    };
    let starts = history.occurrences(quoted.clone().next()?);
    starts.max_by_key(|&start| (run(start), start))
}
