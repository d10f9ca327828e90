//! The position from which a new game starts.

use crate::ccn::record::values::WrittenPosition;
use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::{Frame, Outcome};
use crate::game::board::Colour;
use crate::game::play::{Game, Place, PlaceCause, Seat};
use crate::season::tags_with_players;
use crate::write::UsageError;
use crate::write::actions::declared_result::remove_result;
use crate::write::report::standing;

pub(crate) enum StartingPosition {
    Opening,
    Pieces(WrittenPosition),
    /// Another game at some turn, and the tags of its record.
    OtherGame(Box<Game>, Tags),
}

/// Prepares a record for play to go on from it: removes a declared result, and names players after a thread's senders.
pub(crate) fn reopen(mut record: Record) -> Record {
    remove_result(&mut record);
    record.tags = tags_with_players(&record).into_owned();
    record
}

impl StartingPosition {
    /// The position in a frame of a [reopened](reopen) record, which has this outcome and these tags.
    /// None if it is at or after an error.
    pub(crate) fn from_frame(
        frame: Option<Frame>,
        outcome: &Outcome,
        tags: Tags,
    ) -> Result<Option<Self>, UsageError> {
        // In an invalid record, the last legal frame may be a substitute for one that lies past the error.
        let is_reliable = |game: &Game| outcome.is_valid() || game.turns() < outcome.turns();
        let Some(game) = frame.map(|frame| frame.game).filter(is_reliable) else {
            return Ok(None);
        };
        let is_gone =
            |colour: &Colour| !game.is_capture() && game.position().of(*colour).is_empty();
        let mut seated = game.seating().seats.iter().map(|seat| seat.colour);
        let message = if game.is_over() {
            let headline = standing::headline(&game, &tags);
            format!("the game is over there: {headline}")
        } else if let Some(colour) = seated.find(is_gone) {
            format!("{colour}'s pieces have left the board, and a position needs them")
        } else {
            return Ok(Some(Self::OtherGame(Box::new(game), tags)));
        };
        let help = "choose an earlier moment with `--at`";
        Err(UsageError::with_help(message, help))
    }

    pub(super) fn game(&self) -> Option<&Game> {
        match self {
            Self::OtherGame(game, _) => Some(game),
            Self::Opening | Self::Pieces(_) => None,
        }
    }

    pub(super) fn tags(&self) -> Tags {
        match self {
            Self::OtherGame(_, tags) => tags.clone(),
            Self::Opening | Self::Pieces(_) => Tags::default(),
        }
    }

    /// The other game's seats, or the usual seats of the pieces' colours if each of them has one.
    pub(super) fn seats(&self) -> Option<Vec<Seat>> {
        let Self::Pieces(pieces) = self else {
            return Some(self.game()?.seating().seats.clone());
        };
        let has_pieces = |colour: &Colour| pieces.iter().any(|(piece, _)| *piece == Some(*colour));
        let colours = Colour::ALL.into_iter().filter(has_pieces);
        let usual_seat = |colour: Colour| Some(Seat::new(colour, Some(colour.usual_point()?)));
        let seats: Vec<Seat> = colours.map(usual_seat).collect::<Option<_>>()?;
        (!seats.is_empty()).then_some(seats)
    }

    /// A colour of each side that had resigned in the other game, in the order in which they did.
    pub(super) fn resigned(&self) -> impl Iterator<Item = Colour> {
        let places = self.game().map_or(&[][..], Game::places).iter().rev();
        let resigned = places.filter(|place| place.cause == PlaceCause::Resigned);
        resigned.map(|place| place.colours()[0])
    }

    /// A warning if the `new` game could not take over everything from the other game.
    pub(crate) fn warning(&self, new: &Game) -> Option<&'static str> {
        let old = self.game()?;
        let rank = |place: &Place| (place.rank(), place.colours().to_vec());
        let ranks = |game: &Game| game.places().iter().map(rank).collect::<Vec<_>>();
        let mut seats = old.seating().seats.iter();
        if seats.any(|seat| old.taken(seat.colour) > 0) {
            Some("a position does not hold the pieces taken so far, so the count starts again")
        } else {
            (ranks(old) != ranks(new))
                .then_some("the places settled so far differ from that game's")
        }
    }
}
