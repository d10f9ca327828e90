//! Why a table cannot be set up, in a player's words.

use crate::board::{Colour, Coords, Point};
use crate::diagnostic::text::count;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{PositionError, Seat, SeatingError, SetupError};
use crate::record::{Key, Tags, values};
use crate::rules::{Layout, Ruleset};

pub(crate) fn explain_setup(
    error: SetupError,
    tags: &Tags,
    rules: &Ruleset,
    coords: Coords,
    seats: &[Seat],
) -> Diagnostic {
    match error {
        SetupError::Seating(error) => seating(error, tags, rules, seats),
        SetupError::Position(error) => position(error, tags, coords),
        SetupError::FirstUnseated(colour) => Diagnostic::new(
            Code::UnseatedColour,
            format!("{colour} is to move first, but has no seat"),
        )
        .at(
            tags.get(Key::First).and_then(|tag| tag.site.clone()),
            "not at the table",
        ),
    }
}

fn seating(error: SeatingError, tags: &Tags, rules: &Ruleset, seats: &[Seat]) -> Diagnostic {
    let written = values::write_seats(seats.iter().map(|seat| (seat.colour, seat.point)));
    let groups = if tags.get(Key::Sets).is_some() {
        Key::Sets
    } else {
        Key::Teams
    };
    let point = |colour: Colour| {
        seats
            .iter()
            .find(|seat| seat.colour == colour)
            .and_then(|seat| seat.point)
    };
    let free = "`seating=free` in the rules allows any layout";
    let (key, message, help) = match error {
        SeatingError::FifteenOnSmallBoard => (
            Key::Rules,
            "fifteen pieces do not fit a camp of the 73-hole board".to_owned(),
            "`diamond` has ten pieces on 73 holes; `diamond-15` has fifteen on 121".to_owned(),
        ),
        SeatingError::ColourTwice(colour) => (Key::Seats, format!("{colour} has two seats"), "give each colour one point; `Sets` lets a player have several colours".to_owned()),
        SeatingError::NoPoint(colour) => (
            Key::Seats,
            format!("{colour} has no point to start from"),
            format!("write the seat as `{}={}`; only in Capture do colours stand alone", colour.letter(), colour.usual_point().unwrap_or(Point::N)),
        ),
        SeatingError::CampsOverlap(one, other) if point(one) == point(other) => {
            (Key::Seats, format!("{one} and {other} sit at the same point"), "the points are N, NE, SE, S, SW and NW".to_owned())
        }
        SeatingError::CampsOverlap(one, other) => (
            Key::Seats,
            format!("the camps of {one} and {other} share a hole"),
            format!("camps of {} pieces reach the hexagon's corners on this board, so a point must stay free between any two, and at most three colours can play", rules.camp(Point::N).len()),
        ),
        SeatingError::Five => (
            Key::Seats,
            "five is not a standard number of players: one alone would race into an empty point".to_owned(),
            "play as four or find a sixth; to play as five all the same, add `seating=free` to the rules".to_owned(),
        ),
        SeatingError::TooFewToCapture => (Key::Seats, "Capture needs at least two sides".to_owned(), "list two to eight colours, as in [Seats \"R G\"]".to_owned()),
        SeatingError::Layout(layout) => {
            let allowed = match layout {
                Layout::Standard => "two sit opposite, three at every other point, four as two opposite pairs, or six",
                Layout::Apart => "with `seating=apart`, two or three sit with a free point between any two",
                Layout::Pair => "with `seating=pair`, exactly two colours play",
                Layout::Free => "at least one colour must have a seat",
            };
            (Key::Seats, format!("the rules do not allow the seats {written}"), format!("{allowed}; {free}"))
        }
        SeatingError::Unseated(colour) => (groups, format!("{colour} is in `{}` but has no seat", groups.name()), format!("the seats are {written}")),
        SeatingError::NotGroupedOnce(colour) => (
            groups,
            format!("`{}` must name {colour} exactly once", groups.name()),
            "name every seated colour once, as in \"R+G O+B\"".to_owned(),
        ),
        SeatingError::Sets => (
            Key::Sets,
            "these sets are no standard way to share the colours".to_owned(),
            format!("two players take two colours each or three each; three players take two opposite colours each; {free}"),
        ),
        SeatingError::Teams => (Key::Teams, "a team must be two partners at opposite points".to_owned(), format!("four or six can play in teams; {free}")),
    };
    let code = if error == SeatingError::Five {
        Code::FivePlayers
    } else {
        Code::BadSeating
    };
    let inferred = tags.get(Key::Seats).is_none() && key == Key::Seats && !tags.is_empty();
    Diagnostic::new(code, message)
        .at(
            tags.get(key).and_then(|tag| tag.site.clone()),
            format!("these {}", key.name().to_lowercase()),
        )
        .advise(help)
        .advise_all(inferred.then(|| {
            "the seats were read from the moves; a `Seats` tag would settle them".to_owned()
        }))
}

fn position(error: PositionError, tags: &Tags, coords: Coords) -> Diagnostic {
    let letter = |piece: Option<Colour>| piece.map_or('X', Colour::letter).to_string();
    let (word, message) = match error {
        PositionError::Required => {
            return Diagnostic::new(
                Code::BadPosition,
                "Order Out of Chaos needs a `Position` tag",
            )
            .at(
                tags.get(Key::Rules).and_then(|tag| tag.site_of("chaos")),
                "this game has no opening position",
            )
            .advise("`sternhalma new FILE --rules chaos` scatters the pieces for you");
        }
        PositionError::Stranger(None) => (
            letter(None),
            "only Capture has colourless pieces".to_owned(),
        ),
        PositionError::Stranger(piece @ Some(colour)) => (
            letter(piece),
            format!("this game has no {colour} pieces (Capture's are written `X:`)"),
        ),
        PositionError::Twice(hole) => (
            coords.spell(hole),
            format!("two pieces stand at {}", coords.spell(hole)),
        ),
        PositionError::Count {
            colour,
            found,
            wanted,
        } => (
            letter(Some(colour)),
            format!(
                "{colour} has {} in this position, not {wanted}",
                count(found, "piece")
            ),
        ),
        PositionError::InFilledPoint(hole) => (
            coords.spell(hole),
            format!("{} is in a point that spare pegs fill", coords.spell(hole)),
        ),
        PositionError::OutsideHexagon(hole) => (
            coords.spell(hole),
            format!(
                "{} is outside the hexagon, where Order Out of Chaos starts",
                coords.spell(hole)
            ),
        ),
    };
    Diagnostic::new(Code::BadPosition, message).at(
        tags.get(Key::Position).and_then(|tag| tag.site_of(&word)),
        "in this position",
    )
}
