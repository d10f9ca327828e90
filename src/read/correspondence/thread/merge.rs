//! Takes a thread's posts one by one into its games.

use super::entry::Entry;
use super::fragments::Fragment;
use super::item::{PostedTurn, is_about_a_turn};
use super::locate::Cursor;
use super::players::Players;
use super::posts::Post;
use super::scoresheet::Scoresheet;
use super::speech::{PostState, Speech};
use super::{subject, terms};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Severity, Site};
use crate::ccn::record::{Key, Overrides, Record, Tags};
use crate::read::correspondence::message::{Message, Section};
use std::collections::HashSet;

/// How many turns and lines of a thread may be copied to try its messages in both orders.
const TRIAL_BUDGET: usize = 1 << 20;

/// How much of a reply is added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    Certain,
    /// Every legal turn, whoever sent it, and any result.
    All,
}

/// The record that a reply is added to.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    /// None of these may be replaced.
    pub turns: usize,
    pub trust: Trust,
}

pub(super) struct Merger<'a> {
    pub overrides: &'a Overrides,
    pub sheet: Scoresheet,
    pub earlier: Vec<Scoresheet>,
    /// Tags, prose and diagnostics already met, which a quote only repeats.
    pub seen: HashSet<String>,
    pub settled: Option<Settled>,
    /// Tags given after the end of a game, for the next.
    upcoming: Tags,
    /// Those that opened a rematch, until the parser has been told.
    rematch: Option<Tags>,
    trial_budget: usize,
}

/// What comes of reading some posts.
pub(super) struct Rehearsal {
    pub is_legal: bool,
    /// Legal, with no turn replaced, held back or sent for another.
    pub is_quiet: bool,
    pub sound_turns: usize,
    /// Those that were added.
    pub turns: Vec<String>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(messages: &[Message], overrides: &'a Overrides) -> Self {
        let mut sheet = Scoresheet::new(Players::of_thread(messages));
        sheet.history.record.tags.apply(overrides);
        Self::at(sheet, overrides)
    }

    fn at(sheet: Scoresheet, overrides: &'a Overrides) -> Self {
        Self {
            overrides,
            sheet,
            earlier: Vec::new(),
            seen: HashSet::new(),
            settled: None,
            upcoming: Tags::default(),
            rematch: None,
            trial_budget: TRIAL_BUDGET,
        }
    }

    pub(super) fn continuing(
        record: &Record,
        reply: &[Message],
        overrides: &'a Overrides,
        trust: Trust,
    ) -> Self {
        let mut merger = Self::new(reply, overrides);
        let turns = record.line.len();
        merger.settled = Some(Settled { turns, trust });
        let history = &mut merger.sheet.history;
        (history.record.tags, history.record.line) = (record.tags.clone(), record.line.clone());
        history.entries.resize_with(turns, Entry::default);
        history.restart();
        merger.sheet.players.read_names(&record.tags);
        merger
    }

    pub(super) fn finish(mut self) -> Vec<Scoresheet> {
        self.sheet.close_claim(false);
        self.sheet
            .warn_of_second_number(self.settled.map_or(0, |it| it.turns));
        self.earlier.push(self.sheet);
        self.earlier
    }

    pub(super) fn take_rematch(&mut self) -> Option<Tags> {
        self.rematch.take()
    }

