//! `sternhalma undo`.

use crate::ccn::notation::{write_bare_turn, write_side_line, write_tag};
use crate::ccn::record::{Line, Record, Tag};
use crate::ccn::replay::{complete, last_frame};
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{Editing, Intent};
use crate::cli::moment::At;
use crate::cli::reading::Reading;
use crate::text::{count, join};
use crate::write::edit::declaration;
use crate::write::format::Format;
use crate::write::report::standing;
use std::path::PathBuf;

/// Take back a declared result, or else the last turn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma undo game.ccn
  sternhalma undo game.ccn --to 3R")]
pub(in crate::cli) struct Undo {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// Go back to just after a colour's turn in a round (3R), or after a whole round (3); 0 is the start
    #[arg(long, value_name = "ROUND", value_parser = At::parse)]
    to: Option<At>,
    #[command(flatten)]
    reading: Reading,
}

impl Undo {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let file = Editing::open(&self.file, Intent::Change, &self.reading, console)?;
        let (old, mut new) = (file.record(), file.record().clone());
        let mut lifted = match declaration::is_declared(old) {
            true => declaration::lift(&mut new),
            false => Vec::new(),
        };
        let kept = match self.to {
            Some(moment) => turns_until(moment, &new)?,
            None if !lifted.is_empty() => old.line.len(),
            None => old.line.len().checked_sub(1).ok_or_else(|| {
                Failure::new(format!("{} has no turn to take back", file.title()))
            })?,
        };
        new.line.truncate(kept);
        if declaration::is_wrong(&new) {
            lifted.extend(declaration::lift(&mut new));
        }
        if !new.holds_game() && file.format() == Format::Ccn {
            return Err(Failure::advised(
                format!("{} would be left with no game in it", file.title()),
                "run `sternhalma fmt --write` on it first, to keep its seats",
            ));
        }
        if kept == old.line.len() && lifted.is_empty() {
            console.note("that is the last turn, so there is nothing to take back");
        } else {
            file.save(&new, console)?;
        }
        console.print(removed(old, kept, &lifted))?;
        for turns in former_conditions(old, kept) {
            console.note(&format!(
                "if that side line was a conditional line which had lapsed, \
                 `sternhalma move FILE --if '{turns}'` puts it back"
            ));
        }
        let outcome = new.replay();
        match outcome.game().filter(|_| outcome.is_valid()) {
            Some(game) => console.print(standing::lines(game, &new.tags))?,
            None => console.report_faults(&outcome, file.title()),
        }
        Ok(())
    }
}

/// How many turns had been played at a moment.
fn turns_until(moment: At, record: &Record) -> Result<usize, Failure> {
    let (frame, outcome) = last_frame(record, |frame| moment.fits(frame));
    match (frame, outcome.game(), outcome.first_error()) {
        (Some(frame), ..) => Ok(frame.game.turns()),
        (None, None, Some(error)) => Err(error.clone().into()),
        (None, game, _) => Err(Failure::advised(
            "this game has no such turn to go back to",
            format!(
                "it has {}, the last in round {}",
                count(outcome.turns(), "legal turn"),
                game.map_or(0, |game| game.last_round())
            ),
        )),
    }
}

/// The turns of each side line that went, and that could wait after the first `kept` turns.
///
/// A lapsed line looks like any other, and an answer that nobody prepared must never be played.
fn former_conditions(record: &Record, kept: usize) -> Vec<String> {
    let lines = record.line.alternatives_to(kept).map(|side| &side.line);
    let turns = |line: &Line| join(line.turns().map(|turn| line.spell(turn)), " ");
    lines.filter(|line| line.len() > 1).map(turns).collect()
}

/// A line for each turn from `kept` on, for each side line that went with them, and for the result.
fn removed(record: &Record, kept: usize, lifted: &[Tag]) -> String {
    let line = complete(record).line;
    let (mut lines, mut round) = (Vec::new(), None);
    for (index, turn) in line.turns().enumerate() {
        round = turn.round.or(round);
        if index >= kept {
            lines.push(write_bare_turn(&line, index, round));
            lines.extend(line.side_lines_after(index + 1).iter().map(write_side_line));
        }
    }
    if !lifted.is_empty() {
        let tags: Vec<_> = lifted.iter().map(write_tag).collect();
        lines.push(format!("the result {}", tags.join(" ")));
    }
    let lines = lines.iter().map(|what| format!("took back {what}\n"));
    lines.collect()
}
