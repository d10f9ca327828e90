//! Decides whether the messages under a text's headings run forward or backward in time.
//!
//! "Forward" means that the oldest is on top. A `forward_by_*` method gives None if it cannot tell.

use super::fragments::Fragment;
use super::history::History;
use super::merge::{OrderTrial, ThreadMerger};
use super::posts::{
    HeadingOrder, Post, bodies_with_turns, has_turn_above_headings, split_into_posts,
};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::read::correspondence::message::stamp::{DAY, DateOrder, Stamp};
use crate::read::correspondence::message::{
    Heading, HeadingEvidence, Message, Section, strip_reply_prefixes,
};
use std::cmp::Ordering;

/// Two dates with no time of day that lie this far apart are not those of a move and its answer.
const LONGEST_WAIT: i64 = 90 * DAY;

/// A message's posts, oldest first. The order is chosen from its text and from the game so far.
pub(super) fn ordered_posts<'a>(
    message: &'a Message,
    fragments: Vec<Fragment<'a>>,
    merger: &mut ThreadMerger,
) -> Vec<Post<'a>> {
    let Some(layout) = HeadingLayout::of(message, &fragments) else {
        return split_into_posts(message, &fragments, HeadingOrder::NewestFirst);
    };
    let choice = layout.choose_order(merger);
    let mut posts = split_into_posts(message, &fragments, choice.order);
    if let Some(post) = posts.first_mut().filter(|_| choice.is_guess) {
        let (upper, lower) = layout.pairs[0];
        let fault = ThreadFault::DoubtfulOrder {
            upper: upper.first_move().and_then(|first| first.span()),
            lower: lower.first_move().and_then(|first| first.span()),
            from_the_top: choice.order != HeadingOrder::NewestFirst,
        };
        post.order_warning = Some(fault.into());
    }
    posts
}

pub(super) struct OrderChoice {
    pub order: HeadingOrder,
    /// Whether the other order is equally legal and gives a different game.
    pub is_guess: bool,
}

/// A message that has turns both above and below a heading, so that their order must be chosen.
pub(super) struct HeadingLayout<'f, 'a> {
    message: &'a Message,
    fragments: &'f [Fragment<'a>],
    /// For each such heading, the nearest fragments with turns above and below it, at one depth.
    pairs: Vec<(&'f Fragment<'a>, &'f Fragment<'a>)>,
    /// The evidence of the most certain of these headings.
    pub evidence: HeadingEvidence,
    has_turn_above_headings: bool,
}

