//! A run of turns with what is written between them: the game itself, or a side line of it.

use super::{Action, Note, NoteKind, Turn, place_of_last};
use crate::ccn::diagnostic::wording::turn::TurnSpans;
use crate::ccn::diagnostic::{InputSpan, Source, Span};
use crate::game::board::{Colour, HoleName};
use crate::text::join;
use std::ops::Deref;
use std::sync::Arc;

/// The most side lines that may stand within each other.
pub(crate) const MAX_SIDE_LINE_DEPTH: usize = 10;

/// The first and last hole of a turn's path; none for a turn without a path.
///
/// Written moves are compared by these, since the landings between them may be left out.
pub(crate) type PathEnds = Option<(HoleName, HoleName)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct LineOfPlay {
    turns: Vec<Turn>,
    /// The holes of every path, end to end.
    holes: Vec<HoleName>,
    /// In the order written.
    notes: Vec<Note>,
    /// In the order of the turns that they follow. After one turn, alternatives come before conditional lines.
    side_lines: Vec<SideLine>,
    sources: Vec<Arc<Source>>,
}

/// Turns that were not played.
#[derive(Clone, Debug)]
pub(crate) struct SideLine {
    /// How many turns of the enclosing line stand before it.
    pub after: usize,
    pub kind: SideLineKind,
    pub line: LineOfPlay,
    /// With its brackets, in the first source of its own line.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SideLineKind {
    /// In place of the turn before it.
    Alternative,
    /// `(if ...)`: it goes on from where it stands.
    Conditional,
}

impl SideLine {
    /// A copy that follows so many turns of its enclosing line.
    pub(crate) fn moved_to(&self, after: usize) -> Self {
        Self {
            after,
            ..self.clone()
        }
    }

    /// How many turns of the enclosing line are played before its first.
    pub(crate) fn fork(&self) -> usize {
        match self.kind {
            SideLineKind::Alternative => self.after.saturating_sub(1),
            SideLineKind::Conditional => self.after,
        }
    }

    pub(crate) fn span(&self) -> Option<InputSpan> {
        Some(InputSpan::new(self.line.source()?, self.span))
    }
}

impl Deref for LineOfPlay {
    type Target = [Turn];
    fn deref(&self) -> &[Turn] {
        &self.turns
    }
}

impl LineOfPlay {
    /// An empty line that is read from `source`, with room for so many turns.
    pub(crate) fn with_source(source: &Arc<Source>, turns: usize) -> Self {
        Self {
            turns: Vec::with_capacity(turns),
            holes: Vec::with_capacity(4 * turns),
            sources: vec![Arc::clone(source)],
            ..Self::default()
        }
    }

