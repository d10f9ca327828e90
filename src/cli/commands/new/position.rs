//! `new --position`: a game that starts elsewhere than at the opening.

use crate::ccn::record::values::{self, Arrangement};
use crate::ccn::record::{Key, Record, Tag, Tags};
use crate::cli::console::{Console, Failure};
use crate::cli::moment::Moment;
use crate::cli::reading::{self, name_of, no_such_game};
use crate::game::board::{Colour, Hole};
use crate::game::play::{Cause, Game, Piece};
use crate::write::edit::declaration;
use crate::write::report::{Title, standing};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Starting from a position")]
pub(super) struct FromPosition {
    /// Each colour's holes, as in "R: a5 b5 ...; G: q13 ...", or a record whose position, table and players to take
    #[arg(long, value_name = "PIECES|FILE")]
    position: Option<PathBuf>,
    #[command(flatten)]
    moment: Moment,
    /// This game of that file, from 1
    #[arg(long, value_name = "N", requires = "position")]
    game: Option<NonZeroUsize>,
}

pub(super) enum Outset {
    Opening,
    Pieces(Arrangement),
    /// A moment of another record, and that record's tags.
    Moment(Box<Game>, Tags),
}

impl FromPosition {
    pub(super) fn read(&self, console: &mut Console) -> Result<Outset, Failure> {
        // Pieces are several words, so a lone word that is no file was meant as one.
        let pieces = self.position.as_ref().filter(|path| !path.exists());
        let pieces = pieces.and_then(|path| path.to_str().filter(|it| it.contains([' ', ','])));
        match (&self.position, pieces) {
            (Some(path), None) => self.moment_of(path, console),
            _ if self.moment.is_given() || self.game.is_some() => Err(Failure::advised(
                "there is no record to choose a moment from",
                "name one with `--position FILE`",
            )),
            (_, Some(pieces)) => {
                let tag = Tag::new(Key::Position, pieces);
                Ok(Outset::Pieces(tag.parse(values::position)?))
            }
            (None, None) => Ok(Outset::Opening),
        }
    }

    fn moment_of(&self, path: &Path, console: &mut Console) -> Result<Outset, Failure> {
        let (name, mut record) = (name_of(path), self.record(path, console)?);
        // Play may go on from a game that was given up or called off.
        declaration::lift(&mut record);
        for (colour, sender) in record.thread.iter().flat_map(|log| &log.senders) {
            if record.tags.name_of(*colour).is_none() {
                record.tags.set(Tag::new(Key::Name(*colour), sender));
            }
        }
        let (frame, outcome) = self.moment.find(&record)?;
        // The last legal moment may stand in for one that lies past an error.
        let is_sure = |game: &Game| outcome.is_valid() || game.turns() < outcome.turns();
        let Some(game) = frame.map(|frame| frame.game).filter(is_sure) else {
            console.report_faults(&outcome, Title::file(&name));
            console.note("take back what is illegal, or choose an earlier moment with `--at`");
            return Err(Failure::Reported);
        };
        let is_gone = |colour: &Colour| game.pieces().all(|piece| piece.1 != Some(*colour));
        let mut seated = game.seating().seats.iter().map(|seat| seat.colour);
        let obstacle = match seated.find(is_gone).filter(|_| !game.is_capture()) {
            _ if game.is_over() => {
                let headline = standing::headline(&game, &record.tags);
                format!("the game is over there: {headline}")
            }
            Some(colour) => {
                format!("{colour}'s pieces have left the board, and a position needs them")
            }
            None => return Ok(Outset::Moment(Box::new(game), record.tags)),
        };
        Err(Failure::advised(
            obstacle,
            "choose an earlier moment with `--at`",
        ))
    }

    fn record(&self, path: &Path, console: &mut Console) -> Result<Record, Failure> {
        let (name, chosen) = (name_of(path), self.game.map_or(1, NonZeroUsize::get));
        let mut unreadable = |error| console.unreadable(&name, &error);
        let mut games = crate::Reader::new(reading::open(path).map_err(&mut unreadable)?);
        let earlier = games.by_ref().take(chosen - 1).count();
        let record = games
            .next()
            .ok_or_else(|| no_such_game(&name, chosen, earlier))?;
        if self.game.is_none() && games.next().is_some() {
            return Err(Failure::advised(
                format!("{name} holds several games"),
                "choose one with `--game N`",
            ));
        }
        record.map_err(unreadable)
    }
}

impl Outset {
    pub(super) fn game(&self) -> Option<&Game> {
        match self {
            Self::Moment(game, _) => Some(game),
            Self::Opening | Self::Pieces(_) => None,
        }
    }

    /// The other record's tags.
    pub(super) fn tags(&self) -> Option<&Tags> {
        match self {
            Self::Moment(_, tags) => Some(tags),
            Self::Opening | Self::Pieces(_) => None,
        }
    }

    /// The colours that the given pieces have.
    pub(super) fn colours(&self) -> Vec<Colour> {
        let Self::Pieces(pieces) = self else {
            return Vec::new();
        };
        let is_given = |colour: &Colour| pieces.iter().any(|piece| piece.0 == Some(*colour));
        Colour::ALL.into_iter().filter(is_given).collect()
    }

    /// The other game's pieces.
    pub(super) fn pieces(&self) -> Option<Vec<(Piece, Hole)>> {
        let pieces = self.game()?.pieces();
        Some(pieces.map(|(hole, piece)| (piece, hole)).collect())
    }

    /// A colour of each side that had resigned, in the order in which they did.
    pub(super) fn resigned(&self) -> Vec<Colour> {
        let places = self.game().map_or(&[][..], Game::places).iter().rev();
        let resigned = places.filter(|place| place.cause == Cause::Resigned);
        resigned.map(|place| place.colours()[0]).collect()
    }

    /// What the new game does not take over from the other.
    pub(super) fn loss(&self, new: &Game) -> Option<&'static str> {
        let old = self.game()?;
        let ranks = |game: &Game| {
            let places = game.places().iter();
            places
                .map(|it| (it.rank(), it.colours().to_vec()))
                .collect::<Vec<_>>()
        };
        if old
            .seating()
            .seats
            .iter()
            .any(|seat| old.taken(seat.colour) > 0)
        {
            Some("a position does not hold the pieces taken so far, so the count starts again")
        } else {
            (ranks(old) != ranks(new))
                .then_some("the places settled so far differ from that game's")
        }
    }
}
