//! `sternhalma move`.

use crate::ccn::diagnostic::{Diagnostic, Location, Site, Source, Span};
use crate::ccn::notation;
use crate::ccn::pbem;
use crate::ccn::record::{Action, Line, NoteKind, Record, SideLine, Turn};
use crate::ccn::replay::{Outcome, complete, last_frame};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{Editing, Intent};
use crate::cli::picture::{Picture, Sitter};
use crate::cli::reading::Reading;
use crate::cli::reply::FromReply;
use crate::game::board::Coords;
use crate::game::play::Game;
use crate::text::count;
use crate::write::publish;
use std::path::PathBuf;

/// Judge a move, add it to a record, and print a reply to send
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma move game.ccn d6-e7
  sternhalma move game.ccn b6-f8 --comment \"a ladder\"
  sternhalma move game.ccn b6-f8 --if \"p12-l10 c7-e9\"
  sternhalma move game.ccn --from reply.eml")]
pub(in crate::cli) struct Move {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// A path, its two ends, `pass` or `resign`; out of turn, `G: resign`
    #[arg(
        value_name = "MOVE",
        required_unless_present_any = ["from", "conditions"],
        conflicts_with = "from"
    )]
    words: Vec<String>,
    #[command(flatten)]
    reply: FromReply,
    /// A comment to keep with the move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(requires = "words", conflicts_with = "from")]
    comment: Option<String>,
    /// Prepare an answer: the next turn that you expect, then yours, and so on
    #[arg(long = "if", value_name = "TURNS")]
    conditions: Vec<String>,
    /// Judge and print, but leave the file as it is
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    reading: Reading,
}

impl Move {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let inputs: Vec<_> = self.reply.path().into_iter().chain([&*self.file]).collect();
        self.picture.check(&inputs)?;
        // A reply may be slow to come from standard input, so it is read before the file is locked.
        let reply = self.reply.read(&self.reading, console)?;
        // With a reply, `--thread` is about the reply, which is read as one anyway.
        let mut reading = self.reading.clone();
        reading.thread &= reply.is_none();
        let intent = if self.dry_run {
            Intent::Try
        } else {
            Intent::Change
        };
        let file = Editing::open(&self.file, intent, &reading, console)?;
        let (old, before) = (file.record(), file.record().replay());
        if !before.is_valid() {
            return Err(file.refuse_invalid("nothing was added", console));
        }
        let answered = reply.map(|reply| reply.extend(old, file.overrides(), file.title()));
        let answered = answered.transpose()?;
        let played = old.line.len();
        let extended = old.extended_to(match &answered {
            Some(answered) => answered.record.clone(),
            None => self.with_move(old, console),
        });
        let (mut new, outcome) = (extended.record, extended.outcome);
        console.report_some(&outcome, file.title(), |found| !was_known(found, &before));
        if !outcome.is_valid() {
            return Err(Failure::Reported);
        }
        for turns in &self.conditions {
            if let Err(error) = new.add_condition(&typed(turns, "your conditional line", console)) {
                console.report(&error, file.title(), None);
                if let Some(&last) = extended.answers.last() {
                    console.note(&format!(
                        "your move is answered at once by the prepared {}, so a new line \
                         must go on from there; nothing was added",
                        numbered_turn(&new.line, last)
                    ));
                }
                return Err(Failure::Reported);
            }
            for side in drop_overruled(&mut new.line) {
                let earlier = notation::write_side_line(&side);
                console.note(&format!("this answer takes the place of {earlier}"));
            }
        }
        if let Some(answered) = &answered {
            answered.tell(file.title(), console);
        }
        if !file.differs_from(&new) {
            console.note(&format!(
                "the reply holds no new turn; {} still has {}",
                file.title(),
                count(played, "turn")
            ));
            return Ok(());
        }
        let (whole, (frame, _)) = (complete(&new), last_frame(&new, |_| true));
        let frame = frame.ok_or(Failure::Reported)?;
        let words = announcement(&whole, played, &frame.game, outcome.coords);
        let sitter = Sitter {
            words: Some(&words),
            ..Sitter::new(&whole, &frame, outcome.coords)
        };
        // An output that is refused must leave the game as it was.
        let parcel = self.picture.draw(&sitter, console)?;
        file.save(&new, console)?;
        tell_of_conditions(old, &whole, &extended.answers, console);
        parcel.send(console)?;
        if self.dry_run {
            console.note(&format!("a dry run: {} is unchanged", file.title()));
        }
        Ok(())
    }

    /// The record with any move of the command line, not yet judged.
    fn with_move(&self, old: &Record, console: &mut Console) -> Record {
        if self.words.is_empty() {
            return old.clone();
        }
        let mut new = old.with_turn(&typed(&self.words.join(" "), "your move", console));
        if let Some(comment) = self.comment.as_ref().filter(|it| !it.trim().is_empty()) {
            let text = typed(comment, "your comment", console).text().to_owned();
            new.line.note(NoteKind::Comment, text, Span::default());
        }
        new
    }
}

