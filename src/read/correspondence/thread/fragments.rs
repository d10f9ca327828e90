//! Parses a message's passages.

use super::subject;
use super::written::Written;
use crate::ccn::notation::{Context, Games};
use crate::ccn::record::{Key, Overrides, Record, Tag, Tags};
use crate::game::board::Coords;
use crate::read::correspondence::message::{Author, Message, Passage, Section, strip_any_prefixes};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

/// A run of turns and tags from one passage.
#[derive(Clone)]
pub(super) struct Fragment<'a> {
    pub record: Rc<Record>,
    pub passage: &'a Passage,
    pub author: Arc<Author>,
    /// 0 for the sender's own words; the higher, the older.
    pub age: usize,
    /// A reply's subject is a quote of the mail before it.
    pub is_reply_subject: bool,
}

impl Fragment<'_> {
    pub(super) fn is_quoted(&self) -> bool {
        self.age > 0
    }

    /// Whether it has bracketed tags that head a game.
    pub(super) fn has_header(&self) -> bool {
        self.record
            .tags
            .iter()
            .any(|tag| !tag.typed && !tag.key.is_closing())
    }

    pub(super) fn turn_count(&self) -> usize {
        self.record.line.len()
    }

    pub(super) fn first_round(&self) -> Option<u32> {
        self.record.line.first()?.round
    }

    pub(super) fn latest_round(&self) -> Option<u32> {
        self.record.line.turns().filter_map(|turn| turn.round).max()
    }

    /// Whether it has a header, or tags of the table typed without brackets.
    pub(super) fn opens_with_tags(&self) -> bool {
        let sets_table = |tag: &Tag| !tag.key.is_free_text() && !tag.key.is_closing();
        self.has_header() || self.record.tags.iter().any(sets_table)
    }

    pub(super) fn has_turns(&self) -> bool {
        !self.record.line.is_empty()
    }

    pub(super) fn is_body(&self) -> bool {
        self.passage.part == Section::Body
    }

    pub(super) fn written(&self, index: usize) -> Written<'_> {
        let record = &self.record;
        Written { record, index }
    }

    /// Whether two fragments with turns begin with the same one.
    pub(super) fn starts_like(&self, other: &Self) -> bool {
        self.written(0).ends() == other.written(0).ends()
    }

    fn holds(&self, turn: Written<'_>) -> bool {
        (0..self.turn_count()).any(|index| self.written(index).ends() == turn.ends())
    }
}

/// What parsing needs to remember from one message to the next.
pub(super) struct Parser {
    coords: Option<Coords>,
    /// The tags that decide how a move reads: names, sets, seats and coordinates.
    cast: Tags,
    subjects: HashSet<String>,
}

impl Parser {
    pub(super) fn new(overrides: &Overrides) -> Self {
        Self {
            coords: overrides.coords,
            cast: Tags::default(),
            subjects: HashSet::new(),
        }
    }

    /// For a record's tags, or a rematch, whose players may have changed colours.
    pub(super) fn recast(&mut self, tags: &Tags) {
        tags.iter().for_each(|tag| self.cast.set(tag.clone()));
    }

    /// In the order in which they stand. Their ages count quote marks, and not yet headings.
    pub(super) fn fragments<'a>(&mut self, message: &'a Message) -> Vec<Fragment<'a>> {
        let mut fragments = self.parse(message);
        // Names may be given in a passage that stands after those which use them.
        if self.learn(&fragments) {
            fragments = self.parse(message);
        }
        self.drop_copied_subjects(&mut fragments);
        fragments
    }

    fn parse<'a>(&self, message: &'a Message) -> Vec<Fragment<'a>> {
        let mut fragments = Vec::new();
        for passage in &message.passages {
            let context = Context {
                coords: self.coords,
                tags: Some(&self.cast),
                author: passage.author.name.as_deref(),
            };
            let fragment = |record, is_reply_subject: bool| Fragment {
                record: Rc::new(record),
                passage,
                author: match is_reply_subject {
                    true => Arc::default(),
                    false => Arc::clone(&passage.author),
                },
                age: passage.depth + usize::from(is_reply_subject),
                is_reply_subject,
            };
            if passage.part == Section::Subject {
                let (words, is_reply) = self.without_prefixes(&passage.source.text);
                let record = subject::read(&passage.source, words, context);
                fragments.push(fragment(record, is_reply));
            } else {
                let games = Games::new(&passage.source, context);
                fragments.extend(games.map(|record| fragment(record, false)));
            }
        }
        fragments
    }

    fn without_prefixes<'s>(&self, subject: &'s str) -> (&'s str, bool) {
        strip_any_prefixes(subject, |rest| self.subjects.contains(&rest.to_lowercase()))
    }

    /// Takes in tags that are new to the cast, and says whether there were any.
    fn learn(&mut self, fragments: &[Fragment<'_>]) -> bool {
        let mut learnt = false;
        for fragment in fragments {
            let opens_game = fragment
                .record
                .line
                .first()
                .is_none_or(|turn| turn.round <= Some(1));
            for tag in fragment
                .record
                .tags
                .iter()
                .filter(|tag| opens_game || !tag.typed)
            {
                if matches!(tag.key, Key::Name(_) | Key::Sets | Key::Seats | Key::Coords)
                    && self.cast.get(tag.key).is_none()
                {
                    self.cast.set(tag.clone());
                    learnt = true;
                }
            }
        }
        learnt
    }

    /// Drops a subject that a reply has only copied, or whose move the text gives too.
    fn drop_copied_subjects(&mut self, fragments: &mut Vec<Fragment<'_>>) {
        let mut subjects: Vec<usize> = (0..fragments.len())
            .filter(|&index| fragments[index].passage.part == Section::Subject)
            .collect();
        let age = |fragment: &Fragment<'_>| fragment.age + fragment.passage.behind;
        subjects.sort_by_key(|&index| Reverse(age(&fragments[index])));
        let mut dropped = vec![false; fragments.len()];
        for index in subjects {
            let subject = &fragments[index];
            let (words, is_reply) = self.without_prefixes(&subject.passage.source.text);
            let seen = !self.subjects.insert(words.to_lowercase());
            let mut texts = fragments
                .iter()
                .filter(|it| it.passage.part != Section::Subject);
            let gives_it = |it: &Fragment<'_>| {
                (is_reply || age(it) == age(subject)) && it.holds(subject.written(0))
            };
            let in_text = subject.has_turns() && texts.any(gives_it);
            dropped[index] = (seen && is_reply) || in_text;
        }
        let mut dropped = dropped.into_iter();
        fragments.retain(|_| dropped.next() != Some(true));
    }
}
