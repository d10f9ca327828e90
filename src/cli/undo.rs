//! `sternhalma undo`.

use super::console::{Console, Failure};
use super::editing::Editing;
use super::reading::Reading;
use crate::notation;
use crate::replay::complete;
use crate::report::standing;
use std::path::PathBuf;

/// Take back the last turn of a record
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sternhalma undo game.ccn")]
pub(super) struct Undo {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Undo {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let file = Editing::open(&self.file, true, &self.reading, console)?;
        let whole = complete(file.record());
        let last =
            whole.line.len().checked_sub(1).ok_or_else(|| {
                Failure::new(format!("{} has no turn to take back", file.title()))
            })?;
        if last == 0 && file.record().tags.is_empty() {
            return Err(Failure::advised(
                format!("{} would be left with no game in it", file.title()),
                "run `sternhalma fmt --write` on it first, to keep its seats",
            ));
        }
        let (bytes, shorter) = file.removing_last()?;
        file.save(&bytes)?;
        let round = whole.line.turns().rev().find_map(|turn| turn.round);
        console.print(format!(
            "took back {}\n",
            notation::write_turn(&whole, last, round)
        ))?;
        let outcome = shorter.replay();
        if outcome.is_legal() && !outcome.is_valid() {
            console.note("the `Result` tag no longer fits the game; take it away to play on");
        }
        match outcome.game().filter(|_| outcome.is_legal()) {
            Some(game) => console.print(standing::lines(game, &shorter.tags))?,
            None => console.report_faults(&outcome, file.title()),
        }
        Ok(())
    }
}