/// Words of the command line, as a text that reports can point into.
fn typed(words: &str, what: &str, console: &mut Console) -> Site {
    let text = pbem::blank_passwords(words.to_owned());
    if text != words {
        console.note(&format!(
            "{what} holds a server's password, which is left out"
        ));
    }
    let source = Source::new(text, Location::START, Some(what.into()));
    Site::new(&source, 0..source.text.len())
}

/// Takes away the waiting lines that answer the same turn as the newest one, but with another move.
fn drop_overruled(line: &mut Line) -> Vec<SideLine> {
    // With more players, the second turn may be a further condition.
    let is_answer_second = |side: &SideLine| {
        let by = |turn: Option<&Turn>| turn.and_then(|turn| turn.by);
        by(side.line.get(1)) == by(side.line.last())
    };
    let (end, mut overruled) = (line.len(), Vec::new());
    if let Some(newest) = line.conditionals_after(end).last().cloned() {
        let clashes = |side: &mut SideLine| {
            (side.after, side.kind) == (end, newest.kind)
                && side.line.ends_at(0) == newest.line.ends_at(0)
                && side.line.ends_at(1) != newest.line.ends_at(1)
                && is_answer_second(&newest)
        };
        line.edit_side_lines(|sides| overruled.extend(sides.extract_if(.., clashes)));
    }
    overruled
}

/// Says what became of the conditional lines that were waiting.
fn tell_of_conditions(old: &Record, new: &Record, answers: &[usize], console: &mut Console) {
    for &index in answers {
        let answer = numbered_turn(&new.line, index);
        console.note(&format!("{answer} was prepared, and has been played"));
    }
    let played = old.line.len();
    let waiting = old.line.conditionals_after(played).count();
    let lapsed = new.line.alternatives_to(played).count().min(waiting);
    if answers.is_empty() && lapsed > 0 {
        console.note(&format!(
            "{} lapsed; the record keeps the turns as a side line",
            count(lapsed, "conditional line")
        ));
    }
}

/// A turn of a completed line, with its round even where it does not open one.
fn numbered_turn(line: &Line, index: usize) -> String {
    let round = line.turns().take(index + 1).rev().find_map(|it| it.round);
    notation::write_bare_turn(line, index, round)
}

fn was_known(found: &Diagnostic, before: &Outcome) -> bool {
    let facts = |it: &Diagnostic| (it.code(), it.turn(), it.message().to_owned());
    let mut known = before.diagnostics().iter();
    known.any(|old| facts(old) == facts(found))
}

/// The turns from `first` on, each with its round, and the conditional lines that wait after them.
///
/// A game's first reply comes with the tags, to agree the rules, and tells a newcomer how to answer.
fn announcement(record: &Record, first: usize, game: &Game, coords: Coords) -> String {
    let (line, mut words) = (&record.line, String::new());
    let is_first_reply = line
        .turns()
        .take(first)
        .all(|it| it.action == Action::Resign);
    if is_first_reply {
        words = notation::write_header(record) + "\n";
    }
    for index in if is_first_reply { 0 } else { first }..line.len() {
        words = words + &numbered_turn(line, index) + "\n";
    }
    for side in line.conditionals_after(line.len()) {
        words = words + &notation::write_side_line(side) + "\n";
    }
    if is_first_reply && !game.is_over() {
        words = words + "\n" + &publish::primer(game, coords);
    }
    words
}
