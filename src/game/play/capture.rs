//! The hops of Capture, whose chains are too many to list.

use super::moving_piece::{MovingPiece, SwapOrCaptureRight};
use super::{Game, Move};
use crate::game::board::{Hole, HoleSet};
use foldhash::HashSet;
use std::ops::ControlFlow;

/// A hop that a piece may make while `over` holds another and the holes of `clear` are empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CaptureHop {
    pub from: Hole,
    pub over: Hole,
    pub to: Hole,
    /// The other holes on the way, and `to`.
    pub clear: HoleSet,
    /// Whether a chain may stop at `to`.
    pub may_end: bool,
}

/// A chain that is being chosen hop by hop.
pub(crate) struct ChainSoFar {
    pub path: Vec<Hole>,
    /// The board after those hops. The turn has not passed.
    pub game: Game,
    /// Where its next hop may land.
    pub landings: Vec<Hole>,
}

impl Game {
    /// The chain of the piece at `origin` through `landings`, as far as each is a legal hop.
    pub(crate) fn chain_so_far(&self, origin: Hole, landings: &[Hole]) -> ChainSoFar {
        let (mut chain, mut moving) = (Move::along(None, &[origin], 0), self.pick_up(None, origin));
        for &to in landings {
            if !moving.landings(chain.end()).contains(to) {
                break;
            }
            (chain, moving) = moving.extend(&chain, to);
        }
        let mut game = self.clone();
        game.position.apply(&chain);
        ChainSoFar {
            path: chain.path().to_vec(),
            game,
            landings: moving.landings(chain.end()).iter(origin.board()).collect(),
        }
    }

    /// Every hop over a piece now on the board, from any open hole. A race has none.
    pub(crate) fn capture_hops(&self) -> Vec<CaptureHop> {
        let board = self.rules().board();
        let limits = self.config.move_limits(None);
        let mut hops = Vec::new();
        for from in limits.open().iter(board).filter(|_| self.is_capture()) {
            for over in self.position.occupied().without(from).iter(board) {
                let pieces = HoleSet::EMPTY.with(over);
                let moving = MovingPiece::new(limits, from, pieces, SwapOrCaptureRight::Captures);
                for to in moving.landings(from).iter(board) {
                    let between: HoleSet = from.holes_between(to).collect();
                    hops.push(CaptureHop {
                        from,
                        over,
                        to,
                        clear: between.without(over).with(to),
                        may_end: moving.may_end(to).is_ok(),
                    });
                }
            }
        }
        hops
    }

    /// Visits the chains of the piece at `origin`, depth first: one for each distinct result.
    ///
    /// `visit` gets the path, which takes a piece with each hop, and whether it may end there.
    pub(crate) fn visit_captures(
        &self,
        origin: Hole,
        visit: &mut impl FnMut(&[Hole], bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let moving = self.pick_up(None, origin);
        moving.visit_longer_captures(&mut vec![origin], &mut HashSet::default(), visit)
    }
}

impl MovingPiece<'_> {
    fn visit_longer_captures(
        &self,
        path: &mut Vec<Hole>,
        seen: &mut HashSet<(Hole, HoleSet)>,
        visit: &mut impl FnMut(&[Hole], bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = path[path.len() - 1];
        for to in self.landings(from).iter(from.board()) {
            let mut moving = *self;
            if moving.capture(from, to).is_some() && seen.insert((to, moving.occupied)) {
                path.push(to);
                visit(path, moving.may_end(to).is_ok())?;
                moving.visit_longer_captures(path, seen, visit)?;
                path.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
