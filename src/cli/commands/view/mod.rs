//! `sternhalma view`.

mod draw;
#[cfg(test)]
mod tests;
mod viewer;

use crate::ccn::diagnostic::Diagnostic;
use crate::cli::console::{Console, Failure};
use crate::cli::reading::{ReadOptions, no_such_game};
use crate::cli::{screen, walk};
use std::path::PathBuf;
use viewer::Viewer;

/// Step through a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Keys:
  Left, Right, Up, Down  a turn back or on      Home, End  the start, the end
  PageUp, PageDown       five rounds            12 Enter   go to round 12
  r                      turn the board         n, p       the next or previous game
  s, 2 s                 the next side line, or the second
  b, Esc                 back out of a side line
  j, k                   scroll the comments    q, Esc     quit

Example:
  sternhalma view game.ccn")]
pub(in crate::cli) struct ViewCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    reading: ReadOptions,
}

impl ViewCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if !screen::is_available() {
            return Err(Failure::with_help(
                "`view` needs a terminal, and there is none",
                "`sternhalma show --turn N` prints any moment of a game",
            ));
        }
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        let mut games = self.reading.games(&input);
        let chosen = self.reading.game_number();
        let first: Vec<_> = games.by_ref().take(chosen).collect::<Result<_, _>>()?;
        if first.len() < chosen {
            return Err(no_such_game(&input.name, chosen, first.len()));
        }
        let mut viewer = Viewer::new(first, Box::new(games), console.screen().colour);
        if viewer.frame().is_none() && !viewer.game().among_others {
            console.report_problems(&viewer.tree.outcome, viewer.game().title());
            return Ok(());
        }
        screen::run(&mut viewer)?;
        let title = viewer.game().title();
        console.report_matching(&viewer.tree.outcome, title, Diagnostic::is_error);
        Ok(())
    }
}
