//! A game and its side lines, each with the positions that it goes through.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Line, LineKind, Record};
use crate::ccn::replay::{Frame, Outcome, each_frame, side_lines};

pub(crate) struct LineTree {
    /// The game itself, then its side lines by their numbers.
    pub branches: Vec<PlayedLine>,
    pub outcome: Outcome,
}

pub(crate) struct PlayedLine {
    pub line: Line,
    /// None for the game itself.
    pub fork: Option<Fork>,
    /// Frame N is the position after N of its turns. There are none if play cannot reach the line.
    pub frames: Vec<Frame>,
    /// The numbers of the side lines that stand in it, in order.
    children: Vec<usize>,
    /// Why a side line stops short.
    pub fault: Option<Diagnostic>,
}

/// Where a side line leaves the line round it.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub kind: LineKind,
    /// The position from which it starts.
    pub from: Waypoint,
    /// The position after the turn that it stands behind.
    pub behind: Waypoint,
}

/// The position after some turns of a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waypoint {
    pub branch: usize,
    pub turns: usize,
}

impl Fork {
    /// The word that introduces its line.
    pub(crate) fn word(self) -> &'static str {
        match self.kind {
            LineKind::Alternative => "or",
            LineKind::Conditional => "if",
        }
    }
}

impl PlayedLine {
    /// How many of its turns are legal.
    pub(crate) fn played(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }
}

impl LineTree {
    pub(crate) fn new(record: &Record) -> Self {
        let mut frames = Vec::new();
        let mut tree = Self {
            outcome: each_frame(record, |frame| frames.push(frame)),
            branches: Vec::new(),
        };
        tree.grow(&record.line, None);
        tree.branches[0].frames = frames;
        for side in side_lines(record) {
            let branch = &mut tree.branches[side.number];
            (branch.frames, branch.fault) = (side.frames, side.fault);
        }
        tree
    }

    fn grow(&mut self, line: &Line, fork: Option<Fork>) -> usize {
        let branch = self.branches.len();
        self.branches.push(PlayedLine {
            line: line.clone(),
            fork,
            frames: Vec::new(),
            children: Vec::new(),
            fault: None,
        });
        for side in line.side_lines() {
            let [from, behind] = [side.fork(), side.after].map(|turns| Waypoint { branch, turns });
            let kind = side.kind;
            let child = self.grow(&side.line, Some(Fork { kind, from, behind }));
            self.branches[branch].children.push(child);
        }
        branch
    }

    pub(crate) fn game(&self) -> &PlayedLine {
        &self.branches[0]
    }

    /// The game's last legal position.
    pub(crate) fn last(&self) -> Waypoint {
        Waypoint {
            branch: 0,
            turns: self.game().played(),
        }
    }

    pub(crate) fn frame(&self, waypoint: Waypoint) -> Option<&Frame> {
        self.branches
            .get(waypoint.branch)?
            .frames
            .get(waypoint.turns)
    }

    /// The numbers of the side lines that are written between a waypoint's turn and the next.
    pub(crate) fn lines_behind(&self, waypoint: Waypoint) -> &[usize] {
        let children = &self.branches[waypoint.branch].children;
        let turns = |&child: &usize| self.branches[child].fork.map_or(0, |it| it.behind.turns);
        let rest = &children[children.partition_point(|child| turns(child) < waypoint.turns)..];
        &rest[..rest.partition_point(|child| turns(child) == waypoint.turns)]
    }

    /// The first side line that is written after a waypoint, and that play can reach.
    pub(crate) fn next_line(&self, waypoint: Waypoint) -> Option<usize> {
        let is_passed = |mut branch: usize| {
            while let Some(Fork { behind, .. }) = self.branches[branch].fork {
                if behind.branch == waypoint.branch {
                    return behind.turns < waypoint.turns;
                }
                branch = behind.branch;
            }
            false
        };
        (waypoint.branch + 1..self.branches.len())
            .find(|&branch| !is_passed(branch) && !self.branches[branch].frames.is_empty())
    }

    /// The position before a waypoint's turn, which may be in the line round it.
    pub(crate) fn before(&self, waypoint: Waypoint) -> Option<Waypoint> {
        let turns = waypoint.turns.checked_sub(1)?;
        Some(self.settled(Waypoint { turns, ..waypoint }))
    }

    /// The nearest position outside a side line, from which it can be entered again.
    pub(crate) fn exit(&self, branch: usize) -> Option<Waypoint> {
        let behind = self.branches[branch].fork?.behind;
        let turns = behind.turns.min(self.branches[behind.branch].played());
        Some(self.settled(Waypoint { turns, ..behind }))
    }

    /// The start of a side line is a position of the line that it leaves.
    pub(crate) fn settled(&self, waypoint: Waypoint) -> Waypoint {
        match self.branches[waypoint.branch].fork {
            Some(fork) if waypoint.turns == 0 => self.settled(fork.from),
            _ => waypoint,
        }
    }
}
