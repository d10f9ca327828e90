//! Starting a record, and adding to it.

use crate::ccn::diagnostic::wording::turn::TurnFault;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::record::{Record, SideLine, Tag, TagKey, values};
use crate::ccn::replay::{self, Outcome, conditions};
use crate::game::board::Coords;
use crate::game::play::{ColourGroups, Game};
use std::sync::Arc;

/// A record with added turns, and its outcome.
pub(crate) struct ExtendedRecord {
    /// If it is valid, its new turns are completed.
    pub record: Record,
    pub outcome: Outcome,
    /// The indices of the turns that were played from conditional lines.
    pub prepared_turns: Vec<usize>,
}

impl Record {
    /// A record with no turn yet, whose tags set up `game` as it stood at its start.
    ///
    /// ```
    /// use sternhalma::{Game, Record};
    ///
    /// let record = Record::from_start(&Game::new("ruling-b".parse()?, 2)?);
    /// assert_eq!(record.tag("Rules"), Some("blocked=swap"));
    /// assert_eq!(record.tag("Seats"), Some("R=N G=S"));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    pub fn from_start(game: &Game) -> Self {
        let start = game.at_start();
        let mut record = Self::default();
        let mut set = |key, value: String| record.tags.set(Tag::new(key, value));
        let seating = start.seating();
        let groups = values::write_groups(seating.groups.all());
        set(TagKey::Rules, start.rules().to_string());
        set(TagKey::Seats, values::write_seats(&seating.seats));
        match seating.groups {
            ColourGroups::None => {}
            ColourGroups::Sets(_) => set(TagKey::Sets, groups),
            ColourGroups::Teams(_) => set(TagKey::Teams, groups),
        }
        if !start.has_usual_start() {
            let pieces = values::write_pieces(start.pieces(), Coords::Grid);
            set(TagKey::Position, pieces);
        }
        set(TagKey::First, start.first_mover().letter().to_string());
        record
    }

    /// Judges one turn in notation, and adds it with its number, label and landings filled in.
    ///
    /// It may be a path, `pass` or `resign`, with a label, marks and comments. If it is the first
    /// turn of a conditional line, the answer prepared there is added too.
    ///
    /// ```
    /// use sternhalma::{Game, Record};
    ///
    /// let mut record = Record::from_start(&Game::new(Default::default(), 2)?);
    /// record.push("d6-e7")?;
    /// record.push("n12-m11 {the usual reply}")?;
    /// assert_eq!(record.push("a5-a6").unwrap_err().code(), "no-such-hole");
    /// assert!(record.to_ccn()?.ends_with("1. R: d6-e7\n   G: n12-m11 {the usual reply}\n"));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not one turn, if the turn is illegal, or if the record is invalid already.
    /// The record is then as it was.
    pub fn push(&mut self, turn: &str) -> Result<(), Diagnostic> {
        let longer = self.with_turn(&InputSpan::whole(Source::whole(turn)));
        let extended = self.judge_extension(longer);
        if let Some(error) = extended.outcome.first_error() {
            return Err(error.clone());
        }
        *self = extended.record;
        Ok(())
    }

    /// A copy with one more turn, not yet judged. If the text is not one turn, the copy holds that error.
    pub(crate) fn with_turn(&self, text: &InputSpan) -> Self {
        let mut longer = self.clone();
        match notation::read_one_turn(text, &self.tags) {
            Ok(written) => {
                longer.line.copy_turn(&written.line, 0);
                for side in written.line.conditionals_after(1) {
                    longer.line.add_side_line(side.moved_to(longer.line.len()));
                }
            }
            Err(error) => longer.findings.push(error.after_turns(self.line.len())),
        }
        longer
    }

    /// Judges `longer`, which is this record with more turns, and plays the answers that its conditional lines hold.
    pub(crate) fn judge_extension(&self, mut longer: Self) -> ExtendedRecord {
        let first = self.line.len();
        let mut outcome = longer.replay();
        let mut prepared_turns = Vec::new();
        if longer.line.len() > first
            && outcome.is_legal()
            && let Some(error) = self.declared_over_error()
        {
            longer.findings.push(error);
            outcome = longer.replay();
        }
        let may_answer = outcome.is_valid() && !longer.line.side_lines().is_empty();
        if let Some(mut replayer) = outcome.replayer().filter(|_| may_answer) {
            replayer.run(&longer, first);
            prepared_turns =
                conditions::follow_conditionals(&mut longer.line, replayer, first, true);
            outcome = longer.replay();
        }
        if outcome.is_valid() {
            replay::complete_from(&mut longer, &outcome, first);
        }
        ExtendedRecord {
            record: longer,
            outcome,
            prepared_turns,
        }
    }

    /// The error for one more turn if the tags have ended the game.
    ///
    /// A replay would accept that turn, since it applies the declared result after the last turn.
    fn declared_over_error(&self) -> Option<Diagnostic> {
        self.tags
            .get(TagKey::Termination)
            .or(self.tags.get(TagKey::Result))?;
        let outcome = self.replay();
        let game = outcome.game().filter(|game| game.is_over())?;
        Some(game.diagnose(TurnFault::AfterDeclaration, None))
    }

    /// Completes a conditional line, such as `c7-e9 n10-m9`, and adds it after the last turn.
    ///
    /// Fails, with the record as it was, for a line that cannot be read or is illegal.
    pub(crate) fn add_conditional(&mut self, text: &InputSpan) -> Result<(), Diagnostic> {
        let after = self.line.len();
        let mut longer = self.clone();
        let side = notation::read_conditional_line(text, &self.tags)?;
        let source = side.line.source().cloned();
        longer.line.add_side_line(SideLine { after, ..side });
        let outcome = longer.replay();
        let rejects_line = |found: &&Diagnostic| {
            let sources = found.span().zip(source.as_ref());
            let is_in_line = sources.is_some_and(|(span, own)| Arc::ptr_eq(&span.source, own));
            found.is_error() || (is_in_line && found.is(Code::IllegalLine))
        };
        let rejection = outcome.diagnostics().iter().find(rejects_line).cloned();
        if let Some(error) = self.declared_over_error().or(rejection) {
            return Err(error.into_error());
        }
        replay::complete_from(&mut longer, &outcome, after);
        *self = longer;
        Ok(())
    }
}