    /// The text that it was read from, to which the spans of its notes refer.
    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.sources.first()
    }

    pub(crate) fn turns(&self) -> std::slice::Iter<'_, Turn> {
        self.turns.iter()
    }

    /// The turn at `index`, which must be one of the line's.
    pub(crate) fn turn(&self, index: usize) -> &Turn {
        &self.turns[index]
    }

    /// How many turns begin before an offset in the line's own text.
    pub(crate) fn turns_before(&self, offset: u32) -> usize {
        self.turns.partition_point(|turn| turn.start < offset)
    }

    #[inline]
    pub(crate) fn path(&self, turn: &Turn) -> &[HoleName] {
        match turn.action {
            Action::Path { start, end } => &self.holes[start as usize..end as usize],
            _ => &[],
        }
    }

    pub(crate) fn ends(&self, turn: &Turn) -> PathEnds {
        let path = self.path(turn);
        Some((*path.first()?, *path.last()?))
    }

    /// The ends of the turn at `index`, if there is one.
    pub(crate) fn ends_at(&self, index: usize) -> Option<PathEnds> {
        self.get(index).map(|turn| self.ends(turn))
    }

    /// The holes of every path, end to end. An [`Action::Path`] is a range of these.
    pub(crate) fn hole_names(&self) -> &[HoleName] {
        &self.holes
    }

    /// Where a parser puts the holes of a path as it reads them.
    pub(crate) fn hole_names_mut(&mut self) -> &mut Vec<HoleName> {
        &mut self.holes
    }

    /// The action of a turn that is about to be added or changed.
    pub(crate) fn add_path(&mut self, names: impl IntoIterator<Item = HoleName>) -> Action {
        let start = self.holes.len() as u32;
        self.holes.extend(names);
        Action::Path {
            start,
            end: self.holes.len() as u32,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, turn: Turn) {
        self.turns.push(turn);
    }

    pub(crate) fn set_round(&mut self, index: usize, round: Option<u32>) {
        self.turns[index].round = round;
    }

    pub(crate) fn set_label(&mut self, index: usize, by: Option<Colour>) {
        self.turns[index].by = by;
    }

    pub(crate) fn set_path(&mut self, index: usize, names: impl IntoIterator<Item = HoleName>) {
        self.turns[index].action = self.add_path(names);
    }

    /// Marks a turn as one that cannot be played. The record must get the error that says why.
    pub(crate) fn set_broken(&mut self, index: usize) {
        self.turns[index].action = Action::Broken;
    }

    /// Adds a copy of another line's turn alone.
    pub(crate) fn copy_bare_turn(&mut self, from: &Self, index: usize) {
        let mut turn = from.turns[index];
        if let Action::Path { .. } = turn.action {
            turn.action = self.add_path(from.path(&turn).iter().copied());
        }
        if let Some(source) = from.sources.get(turn.source as usize) {
            let is_other = |last| !Arc::ptr_eq(last, source);
            if self.sources.last().is_none_or(is_other) {
                self.sources.push(Arc::clone(source));
            }
            turn.source = self.sources.len() as u32 - 1;
        }
        self.turns.push(turn);
    }

    /// Adds a copy of another line's turn, with its marks, comments and alternatives.
    pub(crate) fn copy_turn(&mut self, from: &Self, index: usize) {
        self.copy_bare_turn(from, index);
        let after = self.turns.len();
        let notes = from.notes_on(index).map(|note| note.moved_to(after));
        self.notes.extend(notes);
        let alternatives = from.alternatives_to(index).map(|side| side.moved_to(after));
        self.side_lines.extend(alternatives);
    }

    /// Lets go of the text from which the last turn was copied. The turn then has no location.
    pub(crate) fn forget_text_of_last_turn(&mut self) {
        if let [.., previous, last] = &mut self.turns[..] {
            let is_own =
                last.source != previous.source && last.source as usize + 1 == self.sources.len();
            self.sources
                .truncate(self.sources.len() - usize::from(is_own));
            last.source = u32::MAX;
        }
    }

    /// Keeps the first `turns` turns, and the notes and side lines up to the next.
    pub(crate) fn truncate(&mut self, turns: usize) {
        self.turns.truncate(turns);
        self.notes
            .truncate(self.notes.partition_point(|note| note.after <= turns));
        self.side_lines
            .truncate(self.side_lines.partition_point(|side| side.after <= turns));
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The notes between the first `turns` turns and the next.
    pub(crate) fn notes_after(&self, turns: usize) -> &[Note] {
        let rest = &self.notes[self.notes.partition_point(|note| note.after < turns)..];
        &rest[..rest.partition_point(|note| note.after == turns)]
    }

    /// The marks and comments of the turn at `index`.
    pub(crate) fn notes_on(&self, index: usize) -> impl Iterator<Item = &Note> {
        self.notes_after(index + 1)
            .iter()
            .filter(|note| note.is_on_turn())
    }

    /// Those of them that no side line parts from it.
    pub(crate) fn notes_beside(&self, index: usize) -> impl Iterator<Item = &Note> {
        self.notes_on(index).filter(|note| note.is_beside_turn())
    }

    /// Adds a note after the last turn so far, and after its side lines so far.
    pub(crate) fn add_note(&mut self, kind: NoteKind, text: String, span: Span) {
        self.notes.push(Note {
            after: self.turns.len(),
            follows: place_of_last(self.side_lines_after(self.turns.len())),
            kind,
            text,
            span,
        });
    }

    /// Adds a note that follows the last turn so far.
    pub(crate) fn push_note(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// Adds, removes or reorders notes. They are then put back in the order of their turns.
    pub(crate) fn edit_notes(&mut self, edit: impl FnOnce(&mut Vec<Note>)) {
        edit(&mut self.notes);
        self.notes.sort_by_key(|note| note.after);
    }

    /// Replaces the notes after so many turns, but for the marks.
    pub(crate) fn replace_comments(&mut self, turns: usize, comment: Option<Note>) {
        let first = self.notes.partition_point(|note| note.after < turns);
        let old = first..first + self.notes_after(turns).len();
        let marks = self.notes[old.clone()]
            .iter()
            .filter(|note| note.kind == NoteKind::Marks);
        let new: Vec<Note> = marks.cloned().chain(comment).collect();
        self.notes.splice(old, new);
    }

    /// Puts one of its side lines in place of all that follows the fork.
    pub(crate) fn continue_along(&mut self, side: &SideLine) {
        let fork = side.fork();
        self.truncate(fork);
        self.side_lines.retain(|other| other.fork() < fork);
        (0..side.line.len()).for_each(|index| self.copy_bare_turn(&side.line, index));
        let notes = side.line.notes.iter();
        self.notes
            .extend(notes.map(|note| note.moved_to(fork + note.after)));
        let inner = side.line.side_lines.iter();
        self.side_lines
            .extend(inner.map(|inner| inner.moved_to(fork + inner.after)));
    }

    /// Takes away the notes from the `first` on.
    pub(crate) fn take_notes(&mut self, first: usize) -> Vec<Note> {
        self.notes.split_off(first)
    }

    pub(crate) fn side_lines(&self) -> &[SideLine] {
        &self.side_lines
    }

    /// The side lines between the first `turns` turns and the next.
    pub(crate) fn side_lines_after(&self, turns: usize) -> &[SideLine] {
        let rest = &self.side_lines[self.side_lines.partition_point(|side| side.after < turns)..];
        &rest[..rest.partition_point(|side| side.after == turns)]
    }

    /// The side lines in place of the turn at `index`.
    pub(crate) fn alternatives_to(&self, index: usize) -> impl Iterator<Item = &SideLine> {
        let here = self.side_lines_after(index + 1).iter();
        here.filter(|side| side.kind == SideLineKind::Alternative)
    }

    /// The conditional lines that go on from the first `turns` turns.
    pub(crate) fn conditionals_after(&self, turns: usize) -> impl Iterator<Item = &SideLine> {
        let here = self.side_lines_after(turns).iter();
        here.filter(|side| side.kind == SideLineKind::Conditional)
    }

    /// Adds a side line after the others of its kind that follow the same turn.
    pub(crate) fn add_side_line(&mut self, side: SideLine) {
        let is_earlier = |other: &SideLine| (other.after, other.kind) <= (side.after, side.kind);
        let at = self.side_lines.partition_point(is_earlier);
        self.side_lines.insert(at, side);
    }

    /// Adds, removes or changes side lines. They are then put back in order.
    pub(crate) fn edit_side_lines(&mut self, edit: impl FnOnce(&mut Vec<SideLine>)) {
        edit(&mut self.side_lines);
        self.side_lines.sort_by_key(|side| (side.after, side.kind));
    }

    /// How many side lines it holds, at any depth.
    pub(crate) fn side_line_count(&self) -> usize {
        let each = self.side_lines.iter();
        each.map(|side| 1 + side.line.side_line_count()).sum()
    }

    /// How many turns it and its side lines hold.
    pub(crate) fn turns_with_side_lines(&self) -> usize {
        let each = self.side_lines.iter();
        self.len()
            + each
                .map(|side| side.line.turns_with_side_lines())
                .sum::<usize>()
    }

    /// `a5-c5`, `pass` or `resign`.
    pub(crate) fn spell(&self, turn: &Turn) -> String {
        match turn.action {
            Action::Path { .. } => join(self.path(turn), "-"),
            Action::Pass => "pass".to_owned(),
            Action::Resign => "resign".to_owned(),
            Action::Broken => self
                .action_span(turn)
                .map(|span| span.text().to_owned())
                .unwrap_or_default(),
        }
    }

    pub(crate) fn action_span(&self, turn: &Turn) -> Option<InputSpan> {
        let source = self.sources.get(turn.source as usize)?;
        Some(InputSpan::new(source, turn.span))
    }

    pub(crate) fn turn_span(&self, turn: &Turn) -> Option<InputSpan> {
        let mut span = self.action_span(turn)?;
        span.bytes.start = turn.start;
        Some(span)
    }

    pub(crate) fn span_of(&self, turn: &Turn) -> TurnSpans {
        TurnSpans {
            whole: self.turn_span(turn),
            action: self.action_span(turn),
            holes: self.path(turn).len(),
        }
    }
}
