//! The turns that a search may try in one position.

use crate::game::board::Hole;
use crate::game::play::{Game, Move, MoveList, PlainMove};
use crate::game::rules::Passing;
use std::ops::ControlFlow;

/// The most moves of one piece that can swap. Only long chains of swaps come near it.
const MAX_MOVES_PER_PIECE: usize = 200;

/// In Capture: how many chains of each piece are tried below the root, and how many of all are kept.
pub(super) const CHAINS_PER_PIECE: usize = 60;
const CHAINS_KEPT: usize = 48;

/// Trying so many chains of Capture counts as one position.
const CHAINS_PER_NODE: usize = 4;

/// A position's moves, and then a pass if one is allowed.
pub(super) struct Turns {
    pub moves: MoveList,
    pub may_pass: bool,
    /// False if Capture had too many chains to try.
    pub tried_all_chains: bool,
    /// What listing them counts as, in positions.
    pub cost: u64,
}

#[derive(Clone, Copy)]
pub(super) enum ListedTurn<'a> {
    Plain(PlainMove),
    Other(&'a Move),
    Pass,
}

impl Turns {
    /// `position_hash` is the game's, or anything if no [`Move`] will be taken from the list.
    #[inline]
    pub(super) fn new(game: &Game, position_hash: u64, chains_per_piece: usize) -> Self {
        let mut turns = Self {
            moves: game.empty_move_list(position_hash),
            may_pass: game.rules().passing() == Passing::Free,
            tried_all_chains: true,
            cost: 1,
        };
        if game.is_capture() {
            turns.add_longest_chains(game, chains_per_piece);
        } else {
            game.add_moves(&mut turns.moves, MAX_MOVES_PER_PIECE);
            turns.cost += turns.moves.others.len() as u64;
        }
        turns.may_pass |= turns.moves.is_empty();
        turns
    }

    fn add_longest_chains(&mut self, game: &Game, chains_per_piece: usize) {
        let mut kept: Vec<Vec<Hole>> = Vec::new();
        let mut visited = 0;
        for origin in game.movable_pieces() {
            let last = visited + chains_per_piece;
            let search = game.visit_captures(origin, &mut |path, may_end| {
                if visited == last {
                    return ControlFlow::Break(());
                }
                visited += 1;
                let index = kept.partition_point(|known| known.len() >= path.len());
                if may_end && index < CHAINS_KEPT {
                    kept.insert(index, path.to_vec());
                    kept.truncate(CHAINS_KEPT);
                }
                ControlFlow::Continue(())
            });
            self.tried_all_chains &= search.is_continue();
        }
        self.moves.others = kept
            .iter()
            .flat_map(|path| game.judge(None, path))
            .collect();
        if self.moves.is_empty() {
            game.add_moves(&mut self.moves, 1);
        }
        self.cost += (visited / CHAINS_PER_NODE + kept.len()) as u64;
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len() + usize::from(self.may_pass)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> ListedTurn<'_> {
        let MoveList { plain, others, .. } = &self.moves;
        match plain.get(index) {
            Some(mv) => ListedTurn::Plain(mv),
            None => others
                .get(index - plain.len())
                .map_or(ListedTurn::Pass, ListedTurn::Other),
        }
    }
}

impl ListedTurn<'_> {
    #[inline]
    pub(super) fn after(self, game: &Game) -> Game {
        let mut after = game.clone();
        self.take(&mut after);
        after
    }

    /// Takes this turn in the game for which it was listed.
    #[inline]
    pub(super) fn take(self, game: &mut Game) {
        match (self, game.due()) {
            (Self::Plain(mv), Some(player)) => game.carry_out_plain(player, mv),
            (Self::Other(mv), Some(player)) => game.carry_out(player, mv),
            _ => game.skip_turn(),
        }
    }
}
