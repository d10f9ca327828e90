//! Takes a thread's messages one by one into its game.

use super::fragments::{Fragment, Parser};
use super::history::{Entry, History, Written};
use super::locate::{Cursor, Item, Spot, locate};
use super::{complaints, terms};
use crate::board::Colour;
use crate::diagnostic::{Code, Diagnostic, Site};
use crate::game::Illegal;
use crate::mail::{Author, Message, Part};
use crate::record::{Action, Key, Note, NoteKind, Overrides, Record, Tags, ThreadLog};
use crate::replay::Refusal;
use std::collections::HashSet;
use std::sync::Arc;

/// One game of the thread.
#[derive(Default)]
struct Table {
    history: History,
    log: ThreadLog,
    /// Who first sent a move for each colour.
    senders: Vec<(Colour, Arc<Author>)>,
    /// The thread has contradicted itself, so later turns have no sure place.
    abandoned: bool,
}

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
            settled: Some(record.turns.len()),
            ..Self::new(overrides)
        };
        merger.parser.recast(&record.tags);
        let history = &mut merger.table.history;
        history.record.tags = record.tags.clone();
        for (index, turn) in record.turns.iter().enumerate() {
            history.push(Written { record, index }, turn.by, Entry::default());
        }
        merger
    }

    pub(super) fn finish(mut self) -> Vec<Record> {
        self.earlier.push(self.table);
        let record = |Table { history, log, .. }| {
            let History {
                mut record,
                entries,
                ..
            } = history;
            record
                .findings
                .extend(entries.into_iter().flat_map(|entry| entry.faults));
            Record {
                thread: Some(log),
                ..record
            }
        };
        self.earlier.into_iter().map(record).collect()
    }

    pub(super) fn message(&mut self, message: &Message) {
        message
            .faults
            .iter()
            .for_each(|fault| self.report(fault.clone()));
        let posts = self.parser.posts(message);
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

    fn report(&mut self, found: Diagnostic) {
        let turns = self.table.history.len();
        self.table
            .history
            .record
            .findings
            .push(found.after_turns(turns));
    }

    fn give_up(&mut self, error: Diagnostic) {
        self.report(error);
        self.table.abandoned = true;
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
            let another =
                whole_game && games_sent.replace(fragment.piece.part) == Some(fragment.piece.part);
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
            self.check_sender(index);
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
            self.report(note.at(rules.site.clone(), "these rules"));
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
                self.report(found);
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
            .filter(|_| fragment.piece.part != Part::Subject);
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
            .for_each(|found| self.report(found));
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
                self.replace(index, item);
                index
            }
            Spot::Differs(index) => return self.give_up(self.refusal_to_replace(index, item)),
            Spot::New
                if let Some(stale) = post.stale.filter(|stale| stale + 1 == history.len()) =>
            {
                return self.give_up(complaints::answers_replaced_move(history, stale, written));
            }
            Spot::New => {
                let index = history.len();
                post.added.extend((!quoted).then_some(index));
                self.add(item, Vec::new());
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
        let (history, author) = (&self.table.history, &item.fragment.piece.author);
        let entry = &history.entries[index];
        // In a quote, the old move must stand in the quote within it. Otherwise the quote has been altered.
        let follows_old = post
            .cursor
            .is_some_and(|cursor| cursor.next == history.len() && cursor.age > item.fragment.age);
        let sender = self
            .table
            .senders
            .iter()
            .find(|sender| Some(sender.0) == entry.by)
            .map_or(&entry.author, |sender| &sender.1);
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

    fn replace(&mut self, index: usize, item: Item<'_>) {
        let history = &mut self.table.history;
        let (warning, old) = (
            complaints::replaced(history, index, item.written()),
            history.written(index).spell(),
        );
        let mut superseded = history
            .pop()
            .map(|entry| entry.superseded)
            .unwrap_or_default();
        superseded.push(old);
        self.report(warning);
        self.add(item, superseded);
    }

    fn add(&mut self, item: Item<'_>, superseded: Vec<String>) {
        let (written, author, index) = (
            item.written(),
            &item.fragment.piece.author,
            self.table.history.len(),
        );
        let about_it = |found: &&Diagnostic| {
            written.turn().action == Action::Broken
                && is_about_a_turn(found)
                && found.turn() == Some(item.index + 1)
        };
        let faults = written
            .record
            .findings
            .iter()
            .filter(about_it)
            .map(|found| found.clone().after_turns(index))
            .collect();
        // An unlabelled resignation is its sender's, whoever is to move.
        let own_colour = self.table.senders.iter().find(|sender| {
            author.id.is_some() && !sender.1.differs_from(author) && sender.1.id.is_some()
        });
        let by = written.turn().by.or(own_colour
            .filter(|_| written.resigns())
            .map(|sender| sender.0));
        let history = &mut self.table.history;
        // Between the turns of a whole record, comments are the game's. Elsewhere they are talk.
        if written.record.tags.get(Key::Version).is_some() {
            let asides = written
                .record
                .notes_after(item.index)
                .iter()
                .filter(|note| note.kind == NoteKind::Aside);
            history.record.notes.extend(asides.map(|note| Note {
                after: index,
                ..note.clone()
            }));
        }
        let known = history.record.notes.len();
        history.push(
            written,
            by,
            Entry {
                author: Arc::clone(author),
                faults,
                superseded,
                ..Entry::default()
            },
        );
        let comments = history.record.notes.split_off(known);
        history.record.notes.extend(
            comments
                .into_iter()
                .filter(|note| !is_talk(note, written.record)),
        );

        let entry = &history.entries[index];
        let slip = |index: usize| {
            Some(
                i64::from(history.record.turns[index].round?)
                    - i64::from(history.entries[index].round),
            )
        };
        let usual_slip = (index.saturating_sub(8)..index)
            .rev()
            .find_map(slip)
            .unwrap_or(0)
            .max(0);
        let skips_ahead =
            slip(index) > Some(usual_slip) && item.index == 0 && !history.counts_turns();
        if let Some(before) = entry.before.as_ref().filter(|game| !game.is_over())
            && (skips_ahead
                || matches!(
                    entry.refusal,
                    Some(Refusal::Illegal(Illegal::WrongTurn { .. }))
                ))
        {
            // With nothing before it, a turn cannot show who moved first.
            let error = complaints::missing(
                before.to_move().filter(|_| index > 0 || !skips_ahead),
                before.round(),
                written,
            );
            history.pop();
            self.give_up(error);
        }
    }

    /// Warns where the one turn that a message adds is not its sender's to play.
    fn check_sender(&mut self, index: usize) {
        let history = &self.table.history;
        let Some(Entry {
            before: Some(game),
            by: Some(colour),
            author,
            ..
        }) = history.entries.get(index)
        else {
            return;
        };
        let clashes = |(theirs, sender): &&(Colour, Arc<Author>)| {
            (game.side_of(*theirs) == game.side_of(*colour)) == sender.differs_from(author)
        };
        let is_partner = |(theirs, _): &&(Colour, Arc<Author>)| {
            game.side_of(*theirs) == game.side_of(*colour)
                && game.player_of(*theirs) != game.player_of(*colour)
        };
        if author.id.is_none() {
            return;
        }
        match self
            .table
            .senders
            .iter()
            .filter(|sender| !is_partner(sender))
            .find(clashes)
        {
            Some((theirs, sender)) => {
                let warning = complaints::wrong_author(
                    author,
                    *colour,
                    (*theirs, sender),
                    history.written(index),
                );
                self.table
                    .history
                    .record
                    .findings
                    .push(warning.after_turns(index));
            }
            None if self.table.senders.iter().all(|sender| sender.0 != *colour) => {
                self.table.senders.push((*colour, Arc::clone(author)))
            }
            None => {}
        }
    }
}

fn is_about_a_turn(found: &Diagnostic) -> bool {
    [
        Code::BrokenMove,
        Code::StrayHole,
        Code::UnknownPlayer,
        Code::AmbiguousLabel,
    ]
    .into_iter()
    .any(|code| found.is(code))
}

/// Words after a move in a message stay out of the record, unless they are marked as a comment.
fn is_talk(note: &Note, record: &Record) -> bool {
    let written = record
        .sources
        .first()
        .and_then(|source| source.text.get(note.span.range()))
        .unwrap_or_default();
    note.kind == NoteKind::Comment
        && !written.starts_with('{')
        && (!written.starts_with(['(', '#'])
            || written.contains('@')
            || note.text.parse::<u32>().is_ok())
}
