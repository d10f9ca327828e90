//! Reads the items of `turns`: turns, notes and side lines.

use super::line_key;
use super::node::{YamlNode, YamlValue};
use super::read::{MapEntry, TreeReader, whole_number};
use crate::ccn::diagnostic::Span;
use crate::ccn::diagnostic::wording::structured::{
    ExpectedValue, KeyFault, StructuredFault, YamlValueOwner,
};
use crate::ccn::notation;
use crate::ccn::parsers::fold::fold;
use crate::ccn::record::{
    Action, LabelMatch, LineOfPlay, MAX_SIDE_LINE_DEPTH, Note, NoteKind, SideLine, SideLineKind,
    Turn, place_of_last,
};
use crate::game::board::Colour;

const TURN_KEYS: [&str; 7] = [
    "round", "by", "move", "marks", "comment", "comments", "note",
];

/// An item's value for each of [`TURN_KEYS`].
type TurnFields<'n> = [Option<&'n YamlNode>; TURN_KEYS.len()];

impl TreeReader {
    /// Reads the list under `key`, which stands within `depth` side lines.
    pub(super) fn items(&mut self, list: &YamlNode, key: &str, depth: usize) {
        if !matches!(list.value, YamlValue::List(_) | YamlValue::Null) {
            self.expected(list, key, ExpectedValue::List);
        }
        for item in list.items() {
            self.item(item, depth);
            if depth == 0 {
                self.turns_read = Some(self.record.line.len());
            }
        }
    }

    fn item(&mut self, item: &YamlNode, depth: usize) {
        if item.text().is_some() {
            return self.turn(item, [None, None, Some(item), None, None, None, None]);
        }
        let entries = self.entries(item, YamlValueOwner::Turn);
        let as_side_line = |&entry| Some((self.side_line_kind(entry)?, entry));
        if let Some((kind, (_, key, list))) = entries.iter().find_map(as_side_line) {
            if entries.len() > 1 {
                self.bad_key(key, KeyFault::SideLineNotAlone);
            } else if depth == MAX_SIDE_LINE_DEPTH {
                self.fault(key, StructuredFault::LinesTooDeep(MAX_SIDE_LINE_DEPTH));
            } else if kind == SideLineKind::Alternative && self.record.line.is_empty() {
                self.fault(key, StructuredFault::NothingToReplace);
            } else {
                self.side_line(item, kind, list, depth);
            }
        } else if let Some(fields) = self.fields(&entries) {
            self.turn(item, fields);
        }
    }

    /// `or: d6-e7` is not a side line if a player is called Or: it is that player's move.
    fn side_line_kind(&self, (name, _, value): MapEntry<'_>) -> Option<SideLineKind> {
        let kinds = [SideLineKind::Alternative, SideLineKind::Conditional];
        let kind = kinds.into_iter().find(|&kind| line_key(kind) == name)?;
        (value.text().is_none() || self.player(name) == LabelMatch::Nobody).then_some(kind)
    }

    fn side_line(&mut self, item: &YamlNode, kind: SideLineKind, list: &YamlNode, depth: usize) {
        let inner = LineOfPlay::with_source(&self.document.source, 0);
        let outer = std::mem::replace(&mut self.record.line, inner);
        self.items(list, line_key(kind), depth + 1);
        let line = std::mem::replace(&mut self.record.line, outer);
        if !line.is_empty() {
            self.record.line.add_side_line(SideLine {
                after: self.record.line.len(),
                kind,
                line,
                span: self.document.part(item.span.range()).bytes,
            });
        } else if matches!(list.value, YamlValue::List(_)) {
            self.fault(item, StructuredFault::EmptySideLine);
        }
    }