impl<'f, 'a> HeadingLayout<'f, 'a> {
    /// None if no heading has turns both above and below it.
    pub(super) fn of(message: &'a Message, fragments: &'f [Fragment<'a>]) -> Option<Self> {
        let mut pairs = Vec::new();
        let mut above = Vec::<&Fragment<'_>>::new();
        for fragment in bodies_with_turns(fragments) {
            let passage = fragment.passage;
            above.truncate(above.partition_point(|upper| upper.passage.depth <= passage.depth));
            let upper = above.pop_if(|upper| upper.passage.depth == passage.depth);
            let upper = upper.filter(|upper| upper.passage.headings_above < passage.headings_above);
            pairs.extend(upper.map(|upper| (upper, fragment)));
            above.push(fragment);
        }
        let headings = pairs.iter().filter_map(|(_, lower)| lower.passage.heading);
        Some(Self {
            evidence: headings.map(|heading| heading.evidence).max()?,
            has_turn_above_headings: has_turn_above_headings(fragments),
            message,
            fragments,
            pairs,
        })
    }

    /// Chooses from the text if possible, and otherwise by playing the turns in both orders.
    pub(super) fn choose_order(&self, merger: &mut ThreadMerger) -> OrderChoice {
        // Read forward, the text is either a log or one person's text. In a log, every message has
        // a heading, or else the messages quote one another.
        let is_quoted_turn =
            |fragment: &Fragment<'_>| fragment.passage.depth > 0 && fragment.has_turns();
        let has_quotes = self.fragments.iter().any(is_quoted_turn);
        let is_pasted = !self.message.is_mail_or_chat();
        let is_one_text = (self.has_tags_on_top() && self.evidence <= HeadingEvidence::Date)
            || (self.has_turn_above_headings && (!is_pasted || !has_quotes))
            || self.is_divided_record()
            || self.is_archive()
            || (is_pasted && !has_quotes && self.has_runs() && self.has_long_run());
        let forward = match is_one_text {
            true => HeadingOrder::OneText,
            false => HeadingOrder::OldestFirst,
        };
        let by_text = self.forward_by_text(&merger.merged.history);
        let mut read =
            |order| merger.try_posts(&split_into_posts(self.message, self.fragments, order));
        let (runs_forward, is_guess) = match by_text {
            Some(runs_forward) => (runs_forward, false),
            None => match read(forward).zip(read(HeadingOrder::NewestFirst)) {
                Some((down, up)) => self.forward_by_play(&down, &up),
                None => (false, false),
            },
        };
        let order = match runs_forward {
            true => forward,
            false => HeadingOrder::NewestFirst,
        };
        OrderChoice { order, is_guess }
    }

    /// Whether time runs forward, if that is clear without playing the turns.
    fn forward_by_text(&self, history: &History) -> Option<bool> {
        let top = self.pairs.first()?.0.first_move()?;
        let bottom = self.pairs.last()?.1.first_move()?;
        let quotes_history = || history.occurrences(bottom).next().is_some();
        let answers = self.is_reply() || (quotes_history() && history.accepts(top));
        let is_record =
            self.has_tags_on_top() && self.evidence <= HeadingEvidence::Date && !self.is_reply();
        let answers_game =
            history.len() > 0 && answers && self.evidence > HeadingEvidence::RuledLine;
        self.is_archive()
            .then_some(true)
            .or(self.forward_by_rounds())
            .or(is_record.then_some(true))
            .or_else(|| self.forward_by_subjects())
            .or(answers_game.then_some(false))
    }

    /// Whether time runs forward, and whether that is a guess. `down` is the trial of reading from
    /// the top, and `up` that of reading from the bottom.
    fn forward_by_play(&self, down: &OrderTrial, up: &OrderTrial) -> (bool, bool) {
        let is_weak = self.evidence == HeadingEvidence::RuledLine;
        let firm_dates = self.forward_by_dates(DAY + DAY / 12);
        let dates = self.forward_by_dates(0);
        let quotes_one_turn = self.pairs.iter().any(|(_, lower)| lower.turn_count() == 1);
        let may_end_in_guess =
            self.is_reply() || (up.is_legal && !down.is_legal && quotes_one_turn);
        let has_pasted_runs = self.has_runs() && !self.message.is_mail_or_chat();
        let decided = match (down.is_legal, up.is_legal) {
            (true, false) if down.is_regular || is_weak => Some(true),
            (true, _) | (_, false) if self.has_tags_on_top() && !self.is_reply() => Some(true),
            _ if self.is_divided_record() && !up.is_regular && !may_end_in_guess => Some(true),
            (true, true) if down.is_regular && !up.is_regular && has_pasted_runs => Some(true),
            _ if firm_dates.is_some() => firm_dates,
            (false, true) => Some(false),
            (_, false) => dates.or(Some(!self.is_reply() && down.legal_turns > up.legal_turns)),
            _ if dates.is_some() => dates,
            _ if self.is_reply() || self.has_tags_below() || down.added_turns == up.added_turns => {
                Some(false)
            }
            _ if self.has_turn_above_headings && self.answers_a_mail() => Some(false),
            _ => (down.is_regular != up.is_regular).then_some(down.is_regular),
        };
        decided.map_or((self.is_divided_record(), true), |forward| (forward, false))
    }

    /// Whether the headings are only remarks in a record. The text must be valid from the top.
    ///
    /// Validity alone proves little: most short games are valid backwards too, but then the wrong
    /// colour moves first.
    pub(super) fn has_only_remarks(&self, opens_as_usual: bool) -> bool {
        if self.shows_several_messages() {
            return false;
        }
        let top = self.pairs[0].0;
        let is_timed = self.headings().any(|heading| heading.stamp.clock.is_some());
        let is_weak = self.evidence <= HeadingEvidence::Date || top.first_round().is_some();
        let is_no_reply = top.turn_count() > 1
            || (is_weak && !is_timed && (self.pairs.len() == 1 || !self.has_turn_above_headings));
        let is_plain = self.evidence <= HeadingEvidence::Address
            && !self.restates()
            && self.forward_by_dates(0) != Some(false);
        self.forward_by_rounds()
            .unwrap_or(opens_as_usual && is_plain && is_no_reply)
    }

    /// Whether the headings name several writers, or several times at which mail was sent.
    fn shows_several_messages(&self) -> bool {
        let authors = self.message.passages.iter().map(|passage| &passage.author);
        let mut writers = authors.filter(|author| author.is_known());
        let is_sending = |heading: &Heading| {
            heading.evidence >= HeadingEvidence::AddressAndTime && heading.stamp.clock.is_some()
        };
        let mut sendings = self.headings().filter(is_sending);
        let first_writer = writers.next();
        let first_sending = sendings.next();
        first_writer.is_some_and(|first| writers.any(|writer| writer.differs_from(first)))
            || first_sending.is_some_and(|first| sendings.any(|other| other.stamp != first.stamp))
    }

    fn headings(&self) -> impl Iterator<Item = Heading> {
        let passages = self.message.passages.iter();
        let unmarked = passages.filter(|passage| passage.depth == 0);
        unmarked.filter_map(|passage| passage.heading)
    }

    /// Whether each heading is the title of a whole game.
    fn is_archive(&self) -> bool {
        !self.answers_a_mail() && self.parts().all(Fragment::is_titled_game)
    }

    fn answers_a_mail(&self) -> bool {
        let envelope = self.message.envelope.as_ref();
        envelope.is_some_and(|envelope| {
            !envelope.references.is_empty() || strip_reply_prefixes(&envelope.subject).1
        })
    }

    /// Whether a turn stands above a heading that certainly begins an older message.
    fn is_reply(&self) -> bool {
        let is_sure = match self.evidence {
            HeadingEvidence::RuledLine => false,
            HeadingEvidence::Date => self.answers_a_mail(),
            HeadingEvidence::Address => self.message.envelope.is_some(),
            HeadingEvidence::AddressAndTime | HeadingEvidence::Words => {
                self.message.envelope.is_some() || !self.has_tags_on_top()
            }
        };
        self.has_turn_above_headings && is_sure
    }

    /// For each fragment of the body that opens with tags, how many headings stand above it.
    fn levels_with_tags(&self) -> impl Iterator<Item = usize> {
        let bodies = self.fragments.iter().filter(|fragment| fragment.is_body());
        let headed = bodies.filter(|fragment| fragment.opens_with_tags());
        headed.map(|fragment| fragment.passage.headings_above)
    }

    /// Whether tags stand above all the turns, and nowhere else.
    pub(super) fn has_tags_on_top(&self) -> bool {
        let lowest = self.levels_with_tags().max();
        lowest.is_some_and(|level| level <= self.pairs[0].0.passage.headings_above)
    }

    fn has_tags_below(&self) -> bool {
        let highest = self.levels_with_tags().min();
        highest.is_some_and(|level| level > self.pairs[0].0.passage.headings_above)
    }

    /// The fragments that the headings separate, from the top.
    fn parts(&self) -> impl Iterator<Item = &'f Fragment<'a>> {
        let lower_parts = self.pairs.iter().map(|&(_, lower)| lower);
        std::iter::once(self.pairs[0].0).chain(lower_parts)
    }

    /// Whether the parts above and below some heading begin with the same turn.
    fn restates(&self) -> bool {
        let mut pairs = self.pairs.iter();
        pairs.any(|(upper, lower)| upper.first_ends() == lower.first_ends())
    }

    /// Whether most parts between headings have several turns, and none restates the part above it.
    fn has_runs(&self) -> bool {
        let runs = self.parts().filter(|part| part.turn_count() > 1).count();
        2 * runs > self.pairs.len() && !self.restates()
    }

    /// Whether a part below a heading has more than two turns, or every part has several. Two turns
    /// alone may be a move and a guess at the answer.
    fn has_long_run(&self) -> bool {
        let mut pairs = self.pairs.iter();
        pairs.clone().any(|(_, lower)| lower.turn_count() > 2)
            || pairs.all(|(upper, lower)| upper.turn_count() > 1 && lower.turn_count() > 1)
    }

    /// Whether the text looks like one record that is divided by dates or ruled lines.
    fn is_divided_record(&self) -> bool {
        self.evidence <= HeadingEvidence::Date && self.has_runs()
    }

    fn forward_by_rounds(&self) -> Option<bool> {
        let depth = self.pairs[0].0.passage.depth;
        let parts = self.parts().filter(|part| part.passage.depth == depth);
        let rounds: Vec<u32> = parts.filter_map(Fragment::latest_round).collect();
        majority(rounds.windows(2).map(|pair| pair[1].cmp(&pair[0])))
    }

    /// Compares the first and last `Subject:` lines under headings: a mail is older than its `Re:`.
    fn forward_by_subjects(&self) -> Option<bool> {
        let passages = self.message.passages.iter();
        let subjects = passages
            .filter(|passage| passage.section == Section::Subject && passage.headings_above > 0);
        let mut are_replies = subjects.map(|passage| strip_reply_prefixes(&passage.source.text).1);
        let top_is_reply = are_replies.next()?;
        let bottom_is_reply = are_replies.next_back()?;
        let is_clear =
            top_is_reply != bottom_is_reply && !(bottom_is_reply && self.has_turn_above_headings);
        is_clear.then_some(bottom_is_reply)
    }

    /// Compares the dates of neighbouring headings that lie more than `min_gap` seconds apart. The
    /// margin allows for different time zones.
    fn forward_by_dates(&self, min_gap: i64) -> Option<bool> {
        // A date below the last turn is only something that a message mentions.
        let lowest = self
            .pairs
            .last()
            .map_or(0, |(_, lower)| lower.passage.headings_above);
        let passages = self.message.passages.iter();
        let above =
            passages.filter(|passage| passage.depth == 0 && passage.headings_above <= lowest);
        let mut stamps: Vec<Stamp> = above
            .filter_map(|passage| Some(passage.heading?.stamp))
            .collect();
        stamps.retain(|stamp| stamp.date.is_some());
        stamps.dedup();
        // Dates with no time of day that recur, or lie far apart, are probably not those of
        // messages. A forum shows the day on which each member joined, for example.
        let are_days = stamps.iter().all(|stamp| stamp.clock.is_none());
        if are_days && stamps.windows(3).any(|three| three[0] == three[2]) {
            return None;
        }
        let max_gap = if are_days { LONGEST_WAIT } else { i64::MAX };
        let by_date_order = DateOrder::BOTH.map(|date_order| {
            let step = |pair: &[Stamp]| pair[0].seconds_until(pair[1], date_order);
            let steps: Vec<i64> = stamps.windows(2).filter_map(step).collect();
            let is_telling = |step: &&i64| (min_gap + 1..max_gap).contains(&step.abs());
            let directions = steps.iter().filter(is_telling).map(|step| step.cmp(&0));
            (steps.len(), majority(directions))
        });
        // Of day-first and month-first, prefer the reading under which more dates are valid.
        let [(one_count, one), (other_count, other)] = by_date_order;
        match one_count.cmp(&other_count) {
            Ordering::Greater => one,
            Ordering::Less => other,
            Ordering::Equal => one.filter(|_| one == other),
        }
    }
}

/// True if the steps mostly rise, false if they mostly fall. None without a majority of two thirds,
/// not counting equal steps.
fn majority(steps: impl Iterator<Item = Ordering>) -> Option<bool> {
    let mut rises = 0;
    let mut falls = 0;
    for step in steps {
        rises += usize::from(step.is_gt());
        falls += usize::from(step.is_lt());
    }
    (rises.max(falls) >= (2 * rises.min(falls)).max(1)).then_some(rises > falls)
}
