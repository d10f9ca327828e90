//! The differences between two records, as operations on the text of the first.

use crate::ccn::record::{BetweenTurns, LineOfPlay, NoteKind, Record, SideLine, Tag, TagKey};
use std::collections::HashSet;

/// One change, whose patches do not overlap.
pub(super) enum EditOperation<'a> {
    SetTag(Tag),
    RemoveTag(&'a Tag),
    /// Removes the turns from index `kept` on, and these side lines.
    Remove {
        kept: usize,
        lines: Vec<&'a SideLine>,
    },
    /// Writes the turns at these indices again.
    Rewrite(Vec<usize>),
    /// Inserts groups of items, in the order of the text. Each has the number of old turns that come before it.
    Add(Vec<(usize, Vec<Addition<'a>>)>),
}

/// An item of the wanted line that the old one lacks.
#[derive(Clone, Copy)]
pub(super) enum Addition<'a> {
    Turn(usize),
    Between(BetweenTurns<'a>),
}

pub(crate) fn differs(old: &Record, wanted: &Record) -> bool {
    next_operation(old, wanted).is_some()
}

/// None if `old` equals `wanted`. A note between turns is never removed, since it may be a signature.
pub(super) fn next_operation<'a>(old: &'a Record, wanted: &'a Record) -> Option<EditOperation<'a>> {
    let from = &old.line;
    let to = &wanted.line;
    if old.tags.version() != Some(2) && !unmatched_side_lines(to, from).is_empty() {
        // Side lines need format 2.
        return Some(EditOperation::SetTag(Tag::new(TagKey::Version, "2")));
    }
    if let Some(tag) = unmatched_tags(wanted, old).next() {
        return Some(EditOperation::SetTag(tag.clone()));
    }
    if let Some(tag) = unmatched_tags(old, wanted).next() {
        return Some(EditOperation::RemoveTag(tag));
    }
    let kept = from.len().min(to.len());
    let lines = unmatched_side_lines(from, to);
    if kept < from.len() || !lines.is_empty() {
        return Some(EditOperation::Remove { kept, lines });
    }
    let differs = |&index: &usize| {
        let notes =
            |line: &'a LineOfPlay| line.notes_beside(index).map(|note| (note.kind, &note.text));
        !is_same_turn(from, to, index) || !notes(from).eq(notes(to))
    };
    let changed: Vec<_> = (0..kept).filter(differs).collect();
    if !changed.is_empty() {
        return Some(EditOperation::Rewrite(changed));
    }
    let groups = additions(from, to);
    (!groups.is_empty()).then_some(EditOperation::Add(groups))
}

/// Whether two records have the same tags and the same turns.
pub(super) fn is_same_game(one: &Record, other: &Record) -> bool {
    fn spelt(line: &LineOfPlay) -> impl Iterator<Item = String> {
        line.turns().map(|turn| line.spell(turn))
    }
    unmatched_tags(one, other).next().is_none()
        && unmatched_tags(other, one).next().is_none()
        && spelt(&one.line).eq(spelt(&other.line))
        && one.findings.has_errors() == other.findings.has_errors()
}

/// The tags of `record` that `other` lacks, or gives another value. The version is ignored.
fn unmatched_tags<'a>(record: &'a Record, other: &'a Record) -> impl Iterator<Item = &'a Tag> {
    let is_alike = |one: &Tag, other: &Tag| {
        let canonical = one.canonical();
        one.value == other.value || (canonical.is_some() && canonical == other.canonical())
    };
    record.tags.iter().filter(move |tag| {
        let counterpart = other.tags.find(tag.key, tag.name());
        tag.key != TagKey::Version && !counterpart.is_some_and(|found| is_alike(tag, found))
    })
}

fn is_same_turn(one: &LineOfPlay, other: &LineOfPlay, index: usize) -> bool {
    let turn = |line: &LineOfPlay| {
        let turn = line.turn(index);
        (turn.round, turn.by, line.spell(turn))
    };
    turn(one) == turn(other)
}

/// Only the text of notes is compared, since writing a side line can change their kind.
fn is_same_side_line(one: &SideLine, other: &SideLine) -> bool {
    let line = &one.line;
    let other_line = &other.line;
    let mut inner = line.side_lines().iter().zip(other_line.side_lines());
    let words = line.notes().iter().map(|note| &note.text);
    (one.after, one.kind, line.len()) == (other.after, other.kind, other_line.len())
        && (0..line.len()).all(|index| is_same_turn(line, other_line, index))
        && words.eq(other_line.notes().iter().map(|note| &note.text))
        && line.side_lines().len() == other_line.side_lines().len()
        && inner.all(|(one, other)| is_same_side_line(one, other))
}

/// The side lines of `line` that `other` does not have after the same turn.
fn unmatched_side_lines<'a>(line: &'a LineOfPlay, other: &LineOfPlay) -> Vec<&'a SideLine> {
    let mut unmatched = Vec::new();
    for here in line.side_lines().chunk_by(|a, b| a.after == b.after) {
        let mut candidates: Vec<_> = other.side_lines_after(here[0].after).iter().collect();
        // Reversed, because the match is usually the first, and removing from the end is cheap.
        candidates.reverse();
        for side in here {
            let is_same = |candidate: &&SideLine| is_same_side_line(side, candidate);
            match candidates.iter().rposition(is_same) {
                Some(index) => drop(candidates.remove(index)),
                None => unmatched.push(side),
            }
        }
    }
    unmatched
}

fn additions<'a>(old: &LineOfPlay, wanted: &'a LineOfPlay) -> Vec<(usize, Vec<Addition<'a>>)> {
    let written: HashSet<&str> = old.notes().iter().map(|note| &*note.text).collect();
    let new_lines = unmatched_side_lines(wanted, old).into_iter();
    let new_lines: HashSet<*const SideLine> = new_lines.map(std::ptr::from_ref).collect();
    let is_new = |item: &BetweenTurns<'_>| match *item {
        BetweenTurns::Note(note) => note.kind != NoteKind::Prose && !written.contains(&*note.text),
        BetweenTurns::SideLine(side) => new_lines.contains(&std::ptr::from_ref(side)),
    };
    let mut all = Vec::new();
    for after in 0..=wanted.len() {
        let items = wanted.between_turns(after).into_iter().filter(is_new);
        all.extend(items.map(|item| (after, Addition::Between(item))));
        if (old.len()..wanted.len()).contains(&after) {
            all.push((after, Addition::Turn(after)));
        }
    }
    let old_turns = |&(after, _): &(usize, _)| after.min(old.len());
    let items = |group: &[_]| group.iter().map(|&(_, item)| item).collect();
    all.chunk_by(|a, b| old_turns(a) == old_turns(b))
        .map(|group| (old_turns(&group[0]), items(group)))
        .collect()
}
