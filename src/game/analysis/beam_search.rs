//! The fewest moves that a colour needs alone on the board: a beam search to the endgame table.

use super::endgame_table::EndgameTable;
use super::heuristic::Heuristic;
use crate::game::board::{Hole, HoleSet};
use crate::game::play::MoveLimits;
use foldhash::HashSet;

/// The search gives up after this many moves that come no nearer to home.
const MAX_STALLED_MOVES: usize = 12;

/// While no position has been dropped, the beam may be this much wider, to prove more routes exact.
const PROOF_FACTOR: usize = 2;

/// A move that raises the cost by more than this counts as a retreat.
const MAX_COST_RISE: i32 = 8;

/// The moves that bring a colour home when it is alone on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RouteHome {
    /// Each move with all its landings.
    pub paths: Vec<Vec<Hole>>,
    /// Whether it is proved that no route is shorter.
    pub exact: bool,
}

pub(super) struct BeamSearch {
    limits: MoveLimits,
    heuristic: Heuristic,
    endgames: EndgameTable,
}

/// A move from one of the positions in the beam. The cheapest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamMove {
    cost: u16,
    /// The index of the position in its level.
    parent: u32,
    from: Hole,
    to: Hole,
}

impl BeamMove {
    fn after(self, level: &[HoleSet]) -> HoleSet {
        level[self.parent as usize].without(self.from).with(self.to)
    }
}

impl BeamSearch {
    pub(super) fn new(limits: MoveLimits, heuristic: Heuristic, table_size: usize) -> Self {
        Self {
            endgames: EndgameTable::new(&limits, &heuristic, table_size),
            limits,
            heuristic,
        }
    }

    /// The shortest route that is found by keeping `width` positions after each move.
    pub(super) fn route(&self, start: HoleSet, width: usize) -> Option<RouteHome> {
        self.route_unless(start, width, |_| false)
    }

    /// The same, but None once `should_stop` says so. It gets the size of each level before its search.
    pub(super) fn route_unless(
        &self,
        start: HoleSet,
        width: usize,
        mut should_stop: impl FnMut(usize) -> bool,
    ) -> Option<RouteHome> {
        if self.endgames.contains(start) {
            return Some(self.complete_route(start, Vec::new(), usize::MAX));
        }
        let mut level = vec![start];
        let mut seen = HashSet::from_iter([start]);
        let mut history: Vec<Vec<BeamMove>> = Vec::new();
        let mut moves = Vec::new();
        // While nothing is dropped, each level that misses the table raises the bound by one.
        let mut lower_bound = self.endgames.depth + 1;
        let mut is_exhaustive = true;
        let mut cheapest = u16::MAX;
        let mut stalled = 0;
        while stalled < MAX_STALLED_MOVES && !should_stop(level.len()) {
            if let Some(last) = self.expand(&level, is_exhaustive, &mut moves) {
                let back = history.iter().rev().scan(last, |later, kept| {
                    *later = kept[later.parent as usize];
                    Some(*later)
                });
                let mut opening: Vec<BeamMove> = [last].into_iter().chain(back).collect();
                opening.reverse();
                return Some(self.complete_route(start, opening, lower_bound));
            }
            lower_bound += usize::from(is_exhaustive);
            let room = width * if is_exhaustive { PROOF_FACTOR } else { 1 };
            let mut kept = cheapest_new(&mut moves, room + 1, |mv| seen.insert(mv.after(&level)));
            if kept.len() > room {
                is_exhaustive = false;
                kept.truncate(width);
            }
            let best = kept.first()?.cost;
            stalled = if best < cheapest { 0 } else { stalled + 1 };
            cheapest = cheapest.min(best);
            level = kept.iter().map(|mv| mv.after(&level)).collect();
            history.push(kept);
        }
        None
    }

    /// Lists the moves from `level`, and returns the first that reaches the endgame table.
    ///
    /// Retreats are left out, unless `keep_all` is set.
    fn expand(
        &self,
        level: &[HoleSet],
        keep_all: bool,
        moves: &mut Vec<BeamMove>,
    ) -> Option<BeamMove> {
        let board = self.heuristic.board;
        moves.clear();
        for (parent, &pieces) in (0..).zip(level) {
            let parts = self.heuristic.cost_parts(pieces);
            let known = moves.len();
            let max_cost = parts.cost() + MAX_COST_RISE;
            pieces.for_each(board, |from| {
                let cost_at = self.heuristic.cost_after_move(parts, from);
                self.limits.targets(from, pieces).for_each(board, |to| {
                    let cost = cost_at(to);
                    if keep_all || cost <= max_cost {
                        let cost = cost as u16;
                        moves.push(BeamMove {
                            cost,
                            parent,
                            from,
                            to,
                        });
                    }
                });
            });
            let ends = |mv: &&BeamMove| {
                i32::from(mv.cost) <= self.endgames.max_cost
                    && self.endgames.contains(mv.after(level))
            };
            if let Some(&last) = moves[known..].iter().find(ends) {
                return Some(last);
            }
        }
        None
    }

    /// The route that begins with `opening` and continues through the endgame table.
    fn complete_route(
        &self,
        mut pieces: HoleSet,
        opening: Vec<BeamMove>,
        lower_bound: usize,
    ) -> RouteHome {
        let lower_bound = lower_bound.max((pieces - self.limits.home).len());
        let mut opening = opening.into_iter().map(|mv| (mv.from, mv.to));
        let ending = |pieces| self.endgames.next_move(pieces);
        let mut paths = Vec::new();
        while let Some((from, to)) = opening.next().or_else(|| ending(pieces)) {
            paths.push(self.limits.path(from, to, pieces).to_vec());
            pieces.shift(from, to);
        }
        RouteHome {
            exact: paths.len() <= lower_bound,
            paths,
        }
    }
}

/// The cheapest `count` of the moves that are new, the cheapest first.
fn cheapest_new(
    mut moves: &mut [BeamMove],
    count: usize,
    mut is_new: impl FnMut(&BeamMove) -> bool,
) -> Vec<BeamMove> {
    let mut kept = Vec::new();
    // Few of them are needed, so they are sorted a portion at a time.
    while kept.len() < count && !moves.is_empty() {
        let portion = moves.len().min(3 * count);
        moves.select_nth_unstable(portion - 1);
        let (cheap, rest) = moves.split_at_mut(portion);
        cheap.sort_unstable();
        let fresh = cheap.iter().copied().filter(&mut is_new);
        kept.extend(fresh.take(count - kept.len()));
        moves = rest;
    }
    kept
}
