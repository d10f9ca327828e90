//! What stays the same all game: the players in turn order, and where each colour may go.

use super::{Colour, Groups, Piece, Seating};
use crate::board::{HoleSet, Point};
use crate::rules::{Hop, Kind, LeaveHome, OtherPoints, Ruleset, Turns, UnusedPoints};

/// A player, by place in the turn order; the first mover is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Player(pub(super) usize);

/// A team, or a player alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(pub(super) usize);

#[derive(Debug)]
pub(super) struct Chair {
    /// Never empty; the player sits at the first.
    pub colours: Vec<Colour>,
    pub side: Side,
}

/// Where a piece may go, whatever the position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub home: HoleSet,
    /// The holes in which it may land. Its home is among them.
    pub open: HoleSet,
    /// The holes in which its move may not end.
    pub no_ending: HoleSet,
    /// The holes from which it may land only in its home.
    pub confining: HoleSet,
    /// The holes from which its move may end only in its home.
    pub binding: HoleSet,
    pub long_hops: bool,
}

#[derive(Debug)]
pub(super) struct Table {
    pub rules: Ruleset,
    pub seating: Seating,
    pub chairs: Vec<Chair>,
    pub sides: Vec<Vec<Colour>>,
    pub players: [Option<Player>; 8],
    /// For each colour, and last for Capture's pieces.
    ranges: [Range; 9],
    pub all_homes: HoleSet,
    /// The points that are nobody's start or home.
    pub unused: HoleSet,
}

impl Table {
    /// `seating` must have passed its check, and `first` must be seated.
    pub(super) fn new(rules: Ruleset, mut seating: Seating, first: Colour) -> Self {
        if rules.game() == Kind::Capture {
            seating.seats.iter_mut().for_each(|seat| seat.point = None);
        }
        let board = rules.board();
        let (mut homes, mut own_points) = ([HoleSet::EMPTY; 8], [HoleSet::EMPTY; 8]);
        for seat in &seating.seats {
            if let Some(point) = seat.point {
                let home = home_point(&rules, point);
                homes[seat.colour as usize] = rules.camp(home);
                own_points[seat.colour as usize] = point.triangle(board) | home.triangle(board);
            }
        }
        let used = union(own_points);
        let unused = HoleSet::all(board) - board.hexagon() - used;

        let order = turn_order(&rules, &seating, first);
        let sides = match &seating.groups {
            Groups::Teams(teams) => teams.clone(),
            _ => order.clone(),
        };
        let mut players = [None; 8];
        let mut chairs = Vec::with_capacity(order.len());
        let range = |home: HoleSet, others: HoleSet| {
            let when = |holes, applies| if applies { holes } else { HoleSet::EMPTY };
            Range {
                home,
                open: HoleSet::all(board)
                    - when(others, rules.other_points() == OtherPoints::Closed)
                    - when(unused, rules.unused_points() == UnusedPoints::Filled),
                no_ending: when(others, rules.other_points() != OtherPoints::Open)
                    | when(unused, rules.unused_points() != UnusedPoints::Open),
                confining: when(home, rules.leave_home() == LeaveHome::Never),
                binding: when(home, rules.leave_home() != LeaveHome::Freely),
                long_hops: rules.hop() == Hop::Long,
            }
        };
        let mut ranges = [range(HoleSet::EMPTY, HoleSet::EMPTY); 9];
        for colours in order {
            let others = used - union(colours.iter().map(|&colour| own_points[colour as usize]));
            for &colour in &colours {
                players[colour as usize] = Some(Player(chairs.len()));
                ranges[colour as usize] = range(homes[colour as usize], others);
            }
            let side = Side(
                sides
                    .iter()
                    .position(|side| side.contains(&colours[0]))
                    .unwrap_or(0),
            );
            chairs.push(Chair { colours, side });
        }
        Self {
            rules,
            seating,
            chairs,
            sides,
            players,
            ranges,
            all_homes: union(homes),
            unused,
        }
    }

    #[inline(always)]
    pub(super) fn range(&self, piece: Piece) -> &Range {
        &self.ranges[piece.map_or(8, |colour| colour as usize)]
    }

    /// The points that spare pegs fill.
    pub(super) fn filled(&self) -> HoleSet {
        if self.rules.unused_points() == UnusedPoints::Filled {
            self.unused
        } else {
            HoleSet::EMPTY
        }
    }
}

/// The point towards which a colour seated at `seat` races.
pub(super) fn home_point(rules: &Ruleset, seat: Point) -> Point {
    if rules.game() == Kind::Chaos {
        seat
    } else {
        seat.opposite()
    }
}

pub(super) fn union(sets: impl IntoIterator<Item = HoleSet>) -> HoleSet {
    sets.into_iter().fold(HoleSet::EMPTY, |all, set| all | set)
}

/// Each player's colours, from the first mover on.
fn turn_order(rules: &Ruleset, seating: &Seating, first: Colour) -> Vec<Vec<Colour>> {
    let player_at = |colour: Colour| match &seating.groups {
        Groups::Sets(sets) => sets
            .iter()
            .find(|set| set.first() == Some(&colour))
            .cloned(),
        _ => Some(vec![colour]),
    };
    let mut order: Vec<_> = seating
        .seats
        .iter()
        .filter_map(|seat| player_at(seat.colour))
        .collect();
    if rules.turns() == Turns::Clockwise {
        order.sort_by_key(|colours| seating.point(colours[0]));
    }
    let start = order
        .iter()
        .position(|colours| colours.contains(&first))
        .unwrap_or(0);
    order.rotate_left(start);
    order
}
