//! The games of a text, one at a time.

use super::fold::Folded;
use super::scanner::{Context, Scanner};
use crate::ccn::diagnostic::Source;
use crate::ccn::record::Record;
use std::sync::Arc;

/// The games of a text. Prose with no game in it still gives a record, which holds no game.
pub(crate) struct Games<'a> {
    source: &'a Arc<Source>,
    folded: Folded<'a>,
    context: Context<'a>,
    /// Where the next game starts.
    next: Option<usize>,
    is_cut_short: bool,
    usual_turns: usize,
    /// Only tests turn it off, to see that the lenient layer reads canonical lines alike.
    pub(super) tries_grammar: bool,
}

impl<'a> Games<'a> {
    pub(crate) fn new(source: &'a Arc<Source>, context: Context<'a>) -> Self {
        Self {
            source,
            folded: Folded::new(&source.text),
            context,
            next: Some(0),
            is_cut_short: false,
            usual_turns: 16,
            tries_grammar: true,
        }
    }

    /// Where the next game starts, if that would hold however the text went on.
    pub(crate) fn settled_boundary(&self) -> Option<usize> {
        self.next.filter(|_| !self.is_cut_short)
    }
}

impl Iterator for Games<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let start = self.next?;
        // Room for a game as long as those before it, so that its vectors seldom grow.
        let room = ((self.source.text.len() - start) / 8).min(self.usual_turns);
        let mut scanner = Scanner::new(self.source, &self.folded, self.context, room);
        self.next = scanner.game(start, self.tries_grammar);
        let (record, is_cut_short) = scanner.finish();
        self.is_cut_short |= is_cut_short;
        self.usual_turns = self.usual_turns.max(record.line.len()).min(512);
        Some(record)
    }
}
