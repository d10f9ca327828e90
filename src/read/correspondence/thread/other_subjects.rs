//! Mails that go on with a game under another subject, with no header to link them to its thread.

use super::fragments::PostedMove;
use super::merge::ThreadMerger;
use super::posts::Post;
use super::{Correspondence, Thread, merge_games};
use crate::ccn::record::{Record, TagOverrides};
use crate::read::correspondence::message::Message;
use std::collections::HashMap;

/// How many threads that start no game of their own are tried against one game.
const MOST_TRIED: usize = 256;

impl Thread {
    pub(super) fn mails(&self) -> impl Iterator<Item = &Message> {
        self.parts.iter().filter_map(|part| match part {
            Correspondence::Message(mail) if mail.envelope.is_some() => Some(&**mail),
            _ => None,
        })
    }

    fn addresses(&self) -> impl Iterator<Item = &str> {
        self.mails().filter_map(|mail| mail.author.id.as_deref())
    }
}

/// The games of all threads. One whose moves start no game joins a thread whose game they continue.
pub(crate) fn games_of_threads(threads: &[Thread], overrides: &TagOverrides) -> Vec<Record> {
    let read = |thread| merge_games(thread, &[], overrides).0;
    let mut games: Vec<Vec<Record>> = threads.iter().map(read).collect();
    let mut unplaced: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut with_games = Vec::new();
    for (index, record) in games
        .iter()
        .filter(|_| threads.len() > 1)
        .flat_map(|all| all.first())
        .enumerate()
    {
        let other_moves = record.thread.as_ref().map_or(0, |log| log.other_move_count);
        if record.replay().turns() > 0 {
            with_games.push(index);
        } else if other_moves + record.line.len() > 0 {
            let address = threads[index].addresses().next();
            unplaced
                .entry(address.unwrap_or_default())
                .or_default()
                .push(index);
        }
    }
    for index in with_games.into_iter().filter(|_| !unplaced.is_empty()) {
        let mut addresses: Vec<&str> = threads[index].addresses().collect();
        addresses.sort_unstable();
        addresses.dedup();
        let tried = addresses
            .iter()
            .flat_map(|address| unplaced.get(address))
            .flatten();
        let tried = tried
            .copied()
            .take(MOST_TRIED)
            .filter(|&other| !games[other].is_empty());
        let tried: Vec<usize> = tried.collect();
        if !tried.is_empty() {
            let others: Vec<&Thread> = tried.iter().map(|&other| &threads[other]).collect();
            let joined;
            (games[index], joined) = merge_games(&threads[index], &others, overrides);
            let joined = tried
                .into_iter()
                .zip(joined)
                .filter(|&(_, has_joined)| has_joined);
            joined.for_each(|(other, _)| games[other].clear());
        }
    }
    games.into_iter().flatten().collect()
}

impl ThreadMerger {
    /// Whether a mail of another thread goes on with this game. None if it cannot tell, as for a mail
    /// with no move or only known ones.
    pub(super) fn is_continued_by(&self, posts: &[Post<'_>]) -> Option<bool> {
        let merged = &self.merged;
        let history = &merged.history;
        let moves = posts
            .iter()
            .flat_map(|post| PostedMove::all(&post.fragments));
        moves.into_iter().find_map(|posted| {
            let written = posted.sent.written();
            let author = &posted.fragment.author;
            let owner = written.turn().by.or(history.owner_of_piece(written));
            let is_own = merged.plays(author, owner);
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