    /// Reads posts on a copy of the game. None once a thread has had its share of trials.
    pub(super) fn trial(&mut self, posts: &[Post<'_>]) -> Option<Rehearsal> {
        let (start, faults) = (self.sheet.history.len(), self.sheet.fault_counts());
        self.trial_budget = self.trial_budget.checked_sub(start + self.seen.len())?;
        let mut copy = Merger {
            seen: self.seen.clone(),
            settled: self.settled,
            ..Merger::at(self.sheet.clone(), self.overrides)
        };
        posts.iter().for_each(|post| copy.post(post, None));
        let sheet = copy.earlier.first().unwrap_or(&copy.sheet);
        let (history, now) = (&sheet.history, sheet.fault_counts());
        let is_legal = history.game().is_some() && now[0] == faults[0] && !copy.sheet.abandoned;
        let is_sound = |entry: &&Entry| entry.before.is_some() && entry.refusal.is_none();
        Some(Rehearsal {
            is_legal,
            is_quiet: is_legal && now == faults && copy.earlier.is_empty(),
            sound_turns: history.entries.iter().take_while(is_sound).count(),
            turns: (start..history.len())
                .map(|it| history.written(it).spell())
                .collect(),
        })
    }

    pub(super) fn message(&mut self, message: &Message, posts: &[Post<'_>]) {
        self.note_faults(message);
        if message
            .envelope
            .as_ref()
            .is_some_and(|it| it.answers_absent)
        {
            self.note_lost_parent(posts.iter().flat_map(|post| &post.fragments));
        }
        for post in posts {
            self.post(post, None);
            let headings = post.fragments.iter().filter_map(|it| it.passage.heading);
            let dated = headings.filter_map(|heading| heading.stamp.sure_time());
            let times = dated.filter(|_| message.time.is_none()).chain(message.time);
            times.for_each(|time| self.sheet.note_time(time));
        }
        let log = &mut self.sheet.log;
        log.messages += if message.envelope.is_some() {
            1
        } else {
            posts.len()
        };
        log.subject = log.subject.take().or_else(|| subject::title(message));
    }

    pub(super) fn note_faults(&mut self, message: &Message) {
        let faults = message.faults.iter().cloned();
        faults.for_each(|fault| self.sheet.report(fault));
    }

    /// Notes a reply to a lost mail, unless its number or its quote shows where its turn belongs.
    fn note_lost_parent<'f>(&mut self, mut fragments: impl Iterator<Item = &'f Fragment<'f>>) {
        let history = &self.sheet.history;
        if let Some(first) = fragments.find(|fragment| fragment.has_turns()) {
            let written = first.written(0);
            let is_placed = first.first_round().is_some()
                || history.occurrences(written).next().is_some()
                || (first.is_quoted() && history.accepts(written));
            if !is_placed && history.len() > 0 {
                self.sheet
                    .report(ThreadFault::AnswersAbsent(written.site()));
            }
        }
    }

    /// `own_turn` is where the post's first own turn stands in the history, if that is known.
    pub(super) fn post(&mut self, post: &Post<'_>, own_turn: Option<usize>) {
        let items = PostedTurn::all(&post.fragments);
        let (mut progress, mut rest, mut games_sent) = (PostState::default(), &items[..], None);
        let claim = self.sheet.claim.as_ref().map(|claim| claim.made_after);
        post.doubt
            .iter()
            .for_each(|it| self.sheet.report(it.clone()));
        let mut own_turn = own_turn.map(|next| Cursor { next, age: 0 });
        for fragment in &post.fragments {
            // A mail may send several whole games, one under another or each in a file.
            let is_whole_game = post.message.envelope.is_some()
                && !fragment.is_quoted()
                && (fragment.has_header() || fragment.first_round() == Some(1))
                && fragment.has_turns();
            let section = fragment.passage.part;
            let is_another = is_whole_game && games_sent.replace(section) == Some(section);
            let starts_game = self.starts_game(fragment, &progress, is_another);
            if starts_game {
                self.next_game(fragment);
                progress = PostState {
                    began_game: true,
                    ..PostState::default()
                };
            }
            self.tags(fragment, starts_game);
            if !progress.speech.goes_on_with(fragment) {
                self.end_speech(&progress.speech);
                progress.speech = Speech::new(post, fragment, self.sheet.history.len());
            }
            if !fragment.is_quoted() && fragment.has_turns() {
                progress.cursor = own_turn.take().or(progress.cursor);
            }
            self.turns(fragment, rest, &mut progress);
            rest = &rest[fragment.turn_count()..];
            self.closing_tags(fragment, &progress.speech);
            self.remainder(fragment, &progress.speech);
        }
        self.end_speech(&progress.speech);
        if self.sheet.claim_was_passed_over(claim) {
            self.sheet.close_claim(true);
        }
    }

    /// Whether a fragment opens a rematch, rather than restating the game that is over.
    fn starts_game(&self, fragment: &Fragment<'_>, progress: &PostState, is_another: bool) -> bool {
        let (history, turns) = (&self.sheet.history, fragment.turn_count());
        let opens = turns > 0
            && !fragment.written(0).resigns()
            && fragment
                .first_round()
                .map_or(fragment.has_header(), |round| round == 1);
        let follows_quote = |it: Cursor| it.next == history.len() && it.age > fragment.age;
        let is_news = !fragment.is_quoted() || progress.cursor.is_some_and(follows_quote);
        let restates = || {
            turns >= history.len()
                && (0..history.len()).all(|index| history.is_same(index, fragment.written(index)))
        };
        // To start again is no way to dispute a result, so it ends a game that is only claimed.
        let is_over = history.is_finished() || self.sheet.claim.is_some();
        let is_late_move = || {
            let in_first_round = history.game().is_some_and(|game| game.round() == 1);
            (in_first_round || !history.is_finished()) && history.accepts(fragment.written(0))
        };
        opens && is_news && (is_another || (is_over && !is_late_move())) && !restates()
    }

    fn next_game(&mut self, opening: &Fragment<'_>) {
        let mut tags = std::mem::take(&mut self.upcoming);
        let old = &self.sheet.history.record.tags;
        let sets_table = opening
            .record
            .tags
            .iter()
            .any(|tag| !tag.key.is_free_text());
        let kept = [Key::Rules, Key::Coords]
            .into_iter()
            .filter_map(|key| old.get(key).cloned());
        let kept: Vec<_> = kept.filter(|_| tags.is_empty() && !sets_table).collect();
        kept.iter().for_each(|tag| tags.set(tag.clone()));
        tags.apply(self.overrides);
        self.sheet.close_claim(false);
        let mut next = Scoresheet::new(self.sheet.players.unseated());
        next.players.read_names(&tags);
        next.history.record.tags = tags;
        self.earlier.push(std::mem::replace(&mut self.sheet, next));
        self.rematch = Some(opening.record.tags.clone());
        let rules = kept.iter().find(|tag| tag.key == Key::Rules);
        if let Some(rules) = rules.filter(|it| it.canonical().as_deref() != Some("standard")) {
            self.sheet
                .report(ThreadFault::RulesCarriedOver(rules.site.clone()));
        }
    }

    /// Takes in a fragment's tags, but for those that end the game.
    fn tags(&mut self, fragment: &Fragment<'_>, starts_game: bool) {
        let mut has_names = false;
        for tag in fragment
            .record
            .tags
            .iter()
            .filter(|it| !it.key.is_closing())
        {
            let value = tag.canonical().unwrap_or_else(|| tag.value.clone());
            let is_new = self.seen.insert(format!("[{} {value}", tag.name()));
            if fragment.is_quoted() && !is_new && !starts_game {
                continue;
            }
            let (history, agreed) = (&mut self.sheet.history, self.settled.is_some());
            if history.is_finished() && !fragment.has_turns() && !tag.typed {
                self.upcoming.set(tag.clone());
            } else if let Some(found) = terms::admit(history, tag, self.overrides, agreed) {
                self.sheet.report(found);
            }
            has_names |= matches!(tag.key, Key::Name(_) | Key::Sets);
        }
        if has_names {
            self.sheet
                .players
                .read_names(&self.sheet.history.record.tags);
        }
    }

    /// Keeps a fragment's prose, and the diagnostics that are about no turn of it.
    fn remainder(&mut self, fragment: &Fragment<'_>, speech: &Speech) {
        let mut is_new = |what: &str, site: Option<&Site>| {
            let words: Vec<&str> = site
                .iter()
                .flat_map(|it| it.text().split_whitespace())
                .collect();
            self.seen.insert(format!("{what} {}", words.join(" "))) || !fragment.is_quoted()
        };
        if fragment.passage.part != Section::Subject {
            let prose = fragment.record.prose().into_iter();
            self.sheet
                .log
                .prose
                .extend(prose.filter(|site| is_new("prose", Some(site))));
        }
        let others = fragment
            .record
            .findings
            .iter()
            .filter(|it| !is_about_a_turn(it));
        let others: Vec<_> = others
            .filter(|it| is_new(it.code(), it.site()))
            .cloned()
            .collect();
        let could_be_the_move = self.settled.is_some()
            && !speech.is_quoted()
            && !speech.has_spoken
            && self.sheet.history.len() == speech.start;
        for found in others {
            if could_be_the_move && found.severity() == Severity::Warning {
                self.sheet.offer_mentioned_moves(found);
            } else {
                self.sheet.report(found);
            }
        }
    }
}
