//! Starting a record, and adding to it.

use crate::ccn::diagnostic::wording::turn::TurnFault;
use crate::ccn::diagnostic::{Code, Diagnostic, Site, Source};
use crate::ccn::notation;
use crate::ccn::record::{Key, Record, SideLine, Tag, values};
use crate::ccn::replay::{self, Outcome, Referee, conditions};
use crate::game::board::Coords;
use crate::game::play::{Game, Groups};

/// A longer record, judged.
pub(crate) struct Extended {
    /// If it is valid, its new turns are completed.
    pub record: Record,
    pub outcome: Outcome,
    /// The indices of the turns that conditional lines had prepared.
    pub answers: Vec<usize>,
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
        let (start, mut record) = (game.at_start(), Self::default());
        let mut set = |key, value: String| record.tags.set(Tag::new(key, value));
        let seating = start.seating();
        let groups = values::write_groups(seating.groups.all().iter().map(Vec::as_slice));
        set(Key::Rules, start.rules().to_string());
        set(
            Key::Seats,
            values::write_seats(seating.seats.iter().map(|it| (it.colour, it.point))),
        );
        match seating.groups {
            Groups::None => {}
            Groups::Sets(_) => set(Key::Sets, groups),
            Groups::Teams(_) => set(Key::Teams, groups),
        }
        if !start.has_usual_start() {
            set(
                Key::Position,
                values::write_pieces(start.pieces(), Coords::Grid),
            );
        }
        set(Key::First, start.first_mover().letter().to_string());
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
        let longer = self.with_turn(&Site::new(&Source::whole(turn), 0..turn.len()));
        let Extended {
            record, outcome, ..
        } = self.extended_to(longer);
        outcome.first_error().cloned().map_or(Ok(()), Err)?;
        *self = record;
        Ok(())
    }

    /// The record with the turn at `site`, not yet judged, or with the error that says why that is none.
    pub(crate) fn with_turn(&self, site: &Site) -> Self {
        let mut longer = self.clone();
        match notation::one_turn(site, &self.tags) {
            Ok(written) => {
                longer.line.copy_turn(&written.line, 0);
                for side in written.line.conditionals_after(1) {
                    let after = longer.line.len();
                    longer.line.add_side_line(SideLine {
                        after,
                        ..side.clone()
                    });
                }
            }
            Err(error) => longer.findings.push(error.after_turns(self.line.len())),
        }
        longer
    }

    /// Judges `longer`, which is this record with more turns, and follows its conditional lines through them.
    pub(crate) fn extended_to(&self, mut longer: Self) -> Extended {
        let (first, mut outcome, mut answers) = (self.line.len(), longer.replay(), Vec::new());
        if longer.line.len() > first
            && outcome.is_legal()
            && let Some(error) = self.declared_over()
        {
            longer.findings.push(error);
            outcome = longer.replay();
        }
        if let Some(game) = outcome
            .game()
            .filter(|_| outcome.is_valid() && !longer.line.side_lines().is_empty())
        {
            let mut referee = Referee::new(game.at_start(), outcome.coords);
            referee.run(&longer, first);
            answers = conditions::follow(&mut longer.line, referee, first);
            outcome = longer.replay();
        }
        if outcome.is_valid() {
            replay::complete_from(&mut longer, &outcome, first);
        }
        Extended {
            record: longer,
            outcome,
            answers,
        }
    }

    /// The error for a further turn, if only the tags have ended the game. The replay would put it before that end.
    fn declared_over(&self) -> Option<Diagnostic> {
        self.tags
            .get(Key::Termination)
            .or(self.tags.get(Key::Result))?;
        let outcome = self.replay();
        let game = outcome.game().filter(|game| game.is_over())?;
        Some(game.fault(TurnFault::AfterDeclaration, None))
    }

    /// Adds the conditional line at `site`, such as `c7-e9 n10-m9`, after the last turn, completed.
    ///
    /// Fails, with the record as it was, for a line that cannot be read or is illegal.
    pub(crate) fn add_condition(&mut self, site: &Site) -> Result<(), Diagnostic> {
        let (after, mut longer) = (self.line.len(), self.clone());
        let side = notation::condition(site, &self.tags)?;
        let source = side.line.source().cloned();
        longer.line.add_side_line(SideLine { after, ..side });
        let outcome = longer.replay();
        let is_new = |found: &&Diagnostic| {
            let is_here = found
                .site()
                .zip(source.as_ref())
                .is_some_and(|(site, source)| std::sync::Arc::ptr_eq(&site.source, source));
            found.is_error() || (is_here && found.is(Code::IllegalLine))
        };
        let fault = self
            .declared_over()
            .or_else(|| outcome.diagnostics().iter().find(is_new).cloned());
        fault.map_or(Ok(()), |fault| Err(fault.into_error()))?;
        replay::complete_from(&mut longer, &outcome, after);
        *self = longer;
        Ok(())
    }
}
