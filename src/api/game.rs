//! Starting a game, and playing it move by move.

use crate::ccn::diagnostic::wording::argument::ArgumentFault;
use crate::ccn::diagnostic::wording::setup::SeatingFault;
use crate::ccn::diagnostic::wording::text::TextFault;
use crate::ccn::diagnostic::wording::turn::{TurnContext, TurnFault};
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::record::{Action, Record, Tag, TagKey, Tags, Turn, values};
use crate::ccn::replay::{self, ReplayStart, Replayer};
use crate::game::board::{Colour, Coords, Hole, HoleName};
use crate::game::play::{Game, Move, Seat, Seating, TurnAction};
use crate::game::rules::Ruleset;

impl Game {
    /// A game at its start, with the usual colours at the usual points. Red moves first, or in Yin and Yang Black.
    ///
    /// ```
    /// use sternhalma::{Colour, Game};
    ///
    /// let game = Game::new("fast".parse()?, 3)?;
    /// assert_eq!((game.to_move(), game.pieces().count()), (Some(Colour::Red), 30));
    /// assert_eq!(Game::new(Default::default(), 5).unwrap_err().code(), "five-players");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the rules do not seat so many, or have no opening position, as Order Out of Chaos has none.
    pub fn new(rules: Ruleset, players: usize) -> Result<Self, Diagnostic> {
        let seats = values::write_seats(&usual_seats(&rules, players)?);
        set_up(rules, [Tag::new(TagKey::Seats, seats)])
    }

    /// A game that starts from `pieces`, with `first` to move. Each colour sits at its usual point.
    ///
    /// Capture's pieces have no colour, and its players are `first` and one other. Any other
    /// seating can be had by reading a record with `Seats` and `Position` tags.
    ///
    /// ```
    /// use sternhalma::{Colour, Game, Ruleset};
    ///
    /// let rules = Ruleset::default();
    /// let (from, to) = (rules.hole("a5").unwrap(), rules.hole("i9").unwrap());
    /// let opening = Game::new(rules, 2)?;
    /// let pieces = opening.pieces().map(|(at, colour)| (if at == from { to } else { at }, colour));
    ///
    /// let game = Game::from_position(rules, pieces, Colour::Green)?;
    /// assert_eq!(game.to_move(), Some(Colour::Green));
    /// assert!(game.pieces().any(|piece| piece == (to, Some(Colour::Red))));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If a hole is of another board or is named twice, if a colour has the wrong number of
    /// pieces, or if the rules do not seat these colours.
    pub fn from_position(
        rules: Ruleset,
        pieces: impl IntoIterator<Item = (Hole, Option<Colour>)>,
        first: Colour,
    ) -> Result<Self, Diagnostic> {
        let pieces: Vec<_> = pieces.into_iter().collect();
        if let Some(&(hole, _)) = pieces
            .iter()
            .find(|(hole, _)| hole.board() != rules.board())
        {
            return Err(SeatingFault::OtherBoard(hole).into());
        }
        let position = Tag::new(TagKey::Position, values::write_pieces(pieces, Coords::Grid));
        set_up(rules, [position, Tag::new(TagKey::First, first.name())])
    }

    /// Reads a move of the player whose turn it is, in grid names. Landings may be left out.
    ///
    /// ```
    /// let game = sternhalma::Game::new(Default::default(), 2)?;
    /// assert_eq!(game.parse_move("R: c5 - e7")?.to_string(), "c5-e7");
    /// assert_eq!(game.parse_move("d6-f8").unwrap_err().code(), "nothing-to-hop");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not one path, or the path is illegal here. A pass and a resignation are no
    /// moves: see [`pass`](Self::pass) and [`resign`](Self::resign).
    pub fn parse_move(&self, text: &str) -> Result<Move, Diagnostic> {
        let span = InputSpan::whole(Source::whole(text));
        let written = notation::read_one_turn(&span, &Tags::default())?;
        let no_move = || TextFault::NoPath(text).at(span.clone());
        let is_path = |turn: &&Turn| matches!(turn.action, Action::Path { .. });
        let turn = written.line.first().filter(is_path).ok_or_else(no_move)?;
        let mut replayer = Replayer::new(self.clone(), Coords::Grid);
        match replayer.take(&written, turn) {
            Ok(_) => Ok(replayer.last_move().clone()),
            Err(refusal) => {
                Err(replay::refusal_error(&written, turn, refusal, &replayer)
                    .unwrap_or_else(no_move))
            }
        }
    }

