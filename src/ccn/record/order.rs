//! The order of the comments and side lines that stand between two turns.

use super::{LineOfPlay, Note, SideLine, SideLineKind};

/// Names one of the side lines that follow a turn: its kind, and its number among those of that kind.
pub(crate) type SideLinePlace = (SideLineKind, usize);

#[derive(Clone, Copy)]
pub(crate) enum BetweenTurns<'a> {
    Note(&'a Note),
    SideLine(&'a SideLine),
}

impl BetweenTurns<'_> {
    /// Whether it is a side line of this kind.
    pub(crate) fn is(self, kind: SideLineKind) -> bool {
        matches!(self, Self::SideLine(side) if side.kind == kind)
    }
}

/// The place of the last of these side lines, which are the first few that follow one turn.
pub(crate) fn place_of_last(sides: &[SideLine]) -> Option<SideLinePlace> {
    let kind = sides.last()?.kind;
    let of_earlier_kind = sides.partition_point(|side| side.kind < kind);
    Some((kind, sides.len() - of_earlier_kind))
}

impl LineOfPlay {
    /// What stands between the first `turns` turns and the next, other than the notes beside a turn.
    pub(crate) fn between_turns(&self, turns: usize) -> Vec<BetweenTurns<'_>> {
        let sides = self.side_lines_after(turns);
        let place = |(index, side)| {
            (
                place_of_last(&sides[..=index]),
                BetweenTurns::SideLine(side),
            )
        };
        let notes = self.notes_after(turns).iter();
        let notes = notes.filter(|note| !note.is_beside_turn());
        let mut all: Vec<_> = sides.iter().enumerate().map(place).collect();
        all.extend(notes.map(|note| (note.follows, BetweenTurns::Note(note))));
        all.sort_by_key(|&(place, _)| place);
        all.into_iter().map(|(_, item)| item).collect()
    }
}
