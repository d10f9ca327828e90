//! Why a game cannot be set up.

use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::game::board::{Coords, Hole, Point};
use crate::game::play::{ColourGroups, PositionError, Seat, Seating, SeatingError, SetupError};
use crate::game::rules::{GameKind, Ruleset, SeatLayout};
use crate::text::{count, join, list};

/// The spans of the values of the tags that set a game up.
#[derive(Default)]
pub(crate) struct SetupSpans {
    pub rules: Option<InputSpan>,
    pub seats: Option<InputSpan>,
    /// `Sets` or `Teams`.
    pub groups: Option<InputSpan>,
    pub position: Option<InputSpan>,
    pub first: Option<InputSpan>,
}

/// A seating, position or first mover that the rules do not allow.
pub(crate) struct SetupFault<'a> {
    pub error: SetupError,
    pub rules: &'a Ruleset,
    pub seating: &'a Seating,
    pub coords: Coords,
    /// The record has tags, but none gives the seats.
    pub lacks_seats: bool,
    pub spans: SetupSpans,
}

/// A fault that is found before there is a seating and a position to check.
pub(crate) enum SeatingFault<'a> {
    /// With the span of `Teams`.
    SetsAndTeams(Option<InputSpan>),
    /// Two seatings that fit the moves but give different verdicts, and the span of the first turn.
    SeatsNeeded([&'a [Seat]; 2], Option<InputSpan>),
    NoSeats {
        colours: usize,
        kind: GameKind,
    },
    /// This many players cannot form teams of two.
    CannotPairUp(usize),
    OtherBoard(Hole),
}

impl From<SeatingFault<'_>> for Diagnostic {
    fn from(fault: SeatingFault<'_>) -> Self {
        match fault {
            SeatingFault::SetsAndTeams(span) => {
                let message = "a game may have `Sets` or `Teams`, but not both";
                let help = "`Sets` gives one player several colours; \
                    `Teams` lets several players win together";
                Self::new(Code::BadSeating, message)
                    .at(span, "teams as well as sets")
                    .with_help(help)
            }
            SeatingFault::SeatsNeeded(layouts, span) => {
                let tags = layouts.map(|seats| format!("[Seats \"{}\"]", join(seats, " ")));
                let message =
                    "the moves do not show where everybody sits, and the verdict depends on it";
                Self::new(Code::SeatsNeeded, message)
                    .at(span, "several layouts fit this opening")
                    .with_help(format!("add a tag such as {}", list(tags, "or")))
            }
            SeatingFault::NoSeats { colours, kind } => {
                let limit = match kind {
                    GameKind::Capture => "Capture has two to eight",
                    _ => "the star has six points",
                };
                let colours = count(colours, "colour");
                let message = format!("there are no seats for {colours}: {limit}");
                Self::new(Code::BadSeating, message)
            }
            SeatingFault::CannotPairUp(players) => Self::new(
                Code::BadSeating,
                format!("teams of two need four or six players, not {players}"),
            ),
            SeatingFault::OtherBoard(hole) => Self::new(
                Code::BadPosition,
                format!("{hole} is a hole of another board than these rules have"),
            ),
        }
    }
}

impl From<SetupFault<'_>> for Diagnostic {
    fn from(fault: SetupFault<'_>) -> Self {
        match fault.error {
            SetupError::Seating(error) => bad_seating(error, fault),
            SetupError::Position(error) => bad_position(error, fault.spans, fault.coords),
            SetupError::FirstUnseated(colour) => Self::new(
                Code::UnseatedColour,
                format!("{colour} is to move first, but has no seat"),
            )
            .at(fault.spans.first, "not at the table"),
        }
    }
}

