//! Finds the moves of a reply that a record already has, when the reply is a whole mailbox, chat or page.

use super::Thread;
use super::authorship::{LINES_BETWEEN_POSTS, PlayScope, PostProgress};
use super::fragments::{FragmentParser, MoveInPost};
use super::merge::ThreadMerger;
use super::merged_game::MergedGame;
use super::order;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::read::correspondence::message::Envelope;
use std::cmp::Reverse;

/// A move of a reply that is a turn of the record.
#[derive(Clone, Copy)]
struct KnownMove {
    /// How many moves of the reply come before it.
    position: usize,
    /// The turn's index in the record.
    index: usize,
}

/// The longest sequence of a reply's moves that the record has in the same order.
#[derive(Default)]
pub(super) struct KnownMoves {
    run: Vec<KnownMove>,
    /// Whether the reply has anything that may be meant as a move.
    pub has_moves: bool,
    /// Whether the first of its moves that fits the record at all is legal as the next turn.
    starts_with_next_turn: bool,
    /// How many of the reply's moves, and how many of `run`, have been merged.
    moves_read: usize,
    run_read: usize,
}

impl KnownMoves {
    /// Within the record's last round, a sequence that ends later beats a longer one, unless the
    /// record overrules the thread: its last turns may then be in no message.
    pub(super) fn find(thread: &Thread, merger: &ThreadMerger) -> Self {
        let history = &merger.merged.history;
        let mut known = Self::default();
        // This is the usual search for a longest increasing subsequence. `matches` has each match, the
        // number of matches before it in its best run, and the index here of the previous one.
        let mut matches: Vec<(KnownMove, usize, Option<usize>)> = Vec::new();
        // For each length of run, the index in `matches` of the end that is earliest in the record.
        let mut ends: Vec<usize> = Vec::new();
        let mut positions = 0..;
        let mut follows_next_turn = false;
        // The positions of the plain moves that the record lacks. One writer's tries in a row count once.
        let mut unknown = Vec::new();
        let mut last_writer = None;
        let mut parser = FragmentParser::for_messages(&merger.overrides, &history.record.tags);
        let mut orderer = merger.for_trial();
        for message in thread.messages() {
            let has_parent = message.envelope.as_ref().is_some_and(Envelope::has_parent);
            let posts = order::ordered_posts(&message, parser.fragments(&message), &mut orderer);
            let moves = posts
                .iter()
                .flat_map(|post| MoveInPost::all(&post.fragments));
            for (MoveInPost { fragment, sent }, position) in moves.zip(&mut positions) {
                let is_next = history.accepts(sent.written());
                known.has_moves |= sent.is_likely_move() || is_next;
                // Talk just below a legal next turn may recall the record's turns.
                let is_talk = !sent.is_plain() && !sent.corrects;
                let is_near = sent
                    .lines_below_previous
                    .is_some_and(|lines| lines < LINES_BETWEEN_POSTS);
                follows_next_turn =
                    (is_next && sent.is_plain()) || (follows_next_turn && is_talk && is_near);
                let is_copy = has_parent && fragment.is_quoted();
                if sent.excluded.is_some() || is_copy || (follows_next_turn && is_talk) {
                    continue;
                }
                known.starts_with_next_turn |= is_next && matches.is_empty();
                if sent.is_plain() && !fragment.is_quoted() {
                    let writer = Some(&fragment.author)
                        .filter(|author| author.is_known())
                        .cloned();
                    let is_retry = std::mem::replace(&mut last_writer, writer.clone()) == writer
                        && writer.is_some();
                    let is_unknown = history.occurrences(sent.written()).next().is_none();
                    unknown.extend((is_unknown && !is_retry).then_some(position));
                }
                for index in history.occurrences(sent.written()) {
                    let length = ends.partition_point(|&end| matches[end].0.index < index);
                    let before = length.checked_sub(1).map(|shorter| ends[shorter]);
                    match ends.get_mut(length) {
                        Some(end) if matches[*end].0.index == index => continue,
                        Some(end) => *end = matches.len(),
                        None => ends.push(matches.len()),
                    }
                    matches.push((KnownMove { position, index }, length, before));
                }
            }
        }
        let last_round = history.len().saturating_sub(history.player_count());
        let rank = |&at: &usize| {
            let (found, length, _) = matches[at];
            let nearness = found.index.checked_sub(last_round);
            (
                nearness.filter(|_| !merger.is_overruled()),
                length,
                Reverse(at),
            )
        };
        let best = (0..matches.len()).max_by_key(rank);
        let run = std::iter::successors(best, |&at| matches[at].2);
        known.run = run.map(|at| matches[at].0).collect();
        known.run.reverse();
        if merger.is_overruled() {
            known.drop_chance_matches(&unknown);
            return known;
        }
        // Pieces move back and forth, so new turns may equal old ones. If the first move is legal now,
        // the run is believed only if it has several turns and reaches the last round.
        let is_sure = known.last_round_reached(&merger.merged).is_some() && known.run.len() > 1;
        if known.starts_with_next_turn && !is_sure {
            known.run.clear();
        }
        known
    }

