//! A game in progress: its seating and position, judging and listing moves, and places.

mod capture;
mod config;
mod fast_path;
mod judge;
mod leg_fault;
mod legal_moves;
mod move_limits;
mod move_list;
mod moves;
mod moving_piece;
mod places;
mod position;
mod repetition;
mod seating;
mod take_back;
#[cfg(test)]
pub(crate) mod tests;
mod turn;
mod unfillable;

pub(crate) use config::{Player, Side};
pub(crate) use judge::{BadPath, PathFault};
pub(crate) use move_limits::MoveLimits;
pub use move_list::MoveList;
pub(crate) use move_list::PlainMove;
pub use moves::{Move, Swap};
pub use places::Place;
pub(crate) use places::PlaceCause;
pub(crate) use position::{Piece, Position, PositionError};
pub(crate) use seating::{ColourGroups, Seat, Seating, SeatingError};
pub(crate) use turn::{IllegalTurn, TurnAction};
pub(crate) use unfillable::{HomeObstacle, UnfillableHome};

use crate::game::board::{Colour, Hole, HoleSet, Point};
use crate::game::rules::{GameKind, Repetition, Ruleset};
use config::GameConfig;
use places::PlayerFinish;
use repetition::PositionCounts;
use std::sync::Arc;

/// A game at one moment. It displays as the board, in plain ASCII.
#[derive(Clone, Debug)]
pub struct Game {
    config: Arc<GameConfig>,
    position: Position,
    /// The player to move; none once the game is over.
    due: Option<Player>,
    turns: usize,
    /// The round of the first turn.
    first_round: u32,
    /// The round of the turn now due.
    round: u32,
    /// The round of the latest turn; 0 before the first.
    last_round: u32,
    places: Vec<Place>,
    /// For each player.
    finishes: [Option<PlayerFinish>; 8],
    /// For each player, whether they have finished or their side has a place.
    is_out: [bool; 8],
    /// For each player, the pieces taken in Capture.
    taken: [u8; 8],
    /// None under `repetition=allowed`.
    position_counts: Option<Arc<PositionCounts>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupError {
    Seating(SeatingError),
    Position(PositionError),
    FirstUnseated(Colour),
}

impl Game {
    /// The only way to a game, so that none has a bad seating or position.
    pub(crate) fn set_up(
        rules: Ruleset,
        seating: Seating,
        pieces: Option<&[(Piece, Hole)]>,
        first: Option<Colour>,
    ) -> Result<Self, SetupError> {
        seating.check(&rules).map_err(SetupError::Seating)?;
        let first = first.unwrap_or(seating.seats[0].colour);
        seating
            .seat(first)
            .ok_or(SetupError::FirstUnseated(first))?;
        let mut config = GameConfig::new(rules, seating, first);
        let start = match pieces {
            Some(pieces) => Position::arranged(&config, pieces),
            None => Position::opening(&config),
        };
        config.start = start.map_err(SetupError::Position)?;
        Ok(Self::begin(Arc::new(config), 1))
    }

    fn begin(config: Arc<GameConfig>, round: u32) -> Self {
        let mut game = Self {
            position: config.start,
            position_counts: (config.rules.repetition() == Repetition::Draw).then(Arc::default),
            config,
            due: Some(Player::FIRST),
            turns: 0,
            first_round: round,
            round,
            last_round: 0,
            places: Vec::new(),
            finishes: [None; 8],
            is_out: [false; 8],
            taken: [0; 8],
        };
        game.award_places(Player::FIRST);
        game.skip_players_who_are_out();
        if game.position_counts.is_some() {
            game.count_position();
        }
        game
    }

    /// This game before its first turn, which is to fall in `round`.
    pub(crate) fn starting_at(self, round: u32) -> Self {
        Self::begin(self.config, round)
    }

    /// This game before its first turn.
    pub(crate) fn at_start(&self) -> Self {
        Self::begin(Arc::clone(&self.config), self.first_round)
    }

    /// Whether the pieces began where the rules put them, so that a record needs no `Position`.
    pub(crate) fn has_usual_start(&self) -> bool {
        Position::opening(&self.config) == Ok(self.config.start)
    }

    /// The colour at whose seat each round begins.
    pub(crate) fn first_mover(&self) -> Colour {
        self.colour_of(Player::FIRST)
    }

    pub(crate) fn first_round(&self) -> u32 {
        self.first_round
    }

    /// The rules in force.
    pub fn rules(&self) -> &Ruleset {
        &self.config.rules
    }

    /// The first colour of the player whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Colour> {
        self.due.map(|player| self.colour_of(player))
    }

    /// Whether no further turn can be taken.
    pub fn is_over(&self) -> bool {
        self.due.is_none()
    }

    /// The round of the turn now due, from 1; once the game is over, the round in which it ended.
    pub fn round(&self) -> u32 {
        if self.is_over() {
            self.last_round
        } else {
            self.round
        }
    }

    /// The places settled so far, the best first.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Every piece in reading order, with its colour. Capture's pieces have none.
    pub fn pieces(&self) -> impl Iterator<Item = (Hole, Option<Colour>)> {
        let holes = self.position.occupied().iter(self.rules().board());
        holes.map(|hole| (hole, self.position.piece_at(hole).flatten()))
    }

