//! Moves that are mentioned in a sentence. If a reply adds no turn, one of them may be the move
//! that its sender meant, so each legal one is offered to the user.

use super::merged_game::{HowToAccept, MergedGame};
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::thread::{GivenTurn, HeldBackReason, ThreadFault};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::parsers::lexer::paths;
use nom::Offset;

/// How many further moves on the same line are offered. More than this are probably analysis.
const MAX_OFFERS: usize = 4;

/// The paths that follow a span on its line.
fn later_paths(span: &InputSpan) -> impl Iterator<Item = InputSpan> {
    let text = &span.source.text;
    let line = text[span.bytes.end as usize..].lines().next();
    paths(line.unwrap_or_default())
        .take(MAX_OFFERS)
        .map(|path| {
            let start = text.offset(path);
            InputSpan::new(&span.source, start..start + path.len())
        })
}

impl MergedGame {
    /// Reports a warning. If it is about a move in a sentence, that move and the later ones on its
    /// line are recorded as held back, where they are legal as the next turn.
    pub(super) fn offer_mentioned_moves(&mut self, warning: Diagnostic) {
        let Some(first) = warning
            .span()
            .filter(|_| warning.is(Code::MoveNotPlayed))
            .cloned()
        else {
            return self.report(warning);
        };
        match self.as_next_turn(&first) {
            Some(spelt) => self.record_held_back(warning, Some(HowToAccept::Move(spelt))),
            None => self.report(warning),
        }
        for span in later_paths(&first) {
            if let Some(spelt) = self.as_next_turn(&span) {
                let how_to_accept = HowToAccept::Move(spelt.clone());
                let span = Some(span);
                let turn = GivenTurn {
                    notation: spelt,
                    span,
                };
                let why = HeldBackReason::InSentence;
                self.record_held_back(ThreadFault::HeldBack { turn, why }, Some(how_to_accept));
            }
        }
    }

    /// The spelling of the turn at `span`, if it is legal now and not struck out as in `~d6-e7~`.
    fn as_next_turn(&self, span: &InputSpan) -> Option<String> {
        let before = &span.source.text[..span.bytes.start as usize];
        let source = Source::whole(span.text());
        let whole = InputSpan::new(&source, 0..source.text.len());
        let record = &notation::read_one_turn(&whole, &self.history.record.tags).ok()?;
        let turn = WrittenTurn { record, index: 0 };
        (!before.ends_with('~') && self.history.accepts(turn)).then(|| turn.spell())
    }
}