    fn fields<'n>(&mut self, entries: &[MapEntry<'n>]) -> Option<TurnFields<'n>> {
        let mut fields = TurnFields::default();
        for &(name, key, value) in entries {
            match TURN_KEYS.iter().position(|&known| known == name) {
                Some(field) if fields[field].is_none() => fields[field] = Some(value),
                None if self.player(name) == LabelMatch::Nobody => {
                    self.bad_key(key, KeyFault::UnknownInTurn(&TURN_KEYS));
                    return None;
                }
                // The short form, `R: d6-e7`, gives both `by` and `move`.
                None if fields[1..3].iter().all(Option::is_none) => {
                    fields[1] = Some(key);
                    fields[2] = Some(value);
                }
                _ => {
                    self.bad_key(key, KeyFault::SecondMove);
                    return None;
                }
            }
        }
        Some(fields)
    }

    /// A turn with its notes, or a note alone.
    fn turn(&mut self, item: &YamlNode, fields: TurnFields<'_>) {
        let [round, by, action, marks, comment, comments, note] = fields;
        if let Some(node) = note {
            self.note(NoteKind::OwnLineComment, node, "note");
        }
        let Some(action) = action else {
            if note.is_none() || fields.iter().flatten().count() > 1 {
                self.fault(item, StructuredFault::NoMove);
            }
            return;
        };
        let round = round.and_then(|node| self.round(node));
        let by = by.and_then(|node| self.colour(node));
        let (parsed, marks) = self.action(action, marks);
        let span = self.span(action).bytes;
        self.record.line.push(Turn {
            round,
            by,
            action: parsed,
            source: 0,
            start: self.span(item).bytes.start.min(span.start),
            span,
        });
        if !marks.is_empty() {
            self.record.line.add_note(NoteKind::Marks, marks, span);
        }
        let listed = comments.map_or(&[][..], |node| match &node.value {
            YamlValue::List(items) => items,
            _ => std::slice::from_ref(node),
        });
        let comments = comment.into_iter().chain(listed);
        for node in comments.filter(|node| !node.is_null()) {
            self.note(NoteKind::Comment, node, "comment");
        }
    }

    fn note(&mut self, kind: NoteKind, node: &YamlNode, key: &str) {
        if let Some(text) = self.text(node, key) {
            let span = self.span(node).bytes;
            self.record.line.add_note(kind, text.to_owned(), span);
        }
    }

    fn round(&mut self, node: &YamlNode) -> Option<u32> {
        let number = node.text().and_then(|text| whole_number(text).parse().ok());
        if number.is_none() {
            self.expected(node, "round", ExpectedValue::Number);
        }
        number
    }

    fn player(&self, label: &str) -> LabelMatch {
        Colour::parse(fold(label).trim())
            .map_or_else(|| self.record.tags.match_label(label), LabelMatch::One)
    }

    fn colour(&mut self, node: &YamlNode) -> Option<Colour> {
        let label = self.text(node, "by")?;
        let fault = match self.player(label) {
            LabelMatch::One(colour) => return Some(colour),
            LabelMatch::Two(one, other) => {
                StructuredFault::AmbiguousLabel(label.to_owned(), [one, other])
            }
            LabelMatch::Nobody => {
                let known = self.record.tags.labels().map(str::to_owned);
                StructuredFault::UnknownPlayer(label.to_owned(), known.collect())
            }
        };
        self.fault(node, fault);
        None
    }

    /// The action, and its own marks followed by those under `marks`.
    fn action(&mut self, node: &YamlNode, marks: Option<&YamlNode>) -> (Action, String) {
        let span = self.span(node);
        let text = self.text(node, "move");
        let read = text.map(|text| notation::read_action(text, &span, &mut self.record));
        let read = read.and_then(|read| read.map_err(|error| self.report(error)).ok());
        let (action, mut all_marks) = read.unwrap_or((Action::Broken, String::new()));
        match marks.map(|node| (node, node.text())) {
            Some((_, Some(text))) if text.bytes().all(|byte| b"!?".contains(&byte)) => {
                all_marks.push_str(text);
            }
            Some((node, _)) => self.expected(node, "marks", ExpectedValue::Marks),
            None => {}
        }
        (action, all_marks)
    }

    /// Keeps each `# comment` as a note, so that it survives conversion.
    pub(super) fn keep_comments(&mut self, comments: &[Span]) {
        let notes = comments.iter().map(|comment| {
            let span = self.document.part(comment.range());
            Note {
                span: span.bytes,
                ..Note::new(0, NoteKind::OwnLineComment, span.text()[1..].trim())
            }
        });
        distribute_comments(notes.collect(), &mut self.record.line);
    }
}

/// Gives each comment to the innermost line that it stands in.
fn distribute_comments(comments: Vec<Note>, line: &mut LineOfPlay) {
    if comments.is_empty() {
        return;
    }
    let mut comments = comments.into_iter().peekable();
    let mut own = Vec::new();
    line.edit_side_lines(|sides| {
        let mut sides: Vec<_> = sides.iter_mut().collect();
        sides.sort_by_key(|side| side.span.start);
        for side in sides {
            let mut before = |end| -> Vec<Note> {
                std::iter::from_fn(|| comments.next_if(|note| note.span.start < end)).collect()
            };
            own.extend(before(side.span.start));
            distribute_comments(before(side.span.end), &mut side.line);
        }
    });
    own.extend(comments);
    for note in &mut own {
        note.after = line.turns_before(note.span.start);
        let sides = line.side_lines_after(note.after);
        let earlier = sides.partition_point(|side| side.span.start < note.span.start);
        note.follows = place_of_last(&sides[..earlier]);
    }
    line.edit_notes(|notes| {
        notes.append(&mut own);
        notes.sort_by_key(|note| (!note.is_on_turn()).then_some(note.span.start));
    });
}
