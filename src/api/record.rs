//! Starting a record, and adding to it.

use crate::ccn::diagnostic::wording::argument::ArgumentFault;
use crate::ccn::diagnostic::wording::turn::TurnFault;
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::ccn::replay::{self, Outcome, Replayer, conditions};
use crate::game::board::Coords;
use crate::game::play::{ColourGroups, Game, Move};
use crate::text::join;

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
    /// The first call replays the game. Later ones take constant time, unless they fail or meet a side line.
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
        let text = InputSpan::whole(Source::whole(turn));
        if self.push_at_known_end(&text).is_some() {
            return Ok(());
        }
        let ExtendedRecord {
            record, outcome, ..
        } = self.judge_extension(self.with_turn(&text));
        if let Some(error) = outcome.first_error() {
            return Err(error.clone());
        }
        *self = record;
        // In the first rounds a turn can still change what is inferred about the seats.
        let is_seated = |game: &&Game| {
            game.round() - game.first_round() > 1 && outcome.inferred.unseen.is_empty()
        };
        self.known_end.0 = outcome.game().filter(is_seated).cloned().map(Box::new);
        Ok(())
    }

    /// Adds a move that was made for the position after the record's last turn, as [`push`](Self::push) does.
    ///
    /// # Errors
    /// If the move was made for another position, if the record's `Coords` cannot name its holes,
    /// or if the record is invalid already. The record is then as it was.
    pub fn push_move(&mut self, mv: &Move) -> Result<(), Diagnostic> {
        let replayed = || self.replay().valid_game().cloned();
        if let Some(mut game) = self.game_at_known_end().cloned().or_else(replayed) {
            game.play(mv)?;
        }
        let coords = self.tags.coords().unwrap_or_default();
        let names = coords.names(mv.path(), mv.is_plain());
        let nameless = || ArgumentFault::NamelessMove(mv, coords);
        self.push(&join(names.ok_or_else(nameless)?, "-"))
    }

    fn game_at_known_end(&self) -> Option<&Game> {
        let game = self.known_end.0.as_deref();
        game.filter(|game| game.turns() == self.line.len())
    }

    /// Adds a legal turn that no side line and no tag bears on, without a replay. Otherwise it changes nothing.
    fn push_at_known_end(&mut self, text: &InputSpan) -> Option<()> {
        let game = self.game_at_known_end()?;
        let (index, round, last_round) = (self.line.len(), game.round(), game.last_round());
        let written = notation::read_one_turn(text, &self.tags).ok()?;
        let turn = written.line.first()?;
        let is_usual = written.line.side_lines().is_empty()
            && self.line.conditionals_after(index).next().is_none()
            && turn.round.is_none_or(|number| number == round);
        is_usual.then_some(())?;
        let coords = self.tags.coords().unwrap_or_default();
        let mut replayer = Replayer::new(*self.known_end.0.take()?, coords);
        let taken = replayer.take(&written, turn).ok();
        if let Some(by) = taken {
            self.line.copy_turn(&written.line, 0);
            replay::complete_turn(&mut self.line, index, &replayer, by, round != last_round);
        }
        self.known_end.0 = Some(Box::new(replayer.game));
        taken.map(drop)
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
                conditions::follow_conditionals(&mut longer.line, replayer, first, true).played;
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
    pub(super) fn declared_over_error(&self) -> Option<Diagnostic> {
        self.tags
            .get(TagKey::Termination)
            .or(self.tags.get(TagKey::Result))?;
        let outcome = self.replay();
        let game = outcome.game().filter(|game| game.is_over())?;
        Some(game.diagnose(TurnFault::AfterDeclaration, None))
    }
}
