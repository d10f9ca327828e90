//! Rewrites a record in another way of naming holes.

use super::refusal::no_such_hole;
use super::setup::own_rules;
use crate::board::{Coords, HoleName};
use crate::diagnostic::{Code, Diagnostic, Site};
use crate::record::{Key, Record, Tag, values};

/// Fails at the first name that is no hole, or whose hole has no name in `target`.
pub(crate) fn rename(record: &Record, target: Coords) -> Result<Record, Diagnostic> {
    let board = own_rules(record)?.board();
    let coords = record
        .tags
        .get(Key::Coords)
        .map(|tag| tag.parse(values::coords))
        .transpose()?
        .unwrap_or_default();
    let translate = |name: HoleName, site: &dyn Fn() -> Option<Site>| {
        let hole = coords
            .hole(board, name)
            .ok_or_else(|| no_such_hole(name, board, coords, site()))?;
        target.name(hole).ok_or_else(|| {
            Diagnostic::new(Code::NamelessHole, format!("{name} has no `{}` name", target.word()))
                .at(site(), "in a side point")
                .advise("`rhombus` names only the N and S points and the hexagon; choose other names for this game")
        })
    };
    let mut renamed = record.clone();
    if let Some(tag) = record.tags.get(Key::Position) {
        let mut pieces = tag.parse(values::position)?;
        for name in pieces.iter_mut().flat_map(|piece| &mut piece.1) {
            *name = translate(*name, &|| tag.site_of(&name.to_string()))?;
        }
        renamed
            .tags
            .set(Tag::new(Key::Position, values::write_position(&pieces)));
    }
    for (index, turn) in record
        .line
        .turns()
        .enumerate()
        .filter(|(_, turn)| !record.line.path(turn).is_empty())
    {
        let names = record
            .line
            .path(turn)
            .iter()
            .enumerate()
            .map(|(at, &name)| translate(name, &|| record.line.holes_site(turn, at, at)));
        let names = names
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| error.after_turns(index))?;
        renamed.line.set_path(index, names);
    }
    match target {
        Coords::Grid => renamed.tags.remove(Key::Coords),
        _ => renamed.tags.set(Tag::new(Key::Coords, target.word())),
    }
    Ok(renamed)
}
