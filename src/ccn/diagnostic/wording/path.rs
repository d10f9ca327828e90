//! What is wrong with a path, in a player's words.

use super::turn::Occasion;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::game::board::{Colour, Hole, Point};
use crate::game::play::{BadPath, Fault, Game};

pub(super) fn explain(
    BadPath { fault, at }: BadPath,
    path: &[Hole],
    mover: Colour,
    occasion: &Occasion<'_>,
) -> Diagnostic {
    let (game, name) = (occasion.game, |hole| occasion.coords.spell(hole));
    let (origin, from, to) = (path[0], path[at.saturating_sub(1)], path[at]);
    let verb = match (from.distance(to), from.line_to(to)) {
        (1, _) => "step",
        (2, Some(_)) => "hop",
        _ => "move",
    };
    let leg = format!("{verb} from {} to {}", name(from), name(to));
    let (mut first, mut culprits) = (at.saturating_sub(1), Vec::new());
    let (code, what, why, label) = match fault {
        Fault::NoPiece => (
            Code::NoPiece,
            format!("move from {}", name(to)),
            "there is no piece there".to_owned(),
            "an empty hole".to_owned(),
        ),
        Fault::NotYours(owner) => (
            Code::NotYourPiece,
            format!("move the piece at {}", name(to)),
            format!("it is {owner}'s"),
            format!("{owner}'s piece"),
        ),
        Fault::Occupied => {
            first = at;
            (
                Code::HoleOccupied,
                leg,
                format!("{} holds {}", name(to), occupant(game, mover, to)),
                "not empty".to_owned(),
            )
        }
        Fault::ClosedPoint | Fault::StopsInPoint => {
            first = at;
            let what = format!(
                "{} at {}",
                if fault == Fault::ClosedPoint {
                    "land"
                } else {
                    "stop"
                },
                name(to)
            );
            let point = Point::of(to)
                .map(|point| point.letters())
                .unwrap_or_default();
            let why = match (
                game.unused_points().contains(to),
                fault == Fault::ClosedPoint,
            ) {
                (true, true) => format!("spare pegs fill the unused {point} point"),
                (true, false) => format!("a piece may only hop through the unused {point} point"),
                (false, true) => format!("the {point} point is another player's, and closed"),
                (false, false) => format!(
                    "the {point} point is another player's, so a piece may only hop through it"
                ),
            };
            (
                Code::ClosedPoint,
                what,
                why,
                format!("in the {point} point"),
            )
        }
        Fault::LeavesHome => {
            first = at;
            (
                Code::LeavesHome,
                format!("move to {}", name(to)),
                "a piece that has reached its home may not leave it".to_owned(),
                "outside its home".to_owned(),
            )
        }
        Fault::EndsWhereItBegan => {
            first = at;
            (
                Code::GoesNowhere,
                format!("end the move at {}", name(to)),
                "that is where it began".to_owned(),
                "back at the start".to_owned(),
            )
        }
        Fault::Standstill => (
            Code::GoesNowhere,
            leg,
            "it is the same hole".to_owned(),
            "the same hole twice".to_owned(),
        ),
        Fault::StepInChain => {
            let order = match at {
                1 if path[1].distance(path[2]) == 1 => "take two steps",
                1 => "step and then hop",
                _ => "hop and then step",
            };
            (
                Code::StepInChain,
                order.to_owned(),
                "a turn is one step, or hops alone".to_owned(),
                "this is a step".to_owned(),
            )
        }
        Fault::StepInCapture => (
            Code::StepInCapture,
            leg,
            "Capture has only hops".to_owned(),
            "this is a step".to_owned(),
        ),
        Fault::NothingToHop(over) => {
            culprits.push(over);
            let taken = game.position().occupied().contains(over);
            let why = match (taken, over == origin) {
                (_, true) => format!(
                    "there is nothing to hop at {}, which this piece has left",
                    name(over)
                ),
                (true, _) => format!("there is nothing to hop at {} any more", name(over)),
                (false, _) => format!("there is nothing to hop at {}", name(over)),
            };
            (Code::NothingToHop, leg, why, "this hop".to_owned())
        }
        Fault::TwoInARow(one, other) => {
            culprits.extend([one, other]);
            (
                Code::TwoInARow,
                leg,
                format!("{} and {} are two pieces in a row", name(one), name(other)),
                "over two pieces".to_owned(),
            )
        }
        Fault::HopTooLong(over) => {
            culprits.push(over);
            (
                Code::BadLongHop,
                leg,
                format!(
                    "a hop over {} must start next to it and land straight behind it",
                    name(over)
                ),
                "too long for one hop".to_owned(),
            )
        }
        Fault::UnevenHop(over) => {
            culprits.push(over);
            let why = format!(
                "it starts {} from the piece at {} but lands {} past it",
                from.distance(over),
                name(over),
                to.distance(over)
            );
            (Code::BadLongHop, leg, why, "an uneven hop".to_owned())
        }
        Fault::RouteBarred(barred) => {
            culprits.push(barred);
            (
                Code::NoRoute,
                leg,
                format!(
                    "the way there is by {}, where the rules forbid this piece to land",
                    name(barred)
                ),
                "no open way between these".to_owned(),
            )
        }
        Fault::NoRoute if game.is_capture() => (
            Code::NoRoute,
            leg,
            "that is not one hop, and in Capture each hop must be written".to_owned(),
            "not one hop".to_owned(),
        ),
        Fault::NoRoute => (
            Code::NoRoute,
            leg,
            "no step and no chain of plain hops leads there".to_owned(),
            "no way between these".to_owned(),
        ),
    };
    Diagnostic::new(code, format!("{mover} cannot {what}: {why}"))
        .at(occasion.site.of_holes(first, at), label)
        .marking([from, to].into_iter().chain(culprits))
}

fn occupant(game: &Game, mover: Colour, hole: Hole) -> String {
    match game.position().piece_at(hole).flatten() {
        Some(colour) if game.player_of(colour) == game.player_of(mover) => {
            "your own piece".to_owned()
        }
        Some(colour) => format!("{colour}'s piece"),
        None => "a piece".to_owned(),
    }
}
