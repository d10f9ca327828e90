//! The fast path of playing, for the moves that nearly all turns of an archive are.
//!
//! It asks the same judge as [`Game::take`], but builds no [`Move`](super::Move), searches for no
//! route and explains no refusal. A test holds the two to the same result.

use super::judge::Leg;
use super::moving_piece::MovingPiece;
use super::{Game, PlainMove, Player};
use crate::game::board::{Colour, Hole};
use crate::game::rules::BlockedHome;

impl Game {
    /// Takes a legal move by a piece of the label's colour that moves no other piece.
    ///
    /// It gives that colour, and whether landings were left out. For any other path it gives `None`,
    /// and leaves the game as it was.
    #[inline(always)]
    pub(crate) fn take_plain(
        &mut self,
        by: Option<Colour>,
        written: &[Hole],
    ) -> Option<(Colour, bool)> {
        let (player, mv, filled_in) = self.judge_plain(by, written)?;
        self.carry_out_plain(player, mv);
        Some((mv.colour, filled_in))
    }

    /// The player, the move and whether landings were left out, if `take_plain` would take the path.
    #[inline(always)]
    pub(super) fn judge_plain(
        &self,
        by: Option<Colour>,
        written: &[Hole],
    ) -> Option<(Player, PlainMove, bool)> {
        let player = self.in_turn(by).ok()?;
        let colour = by.unwrap_or_else(|| self.colour_of(player));
        let &[start, .., end] = written else {
            return None;
        };
        if !self.position.holds(colour, start) {
            return None;
        }
        let mut moving = self
            .move_limits(colour)
            .plain_piece(start, self.position.occupied);
        let mut filled_in = false;
        let note_chain = |_: &MovingPiece<'_>, leg, _| filled_in |= matches!(leg, Leg::Chain);
        moving.follow(&written[1..], note_chain).ok()?;
        Some((
            player,
            PlainMove {
                colour,
                from: start,
                to: end,
            },
            filled_in,
        ))
    }

    /// Plays a move that the judge or a list has given for this position.
    #[inline(always)]
    pub(crate) fn carry_out_plain(&mut self, player: Player, mv: PlainMove) {
        // This is asked first, since reading a whole set just after writing part of it stalls a processor.
        let may_award_place = self.may_award_place(mv.colour, mv.to);
        self.count_turn();
        self.position.shift(mv.colour, mv.from, mv.to);
        if may_award_place {
            self.award_places(player);
        }
        self.end_turn();
    }

    /// Whether the next move, of `colour` to `end` with no swap, could earn anybody a place.
    #[inline]
    fn may_award_place(&self, colour: Colour, end: Hole) -> bool {
        match self.rules().blocked() {
            BlockedHome::Fill => self.config.all_homes.contains(end),
            _ => (self.home_holes(colour) - self.position.of(colour))
                .without(end)
                .is_empty(),
        }
    }
}
