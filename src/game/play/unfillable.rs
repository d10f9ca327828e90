//! Homes that can never be filled, because of pieces that will never move again.
//!
//! The pieces of those who are out cut the board into regions, which no other piece can leave.
//! Within a region every move is taken to be possible, so that "never" is certain.

use super::{Game, PlaceCause};
use crate::game::board::{Colour, HoleSet};
use crate::game::rules::{BlockedHome, ResignedPieces, Ruleset, Setting};

/// A colour that can never be home.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnfillableHome {
    pub colour: Colour,
    pub obstacle: HomeObstacle,
    /// Whether a resigned side's pieces are to blame, and not a finished player's alone.
    pub resigned: bool,
    /// Each single ruling under which these pieces would not stop it.
    pub remedies: Vec<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HomeObstacle {
    /// The pieces in these holes of the home stay there.
    Occupied(HoleSet),
    /// These holes of the home are walled in, with too few pieces to fill them.
    WalledIn(HoleSet),
    /// These of the colour's own pieces can never reach the home.
    ShutOut(HoleSet),
}

impl Game {
    /// For each player who still plays and can never finish, the first colour that stops them.
    pub(crate) fn unfillable_homes(&self) -> Vec<UnfillableHome> {
        if self.is_over() || self.is_capture() || self.playing().eq(self.players()) {
            return Vec::new();
        }
        let rules = *self.rules();
        let unfillable = |colours: &[Colour]| {
            let first_stopped = |rules| {
                let mut each = colours.iter();
                each.find_map(|&colour| Some((colour, self.obstacle(colour, rules)?)))
            };
            let (colour, obstacle) = first_stopped(rules)?;
            let removal = ResignedPieces::Remove.into();
            let mut remedies = vec![BlockedHome::Fill.into(), BlockedHome::Swap.into(), removal];
            remedies.retain(|&remedy| first_stopped(rules.with(remedy)).is_none());
            let resigned = match obstacle {
                HomeObstacle::Occupied(holes) => !(holes & self.resigned_pieces()).is_empty(),
                _ => self.obstacle(colour, rules.with(removal)) != Some(obstacle),
            };
            Some(UnfillableHome {
                colour,
                obstacle,
                resigned,
                remedies,
            })
        };
        self.playing()
            .filter_map(|player| unfillable(self.colours_of(player)))
            .collect()
    }

    fn resigned_pieces(&self) -> HoleSet {
        let resigned = self
            .places
            .iter()
            .filter(|place| place.cause == PlaceCause::Resigned);
        let colours = resigned.flat_map(|place| place.colours());
        colours.map(|&colour| self.position.of(colour)).collect()
    }

    /// The pieces of the players who have finished or resigned.
    pub(crate) fn idle_pieces(&self) -> HoleSet {
        let out = self.players().filter(|&player| !self.is_playing(player));
        out.map(|player| self.pieces_of(player)).collect()
    }

    /// What would keep `colour` from ever being home, if play went on from here under `rules`.
    fn obstacle(&self, colour: Colour, rules: Ruleset) -> Option<HomeObstacle> {
        let gone = match rules.resigned() {
            ResignedPieces::Stay => HoleSet::EMPTY,
            ResignedPieces::Remove => self.resigned_pieces(),
        };
        let idle = self.idle_pieces() - gone;
        let pieces = self.position.occupied() - gone;
        // A swap moves even an idle piece, if it stands in the home of a rival who still plays.
        let colours = self.playing().flat_map(|player| self.colours_of(player));
        let swappable: HoleSet = colours.map(|&each| self.blockers(each)).collect();
        match rules.blocked() {
            BlockedHome::None => self.obstacle_to_own_pieces(colour, idle),
            BlockedHome::Fill => self.obstacle_to_any_pieces(colour, idle, pieces),
            BlockedHome::Swap => self.obstacle_to_own_pieces(colour, idle - swappable),
            BlockedHome::SwapWhenFull => {
                let unswapped = idle - (swappable - self.home_holes(colour));
                let never_full = self.walled_in(colour, unswapped, pieces);
                match (self.obstacle_to_own_pieces(colour, unswapped), never_full) {
                    (Some(_), Some(walled_in)) => Some(walled_in),
                    _ => self.obstacle_to_own_pieces(colour, idle - swappable),
                }
            }
        }
    }

    /// Why the colour's own pieces cannot fill its home, while those of `fixed` stay.
    fn obstacle_to_own_pieces(&self, colour: Colour, fixed: HoleSet) -> Option<HomeObstacle> {
        let home = self.home_holes(colour);
        let own = self.position.of(colour);
        if !(home & fixed).is_empty() {
            return Some(HomeObstacle::Occupied(home & fixed));
        }
        let shut_out = own - self.regions(colour, fixed).into_iter().collect();
        if shut_out.is_empty() {
            self.walled_in(colour, fixed, own)
        } else {
            Some(HomeObstacle::ShutOut(shut_out))
        }
    }

