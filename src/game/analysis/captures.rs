//! The chains that take the most pieces in Capture.

use super::{Analyser, RatedMove};
use crate::game::board::Hole;
use crate::game::play::Game;
use std::cmp::Reverse;
use std::ops::ControlFlow;

const MAX_CHAINS: usize = 10;

impl Analyser<'_> {
    /// The longest chains, the longest first, and whether every chain was tried.
    pub(super) fn best_captures(&self, game: &Game) -> (Vec<RatedMove>, bool) {
        let origins: Vec<Hole> = game.movable_pieces().collect();
        let searches = self.parallel_map(&origins, |&origin| {
            longest_chains(game, origin, self.budget.capture_chains)
        });
        let exact = searches.iter().all(|&(_, exact)| exact);
        let mut paths: Vec<_> = searches.into_iter().flat_map(|(paths, _)| paths).collect();
        paths.sort_by_key(|path| Reverse(path.len()));
        let moves = paths.iter().filter_map(|path| game.judge(None, path).ok());
        let rate = |mv| RatedMove {
            gain: game.progress_of(&mv),
            tenths_behind: 0,
            to_go: None,
            reply: None,
            mv,
        };
        (moves.take(MAX_CHAINS).map(rate).collect(), exact)
    }
}

/// The longest of a piece's first `budget` chains, and whether the piece has no other chains.
fn longest_chains(game: &Game, origin: Hole, mut budget: usize) -> (Vec<Vec<Hole>>, bool) {
    let mut kept: Vec<Vec<Hole>> = Vec::new();
    let search = game.visit_captures(origin, &mut |path, may_end| {
        let Some(left) = budget.checked_sub(1) else {
            return ControlFlow::Break(());
        };
        budget = left;
        let index = kept.partition_point(|known| known.len() >= path.len());
        if may_end && index < MAX_CHAINS {
            kept.insert(index, path.to_vec());
            kept.truncate(MAX_CHAINS);
        }
        ControlFlow::Continue(())
    });
    (kept, search.is_continue())
}
