//! A game and its side lines, each with the frames that it goes through.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{BetweenTurns, LineOfPlay, NoteKind, Record, SideLineKind};
use crate::ccn::replay::{Frame, Outcome, side_lines};

pub(crate) struct LineTree {
    /// The main line at index 0, then the side lines by their numbers.
    pub lines: Vec<PlayedLine>,
    pub outcome: Outcome,
}

pub(crate) struct PlayedLine {
    pub written: LineOfPlay,
    /// Frame N is the position after N of the line's turns. Empty if play cannot reach the line.
    pub frames: Vec<Frame>,
    /// Why play stops before the end of the line.
    pub stop_reason: Option<Diagnostic>,
    /// None for the main line.
    fork: Option<Fork>,
    /// The numbers of the side lines that are written directly in this line, in order.
    children: Vec<usize>,
}

pub(crate) enum Remark<'a> {
    Comment(&'a str),
    /// By its number.
    SideLine(usize),
}

/// Where a side line leaves its parent line.
#[derive(Clone, Copy)]
struct Fork {
    kind: SideLineKind,
    start: FrameId,
    /// For an alternative, this is one turn later than `start`.
    written_after: FrameId,
}

/// Names the frame after `turns` turns of a line of a [`LineTree`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FrameId {
    pub line: usize,
    pub turns: usize,
}

impl FrameId {
    pub(crate) fn in_main_line(turns: usize) -> Self {
        Self { line: 0, turns }
    }
}

impl PlayedLine {
    pub(crate) fn legal_turns(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    pub(crate) fn is_conditional(&self) -> bool {
        matches!(self.fork, Some(fork) if fork.kind == SideLineKind::Conditional)
    }

    /// The word that introduces a side line to a reader.
    pub(crate) fn keyword(&self) -> &'static str {
        if self.is_conditional() { "if" } else { "or" }
    }

    /// The marks, such as `!?`, on the last of the first `turns` turns.
    pub(crate) fn marks_after(&self, turns: usize) -> impl Iterator<Item = &str> {
        let notes = self.written.notes_after(turns).iter();
        notes.filter_map(|note| (note.kind == NoteKind::Marks).then_some(&*note.text))
    }
}

impl LineTree {
    pub(crate) fn new(record: &Record) -> Self {
        let mut tree = Self {
            outcome: record.replay(),
            lines: Vec::new(),
        };
        tree.add_line(&record.line, None);
        tree.lines[0].frames = tree.outcome.frames(record).collect();
        tree.lines[0].stop_reason = tree.outcome.first_error().cloned();
        for side in side_lines(record) {
            tree.lines[side.number].frames = side.frames;
            tree.lines[side.number].stop_reason = side.fault;
        }
        tree
    }

    /// Adds a line and the side lines in it, and returns its number.
    fn add_line(&mut self, written: &LineOfPlay, fork: Option<Fork>) -> usize {
        let line = self.lines.len();
        self.lines.push(PlayedLine {
            written: written.clone(),
            frames: Vec::new(),
            stop_reason: None,
            fork,
            children: Vec::new(),
        });
        let id = |turns| FrameId { line, turns };
        for side in written.side_lines() {
            let fork = Fork {
                kind: side.kind,
                start: id(side.fork()),
                written_after: id(side.after),
            };
            let child = self.add_line(&side.line, Some(fork));
            self.lines[line].children.push(child);
        }
        line
    }

    /// The last legal frame of the main line.
    pub(crate) fn end(&self) -> FrameId {
        FrameId::in_main_line(self.lines[0].legal_turns())
    }

    /// The start, then the frame after each legal turn: the main line's, then each side line's.
    pub(crate) fn frame_ids(&self) -> impl Iterator<Item = FrameId> {
        let of_line = |(line, played): (usize, &PlayedLine)| {
            (1..played.frames.len()).map(move |turns| FrameId { line, turns })
        };
        let after_turns = self.lines.iter().enumerate().flat_map(of_line);
        std::iter::once(FrameId::default()).chain(after_turns)
    }

    pub(crate) fn frame(&self, id: FrameId) -> Option<&Frame> {
        self.lines.get(id.line)?.frames.get(id.turns)
    }

    /// The numbers of the side lines that are written between a frame's turn and the next.
    pub(crate) fn side_lines_after(&self, id: FrameId) -> &[usize] {
        let children = &self.lines[id.line].children;
        let turns = |&child: &usize| self.written_after(child).unwrap_or_default().turns;
        let rest = &children[children.partition_point(|child| turns(child) < id.turns)..];
        &rest[..rest.partition_point(|child| turns(child) == id.turns)]
    }

    /// The comments, prose and side lines that are written between a frame's turn and the next, in order.
    pub(crate) fn remarks_after(&self, id: FrameId) -> Vec<Remark<'_>> {
        let written = &self.lines[id.line].written;
        let beside = written.notes_after(id.turns).iter();
        let beside = beside.filter(|note| note.is_beside_turn() && note.kind != NoteKind::Marks);
        let items = beside
            .map(BetweenTurns::Note)
            .chain(written.between_turns(id.turns));
        let mut numbers = self.side_lines_after(id).iter().copied();
        let remark = |item| match item {
            BetweenTurns::Note(note) => Some(Remark::Comment(&note.text)),
            BetweenTurns::SideLine(_) => numbers.next().map(Remark::SideLine),
        };
        items.filter_map(remark).collect()
    }

    /// The first side line that is written after a frame, and that play can reach.
    pub(crate) fn next_side_line(&self, id: FrameId) -> Option<usize> {
        let is_earlier = |mut line: usize| {
            while let Some(parent) = self.written_after(line) {
                if parent.line == id.line {
                    return parent.turns < id.turns;
                }
                line = parent.line;
            }
            false
        };
        (id.line + 1..self.lines.len())
            .find(|&line| !is_earlier(line) && !self.lines[line].frames.is_empty())
    }

    /// The frame one turn earlier, which may be in a parent line.
    pub(crate) fn previous(&self, id: FrameId) -> Option<FrameId> {
        let turns = id.turns.checked_sub(1)?;
        Some(self.canonical(FrameId { turns, ..id }))
    }

    /// The nearest frame outside a side line, from which the line can be entered again.
    pub(crate) fn exit(&self, line: usize) -> Option<FrameId> {
        let parent = self.written_after(line)?;
        let turns = parent.turns.min(self.lines[parent.line].legal_turns());
        Some(self.canonical(FrameId { turns, ..parent }))
    }

    /// The start of a side line is also a frame of a parent line, and this gives that frame's id.
    pub(crate) fn canonical(&self, id: FrameId) -> FrameId {
        match self.lines[id.line].fork {
            Some(fork) if id.turns == 0 => self.canonical(fork.start),
            _ => id,
        }
    }

    fn written_after(&self, line: usize) -> Option<FrameId> {
        Some(self.lines[line].fork?.written_after)
    }
}
