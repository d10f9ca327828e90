//! Conditional lines in a thread. A line may prepare turns only for its author, and they are played
//! when the opponent makes the move that the line waits for.

use super::authorship::{PlayScope, PostProgress};
use super::fragments::Fragment;
use super::history::History;
use super::merge::ThreadMerger;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::record::{LineOfPlay, SideLine, SideLineKind};
use crate::ccn::replay::Replayer;
use crate::ccn::replay::conditions::separate_branches;
use crate::game::board::Colour;

/// The most turns of a conditional line that a thread follows. Each turn played into it copies the rest.
const LONGEST_LINE: usize = 200;

/// A line within it may come to wait in its place, so those count too.
fn is_too_long(line: &LineOfPlay) -> bool {
    line.len() > LONGEST_LINE || line.side_lines().iter().any(|side| is_too_long(&side.line))
}

fn spell(line: &LineOfPlay) -> Vec<String> {
    line.turns().map(|turn| line.spell(turn)).collect()
}

/// Whether a line from the end of `history` prepares a turn for another side than `author`'s.
fn prepares_for_other_side(history: &History, line: &LineOfPlay, author: Colour) -> bool {
    let binds = |now| binds_other_side(history, now, line, SideLineKind::Conditional, author);
    history.replayer.clone().is_some_and(binds)
}

/// The same for a line that starts at `replayer`, and for the conditional lines within it.
fn binds_other_side(
    history: &History,
    mut replayer: Replayer,
    line: &LineOfPlay,
    kind: SideLineKind,
    author: Colour,
) -> bool {
    let mut inner = line.side_lines().iter().peekable();
    let mut are_own = Vec::new();
    for index in 0.. {
        while let Some(side) = inner.next_if(|side| side.fork() == index) {
            if binds_other_side(history, replayer.clone(), &side.line, side.kind, author) {
                return true;
            }
        }
        match line.get(index).map(|turn| replayer.take_from(line, turn)) {
            Some(Ok(by)) => are_own.push(history.is_same_side(by, author)),
            _ => break,
        }
    }
    // With two sides, a line may end in the opponent's turn: that is only a guess at the answer.
    let ends_well =
        history.sides_in_play().len() == 2 || are_own.len() < 2 || are_own.ends_with(&[true]);
    kind == SideLineKind::Conditional && (are_own.starts_with(&[true]) || !ends_well)
}

impl ThreadMerger {
    /// Handles the conditional lines that follow the first `turns` turns of a fragment. Those turns
    /// have been merged already.
    pub(super) fn merge_conditional_lines(
        &mut self,
        fragment: &Fragment<'_>,
        turns: usize,
        progress: &PostProgress,
    ) {
        if fragment.record.line.side_lines().is_empty() {
            return;
        }
        let text = &progress.text;
        let played = self.merged.history.len();
        let is_at_end = turns == 0 || progress.cursor == Some(played);
        if text.is_stopped || self.merged.abandoned || !is_at_end {
            return;
        }
        let has_added = played > text.start_index;
        let is_record = text.scope != PlayScope::OwnTurn;
        // In a record or restatement, lines that stood before the turn just added are copied but
        // not followed, because the record itself says what was played next.
        if let Some(before) = turns.checked_sub(1).filter(|_| is_record && has_added) {
            for side_line in fragment.record.line.conditionals_after(before) {
                // In a reply, a line that starts with the turn just added is held back, because
                // keeping it would play its answer.
                let opening = side_line.line.ends_at(0);
                let starts_with_last_turn =
                    opening == Some(self.merged.history.written(played - 1).ends());
                if starts_with_last_turn && self.is_reply() && !self.accepts_all() {
                    let fault = ThreadFault::ConditionalForOtherPlayer(side_line.span());
                    self.merged.leave_out(fault, false);
                } else {
                    self.keep_line(side_line, played - 1);
                }
            }
        }
        if (is_record && turns < fragment.record.line.len()) || (text.is_quoted() && !has_added) {
            return;
        }
        let last_mover = self.merged.history.mover(played.wrapping_sub(1));
        let is_trusted =
            self.accepts_all() || (text.scope == PlayScope::AllTurns && !self.is_reply());
        let colour = self.merged.colour_of_sender(text);
        let author = colour.filter(|_| text.is_author_reliable || has_added);
        let author = author.or(last_mover.filter(|_| has_added));
        for side_line in fragment.record.line.conditionals_after(turns) {
            let history = &self.merged.history;
            let is_known = |waiting: &SideLine| spell(&waiting.line) == spell(&side_line.line);
            let waiting = history.record.line.conditionals_after(played);
            if waiting.take(64).any(is_known) {
                continue;
            }
            let binds = |own| prepares_for_other_side(history, &side_line.line, own);
            if is_trusted || author.is_some_and(|own| !binds(own)) {
                let lines = match &history.replayer {
                    Some(now) => separate_branches(side_line.clone(), now),
                    None => vec![side_line.clone()],
                };
                for line in &lines {
                    self.remove_lines_replaced_by(line, author.or(last_mover));
                }
                lines.iter().for_each(|line| self.keep_line(line, played));
            } else {
                let fault = match author {
                    Some(_) => ThreadFault::ConditionalForOtherPlayer(side_line.span()),
                    None => ThreadFault::ConditionalWithoutSender(side_line.span()),
                };
                self.merged.leave_out(fault, true);
            }
        }
    }

    /// Removes the waiting lines of `author` that start with the same move as `later`, which
    /// replaces them.
    fn remove_lines_replaced_by(&mut self, later: &SideLine, author: Option<Colour>) {
        let history = &mut self.merged.history;
        let is_authors = |waiting: &&SideLine| {
            author.is_none_or(|own| !prepares_for_other_side(history, &waiting.line, own))
        };
        let identity = |old: &SideLine| (old.after, old.kind, spell(&old.line));
        let waiting = history.record.line.conditionals_after(history.len());
        let starts_alike = waiting.filter(|old| old.line.ends_at(0) == later.line.ends_at(0));
        let replaced: Vec<_> = starts_alike.filter(is_authors).map(identity).collect();
        if !replaced.is_empty() {
            let stays = |old: &SideLine| !replaced.contains(&identity(old));
            history.record.line.edit_side_lines(|all| all.retain(stays));
        }
    }

    fn keep_line(&mut self, side_line: &SideLine, after: usize) {
        if is_too_long(&side_line.line) {
            return self.merged.report(ThreadFault::ConditionalTooLong(
                side_line.span(),
                LONGEST_LINE,
            ));
        }
        let line = &mut self.merged.history.record.line;
        line.add_side_line(SideLine {
            after,
            ..side_line.clone()
        });
    }
}