    /// Why the home cannot be full as Ruling A has it: of its own and rivals' pieces, one its own.
    fn obstacle_to_any_pieces(
        &self,
        colour: Colour,
        fixed: HoleSet,
        pieces: HoleSet,
    ) -> Option<HomeObstacle> {
        let home = self.home_holes(colour);
        let own = self.position.of(colour);
        let rivals = self.rivals(colour) & pieces;
        let partners = (home & fixed) - rivals;
        let within_reach: HoleSet = self.regions(colour, fixed).into_iter().collect();
        if !partners.is_empty() {
            Some(HomeObstacle::Occupied(partners))
        } else if (home - fixed).is_empty() {
            Some(HomeObstacle::Occupied(home))
        } else {
            let shut_out = (own & within_reach).is_empty();
            self.walled_in(colour, fixed, own | rivals)
                .or(shut_out.then_some(HomeObstacle::ShutOut(own)))
        }
    }

    /// The holes of the home whose regions hold too few of `fillers`.
    fn walled_in(&self, colour: Colour, fixed: HoleSet, fillers: HoleSet) -> Option<HomeObstacle> {
        let home = self.home_holes(colour);
        let regions = self.regions(colour, fixed).into_iter();
        let short = regions.filter(|&region| (region & fillers).len() < (region & home).len());
        let holes = (short.collect::<HoleSet>() & home) - fillers;
        (!holes.is_empty()).then_some(HomeObstacle::WalledIn(holes))
    }

    /// The regions between the pieces of `fixed` that hold some of the colour's home.
    ///
    /// A hop over a piece that can move leads nowhere that steps would not.
    fn regions(&self, colour: Colour, fixed: HoleSet) -> Vec<HoleSet> {
        let board = self.rules().board();
        let open = HoleSet::all(board) - self.filled_points();
        let limits = self.move_limits(colour).with_only_open(open);
        let mut regions = Vec::new();
        let mut left = self.home_holes(colour) - fixed;
        while let Some(seed) = left.iter(board).next() {
            let mut region = HoleSet::EMPTY;
            let mut frontier = HoleSet::EMPTY.with(seed);
            while !frontier.is_empty() {
                region = region | frontier;
                let targets = frontier.iter(board).map(|hole| limits.targets(hole, fixed));
                frontier = targets.collect::<HoleSet>() - region;
            }
            regions.push(region);
            left = left - region;
        }
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play::TurnAction;
    use crate::game::play::tests::{game_with, holes};
    use crate::text::join;
    use Colour::{Green, Red};

    /// What stops Red in a game for four once Green has resigned, and the remedies.
    fn stop(rules: &str, moved: &[(Colour, &str)]) -> Option<(HomeObstacle, String)> {
        let mut game = game_with(rules, 4, moved);
        assert_eq!(game.unfillable_homes(), []);
        game.take(Some(Green), TurnAction::Resign).unwrap();
        let found = game.unfillable_homes().pop()?;
        assert_eq!((found.colour, found.resigned), (Red, true));
        Some((found.obstacle, join(found.remedies, " ")))
    }

    fn set(names: &str) -> HoleSet {
        holes(names).into_iter().collect()
    }

    #[test]
    fn a_side_that_never_moved() {
        let camp = HomeObstacle::Occupied(set("n10 n11 n12 n13 o11 o12 o13 p12 p13 q13"));
        let stopped = Some((camp, "blocked=swap resigned=remove".to_owned()));
        assert_eq!(stop("standard", &[]), stopped);
        assert_eq!(stop("ruling-a", &[]), stopped);
        for rules in ["ruling-b", "blocked=swap-when-full", "resigned=remove"] {
            assert_eq!(stop(rules, &[]), None);
        }
    }

    #[test]
    fn one_piece_left_behind() {
        let moved = [(Green, "q13 i5 i6 i7 i8 i9 i10 i11 i12 i13")];
        let remedies = "blocked=fill blocked=swap resigned=remove".to_owned();
        let stopped = Some((HomeObstacle::Occupied(set("q13")), remedies));
        assert_eq!(stop("standard", &moved), stopped);
        assert_eq!(stop("ruling-a", &moved), None);
    }

    #[test]
    fn four_pieces_wall_in_the_tip() {
        let moved = [(Green, "p12 p13 o11 o13 i5 i6 i7 i8 i9 i10")];
        let remedies = "blocked=swap resigned=remove".to_owned();
        let stopped = Some((HomeObstacle::WalledIn(set("q13")), remedies));
        assert_eq!(stop("ruling-a", &moved), stopped);
        assert_eq!(stop("blocked=swap-when-full", &moved), stopped);
        assert_eq!(stop("ruling-b", &moved), None);
    }

    #[test]
    fn four_pieces_shut_one_in_at_its_start() {
        let moved = [
            (Red, "a5 h5 h6 h7 h8 h9 h10 h11 h12 h4"),
            (Green, "b5 b6 c5 c7 i5 i6 i7 i8 i9 i10"),
        ];
        let remedies = "blocked=fill resigned=remove".to_owned();
        let stopped = Some((HomeObstacle::ShutOut(set("a5")), remedies));
        assert_eq!(stop("standard", &moved), stopped);
        assert_eq!(stop("ruling-b", &moved), stopped);
    }
}
