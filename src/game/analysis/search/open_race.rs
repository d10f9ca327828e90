//! Ranking turns by moves to go, once a player has passed everybody else.

use super::RankedTurn;
use super::limits::NodeCounter;
use super::root::Root;
use crate::game::analysis::beam_search::{BeamSearch, RouteHome};
use crate::game::analysis::evaluation::MOVE;
use crate::game::analysis::race::player_total;
use crate::game::analysis::{Analyser, MovesToGo};
use crate::game::board::{Colour, HoleSet};
use crate::game::play::Game;
use std::cmp::Reverse;

/// The first beam's width, and the most times that a search to any depth widens it fourfold.
const FIRST_WIDTH: usize = 16;
const MAX_WIDENINGS: u32 = 6;

/// A position of a beam takes about as long as so many of alpha-beta.
const NODES_PER_POSITION: u64 = 3;

/// In a comparison, how many of the most promising turns get a count.
const COUNTED_TURNS: usize = 10;

/// Whether no other piece stands between any of the colour's pieces and its home.
///
/// Pieces that are in their own homes, or will never move again, are left to the check of its route.
fn has_passed_all(game: &Game, colour: Colour) -> bool {
    let board = game.rules().board();
    let Some(home) = game.home_point(colour) else {
        return false;
    };
    let own = game.position().of(colour);
    let arrived = |each| game.position().of(each) & game.home_holes(each);
    let aside = game.colours().map(arrived).collect::<HoleSet>() | game.idle_pieces();
    let rows = |holes: HoleSet| holes.iter(board).map(|hole| home.rows_towards(hole));
    rows(game.position().occupied() - own - aside).max() < rows(own).min()
}

/// The shortest route that ever wider beams find within the limits.
fn widening_route(
    beam: &BeamSearch,
    pieces: HoleSet,
    depth: u32,
    counter: &mut NodeCounter<'_>,
) -> Option<RouteHome> {
    let mut best: Option<RouteHome> = None;
    let mut is_stopped = false;
    for widenings in 0..=MAX_WIDENINGS.min(depth / 3) {
        let route = beam.route_unless(pieces, FIRST_WIDTH << (2 * widenings), |positions| {
            is_stopped = counter
                .count(NODES_PER_POSITION * positions as u64)
                .is_err();
            is_stopped
        });
        best = best
            .into_iter()
            .chain(route)
            .min_by_key(|route| (route.paths.len(), !route.exact));
        if is_stopped || best.as_ref().is_some_and(|route| route.exact) {
            break;
        }
    }
    best
}

impl Root<'_> {
    /// False, with the ranking as it was, if other pieces may still matter to the player.
    pub(super) fn rank_by_moves_to_go(
        &mut self,
        analyser: &Analyser<'_>,
        counter: &mut NodeCounter<'_>,
    ) -> bool {
        let Some((first, by_route)) = self.start_of_route(analyser, counter) else {
            return false;
        };
        self.ranked[..=first].rotate_right(1);
        let counted = self.request.comparison.map_or(1, |_| COUNTED_TURNS);
        let mut ranks = 0..;
        self.ranked
            .retain(|turn| ranks.next() < Some(counted) || turn.is_required || turn.is_proved_win);

        let (mover, width) = (self.mover, self.beam_width());
        let lead = self.lead_by_counts(analyser, by_route);
        let others: Vec<Game> = self.ranked[1..]
            .iter()
            .map(|turn| self.after(turn))
            .collect();
        let counts = analyser.parallel_map(&others, |after| analyser.count(after, mover, width));
        for (turn, to_go) in self
            .ranked
            .iter_mut()
            .zip([Some(by_route)].into_iter().chain(counts))
        {
            let moves = to_go.map_or(2 * by_route.moves + 2, |count| count.moves);
            turn.to_go = to_go;
            turn.estimate = lead - (moves as i32 - by_route.moves as i32) * MOVE;
            turn.score = if turn.is_proved_win {
                turn.score
            } else {
                turn.estimate
            };
        }
        self.ranked.sort_by_key(|turn| Reverse(turn.merit()));
        self.depth = by_route.moves as u32 + 1;
        true
    }

    /// The score by which the side leads its nearest rival, if the mover's turn leaves `own` to go.
    fn lead_by_counts(&self, analyser: &Analyser<'_>, own: MovesToGo) -> i32 {
        let game = &self.node.game;
        let slowest = |side| {
            let count = |player| match player == self.mover {
                true => Some(own),
                false => analyser.count(game, player, self.beam_width()),
            };
            game.members(side)
                .filter_map(count)
                .map(|count| count.moves as i32)
                .max()
        };
        let own_side = game.side_of_player(self.mover);
        let rivals = game.unplaced().filter(|&side| side != own_side);
        let lead = rivals.filter_map(slowest).min().unwrap_or(0) - slowest(own_side).unwrap_or(0);
        // A rival moves next, and so wins with equal counts.
        lead * MOVE - MOVE / 2
    }

    fn beam_width(&self) -> usize {
        self.request
            .comparison
            .map_or(FIRST_WIDTH, |comparison| comparison.beam_width)
    }

    /// The rank of the turn that begins the shortest route home, and the player's moves to go after it.
    fn start_of_route(
        &self,
        analyser: &Analyser<'_>,
        counter: &mut NodeCounter<'_>,
    ) -> Option<(usize, MovesToGo)> {
        let game = &self.node.game;
        let mut racing = game
            .colours_of(self.mover)
            .iter()
            .copied()
            .filter(|&colour| !game.is_home(colour, false));
        racing
            .clone()
            .all(|colour| has_passed_all(game, colour))
            .then_some(())?;
        let colour = racing.next()?;
        let pieces = game.position().of(colour);
        let beam = analyser.beam_search(game, colour)?;
        let route = match self.request.comparison {
            Some(comparison) => beam.route(pieces, comparison.beam_width),
            None => widening_route(beam, pieces, self.request.depth, counter),
        }?;

        let landings: HoleSet = route.paths.iter().flatten().copied().collect();
        (landings & (game.position().occupied() - pieces))
            .is_empty()
            .then_some(())?;
        let path = route.paths.first()?;
        let index =
            self.turns.moves.ends().position(|(start, end)| {
                (Some(&start), Some(&end)) == (path.first(), path.last())
            })?;
        let is_new = |turn: &RankedTurn| {
            !self
                .tree
                .earlier
                .contains(&self.after(turn).position_hash())
        };
        let rank = self
            .ranked
            .iter()
            .position(|turn| turn.index == index && is_new(turn))?;
        let count = |each| match each == colour {
            true => Some(MovesToGo {
                moves: route.paths.len() - 1,
                exact: route.exact,
            }),
            false => Some(analyser.route(game, each, self.beam_width())?.count()),
        };
        Some((rank, player_total(game, self.mover, count)?))
    }
}