    /// Plays a move that [`legal_moves`](Self::legal_moves) or [`parse_move`](Self::parse_move) gave for this position.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new(Default::default(), 2)?;
    /// let opening = game.parse_move("d6-e7")?;
    /// game.play(&opening)?;
    /// assert_eq!(game.to_move(), Some(sternhalma::Colour::Green));
    /// assert_eq!(game.play(&opening).unwrap_err().code(), "other-position");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the move was made for another position or another player. The game is then as it was.
    pub fn play(&mut self, mv: &Move) -> Result<(), Diagnostic> {
        let played = self.play_move(mv).map(drop);
        played.ok_or_else(|| self.diagnose(TurnFault::OtherPosition(mv), None))
    }

    /// Takes back the last move, with any place that it gave.
    ///
    /// A game keeps no list of its turns. To return from a pass or a resignation, keep a clone,
    /// which takes constant time too.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new(Default::default(), 2)?;
    /// let opening = game.position_hash();
    /// for mv in game.move_list().iter() {
    ///     game.play(&mv)?;
    ///     game.take_back(&mv)?;
    /// }
    /// assert_eq!(game.position_hash(), opening);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the move cannot have been the last turn. The game is then as it was.
    pub fn take_back(&mut self, mv: &Move) -> Result<(), Diagnostic> {
        *self = self
            .before_move(mv)
            .ok_or_else(|| self.diagnose(TurnFault::NotLastMove(mv), None))?;
        Ok(())
    }

    /// Passes for the player whose turn it is.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new("passing=free".parse()?, 2)?;
    /// game.pass()?;
    /// assert_eq!(game.to_move(), Some(sternhalma::Colour::Green));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or the rules make the player move.
    pub fn pass(&mut self) -> Result<(), Diagnostic> {
        self.take_or_explain(None, TurnAction::Pass)
    }

    /// Resigns for the side of `colour`, in turn or out of it.
    ///
    /// ```
    /// use sternhalma::{Colour, Game};
    ///
    /// let mut game = Game::new(Default::default(), 2)?;
    /// game.resign(Colour::Green)?;
    /// assert_eq!(game.places()[0].colours(), [Colour::Red]);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or that colour has no seat or has its place already.
    pub fn resign(&mut self, colour: Colour) -> Result<(), Diagnostic> {
        self.take_or_explain(Some(colour), TurnAction::Resign)
    }

    fn take_or_explain(
        &mut self,
        by: Option<Colour>,
        play: TurnAction<'_>,
    ) -> Result<(), Diagnostic> {
        let taken = self.take(by, play).map(drop);
        let illegal = |why| TurnFault::Illegal {
            why,
            written: &[],
            unseen: &[],
        };
        taken.map_err(|why| self.diagnose(illegal(why), by))
    }

    /// The diagnostic for a fault of the next turn, which has no source text.
    pub(super) fn diagnose(&self, fault: TurnFault<'_>, by: Option<Colour>) -> Diagnostic {
        let context = TurnContext {
            game: self,
            by,
            coords: Coords::Grid,
            names: Default::default(),
            span: Default::default(),
        };
        fault.in_context(&context).after_turns(self.turns())
    }
}

impl Ruleset {
    /// The hole with this grid name on the board of these rules, if there is one.
    ///
    /// ```
    /// let rules = sternhalma::Ruleset::default();
    /// assert_eq!(rules.hole("i9").map(|hole| hole.index()), Some(60));
    /// assert_eq!(rules.hole("a1"), None);
    /// ```
    pub fn hole(&self, name: &str) -> Option<Hole> {
        Coords::Grid.hole(self.board(), HoleName::parse(name)?)
    }
}

/// Reads a colour's name or its letter, in any letter case.
///
/// ```
/// use sternhalma::Colour;
///
/// assert_eq!(("green".parse()?, "K".parse()?), (Colour::Green, Colour::Black));
/// # Ok::<(), sternhalma::Diagnostic>(())
/// ```
impl std::str::FromStr for Colour {
    type Err = Diagnostic;

    fn from_str(word: &str) -> Result<Self, Diagnostic> {
        Self::parse(word.trim()).ok_or_else(|| ArgumentFault::Colour(word).into())
    }
}

/// The usual seats for this many colours. Fails if the rules have none.
pub(crate) fn usual_seats(rules: &Ruleset, colours: usize) -> Result<Vec<Seat>, Diagnostic> {
    let seats = Seating::usual_seats(rules, colours);
    if seats.len() != colours || colours == 0 {
        let kind = rules.game();
        return Err(SeatingFault::NoSeats { colours, kind }.into());
    }
    Ok(seats)
}

/// The game that a record with these tags would start as.
pub(crate) fn set_up(
    rules: Ruleset,
    tags: impl IntoIterator<Item = Tag>,
) -> Result<Game, Diagnostic> {
    let mut record = Record::default();
    tags.into_iter().for_each(|tag| record.tags.set(tag));
    match ReplayStart::new(&record, Some(rules)) {
        Ok(setup) => Ok(setup.replayer.game),
        Err(mut errors) => Err(errors.swap_remove(0)),
    }
}
