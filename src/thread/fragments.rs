//! Parses a message's passages, and puts what they say oldest first.

use super::subject;
use crate::board::Coords;
use crate::message::{Message, Passage, Section, strip_reply_prefixes};
use crate::notation::{Context, Games};
use crate::record::{Key, Record, Tags, Turn};
use std::cmp::Reverse;
use std::collections::HashSet;

/// A run of turns and tags from one passage.
pub(super) struct Fragment<'a> {
    pub record: Record,
    pub passage: &'a Passage,
    /// 0 for the sender's own words; the higher, the older.
    pub age: usize,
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

    fn has_turns(&self) -> bool {
        !self.record.line.is_empty()
    }

    fn holds(&self, other: &Record, turn: &Turn) -> bool {
        let ends = |record: &Record, turn: &Turn| {
            (
                record.line.path(turn).first().copied(),
                record.line.path(turn).last().copied(),
            )
        };
        self.record
            .line
            .turns()
            .any(|own| ends(&self.record, own) == ends(other, turn))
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
    pub(super) fn new(cast: Tags, coords: Option<Coords>) -> Self {
        Self {
            coords,
            cast,
            subjects: HashSet::new(),
        }
    }

    /// For a rematch, whose players may have changed colours.
    pub(super) fn recast(&mut self, tags: &Tags) {
        tags.iter().for_each(|tag| self.cast.set(tag.clone()));
    }

    /// The message's posts: one, unless it is a page of them. In each, a quote comes before the text round it.
    pub(super) fn posts<'a>(&mut self, message: &'a Message) -> Vec<Vec<Fragment<'a>>> {
        let mut fragments = self.parse(message);
        // Names may be given in a passage that stands after those which use them.
        if self.learn(&fragments) {
            fragments = self.parse(message);
        }
        self.drop_copied_subjects(&mut fragments);
        let oldest_first = trails_forward(&fragments);
        if oldest_first {
            fragments
                .iter_mut()
                .for_each(|fragment| fragment.age -= fragment.passage.behind);
        }
        let mut posts: Vec<Vec<Fragment<'a>>> = vec![Vec::new()];
        let is_page = oldest_first || is_page(&fragments);
        for fragment in fragments {
            let before = posts.last().and_then(|post| post.last());
            let starts_post = before.is_some_and(|before| {
                (fragment.passage.depth > 0 && before.passage.depth == 0)
                    || (oldest_first && fragment.passage.behind != before.passage.behind)
            });
            match posts.last_mut() {
                Some(post) if !(is_page && starts_post) => post.push(fragment),
                _ => posts.push(vec![fragment]),
            }
        }
        for post in &mut posts {
            // A subject's move is the newest, unless the body adds just one more.
            let long_body = post.iter().any(|it| {
                it.age == 0 && it.passage.part == Section::Body && it.record.line.len() > 1
            });
            post.sort_by_key(|fragment| {
                let part = match fragment.passage.part {
                    Section::Attachment => 0,
                    Section::Subject
                        if fragment.age > fragment.passage.depth + fragment.passage.behind
                            || long_body =>
                    {
                        3
                    }
                    Section::Subject => 1,
                    Section::Body => 2,
                };
                (Reverse(fragment.age), part)
            });
        }
        posts
    }

    fn parse<'a>(&self, message: &'a Message) -> Vec<Fragment<'a>> {
        let mut fragments = Vec::new();
        for passage in &message.passages {
            let context = Context {
                coords: self.coords,
                tags: Some(&self.cast),
                author: passage.author.name.as_deref(),
            };
            let age = passage.depth + passage.behind;
            if passage.part == Section::Subject {
                // A reply's subject is a quote of the mail before it.
                let (record, is_reply) = subject::read(&passage.source, context);
                fragments.push(Fragment {
                    record,
                    passage,
                    age: age + usize::from(is_reply),
                });
            } else {
                fragments.extend(Games::new(&passage.source, context).map(|record| Fragment {
                    record,
                    passage,
                    age,
                }));
            }
        }
        fragments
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
        subjects.sort_by_key(|&index| Reverse(fragments[index].age));
        let mut dropped = vec![false; fragments.len()];
        for index in subjects {
            let subject = &fragments[index];
            let (words, is_reply) = strip_reply_prefixes(&subject.passage.source.text);
            let seen = !self.subjects.insert(words.to_lowercase());
            let in_text = subject.record.line.first().is_some_and(|turn| {
                let mut texts = fragments
                    .iter()
                    .filter(|other| other.passage.part != Section::Subject);
                texts.any(|other| {
                    (is_reply || other.age == subject.age) && other.holds(&subject.record, turn)
                })
            });
            dropped[index] = (seen && is_reply) || in_text;
        }
        let mut dropped = dropped.into_iter();
        fragments.retain(|_| dropped.next() != Some(true));
    }
}

/// A reply has its own moves on one side of what it quotes. A page of posts has them on both.
fn is_page(fragments: &[Fragment<'_>]) -> bool {
    let bodies = fragments
        .iter()
        .filter(|fragment| fragment.has_turns() && fragment.passage.part == Section::Body);
    let mut from_own = bodies
        .skip_while(|fragment| fragment.is_quoted())
        .skip_while(|fragment| !fragment.is_quoted());
    from_own.any(|fragment| !fragment.is_quoted())
}

/// Whether mails that were pasted one under another, headers and all, stand oldest first.
fn trails_forward(fragments: &[Fragment<'_>]) -> bool {
    let mut unquoted = fragments
        .iter()
        .filter(|it| it.has_turns() && it.passage.depth == 0 && it.passage.part == Section::Body);
    let (Some(top), Some(bottom)) = (unquoted.next(), unquoted.next_back()) else {
        return false;
    };
    let latest = |fragment: &Fragment<'_>| {
        fragment
            .record
            .line
            .turns()
            .filter_map(|turn| turn.round)
            .max()
    };
    let unnumbered_opening = top.has_header()
        && !bottom.has_header()
        && top.record.line.len() == 1
        && latest(top).is_none();
    let mut subjects = fragments
        .iter()
        .filter(|it| it.passage.part == Section::Subject && it.passage.behind > 0)
        .map(|it| strip_reply_prefixes(&it.passage.source.text).1);
    let reply_stands_below = subjects.next() == Some(false)
        && subjects.next_back() == Some(true)
        && top.passage.behind > 0;
    top.passage.behind < bottom.passage.behind
        && latest(top)
            .zip(latest(bottom))
            .filter(|(top, bottom)| top != bottom || !reply_stands_below)
            .map_or(unnumbered_opening || reply_stands_below, |(top, bottom)| {
                top < bottom
            })
}
