//! `sternhalma undo`.

use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame};
use crate::cli::reading::ReadOptions;
use crate::write::actions::undo::{undo, withdraw_conditionals};
use crate::write::format::RecordFormat;
use crate::write::frames::FrameSelector;
use crate::write::report::standing;
use std::path::PathBuf;

/// Take back a declared result, or else the last turn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma undo game.ccn
  sternhalma undo game.ccn --to 3R
  sternhalma undo game.ccn --conditional")]
pub(in crate::cli) struct UndoCommand {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// Go back to just after a colour's turn in a round (3R), or after a whole round (3); 0 is the start
    #[arg(long, value_name = "ROUND", value_parser = FrameSelector::parse_round)]
    to: Option<FrameSelector>,
    /// Withdraw the conditional lines that are waiting, and keep every turn
    #[arg(long, conflicts_with = "to")]
    conditional: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

impl UndoCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let file = OpenGame::open(&self.file, EditMode::Change, &self.reading, console)?;
        let title = file.title();
        let undone = match self.conditional {
            true => withdraw_conditionals(file.record(), title)?,
            false => undo(file.record(), self.to, title)?,
        };
        if !undone.record.holds_game() && file.format() == RecordFormat::Ccn {
            return Err(Failure::with_help(
                format!("{title} would be left with no game in it"),
                "run `sternhalma fmt --write` on it first, to keep its seats",
            ));
        }
        if undone.removed.is_empty() {
            console.note("that is the last turn, so there is nothing to take back");
        } else {
            file.save(&undone.record, console)?;
        }
        for item in &undone.removed {
            console.print(format!("took back {item}\n"))?;
        }
        for turns in &undone.possible_conditionals {
            console.note(&format!(
                "if that side line was a conditional line which had lapsed, \
                 `sternhalma move FILE --if '{turns}'` puts it back"
            ));
        }
        let outcome = undone.record.replay();
        match outcome.valid_game() {
            Some(game) => {
                console.print(standing::headline_and_places(game, &undone.record.tags))?
            }
            None => console.report_problems(&outcome, title),
        }
        Ok(())
    }
}
