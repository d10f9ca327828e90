//! The `Result` and `Termination` tags against the replay.

use crate::board::Colour;
use crate::diagnostic::text::{join, ordinal};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Side};
use crate::record::values::{self, Claim};
use crate::record::{Key, Record};

/// Ends `game` where the tags declare its end, or gives the diagnostic for tags that disagree with it.
pub(super) fn settle(record: &Record, game: &mut Game) -> Option<Diagnostic> {
    let (result, termination) = (
        record.tags.get(Key::Result),
        record.tags.get(Key::Termination),
    );
    let site = result.or(termination)?.site.clone();
    let claim = result
        .and_then(|tag| values::claim(&tag.value).ok())
        .unwrap_or(Claim::Open);
    let ended_by = termination.and_then(|tag| values::termination(&tag.value).ok());
    let found = |code, message: String, help: String| {
        Some(
            Diagnostic::new(code, message)
                .at(site.clone(), "the record says this")
                .advise(help)
                .after_turns(game.turns()),
        )
    };
    let winners = game
        .places()
        .iter()
        .filter(|place| place.rank() == 1)
        .count();
    let by_replay = match winners {
        0 => "nobody has won yet".to_owned(),
        _ => format!(
            "by the replay it is \"{}\"",
            values::write_groups(game.places().iter().map(|place| place.colours()))
        ),
    };
    match claim {
        Claim::Open if game.is_over() => result.and(found(
            Code::OpenResult,
            "the result is left open, but the game is over".to_owned(),
            by_replay,
        )),
        Claim::Open => match ended_by? {
            "abandoned" => {
                game.declare(&[]);
                None
            }
            how => found(
                Code::WrongResult,
                format!("the game ended (`{how}`), but no result is given"),
                "add a `Result` tag: the winner's colour, or `draw`".to_owned(),
            ),
        },
        Claim::Draw if winners == 1 => found(
            Code::WrongResult,
            "the result is a draw, but the game has a winner".to_owned(),
            by_replay,
        ),
        Claim::Draw => {
            game.declare_draw();
            None
        }
        Claim::Order(groups) => {
            let mut declared = game.clone();
            let sides = match sides(game, &groups) {
                Ok(sides) => sides,
                Err(group) => {
                    let message = format!(
                        "{} is not a side of this game, or is named twice",
                        join(group, "+")
                    );
                    return found(
                        Code::WrongResult,
                        message,
                        "name each side once, the winner first".to_owned(),
                    );
                }
            };
            if ended_by.is_some() {
                declared.declare(&sides);
            }
            for (ahead, &side) in sides.iter().enumerate() {
                let (who, claimed) = (join(game.side_colours(side), "+"), ordinal(ahead + 1));
                let Some(place) = declared.place_of(side) else {
                    let help = format!(
                        "{by_replay}; if the game ended early, add [Termination \"agreed\"], or time, adjudicated or abandoned"
                    );
                    return found(
                        Code::WrongResult,
                        format!("the result puts {who} {claimed}, but {who} has no place yet"),
                        help,
                    );
                };
                // Sides that tie may be named in any order.
                let tied = declared
                    .places()
                    .iter()
                    .filter(|other| other.rank() == place.rank())
                    .count();
                if !(place.rank()..place.rank() + tied).contains(&(ahead + 1)) {
                    return found(
                        Code::WrongResult,
                        format!(
                            "the result puts {who} {claimed}, but {who} is {}",
                            ordinal(place.rank())
                        ),
                        by_replay,
                    );
                }
            }
            *game = declared;
            None
        }
    }
}

/// The side that each group means. One colour is enough to name a side.
fn sides<'a>(game: &Game, groups: &'a [Vec<Colour>]) -> Result<Vec<Side>, &'a [Colour]> {
    let mut sides = Vec::new();
    for group in groups {
        let side = game.side_of(group[0]).filter(|side| !sides.contains(side));
        sides.push(
            side.filter(|&side| {
                group
                    .iter()
                    .all(|&colour| game.side_of(colour) == Some(side))
            })
            .ok_or(&group[..])?,
        );
    }
    Ok(sides)
}
