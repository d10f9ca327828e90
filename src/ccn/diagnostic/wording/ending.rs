//! Faults in a game's result, and homes that cannot be filled.

use super::players::{NamesByColour, ambiguous_label, unknown_player, unseated_colour};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::{Colour, Coords, HoleSet};
use crate::game::play::{Game, HomeObstacle, UnfillableHome};
use crate::game::rules::{BlockedHome, Setting};
use crate::text::{did_you_mean, join, list, ordinal};

/// How the `Result` and `Termination` tags disagree with the replay.
pub(crate) enum ResultFault {
    /// `Result` is `*`, but the game is over.
    LeftOpen,
    /// There is this `Termination`, but no `Result`.
    Missing(&'static str),
    NotADraw,
    DrawByForfeit,
    /// These colours are not a side, or are a side that is named twice.
    NotASide(Vec<Colour>),
    /// The result gives a side the `claimed` place, and the replay another or none.
    WrongPlace {
        side: Vec<Colour>,
        claimed: usize,
        rank: Option<usize>,
    },
}

impl ResultFault {
    pub(crate) fn at(self, span: Option<InputSpan>, game: &Game) -> Diagnostic {
        let letters = |colours: &[Colour]| join(colours.iter().map(|colour| colour.letter()), "+");
        let places = game.places().iter();
        let order = join(places.map(|place| letters(place.colours())), " ");
        let by_replay = match game.places().iter().any(|place| place.rank() == 1) {
            true => format!("by the replay it is \"{order}\""),
            false => "nobody has won yet".to_owned(),
        };
        let code = match self {
            Self::LeftOpen => Code::OpenResult,
            _ => Code::WrongResult,
        };
        let report =
            |message: &str| Diagnostic::new(code, message).at(span, "the record says this");
        match self {
            Self::LeftOpen => {
                report("the result is left open, but the game is over").with_help(by_replay)
            }
            Self::Missing(how) => {
                report(&format!("the game ended (`{how}`), but no result is given"))
                    .with_help("add a `Result` tag: the winner's colour, or `draw`")
            }
            Self::NotADraw => {
                report("the result is a draw, but the game has a winner").with_help(by_replay)
            }
            Self::DrawByForfeit => report("a forfeit gives no draw")
                .with_help("name the winner, or leave `Result` out so that every side loses"),
            Self::NotASide(group) => {
                let group = join(group, "+");
                let message = format!("{group} is not a side of this game, or is named twice");
                report(&message).with_help("name each side once, the winner first")
            }
            Self::WrongPlace {
                side,
                claimed,
                rank,
            } => {
                let who = join(side, "+");
                let but = format!("the result puts {who} {}, but {who}", ordinal(claimed));
                match rank {
                    Some(rank) => {
                        report(&format!("{but} is {}", ordinal(rank))).with_help(by_replay)
                    }
                    None => report(&format!("{but} has no place yet")).with_help(format!(
                        "{by_replay}; if the game ended early, add [Termination \"agreed\"], \
                         or time, adjudicated, forfeit or abandoned"
                    )),
                }
            }
        }
    }
}

/// Why the name that is given for a winner means no side of the game.
pub(crate) enum WinnerFault<'a> {
    Ambiguous(&'a str, Colour, Colour),
    /// The name, and the names that would be understood.
    Unknown(&'a str, Vec<&'a str>),
    Unseated(Colour),
}

impl From<WinnerFault<'_>> for Diagnostic {
    fn from(fault: WinnerFault<'_>) -> Self {
        match fault {
            WinnerFault::Ambiguous(name, one, other) => ambiguous_label(name, one, other)
                .with_help("a colour's letter always means that colour"),
            WinnerFault::Unknown(name, known) => {
                unknown_player(name).with_help_lines(did_you_mean(name, known))
            }
            WinnerFault::Unseated(colour) => unseated_colour(colour),
        }
    }
}

/// Why a player cannot fill their home.
pub(crate) enum HomeFault<'a> {
    /// The player of these colours would be home but for the rivals' pieces in these holes.
    Jammed(&'a [Colour], HoleSet),
    Unfillable(&'a [Colour], UnfillableHome),
}

impl HomeFault<'_> {
    pub(crate) fn in_game(
        self,
        game: &Game,
        names: NamesByColour<'_>,
        coords: Coords,
    ) -> Diagnostic {
        let holes = |set: HoleSet| {
            let holes = set.iter(game.rules().board());
            list(holes.map(|hole| coords.spell(hole)), "and")
        };
        match self {
            Self::Jammed(colours, blockers) => {
                let holes = holes(blockers);
                let who = names.describe(colours);
                let message = format!("only rivals' pieces at {holes} keep {who} from finishing");
                Diagnostic::new(Code::JammedHome, message)
                    .with_help("with `ruling-a` (blocked=fill) this home counts as full")
                    .with_help(ruling_help(BlockedHome::Swap.into()))
            }
            Self::Unfillable(colours, found) => {
                let whose = match found.resigned {
                    true => "resigned",
                    false => "finished",
                };
                let why = match found.obstacle {
                    HomeObstacle::Occupied(set) => format!("stay at {}", holes(set)),
                    HomeObstacle::WalledIn(set) => format!("wall in {}", holes(set)),
                    HomeObstacle::ShutOut(set) => format!("bar the way from {}", holes(set)),
                };
                let who = names.describe(colours);
                let message =
                    format!("{who} can never fill the home: a {whose} player's pieces {why}");
                let declare = found
                    .remedies
                    .is_empty()
                    .then_some("no single ruling changes that; `sternhalma end` declares a result");
                Diagnostic::new(Code::UnfillableHome, message)
                    .with_help_lines(found.remedies.into_iter().map(ruling_help))
                    .with_help_lines(declare)
            }
        }
    }
}

fn ruling_help(setting: Setting) -> &'static str {
    if setting == BlockedHome::Fill.into() {
        "with `ruling-a` (blocked=fill) those holes count as filled"
    } else if setting == BlockedHome::Swap.into() {
        "with `ruling-b` (blocked=swap) a piece may swap places with a blocker"
    } else {
        "with `resigned=remove` the pieces of a side that resigns leave the board"
    }
}
