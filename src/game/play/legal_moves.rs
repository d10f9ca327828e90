//! Listing legal moves.

use super::moving_piece::MovingPiece;
use super::{Game, Move, Piece, Player, Position};
use crate::game::board::{Hole, HoleSet};
use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

impl Game {
    /// The moves open to the player to move: one for each distinct result, by its shortest route.
    ///
    /// Capture has too many chains to list, so there each stops at the first landing where it may.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(96);
        let position_hash = self.position_hash();
        for origin in self.movable_pieces() {
            let _ = self.visit_moves(origin, position_hash, |mv| {
                moves.push(mv);
                ControlFlow::Continue(())
            });
        }
        moves
    }

    /// The pieces that the player whose turn it is might pick up.
    pub(crate) fn movable_pieces(&self) -> impl Iterator<Item = Hole> + use<> {
        let pieces = self.due.map(|player| self.pieces_of(player));
        pieces.unwrap_or_default().iter(self.rules().board())
    }

    /// In Capture, every piece.
    pub(crate) fn pieces_of(&self, player: Player) -> HoleSet {
        if self.is_capture() {
            return self.position.occupied();
        }
        let colours = self.colours_of(player).iter();
        colours.map(|&colour| self.position.of(colour)).collect()
    }

    /// At most `limit` moves of the piece at `origin`, the shortest first.
    pub(crate) fn moves_from(&self, origin: Hole, limit: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        let may_pick_up = |due| self.own_piece_at(due, origin).is_ok();
        if self.due.is_some_and(may_pick_up) {
            let _ = self.visit_moves(origin, self.position_hash(), |mv| {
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
        position_hash: u64,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let piece: Piece = self.position.piece_at(origin).flatten();
        let moving = self.pick_up(piece, origin);
        if !moving.is_plain() {
            let start = Move::along(piece, &[origin], position_hash);
            return self.visit_moves_with_effects(start, moving, visit);
        }
        for to in moving.steps().iter(origin.board()) {
            visit(Move::along(piece, &[origin, to], position_hash))?;
        }
        moving.visit_chains(origin, |path| match moving.may_end(path[path.len() - 1]) {
            Ok(()) => visit(Move::along(piece, path, position_hash)),
            Err(_) => ControlFlow::Continue(()),
        })
    }

    /// As `visit_moves`, where swaps or captures change the board under the moving piece.
    fn visit_moves_with_effects(
        &self,
        start: Move,
        moving: MovingPiece<'_>,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let board = self.rules().board();
        for to in moving.steps().iter(board) {
            visit(moving.extend(&start, to).0)?;
        }
        let mut reached = SeenChainEnds {
            plain: HoleSet::EMPTY.with(start.start()),
            altered: HashSet::new(),
        };
        let mut chains = VecDeque::from([(start, moving)]);
        while let Some((chain, moving)) = chains.pop_front() {
            for to in moving.landings(chain.end()).iter(board) {
                let (longer, moving) = moving.extend(&chain, to);
                if !reached.is_new(&self.position, &longer) {
                    continue;
                }
                let may_end = moving.may_end(to).is_ok();
                if may_end {
                    visit(longer.clone())?;
                }
                if !(may_end && moving.captures()) {
                    chains.push_back((longer, moving));
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// How many rows a move brings its piece towards home; in Capture, how many pieces it takes.
    pub(crate) fn progress_of(&self, mv: &Move) -> i8 {
        match mv.piece().and_then(|colour| self.home_point(colour)) {
            Some(home) => home.rows_towards(mv.end()) - home.rows_towards(mv.start()),
            None => mv.captured().len() as i8,
        }
    }
}

impl MovingPiece<'_> {
    /// `chain` with one more landing at `to`, and this piece after that landing.
    pub(super) fn extend(mut self, chain: &Move, to: Hole) -> (Move, Self) {
        let from = chain.end();
        let mut longer = chain.clone();
        longer.push(to, self.swap(from, to), self.capture(from, to));
        (longer, self)
    }
}

/// The results that the chains of one piece have had so far.
struct SeenChainEnds {
    /// The ends of chains that leave every other piece where it was.
    plain: HoleSet,
    /// The ends of the other chains, each with where the other pieces then stand.
    altered: HashSet<(Hole, Position)>,
}

impl SeenChainEnds {
    fn is_new(&mut self, before: &Position, chain: &Move) -> bool {
        let end = chain.end();
        if !chain.is_plain() {
            let mut others_before = *before;
            let mut others = *before;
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
