//! Whether the messages under a text's headings run back in time or forward.

use super::fragments::Fragment;
use super::merge::{Merger, Rehearsal};
use super::posts::{Order, Post, arrange, speaks_first};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::read::correspondence::message::stamp::{DAY, Habit, Stamp};
use crate::read::correspondence::message::{
    Evidence, Heading, Message, Section, strip_reply_prefixes,
};
use std::cmp::Ordering;

/// Days that lie further apart than this are not those of a move and its answer.
const LONGEST_WAIT: i64 = 90 * DAY;

/// A message's posts, in the order that its text, and what has been read so far, bear out.
pub(super) fn posts<'a>(
    message: &'a Message,
    fragments: Vec<Fragment<'a>>,
    merger: &mut Merger<'_>,
) -> Vec<Post<'a>> {
    let Some(layout) = Stack::of(message, &fragments) else {
        return arrange(message, &fragments, Order::NewestFirst);
    };
    let choice = layout.choose(merger);
    let mut posts = arrange(message, &fragments, choice.order);
    if let Some(post) = posts.first_mut().filter(|_| choice.is_guess) {
        let (upper, lower) = layout.steps[0];
        let fault = ThreadFault::DoubtfulOrder {
            upper: upper.written(0).site(),
            lower: lower.written(0).site(),
            from_the_top: choice.order != Order::NewestFirst,
        };
        post.doubt = Some(fault.into());
    }
    posts
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub order: Order,
    /// Another order is as legal, and gives another game.
    pub is_guess: bool,
}

/// A message with turns on both sides of a heading.
pub(super) struct Stack<'f, 'a> {
    message: &'a Message,
    fragments: &'f [Fragment<'a>],
    /// The fragments with turns above and below each such heading.
    steps: Vec<(&'f Fragment<'a>, &'f Fragment<'a>)>,
    /// That of the surest heading.
    pub evidence: Evidence,
    speaks_first: bool,
}

