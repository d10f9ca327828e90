//! Patches for a game in notation, however loosely it was typed.

use super::difference::{Addition, EditOperation};
use super::{Patch, line_end, line_start};
use crate::ccn::notation::{
    indent_after, is_only_markup, margin_of, opens_condition, write_between_turns, write_comment,
    write_tag, write_turn,
};
use crate::ccn::record::{LineOfPlay, NoteKind, Record, SideLine, Tag, TagKey};
use std::ops::Range;

pub(super) fn patches(
    text: &str,
    old: &Record,
    operation: &EditOperation<'_>,
    wanted: &Record,
) -> Option<Vec<Patch>> {
    let game = GameText { text, record: old };
    Some(match operation {
        EditOperation::SetTag(tag) => vec![game.set_tag(tag)],
        EditOperation::RemoveTag(tag) => vec![game.erase(game.tag_range(tag)?, false)],
        EditOperation::Remove { kept, lines } => game.remove(*kept, lines),
        EditOperation::Rewrite(turns) => {
            let spelt = |index| spell(Addition::Turn(index), &wanted.line);
            let patch = |&index: &usize| Patch::new(game.turn_range(index), spelt(index));
            turns.iter().map(patch).collect()
        }
        EditOperation::Add(groups) => {
            let patch = |(after, group): &(usize, Vec<_>)| game.add(*after, group, &wanted.line);
            groups.iter().map(patch).collect()
        }
    })
}

/// Turns each side line into a comment with the same words.
pub(super) fn braces_for_side_lines(record: &Record) -> Vec<Patch> {
    let brace = |side: &SideLine| {
        let span = side.span()?;
        let mut inside = span.text().chars();
        inside.next().zip(inside.next_back())?;
        let comment = write_comment(inside.as_str().trim());
        Some(Patch::new(side.span.range(), comment))
    };
    let mut patches: Vec<_> = record.line.side_lines().iter().filter_map(brace).collect();
    patches.sort_by_key(|patch| patch.range.start);
    patches
}

/// A record, and the text to which its spans refer.
struct GameText<'a> {
    text: &'a str,
    record: &'a Record,
}

