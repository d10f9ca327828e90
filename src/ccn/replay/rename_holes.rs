//! Rewrites a record in another way of naming holes.

use super::start::{find_hole, own_rules};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::turn::HoleNameFault;
use crate::ccn::record::{LineOfPlay, Record, Tag, TagKey, values};
use crate::game::board::{Board, Coords, HoleName};

struct HoleRenamer {
    board: Board,
    coords: Coords,
    target: Coords,
}

/// Fails at the first name that is no hole, or whose hole has no name in `target`.
pub(crate) fn rename(record: &Record, target: Coords) -> Result<Record, Diagnostic> {
    let board = own_rules(record)?.board();
    let coords = record
        .tags
        .get(TagKey::Coords)
        .map(|tag| tag.parse(values::coords));
    let coords = coords.transpose()?.unwrap_or_default();
    let renaming = HoleRenamer {
        board,
        coords,
        target,
    };
    let mut renamed = record.clone();
    if let Some(tag) = record.tags.get(TagKey::Position) {
        let mut pieces = tag.parse(values::position)?;
        for name in pieces.iter_mut().flat_map(|piece| &mut piece.1) {
            let span = tag.span_of(&name.to_string());
            *name = renaming.name(*name).map_err(|fault| fault.at(span))?;
        }
        renamed
            .tags
            .set(Tag::new(TagKey::Position, values::write_position(&pieces)));
    }
    renaming.line(&mut renamed.line)?;
    match target {
        Coords::Grid => renamed.tags.remove(TagKey::Coords),
        _ => renamed.tags.set(Tag::new(TagKey::Coords, target.word())),
    }
    Ok(renamed)
}

impl HoleRenamer {
    fn name(&self, name: HoleName) -> Result<HoleName, HoleNameFault> {
        let hole = find_hole(name, self.board, self.coords)?;
        let target = self.target;
        target
            .name(hole)
            .ok_or(HoleNameFault::Nameless { name, target })
    }

    fn line(&self, line: &mut LineOfPlay) -> Result<(), Diagnostic> {
        for index in 0..line.len() {
            let turn = line.turn(index);
            let new_name = |(at, &name)| {
                let span = || line.span_of(turn).of_holes(at, at);
                self.name(name)
                    .map_err(|fault| fault.at(span()).after_turns(index))
            };
            let names = line.path(turn).iter().enumerate().map(new_name);
            let names = names.collect::<Result<Vec<_>, _>>()?;
            if !names.is_empty() {
                line.set_path(index, names);
            }
        }
        let mut renamed = Ok(());
        line.edit_side_lines(|sides| {
            renamed = sides.iter_mut().try_for_each(|side| {
                self.line(&mut side.line)
                    .map_err(|error| error.after_turns(side.fork()))
            });
        });
        renamed
    }
}