impl<'f, 'a> Stack<'f, 'a> {
    pub(super) fn of(message: &'a Message, fragments: &'f [Fragment<'a>]) -> Option<Self> {
        let (mut steps, mut above) = (Vec::new(), Vec::<&Fragment<'_>>::new());
        for fragment in fragments.iter().filter(|it| it.has_turns() && it.is_body()) {
            let passage = fragment.passage;
            above.truncate(above.partition_point(|it| it.passage.depth <= passage.depth));
            let upper = above.pop_if(|it| it.passage.depth == passage.depth);
            let upper = upper.filter(|it| it.passage.behind < passage.behind);
            steps.extend(upper.map(|upper| (upper, fragment)));
            above.push(fragment);
        }
        let headings = steps.iter().filter_map(|step| step.1.passage.heading);
        Some(Self {
            evidence: headings.map(|heading| heading.evidence).max()?,
            speaks_first: speaks_first(fragments),
            message,
            fragments,
            steps,
        })
    }

    pub(super) fn choose(&self, merger: &mut Merger<'_>) -> Choice {
        // The messages of a log all have headings, or else quote one another.
        let has_quotes = self
            .fragments
            .iter()
            .any(|it| it.passage.depth > 0 && it.has_turns());
        let is_one_text = (self.has_tags_on_top() && self.evidence <= Evidence::Date)
            || (self.speaks_first && (self.is_sent() || !has_quotes))
            || self.is_divided_record()
            || (!self.is_sent() && !has_quotes && self.has_runs() && self.has_long_run());
        let forward = if is_one_text {
            Order::OneText
        } else {
            Order::OldestFirst
        };
        let (runs_forward, is_guess) = match self.by_text(merger) {
            Some(runs_forward) => (runs_forward, false),
            None => {
                let mut read = |order| merger.trial(&arrange(self.message, self.fragments, order));
                let trials = read(forward).zip(read(Order::NewestFirst));
                trials.map_or((false, false), |(down, up)| self.by_play(&down, &up))
            }
        };
        let order = if runs_forward {
            forward
        } else {
            Order::NewestFirst
        };
        Choice { order, is_guess }
    }

    /// Whether time runs down the page, where that is plain without playing the game.
    fn by_text(&self, merger: &Merger<'_>) -> Option<bool> {
        let history = &merger.sheet.history;
        let (top, bottom) = (self.steps.first()?.0, self.steps.last()?.1);
        let quotes_history = || history.occurrences(bottom.written(0)).next().is_some();
        let answers = self.is_reply() || (quotes_history() && history.accepts(top.written(0)));
        let is_record =
            self.has_tags_on_top() && self.evidence <= Evidence::Date && !self.is_reply();
        (self.by_rounds())
            .or(is_record.then_some(true))
            .or_else(|| self.by_subjects())
            .or((history.len() > 0 && answers && self.evidence > Evidence::Rule).then_some(false))
    }

    /// The same from a trial of each order, and whether that is a guess.
    fn by_play(&self, down: &Rehearsal, up: &Rehearsal) -> (bool, bool) {
        let is_weak = self.evidence == Evidence::Rule;
        let (firm_dates, dates) = (self.by_dates(DAY + DAY / 12), self.by_dates(0));
        let quotes_one_turn = self.steps.iter().any(|step| step.1.turn_count() == 1);
        let may_end_in_guess =
            self.is_reply() || (up.is_legal && !down.is_legal && quotes_one_turn);
        let decided = match (down.is_legal, up.is_legal) {
            (true, false) if down.is_quiet || is_weak => Some(true),
            (true, _) | (_, false) if self.has_tags_on_top() && !self.is_reply() => Some(true),
            _ if self.is_divided_record() && !up.is_quiet && !may_end_in_guess => Some(true),
            (true, true) if down.is_quiet && !up.is_quiet && self.has_runs() && !self.is_sent() => {
                Some(true)
            }
            _ if firm_dates.is_some() => firm_dates,
            (false, true) => Some(false),
            (_, false) => dates.or(Some(!self.is_reply() && down.sound_turns > up.sound_turns)),
            _ if dates.is_some() => dates,
            _ if self.is_reply() || self.has_tags_below() || down.turns == up.turns => Some(false),
            _ if self.speaks_first && self.answers_a_mail() => Some(false),
            _ => (down.is_quiet != up.is_quiet).then_some(down.is_quiet),
        };
        decided.map_or((self.is_divided_record(), true), |it| (it, false))
    }

    /// Whether the headings are only remarks, given that the text is a valid game from the top.
    ///
    /// Most short games are valid backwards too, but then the wrong colour opens.
    pub(super) fn has_only_remarks(&self, opens_as_usual: bool) -> bool {
        if self.shows_messages() {
            return false;
        }
        let top = self.steps[0].0;
        let is_timed = self.headings().any(|it| it.stamp.clock.is_some());
        let is_weak = self.evidence <= Evidence::Date || top.first_round().is_some();
        let is_no_reply = top.turn_count() > 1
            || (is_weak && !is_timed && (self.steps.len() == 1 || !self.speaks_first));
        let restates = self.steps.iter().any(|step| step.0.starts_like(step.1));
        let is_plain =
            self.evidence <= Evidence::Address && !restates && self.by_dates(0) != Some(false);
        self.by_rounds()
            .unwrap_or(opens_as_usual && is_plain && is_no_reply)
    }

    /// Whether the headings name several writers, or several times at which mail was sent.
    fn shows_messages(&self) -> bool {
        let authors = self.message.passages.iter().map(|it| &it.author);
        let mut writers = authors.filter(|it| it.is_known());
        let sent = self
            .headings()
            .filter(|it| it.evidence >= Evidence::Sending);
        let mut times = sent.map(|it| it.stamp).filter(|it| it.clock.is_some());
        writers
            .next()
            .is_some_and(|first| writers.any(|it| it.differs_from(first)))
            || times
                .next()
                .is_some_and(|first| times.any(|it| it != first))
    }

    fn headings(&self) -> impl Iterator<Item = Heading> {
        let unmarked = self.message.passages.iter().filter(|it| it.depth == 0);
        unmarked.filter_map(|it| it.heading)
    }

    fn is_sent(&self) -> bool {
        self.message.envelope.is_some() || self.message.chat.is_some()
    }

    fn answers_a_mail(&self) -> bool {
        let envelope = self.message.envelope.as_ref();
        envelope.is_some_and(|it| !it.references.is_empty() || strip_reply_prefixes(&it.subject).1)
    }

    /// Whether a turn stands above what is sure to be the heading of an older message.
    fn is_reply(&self) -> bool {
        let is_sure = match self.evidence {
            Evidence::Rule => false,
            Evidence::Date => self.answers_a_mail(),
            Evidence::Address => self.message.envelope.is_some(),
            Evidence::Sending | Evidence::Words => {
                self.message.envelope.is_some() || !self.has_tags_on_top()
            }
        };
        self.speaks_first && is_sure
    }

    fn levels_with_tags(&self) -> impl Iterator<Item = usize> {
        let headed = self
            .fragments
            .iter()
            .filter(|it| it.opens_with_tags() && it.is_body());
        headed.map(|it| it.passage.behind)
    }

    /// Whether tags stand above all the turns, and nowhere else.
    pub(super) fn has_tags_on_top(&self) -> bool {
        let lowest = self.levels_with_tags().max();
        lowest.is_some_and(|level| level <= self.steps[0].0.passage.behind)
    }

    fn has_tags_below(&self) -> bool {
        let highest = self.levels_with_tags().min();
        highest.is_some_and(|level| level > self.steps[0].0.passage.behind)
    }

    /// Whether the parts are runs of turns, rather than one turn each or the game so far.
    fn has_runs(&self) -> bool {
        let lower_parts = self.steps.iter().map(|step| step.1);
        let parts = lower_parts.chain([self.steps[0].0]);
        let runs = parts.filter(|part| part.turn_count() > 1).count();
        let restates = self.steps.iter().any(|step| step.0.starts_like(step.1));
        2 * runs > self.steps.len() && !restates
    }

    /// Whether a later part holds more than a turn and a guess, or every part several turns.
    fn has_long_run(&self) -> bool {
        let mut counts = self
            .steps
            .iter()
            .map(|it| (it.0.turn_count(), it.1.turn_count()));
        counts.clone().any(|it| it.1 > 2) || counts.all(|it| it.0 > 1 && it.1 > 1)
    }

    fn is_divided_record(&self) -> bool {
        self.evidence <= Evidence::Date && self.has_runs()
    }

    fn by_rounds(&self) -> Option<bool> {
        let parts = [self.steps[0].0]
            .into_iter()
            .chain(self.steps.iter().map(|it| it.1));
        let depth = self.steps[0].0.passage.depth;
        let parts = parts.filter(|part| part.passage.depth == depth);
        let rounds: Vec<u32> = parts.filter_map(Fragment::latest_round).collect();
        majority(rounds.windows(2).map(|pair| pair[1].cmp(&pair[0])))
    }

    /// A mail stands above its replies.
    fn by_subjects(&self) -> Option<bool> {
        let passages = self.message.passages.iter();
        let subjects = passages.filter(|it| it.part == Section::Subject && it.behind > 0);
        let mut are_replies = subjects.map(|it| strip_reply_prefixes(&it.source.text).1);
        let ends = (are_replies.next()?, are_replies.next_back()?);
        (ends.0 != ends.1 && !(ends.1 && self.speaks_first)).then_some(ends.1)
    }

    /// By the dates of headings that lie more than `least` seconds apart. Time zones may differ.
    fn by_dates(&self, least: i64) -> Option<bool> {
        let mut stamps: Vec<Stamp> = self.headings().map(|it| it.stamp).collect();
        stamps.retain(|stamp| stamp.date.is_some());
        stamps.dedup();
        // Bare days that recur, or lie far apart, are such as those on which a forum's members joined.
        let are_days = stamps.iter().all(|it| it.clock.is_none());
        if are_days && stamps.windows(3).any(|it| it[0] == it[2]) {
            return None;
        }
        let most = if are_days { LONGEST_WAIT } else { i64::MAX };
        let by_habit = Habit::BOTH.map(|habit| {
            let steps = stamps.windows(2).map(|it| it[0].until(it[1], habit));
            let steps: Vec<i64> = steps.flatten().collect();
            let apart = steps
                .iter()
                .filter(|step| (least + 1..most).contains(&step.abs()));
            (steps.len(), majority(apart.map(|step| step.cmp(&0))))
        });
        // A way round in which a date does not exist compares fewer of them.
        let [(one_count, one), (other_count, other)] = by_habit;
        match one_count.cmp(&other_count) {
            Ordering::Greater => one,
            Ordering::Less => other,
            Ordering::Equal if one.zip(other).is_some_and(|it| it.0 != it.1) => None,
            Ordering::Equal => one.and(other),
        }
    }
}

/// Whether the steps rise or fall, if at least two in three of those that do either agree.
fn majority(steps: impl Iterator<Item = Ordering>) -> Option<bool> {
    let (mut rises, mut falls) = (0, 0);
    for step in steps {
        rises += usize::from(step.is_gt());
        falls += usize::from(step.is_lt());
    }
    (rises.max(falls) >= (2 * rises.min(falls)).max(1)).then_some(rises > falls)
}
