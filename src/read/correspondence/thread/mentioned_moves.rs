//! Moves that are mentioned in a sentence. If a reply adds no turn, one of them may be the move
//! that its sender meant, so each legal one is offered to the user.

use super::merged_game::{HowToAccept, MergedGame};
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, TurnAsSent};
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::parsers::lexer::paths;
use nom::Offset;

/// How many further moves on the same line are offered. More than this are probably analysis.
const MAX_OFFERS: usize = 4;

impl MergedGame {
    /// Reports a warning. If it is about a move in a sentence, that move and the later ones on its
    /// line are recorded as held back, where they are legal as the next turn.
    pub(super) fn offer_mentioned_moves(&mut self, warning: Diagnostic) {
        let first = match warning.span() {
            Some(span) if warning.is(Code::MoveNotPlayed) => span.clone(),
            _ => return self.report(warning),
        };
        match self.as_next_turn(&first) {
            Some(notation) => self.record_held_back(warning, Some(HowToAccept::Move(notation))),
            None => self.report(warning),
        }
        let text = &first.source.text;
        let rest_of_line = text[first.bytes.end as usize..].lines().next();
        for path in paths(rest_of_line.unwrap_or_default()).take(MAX_OFFERS) {
            let start = text.offset(path);
            let span = InputSpan::new(&first.source, start..start + path.len());
            if let Some(notation) = self.as_next_turn(&span) {
                let span = Some(span);
                self.offer_move(TurnAsSent { notation, span }, HeldBackReason::InSentence);
            }
        }
    }

    /// The spelling of the turn at `span`, if it is legal now and not struck out as in `~d6-e7~`.
    fn as_next_turn(&self, span: &InputSpan) -> Option<String> {
        let before = &span.source.text[..span.bytes.start as usize];
        let whole = InputSpan::whole(Source::whole(span.text()));
        let record = &notation::read_one_turn(&whole, &self.history.record.tags).ok()?;
        let turn = WrittenTurn { record, index: 0 };
        (!before.ends_with('~') && self.history.accepts(turn)).then(|| turn.spell())
    }
}
