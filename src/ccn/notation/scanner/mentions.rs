//! Finds the paths of a game's text that are none of its turns, and tells where each stands.

use super::Scanner;
use crate::ccn::diagnostic::Span;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::notation::lenient::sentence;
use crate::ccn::parsers::paths::find_paths;
use crate::ccn::record::{MentionedMove, NoteKind, TagKey};
use std::ops::Range;

impl Scanner<'_> {
    /// Gives the record a mention for each path in `range` that is outside its turns.
    pub(super) fn collect_mentions(&mut self, range: Range<usize>) {
        let mut at = range.start;
        for (span, reason) in self.marked_spans() {
            let start = (span.start as usize).clamp(at, range.end);
            let end = (span.end as usize).clamp(start, range.end);
            self.add_mentions(at..start, UnplayedReason::InSentence);
            if let Some(reason) = reason {
                self.add_mentions(start..end, reason);
            }
            at = end;
        }
        self.add_mentions(at..range.end, UnplayedReason::InSentence);
    }

    /// The parts of the text that are not plain prose, in order, each with why a path there is not
    /// played. Turns and a `Position` have no reason, since they hold no mention.
    fn marked_spans(&mut self) -> Vec<(Span, Option<UnplayedReason>)> {
        // A record's comments, side lines and tags are known from the record itself.
        let in_message = |reason| self.surroundings.is_message().then_some(reason);
        let line = &self.record.line;
        let turns = line.turns().map(|turn| (turn.span, None));
        let sides = line.side_lines().iter();
        let sides = sides.map(|side| (side.span, in_message(UnplayedReason::SideLine)));
        let comments = line.notes().iter().filter_map(|note| {
            let written = self.source.text.get(note.span.range())?;
            let reason = match written.chars().next()? {
                _ if note.kind == NoteKind::Prose => return None,
                '{' | '｛' => in_message(UnplayedReason::Comment),
                '(' | '#' if !self.surroundings.is_message() => Some(UnplayedReason::InRemark),
                _ => return None,
            };
            Some((note.span, reason))
        });
        let tags = self.record.tags.iter().filter_map(|tag| {
            let reason = match tag.key {
                TagKey::Position => None,
                _ if tag.is_unbracketed => Some(UnplayedReason::InTag),
                _ => in_message(UnplayedReason::InTag),
            };
            Some((tag.span.as_ref()?.bytes, reason))
        });
        let suppressed = self
            .suppressed
            .drain(..)
            .map(|(span, why)| (span, Some(why)));
        let mut spans: Vec<_> = turns.chain(sides).chain(comments).collect();
        spans.extend(tags.chain(suppressed));
        spans.sort_by_key(|(span, _)| span.start);
        spans
    }

    fn add_mentions(&mut self, range: Range<usize>, reason: UnplayedReason) {
        let text = self.source.text.get(range.clone()).unwrap_or_default();
        for path in find_paths(text, self.surroundings.index) {
            let reason = match reason {
                _ if sentence::is_in_diagram(text, &path.range) => continue,
                UnplayedReason::Comment | UnplayedReason::SideLine => reason,
                _ if sentence::is_in_braces(text, &path.range) => UnplayedReason::Comment,
                UnplayedReason::InSentence if sentence::is_under_if(text, &path.range) => {
                    UnplayedReason::UnderIf
                }
                _ => reason,
            };
            let span = Span::from(range.start + path.range.start..range.start + path.range.end);
            self.record.mentions.push(MentionedMove {
                after: self.record.line.turns_before(span.start),
                span,
                holes: path.holes,
                reason,
                is_tight: path.is_tight,
            });
        }
    }
}
