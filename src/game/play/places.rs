//! Finishing, resigning, and the places that they give.

use super::config::ColourList;
use super::{Colour, Game, Player, Side};
use crate::game::board::HoleSet;
use crate::game::rules::{BlockedHome, Finish, ResignedPieces};
use smallvec::SmallVec;
use std::num::NonZeroU8;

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
    /// A position stood for the third time.
    Repetition,
    /// The players or a referee said so.
    Declared,
}

/// When and how a player finished.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerFinish {
    /// How many turns had been played.
    pub turn: usize,
    /// How many holes of the player's homes held their own pieces.
    own: NonZeroU8,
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
    /// The pieces that are not of the side of `colour`.
    pub(super) fn rivals(&self, colour: Colour) -> HoleSet {
        let side = self.side_of(colour).map(|side| self.side_colours(side));
        let own = side.unwrap_or_default().iter();
        self.position.occupied() - own.map(|&colour| self.position.of(colour)).collect()
    }

    /// The rivals' pieces in a colour's home.
    pub(crate) fn blockers(&self, colour: Colour) -> HoleSet {
        self.rivals(colour) & self.home_holes(colour)
    }

    /// Whether a colour is home; with `fill`, as Ruling A judges it.
    pub(crate) fn is_home(&self, colour: Colour, fill: bool) -> bool {
        let home = self.home_holes(colour);
        let own = self.position.of(colour);
        let rivals_fill = || (home - own - self.rivals(colour)).is_empty();
        own == home || (fill && !(own & home).is_empty() && rivals_fill())
    }

    /// The holes of a colour's home that do not yet count as filled.
    pub(crate) fn holes_to_fill(&self, colour: Colour) -> HoleSet {
        let unfilled = self.home_holes(colour) - self.position.of(colour);
        match self.rules().blocked() {
            BlockedHome::Fill => unfilled - self.blockers(colour),
            _ => unfilled,
        }
    }

    /// The pieces in a colour's home that it can neither swap with nor count as filling it.
    pub(crate) fn pieces_that_must_leave(&self, colour: Colour) -> HoleSet {
        let others = (self.home_holes(colour) & self.position.occupied) - self.position.of(colour);
        match self.rules().blocked() {
            BlockedHome::None => others,
            _ => others - self.blockers(colour),
        }
    }

    /// The holes in which a move of `colour` with no swap must end, if it is to finish anybody.
    pub(crate) fn finishing_holes(&self, colour: Colour) -> HoleSet {
        let last_hole = |colour| {
            let holes = self.holes_to_fill(colour);
            if holes.is_single() {
                holes
            } else {
                HoleSet::EMPTY
            }
        };
        match self.rules().blocked() {
            BlockedHome::Fill => self.colours().map(last_hole).collect(),
            _ => last_hole(colour),
        }
    }

    pub(crate) fn has_finished(&self, player: Player) -> bool {
        self.finishes[player.index()].is_some()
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

    pub(crate) fn best_free_rank(&self) -> usize {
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
        let fill = self.rules().blocked() == BlockedHome::Fill;
        let mut player = mover;
        for _ in self.players() {
            let is_home = |&colour| self.is_home(colour, fill);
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
        let own_in_home = |&colour| (self.position.of(colour) & self.home_holes(colour)).len();
        let own: usize = self.colours_of(player).iter().map(own_in_home).sum();
        let turn = self.turns;
        self.finishes[player.index()] =
            NonZeroU8::new(own as u8).map(|own| PlayerFinish { turn, own });
        self.is_out[player.index()] = true;
        let side = self.config.player_info(player).side;
        let own_at_finish =
            |member: Player| Some(usize::from(self.finishes[member.index()]?.own.get()));
        let own_of_side: Option<usize> = self.members(side).map(own_at_finish).sum();
        if let Some(own) = own_of_side {
            let home_size = |&colour| self.home_holes(colour).len();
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
    pub(crate) fn share_place(&mut self, cause: PlaceCause) {
        let rank = self.best_free_rank();
        for side in Vec::from_iter(self.unplaced()) {
            self.award(side, rank, cause);
        }
        self.due = None;
    }
}
