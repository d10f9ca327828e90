//! A game that is played turn by turn at one screen, by people and the computer.

use super::add_turns::{RecordUpdate, typed_text};
use super::computer::Computer;
use super::declared_result::has_declared_result;
use super::legal_moves::example_move;
use super::undo::undo;
use crate::api::ExtendedRecord;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::ccn::replay::Frame;
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Move};
use crate::text::join;
use crate::write::UsageError;
use crate::write::frames::{FrameSelector, LineTree};
use crate::write::report::GameTitle;

pub(crate) struct LiveGame {
    /// Always valid.
    record: Record,
    tree: LineTree,
    pub computer: Computer,
    /// The record as it was before each `undo` since the last turn.
    undone: Vec<Record>,
}

/// What a turn has added to the game.
pub(crate) struct AddedTurns {
    /// The turn in full, and any prepared answer to it.
    pub turns: Vec<String>,
    /// What became of the conditional lines that were waiting.
    pub notes: Vec<String>,
    /// The notes and warnings that the game did not have before, as for a swap.
    pub remarks: Vec<Diagnostic>,
}

pub(crate) enum TurnError {
    Illegal(Diagnostic),
    /// A person has given a turn for this colour of the computer's.
    ForComputer(Colour),
}

impl LiveGame {
    /// `record` must be valid, and have led to `game`.
    pub(crate) fn new(mut record: Record, game: &Game, computer: Computer) -> Self {
        // Seats that are only inferred could change with a turn or an `undo`.
        if record.tags.get(TagKey::Seats).is_none() {
            let seats = values::write_seats(&game.seating().seats);
            record.tags.set(Tag::new(TagKey::Seats, seats));
        }
        computer.write_tags(&mut record.tags, game);
        Self {
            tree: LineTree::new(&record),
            record,
            computer,
            undone: Vec::new(),
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn tree(&self) -> &LineTree {
        &self.tree
    }

    /// The start, and the game after each turn.
    pub(crate) fn frames(&self) -> &[Frame] {
        &self.tree.lines[0].frames
    }

    pub(crate) fn last_frame(&self) -> &Frame {
        &self.frames()[self.tree.end().turns]
    }

    pub(crate) fn game(&self) -> &Game {
        &self.last_frame().game
    }

    pub(crate) fn coords(&self) -> Coords {
        self.tree.outcome.coords
    }

    #[cfg(any(test, web_app))]
    pub(crate) fn set_level(&mut self, level: crate::game::analysis::Level) {
        let game = self.game().clone();
        self.computer.level = level;
        self.computer.write_tags(&mut self.record.tags, &game);
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        let due = self.game().to_move();
        due.is_some_and(|colour| self.computer.plays(colour))
    }

    /// The colour of the person who is to move, else of the one who moved last, else of the first.
    pub(crate) fn person(&self) -> Option<Colour> {
        let movers = self.frames().iter().rev().filter_map(|frame| frame.by);
        let colours = self.game().to_move().into_iter().chain(movers);
        let mut colours = colours.chain(self.game().colours());
        colours.find(|&colour| !self.computer.plays(colour))
    }

    /// Judges and adds a turn in any spelling that `move` takes.
    pub(crate) fn play_for_person(&mut self, turn: &str) -> Result<AddedTurns, TurnError> {
        let (new, notes) = self.judge(turn).map_err(TurnError::Illegal)?;
        match new
            .record
            .line
            .get(self.record.line.len())
            .and_then(|turn| turn.by)
        {
            Some(colour) if self.computer.plays(colour) => Err(TurnError::ForComputer(colour)),
            _ => Ok(self.accept(new, notes)),
        }
    }

    /// Adds a turn that [`spell`](Self::spell) has written.
    pub(crate) fn play_for_computer(&mut self, turn: &str) -> Result<AddedTurns, Diagnostic> {
        let (new, notes) = self.judge(turn)?;
        Ok(self.accept(new, notes))
    }

    /// The record with a legal turn, and the notes on its conditional lines.
    fn judge(&self, turn: &str) -> Result<(ExtendedRecord, Vec<String>), Diagnostic> {
        let turn = typed_text(turn, "your move");
        let update = RecordUpdate::with_turn(&self.record, Some(turn), None);
        if let Some(error) = update.new.outcome.first_error() {
            return Err(error.clone());
        }
        let notes = update.conditional_notes();
        Ok((update.new, notes))
    }

    fn accept(&mut self, new: ExtendedRecord, notes: Vec<String>) -> AddedTurns {
        let known = self.tree.outcome.diagnostics();
        let is_new = |found: &&Diagnostic| known.iter().all(|old| old.message() != found.message());
        let remarks = new.outcome.diagnostics().iter().filter(is_new);
        let remarks = remarks.cloned().collect();
        let first = self.record.line.len();
        self.undone.clear();
        self.replace_record(new.record);
        AddedTurns {
            turns: self.turns_from(first),
            notes,
            remarks,
        }
    }

    /// A search's move as the record spells it, or `pass`. A move that it cannot spell gives way to one that it can.
    pub(crate) fn spell(&self, mv: Option<&Move>) -> String {
        let Some(mv) = mv else {
            return "pass".to_owned();
        };
        let other = || example_move(self.game(), self.coords()).unwrap_or("pass".to_owned());
        let names = self.coords().names(mv.path(), mv.is_plain());
        names.map_or_else(other, |names| join(names, "-"))
    }

    /// Lifts a declared result, or else goes back to just before a person's last turn. Says what it took back.
    pub(crate) fn undo(&mut self) -> Result<Vec<String>, UsageError> {
        let is_persons = |frame: &Frame| frame.by.is_some_and(|by| !self.computer.plays(by));
        let target = match self.frames().iter().rposition(is_persons) {
            _ if has_declared_result(&self.record) => None,
            Some(turns) => Some(FrameSelector::Turn(turns - 1)),
            None => return Err(UsageError::new("there is no turn of yours to take back")),
        };
        let undone = undo(&self.record, target, GameTitle::file("the game"))?;
        if let Some(error) = undone.record.replay().first_error() {
            return Err(error.clone().into());
        }
        let before = self.replace_record(undone.record);
        self.undone.push(before);
        Ok(undone.removed)
    }

    /// Reverses the last `undo`, and gives the turns that are back.
    pub(crate) fn redo(&mut self) -> Result<Vec<String>, UsageError> {
        let record = self.undone.pop();
        let record = record.ok_or_else(|| UsageError::new("there is no `undo` to reverse"))?;
        let before = self.replace_record(record);
        Ok(self.turns_from(before.line.len()))
    }

    fn replace_record(&mut self, record: Record) -> Record {
        self.tree = LineTree::new(&record);
        std::mem::replace(&mut self.record, record)
    }

    fn turns_from(&self, first: usize) -> Vec<String> {
        let frames = self.frames().iter().skip(first + 1);
        frames
            .filter_map(|frame| frame.turn(self.coords()))
            .collect()
    }
}
