//! Taking back turns, or a declared result.

use super::declared_result::{has_declared_result, remove_result, remove_wrong_result};
use super::numbered_turns;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::notation::{write_side_line, write_tag};
use crate::ccn::record::{LineOfPlay, Record, Tag};
use crate::ccn::replay::complete;
use crate::text::join;
use crate::write::frames::RoundSelector;

pub(crate) struct UndoResult {
    pub record: Record,
    /// The turns, side lines and result that were removed, in notation.
    pub removed: Vec<String>,
    /// The turns of each removed side line that may once have been a conditional line.
    ///
    /// They are not restored: a lapsed conditional line looks like any other side line, and an answer that
    /// nobody prepared must never be played.
    pub possible_conditionals: Vec<String>,
}

pub(crate) enum UndoError {
    NoTurns,
    NoSuchTurn { legal_turns: usize, last_round: u32 },
    BadSetup(Diagnostic),
}

/// Takes back a declared result, and every turn after `target`.
///
/// With no target, takes back a declared result if there is one, or else the last turn.
pub(crate) fn undo(old: &Record, target: Option<RoundSelector>) -> Result<UndoResult, UndoError> {
    let mut record = old.clone();
    let mut removed_tags = match has_declared_result(old) {
        true => remove_result(&mut record),
        false => Vec::new(),
    };
    let kept = match target {
        Some(target) => turns_until(target, &record)?,
        None if !removed_tags.is_empty() => old.line.len(),
        None => old.line.len().checked_sub(1).ok_or(UndoError::NoTurns)?,
    };
    record.line.truncate(kept);
    removed_tags.extend(remove_wrong_result(&mut record));
    let side_lines = old.line.alternatives_to(kept).map(|side| &side.line);
    let spell = |line: &LineOfPlay| join(line.turns().map(|turn| line.spell(turn)), " ");
    Ok(UndoResult {
        record,
        removed: describe_removed(&complete(old).line, kept, &removed_tags),
        possible_conditionals: side_lines
            .filter(|line| line.len() > 1)
            .map(spell)
            .collect(),
    })
}

fn turns_until(target: RoundSelector, record: &Record) -> Result<usize, UndoError> {
    let outcome = record.replay();
    let frame = outcome
        .frames(record)
        .filter(|frame| target.matches(frame))
        .last();
    match (frame, outcome.game(), outcome.first_error()) {
        (Some(frame), ..) => Ok(frame.game.turns()),
        (None, None, Some(error)) => Err(UndoError::BadSetup(error.clone())),
        (None, game, _) => Err(UndoError::NoSuchTurn {
            legal_turns: outcome.turns(),
            last_round: game.map_or(0, |game| game.last_round()),
        }),
    }
}

fn describe_removed(line: &LineOfPlay, kept: usize, tags: &[Tag]) -> Vec<String> {
    let mut removed = Vec::new();
    for (index, turn) in (kept..).zip(numbered_turns(line, kept)) {
        removed.push(turn);
        removed.extend(line.side_lines_after(index + 1).iter().map(write_side_line));
    }
    if !tags.is_empty() {
        let tags = join(tags.iter().map(write_tag), " ");
        removed.push(format!("the result {tags}"));
    }
    removed
}
