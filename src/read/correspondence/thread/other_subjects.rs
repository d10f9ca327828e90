//! Mails that go on with a game under another subject, with no header to link them to its thread.

use super::fragments::MoveInPost;
use super::merge::ThreadMerger;
use super::posts::Post;
use super::recognise::has_default_first_mover;
use super::{MessageSource, Thread};
use crate::ccn::record::Record;
use crate::read::correspondence::message::{Author, Message};
use std::collections::{BTreeSet, HashMap};

/// How many threads that start no game of their own are tried against one game.
const MOST_TRIED: usize = 256;

impl Thread {
    pub(super) fn mails(&self) -> impl Iterator<Item = &Message> {
        self.parts.iter().filter_map(|part| match part {
            MessageSource::Message(mail) if mail.envelope.is_some() => Some(&**mail),
            _ => None,
        })
    }

    /// The addresses of those who send or receive its mails.
    fn addresses(&self) -> BTreeSet<&str> {
        let people = self
            .mails()
            .flat_map(|mail| recipients(mail).chain([&*mail.author]));
        people.filter_map(|person| person.id.as_deref()).collect()
    }
}

fn recipients(mail: &Message) -> impl Iterator<Item = &Author> {
    mail.envelope
        .iter()
        .flat_map(|envelope| &envelope.recipients)
}

/// Whether a thread's first record has moves, but ones that do not look like the start of a game.
fn is_unplaced(record: &Record) -> bool {
    let outcome = record.replay();
    let other_moves = record.thread.as_ref().map_or(0, |log| log.other_move_count);
    let opens_well =
        outcome.diagnostics().is_empty() && has_default_first_mover(record) == Some(true);
    let starts_game =
        outcome.turns() > 2 || (outcome.turns() > 0 && (opens_well || !record.tags.is_empty()));
    !starts_game && other_moves + record.line.len() > 0
}

/// The threads whose moves start no game, by the address of their first sender.
pub(super) struct UnplacedThreads<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> UnplacedThreads<'a> {
    /// `first_games` has the first record of each thread.
    pub(super) fn new<'r>(
        threads: &'a [Thread],
        first_games: impl Iterator<Item = &'r Record>,
    ) -> Self {
        let mut unplaced: HashMap<&str, Vec<usize>> = HashMap::new();
        let all = threads.iter().zip(first_games).enumerate();
        for (index, (thread, game)) in all.filter(|_| threads.len() > 1) {
            let sender = thread.mails().find_map(|mail| mail.author.id.as_deref());
            if let Some(sender) = sender.filter(|_| is_unplaced(game)) {
                unplaced.entry(sender).or_default().push(index);
            }
        }
        Self(unplaced)
    }

    /// The indices of those that someone in `thread` has started.
    pub(super) fn near(&self, thread: &Thread) -> Vec<usize> {
        let addresses = thread.addresses().into_iter();
        let near = addresses.flat_map(|address| self.0.get(address));
        near.flatten().copied().take(MOST_TRIED).collect()
    }
}

impl ThreadMerger {
    /// Whether a mail of another thread goes on with this game. None if it cannot tell, as for a mail
    /// with no move or only known ones.
    pub(super) fn is_continued_by(&self, posts: &[Post<'_>]) -> Option<bool> {
        let merged = &self.merged;
        let history = &merged.history;
        let moves = posts
            .iter()
            .flat_map(|post| MoveInPost::all(&post.fragments));
        moves.into_iter().find_map(|posted| {
            let written = posted.sent.written();
            let author = &posted.fragment.author;
            let owner = written.turn().by.or(history.owner_of_piece(written));
            let is_vacant = owner.is_some_and(|colour| merged.player_of(colour).is_none());
            let is_to_player =
                || recipients(posts[0].message).any(|one| merged.colour_of(one).is_some());
            let is_own = merged.plays(author, owner) || (is_vacant && is_to_player());
            let is_plain = posted.sent.is_plain() && posted.sent.excluded.is_none();
            let is_due = !self.known.goes_on_after(0) && !posted.fragment.is_quoted();
            if is_due && history.accepts(written) && (is_own || self.is_reply()) {
                Some(true)
            } else if let Some(index) = history.occurrences(written).next() {
                // A thread that gives the first turn again is another game, which opens alike.
                (is_plain && index == 0 && !posted.fragment.is_quoted()).then_some(false)
            } else {
                is_plain.then_some(is_due && is_own && history.is_due(owner) && self.is_reply())
            }
        })
    }
}
