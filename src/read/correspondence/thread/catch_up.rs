//! Which posts of a reply a record already holds, when the reply is a whole mailbox or a chat.

use super::history::History;
use super::item::PostedTurn;
use super::posts::Post;
use super::scoresheet::Scoresheet;
use super::written::Written;
use std::cmp::Reverse;
use std::sync::Arc;

/// A turn in a post's own text that is a turn of the record.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub post: usize,
    /// Its place among the post's own turns.
    pub place: usize,
    /// Its index in the record.
    pub turn: usize,
}

fn own_turns<'a>(post: &'a Post<'a>) -> Vec<Written<'a>> {
    let own = PostedTurn::all(&post.fragments).into_iter();
    own.filter(|it| !it.fragment.is_quoted())
        .map(PostedTurn::written)
        .collect()
}

/// The longest run of the posts' own turns that the record has in
/// that order, reaching as far as any.
fn longest_run(history: &History, posts: &[Post<'_>]) -> Vec<Match> {
    // Each match, the length of the best run that ends in it, and the match before it there.
    let mut matches: Vec<(Match, usize, Option<usize>)> = Vec::new();
    // For each length, the match that ends such a run earliest in the record.
    let mut ends: Vec<usize> = Vec::new();
    for (post, turns) in posts.iter().map(own_turns).enumerate() {
        for (place, written) in turns.into_iter().enumerate() {
            let mut turns: Vec<usize> = history.occurrences(written).collect();
            turns.dedup();
            for turn in turns {
                let length = ends.partition_point(|&end| matches[end].0.turn < turn);
                let before = length.checked_sub(1).map(|it| ends[it]);
                match ends.get_mut(length) {
                    Some(end) if matches[*end].0.turn == turn => continue,
                    Some(end) => *end = matches.len(),
                    None => ends.push(matches.len()),
                }
                matches.push((Match { post, place, turn }, length, before));
            }
        }
    }
    let last_round = history.len().saturating_sub(history.player_count());
    let rank = |&it: &usize| {
        let (found, length, _) = matches[it];
        (found.turn.checked_sub(last_round), length, Reverse(it))
    };
    let best = (0..matches.len()).max_by_key(rank);
    let run = std::iter::successors(best, |&it| matches[it].2);
    let mut run: Vec<Match> = run.map(|it| matches[it].0).collect();
    run.reverse();
    run
}

/// The turns of `posts` that the record holds already, in order.
pub(super) fn known_turns(history: &History, posts: &[Post<'_>]) -> Vec<Match> {
    let run = longest_run(history, posts);
    let first = posts
        .iter()
        .enumerate()
        .find_map(|(at, post)| Some((at, *own_turns(post).first()?)));
    // Pieces go back and forth, so posts that are all new may repeat old moves.
    let could_be_new = first.is_some_and(|it| history.accepts(it.1));
    let reaches_end = run
        .last()
        .is_some_and(|it| it.turn + history.player_count() >= history.len());
    let starts_at_once = run.first().map(|it| it.post) == first.map(|it| it.0);
    let is_sure = reaches_end && (starts_at_once || run.len() > 2);
    if could_be_new && !is_sure {
        Vec::new()
    } else {
        run
    }
}

impl Scoresheet {
    /// Learns the players from posts that the record holds, and stops at one that it has otherwise.
    pub(super) fn compare_with_known(&mut self, posts: &[Post<'_>], known: &[Match]) {
        let author = |post: &Post<'_>| {
            let own = post
                .fragments
                .iter()
                .find(|it| !it.is_quoted() && it.has_turns());
            own.filter(|_| !post.is_hearsay)
                .map(|it| Arc::clone(&it.author))
        };
        for found in known.iter().filter(|it| it.place == 0) {
            let post = &posts[found.post];
            let turns: usize = post
                .fragments
                .iter()
                .filter(|it| !it.is_quoted())
                .map(|it| it.turn_count())
                .sum();
            if let Some(author) = author(post).filter(|_| turns == 1) {
                self.players.learn(&self.history, found.turn, &author);
            }
        }
        let (mut post, mut turn) = (0, 0);
        for found in known {
            let skipped =
                turn.max(found.turn.saturating_sub(self.history.player_count()))..found.turn;
            let rival = |post: &'_ Post<'_>| {
                let (author, [written]) =
                    (author(post)?, <[_; 1]>::try_from(own_turns(post)).ok()?);
                let history = &self.history;
                let is_theirs = |&index: &usize| {
                    history.entries[index]
                        .by
                        .is_some_and(|by| self.players.plays(history, &author, by))
                        && history.is_by_same_player(index, written)
                };
                Some(history.difference(skipped.clone().find(is_theirs)?, written, false))
            };
            if let Some(error) = posts[post.min(found.post)..found.post]
                .iter()
                .rev()
                .find_map(rival)
            {
                return self.give_up(error);
            }
            (post, turn) = (found.post + 1, found.turn + 1);
        }
    }
}
