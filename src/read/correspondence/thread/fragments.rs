//! Parses the passages of a message as notation.

use super::sent_move::{MoveForm, SentMove};
use super::subject;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation::{Games, ReadContext, TextKind};
use crate::ccn::record::{PathEnds, Record, Tag, TagKey, TagOverrides, Tags};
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
    /// Every move in it, in the order of its text.
    pub moves: Rc<[SentMove]>,
    /// The index among those of the first that may be meant as a move.
    first_likely: Option<usize>,
    pub passage: &'a Passage,
    /// How many games stand before it in the passage.
    pub games_before: usize,
    pub is_on_page: bool,
    pub author: Arc<Author>,
    /// How many messages back it was written: 0 for the sender's own, 1 for a quote, and so on.
    pub age: usize,
    /// Whether this is a subject such as `Re: d6-e7`, which counts as a quote of the previous mail.
    pub is_reply_subject: bool,
}

/// One move of a post.
#[derive(Clone, Copy)]
pub(super) struct MoveInPost<'a> {
    pub fragment: &'a Fragment<'a>,
    pub sent: &'a SentMove,
}

impl<'a> MoveInPost<'a> {
    pub(super) fn all(fragments: &'a [Fragment<'a>]) -> Vec<Self> {
        let each = |fragment: &'a Fragment<'a>| {
            fragment
                .moves
                .iter()
                .map(move |sent| Self { fragment, sent })
        };
        fragments.iter().flat_map(each).collect()
    }

    pub(super) fn is_last_turn(self) -> bool {
        self.sent.turns_before + 1 >= self.fragment.record.line.len()
    }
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

    /// How many turns it gives. Moves in sentences count only if there is no other, and then as one.
    pub(super) fn turn_count(&self) -> usize {
        self.record.line.len().max(usize::from(self.has_turns()))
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

    /// Whether it has several turns from round 1 under a heading that is only a title.
    pub(super) fn is_titled_game(&self) -> bool {
        let is_titled = self.passage.heading.is_some_and(|one| one.is_title);
        is_titled && self.first_round() == Some(1) && self.record.line.len() > 1
    }

    pub(super) fn has_turns(&self) -> bool {
        self.first_move().is_some()
    }

    pub(super) fn is_body(&self) -> bool {
        self.passage.section == Section::Body
    }

    /// Its first turn, or else its first move in a sentence.
    pub(super) fn first_move(&self) -> Option<WrittenTurn<'_>> {
        let record = &self.record;
        let turn = (!record.line.is_empty()).then_some(WrittenTurn { record, index: 0 });
        turn.or_else(|| Some(self.moves[self.first_likely?].written()))
    }

    pub(super) fn first_ends(&self) -> Option<PathEnds> {
        self.first_move().map(|first| first.ends())
    }
}

/// The record with an error in place of its mentions, if it has too many. Each takes about a kilobyte.
fn limited(mut record: Record) -> Record {
    const MOST_MENTIONS: usize = 100_000;
    if record.mentions.len() > MOST_MENTIONS {
        record.mentions = Vec::new();
        record
            .findings
            .push(ThreadFault::TooManyMentions(MOST_MENTIONS).into());
    }
    record
}

/// Parses messages in order, remembering what earlier ones have said about how to read later ones.
pub(super) struct FragmentParser {
    coords: Option<Coords>,
    kind: TextKind,
    /// The tags that decide how a move reads: names, sets, seats and coordinates.
    known_tags: Tags,
    /// The tags of the record to which a reply is added.
    record_tags: Tags,
    /// The subjects seen so far, in lower case and without prefixes.
    seen_subjects: HashSet<String>,
}

impl FragmentParser {
    /// `tags` are those that the game has already.
    pub(super) fn for_messages(overrides: &TagOverrides, tags: &Tags) -> Self {
        Self {
            coords: overrides.coords,
            kind: TextKind::Message,
            known_tags: tags.clone(),
            record_tags: tags.clone(),
            seen_subjects: HashSet::new(),
        }
    }

    /// A parser that finds only the turns that a record would have.
    pub(super) fn for_records(overrides: &TagOverrides) -> Self {
        Self {
            kind: TextKind::Record,
            ..Self::for_messages(overrides, &Tags::default())
        }
    }

    /// Overwrites known tags with those of a rematch, whose players may have changed colours.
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
                kind: if message.is_page {
                    TextKind::Page
                } else {
                    self.kind
                },
            };
            let fragment = |record: Rc<Record>, games_before, is_reply_subject: bool| {
                let moves = self.moves_of(&record, passage);
                Fragment {
                    first_likely: moves.iter().position(SentMove::is_likely_move),
                    moves,
                    record,
                    passage,
                    games_before,
                    is_on_page: message.is_page,
                    author: match is_reply_subject {
                        true => Arc::default(),
                        false => Arc::clone(&passage.author),
                    },
                    age: passage.depth + usize::from(is_reply_subject),
                    is_reply_subject,
                }
            };
            if passage.section == Section::Subject {
                let (words, is_reply) = self.without_prefixes(&passage.source.text);
                let record = subject::parse(&passage.source, words, context);
                fragments.push(fragment(Rc::new(record), 0, is_reply));
            } else {
                let wanted = passage.only_games.clone().unwrap_or(0..=usize::MAX);
                let games = wanted
                    .clone()
                    .zip(Games::new(&passage.source, context).skip(*wanted.start()));
                fragments.extend(games.map(|(before, record)| {
                    fragment(
                        Rc::new(self.unless_other_game(limited(record))),
                        before,
                        false,
                    )
                }));
            }
        }
        fragments
    }

    /// The record, or only a warning if its id is not that of the record to which a reply is added.
    fn unless_other_game(&self, record: Record) -> Record {
        if self.record_tags.has_same_id(&record.tags) != Some(false) {
            return record;
        }
        let span = record.tags.game_id().and_then(|id| id.span.clone());
        Record::unreadable(ThreadFault::OtherGameId(span).into())
    }

    fn moves_of(&self, record: &Rc<Record>, passage: &Passage) -> Rc<[SentMove]> {
        let mut moves = SentMove::all(record);
        moves.retain(|sent| sent.is_turn_of_passage || self.kind != TextKind::Record);
        for sent in &mut moves {
            match passage.section {
                Section::Forwarded => sent.excluded = Some(UnplayedReason::Forwarded),
                Section::OutsideText => {
                    (sent.excluded, sent.form) =
                        (Some(UnplayedReason::OutsideText), MoveForm::InSentence)
                }
                _ => {}
            }
        }
        moves.into()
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
        if subjects.is_empty() {
            return;
        }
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
                    && text.moves.iter().any(|sent| {
                        sent.is_plain() && Some(sent.written().ends()) == subject.first_ends()
                    })
            };
            let in_text = subject.has_turns() && fragments.iter().any(has_same_move);
            dropped[index] = (seen && is_reply) || in_text;
        }
        let mut dropped = dropped.into_iter();
        fragments.retain(|_| dropped.next() != Some(true));
    }
}
