//! Finds the moves of a reply that a record already has, when the reply is a whole mailbox, chat or page.

use super::Thread;
use super::authorship::PostProgress;
use super::fragments::{FragmentParser, PostedMove};
use super::merge::ThreadMerger;
use super::merged_game::MergedGame;
use super::order;
use std::cmp::Reverse;

/// An unquoted move of a reply that is a turn of the record.
#[derive(Clone, Copy)]
struct KnownMove {
    /// How many unquoted moves of the reply come before it.
    position: usize,
    /// The turn's index in the record.
    index: usize,
    is_plain: bool,
}

/// The longest sequence of a reply's unquoted moves that the record has in the same order.
#[derive(Default)]
pub(super) struct KnownMoves {
    run: Vec<KnownMove>,
    /// Whether the reply has anything that may be meant as a move.
    pub has_moves: bool,
    /// Whether the first of its unquoted moves is legal as the record's next turn.
    starts_with_next_turn: bool,
    /// How many of the reply's unquoted moves, and how many of `run`, have been merged.
    moves_read: usize,
    run_read: usize,
}

impl KnownMoves {
    /// Within the record's last round, a sequence that ends later beats a longer one.
    pub(super) fn find(thread: &Thread, merger: &ThreadMerger) -> Self {
        let history = &merger.merged.history;
        let mut known = Self::default();
        // This is the usual search for a longest increasing subsequence. `matches` has each match, the
        // number of matches before it in its best run, and the index here of the previous one.
        let mut matches: Vec<(KnownMove, usize, Option<usize>)> = Vec::new();
        // For each length of run, the index in `matches` of the end that is earliest in the record.
        let mut ends: Vec<usize> = Vec::new();
        let mut position = 0;
        let mut first_position = None;
        let mut parser = FragmentParser::for_messages(&merger.overrides, &history.record.tags);
        let mut orderer = merger.for_trial();
        for message in thread.messages() {
            let posts = order::ordered_posts(&message, parser.fragments(&message), &mut orderer);
            for posted in posts
                .iter()
                .flat_map(|post| PostedMove::all(&post.fragments))
            {
                let written = posted.sent.written();
                let is_possible = posted.sent.excluded.is_none();
                known.has_moves |= posted.sent.is_likely_move() || history.accepts(written);
                if posted.fragment.is_quoted() {
                    continue;
                }
                position += 1;
                let mut indices: Vec<usize> = history
                    .occurrences(written)
                    .filter(|_| is_possible)
                    .collect();
                indices.dedup();
                let is_next = || history.accepts(written);
                if first_position.is_none() && is_possible && (!indices.is_empty() || is_next()) {
                    first_position = Some(position - 1);
                    known.starts_with_next_turn = is_next();
                }
                for index in indices {
                    let length = ends.partition_point(|&end| matches[end].0.index < index);
                    let before = length.checked_sub(1).map(|shorter| ends[shorter]);
                    match ends.get_mut(length) {
                        Some(end) if matches[*end].0.index == index => continue,
                        Some(end) => *end = matches.len(),
                        None => ends.push(matches.len()),
                    }
                    let position = position - 1;
                    let is_plain = posted.sent.is_plain();
                    matches.push((
                        KnownMove {
                            position,
                            index,
                            is_plain,
                        },
                        length,
                        before,
                    ));
                }
            }
        }
        let last_round = history.len().saturating_sub(history.player_count());
        let rank = |&at: &usize| {
            (
                matches[at].0.index.checked_sub(last_round),
                matches[at].1,
                Reverse(at),
            )
        };
        let best = (0..matches.len()).max_by_key(rank);
        let run = std::iter::successors(best, |&at| matches[at].2);
        known.run = run.map(|at| matches[at].0).collect();
        known.run.reverse();
        // Pieces move back and forth, so new turns may equal old ones. If the first move is legal now,
        // the run is believed only if it reaches the last round, and starts at once or is long.
        let starts_at_once = known.run.first().map(|first| first.position) == first_position;
        let is_sure = known.last_round_reached(&merger.merged).is_some()
            && (known.run.len() > 2 || (starts_at_once && position > 1));
        if known.starts_with_next_turn && !is_sure {
            known.run.clear();
        }
        known
    }

    /// The index of the run's last turn, if that is in the record's last round.
    fn last_round_reached(&self, game: &MergedGame) -> Option<usize> {
        let index = self.run.last()?.index;
        (index + game.history.player_count() >= game.history.len()).then_some(index)
    }

    /// How well the reply fits the record: by its players' names, by its turns, and by going on from
    /// them. A single name, or turns that stop before the last round, may be shared with another game.
    pub(super) fn fit(&self, game: &MergedGame) -> impl Ord + Copy + use<> {
        let names = Some(game.players.named.len()).filter(|&names| names > 1);
        let turns = self
            .last_round_reached(game)
            .map(|last| (self.run.len(), last));
        (
            turns.is_some() || self.starts_with_next_turn,
            names,
            turns,
            self.starts_with_next_turn,
        )
    }

    /// Whether the last of the known moves is still to come after the next `moves` unquoted ones.
    pub(super) fn goes_on_after(&self, moves: usize) -> bool {
        self.run
            .last()
            .is_some_and(|last| last.position >= self.moves_read + moves)
    }
}

impl ThreadMerger {
    /// Handles a move that comes no later than the last of the known moves. Returns whether it did.
    ///
    /// The known moves show who plays. A plain move between them for a turn that they skip contradicts
    /// the record. Any other move there was not played, unless it may be the next turn.
    pub(super) fn merge_known_move(
        &mut self,
        posted: PostedMove<'_>,
        progress: &mut PostProgress,
    ) -> bool {
        let known = &mut self.known;
        let is_quoted = posted.fragment.is_quoted();
        let position = known.moves_read;
        known.moves_read += usize::from(!is_quoted);
        let Some(&next) = known.run.get(known.run_read) else {
            return false;
        };
        let after_previous = known
            .run_read
            .checked_sub(1)
            .map_or(0, |at| known.run[at].index + 1);
        let is_last = known.run_read + 1 == known.run.len();
        let text = &progress.text;
        if is_quoted || posted.sent.excluded.is_some() && next.position != position {
            return true;
        } else if next.position == position {
            known.run_read += 1;
            if text.is_author_reliable
                && text.scope == super::authorship::PlayScope::OwnTurn
                && posted.fragment.turn_count() == 1
                && posted.sent.is_plain()
            {
                self.merged.learn_player(next.index, &text.author);
            }
            let candidate = self.candidate(posted, progress);
            self.merge_repeat(next.index, candidate, progress);
            return true;
        }
        let merged = &self.merged;
        let history = &merged.history;
        let written = posted.sent.written();
        let is_theirs = |&index: &usize| match text.is_author_reliable {
            true => {
                merged.plays(&text.author, history.mover(index))
                    && history.is_by_same_player(index, written)
            }
            false => history.accepts_at(index, written),
        };
        let mut skipped =
            after_previous.max(next.index.saturating_sub(history.player_count()))..next.index;
        let is_new = || posted.sent.is_plain() && history.occurrences(written).next().is_none();
        if let Some(index) = skipped
            .find(is_theirs)
            .filter(|_| is_new() && !merged.abandoned)
        {
            let fault = self.differs_fault(index, &self.candidate(posted, progress), false);
            self.merged.abandon(fault);
            return true;
        }
        // A mention of the record's last turn may stand after the move that answers it.
        let is_answer = is_last && !next.is_plain && history.accepts(written);
        !is_answer
    }
}
