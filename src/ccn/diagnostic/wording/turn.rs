//! Errors, warnings and notes about a turn.

use super::path;
use super::players::{NamesByColour, unseated_colour};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Severity};
use crate::game::board::{Board, Colour, Coords, Hole, HoleName};
use crate::game::play::{Game, IllegalTurn, Move, PlaceCause, Swap};
use crate::text::{join, list, ordinal, quoted};
use nom::Offset;

/// The spans of a written turn.
#[derive(Clone, Default)]
pub(crate) struct TurnSpans {
    /// With its number and label.
    pub whole: Option<InputSpan>,
    pub action: Option<InputSpan>,
    /// How many holes its path names.
    pub holes: usize,
}

impl TurnSpans {
    /// The span from the hole at index `first` to the one at `last`, or the whole path if its holes cannot be found.
    pub(crate) fn of_holes(&self, first: usize, last: usize) -> Option<InputSpan> {
        let span = self.action.as_ref()?;
        let text = span.text();
        let names = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.ends_with(char::is_numeric));
        let ranges: Vec<_> = names
            .map(|word| text.offset(word)..text.offset(word) + word.len())
            .collect();
        Some(match (ranges.get(first), ranges.get(last)) {
            (Some(first), Some(last)) if ranges.len() == self.holes => {
                span.part(first.start..last.end)
            }
            _ => span.clone(),
        })
    }
}

pub(crate) enum TurnFault<'a> {
    /// `unseen` are the colours that were seated only to complete the layout.
    Illegal {
        why: IllegalTurn,
        written: &'a [Hole],
        unseen: &'a [Colour],
    },
    /// A turn is added to a game that its tags have ended.
    AfterDeclaration,
    /// A program plays a move that it got from another position.
    OtherPosition(&'a Move),
    /// A program takes back a move that was not the last turn.
    NotLastMove(&'a Move),
    /// With the number that was written.
    WrongRound(u32),
    LandingsLeftOut(&'a Move),
    Swap(Swap),
}

/// What the message about a turn needs: the game before the turn, and how the record writes things.
pub(crate) struct TurnContext<'a> {
    pub game: &'a Game,
    pub by: Option<Colour>,
    pub coords: Coords,
    pub names: NamesByColour<'a>,
    pub span: TurnSpans,
}

impl TurnFault<'_> {
    pub(crate) fn in_context(self, context: &TurnContext<'_>) -> Diagnostic {
        let TurnContext {
            game, coords, span, ..
        } = context;
        let mover = context.by.or(game.to_move()).unwrap_or(Colour::Red);
        match self {
            Self::Illegal {
                why,
                written,
                unseen,
            } => illegal(why, written, unseen, mover, context),
            Self::AfterDeclaration => Diagnostic::new(
                Code::GameOver,
                "the game is already over, by its `Result` and `Termination` tags",
            )
            .with_help("to play on, take those tags away; `sternhalma undo` does so"),
            Self::OtherPosition(mv) => {
                let message = format!("the move {mv} was made for another position or player");
                Diagnostic::new(Code::OtherPosition, message)
                    .with_help("take the move from this game's `legal_moves` or `parse_move`")
            }
            Self::NotLastMove(mv) => Diagnostic::new(
                Code::OtherPosition,
                format!("the move {mv} was not this game's last turn"),
            )
            .with_help("take moves back from the last one on"),
            Self::WrongRound(number) => {
                let round = game.round();
                let message = format!("this turn is numbered {number}, but falls in round {round}");
                Diagnostic::new(Code::WrongRound, message)
                    .at(span.whole.clone(), format!("round {round}"))
                    .with_help(
                        "check that no round is missing or doubled; `sternhalma fmt` renumbers",
                    )
            }
            Self::LandingsLeftOut(mv) => {
                let path = quoted(&coords.spell_path(mv.path()));
                Diagnostic::new(Code::LandingsLeftOut, "this move leaves landings out")
                    .at(span.action.clone(), "not every hop is written")
                    .with_help(format!("in full it is {path}"))
            }
            Self::Swap(swap) => {
                let from = coords.spell(swap.from);
                let to = coords.spell(swap.to);
                let message =
                    format!("{mover} swaps with the rival's piece at {from}, which goes to {to}");
                Diagnostic::new(Code::Swap, message).at(span.action.clone(), "a swap")
            }
        }
    }
}

