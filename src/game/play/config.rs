//! What stays the same all game: the players in turn order, and each colour's move limits.

use super::{Colour, ColourGroups, MoveLimits, Piece, Position, Seating};
use crate::game::board::{HoleSet, Point};
use crate::game::rules::{GameKind, Ruleset, TurnOrder, UnusedPoints};
use smallvec::SmallVec;
use std::fmt;
use std::ops::Deref;

/// A player, by index in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Player(u8);

impl Player {
    pub(super) const FIRST: Self = Self(0);

    /// The first mover is 0. There are only eight colours.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % 8
    }
}

/// A team, or a player alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(pub(super) usize);

/// The colours of a player or a side, kept without allocating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ColourList {
    colours: [Colour; 8],
    len: u8,
}

/// The players or the sides of a game, which are at most eight.
pub(super) type ColourLists = SmallVec<[ColourList; 8]>;

impl ColourList {
    fn new(some: &[Colour]) -> Self {
        let mut colours = [Colour::Red; 8];
        let len = some.len().min(8);
        colours[..len].copy_from_slice(&some[..len]);
        Self {
            colours,
            len: len as u8,
        }
    }
}

impl Deref for ColourList {
    type Target = [Colour];
    #[inline]
    fn deref(&self) -> &[Colour] {
        &self.colours[..usize::from(self.len)]
    }
}

impl fmt::Debug for ColourList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerInfo {
    /// The first colour's seat decides the player's turn order.
    pub colours: ColourList,
    pub side: Side,
    /// Who sits next in the turn order.
    pub next: Player,
}

#[derive(Debug)]
pub(super) struct GameConfig {
    pub rules: Ruleset,
    pub seating: Seating,
    player_infos: [PlayerInfo; 8],
    player_count: u8,
    pub sides: ColourLists,
    pub player_by_colour: [Option<Player>; 8],
    /// For each colour. In Capture, which has no homes and no seats, they are all alike.
    move_limits: [MoveLimits; 8],
    pub all_homes: HoleSet,
    /// The points that are nobody's start or home.
    pub unused: HoleSet,
    /// The position before the first turn.
    pub start: Position,
}

impl GameConfig {
    /// `seating` must have passed its check, and `first` must be seated. The board is left empty.
    pub(super) fn new(rules: Ruleset, mut seating: Seating, first: Colour) -> Self {
        if rules.game() == GameKind::Capture {
            seating.seats.iter_mut().for_each(|seat| seat.point = None);
        }
        let board = rules.board();
        let home = |point| rules.camp(home_point(&rules, point));
        let both_ends = |at: Point| at.triangle(board) | home_point(&rules, at).triangle(board);
        let points = || seating.seats.iter().filter_map(|seat| seat.point);
        let used: HoleSet = points().map(both_ends).collect();
        let unused = HoleSet::all(board) - board.hexagon() - used;

        let order = turn_order(&rules, &seating, first);
        let sides: ColourLists = match &seating.groups {
            ColourGroups::Teams(teams) => teams.iter().map(|team| ColourList::new(team)).collect(),
            _ => order.clone(),
        };
        let mut player_by_colour = [None; 8];
        let mut move_limits = [MoveLimits::new(&rules, HoleSet::EMPTY, HoleSet::EMPTY, unused); 8];
        let mut player_infos = [PlayerInfo {
            colours: ColourList::new(&[]),
            side: Side(0),
            next: Player::FIRST,
        }; 8];
        let player_count = order.len() as u8;
        for (index, &colours) in (0..).zip(&order) {
            let own = colours.iter().filter_map(|&colour| seating.point(colour));
            let others = used - own.map(both_ends).collect();
            for &colour in colours.iter() {
                let home = seating.point(colour).map(home).unwrap_or_default();
                player_by_colour[colour as usize] = Some(Player(index));
                move_limits[colour as usize] = MoveLimits::new(&rules, home, others, unused);
            }
            let side = sides.iter().position(|side| side.contains(&colours[0]));
            player_infos[usize::from(index)] = PlayerInfo {
                colours,
                side: Side(side.unwrap_or(0)),
                next: Player((index + 1) % player_count),
            };
        }
        Self {
            all_homes: points().map(home).collect(),
            rules,
            seating,
            player_infos,
            player_count,
            sides,
            player_by_colour,
            move_limits,
            unused,
            start: Position::default(),
        }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.player_count).map(Player)
    }

    pub(super) fn player_infos(&self) -> &[PlayerInfo] {
        &self.player_infos[..usize::from(self.player_count)]
    }

    #[inline]
    pub(super) fn player_info(&self, player: Player) -> &PlayerInfo {
        &self.player_infos[player.index()]
    }

    #[inline]
    pub(super) fn move_limits(&self, piece: Piece) -> &MoveLimits {
        &self.move_limits[piece.map_or(0, |colour| colour as usize)]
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
    if rules.game() == GameKind::Chaos {
        seat
    } else {
        seat.opposite()
    }
}

/// Each player's colours, from the first mover on.
fn turn_order(rules: &Ruleset, seating: &Seating, first: Colour) -> ColourLists {
    let player_at = |colour: Colour| match &seating.groups {
        ColourGroups::Sets(sets) => sets
            .iter()
            .find(|set| set.first() == Some(&colour))
            .map(|set| ColourList::new(set)),
        _ => Some(ColourList::new(&[colour])),
    };
    let colours = seating.seats.iter().map(|seat| seat.colour);
    let mut order: ColourLists = colours.filter_map(player_at).collect();
    if rules.turns() == TurnOrder::Clockwise {
        order.sort_by_key(|colours| seating.point(colours[0]));
    }
    let start = order.iter().position(|colours| colours.contains(&first));
    order.rotate_left(start.unwrap_or(0));
    order
}
