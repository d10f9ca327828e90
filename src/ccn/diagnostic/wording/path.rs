//! The message for an illegal path.

use super::turn::TurnContext;
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::game::board::{Colour, Hole, Point};
use crate::game::play::{BadPath, Game, PathFault};

/// `Red cannot <action>: <reason>`, with the faulty holes underlined in the text and marked on the board.
pub(super) fn explain(
    BadPath { fault, at }: BadPath,
    path: &[Hole],
    mover: Colour,
    context: &TurnContext<'_>,
) -> Diagnostic {
    let game = context.game;
    let name = |hole| context.coords.spell(hole);
    let previous = at.saturating_sub(1);
    let from = path[previous];
    let to = path[at];
    let target = name(to);
    let verb = match (from.distance(to), from.line_to(to)) {
        (1, _) => "step",
        (2, Some(_)) => "hop",
        _ => "move",
    };
    let leg = format!("{verb} from {} to {target}", name(from));
    // Underlines the path from the hole at index `first` to the faulty one.
    let error = |first, code, action: &str, reason: &str, label: &str| {
        Diagnostic::new(code, format!("{mover} cannot {action}: {reason}"))
            .at(context.span.of_holes(first, at), label)
            .with_marked_holes([from, to])
    };
    let leg_error = |code, reason: &str, label: &str| error(previous, code, &leg, reason, label);
    match fault {
        PathFault::NoPiece => {
            let action = format!("move from {target}");
            let reason = "there is no piece there";
            error(previous, Code::NoPiece, &action, reason, "an empty hole")
        }
        PathFault::NotYours(owner) => {
            let action = format!("move the piece at {target}");
            let reason = format!("it is {owner}'s");
            let label = format!("{owner}'s piece");
            error(previous, Code::NotYourPiece, &action, &reason, &label)
        }
        PathFault::Occupied => {
            let reason = format!("{target} holds {}", occupant(game, mover, to));
            error(at, Code::HoleOccupied, &leg, &reason, "not empty")
        }
        PathFault::ClosedPoint | PathFault::StopsInPoint => {
            let is_closed = fault == PathFault::ClosedPoint;
            let action = format!("{} at {target}", if is_closed { "land" } else { "stop" });
            let point = Point::of(to).map(Point::letters).unwrap_or_default();
            let reason = match (game.unused_points().contains(to), is_closed) {
                (true, true) => format!("spare pegs fill the unused {point} point"),
                (true, false) => format!("a piece may only hop through the unused {point} point"),
                (false, true) => format!("the {point} point is another player's, and closed"),
                (false, false) => format!(
                    "the {point} point is another player's, so a piece may only hop through it"
                ),
            };
            let label = format!("in the {point} point");
            error(at, Code::ClosedPoint, &action, &reason, &label)
        }
        PathFault::LeavesHome => {
            let action = format!("move to {target}");
            let reason = "a piece that has reached its home may not leave it";
            error(at, Code::LeavesHome, &action, reason, "outside its home")
        }
        PathFault::EndsWhereItBegan => {
            let action = format!("end the move at {target}");
            let reason = "that is where it began";
            error(at, Code::GoesNowhere, &action, reason, "back at the start")
        }
        PathFault::RepeatedHole => {
            let reason = "it is the same hole";
            leg_error(Code::GoesNowhere, reason, "the same hole twice")
        }
        PathFault::StepInChain => {
            let action = match at {
                1 if path[1].distance(path[2]) == 1 => "take two steps",
                1 => "step and then hop",
                _ => "hop and then step",
            };
            let reason = "a turn is one step, or hops alone";
            let label = "this is a step";
            error(previous, Code::StepInChain, action, reason, label)
        }
        PathFault::StepInCapture => {
            let reason = "Capture has only hops";
            leg_error(Code::StepInCapture, reason, "this is a step")
        }
        PathFault::NothingToHop(over) => {
            let detail = match game.position().occupied().contains(over) {
                _ if over == path[0] => ", which this piece has left",
                true => " any more",
                false => "",
            };
            let reason = format!("there is nothing to hop at {}{detail}", name(over));
            leg_error(Code::NothingToHop, &reason, "this hop").with_marked_holes([over])
        }
        PathFault::TwoInARow(one, other) => {
            let reason = format!("{} and {} are two pieces in a row", name(one), name(other));
            leg_error(Code::TwoInARow, &reason, "over two pieces").with_marked_holes([one, other])
        }
        PathFault::HopTooLong(over) => {
            let reason = format!(
                "a hop over {} must start next to it and land straight behind it",
                name(over)
            );
            leg_error(Code::BadLongHop, &reason, "too long for one hop").with_marked_holes([over])
        }
        PathFault::UnevenHop(over) => {
            let reason = format!(
                "it starts {} from the piece at {} but lands {} past it",
                from.distance(over),
                name(over),
                to.distance(over)
            );
            leg_error(Code::BadLongHop, &reason, "an uneven hop").with_marked_holes([over])
        }
        PathFault::RouteBarred(barred) => {
            let reason = format!(
                "the way there is by {}, where the rules forbid this piece to land",
                name(barred)
            );
            leg_error(Code::NoRoute, &reason, "no open way between these")
                .with_marked_holes([barred])
        }
        PathFault::NoRoute if game.is_capture() => {
            let reason = "that is not one hop, and in Capture each hop must be written";
            leg_error(Code::NoRoute, reason, "not one hop")
        }
        PathFault::NoRoute => {
            let reason = "no step and no chain of plain hops leads there";
            leg_error(Code::NoRoute, reason, "no way between these")
        }
    }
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
