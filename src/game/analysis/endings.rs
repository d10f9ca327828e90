//! Every position from which a colour, alone on the board, is home within a few moves.

use super::gauge::Gauge;
use crate::game::board::{Board, Hole, HoleSet};
use crate::game::play::Course;
use foldhash::HashMap;

pub(super) struct Endings {
    /// The fewest moves from each position.
    moves: HashMap<HoleSet, u8>,
    /// No position that needs at most this many is missing.
    pub depth: usize,
    /// None of them has a greater cost, which spares most look-ups.
    pub dearest: i32,
}

impl Endings {
    /// Goes back from the full home a move at a time, while a move should add at most `most`.
    pub(super) fn new(course: &Course, gauge: &Gauge, most: usize) -> Self {
        let mut endings = Self {
            moves: HashMap::from_iter([(course.home, 0)]),
            depth: 0,
            dearest: gauge.tally(course.home).cost(),
        };
        let (mut layer, mut growth) = (vec![course.home], 1);
        while !layer.is_empty() && layer.len() * growth <= most {
            let earlier = endings.go_back(&layer, course, gauge.board);
            let costs = earlier.iter().map(|&pieces| gauge.tally(pieces).cost());
            endings.dearest = costs.fold(endings.dearest, i32::max);
            (growth, layer) = (earlier.len().div_ceil(layer.len()), earlier);
        }
        endings
    }

    /// Adds the positions that are one move before those of `layer`, and gives them.
    fn go_back(&mut self, layer: &[HoleSet], course: &Course, board: Board) -> Vec<HoleSet> {
        // With no limits a move can be taken back, and the real course then says if it was legal.
        let (free, mut earlier) = (course.unbound(HoleSet::all(board)), Vec::new());
        self.depth += 1;
        for &pieces in layer {
            pieces.for_each(board, |to| {
                free.targets(to, pieces).for_each(board, |from| {
                    let before = pieces.without(to).with(from);
                    if !self.moves.contains_key(&before)
                        && course.targets(from, before).contains(to)
                    {
                        self.moves.insert(before, self.depth as u8);
                        earlier.push(before);
                    }
                });
            });
        }
        earlier
    }

    pub(super) fn holds(&self, pieces: HoleSet) -> bool {
        self.moves.contains_key(&pieces)
    }

    /// The first move of a shortest way home, if these pieces are near home but not there.
    pub(super) fn next_move(
        &self,
        pieces: HoleSet,
        course: &Course,
        board: Board,
    ) -> Option<(Hole, Hole)> {
        let fewer = self.moves.get(&pieces)?.checked_sub(1)?;
        pieces.iter(board).find_map(|from| {
            let leads_on =
                |&to: &Hole| self.moves.get(&pieces.without(from).with(to)) == Some(&fewer);
            let to = course.targets(from, pieces).iter(board).find(leads_on)?;
            Some((from, to))
        })
    }
}
