//! Takes a thread's messages one by one into its game.

use super::fragments::{Fragment, Parser};
use super::history::{Entry, Written};
use super::locate::{Cursor, Item, Spot, locate};
use super::table::{Table, is_about_a_turn};
use super::{complaints, terms};
use crate::diagnostic::{Code, Diagnostic, Site};
use crate::message::{Message, Section};
use crate::record::{Key, Overrides, Record, Tags};
use std::collections::HashSet;

/// What is known while one post is read.
#[derive(Default)]
struct Post {
    cursor: Option<Cursor>,
    /// The post quotes a version of this turn that has been replaced.
    stale: Option<usize>,
    /// The turns that its sender's own words have added.
    added: Vec<usize>,
    began_game: bool,
}

pub(super) struct Merger<'a> {
    overrides: &'a Overrides,
    parser: Parser,
    table: Table,
    earlier: Vec<Table>,
    /// Tags given after the end of a game, for the next.
    upcoming: Tags,
    /// Tags, prose and diagnostics already met, which a quote only repeats.
    seen: HashSet<String>,
    /// The turns that stood in a file before the thread was read. None of them may be replaced.
    settled: Option<usize>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(overrides: &'a Overrides) -> Self {
        let mut table = Table::default();
        table.history.record.tags.apply(overrides);
        let parser = Parser::new(Tags::default(), overrides.coords);
        Self {
            overrides,
            parser,
            table,
            earlier: Vec::new(),
            upcoming: Tags::default(),
            seen: HashSet::new(),
            settled: None,
        }
    }

    pub(super) fn continuing(record: &Record, overrides: &'a Overrides) -> Self {
        let mut merger = Self {
            settled: Some(record.line.len()),
            ..Self::new(overrides)
        };
        merger.parser.recast(&record.tags);
        let history = &mut merger.table.history;
        history.record.tags = record.tags.clone();
        for (index, turn) in record.line.turns().enumerate() {
            history.push(Written { record, index }, turn.by, Entry::default());
        }
        merger
    }

    pub(super) fn finish(mut self) -> Vec<Record> {
        self.earlier.push(self.table);
        self.earlier.into_iter().map(Table::into_record).collect()
    }

    pub(super) fn message(&mut self, message: &Message) {
        message
            .faults
            .iter()
            .for_each(|fault| self.table.report(fault.clone()));
        let posts = self.parser.posts(message);
        if message
            .envelope
            .as_ref()
            .is_some_and(|envelope| envelope.answers_absent)
        {
            self.mind_the_gap(posts.iter().flatten());
        }
        let count = if message.envelope.is_some() {
            1
        } else {
            posts.len()
        };
        posts
            .iter()
            .for_each(|post| self.post(post, message.envelope.is_some()));
        self.table.log.messages += count;
    }

    /// Notes a reply to a lost mail, unless its number or its quote shows where its turn belongs.
    fn mind_the_gap<'f>(&mut self, mut fragments: impl Iterator<Item = &'f Fragment<'f>>) {
        let history = &self.table.history;
        if let Some(first) = fragments.find(|fragment| fragment.turn_count() > 0) {
            let written = Written {
                record: &first.record,
                index: 0,
            };
            let placed = first.first_round().is_some()
                || history.occurrences(written).next().is_some()
                || (first.is_quoted() && history.accepts(written));
            if !placed && history.len() > 0 && self.settled.is_none() {
                self.table.report(complaints::answers_absent(written));
            }
        }
    }

    fn post(&mut self, fragments: &[Fragment<'_>], is_mail: bool) {
        let each_turn = |fragment| {
            (0..Fragment::turn_count(fragment)).map(move |index| Item { fragment, index })
        };
        let items: Vec<Item<'_>> = fragments.iter().flat_map(each_turn).collect();
        let (mut post, mut rest, mut games_sent) = (Post::default(), &items[..], None);
        for fragment in fragments {
            // A mail may send several whole games, one under another or each in a file.
            let whole_game = is_mail
                && !fragment.is_quoted()
                && (fragment.has_header() || fragment.first_round() == Some(1))
                && fragment.turn_count() > 0;
            let another = whole_game
                && games_sent.replace(fragment.passage.part) == Some(fragment.passage.part);
            let starts_game = self.starts_game(fragment, &post, another);
            if starts_game {
                self.next_game(fragment);
                post = Post {
                    began_game: true,
                    ..Post::default()
                };
            }
            self.tags(fragment, starts_game);
            for _ in 0..fragment.turn_count() {
                if !self.table.abandoned {
                    self.turn(rest, &mut post);
                }
                rest = &rest[1..];
            }
            self.remainder(fragment);
        }
        if let [index] = post.added[..] {
            self.table.check_sender(index);
        }
    }

    /// Whether a fragment opens a rematch, rather than restating the game that is over.
    fn starts_game(&self, fragment: &Fragment<'_>, post: &Post, another: bool) -> bool {
        let (history, turns) = (&self.table.history, fragment.turn_count());
        let written = |index| Written {
            record: &fragment.record,
            index,
        };
        let opens = turns > 0
            && !written(0).resigns()
            && fragment
                .first_round()
                .map_or(fragment.has_header(), |round| round == 1);
        let is_news = !fragment.is_quoted()
            || post
                .cursor
                .is_some_and(|cursor| cursor.next == history.len() && cursor.age > fragment.age);
        let restates = || {
            turns >= history.len()
                && (0..history.len()).all(|index| history.is_same(index, written(index)))
        };
        opens && is_news && (another || history.is_finished()) && !restates()
    }

    fn next_game(&mut self, opening: &Fragment<'_>) {
        let mut tags = std::mem::take(&mut self.upcoming);
        let old = &self.table.history.record.tags;
        let carried: Vec<_> = [Key::Rules, Key::Coords]
            .into_iter()
            .filter_map(|key| old.get(key).cloned())
            .collect();
        let carries_over = tags.is_empty()
            && !opening
                .record
                .tags
                .iter()
                .any(|tag| !tag.key.is_free_text());
        carried
            .iter()
            .filter(|_| carries_over)
            .for_each(|tag| tags.set(tag.clone()));
        tags.apply(self.overrides);
        self.earlier.push(std::mem::take(&mut self.table));
        self.parser.recast(&opening.record.tags);
        self.table.history.record.tags = tags;
        if let Some(rules) = carried.iter().find(|tag| {
            carries_over && tag.key == Key::Rules && tag.canonical().as_deref() != Some("standard")
        }) {
            let note = Diagnostic::new(
                Code::RulesCarriedOver,
                "this rematch gives no rules, so it keeps those of the game before",
            );
            self.table
                .report(note.at(rules.site.clone(), "these rules"));
        }
    }

    fn tags(&mut self, fragment: &Fragment<'_>, starts_game: bool) {
        for tag in fragment.record.tags.iter() {
            let is_new = self.seen.insert(format!(
                "[{} {}",
                tag.name(),
                tag.canonical().as_ref().unwrap_or(&tag.value)
            ));
            if fragment.is_quoted() && !is_new && !starts_game {
                continue;
            }
            let history = &mut self.table.history;
            if history.is_finished()
                && fragment.turn_count() == 0
                && !tag.key.is_closing()
                && !tag.typed
            {
                self.upcoming.set(tag.clone());
            } else if let Some(found) =
                terms::admit(history, tag, self.overrides, self.settled.is_some())
            {
                self.table.report(found);
            }
        }
    }

    /// Keeps a fragment's prose, and the diagnostics that are about no turn of it.
    fn remainder(&mut self, fragment: &Fragment<'_>) {
        let mut is_new = |what: &str, site: Option<&Site>| {
            let words =
                site.map(|site| site.text().split_whitespace().collect::<Vec<_>>().join(" "));
            self.seen
                .insert(format!("{what} {}", words.unwrap_or_default()))
                || !fragment.is_quoted()
        };
        let prose = fragment
            .record
            .prose()
            .into_iter()
            .filter(|_| fragment.passage.part != Section::Subject);
        self.table
            .log
            .prose
            .extend(prose.filter(|site| is_new("prose", Some(site))));
        let others = fragment
            .record
            .findings
            .iter()
            .filter(|found| !is_about_a_turn(found) && is_new(found.code(), found.site()));
        others
            .cloned()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|found| self.table.report(found));
    }

    fn turn(&mut self, items: &[Item<'_>], post: &mut Post) {
        let (item, history) = (items[0], &self.table.history);
        let (written, quoted) = (item.written(), item.fragment.is_quoted());
        let spot = locate(history, items, post.cursor, self.settled.is_some());
        let from_earlier_game = || {
            self.earlier
                .last()
                .is_some_and(|table| table.history.occurrences(written).next().is_some())
        };
        let index = match spot {
            Spot::Repeat(index) => {
                post.stale = post.stale.filter(|&stale| stale != index);
                index
            }
            _ if quoted && !post.began_game && from_earlier_game() => return post.cursor = None,
            Spot::Differs(index)
                if (quoted || !item.is_last())
                    && history.entries[index].superseded.contains(&written.spell()) =>
            {
                post.stale = Some(index);
                index
            }
            Spot::Differs(index) if self.may_replace(index, item, post) => {
                self.table.replace(index, item);
                index
            }
            Spot::Differs(index) => {
                return self.table.give_up(self.refusal_to_replace(index, item));
            }
            Spot::New
                if let Some(stale) = post.stale.filter(|stale| stale + 1 == history.len()) =>
            {
                return self
                    .table
                    .give_up(complaints::answers_replaced_move(history, stale, written));
            }
            Spot::New => {
                let index = history.len();
                post.added.extend((!quoted).then_some(index));
                self.table.add(item, Vec::new());
                index
            }
        };
        post.cursor = Some(Cursor {
            next: index + 1,
            age: item.fragment.age,
        });
    }

    /// A player may replace their own last move until someone has answered it.
    fn may_replace(&self, index: usize, item: Item<'_>, post: &Post) -> bool {
        let (history, author) = (&self.table.history, &item.fragment.passage.author);
        let entry = &history.entries[index];
        // In a quote, the old move must stand in the quote within it. Otherwise the quote has been altered.
        let follows_old = post
            .cursor
            .is_some_and(|cursor| cursor.next == history.len() && cursor.age > item.fragment.age);
        let sender = self.table.senders.of(entry.by).unwrap_or(&entry.author);
        index + 1 == history.len()
            && self.settled.is_none_or(|settled| index >= settled)
            && item.is_last()
            && (!item.fragment.is_quoted() || follows_old)
            && !(author.differs_from(&entry.author) || author.differs_from(sender))
    }

    fn refusal_to_replace(&self, index: usize, item: Item<'_>) -> Diagnostic {
        let error = complaints::differs(&self.table.history, index, item.written());
        let is_correction = self.settled == Some(index + 1) && !item.fragment.is_quoted();
        error.advise_all(is_correction.then(|| {
            "to accept a correction, run `sternhalma undo` and read the reply again".to_owned()
        }))
    }
}