    /// Cuts the run where it has most matches, less the `unknown` moves before them. A turn that a
    /// referee has added may equal a move much later in the thread.
    fn drop_chance_matches(&mut self, unknown: &[usize]) {
        let score = |&length: &usize| {
            let end = self.run[..length].last().map_or(0, |last| last.position);
            length as isize - unknown.partition_point(|&position| position < end) as isize
        };
        let best = (0..=self.run.len()).max_by_key(score);
        self.run.truncate(best.unwrap_or(0));
    }

    /// The index of the first of the record's turns after all those that the reply gives.
    pub(super) fn first_unsent_turn(&self) -> usize {
        self.run.last().map_or(0, |last| last.index + 1)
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

    /// Whether the reply's first move, and all the known ones, have been merged.
    pub(super) fn is_read(&self) -> bool {
        self.moves_read > 0 && !self.goes_on_after(0)
    }

    /// Whether the last of the known moves is still to come after the next `moves` ones.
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
    /// the record. Any other move between them was not played then, and one outside them is held back.
    /// A record that overrules the thread has settled all of these.
    pub(super) fn merge_known_move(
        &mut self,
        posted: MoveInPost<'_>,
        progress: &mut PostProgress,
    ) -> bool {
        let MoveInPost { fragment, sent } = posted;
        let known = &mut self.known;
        let position = known.moves_read;
        known.moves_read += 1;
        let Some(&next) = known.run.get(known.run_read) else {
            return false;
        };
        let previous = known.run[..known.run_read].last();
        let after_previous = previous.map_or(0, |previous| previous.index + 1);
        known.run_read += usize::from(next.position == position);
        let candidate = self.candidate(posted, progress);
        let text = &progress.text;
        let is_overruled = self.is_overruled();
        let merged = &mut self.merged;
        if next.position == position {
            let is_own_turn = text.scope == PlayScope::OwnTurn && fragment.turn_count() == 1;
            if text.is_author_reliable && is_own_turn && sent.is_plain() {
                merged.learn_player(next.index, &text.author);
            }
            merged.note_sender_of_turn(next.index, &candidate);
            merged.set_turn_time(next.index, candidate.time);
            self.merge_repeat(next.index, candidate, progress);
            return true;
        }
        let history = &merged.history;
        let written = sent.written();
        let is_new = sent.excluded.is_none() && history.occurrences(written).next().is_none();
        let is_theirs = |&index: &usize| match text.is_author_reliable {
            true => {
                merged.plays(&text.author, history.mover(index))
                    && history.is_by_same_player(index, written)
            }
            false => history.accepts_at(index, written),
        };
        let round_before = next.index.saturating_sub(history.player_count());
        let skipped = (after_previous.max(round_before)..next.index).find(is_theirs);
        let is_among_known = next.index == 0 || after_previous > round_before;
        let skipped = skipped.filter(|_| is_new && sent.is_plain() && !merged.abandoned);
        if is_overruled {
            self.written_before
                .extend(is_new.then(|| (written.ends(), (next.index, self.posts_read))));
            self.account_for_past_move(&candidate, skipped, is_new);
        } else if let Some(index) = skipped {
            let fault = self.differs_fault(index, &candidate, false);
            self.merged.abandon(fault);
        } else if is_new && candidate.is_legal && !is_among_known && !fragment.is_quoted() {
            merged.add_upcoming(candidate, Some(UnplayedReason::BeforeKnownTurn));
        } else if is_new {
            self.written_before
                .insert(written.ends(), (next.index, self.posts_read));
        }
        true
    }
}
