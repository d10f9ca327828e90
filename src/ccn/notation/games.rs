//! The games of a text, one at a time.

use super::scanner::{ReadContext, Scanner};
use crate::ccn::diagnostic::Source;
use crate::ccn::parsers::fold::Folded;
use crate::ccn::record::Record;
use std::sync::Arc;

/// An iterator over the games of a text. A text that is only prose still gives one record, with no game.
pub(crate) struct Games<'a> {
    source: &'a Arc<Source>,
    folded: Folded<'a>,
    context: ReadContext<'a>,
    /// Where the next game starts.
    next: Option<usize>,
    is_cut_short: bool,
    expected_turns: usize,
    /// Only tests set this to false, to check that the lenient layer reads canonical lines as the
    /// grammar does.
    pub(super) tries_grammar: bool,
}

impl<'a> Games<'a> {
    pub(crate) fn new(source: &'a Arc<Source>, context: ReadContext<'a>) -> Self {
        Self {
            source,
            folded: Folded::new(&source.text),
            context,
            next: Some(0),
            is_cut_short: false,
            expected_turns: 16,
            tries_grammar: true,
        }
    }

    /// The offset of the next game, unless text that is appended later could still change it.
    pub(crate) fn final_boundary(&self) -> Option<usize> {
        self.next.filter(|_| !self.is_cut_short)
    }
}

impl Iterator for Games<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let start = self.next?;
        // Room for a game as long as those before it, so that its vectors seldom grow.
        let room = ((self.source.text.len() - start) / 8).min(self.expected_turns);
        let mut scanner = Scanner::new(self.source, &self.folded, self.context, room);
        self.next = scanner.read_game(start, self.tries_grammar);
        let (record, is_cut_short) = scanner.finish();
        self.is_cut_short |= is_cut_short;
        self.expected_turns = self.expected_turns.max(record.line.len()).min(512);
        Some(record)
    }
}