fn bad_seating(error: SeatingError, fault: SetupFault<'_>) -> Diagnostic {
    let seating = fault.seating;
    let written = join(&seating.seats, " ");
    let groups = match seating.groups {
        ColourGroups::Sets(_) => "Sets",
        _ => "Teams",
    };
    let free = "`seating=free` in the rules allows any layout";
    let (tag, span) = match error {
        SeatingError::FifteenOnSmallBoard => ("Rules", fault.spans.rules),
        SeatingError::Unseated(_)
        | SeatingError::NotGroupedOnce(_)
        | SeatingError::Sets
        | SeatingError::Teams => (groups, fault.spans.groups),
        _ => ("Seats", fault.spans.seats),
    };
    let bad = |message: &str| Diagnostic::new(Code::BadSeating, message);
    let diagnostic = match error {
        SeatingError::FifteenOnSmallBoard => {
            bad("fifteen pieces do not fit a camp of the 73-hole board")
                .with_help("`diamond` has ten pieces on 73 holes; `diamond-15` has fifteen on 121")
        }
        SeatingError::ColourTwice(colour) => bad(&format!("{colour} has two seats"))
            .with_help("give each colour one point; `Sets` lets a player have several colours"),
        SeatingError::NoPoint(colour) => bad(&format!("{colour} has no point to start from"))
            .with_help(format!(
                "write the seat as `{}={}`; only in Capture do colours stand alone",
                colour.letter(),
                colour.usual_point().unwrap_or(Point::N)
            )),
        SeatingError::CampsOverlap(one, other) if seating.point(one) == seating.point(other) => {
            bad(&format!("{one} and {other} sit at the same point"))
                .with_help("the points are N, NE, SE, S, SW and NW")
        }
        SeatingError::CampsOverlap(one, other) => {
            bad(&format!("the camps of {one} and {other} share a hole")).with_help(format!(
                "camps of {} pieces reach the hexagon's corners on this board, so a \
                 point must stay free between any two, and at most three colours can play",
                fault.rules.camp(Point::N).len()
            ))
        }
        SeatingError::FiveColours => {
            let message = "five is not a standard number of players: \
                one alone would race into an empty point";
            let help = "play as four or find a sixth; \
                to play as five all the same, add `seating=free` to the rules";
            Diagnostic::new(Code::FivePlayers, message).with_help(help)
        }
        SeatingError::TooFewToCapture => bad("Capture needs at least two sides")
            .with_help("list two to eight colours, as in [Seats \"R G\"]"),
        SeatingError::Layout(layout) => {
            let allowed = match layout {
                SeatLayout::Standard => {
                    "two sit opposite, three at every other point, four as two opposite \
                     pairs, or six"
                }
                SeatLayout::Apart => {
                    "with `seating=apart`, two or three sit with a free point between any two"
                }
                SeatLayout::Pair => "with `seating=pair`, exactly two colours play",
                SeatLayout::Free => "at least one colour must have a seat",
            };
            bad(&format!("the rules do not allow the seats {written}"))
                .with_help(format!("{allowed}; {free}"))
        }
        SeatingError::Unseated(colour) => {
            bad(&format!("{colour} is in `{groups}` but has no seat"))
                .with_help(format!("the seats are {written}"))
        }
        SeatingError::NotGroupedOnce(colour) => {
            bad(&format!("`{groups}` must name {colour} exactly once"))
                .with_help("name every seated colour once, as in \"R+G O+B\"")
        }
        SeatingError::Sets => {
            bad("these sets are no standard way to share the colours").with_help(format!(
                "two players take two colours each or three each; three players take \
                 two opposite colours each; {free}"
            ))
        }
        SeatingError::Teams => bad("a team must be two partners at opposite points")
            .with_help(format!("four or six can play in teams; {free}")),
    };
    let inferred = (fault.lacks_seats && tag == "Seats")
        .then_some("the seats were read from the moves; a `Seats` tag would settle them");
    diagnostic
        .at(span, format!("these {}", tag.to_lowercase()))
        .with_help_lines(inferred)
}

fn bad_position(error: PositionError, spans: SetupSpans, coords: Coords) -> Diagnostic {
    // Underlines `word` in the value of the tag.
    let bad = |word: &str, message: &str| {
        let span = spans.position.map(|span| span.word(word));
        Diagnostic::new(Code::BadPosition, message).at(span, "in this position")
    };
    match error {
        PositionError::Required => {
            let message = "Order Out of Chaos needs a `Position` tag";
            let span = spans.rules.map(|span| span.word("chaos"));
            Diagnostic::new(Code::BadPosition, message)
                .at(span, "this game has no opening position")
                .with_help("`sternhalma new FILE --rules chaos` scatters the pieces for you")
        }
        PositionError::NotInGame(None) => bad("X", "only Capture has colourless pieces"),
        PositionError::NotInGame(Some(colour)) => {
            let message = format!("this game has no {colour} pieces (Capture's are written `X:`)");
            bad(&colour.letter().to_string(), &message)
        }
        PositionError::HoleTwice(hole) => {
            let name = coords.spell(hole);
            bad(&name, &format!("two pieces stand at {name}"))
        }
        PositionError::Count {
            colour,
            found,
            wanted,
        } => {
            let pieces = count(found, "piece");
            let message = format!("{colour} has {pieces} in this position, not {wanted}");
            bad(&colour.letter().to_string(), &message)
        }
        PositionError::InFilledPoint(hole) => {
            let name = coords.spell(hole);
            bad(&name, &format!("{name} is in a point that spare pegs fill"))
        }
        PositionError::OutsideHexagon(hole) => {
            let name = coords.spell(hole);
            let message = format!("{name} is outside the hexagon, where Order Out of Chaos starts");
            bad(&name, &message)
        }
    }
}
