//! Parses the passages of a message as notation.

use super::subject;
use super::written_turn::WrittenTurn;
use crate::ccn::notation::{Games, ReadContext};
use crate::ccn::record::{Record, Tag, TagKey, TagOverrides, Tags};
use crate::game::board::Coords;
use crate::read::correspondence::message::{Author, Message, Passage, Section, strip_any_prefixes};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

/// The tags and turns of one game in one passage.
#[derive(Clone)]
pub(super) struct Fragment<'a> {
    pub record: Rc<Record>,
    pub passage: &'a Passage,
    pub author: Arc<Author>,
    /// How many messages back it was written: 0 for the sender's own, 1 for a quote, and so on.
    pub age: usize,
    /// Whether this is a subject such as `Re: d6-e7`, which counts as a quote of the previous mail.
    pub is_reply_subject: bool,
}

impl Fragment<'_> {
    pub(super) fn is_quoted(&self) -> bool {
        self.age > 0
    }

    /// Whether the fragment has bracketed tags other than `Result` and `Termination`.
    pub(super) fn has_header(&self) -> bool {
        let is_header_tag = |tag: &Tag| !tag.is_unbracketed && !tag.key.is_about_ending();
        self.record.tags.iter().any(is_header_tag)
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

    /// Whether the fragment has a header, or a setup tag without brackets such as `Rules: fast`.
    pub(super) fn opens_with_tags(&self) -> bool {
        let is_setup_tag = |tag: &Tag| !tag.key.is_free_text() && !tag.key.is_about_ending();
        self.has_header() || self.record.tags.iter().any(is_setup_tag)
    }

    pub(super) fn has_turns(&self) -> bool {
        !self.record.line.is_empty()
    }

    pub(super) fn is_body(&self) -> bool {
        self.passage.section == Section::Body
    }

    /// Whether the sender's own text gives turns here.
    pub(super) fn has_own_turns(&self) -> bool {
        !self.is_quoted() && self.has_turns()
    }

    pub(super) fn written(&self, index: usize) -> WrittenTurn<'_> {
        let record = &self.record;
        WrittenTurn { record, index }
    }

    fn contains_turn(&self, turn: WrittenTurn<'_>) -> bool {
        (0..self.turn_count()).any(|index| self.written(index).ends() == turn.ends())
    }
}

/// Parses messages in order, remembering what earlier ones have said about how to read later ones.
pub(super) struct FragmentParser {
    coords: Option<Coords>,
    /// The tags that decide how a move reads: names, sets, seats and coordinates.
    known_tags: Tags,
    /// The subjects seen so far, in lower case and without prefixes.
    seen_subjects: HashSet<String>,
}

impl FragmentParser {
    pub(super) fn new(overrides: &TagOverrides) -> Self {
        Self {
            coords: overrides.coords,
            known_tags: Tags::default(),
            seen_subjects: HashSet::new(),
        }
    }

    /// Overwrites known tags: with those of the record that a reply is added to, or with those of a
    /// rematch, whose players may have changed colours.
    pub(super) fn set_known_tags(&mut self, tags: &Tags) {
        tags.iter().for_each(|tag| self.known_tags.set(tag.clone()));
    }

    /// A message's fragments in the order of its text. Their ages count only quote marks; `posts`
    /// adds the headings.
    pub(super) fn fragments<'a>(&mut self, message: &'a Message) -> Vec<Fragment<'a>> {
        let mut fragments = self.parse(message);
        // A tag that names a player may stand below the turns that use the name, so parse again.
        if self.learn_tags(&fragments) {
            fragments = self.parse(message);
        }
        self.drop_copied_subjects(&mut fragments);
        fragments
    }

    fn parse<'a>(&self, message: &'a Message) -> Vec<Fragment<'a>> {
        let mut fragments = Vec::new();
        for passage in &message.passages {
            let context = ReadContext {
                coords: self.coords,
                tags: Some(&self.known_tags),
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
            if passage.section == Section::Subject {
                let (words, is_reply) = self.without_prefixes(&passage.source.text);
                let record = subject::parse(&passage.source, words, context);
                fragments.push(fragment(record, is_reply));
            } else {
                let games = Games::new(&passage.source, context);
                fragments.extend(games.map(|record| fragment(record, false)));
            }
        }
        fragments
    }

    /// The subject without prefixes such as `Re:`, and whether it is a reply's. An unknown prefix
    /// counts if what follows it is a subject seen before.
    fn without_prefixes<'s>(&self, subject: &'s str) -> (&'s str, bool) {
        strip_any_prefixes(subject, |rest| {
            self.seen_subjects.contains(&rest.to_lowercase())
        })
    }

    /// Adds to the known tags those that are still missing, and returns whether there were any.
    fn learn_tags(&mut self, fragments: &[Fragment<'_>]) -> bool {
        let mut learnt = false;
        for fragment in fragments {
            let opens_game = fragment.first_round() <= Some(1);
            for tag in fragment.record.tags.iter() {
                let affects_reading = matches!(
                    tag.key,
                    TagKey::Name(_) | TagKey::Sets | TagKey::Seats | TagKey::Coords
                );
                let is_missing = self.known_tags.get(tag.key).is_none();
                if affects_reading && is_missing && (opens_game || !tag.is_unbracketed) {
                    self.known_tags.set(tag.clone());
                    learnt = true;
                }
            }
        }
        learnt
    }

    /// Drops a subject that a reply has only copied, or whose move is also in a body or attachment.
    fn drop_copied_subjects(&mut self, fragments: &mut Vec<Fragment<'_>>) {
        let mut subjects: Vec<usize> = (0..fragments.len())
            .filter(|&index| fragments[index].passage.section == Section::Subject)
            .collect();
        let age = |fragment: &Fragment<'_>| fragment.age + fragment.passage.headings_above;
        subjects.sort_by_key(|&index| Reverse(age(&fragments[index])));
        let mut dropped = vec![false; fragments.len()];
        for index in subjects {
            let subject = &fragments[index];
            let (words, is_reply) = self.without_prefixes(&subject.passage.source.text);
            let seen = !self.seen_subjects.insert(words.to_lowercase());
            let has_same_move = |text: &Fragment<'_>| {
                text.passage.section != Section::Subject
                    && (is_reply || age(text) == age(subject))
                    && text.contains_turn(subject.written(0))
            };
            let in_text = subject.has_turns() && fragments.iter().any(has_same_move);
            dropped[index] = (seen && is_reply) || in_text;
        }
        let mut dropped = dropped.into_iter();
        fragments.retain(|_| dropped.next() != Some(true));
    }
}
