//! Legal moves, and listing them.

use super::walk::Walk;
use super::{Game, Piece, Player, Position};
use crate::board::{Coords, Hole, HoleSet};
use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::ControlFlow;

/// A legal move with all its landings. It displays in grid names, as `a5-c5-e7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) piece: Piece,
    pub(super) path: Vec<Hole>,
    pub(super) swaps: Vec<Swap>,
    pub(super) taken: HoleSet,
}

/// How a swap moves the rival's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    pub from: Hole,
    pub to: Hole,
}

impl Move {
    /// Room for the judge to write a move in.
    pub(crate) fn blank() -> Self {
        Self {
            piece: None,
            path: Vec::with_capacity(16),
            swaps: Vec::new(),
            taken: HoleSet::EMPTY,
        }
    }

    /// The hole that the piece leaves, then each hole in which it lands.
    pub fn path(&self) -> &[Hole] {
        &self.path
    }

    pub(crate) fn start(&self) -> Hole {
        self.path[0]
    }

    pub(crate) fn end(&self) -> Hole {
        self.path[self.path.len() - 1]
    }

    pub(crate) fn swaps(&self) -> &[Swap] {
        &self.swaps
    }

    /// Whether it leaves every other piece where it is.
    pub(crate) fn is_plain(&self) -> bool {
        self.swaps.is_empty() && self.taken.is_empty()
    }

    /// This move, carried on to `to`.
    fn then(&self, to: Hole, walk: &mut Walk<'_>) -> Self {
        let (from, mut longer) = (self.end(), self.clone());
        if walk.captures()
            && let Some(over) = walk.hurdle(from, to)
        {
            walk.take(over);
            longer.taken = longer.taken.with(over);
        }
        longer.swaps.extend(walk.land(from, to));
        longer.path.push(to);
        longer
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Coords::Grid.spell_path(&self.path))
    }
}

impl Game {
    /// The moves open to the player whose turn it is: one for each distinct result, by its shortest route.
    ///
    /// Capture has too many chains to list, so there each move stops at the first landing where it may.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.movable()
            .flat_map(|origin| self.moves_from(origin, usize::MAX))
            .collect()
    }

    /// The pieces that the player whose turn it is might pick up.
    pub(crate) fn movable(&self) -> impl Iterator<Item = Hole> {
        let pieces = self.position.occupied().iter(self.rules().board());
        pieces.filter(|&hole| {
            self.due
                .is_some_and(|player| Walk::pick(self, player, hole).is_ok())
        })
    }

    /// At most `limit` moves of the piece at `origin`, the shortest first.
    pub(crate) fn moves_from(&self, origin: Hole, limit: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        if let Some(player) = self.due {
            let _ = self.visit_moves(player, origin, |mv| {
                moves.push(mv.clone());
                if moves.len() < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        moves
    }

    pub(super) fn can_move(&self, player: Player) -> bool {
        let mut pieces = self.position.occupied().iter(self.rules().board());
        pieces.any(|origin| {
            self.visit_moves(player, origin, |_| ControlFlow::Break(()))
                .is_break()
        })
    }

    fn visit_moves(
        &self,
        player: Player,
        origin: Hole,
        mut visit: impl FnMut(&Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Ok(piece) = Walk::pick(self, player, origin) else {
            return ControlFlow::Continue(());
        };
        let walk = Walk::new(self, player, origin, piece);
        let board = origin.board();
        let start = Move {
            piece: walk.piece,
            path: vec![origin],
            swaps: Vec::new(),
            taken: HoleSet::EMPTY,
        };
        if !walk.captures() {
            for to in origin.neighbours().iter(board) {
                if walk.may_land(origin, to).and(walk.may_end(to)).is_ok() {
                    visit(&start.then(to, &mut { walk }))?;
                }
            }
        }
        let mut reached = Reached {
            plain: HoleSet::EMPTY.with(origin),
            altered: HashSet::new(),
        };
        let mut chains = VecDeque::from([(start, walk)]);
        while let Some((chain, walk)) = chains.pop_front() {
            for to in walk.landings(chain.end()).iter(board) {
                let mut walk = walk;
                let longer = chain.then(to, &mut walk);
                if !reached.is_new(&self.position, &longer) {
                    continue;
                }
                let may_end = walk.may_end(to).is_ok();
                if may_end {
                    visit(&longer)?;
                }
                if !(may_end && walk.captures()) {
                    chains.push_back((longer, walk));
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// How many rows a move brings its piece towards its home; in Capture, how many pieces it takes.
    pub(crate) fn advance(&self, mv: &Move) -> i8 {
        match mv.piece.and_then(|colour| self.home_point(colour)) {
            Some(home) => home.reach(mv.end()) - home.reach(mv.start()),
            None => mv.taken.len() as i8,
        }
    }
}

/// The results that the chains of one piece have had so far.
struct Reached {
    /// The ends of chains that leave every other piece where it was.
    plain: HoleSet,
    /// The ends of the other chains, each with where the other pieces then stand.
    altered: HashSet<(Hole, Position)>,
}

impl Reached {
    fn is_new(&mut self, before: &Position, chain: &Move) -> bool {
        let end = chain.end();
        if !chain.is_plain() {
            let (mut others_before, mut others) = (*before, *before);
            others_before.lift(chain.piece, chain.start());
            others.apply(chain);
            others.lift(chain.piece, end);
            if others != others_before {
                return self.altered.insert((end, others));
            }
        }
        let new = !self.plain.contains(end);
        self.plain = self.plain.with(end);
        new
    }
}
