//! Taking back turns, a declared result, or conditional lines.

use super::declared_result::{has_declared_result, remove_result, remove_wrong_result};
use super::numbered_turns;
use crate::ccn::notation::{write_between_turns, write_side_line, write_tag};
use crate::ccn::record::{BetweenTurns, LineOfPlay, Record, Tag};
use crate::ccn::replay::complete;
use crate::text::{count, join};
use crate::write::UsageError;
use crate::write::frames::FrameSelector;
use crate::write::report::GameTitle;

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

/// Takes back a declared result, and every turn after `target`.
///
/// With no target, takes back a declared result if there is one, or else the last turn.
pub(crate) fn undo(
    old: &Record,
    target: Option<FrameSelector>,
    title: GameTitle<'_>,
) -> Result<UndoResult, UsageError> {
    let mut record = old.clone();
    let mut removed_tags = match has_declared_result(old) {
        true => remove_result(&mut record),
        false => Vec::new(),
    };
    let kept = match target {
        Some(target) => turns_until(target, &record)?,
        None if !removed_tags.is_empty() => old.line.len(),
        None if !old.line.is_empty() => old.line.len() - 1,
        None => return Err(UsageError::new(format!("{title} has no turn to take back"))),
    };
    record.line.truncate(kept);
    removed_tags.extend(remove_wrong_result(&mut record));
    let side_lines = old.line.alternatives_to(kept).map(|side| &side.line);
    let long_enough = side_lines.filter(|line| line.len() > 1);
    let spell = |line: &LineOfPlay| join(line.turns().map(|turn| line.spell(turn)), " ");
    Ok(UndoResult {
        record,
        removed: describe_removed(&complete(old).line, kept, &removed_tags),
        possible_conditionals: long_enough.map(spell).collect(),
    })
}

/// Removes the conditional lines that wait for the next turn.
pub(crate) fn withdraw_conditionals(
    old: &Record,
    title: GameTitle<'_>,
) -> Result<UndoResult, UsageError> {
    let mut record = old.clone();
    let removed = record.line.take_conditionals(old.line.len());
    if removed.is_empty() {
        let message = format!("{title} has no conditional line that is waiting");
        return Err(UsageError::new(message));
    }
    Ok(UndoResult {
        record,
        removed: removed.iter().map(write_side_line).collect(),
        possible_conditionals: Vec::new(),
    })
}

fn turns_until(target: FrameSelector, record: &Record) -> Result<usize, UsageError> {
    let outcome = record.replay();
    if let Some(frame) = target.last_match(record, &outcome) {
        return Ok(frame.game.turns());
    }
    if let (None, Some(error)) = (outcome.game(), outcome.first_error()) {
        return Err(error.clone().into());
    }
    let turns = count(outcome.turns(), "legal turn");
    let round = outcome.game().map_or(0, |game| game.last_round());
    Err(UsageError::with_help(
        "this game has no such turn to go back to",
        format!("it has {turns}, the last in round {round}"),
    ))
}

fn describe_removed(line: &LineOfPlay, kept: usize, tags: &[Tag]) -> Vec<String> {
    let mut removed = Vec::new();
    for (index, turn) in (kept..).zip(numbered_turns(line, kept)) {
        removed.push(turn);
        let items = line.between_turns(index + 1).into_iter();
        let goes_too = |item: &_| !matches!(item, BetweenTurns::Note(note) if !note.is_on_turn());
        removed.extend(items.filter(goes_too).map(write_between_turns));
    }
    if !tags.is_empty() {
        let tags = join(tags.iter().map(write_tag), " ");
        removed.push(format!("the result {tags}"));
    }
    removed
}