fn illegal(
    why: IllegalTurn,
    written: &[Hole],
    unseen: &[Colour],
    mover: Colour,
    context: &TurnContext<'_>,
) -> Diagnostic {
    let game = context.game;
    let span = context.span.whole.clone();
    let due = game.to_move().unwrap_or(mover);
    match why {
        IllegalTurn::GameOver => {
            let winners = game.places().iter().filter(|place| place.rank() == 1);
            let winners = list(
                winners.map(|place| context.names.describe(place.colours())),
                "and",
            );
            let how = match game.turns() {
                _ if game.has_ended_by_repetition() => {
                    format!(
                        ": a position stood for the third time in round {}",
                        game.round()
                    )
                }
                _ if winners.is_empty() => String::new(),
                0 => format!(": {winners} won before the first turn"),
                _ => format!(": {winners} won in round {}", game.round()),
            };
            Diagnostic::new(Code::GameOver, format!("the game is already over{how}"))
                .at(span, "a turn after the end")
                .with_help("take the later turns away, or start another game with `1.` or a tag")
        }
        IllegalTurn::Unseated(colour) => {
            let seated = list(game.seating().seats.iter().map(|seat| seat.colour), "and");
            unseated_colour(colour)
                .at(span, "not at the table")
                .with_help(format!("the colours are {seated}; it is {due}'s turn"))
        }
        IllegalTurn::Out(_) => {
            let what = match game.side_of(mover).and_then(|side| game.place_of(side)) {
                Some(place) if place.cause == PlaceCause::Resigned => {
                    format!("resigned in round {}", place.round)
                }
                Some(place) => {
                    let rank = ordinal(place.rank());
                    format!("finished {rank} in round {}", place.round)
                }
                None => "has finished".to_owned(),
            };
            let message = format!("{mover} {what}, and takes no more turns");
            Diagnostic::new(Code::PlayerOut, message)
                .at(span, "a turn by a player who is out")
                .with_help(format!("it is {due}'s turn"))
        }
        IllegalTurn::WrongTurn { .. } => {
            let help = match (unseen.contains(&due), game.seating().seats.len()) {
                (true, 6) if unseen.len() == 1 => format!(
                    "{due} was seated to make six, since five is no standard number; \
                     to play as five, add `seating=free` to the rules"
                ),
                (true, _) => format!(
                    "{due} has no move in the record, and was seated to complete the layout; \
                     a `Seats` tag would settle who plays"
                ),
                (false, _) => format!("{due}'s turn is missing, or this one has the wrong label"),
            };
            let message = format!("it is {due}'s turn, not {mover}'s");
            Diagnostic::new(Code::WrongTurn, message)
                .at(span, "out of turn")
                .with_help(help)
        }
        IllegalTurn::MustMove => Diagnostic::new(
            Code::CannotPass,
            format!("{mover} cannot pass while there is a legal move"),
        )
        .at(context.span.action.clone(), "a pass"),
        IllegalTurn::Path(bad) => path::explain(bad, written, mover, context),
    }
}

/// Why the player to move has no piece at `name`. `hole` is None if the board has no such hole.
pub(crate) fn no_movable_piece(
    name: &str,
    hole: Option<Hole>,
    game: &Game,
    coords: Coords,
) -> Diagnostic {
    let (code, message) = match hole.map(|hole| game.position().piece_at(hole).flatten()) {
        None => (
            Code::NoSuchHole,
            format!("there is no hole {}", quoted(name)),
        ),
        Some(None) => (Code::NoPiece, format!("there is no piece at {name}")),
        Some(Some(owner)) => {
            let due = game.to_move().unwrap_or(owner);
            let message = format!("the piece at {name} is {owner}'s, and it is {due}'s turn");
            (Code::NotYourPiece, message)
        }
    };
    let pieces = join(game.movable_pieces().map(|hole| coords.spell(hole)), " ");
    Diagnostic::new(code, message).with_help(format!("the player to move has pieces at {pieces}"))
}

/// A hole name that cannot be used.
pub(crate) enum HoleNameFault {
    NoSuchHole {
        name: HoleName,
        board: Board,
        coords: Coords,
    },
    /// The hole has no name in the `target` coordinates.
    Nameless { name: HoleName, target: Coords },
}

impl HoleNameFault {
    pub(crate) fn at(self, span: Option<InputSpan>) -> Diagnostic {
        match self {
            Self::NoSuchHole {
                name,
                board,
                coords,
            } => {
                let small = match board {
                    Board::Small => " on the 73-hole board",
                    _ => "",
                };
                Diagnostic::new(Code::NoSuchHole, format!("there is no hole {name}{small}"))
                    .at(span, "not on the board")
                    .with_help(valid_names_help(name, board, coords))
            }
            Self::Nameless { name, target } => Diagnostic::new(
                Code::NamelessHole,
                format!("{name} has no `{}` name", target.word()),
            )
            .at(span, "in a side point")
            .with_help(
                "`rhombus` names only the N and S points and the hexagon; \
                     choose other names for this game",
            ),
        }
    }
}

fn valid_names_help(name: HoleName, board: Board, coords: Coords) -> String {
    let names = || board.holes().filter_map(|hole| coords.name(hole));
    let alike = || names().filter(|other| other.shares_letter(name));
    match (
        alike().min().zip(alike().max()),
        names().min().zip(names().max()),
    ) {
        (Some((first, last)), _) if first == last => {
            format!("the only hole with that letter is {first}")
        }
        (Some((first, last)), _) if name.has_letter() => {
            format!("the holes with that letter run from {first} to {last}")
        }
        (_, Some((first, last))) => format!("`{}` names run from {first} to {last}", coords.word()),
        (_, None) => String::new(),
    }
}

/// Marks a diagnostic as being in side line `number`. An error becomes a warning, since the game stays valid.
pub(crate) fn in_side_line(mut found: Diagnostic, number: usize, game: &Game) -> Diagnostic {
    let data = &mut *found.0;
    data.message = format!("in side line {number}, {}", data.message);
    data.side_line_game = (!data.holes.is_empty()).then(|| game.clone());
    if data.severity == Severity::Error {
        data.code = Code::IllegalLine;
        data.severity = data.code.severity();
    }
    found
}