    /// The piece in a hole, as its colour. A piece of Capture has none, and gives `Some(None)`.
    ///
    /// ```
    /// use sternhalma::{Colour, Game};
    ///
    /// let game = Game::new(Default::default(), 2)?;
    /// let piece_at = |name| game.piece_at(game.rules().hole(name).expect("it is a hole"));
    /// assert_eq!(piece_at("a5"), Some(Some(Colour::Red)));
    /// assert_eq!(piece_at("i9"), None);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn piece_at(&self, hole: Hole) -> Option<Option<Colour>> {
        let piece = self.position.piece_at(hole);
        piece.filter(|_| hole.board() == self.rules().board())
    }

    /// The seated colours in turn order, from the first mover. Those who are out stay among them.
    ///
    /// ```
    /// let game = sternhalma::Game::new(Default::default(), 3)?;
    /// assert_eq!(game.colours().map(|colour| colour.letter()).collect::<String>(), "RYB");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        let each = self.players().flat_map(|player| self.colours_of(player));
        each.copied()
    }

    /// The holes that a colour must fill, in reading order. None in Capture, or if it has no seat.
    ///
    /// ```
    /// use sternhalma::{Colour, Game};
    ///
    /// let game = Game::new(Default::default(), 2)?;
    /// assert_eq!(game.home(Colour::Red).last(), game.rules().hole("q13"));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn home(&self, colour: Colour) -> impl Iterator<Item = Hole> + use<> {
        self.home_holes(colour).iter(self.rules().board())
    }

    /// How many pieces have been taken in Capture by the player whose first colour this is.
    pub fn taken(&self, colour: Colour) -> usize {
        let player = self
            .player_of(colour)
            .filter(|&player| self.colour_of(player) == colour);
        player.map_or(0, |player| usize::from(self.taken[player.index()]))
    }

    pub(crate) fn turns(&self) -> usize {
        self.turns
    }

    pub(crate) fn last_round(&self) -> u32 {
        self.last_round
    }

    pub(crate) fn due(&self) -> Option<Player> {
        self.due
    }

    pub(crate) fn is_capture(&self) -> bool {
        self.rules().game() == GameKind::Capture
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether another game has the same rules and seating.
    pub(crate) fn has_table_of(&self, other: &Self) -> bool {
        self.rules() == other.rules() && self.seating() == other.seating()
    }

    pub(crate) fn seating(&self) -> &Seating {
        &self.config.seating
    }

    /// The players in turn order, from the first mover.
    pub(crate) fn players(&self) -> impl Iterator<Item = Player> + use<> {
        self.config.players()
    }

    /// The players who still take turns, in turn order.
    pub(crate) fn playing(&self) -> impl Iterator<Item = Player> {
        self.players().filter(|&player| self.is_playing(player))
    }

    /// Who takes each turn from now on, if nobody finishes. It is endless, or else empty.
    pub(crate) fn coming_players(&self) -> impl Iterator<Item = Player> {
        let next = |&player: &Player| Some(self.config.player_info(player).next);
        std::iter::successors(self.due, next).filter(|&player| self.is_playing(player))
    }

    pub(crate) fn player_of(&self, colour: Colour) -> Option<Player> {
        self.config.player_by_colour[colour as usize]
    }

    pub(crate) fn colours_of(&self, player: Player) -> &[Colour] {
        &self.config.player_info(player).colours
    }

    /// The colour at which a player sits.
    pub(crate) fn colour_of(&self, player: Player) -> Colour {
        self.colours_of(player)[0]
    }

    pub(crate) fn side_of(&self, colour: Colour) -> Option<Side> {
        Some(self.side_of_player(self.player_of(colour)?))
    }

    #[inline]
    pub(crate) fn side_of_player(&self, player: Player) -> Side {
        self.config.player_info(player).side
    }

    /// Every side: the teams as listed, or else the players in turn order.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.config.sides.len()).map(Side)
    }

    /// The players of a side, in turn order.
    pub(crate) fn members(&self, side: Side) -> impl Iterator<Item = Player> {
        let is_member = move |&player: &Player| self.config.player_info(player).side == side;
        self.players().filter(is_member)
    }

    /// Every side, in the order in which their first players move.
    pub(crate) fn sides_in_turn_order(&self) -> Vec<Side> {
        let mut sides: Vec<Side> = self.sides().collect();
        sides.sort_by_key(|&side| self.members(side).next().map(Player::index));
        sides
    }

    pub(crate) fn side_colours(&self, side: Side) -> &[Colour] {
        &self.config.sides[side.0]
    }

    /// Where the pieces of a colour may go.
    pub(crate) fn move_limits(&self, colour: Colour) -> &MoveLimits {
        self.config.move_limits(Some(colour))
    }

    pub(crate) fn home_holes(&self, colour: Colour) -> HoleSet {
        self.move_limits(colour).home
    }

    pub(crate) fn home_point(&self, colour: Colour) -> Option<Point> {
        let seat = self.seating().point(colour)?;
        Some(config::home_point(self.rules(), seat))
    }

    pub(crate) fn unused_points(&self) -> HoleSet {
        self.config.unused
    }

    pub(crate) fn filled_points(&self) -> HoleSet {
        self.config.filled()
    }
}
