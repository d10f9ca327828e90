//! The `Result` and `Termination` tags against the replay.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::ending::ResultFault;
use crate::ccn::record::values::{self, FORFEIT, ResultClaim};
use crate::ccn::record::{Record, TagKey};
use crate::game::board::Colour;
use crate::game::play::{Game, PlaceCause, Side};

/// Ends `game` where the tags declare its end, or gives the diagnostic for tags that disagree with it.
pub(super) fn apply_result(record: &Record, game: &mut Game) -> Option<Diagnostic> {
    let result = record.tags.get(TagKey::Result);
    let termination = record.tags.get(TagKey::Termination);
    let span = &result.or(termination)?.span;
    let claim = result.and_then(|tag| values::claim(&tag.value).ok());
    let ended_by = termination.and_then(|tag| values::termination(&tag.value).ok());
    let fault = declare(game, claim, ended_by).err()?;
    Some(fault.at(span.clone(), game).after_turns(game.turns()))
}

/// After an error the game is as it was.
fn declare(
    game: &mut Game,
    claim: Option<ResultClaim>,
    ended_by: Option<&'static str>,
) -> Result<(), ResultFault> {
    let winners = sides_at_rank(game, 1);
    match (claim, ended_by) {
        (Some(ResultClaim::Open), _) if game.is_over() => return Err(ResultFault::LeftOpen),
        (None, _) if game.is_over() => {}
        (Some(ResultClaim::Open) | None, None) => {}
        (Some(ResultClaim::Open) | None, Some("abandoned" | FORFEIT)) => game.declare(&[]),
        (Some(ResultClaim::Open) | None, Some(how)) => return Err(ResultFault::Missing(how)),
        (Some(ResultClaim::Draw), Some(FORFEIT)) => return Err(ResultFault::DrawByForfeit),
        (Some(ResultClaim::Draw), _) if winners == 1 => return Err(ResultFault::NotADraw),
        (Some(ResultClaim::Draw), _) => game.share_place(PlaceCause::Declared),
        (Some(ResultClaim::Order(groups)), _) => {
            let sides = sides(game, groups)?;
            let mut declared = game.clone();
            if ended_by.is_some() {
                declared.declare(&sides);
            }
            (1..)
                .zip(sides)
                .try_for_each(|(claimed, side)| check_place(&declared, side, claimed))?;
            *game = declared;
        }
    }
    Ok(())
}

fn sides_at_rank(game: &Game, rank: usize) -> usize {
    let places = game.places().iter();
    places.filter(|place| place.rank() == rank).count()
}

fn check_place(game: &Game, side: Side, claimed: usize) -> Result<(), ResultFault> {
    let rank = game.place_of(side).map(|place| place.rank());
    // Sides that tie may be named in any order.
    if rank.is_some_and(|rank| (rank..rank + sides_at_rank(game, rank)).contains(&claimed)) {
        return Ok(());
    }
    let side = game.side_colours(side).to_vec();
    Err(ResultFault::WrongPlace {
        side,
        claimed,
        rank,
    })
}

/// The side that each group means. One colour is enough to name a side.
fn sides(game: &Game, groups: Vec<Vec<Colour>>) -> Result<Vec<Side>, ResultFault> {
    let mut sides = Vec::new();
    for group in groups {
        let is_whole = |&side: &Side| {
            group
                .iter()
                .all(|&colour| game.side_of(colour) == Some(side))
        };
        let side = game
            .side_of(group[0])
            .filter(|side| !sides.contains(side) && is_whole(side));
        sides.push(side.ok_or(ResultFault::NotASide(group))?);
    }
    Ok(sides)
}
