//! Every position from which a colour, alone on the board, is home within a few moves.

use super::heuristic::Heuristic;
use crate::game::board::{Board, Hole, HoleSet};
use crate::game::play::MoveLimits;
use foldhash::HashMap;

pub(super) struct EndgameTable {
    limits: MoveLimits,
    board: Board,
    /// The fewest moves from each position.
    moves: HashMap<HoleSet, u8>,
    /// The table holds every position that needs at most this many moves.
    pub depth: usize,
    /// The highest heuristic cost in the table. A position that costs more needs no look-up.
    pub max_cost: i32,
}

impl EndgameTable {
    /// Searches backwards from the full home, until the next layer would likely exceed `max_layer`.
    pub(super) fn new(limits: &MoveLimits, heuristic: &Heuristic, max_layer: usize) -> Self {
        let mut table = Self {
            limits: *limits,
            board: heuristic.board,
            moves: HashMap::from_iter([(limits.home, 0)]),
            depth: 0,
            max_cost: heuristic.cost(limits.home),
        };
        let mut layer = vec![limits.home];
        let mut growth = 1;
        while !layer.is_empty() && layer.len() * growth <= max_layer {
            let earlier = table.add_previous_layer(&layer);
            let costs = earlier.iter().map(|&pieces| heuristic.cost(pieces));
            table.max_cost = costs.fold(table.max_cost, i32::max);
            growth = earlier.len().div_ceil(layer.len());
            layer = earlier;
        }
        table
    }

    /// Adds the positions that are one move before those of `layer`, and returns them.
    fn add_previous_layer(&mut self, layer: &[HoleSet]) -> Vec<HoleSet> {
        let Self { limits, board, .. } = *self;
        // Without limits on landing, moves are reversible. The real limits then check each move.
        let free = limits.with_only_open(HoleSet::all(board));
        let mut earlier = Vec::new();
        self.depth += 1;
        for &pieces in layer {
            pieces.for_each(board, |to| {
                free.targets(to, pieces).for_each(board, |from| {
                    let before = pieces.without(to).with(from);
                    if !self.moves.contains_key(&before)
                        && limits.targets(from, before).contains(to)
                    {
                        self.moves.insert(before, self.depth as u8);
                        earlier.push(before);
                    }
                });
            });
        }
        earlier
    }

    pub(super) fn contains(&self, pieces: HoleSet) -> bool {
        self.moves.contains_key(&pieces)
    }

    /// The first move of a shortest route home, if these pieces are near home but not there.
    pub(super) fn next_move(&self, pieces: HoleSet) -> Option<(Hole, Hole)> {
        let Self { limits, board, .. } = *self;
        let fewer = self.moves.get(&pieces)?.checked_sub(1)?;
        pieces.iter(board).find_map(|from| {
            let is_closer =
                |&to: &Hole| self.moves.get(&pieces.without(from).with(to)) == Some(&fewer);
            let to = limits.targets(from, pieces).iter(board).find(is_closer)?;
            Some((from, to))
        })
    }
}
