//! Finds the posts of a reply that a record already has, when the reply is a whole mailbox or chat.

use super::history::History;
use super::merged_game::MergedGame;
use super::posted_turn::PostedTurn;
use super::posts::Post;
use super::written_turn::WrittenTurn;
use std::cmp::Reverse;
use std::sync::Arc;

/// An unquoted turn of a post that is already in the record.
#[derive(Clone, Copy)]
pub(super) struct KnownTurn {
    pub post_index: usize,
    /// The turn's index among the post's unquoted turns.
    pub index_in_post: usize,
    /// The turn's index in the record.
    pub history_index: usize,
}

fn own_turns<'a>(post: &'a Post<'a>) -> Vec<WrittenTurn<'a>> {
    let own = PostedTurn::all(&post.fragments).into_iter();
    own.filter(|posted| !posted.fragment.is_quoted())
        .map(PostedTurn::written)
        .collect()
}

/// The longest sequence of the posts' unquoted turns that the record has in the same order. Within
/// the record's last round, a sequence that ends later beats a longer one.
fn longest_run(history: &History, posts: &[Post<'_>]) -> Vec<KnownTurn> {
    // This is the usual search for a longest increasing subsequence. `matches` has each match, the
    // number of matches before it in its best run, and the index here of the previous one.
    let mut matches: Vec<(KnownTurn, usize, Option<usize>)> = Vec::new();
    // For each length of run, the index in `matches` of the end that is earliest in the record.
    let mut ends: Vec<usize> = Vec::new();
    for (post, turns) in posts.iter().map(own_turns).enumerate() {
        for (index_in_post, written) in turns.into_iter().enumerate() {
            let mut turns: Vec<usize> = history.occurrences(written).collect();
            turns.dedup();
            for turn in turns {
                let length = ends.partition_point(|&end| matches[end].0.history_index < turn);
                let before = length.checked_sub(1).map(|shorter| ends[shorter]);
                match ends.get_mut(length) {
                    Some(end) if matches[*end].0.history_index == turn => continue,
                    Some(end) => *end = matches.len(),
                    None => ends.push(matches.len()),
                }
                matches.push((
                    KnownTurn {
                        post_index: post,
                        index_in_post,
                        history_index: turn,
                    },
                    length,
                    before,
                ));
            }
        }
    }
    let last_round = history.len().saturating_sub(history.player_count());
    let rank = |&index: &usize| {
        let (found, length, _) = matches[index];
        (
            found.history_index.checked_sub(last_round),
            length,
            Reverse(index),
        )
    };
    let best = (0..matches.len()).max_by_key(rank);
    let run = std::iter::successors(best, |&index| matches[index].2);
    let mut run: Vec<KnownTurn> = run.map(|index| matches[index].0).collect();
    run.reverse();
    run
}

/// The turns of `posts` that the record holds already, in order.
pub(super) fn find(history: &History, posts: &[Post<'_>]) -> Vec<KnownTurn> {
    let run = longest_run(history, posts);
    let first = posts
        .iter()
        .enumerate()
        .find_map(|(at, post)| Some((at, *own_turns(post).first()?)));
    // Pieces move back and forth, so new turns may equal old ones. If the first turn is legal now,
    // the run is believed only if it reaches the last round, and starts at the first post with a
    // turn or has more than two turns.
    let could_be_new = first.is_some_and(|(_, written)| history.accepts(written));
    let reaches_end = run
        .last()
        .is_some_and(|last| last.history_index + history.player_count() >= history.len());
    let starts_at_once = run.first().map(|found| found.post_index) == first.map(|(post, _)| post);
    let is_sure = reaches_end && (starts_at_once || run.len() > 2);
    if could_be_new && !is_sure {
        Vec::new()
    } else {
        run
    }
}

impl MergedGame {
    /// Learns the players from the posts that the record has. Reports an error and abandons the
    /// game if a post between those gives another move than the record has for its author.
    pub(super) fn compare_with_known(&mut self, posts: &[Post<'_>], known: &[KnownTurn]) {
        let author = |post: &Post<'_>| {
            let own = post
                .fragments
                .iter()
                .find(|fragment| !fragment.is_quoted() && fragment.has_turns());
            own.filter(|_| !post.is_author_reported)
                .map(|fragment| Arc::clone(&fragment.author))
        };
        for found in known.iter().filter(|found| found.index_in_post == 0) {
            let post = &posts[found.post_index];
            let turns: usize = post
                .fragments
                .iter()
                .filter(|fragment| !fragment.is_quoted())
                .map(|fragment| fragment.turn_count())
                .sum();
            if let Some(author) = author(post).filter(|_| turns == 1) {
                self.players
                    .learn_from_turn(&self.history, found.history_index, &author);
            }
        }
        let mut post = 0;
        let mut turn = 0;
        for found in known {
            let skipped = turn.max(
                found
                    .history_index
                    .saturating_sub(self.history.player_count()),
            )..found.history_index;
            let conflict = |post: &'_ Post<'_>| {
                let author = author(post)?;
                let [written] = <[_; 1]>::try_from(own_turns(post)).ok()?;
                let history = &self.history;
                let is_theirs = |&index: &usize| {
                    history.entries[index]
                        .by
                        .is_some_and(|by| self.players.plays(history, &author, by))
                        && history.is_by_same_player(index, written)
                };
                Some(history.differs_fault(skipped.clone().find(is_theirs)?, written, false))
            };
            if let Some(error) = posts[post.min(found.post_index)..found.post_index]
                .iter()
                .rev()
                .find_map(conflict)
            {
                return self.abandon(error);
            }
            post = found.post_index + 1;
            turn = found.history_index + 1;
        }
    }
}
