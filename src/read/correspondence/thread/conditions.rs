//! Conditional lines in a thread. One binds its author only, and counts once it is played into.

use super::fragments::Fragment;
use super::history::History;
use super::merge::Merger;
use super::scoresheet::Remedy;
use super::speech::{PostState, Scope};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::record::{Line, SideLine};
use crate::game::board::Colour;

fn spell(line: &Line) -> Vec<String> {
    line.turns().map(|turn| line.spell(turn)).collect()
}

/// Whether a line that starts at the end of `history` prepares a turn
/// for another side than `author`'s.
fn binds_another(history: &History, line: &Line, author: Colour) -> bool {
    let Some(mut referee) = history.referee().cloned() else {
        return false;
    };
    let movers = line
        .turns()
        .map_while(|turn| referee.take_from(line, turn).ok());
    let are_own: Vec<bool> = movers.map(|by| history.one_side(by, author)).collect();
    // Between two sides, a last turn of the other's is only a guess.
    let ends_well =
        history.sides_in_play().len() == 2 || are_own.len() < 2 || are_own.ends_with(&[true]);
    are_own.starts_with(&[true]) || !ends_well
}

impl Merger<'_> {
    /// Takes in the conditional lines that stand after so many of a
    /// fragment's turns, which have been read.
    pub(super) fn conditional_lines(
        &mut self,
        fragment: &Fragment<'_>,
        turns: usize,
        progress: &PostState,
    ) {
        let (speech, played) = (&progress.speech, self.sheet.history.len());
        let is_at_end = turns == 0 || progress.cursor.is_some_and(|it| it.next == played);
        if speech.stopped.is_some() || self.sheet.abandoned || !is_at_end {
            return;
        }
        let has_added = played > speech.start;
        let is_record = speech.scope != Scope::OwnTurn;
        // Within a record, what was played stands after them, so they are only kept.
        if let Some(before) = turns.checked_sub(1).filter(|_| is_record && has_added) {
            for side in fragment.record.line.conditionals_after(before) {
                // In a reply, one that opens with the turn played would go on to play its answer.
                let opening = side.line.ends_at(0);
                let is_entered = opening == Some(self.sheet.history.written(played - 1).ends());
                if is_entered && self.settled.is_some() && !self.trusts_all() {
                    self.sheet
                        .withhold(ThreadFault::BindsAnother(side.site()), None);
                } else {
                    self.keep_line(side, played - 1);
                }
            }
        }
        if (is_record && turns < fragment.turn_count()) || (speech.is_quoted() && !has_added) {
            return;
        }
        let last_mover = self.sheet.history.entries.last().and_then(|entry| entry.by);
        let is_trusted =
            self.trusts_all() || (speech.scope == Scope::Whole && self.settled.is_none());
        let author = speech.colour.filter(|_| speech.is_firsthand || has_added);
        let author = author.or(last_mover.filter(|_| has_added));
        for side in fragment.record.line.conditionals_after(turns) {
            let history = &self.sheet.history;
            let is_known = |it: &SideLine| spell(&it.line) == spell(&side.line);
            if history
                .record
                .line
                .conditionals_after(played)
                .take(64)
                .any(is_known)
            {
                continue;
            }
            let binds = |own| binds_another(history, &side.line, own);
            if is_trusted || author.is_some_and(|own| !binds(own)) {
                self.withdraw_lines_like(side, author.or(last_mover));
                self.keep_line(side, played);
            } else {
                let fault = match author {
                    Some(_) => ThreadFault::BindsAnother(side.site()),
                    None => ThreadFault::LineWithoutSender(side.site()),
                };
                self.sheet.withhold(fault, Some(Remedy::All));
            }
        }
    }

    /// A later line takes the place of those that its author has prepared for the same turn.
    fn withdraw_lines_like(&mut self, later: &SideLine, author: Option<Colour>) {
        let history = &mut self.sheet.history;
        let opening = |line: &Line| line.ends_at(0);
        let is_authors =
            |it: &SideLine| author.is_none_or(|own| !binds_another(history, &it.line, own));
        let waiting = history.record.line.conditionals_after(history.len());
        let replaced =
            waiting.filter(|it| opening(&it.line) == opening(&later.line) && is_authors(it));
        let replaced: Vec<_> = replaced
            .map(|it| (it.after, it.kind, spell(&it.line)))
            .collect();
        if !replaced.is_empty() {
            let stays = |it: &SideLine| !replaced.contains(&(it.after, it.kind, spell(&it.line)));
            history.record.line.edit_side_lines(|all| all.retain(stays));
        }
    }

    fn keep_line(&mut self, side: &SideLine, after: usize) {
        let line = &mut self.sheet.history.record.line;
        line.add_side_line(SideLine {
            after,
            ..side.clone()
        });
    }
}
