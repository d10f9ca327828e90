//! The hops of Capture, whose chains are too many to list.

use super::Game;
use super::walk::Walk;
use crate::board::{Hole, HoleSet};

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

impl Game {
    /// Every hop over a piece now on the board, from any open hole. A race has none.
    pub(crate) fn capture_hops(&self) -> Vec<CaptureHop> {
        let (board, course) = (self.rules().board(), self.lineup.course(None));
        let mut hops = Vec::new();
        for from in course.open.iter(board).filter(|_| course.captures) {
            for over in self.position.occupied().without(from).iter(board) {
                let walk = Walk::new(course, from, HoleSet::EMPTY.with(over), HoleSet::EMPTY);
                hops.extend(walk.landings(from).iter(board).map(|to| CaptureHop {
                    from,
                    over,
                    to,
                    clear: from.way_to(to).collect::<HoleSet>().without(over).with(to),
                    may_end: walk.may_end(to).is_ok(),
                }));
            }
        }
        hops
    }
}
