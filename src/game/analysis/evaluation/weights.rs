//! Tables with a weight for each pair of pieces: the learned one, and a plain one for other games.
//!
//! A table sees each colour racing south.

use super::{HoleValues, MOVE};
use crate::game::board::{Hole, Point};
use crate::game::rules::Ruleset;
use std::borrow::Cow;

/// What `trainer` has made.
pub(super) static LEARNED: &[u8] = include_bytes!("weights.bin");

pub(super) struct PairWeights {
    /// With one colour, the sum is minus the moves that it needs. With two, who face each other, it
    /// is the moves by which the one that has just moved leads.
    pub colours: usize,
    /// Little-endian 16-bit weights, in the order of [`pair_index`].
    pub bytes: Cow<'static, [u8]>,
}

/// A piece as a table sees it. The colour that has just moved is 0, and the one opposite 1.
pub(super) fn feature(colour: usize, hole: Hole) -> usize {
    colour * usize::from(hole.board().hole_count()) + hole.index()
}

/// Where the weight of two features is. A feature paired with itself has the weight of that piece alone.
pub(super) fn pair_index(one: usize, other: usize) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}

impl PairWeights {
    /// The table for two colours. It was trained with the usual board, pieces and hops, and fits no others.
    pub(super) fn learned(rules: &Ruleset) -> Option<Self> {
        let likeness = |rules: &Ruleset| (rules.board(), rules.pieces(), rules.hop());
        (likeness(rules) == likeness(&Ruleset::default())).then_some(Self {
            colours: 2,
            bytes: Cow::Borrowed(LEARNED),
        })
    }

    /// A table for one colour. It counts steps from the home's tip, and keeps the pieces together
    /// and on the middle line, where they find most to hop. The more colours are `seated`, the less
    /// that matters. Matches chose its numbers.
    pub(super) fn plain(rules: &Ruleset, seated: usize) -> Self {
        let seated = seated as i32;
        let board = rules.board();
        let home = rules.camp(Point::S);
        let pieces = home.len() as i32;
        let tip = board.holes().last().unwrap_or(board.centre());
        let cost = |one: Hole, other: Hole| match i32::from(one.distance(other)) {
            0 => {
                let half_steps = 2 * i32::from(one.distance(tip)) + i32::from(!home.contains(one));
                let off_centre = i32::from(one.offset().0);
                half_steps * MOVE / 6 + off_centre.pow(2) * MOVE / (24 * seated.max(3))
            }
            apart => (apart - 3).max(0).pow(2) * MOVE / (seated.pow(2).max(12) * pieces),
        };
        let with_earlier = |high: Hole| {
            let earlier = board.holes().take(high.index() + 1);
            earlier.flat_map(move |low| (-cost(low, high) as i16).to_le_bytes())
        };
        let bytes = board.holes().flat_map(with_earlier).collect();
        Self { colours: 1, bytes }
    }

    /// The weight of each of `pieces` with each of `partners`, and 0 for a piece with itself.
    pub(super) fn matrix(&self, pieces: &[usize], partners: &[usize]) -> Box<[HoleValues; 128]> {
        let mut matrix = Box::new([[0; 128]; 128]);
        for (row, &piece) in matrix.iter_mut().zip(pieces) {
            for (weight, &partner) in row.iter_mut().zip(partners) {
                *weight = self.get(piece, partner) * i16::from(partner != piece);
            }
        }
        matrix
    }

    pub(super) fn get(&self, one: usize, other: usize) -> i16 {
        let at = 2 * pair_index(one, other);
        i16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }
}
