//! The fewest moves that a colour needs alone on the board: a beam search towards the endings.

use super::endings::Endings;
use super::gauge::Gauge;
use crate::game::board::{Hole, HoleSet};
use crate::game::play::Course;
use foldhash::HashSet;

/// The search gives up after so many moves that come no nearer to home.
const PATIENCE: usize = 12;

/// While no position has been dropped, the beam may be this many times as wide, for a proof's sake.
const PROVING: usize = 2;

/// A move that adds more than this to the cost loses ground.
const SLACK: i32 = 8;

/// A way home for a colour that is alone on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Way {
    /// Each move with all its landings.
    pub line: Vec<Vec<Hole>>,
    /// It is proved that no way is shorter.
    pub exact: bool,
}

pub(super) struct Solo {
    course: Course,
    pub gauge: Gauge,
    endings: Endings,
}

/// A move from one of the positions kept. The cheapest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offshoot {
    cost: u16,
    /// The position's place in its level.
    parent: u32,
    from: Hole,
    to: Hole,
}

impl Offshoot {
    fn after(self, level: &[HoleSet]) -> HoleSet {
        level[self.parent as usize].without(self.from).with(self.to)
    }
}

impl Solo {
    pub(super) fn new(course: Course, gauge: Gauge, endings: usize) -> Self {
        Self {
            endings: Endings::new(&course, &gauge, endings),
            course,
            gauge,
        }
    }

    /// The shortest way that is found by keeping `width` positions after each move.
    pub(super) fn way(&self, start: HoleSet, width: usize) -> Option<Way> {
        if self.endings.holds(start) {
            return Some(self.finish(start, Vec::new(), usize::MAX));
        }
        let (mut level, mut seen) = (vec![start], HashSet::from_iter([start]));
        let (mut history, mut branches): (Vec<Vec<Offshoot>>, _) = (Vec::new(), Vec::new());
        // While nothing is dropped, each level that misses the endings proves one move more.
        let (mut least, mut is_whole) = (self.endings.depth + 1, true);
        let (mut cheapest, mut stalled) = (u16::MAX, 0);
        while stalled < PATIENCE {
            if let Some(last) = self.branch(&level, is_whole, &mut branches) {
                let back = history.iter().rev().scan(last, |later, kept| {
                    *later = kept[later.parent as usize];
                    Some(*later)
                });
                let mut opening: Vec<Offshoot> = [last].into_iter().chain(back).collect();
                opening.reverse();
                return Some(self.finish(start, opening, least));
            }
            least += usize::from(is_whole);
            let room = if is_whole { PROVING * width } else { width };
            let mut kept = keep(&mut branches, room + 1, |it| seen.insert(it.after(&level)));
            if kept.len() > room {
                is_whole = false;
                kept.truncate(width);
            }
            let best = kept.first()?.cost;
            stalled = if best < cheapest { 0 } else { stalled + 1 };
            cheapest = cheapest.min(best);
            level = kept.iter().map(|branch| branch.after(&level)).collect();
            history.push(kept);
        }
        None
    }

    /// Lists the moves from `level`, and gives the first that reaches the endings, if any does.
    ///
    /// Unless `all` are wanted, moves that lose ground are left out.
    fn branch(
        &self,
        level: &[HoleSet],
        all: bool,
        branches: &mut Vec<Offshoot>,
    ) -> Option<Offshoot> {
        let board = self.gauge.board;
        branches.clear();
        for (parent, &pieces) in (0..).zip(level) {
            let (tally, known) = (self.gauge.tally(pieces), branches.len());
            let dearest = if all { i32::MAX } else { tally.cost() + SLACK };
            pieces.for_each(board, |from| {
                let cost_at = self.gauge.moving(tally, from);
                self.course.targets(from, pieces).for_each(board, |to| {
                    let cost = cost_at(to);
                    if cost <= dearest {
                        let cost = cost as u16;
                        branches.push(Offshoot {
                            cost,
                            parent,
                            from,
                            to,
                        });
                    }
                });
            });
            let ends = |branch: &&Offshoot| {
                i32::from(branch.cost) <= self.endings.dearest
                    && self.endings.holds(branch.after(level))
            };
            if let Some(&last) = branches[known..].iter().find(ends) {
                return Some(last);
            }
        }
        None
    }

    /// The way that begins with `opening` and goes on through the endings. None is below `least`.
    fn finish(&self, mut pieces: HoleSet, opening: Vec<Offshoot>, least: usize) -> Way {
        let least = least.max((pieces - self.course.home).len());
        let mut opening = opening.into_iter().map(|branch| (branch.from, branch.to));
        let ending = |pieces| {
            self.endings
                .next_move(pieces, &self.course, self.gauge.board)
        };
        let mut line = Vec::new();
        while let Some((from, to)) = opening.next().or_else(|| ending(pieces)) {
            line.push(self.course.path(from, to, pieces));
            pieces.shift(from, to);
        }
        Way {
            exact: line.len() <= least,
            line,
        }
    }
}

/// The cheapest `count` of the branches that are new, the cheapest first.
fn keep(
    mut branches: &mut [Offshoot],
    count: usize,
    mut is_new: impl FnMut(&Offshoot) -> bool,
) -> Vec<Offshoot> {
    let mut kept = Vec::new();
    // Few of them are needed, so they are sorted a portion at a time.
    while kept.len() < count && !branches.is_empty() {
        let portion = branches.len().min(3 * count);
        branches.select_nth_unstable(portion - 1);
        let (cheap, rest) = branches.split_at_mut(portion);
        cheap.sort_unstable();
        let fresh = cheap.iter().copied().filter(&mut is_new);
        kept.extend(fresh.take(count - kept.len()));
        branches = rest;
    }
    kept
}
