//! Adding a typed move, the turns of a reply, or conditional lines to a record.

use super::numbered_turns;
use crate::api::ExtendedRecord;
use crate::ccn::diagnostic::{Diagnostic, InputSpan, Location, Source};
use crate::ccn::notation::{write_header, write_side_line};
use crate::ccn::pbem;
use crate::ccn::record::{Action, Note, NoteKind, Record, SideLine, TagOverrides, Turn};
use crate::ccn::replay::conditions::separate_branches;
use crate::ccn::replay::{Frame, Outcome, complete};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::read::correspondence::thread::{self, AcceptPolicy, HowToAccept, Thread, TurnSender};
use crate::text::{count, quoted, shorten};
use crate::write::{UsageError, publish};

/// A record and its longer version, which is to be saved only if its outcome is valid.
pub(crate) struct RecordUpdate<'a> {
    old: &'a Record,
    pub new: ExtendedRecord,
    /// For a reply: sentences that say who sent each new turn.
    pub attributions: Vec<String>,
    /// For a reply: a report for each turn that was not added, with how to accept it, if that is possible.
    pub held_back: Vec<(Diagnostic, Option<HowToAccept>)>,
    /// Whether its announcement has the last turns even if it adds none.
    pub repeats_last_turns: bool,
}

/// What to tell the players about a valid update.
pub(crate) struct UpdateSummary {
    /// The new record, completed.
    pub record: Record,
    pub last_frame: Frame,
    /// Lines of text to send to the other players.
    pub announcement: String,
}

/// What came of adding a conditional line.
pub(crate) struct AddedLine {
    pub warnings: Vec<Diagnostic>,
    /// The earlier lines whose place it takes, in notation.
    pub replaced: Vec<String>,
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
            repeats_last_turns: false,
        }
    }

    /// Adds a typed turn with its comment. Without a turn, the comment goes to the last one.
    pub(crate) fn with_turn(
        old: &'a Record,
        turn: Option<InputSpan>,
        comment: Option<InputSpan>,
    ) -> Self {
        let mut longer = turn.map_or_else(|| old.clone(), |turn| old.with_turn(&turn));
        if let Some(comment) = comment {
            let note = Note::new(longer.line.len(), NoteKind::Comment, comment.text());
            longer.line.push_note(note);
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
        let mut reply =
            thread::merge_reply(old, threads, overrides, policy).map_err(|threads| {
                UsageError::with_help(
                    format!("the reply holds {threads} threads with a game in them"),
                    "save only this game's messages, and pass those",
                )
            })?;
        let later_error = reply
            .is_own_thread
            .then(|| cut_at_error(&mut reply.record, old))
            .flatten();
        reply
            .held_back
            .extend(later_error.map(|error| (error, None)));
        let line = &reply.record.line;
        let turns = line.turns().skip(old.line.len());
        let turns = turns.map(|turn| line.spell(turn));
        Ok(Self {
            attributions: turns.zip(reply.senders).filter_map(attribution).collect(),
            held_back: reply.held_back,
            ..Self::new(old, reply.record)
        })
    }

    pub(crate) fn add_conditional(&mut self, turns: &InputSpan) -> Result<AddedLine, Diagnostic> {
        let record = &mut self.new.record;
        let warnings = record.add_conditional(turns)?;
        let end = record.line.len();
        let mut replaced = Vec::new();
        if let Some(now) = self.new.outcome.replayer_at_end() {
            let mut lines = record.line.take_conditionals(end).into_iter();
            let separate = |side| separate_branches(side, &now);
            let new: Vec<_> = lines.next_back().into_iter().flat_map(separate).collect();
            for old in lines.flat_map(separate) {
                match new.iter().any(|new| replaces(new, &old)) {
                    true => replaced.push(write_side_line(&old)),
                    false => record.line.add_side_line(old),
                }
            }
            for side in new {
                record.line.add_side_line(side);
            }
        }
        Ok(AddedLine { warnings, replaced })
    }

    /// The last answer from a conditional line that the update has played.
    pub(crate) fn last_prepared_answer(&self) -> Option<String> {
        numbered_turns(&self.new.record.line, *self.new.prepared_turns.last()?).next()
    }

    /// Sentences on the answers that were played from conditional lines, or else on the lines that lapsed.
    pub(crate) fn conditional_notes(&self) -> Vec<String> {
        let (line, first) = (&self.new.record.line, self.old.line.len());
        let waiting = self.old.line.conditionals_after(first).count();
        let lapsed = line.alternatives_to(first).count().min(waiting);
        if self.new.prepared_turns.is_empty() && lapsed > 0 {
            let lines = count(lapsed, "conditional line");
            return vec![format!(
                "{lines} lapsed; the record keeps the turns as a side line"
            )];
        }
        let answer = |&index: &usize| numbered_turns(line, index).next();
        let answers = self.new.prepared_turns.iter().filter_map(answer);
        answers
            .map(|answer| format!("{answer} was prepared, and has been played"))
            .collect()
    }

    /// None if the game cannot be set up.
    pub(crate) fn summary(&self) -> Option<UpdateSummary> {
        let record = complete(&self.new.record);
        let outcome = self.new.record.replay();
        let mut movers = Vec::new();
        let frames = outcome.frames(&self.new.record);
        let last_frame = frames.inspect(|frame| movers.extend(frame.by)).last()?;
        Some(UpdateSummary {
            announcement: self.announcement(&record, &last_frame.game, &movers),
            record,
            last_frame,
        })
    }

    /// The new turns and any others since the next player's last, and the conditional lines that wait after them.
    ///
    /// For a player who has had no turn it also has the tags, to agree the rules, and says how to answer.
    /// `movers` has the colour of each turn.
    fn announcement(&self, completed: &Record, game: &Game, movers: &[Colour]) -> String {
        let line = &completed.line;
        let last_turn = line.len().saturating_sub(1);
        let is_next = |&by: &Colour| game.player_of(by) == game.due();
        let unseen = match game.is_over() {
            true => last_turn,
            false => movers.iter().rposition(is_next).map_or(0, |own| own + 1),
        };
        let known = self.old.line.len();
        let first = match line.len() > known || self.repeats_last_turns {
            true => unseen.min(known).min(last_turn),
            false => known,
        };
        let is_first = line[..first]
            .iter()
            .all(|turn| turn.action == Action::Resign);
        let (mut text, first) = match is_first {
            true => (write_header(completed) + "\n", 0),
            false => (String::new(), first),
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

/// Takes away the first error and all that follows it, if there are new legal turns before it. A referee
/// needs those in the record, to mend the game from there.
fn cut_at_error(longer: &mut Record, old: &Record) -> Option<Diagnostic> {
    let outcome = longer.replay();
    let error = outcome
        .first_error()
        .filter(|_| outcome.turns() > old.line.len())?;
    longer.line.truncate(outcome.turns());
    longer.tags = old.tags.clone();
    longer
        .findings
        .retain(|found| !found.is_error() && found.turn() <= Some(outcome.turns()));
    Some(error.clone())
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

/// Whether a new conditional line answers the same turn as an old one, but with another move.
fn replaces(SideLine { line: new, .. }: &SideLine, SideLine { line: old, .. }: &SideLine) -> bool {
    // With more than two players, the second turn may be a further condition.
    let label = |turn: Option<&Turn>| turn.and_then(|turn| turn.by);
    let is_answer_second = label(new.get(1)) == label(new.last());
    is_answer_second && old.ends_at(0) == new.ends_at(0) && old.ends_at(1) != new.ends_at(1)
}
