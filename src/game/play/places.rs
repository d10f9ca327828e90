//! Finishing, resigning, and the places that they give.

use super::config::ColourList;
use super::{Colour, Game, Player, Position, Side};
use crate::game::board::HoleSet;
use crate::game::rules::{BlockedHome, Finish, ResignedPieces};
use smallvec::SmallVec;

/// The place that a side (a team, or a player alone) has taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    rank: usize,
    colours: ColourList,
    turn: usize,
    pub(crate) round: u32,
    pub(crate) side: Side,
    pub(crate) cause: PlaceCause,
}

/// How a side came by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlaceCause {
    /// Its homes were full, and `own` of their `holes` held its own pieces.
    Finished {
        own: usize,
        holes: usize,
    },
    Resigned,
    /// Every other side had a place.
    LastLeft,
    /// Capture ended with this many pieces taken.
    Captured(usize),
    /// The players or a referee said so.
    Declared,
}

impl Place {
    /// 1 for the winner. Sides that tie share a rank.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The side's colours.
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// How many turns had been played when the place was settled.
    pub fn turn(&self) -> usize {
        self.turn
    }
}

impl Game {
    /// The pieces of `position` that are not of the side of `colour`.
    pub(super) fn rivals(&self, position: &Position, colour: Colour) -> HoleSet {
        let side = self.side_of(colour).map(|side| self.side_colours(side));
        let own = side.unwrap_or_default().iter();
        position.occupied() - own.map(|&colour| position.of(colour)).collect()
    }

    /// The rivals' pieces in a colour's home.
    pub(crate) fn blockers(&self, colour: Colour) -> HoleSet {
        self.rivals(&self.position, colour) & self.home(colour)
    }

    /// Whether a colour is home; with `fill`, as Ruling A judges it.
    pub(crate) fn is_home(&self, colour: Colour, fill: bool) -> bool {
        self.fills_home(&self.position, colour, fill)
    }

    /// Whether a colour would be home in another position of this game.
    pub(crate) fn is_home_in(&self, position: &Position, colour: Colour) -> bool {
        let fill = self.rules().blocked() == BlockedHome::Fill;
        self.fills_home(position, colour, fill)
    }

    #[inline]
    fn fills_home(&self, position: &Position, colour: Colour, fill: bool) -> bool {
        let home = self.home(colour);
        let own = position.of(colour);
        let rivals_fill = || (home - own - self.rivals(position, colour)).is_empty();
        own == home || (fill && !(own & home).is_empty() && rivals_fill())
    }

    pub(crate) fn has_finished(&self, player: Player) -> bool {
        self.own_at_finish[player.index()].is_some()
    }

    pub(crate) fn place_of(&self, side: Side) -> Option<&Place> {
        self.places.iter().find(|place| place.side == side)
    }

    /// Whether a player still takes turns.
    #[inline]
    pub(crate) fn is_playing(&self, player: Player) -> bool {
        !self.is_out[player.index()]
    }

    pub(crate) fn unplaced(&self) -> impl Iterator<Item = Side> {
        self.sides().filter(|&side| self.place_of(side).is_none())
    }

    fn free_ranks(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.config.sides.len())
            .filter(|&rank| self.places.iter().all(|place| place.rank != rank))
    }

    fn best_free_rank(&self) -> usize {
        self.free_ranks().next().unwrap_or(1)
    }

    fn award(&mut self, side: Side, rank: usize, cause: PlaceCause) {
        for (is_out, info) in self.is_out.iter_mut().zip(self.config.player_infos()) {
            *is_out |= info.side == side;
        }
        let colours = self.config.sides[side.0];
        self.places.push(Place {
            rank,
            colours,
            turn: self.turns,
            round: self.last_round,
            side,
            cause,
        });
        self.places.sort_by_key(|place| place.rank);
    }

    /// Ends the game if at most one of its sides is still without a place.
    fn end_if_decided(&mut self) {
        let unplaced: SmallVec<[Side; 8]> = self.unplaced().collect();
        match unplaced[..] {
            [] => self.due = None,
            [last] if self.config.sides.len() > 1 => {
                self.award(last, self.best_free_rank(), PlaceCause::LastLeft);
                self.due = None;
            }
            _ => {}
        }
    }

    /// Gives out the places that the position has earned, looking at `mover` first.
    pub(super) fn award_places(&mut self, mover: Player) {
        if self.is_capture() {
            return self.award_capture_places(mover);
        }
        let placed = self.places.len();
        let mut player = mover;
        for _ in self.players() {
            let is_home = |&colour| self.is_home_in(&self.position, colour);
            if self.is_playing(player) && self.colours_of(player).iter().all(is_home) {
                self.finish(player);
            }
            player = self.config.player_info(player).next;
        }
        if self.places.len() > placed {
            self.end_if_decided();
            if self.rules().finish() == Finish::First {
                self.due = None;
            }
        }
    }

    fn finish(&mut self, player: Player) {
        let own_in_home = |&colour| (self.position.of(colour) & self.home(colour)).len();
        let own: usize = self.colours_of(player).iter().map(own_in_home).sum();
        self.own_at_finish[player.index()] = Some(own as u8);
        self.is_out[player.index()] = true;
        let side = self.config.player_info(player).side;
        let own_at_finish = |member: Player| self.own_at_finish[member.index()].map(usize::from);
        let own_of_side: Option<usize> = self.members(side).map(own_at_finish).sum();
        if let Some(own) = own_of_side {
            let home_size = |&colour| self.home(colour).len();
            let holes = self.side_colours(side).iter().map(home_size).sum();
            let cause = PlaceCause::Finished { own, holes };
            self.award(side, self.best_free_rank(), cause);
        }
    }

    /// Every player has the same moves in Capture, so only the mover is asked.
    fn award_capture_places(&mut self, mover: Player) {
        if self.can_move(mover) {
            return;
        }
        let taken = |&colour| self.taken(colour);
        let took = |side| self.side_colours(side).iter().map(taken).sum();
        let counts: Vec<(Side, usize)> = self.unplaced().map(|side| (side, took(side))).collect();
        for &(side, count) in &counts {
            let better = counts.iter().filter(|(_, other)| *other > count).count();
            self.award(side, 1 + better, PlaceCause::Captured(count));
        }
        self.due = None;
    }

    pub(super) fn withdraw(&mut self, side: Side) {
        let worst = self.free_ranks().next_back().unwrap_or(1);
        self.award(side, worst, PlaceCause::Resigned);
        self.end_if_decided();
        if self.rules().resigned() == ResignedPieces::Remove && !self.is_over() {
            for &colour in self.config.sides[side.0].iter() {
                self.position.clear(colour);
            }
        }
    }

    /// Ends the game by declaration: those of `order` without a place take the best free ones.
    pub(crate) fn declare(&mut self, order: &[Side]) {
        for &side in order {
            if self.place_of(side).is_none() {
                self.award(side, self.best_free_rank(), PlaceCause::Declared);
            }
        }
        if !order.is_empty() {
            self.end_if_decided();
        }
        self.due = None;
    }

    /// Ends the game with every side still playing in the same place.
    pub(crate) fn declare_draw(&mut self) {
        let rank = self.best_free_rank();
        for side in Vec::from_iter(self.unplaced()) {
            self.award(side, rank, PlaceCause::Declared);
        }
        self.due = None;
    }
}
