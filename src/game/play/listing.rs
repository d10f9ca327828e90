//! Listing legal moves.

use super::walk::Walk;
use super::{Game, Move, Piece, Player, Position};
use crate::game::board::{Hole, HoleSet};
use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

impl Game {
    /// The moves open to the player to move: one for each distinct result, by its shortest route.
    ///
    /// Capture has too many chains to list, so there each stops at the first landing where it may.
    pub fn legal_moves(&self) -> Vec<Move> {
        let (mut moves, occasion) = (Vec::with_capacity(96), self.occasion());
        for origin in self.movable() {
            let _ = self.visit_moves(origin, occasion, |mv| {
                moves.push(mv);
                ControlFlow::Continue(())
            });
        }
        moves
    }

    /// The pieces that the player whose turn it is might pick up.
    pub(crate) fn movable(&self) -> impl Iterator<Item = Hole> + use<> {
        let pieces = self.due.map(|player| self.pieces_of(player));
        pieces.unwrap_or_default().iter(self.rules().board())
    }

    /// In Capture, every piece.
    pub(super) fn pieces_of(&self, player: Player) -> HoleSet {
        if self.is_capture() {
            return self.position.occupied();
        }
        let colours = self.colours_of(player).iter();
        colours.map(|&colour| self.position.of(colour)).collect()
    }

    /// At most `limit` moves of the piece at `origin`, the shortest first.
    pub(crate) fn moves_from(&self, origin: Hole, limit: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.due.is_some_and(|due| self.pick(due, origin).is_ok()) {
            let _ = self.visit_moves(origin, self.occasion(), |mv| {
                moves.push(mv);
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
        let mut pieces = self.pieces_of(player).iter(self.rules().board());
        pieces.any(|origin| {
            self.visit_moves(origin, 0, |_| ControlFlow::Break(()))
                .is_break()
        })
    }

    /// Visits the moves of the piece at `origin`: its steps, then its chains, the shortest first.
    fn visit_moves(
        &self,
        origin: Hole,
        occasion: u64,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let piece: Piece = self.position.piece_at(origin).flatten();
        let walk = self.walk(piece, origin);
        if !walk.is_plain() {
            return self.visit_upsets(Move::along(piece, &[origin], occasion), walk, visit);
        }
        for to in walk.steps().iter(origin.board()) {
            visit(Move::along(piece, &[origin, to], occasion))?;
        }
        walk.chains(origin, |path| match walk.may_end(path[path.len() - 1]) {
            Ok(()) => visit(Move::along(piece, path, occasion)),
            Err(_) => ControlFlow::Continue(()),
        })
    }

    /// As `visit_moves`, where swaps or captures change the board under the moving piece.
    fn visit_upsets(
        &self,
        start: Move,
        walk: Walk<'_>,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let board = self.rules().board();
        for to in walk.steps().iter(board) {
            visit(walk.extend(&start, to).0)?;
        }
        let mut reached = Reached {
            plain: HoleSet::EMPTY.with(start.start()),
            altered: HashSet::new(),
        };
        let mut chains = VecDeque::from([(start, walk)]);
        while let Some((chain, walk)) = chains.pop_front() {
            for to in walk.landings(chain.end()).iter(board) {
                let (longer, walk) = walk.extend(&chain, to);
                if !reached.is_new(&self.position, &longer) {
                    continue;
                }
                let may_end = walk.may_end(to).is_ok();
                if may_end {
                    visit(longer.clone())?;
                }
                if !(may_end && walk.captures()) {
                    chains.push_back((longer, walk));
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// How many rows a move brings its piece towards home; in Capture, how many pieces it takes.
    pub(crate) fn advance(&self, mv: &Move) -> i8 {
        match mv.piece().and_then(|colour| self.home_point(colour)) {
            Some(home) => home.reach(mv.end()) - home.reach(mv.start()),
            None => mv.taken().len() as i8,
        }
    }
}

impl Walk<'_> {
    /// `chain` and this walk, both carried on to `to`.
    pub(super) fn extend(mut self, chain: &Move, to: Hole) -> (Move, Self) {
        let (from, mut longer) = (chain.end(), chain.clone());
        longer.push(to, self.swap(from, to), self.capture(from, to));
        (longer, self)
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
            others_before.lift(chain.piece(), chain.start());
            others.apply(chain);
            others.lift(chain.piece(), end);
            if others != others_before {
                return self.altered.insert((end, others));
            }
        }
        let new = !self.plain.contains(end);
        self.plain = self.plain.with(end);
        new
    }
}
