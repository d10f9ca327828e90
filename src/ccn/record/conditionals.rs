//! What becomes of conditional lines when the turn that they wait for is played.

use super::{LineOfPlay, NoteKind, SideLine, SideLineKind};

impl LineOfPlay {
    /// Settles the conditional lines that wait for the turn at `index`, which has just been played.
    ///
    /// A line that `opens_with` that turn loses its first turn, whose comments go to the turn that was
    /// played. Any other line becomes an alternative to the turn.
    pub(crate) fn settle_conditionals(
        &mut self,
        index: usize,
        opens_with: impl Fn(&SideLine) -> bool,
    ) {
        if self.conditionals_after(index).next().is_none() {
            return;
        }
        for side in self.take_conditionals(index) {
            if opens_with(&side) {
                self.play_first_turn_of(index, side);
            } else {
                self.add_side_line(SideLine {
                    after: index + 1,
                    kind: SideLineKind::Alternative,
                    ..side
                });
            }
        }
    }

    /// Removes the conditional lines that go on from the first `turns` turns, and gives them.
    pub(crate) fn take_conditionals(&mut self, turns: usize) -> Vec<SideLine> {
        let waits =
            |side: &mut SideLine| (side.after, side.kind) == (turns, SideLineKind::Conditional);
        let mut waiting = Vec::new();
        self.edit_side_lines(|all| waiting.extend(all.extract_if(.., waits)));
        waiting
    }

    fn play_first_turn_of(&mut self, index: usize, side: SideLine) {
        let has_marks = self
            .notes_on(index)
            .any(|note| note.kind == NoteKind::Marks);
        let said = side.line.notes().iter().filter(|note| note.after <= 1);
        let moved = said.map(|note| {
            let mut note = note.moved_to(index + note.after);
            // A turn has one string of marks.
            if note.kind == NoteKind::Marks && has_marks {
                note.kind = NoteKind::Comment;
            }
            note
        });
        self.edit_notes(|notes| {
            notes.extend(moved);
            notes.sort_by_key(|note| (note.kind != NoteKind::Marks, !note.is_on_turn()));
        });
        let inner = side.line.side_lines().iter();
        for inner in inner.filter(|inner| inner.after <= 1) {
            self.add_side_line(inner.moved_to(index + 1));
        }
        if side.line.len() > 1 {
            let line = side.line.without_first_turn();
            self.add_side_line(SideLine {
                after: index + 1,
                line,
                ..side
            });
        }
    }

    fn without_first_turn(&self) -> Self {
        let mut rest = self
            .source()
            .map(|source| Self::with_source(source, 0))
            .unwrap_or_default();
        (1..self.len()).for_each(|index| rest.copy_bare_turn(self, index));
        let notes = self.notes().iter().filter(|note| note.after > 1);
        rest.edit_notes(|all| all.extend(notes.map(|note| note.moved_to(note.after - 1))));
        let sides = self.side_lines().iter().filter(|side| side.after > 1);
        rest.edit_side_lines(|all| all.extend(sides.map(|side| side.moved_to(side.after - 1))));
        rest
    }
}
