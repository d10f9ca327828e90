//! Why a turn is refused, in a player's words.

use super::bad_path::explain_path;
use super::{Inferred, Options, Referee, Refusal, advice, named};
use crate::board::{Board, Colour, Coords, HoleName};
use crate::diagnostic::text::{list, ordinal};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Site};
use crate::game::{Cause, Illegal};
use crate::record::{Record, Turn};

/// Adds the error for a refused turn. `referee` is as it was when it refused.
#[cold]
pub(super) fn report(
    record: &Record,
    index: usize,
    referee: &Referee,
    inferred: &Inferred,
    refusal: Refusal,
    options: Options,
    findings: &mut Findings,
) {
    let (game, turn) = (&referee.game, record.line.turn(index));
    // Other names matter even with no advice wanted, if they explain holes that seem not to exist.
    let wanted = !options.without_advice
        || referee.look_up(record.line.hole_names()).len() < record.line.hole_names().len();
    let other_names = wanted
        .then(|| advice::other_coords(record, index, referee))
        .flatten();
    let error = match refusal {
        Refusal::Broken => return,
        Refusal::NoSuchHole => missing_holes(record, index, referee).next(),
        Refusal::Illegal(illegal) => Some(explain(record, turn, referee, inferred, illegal)),
    };
    let Some(mut error) = error else { return };
    if let Some(mover) = turn.by.or(game.to_move()).filter(|_| !game.is_over()) {
        error = error.during(format!(
            "round {}, {}",
            game.round(),
            named(&record.tags, &[mover])
        ));
    }
    let only_this = other_names.is_some() || error.is(Code::NoSuchHole) && index == 0;
    if !options.without_advice {
        let is_path = matches!(refusal, Refusal::Illegal(Illegal::Path(_)));
        error = error
            .advise_all(is_path.then(|| advice::nearest_moves(referee)).flatten())
            .advise_all(advice::other_rules(record, index, game));
    }
    let error = error.advise_all(other_names);
    findings.push(
        error
            .advise_all(advice::starts_midway(record, index, refusal))
            .after_turns(index),
    );
    // Where the whole record is in other names, every later hole would only repeat this error.
    if !only_this {
        report_missing_holes(record, index + 1, referee, findings);
    }
}

/// Holes that do not exist are wrong in any position, so they are reported past the first error too.
pub(super) fn report_missing_holes(
    record: &Record,
    from: usize,
    referee: &Referee,
    findings: &mut Findings,
) {
    let board = referee.game.rules().board();
    for (index, turn) in record.line.turns().enumerate().skip(from) {
        if record
            .line
            .path(turn)
            .iter()
            .any(|&name| referee.coords.hole(board, name).is_none())
        {
            let first = || missing_holes(record, index, referee).next();
            findings.push_with(Severity::Error, || {
                first()
                    .unwrap_or_else(|| Diagnostic::new(Code::NoSuchHole, ""))
                    .after_turns(index)
            });
        }
    }
}

fn missing_holes<'a>(
    record: &'a Record,
    index: usize,
    referee: &'a Referee,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let (turn, board) = (record.line.turn(index), referee.game.rules().board());
    let missing = record
        .line
        .path(turn)
        .iter()
        .enumerate()
        .filter(move |&(_, &name)| referee.coords.hole(board, name).is_none());
    missing.map(move |(at, &name)| {
        no_such_hole(
            name,
            board,
            referee.coords,
            record.line.holes_site(turn, at, at),
        )
    })
}

pub(super) fn no_such_hole(
    name: HoleName,
    board: Board,
    coords: Coords,
    site: Option<Site>,
) -> Diagnostic {
    let names = || board.holes().filter_map(|hole| coords.name(hole));
    let alike = || names().filter(|other| other.shares_letter(name));
    let help = match (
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
    };
    let small = if board == Board::Small {
        " on the 73-hole board"
    } else {
        ""
    };
    Diagnostic::new(Code::NoSuchHole, format!("there is no hole {name}{small}"))
        .at(site, "not on the board")
        .advise(help)
}

fn explain(
    record: &Record,
    turn: &Turn,
    referee: &Referee,
    inferred: &Inferred,
    illegal: Illegal,
) -> Diagnostic {
    let (game, site) = (&referee.game, record.line.turn_site(turn));
    let mover = turn.by.or(game.to_move()).unwrap_or(Colour::Red);
    match illegal {
        Illegal::GameOver => {
            let winners = game
                .places()
                .iter()
                .filter(|place| place.rank() == 1)
                .map(|place| named(&record.tags, place.colours()));
            let when = match game.turns() {
                0 => "before the first turn".to_owned(),
                _ => format!("in round {}", game.round()),
            };
            Diagnostic::new(
                Code::GameOver,
                format!(
                    "the game is already over: {} won {when}",
                    list(winners, "and")
                ),
            )
            .at(site, "a turn after the end")
            .advise("take the later turns away, or start another game with `1.` or a tag")
        }
        Illegal::Unseated(colour) => {
            let seated = game.seating().seats.iter().map(|seat| seat.colour);
            Diagnostic::new(
                Code::UnseatedColour,
                format!("{colour} has no seat in this game"),
            )
            .at(site, "not at the table")
            .advise(format!(
                "the colours are {}; it is {}'s turn",
                list(seated, "and"),
                game.to_move().unwrap_or(colour)
            ))
        }
        Illegal::Out(_) => {
            let what = match game.side_of(mover).and_then(|side| game.place_of(side)) {
                Some(place) if place.cause == Cause::Resigned => {
                    format!("resigned in round {}", place.round)
                }
                Some(place) => format!(
                    "finished {} in round {}",
                    ordinal(place.rank()),
                    place.round
                ),
                None => "has finished".to_owned(),
            };
            Diagnostic::new(
                Code::PlayerOut,
                format!("{mover} {what}, and takes no more turns"),
            )
            .at(site, "a turn by a player who is out")
            .advise(format!("it is {}'s turn", game.to_move().unwrap_or(mover)))
        }
        Illegal::WrongTurn { due, .. } => {
            let due = game.colour_of(due);
            let help = match (inferred.unseen.contains(&due), game.seating().seats.len()) {
                (true, 6) if inferred.unseen.len() == 1 => format!(
                    "{due} was seated to make six, since five is no standard number; to play as five, add `seating=free` to the rules"
                ),
                (true, _) => format!(
                    "{due} has no move in the record, and was seated to complete the layout; a `Seats` tag would settle who plays"
                ),
                (false, _) => format!("{due}'s turn is missing, or this one has the wrong label"),
            };
            Diagnostic::new(
                Code::WrongTurn,
                format!("it is {due}'s turn, not {mover}'s"),
            )
            .at(site, "out of turn")
            .advise(help)
        }
        Illegal::MustMove => Diagnostic::new(
            Code::CannotPass,
            format!("{mover} cannot pass while there is a legal move"),
        )
        .at(record.line.action_site(turn), "a pass")
        .advise_all(advice::any_move(referee)),
        Illegal::Path(bad) => explain_path(record, turn, referee, mover, bad),
    }
}
