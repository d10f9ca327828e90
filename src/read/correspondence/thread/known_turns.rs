//! Finds the posts of a reply that a record already has, when the reply is a whole mailbox or chat.

use super::history::History;
use super::merged_game::MergedGame;
use super::posted_turn::PostedTurn;
use super::posts::Post;
use std::cmp::Reverse;

/// An unquoted turn of a post that is already in the record.
#[derive(Clone, Copy)]
pub(super) struct KnownTurn {
    pub post_index: usize,
    /// The turn's index among the post's unquoted turns.
    pub index_in_post: usize,
    /// The turn's index in the record.
    pub history_index: usize,
}

fn own_turns<'a>(post: &'a Post<'a>) -> Vec<PostedTurn<'a>> {
    let mut turns = PostedTurn::all(&post.fragments);
    turns.retain(|posted| !posted.fragment.is_quoted());
    turns
}

/// A post's unquoted turn, if it has just one and its author is not merely reported.
fn only_turn<'a>(post: &'a Post<'a>) -> Option<PostedTurn<'a>> {
    match own_turns(post)[..] {
        [only] if !post.is_author_reported => Some(only),
        _ => None,
    }
}

/// Whether a run of known turns goes on into the record's last round.
pub(super) fn reaches_last_round(history: &History, run: &[KnownTurn]) -> bool {
    run.last()
        .is_some_and(|last| last.history_index + history.player_count() >= history.len())
}

/// The longest sequence of the posts' unquoted turns that the record has in the same order. Within
/// the record's last round, a sequence that ends later beats a longer one.
fn longest_run(history: &History, posts: &[Post<'_>]) -> Vec<KnownTurn> {
    // This is the usual search for a longest increasing subsequence. `matches` has each match, the
    // number of matches before it in its best run, and the index here of the previous one.
    let mut matches: Vec<(KnownTurn, usize, Option<usize>)> = Vec::new();
    // For each length of run, the index in `matches` of the end that is earliest in the record.
    let mut ends: Vec<usize> = Vec::new();
    for (post_index, turns) in posts.iter().map(own_turns).enumerate() {
        for (index_in_post, posted) in turns.into_iter().enumerate() {
            let mut indices: Vec<usize> = history.occurrences(posted.written()).collect();
            indices.dedup();
            for history_index in indices {
                let is_earlier = |&end: &usize| matches[end].0.history_index < history_index;
                let length = ends.partition_point(is_earlier);
                let before = length.checked_sub(1).map(|shorter| ends[shorter]);
                match ends.get_mut(length) {
                    Some(end) if matches[*end].0.history_index == history_index => continue,
                    Some(end) => *end = matches.len(),
                    None => ends.push(matches.len()),
                }
                let found = KnownTurn {
                    post_index,
                    index_in_post,
                    history_index,
                };
                matches.push((found, length, before));
            }
        }
    }
    let last_round = history.len().saturating_sub(history.player_count());
    let rank = |&index: &usize| {
        let (found, length, _) = matches[index];
        let into_last_round = found.history_index.checked_sub(last_round);
        (into_last_round, length, Reverse(index))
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
    let first_turn = |(at, post)| Some((at, *own_turns(post).first()?));
    let first = posts.iter().enumerate().find_map(first_turn);
    // Pieces move back and forth, so new turns may equal old ones. If the first turn is legal now,
    // the run is believed only if it reaches the last round, and starts at the first post with a
    // turn or has more than two turns.
    let could_be_new = first.is_some_and(|(_, posted)| history.accepts(posted.written()));
    let starts_at_once = run.first().map(|found| found.post_index) == first.map(|(post, _)| post);
    let is_sure = reaches_last_round(history, &run) && (starts_at_once || run.len() > 2);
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
        for found in known.iter().filter(|found| found.index_in_post == 0) {
            if let Some(posted) = only_turn(&posts[found.post_index]) {
                self.learn_player(found.history_index, &posted.fragment.author);
            }
        }
        let history = &self.history;
        let mut next_post = 0;
        let mut next_index = 0;
        for found in known {
            let round_before = found.history_index.saturating_sub(history.player_count());
            let skipped_turns = next_index.max(round_before)..found.history_index;
            let skipped_posts = &posts[next_post.min(found.post_index)..found.post_index];
            let conflict = |posted: PostedTurn<'_>| {
                let is_theirs = |&index: &usize| {
                    self.plays(&posted.fragment.author, history.mover(index))
                        && history.is_by_same_player(index, posted.written())
                };
                let index = skipped_turns.clone().find(is_theirs)?;
                Some(history.differs_fault(index, posted.written(), false))
            };
            let latest_first = skipped_posts.iter().rev();
            if let Some(error) = latest_first.filter_map(only_turn).find_map(conflict) {
                return self.abandon(error);
            }
            next_post = found.post_index + 1;
            next_index = found.history_index + 1;
        }
    }
}
