//! The hops of Capture, whose chains are too many to list.

use super::Game;
use super::walk::{Power, Walk};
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

impl Game {
    /// Every hop over a piece now on the board, from any open hole. A race has none.
    pub(crate) fn capture_hops(&self) -> Vec<CaptureHop> {
        let (board, course) = (self.rules().board(), self.lineup.course(None));
        let mut hops = Vec::new();
        for from in course.open.iter(board).filter(|_| self.is_capture()) {
            for over in self.position.occupied().without(from).iter(board) {
                let walk = Walk::new(course, from, HoleSet::EMPTY.with(over), Power::Captures);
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

    /// Visits the chains of the piece at `origin`, depth first: one for each distinct result.
    ///
    /// `visit` gets the path, which takes a piece with each hop, and whether it may end there.
    pub(crate) fn visit_captures(
        &self,
        origin: Hole,
        visit: &mut impl FnMut(&[Hole], bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let walk = self.walk(None, origin);
        walk.capture_on(&mut vec![origin], &mut HashSet::default(), visit)
    }
}

impl Walk<'_> {
    fn capture_on(
        &self,
        path: &mut Vec<Hole>,
        seen: &mut HashSet<(Hole, HoleSet)>,
        visit: &mut impl FnMut(&[Hole], bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = path[path.len() - 1];
        for to in self.landings(from).iter(from.board()) {
            let mut walk = *self;
            if walk.capture(from, to).is_some() && seen.insert((to, walk.occupied)) {
                path.push(to);
                visit(path, walk.may_end(to).is_ok())?;
                walk.capture_on(path, seen, visit)?;
                path.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
