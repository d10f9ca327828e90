//! Who is ahead: the moves to go of each colour and side, and when not to trust them.

use super::Analyser;
use super::beam_search::{BeamSearch, RouteHome};
use crate::game::board::{Colour, Hole, HoleSet};
use crate::game::play::{Game, PlaceCause, Player, Side};
use crate::game::rules::BlockedHome;

/// The moves that a colour would need to fill its home if it were alone on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MovesToGo {
    /// The fewest that were found.
    pub moves: usize,
    /// Whether `moves` is the proved minimum, and not just the fewest found.
    pub exact: bool,
}

/// Why a colour's moves to go, which are counted on an empty board, may mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// Pieces that will never move keep the colour from ever finishing.
    Unfillable,
    /// These rivals' pieces are all that keeps the colour from finishing.
    OnlyBlockersLeft(HoleSet),
    /// These rivals' pieces stand in the colour's home, where its own pieces are arriving.
    Blockers(HoleSet),
    /// These pieces of the colour are not home, and others' pieces leave them no move.
    HemmedIn(HoleSet),
    /// The colour is near home, and these pieces stand where its route lands.
    InTheWay(HoleSet),
}

#[derive(Clone, Debug)]
pub(crate) struct ColourToGo {
    pub colour: Colour,
    /// None if no route home was found.
    pub route: Option<RouteHome>,
    pub caveat: Option<Caveat>,
    /// Under Ruling A, about how many moves the colour needs if the rivals in its home stay there.
    pub with_blockers: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct SideToGo {
    pub side: Side,
    /// The turns that its slowest player needs, for all their colours together.
    /// A colour's `with_blockers` stands in for its moves to go.
    pub count: Option<MovesToGo>,
    /// One of its colours has a caveat.
    pub misleading: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RaceStatus {
    /// Every colour that has not resigned, in turn order.
    pub colours: Vec<ColourToGo>,
    /// The sides without a place, in the order in which they would finish, given who is to move.
    pub sides: Vec<SideToGo>,
}

/// With this many moves to go or more, pieces now in the way will have moved before they matter.
const FAR_FROM_HOME: usize = 10;

/// How many choices of the pieces to bring home `with_blockers` tries.
const MAX_PIECE_CHOICES: usize = 10;

impl RouteHome {
    pub(crate) fn count(&self) -> MovesToGo {
        MovesToGo {
            moves: self.paths.len(),
            exact: self.exact,
        }
    }
}

/// The sum of the counts of a player's colours, since a player moves one colour at a time.
pub(super) fn player_total(
    game: &Game,
    player: Player,
    count: impl Fn(Colour) -> Option<MovesToGo>,
) -> Option<MovesToGo> {
    let mut moves = 0;
    let mut exact = true;
    for &colour in game.colours_of(player) {
        let count = count(colour)?;
        moves += count.moves;
        exact &= count.exact;
    }
    Some(MovesToGo { moves, exact })
}

/// The count of a side's slowest player, given each colour's, and how many seats come before that
/// player's, counting from the player to move. A tie goes to the last to move.
pub(super) fn slowest_player(
    game: &Game,
    side: Side,
    count: impl Fn(Colour) -> Option<MovesToGo>,
) -> Option<(MovesToGo, usize)> {
    let seats = game.players().count();
    let due = game.due().map_or(0, Player::index);
    let seats_before = |player: Player| (seats + player.index() - due) % seats;
    let total = |player| Some((player_total(game, player, &count)?, seats_before(player)));
    let totals: Option<Vec<_>> = game.members(side).map(total).collect();
    totals?
        .into_iter()
        .max_by_key(|&(count, seats)| (count.moves, seats))
}

pub(super) fn has_resigned(game: &Game, colour: Colour) -> bool {
    let place = game.side_of(colour).and_then(|side| game.place_of(side));
    place.is_some_and(|place| place.cause == PlaceCause::Resigned)
}

pub(super) fn has_finished(game: &Game, colour: Colour) -> bool {
    let player = game.player_of(colour);
    player.is_some_and(|player| game.has_finished(player))
}

impl Analyser<'_> {
    /// Every colour's moves to go. Capture is no race, and has none.
    pub(crate) fn race(&self, game: &Game) -> RaceStatus {
        if game.is_capture() {
            return RaceStatus::default();
        }
        let seated = game.players().flat_map(|player| game.colours_of(player));
        let racing = seated.filter(|&&colour| !has_resigned(game, colour));
        let racing: Vec<Colour> = racing.copied().collect();
        let colours = self.parallel_map(&racing, |&colour| {
            let route = self.best_route(game, colour);
            let caveat = caveat(game, colour, route.as_ref());
            let is_blocked = matches!(caveat, Some(Caveat::Blockers(_)));
            let counts_them = is_blocked && game.rules().blocked() == BlockedHome::Fill;
            let with_blockers = counts_them.then(|| self.with_blockers(game, colour));
            ColourToGo {
                with_blockers: with_blockers.flatten(),
                colour,
                route,
                caveat,
            }
        });
        let of = |colour| colours.iter().find(|to_go| to_go.colour == colour);
        let count = |colour| match of(colour)?.with_blockers {
            Some(moves) => Some(MovesToGo {
                moves,
                exact: false,
            }),
            None => Some(of(colour)?.route.as_ref()?.count()),
        };
        let mut unplaced: Vec<Side> = game.unplaced().collect();
        unplaced.sort_by_key(|&side| match slowest_player(game, side, count) {
            Some((count, seats_before)) => (count.moves, seats_before),
            None => (usize::MAX, 0),
        });
        let has_caveat = |&colour: &Colour| of(colour).is_some_and(|to_go| to_go.caveat.is_some());
        let to_go = |side| SideToGo {
            side,
            count: slowest_player(game, side, count).map(|(count, _)| count),
            misleading: game.side_colours(side).iter().any(has_caveat),
        };
        let sides = unplaced.into_iter().map(to_go).collect();
        RaceStatus { colours, sides }
    }

    /// A colour's route home, by the widest beam of the budget.
    pub(crate) fn best_route(&self, game: &Game, colour: Colour) -> Option<RouteHome> {
        self.route(game, colour, self.budget.wide_beam)
    }

    /// A colour's route home. It is empty once the player has finished, whatever the position.
    pub(super) fn route(&self, game: &Game, colour: Colour, width: usize) -> Option<RouteHome> {
        if has_finished(game, colour) {
            return Some(RouteHome {
                paths: Vec::new(),
                exact: true,
            });
        }
        self.beam_search(game, colour)?
            .route(game.position().of(colour), width)
    }

    /// The moves that fill the rest of the home, with one piece left out for each blocker.
    fn with_blockers(&self, game: &Game, colour: Colour) -> Option<usize> {
        let heuristic = self.heuristic(colour)?;
        let limits = game
            .move_limits(colour)
            .without_home_holes(game.blockers(colour));
        let own = game.position().of(colour);
        let mut away: Vec<Hole> = (own - limits.home).iter(heuristic.board).collect();
        away.sort_by_key(|&hole| heuristic.cost(HoleSet::EMPTY.with(hole)));
        // At least one of the colour's own pieces must be in the home.
        let needed = (!limits.home.is_empty()).then(|| (limits.home - own).len())?;
        let search = BeamSearch::new(limits, heuristic.clone(), self.budget.endgame_size / 10);
        // A bit for each piece that is to go home. The smallest numbers choose the foremost pieces.
        let choices = (0..1_u32 << away.len()).filter(|bits| bits.count_ones() as usize == needed);
        let moves = |choice: u32| {
            let chosen = (0..away.len()).filter(|index| choice >> index & 1 == 1);
            let pieces = chosen.map(|index| away[index]).collect::<HoleSet>() | (own & limits.home);
            Some(search.route(pieces, self.budget.narrow_beam)?.paths.len())
        };
        choices.take(MAX_PIECE_CHOICES).filter_map(moves).min()
    }

    /// A player's moves to go.
    pub(super) fn count(&self, game: &Game, player: Player, width: usize) -> Option<MovesToGo> {
        let count = |colour| Some(self.route(game, colour, width)?.count());
        player_total(game, player, count)
    }
}

fn caveat(game: &Game, colour: Colour, route: Option<&RouteHome>) -> Option<Caveat> {
    let own = game.position().of(colour);
    let blockers = game.blockers(colour);
    let paths = route
        .map(|route| &route.paths[..])
        .filter(|paths| paths.len() < FAR_FROM_HOME);
    let landings: HoleSet = paths.into_iter().flatten().flatten().copied().collect();
    let in_the_way = landings & (game.position().occupied() - own);
    let is_arriving = paths.is_some() || 2 * (own & game.home_holes(colour)).len() >= own.len();
    let stay = !(blockers & game.idle_pieces()).is_empty();
    let is_hemmed = |&hole: &Hole| {
        let is_stuck = |among| game.move_limits(colour).targets(hole, among).is_empty();
        is_stuck(game.position().occupied()) && !is_stuck(own)
    };
    let away = (own - game.home_holes(colour)).iter(game.rules().board());
    let hemmed: HoleSet = away.filter(is_hemmed).collect();
    let unfillable = game.unfillable_homes();
    if has_finished(game, colour) {
        None
    } else if unfillable.iter().any(|home| home.colour == colour) {
        Some(Caveat::Unfillable)
    } else if !blockers.is_empty() && game.is_home(colour, true) {
        Some(Caveat::OnlyBlockersLeft(blockers))
    } else if !blockers.is_empty() && (is_arriving || stay) {
        Some(Caveat::Blockers(blockers))
    } else if !hemmed.is_empty() {
        Some(Caveat::HemmedIn(hemmed))
    } else {
        (!in_the_way.is_empty()).then_some(Caveat::InTheWay(in_the_way))
    }
}