impl GameText<'_> {
    /// The range of a tag, with its name and brackets.
    fn tag_range(&self, tag: &Tag) -> Option<Range<usize>> {
        let Range { start, end } = tag.span.as_ref()?.bytes.range();
        if tag.is_unbracketed {
            return Some(line_start(self.text, start)..line_end(self.text, end));
        }
        let mut after = self.text[end..].char_indices();
        let (close, bracket) = after.find(|(_, c)| matches!(c, ']' | '］'))?;
        Some(self.text[..start].rfind(['[', '［'])?..end + close + bracket.len_utf8())
    }

    /// The range of a turn, with its number, label and the notes beside it.
    fn turn_range(&self, index: usize) -> Range<usize> {
        let line = &self.record.line;
        let turn = line.turn(index);
        let ends = line.notes_beside(index).map(|note| note.span.end);
        turn.start as usize..ends.fold(turn.span.end, u32::max) as usize
    }

    /// Where the first turn or side line begins.
    fn body_start(&self) -> Option<usize> {
        let line = &self.record.line;
        let side_line = line.side_lines().first().map(|side| side.span.start);
        let starts = line.first().map(|turn| turn.start).into_iter();
        Some(starts.chain(side_line).min()? as usize)
    }

    /// The tags above the turns, each with its range.
    fn header(&self) -> impl Iterator<Item = (TagKey, Range<usize>)> {
        let body = self.body_start().unwrap_or(usize::MAX);
        let with_range = |tag: &Tag| Some((tag.key, self.tag_range(tag)?));
        let tags = self.record.tags.iter().filter_map(with_range);
        tags.filter(move |(_, range)| range.start < body)
    }

    fn set_tag(&self, tag: &Tag) -> Patch {
        let text = self.text;
        let written = write_tag(tag);
        let old = self.record.tags.find(tag.key, tag.name());
        if let Some(range) = old.and_then(|old| self.tag_range(old)) {
            return Patch::new(range, written);
        }
        let earlier = self.header().filter(|(key, _)| *key <= tag.key);
        if let Some(end) = earlier.map(|(_, range)| range.end).max() {
            let below = line_end(text, end);
            return match self.body_start() {
                Some(body) if body < below => Patch::insert(end, format!(" {written}")),
                _ => Patch::insert(below, format!("\n{written}")),
            };
        }
        let top = self.header().map(|(_, range)| range.start).min();
        if top.is_none() && tag.key.is_about_ending() {
            // Above a game with no tags, a result tag would be read as part of the previous game.
            let at = line_end(text, self.end_of_turns(self.record.line.len()));
            return Patch::insert(at, format!("\n{written}"));
        }
        let notes = self.record.line.notes_after(0).iter();
        let comments = notes.filter(|note| note.kind == NoteKind::OwnLineComment);
        let comments = comments.map(|note| note.span.start as usize);
        let top = top.or_else(|| comments.chain(self.body_start()).min());
        Patch::insert(line_start(text, top.unwrap_or(0)), written + "\n")
    }

    fn remove(&self, kept: usize, lines: &[&SideLine]) -> Vec<Patch> {
        let line = &self.record.line;
        let turns = (kept..line.len()).map(|index| self.turn_range(index));
        let notes = (kept..line.len()).flat_map(|index| line.notes_on(index));
        let notes = notes.filter(|note| !note.is_beside_turn());
        let notes = notes.map(|note| note.span.range());
        let sides = lines.iter().map(|side| side.span.range());
        let mut ranges: Vec<_> = turns.chain(notes).chain(sides).collect();
        ranges.sort_by_key(|range| range.start);
        // Adjacent ranges are merged, so that `erase` sees when they make up a whole line.
        ranges.dedup_by(|next, range| {
            let between = self.text.get(range.end..next.start).unwrap_or_default();
            let touches = between.chars().all(|c| " \t,;.*_`|".contains(c));
            if touches {
                range.end = next.end.max(range.end);
            }
            touches
        });
        let empties = kept == 0 && lines.len() == line.side_lines().len();
        let erase = |range| self.erase(range, empties);
        ranges.into_iter().map(erase).collect()
    }

    /// Removes a range, and its whole line if only markup is left on it.
    fn erase(&self, Range { start, end }: Range<usize>, empties_game: bool) -> Patch {
        let text = self.text;
        let first = line_start(text, start);
        let last = line_end(text, end);
        let before = &text[first..start];
        let after = &text[end..last];
        // A `[/code]` with no `[code]` on its line must stay, since it closes a block that began above.
        let is_paired = before.matches('[').count() == after.matches('[').count();
        let range = if !(is_only_markup(before, after) && is_paired) {
            match before.trim_end_matches([' ', ',', ';']) {
                "" => start..last - after.trim_start_matches([' ', ',', ';']).len(),
                kept => first + kept.len()..end,
            }
        } else if first == 0 {
            0..(last + 1).min(text.len())
        } else {
            // With the last remaining turn goes the blank line between the tags and the turns.
            let blank = empties_game && text[..first].ends_with("]\n\n");
            first - 1 - usize::from(blank)..last
        };
        Patch::new(range, "")
    }

    /// The end of the first `turns` turns with their comments and side lines, before any signature or other prose.
    fn end_of_turns(&self, turns: usize) -> usize {
        let line = &self.record.line;
        let last = match turns.checked_sub(1) {
            Some(index) => self.turn_range(index).end,
            None => self.header().map(|(_, range)| range.end).max().unwrap_or(0),
        };
        let sides = line.side_lines_after(turns).iter();
        let last = sides.fold(last, |end, side| end.max(side.span.end as usize));
        let notes = line.notes_after(turns).iter();
        notes
            .filter(|note| note.span.start as usize >= last)
            .take_while(|note| note.kind != NoteKind::Prose)
            .fold(last, |end, note| end.max(note.span.end as usize))
    }

    /// Adds what `wanted` has after the first `after` turns.
    fn add(&self, after: usize, group: &[Addition<'_>], wanted: &LineOfPlay) -> Patch {
        let text = self.text;
        let old = &self.record.line;
        let end = self.end_of_turns(after);
        let next_turn = old.get(after).map(|turn| turn.start as usize);
        if let Some(next) = next_turn.filter(|&next| next <= line_end(text, end) || after == 0) {
            let spelt = group.iter().map(|&addition| spell(addition, wanted) + " ");
            return Patch::insert(next, spelt.collect::<String>());
        }
        // Moves under a sentence that begins with `If` are not played unless a blank line comes between.
        let is_under_condition = old
            .notes_after(after)
            .iter()
            .any(|note| opens_condition(&note.text) && !text[note.span.range()].starts_with('{'));
        let needs_gap = is_under_condition || self.body_start().is_none();
        let mut lines = if needs_gap { "\n" } else { "" }.to_owned();
        let numbered = old.turns().take(after).rev().find_map(|turn| turn.round);
        let mut indent = numbered.map_or(0, indent_after);
        for &addition in group {
            let margin = match addition {
                Addition::Turn(index) if let Some(round) = wanted.turn(index).round => {
                    indent = indent_after(round);
                    0
                }
                Addition::Turn(_) => indent,
                Addition::Between(item) => margin_of(item, indent),
            };
            lines += &format!("\n{:margin$}{}", "", spell(addition, wanted));
        }
        let at = line_end(text, end);
        lines.extend((at == text.len()).then_some('\n'));
        Patch::insert(at, lines)
    }
}

fn spell(addition: Addition<'_>, line: &LineOfPlay) -> String {
    match addition {
        Addition::Turn(index) => write_turn(line, index, line.turn(index).round),
        Addition::Between(item) => write_between_turns(item),
    }
}
