//! Adding a typed move, the turns of a reply, or conditional lines to a record.

use super::numbered_turns;
use crate::api::ExtendedRecord;
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source, Span};
use crate::ccn::notation::{write_header, write_side_line};
use crate::ccn::pbem;
use crate::ccn::record::{Action, LineOfPlay, NoteKind, Record, SideLine, TagOverrides, Turn};
use crate::ccn::replay::{Frame, Outcome, complete};
use crate::read::correspondence::thread::{self, AcceptPolicy, HowToAccept, Thread, TurnSender};
use crate::text::{quoted, shorten};
use crate::write::{UsageError, publish};

/// A record and its longer version, which is to be saved only if its outcome is valid.
pub(crate) struct RecordUpdate<'a> {
    old: &'a Record,
    pub new: ExtendedRecord,
    /// For a reply: sentences that say who sent each new turn.
    pub attributions: Vec<String>,
    /// For a reply: a warning for each turn that was not added, with how to accept it, if that is possible.
    pub held_back: Vec<(Diagnostic, Option<HowToAccept>)>,
}

/// What to tell the players about a valid update.
pub(crate) struct UpdateSummary {
    /// The new record, completed.
    pub record: Record,
    pub last_frame: Frame,
    /// Lines of text to send to the other players.
    pub announcement: String,
    /// The answers from conditional lines that were played.
    pub prepared_answers: Vec<String>,
    /// How many conditional lines became side lines because another turn was played.
    pub lapsed_conditionals: usize,
}

/// Text that a user typed, with server passwords blanked. Diagnostics call it `origin`, such as "your move".
pub(crate) fn typed_text(text: &str, origin: &str) -> InputSpan {
    let mut text = text.to_owned();
    pbem::blank_passwords(&mut text);
    InputSpan::whole(Source::new(text, Location::START, Some(origin.into())))
}

impl<'a> RecordUpdate<'a> {
    fn new(old: &'a Record, longer: Record) -> Self {
        Self {
            old,
            new: old.judge_extension(longer),
            attributions: Vec::new(),
            held_back: Vec::new(),
        }
    }

    /// Adds a typed turn with its comment. Without a turn, the update is a start for adding conditional lines.
    pub(crate) fn with_turn(
        old: &'a Record,
        turn: Option<InputSpan>,
        comment: Option<InputSpan>,
    ) -> Self {
        let mut longer = turn.map_or_else(|| old.clone(), |turn| old.with_turn(&turn));
        if let Some(comment) = comment {
            let text = comment.text().to_owned();
            let line = &mut longer.line;
            line.add_note(NoteKind::Comment, text, Span::default());
        }
        Self::new(old, longer)
    }

    /// Adds the new turns of whichever of a reply's threads fits the record.
    pub(crate) fn with_reply(
        old: &'a Record,
        threads: &[Thread],
        overrides: &TagOverrides,
        policy: AcceptPolicy,
    ) -> Result<Self, UsageError> {
        let reply = thread::merge_reply(old, threads, overrides, policy).map_err(|threads| {
            UsageError::with_help(
                format!("the reply holds {threads} threads with a game in them"),
                "save only this game's messages, and pass those",
            )
        })?;
        let line = &reply.record.line;
        let turns = line.turns().skip(old.line.len());
        let turns = turns.map(|turn| line.spell(turn));
        Ok(Self {
            attributions: turns.zip(reply.senders).filter_map(attribution).collect(),
            held_back: reply.held_back,
            ..Self::new(old, reply.record)
        })
    }

    /// Adds a conditional line, and returns the earlier ones that it replaces, in notation.
    pub(crate) fn add_conditional(&mut self, turns: &InputSpan) -> Result<Vec<String>, Diagnostic> {
        self.new.record.add_conditional(turns)?;
        let replaced = remove_replaced_conditionals(&mut self.new.record.line);
        Ok(replaced.iter().map(write_side_line).collect())
    }

    /// The last answer from a conditional line that the update has played.
    pub(crate) fn last_prepared_answer(&self) -> Option<String> {
        numbered_turns(&self.new.record.line, *self.new.prepared_turns.last()?).next()
    }

    /// None if the game cannot be set up.
    pub(crate) fn summary(&self) -> Option<UpdateSummary> {
        let record = complete(&self.new.record);
        let last_frame = self.new.record.replay().frames(&self.new.record).last()?;
        let first = self.old.line.len();
        let waiting = self.old.line.conditionals_after(first).count();
        let answer = |&index: &usize| numbered_turns(&record.line, index).next();
        Some(UpdateSummary {
            announcement: self.announcement(&record, &last_frame),
            prepared_answers: self.new.prepared_turns.iter().filter_map(answer).collect(),
            lapsed_conditionals: record.line.alternatives_to(first).count().min(waiting),
            record,
            last_frame,
        })
    }

    /// The new turns, and the conditional lines that wait after them.
    ///
    /// A game's first announcement also has the tags, to agree the rules, and tells a newcomer how to answer.
    fn announcement(&self, completed: &Record, Frame { game, .. }: &Frame) -> String {
        let line = &completed.line;
        let mut old_turns = line.turns().take(self.old.line.len());
        let is_first = old_turns.all(|turn| turn.action == Action::Resign);
        let (mut text, first) = match is_first {
            true => (write_header(completed) + "\n", 0),
            false => (String::new(), self.old.line.len()),
        };
        let conditionals = line.conditionals_after(line.len()).map(write_side_line);
        for item in numbered_turns(line, first).chain(conditionals) {
            text = text + &item + "\n";
        }
        if is_first && !game.is_over() {
            text = text + "\n" + &publish::primer(game, self.new.outcome.coords);
        }
        text
    }
}

/// Whether a diagnostic of an update is one that the record's outcome `before` it did not have.
pub(crate) fn is_new_diagnostic(found: &Diagnostic, before: &Outcome) -> bool {
    before.diagnostics().iter().all(|old| {
        (old.code(), old.turn(), old.message()) != (found.code(), found.turn(), found.message())
    })
}

fn attribution((turn, sender): (String, TurnSender)) -> Option<String> {
    let source = match sender {
        TurnSender::Named(name) => format!("was sent by {}", shorten(&name, 40)),
        TurnSender::Reported(name) => format!("is quoted from {}", shorten(&name, 40)),
        TurnSender::Prepared => "was prepared in a conditional line".to_owned(),
        TurnSender::Unknown => return None,
    };
    Some(format!("{} {source}", quoted(&turn)))
}

/// Removes the waiting conditional lines that answer the same turn as the newest one, but with another move.
fn remove_replaced_conditionals(line: &mut LineOfPlay) -> Vec<SideLine> {
    let end = line.len();
    let mut replaced = Vec::new();
    if let Some(newest) = line.conditionals_after(end).last().cloned() {
        // With more than two players, the second turn may be a further condition.
        let label = |turn: Option<&Turn>| turn.and_then(|turn| turn.by);
        let is_answer_second = label(newest.line.get(1)) == label(newest.line.last());
        let clashes = |side: &mut SideLine| {
            is_answer_second
                && (side.after, side.kind) == (end, newest.kind)
                && side.line.ends_at(0) == newest.line.ends_at(0)
                && side.line.ends_at(1) != newest.line.ends_at(1)
        };
        line.edit_side_lines(|sides| replaced.extend(sides.extract_if(.., clashes)));
    }
    replaced
}
