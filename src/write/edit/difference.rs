//! What must be done to one record's text for it to read as another.

use crate::ccn::record::{Key, Line, LineKind, Note, NoteKind, Record, SideLine, Tag};
use std::collections::HashSet;

/// One change, whose patches do not overlap.
pub(super) enum Operation<'a> {
    /// The record is to have side lines, so its version must be 2.
    RaiseVersion,
    SetTag(&'a Tag),
    RemoveTag(&'a Tag),
    /// The turns from `kept` on go, and so do these side lines.
    Remove {
        kept: usize,
        lines: Vec<&'a SideLine>,
    },
    /// The turns at these indexes are written anew.
    Rewrite(Vec<usize>),
    /// In the order of the text, each group with the number of old turns that stand before it.
    Add(Vec<(usize, Vec<Addition<'a>>)>),
}

/// A part of the wanted line.
#[derive(Clone, Copy)]
pub(super) enum Addition<'a> {
    Turn(usize),
    Note(&'a Note),
    SideLine(&'a SideLine),
}

pub(crate) fn differs(old: &Record, wanted: &Record) -> bool {
    next_operation(old, wanted).is_some()
}

/// None once `old` is as wanted. A note between turns is never taken away: it may be a signature.
pub(super) fn next_operation<'a>(old: &'a Record, wanted: &'a Record) -> Option<Operation<'a>> {
    let (from, to) = (&old.line, &wanted.line);
    if old.tags.version() != Some(2) && !unmatched(to, from).is_empty() {
        return Some(Operation::RaiseVersion);
    }
    if let Some(tag) = lacking(wanted, old).next() {
        return Some(Operation::SetTag(tag));
    }
    if let Some(tag) = lacking(old, wanted).next() {
        return Some(Operation::RemoveTag(tag));
    }
    let (kept, lines) = (from.len().min(to.len()), unmatched(from, to));
    if kept < from.len() || !lines.is_empty() {
        return Some(Operation::Remove { kept, lines });
    }
    let differs = |&index: &usize| {
        let notes = |line: &'a Line| line.notes_on(index).map(|note| (note.kind, &note.text));
        !is_same_turn(from, to, index) || !notes(from).eq(notes(to))
    };
    let changed: Vec<_> = (0..kept).filter(differs).collect();
    if !changed.is_empty() {
        return Some(Operation::Rewrite(changed));
    }
    Some(additions(from, to))
        .filter(|groups| !groups.is_empty())
        .map(Operation::Add)
}

/// Whether two records have the same tags and the same play.
pub(super) fn is_same_game(one: &Record, other: &Record) -> bool {
    let spelt = |line: &Line| line.turns().map(|it| line.spell(it)).collect::<Vec<_>>();
    lacking(one, other).chain(lacking(other, one)).count() == 0
        && spelt(&one.line) == spelt(&other.line)
        && one.findings.has_errors() == other.findings.has_errors()
}

/// The tags of `record` that `other` lacks, or gives another value. The version follows from the side lines.
fn lacking<'a>(record: &'a Record, other: &'a Record) -> impl Iterator<Item = &'a Tag> {
    let is_alike = |one: &Tag, other: &Tag| {
        one.value == other.value
            || one
                .canonical()
                .is_some_and(|it| Some(it) == other.canonical())
    };
    record.tags.iter().filter(move |tag| {
        let counterpart = other.tags.find(tag.key, tag.name());
        tag.key != Key::Version && !counterpart.is_some_and(|it| is_alike(tag, it))
    })
}

fn is_same_turn(one: &Line, other: &Line, index: usize) -> bool {
    let turn = |line: &Line| {
        let turn = line.turn(index);
        (turn.round, turn.by, line.spell(turn))
    };
    turn(one) == turn(other)
}

/// On one line of text, a note between a side line's turns becomes a comment, so only its words count.
fn is_same_line(one: &SideLine, other: &SideLine) -> bool {
    let (line, its) = (&one.line, &other.line);
    let mut inner = line.side_lines().iter().zip(its.side_lines());
    let words = line.notes().iter().map(|note| &note.text);
    (one.after, one.kind, line.len()) == (other.after, other.kind, its.len())
        && (0..line.len()).all(|index| is_same_turn(line, its, index))
        && words.eq(its.notes().iter().map(|note| &note.text))
        && line.side_lines().len() == its.side_lines().len()
        && inner.all(|(one, other)| is_same_line(one, other))
}

/// The side lines of `line` that `other` does not have at the same place.
fn unmatched<'a>(line: &'a Line, other: &Line) -> Vec<&'a SideLine> {
    let mut lone = Vec::new();
    for here in line.side_lines().chunk_by(|a, b| a.after == b.after) {
        let mut left: Vec<_> = other.side_lines_after(here[0].after).iter().collect();
        // From the back, where taking one away is cheap.
        left.reverse();
        for side in here {
            match left.iter().rposition(|it| is_same_line(side, it)) {
                Some(twin) => drop(left.remove(twin)),
                None => lone.push(side),
            }
        }
    }
    lone
}

fn additions<'a>(old: &Line, wanted: &'a Line) -> Vec<(usize, Vec<Addition<'a>>)> {
    let written: HashSet<&str> = old.notes().iter().map(|note| &*note.text).collect();
    let is_new = |note: &&Note| note.kind == NoteKind::Aside && !written.contains(&*note.text);
    let notes = wanted.notes().iter().filter(is_new);
    let notes = notes.map(|note| (note.after, 1, Addition::Note(note)));
    let lines = unmatched(wanted, old).into_iter().map(|side| {
        let rank = match side.kind {
            LineKind::Alternative => 0,
            LineKind::Conditional => 2,
        };
        (side.after, rank, Addition::SideLine(side))
    });
    let turns = (old.len()..wanted.len()).map(|index| (index, 3, Addition::Turn(index)));
    let mut all: Vec<_> = notes.chain(lines).chain(turns).collect();
    all.sort_by_key(|&(after, rank, _)| (after, rank));
    let place = |addition: &(usize, _, _)| addition.0.min(old.len());
    all.chunk_by(|a, b| place(a) == place(b))
        .map(|group| (place(&group[0]), group.iter().map(|it| it.2).collect()))
        .collect()
}
