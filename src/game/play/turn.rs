//! Taking a turn.

use super::{BadPath, Game, Move, Player};
use crate::game::board::{Colour, Hole};
use crate::game::rules::Passing;

/// What a player does with a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TurnAction<'a> {
    Path(&'a [Hole]),
    Pass,
    Resign,
}

/// Why a turn cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalTurn {
    GameOver,
    Unseated(Colour),
    /// The player has finished or resigned.
    Out(Player),
    WrongTurn {
        by: Player,
        due: Player,
    },
    MustMove,
    Path(BadPath),
}

/// A turn that has been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TakenTurn {
    /// The colour to label it with: that given, else the moved piece's, else the player's first.
    pub colour: Colour,
    /// None for a pass or a resignation.
    pub mv: Option<Move>,
}

impl Game {
    /// Takes a turn for the player of `by`, or else for the player to move.
    ///
    /// After an error the game is as it was.
    pub(crate) fn take(
        &mut self,
        by: Option<Colour>,
        play: TurnAction<'_>,
    ) -> Result<TakenTurn, IllegalTurn> {
        let (player, mv) = match play {
            TurnAction::Path(written) => {
                let player = self.in_turn(by)?;
                let mv = self.judge(by, written)?;
                self.carry_out(player, &mv);
                (player, Some(mv))
            }
            TurnAction::Pass => (self.take_pass(by)?, None),
            TurnAction::Resign => (self.take_resignation(by)?, None),
        };
        let label = by.or(mv.as_ref().and_then(Move::piece));
        Ok(TakenTurn {
            colour: label.unwrap_or(self.colour_of(player)),
            mv,
        })
    }

    /// Plays a move that was made for this position, and gives its player. Any other changes nothing.
    pub(crate) fn play_move(&mut self, mv: &Move) -> Option<Player> {
        let player = self.due?;
        if mv.start().board() != self.rules().board() || mv.position_hash != self.position_hash() {
            return None;
        }
        // It is judged again, since a game under other rules may have the same position.
        match self.judge_plain(mv.piece(), mv.path()) {
            Some((_, plain, false)) if mv.is_plain() => self.carry_out_plain(player, plain),
            _ => {
                self.judge(None, mv.path()).ok().filter(|here| here == mv)?;
                self.carry_out(player, mv);
            }
        }
        Some(player)
    }

    /// Plays a move that the judge or a list has given for this position.
    pub(crate) fn carry_out(&mut self, player: Player, mv: &Move) {
        self.count_turn();
        self.position.apply(mv);
        self.taken[player.index()] += mv.captured().len() as u8;
        self.award_places(player);
        self.end_turn();
    }

    /// A hash of where the pieces stand and of who is to move.
    ///
    /// It is the same on every machine, but may differ in another release: do not store it.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new(Default::default(), 2)?;
    /// let opening = game.position_hash();
    /// for text in ["d6-e7", "n12-m11", "e7-d6", "m11-n12"] {
    ///     game.play(&game.parse_move(text)?)?;
    /// }
    /// assert_eq!(game.position_hash(), opening);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn position_hash(&self) -> u64 {
        let mover = self.to_move().map_or(0, |colour| 1 + colour as u64);
        self.position.hash_with(mover << 56)
    }

    fn take_pass(&mut self, by: Option<Colour>) -> Result<Player, IllegalTurn> {
        let player = self.in_turn(by)?;
        if self.rules().passing() == Passing::Forced && self.can_move(player) {
            return Err(IllegalTurn::MustMove);
        }
        self.skip_turn();
        Ok(player)
    }

    /// Passes, whether or not the rules allow it.
    pub(crate) fn skip_turn(&mut self) {
        self.count_turn();
        self.end_turn();
    }

    /// A player may resign out of turn.
    fn take_resignation(&mut self, by: Option<Colour>) -> Result<Player, IllegalTurn> {
        let (player, _) = self.player_and_mover(by)?;
        let side = self.config.player_info(player).side;
        if self.place_of(side).is_some() {
            return Err(IllegalTurn::Out(player));
        }
        self.count_turn();
        let before = (self.position, self.due);
        self.withdraw(side);
        self.skip_players_who_are_out();
        if before != (self.position, self.due) {
            self.count_position();
        }
        Ok(player)
    }

    /// Who takes a turn that is labelled `by`, and who is to move.
    #[inline]
    fn player_and_mover(&self, by: Option<Colour>) -> Result<(Player, Player), IllegalTurn> {
        let due = self.due.ok_or(IllegalTurn::GameOver)?;
        let Some(colour) = by else {
            return Ok((due, due));
        };
        let player = self
            .player_of(colour)
            .ok_or(IllegalTurn::Unseated(colour))?;
        Ok((player, due))
    }

    /// The player to move, unless `by` names another.
    #[inline]
    pub(super) fn in_turn(&self, by: Option<Colour>) -> Result<Player, IllegalTurn> {
        match self.player_and_mover(by)? {
            (player, due) if player == due => Ok(player),
            (player, due) if self.is_playing(player) => {
                Err(IllegalTurn::WrongTurn { by: player, due })
            }
            (player, _) => Err(IllegalTurn::Out(player)),
        }
    }

    #[inline]
    pub(super) fn count_turn(&mut self) {
        self.turns += 1;
        self.last_round = self.round;
    }

    #[inline]
    pub(super) fn end_turn(&mut self) {
        self.advance_turn();
        if self.position_counts.is_some() {
            self.count_position();
        }
    }

    /// Gives the turn to the next player who still plays. A round begins at the first mover's seat.
    ///
    /// While the game goes on some side has no place, so there is such a player.
    #[inline]
    fn advance_turn(&mut self) {
        if let Some(player) = &mut self.due {
            *player = self.config.player_info(*player).next;
            self.round = self
                .round
                .saturating_add(u32::from(*player == Player::FIRST));
            if self.is_out[player.index()] {
                self.skip_players_who_are_out();
            }
        }
    }

    #[cold]
    pub(super) fn skip_players_who_are_out(&mut self) {
        if self.due.is_some_and(|player| !self.is_playing(player)) {
            self.advance_turn();
        }
    }
}
