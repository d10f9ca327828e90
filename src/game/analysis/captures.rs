//! The chains of Capture that take most.

use super::{Analyst, Rated};
use crate::game::board::Hole;
use crate::game::play::Game;
use std::cmp::Reverse;
use std::ops::ControlFlow;

/// So many of the longest chains are kept.
const KEPT: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Captures {
    /// Those that take most first.
    pub best: Vec<Rated>,
    /// Every chain was tried, so none takes more than the first.
    pub exact: bool,
}

impl Analyst<'_> {
    pub(crate) fn captures(&self, game: &Game) -> Captures {
        let origins: Vec<Hole> = game.movable().collect();
        let searches = self.share(&origins, |&it| longest(game, it, self.budget.chains));
        let exact = searches.iter().all(|&(_, exact)| exact);
        let mut paths: Vec<_> = searches.into_iter().flat_map(|(paths, _)| paths).collect();
        paths.sort_by_key(|path| Reverse(path.len()));
        let moves = paths.iter().filter_map(|path| game.judge(None, path).ok());
        let rate = |mv| Rated {
            gain: game.advance(&mv),
            behind: 0,
            to_go: None,
            reply: None,
            mv,
        };
        let best = moves.take(KEPT).map(rate).collect();
        Captures { best, exact }
    }
}

/// The longest of the first `budget` chains of a piece, and whether those were all.
fn longest(game: &Game, origin: Hole, mut budget: usize) -> (Vec<Vec<Hole>>, bool) {
    let mut kept: Vec<Vec<Hole>> = Vec::new();
    let search = game.visit_captures(origin, &mut |path, may_end| {
        let Some(left) = budget.checked_sub(1) else {
            return ControlFlow::Break(());
        };
        budget = left;
        let place = kept.partition_point(|known| known.len() >= path.len());
        if may_end && place < KEPT {
            kept.insert(place, path.to_vec());
            kept.truncate(KEPT);
        }
        ControlFlow::Continue(())
    });
    (kept, search.is_continue())
}
