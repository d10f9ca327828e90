//! `sternhalma view`: the terminal, and the loop that feeds keys to the viewer.

mod draw;
#[cfg(test)]
mod tests;
mod viewer;

use crate::ccn::diagnostic::Diagnostic;
use crate::cli::console::{Console, Failure, os_message};
use crate::cli::reading::{ReadOptions, no_such_game};
use crate::cli::{terminal, walk};
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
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
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if is_dumb || !io::stdout().is_terminal() {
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
        let result = run_event_loop(&mut viewer);
        ratatui::try_restore().and(result).map_err(|error| {
            Failure::new(format!("cannot use the terminal: {}", os_message(&error)))
        })?;
        let title = viewer.game().title();
        console.report_matching(&viewer.tree.outcome, title, Diagnostic::is_error);
        Ok(())
    }
}

/// A signal only ends the loop, so that the terminal is restored. ratatui restores it on a panic.
fn run_event_loop(viewer: &mut Viewer) -> io::Result<()> {
    let signalled = terminal::interruption_flag()?;
    let mut terminal = ratatui::try_init()?;
    while !signalled.load(Relaxed) && !viewer.is_closed {
        terminal.draw(|screen| draw::draw(viewer, screen))?;
        while !signalled.load(Relaxed) && !event::poll(Duration::from_millis(200))? {}
        if !signalled.load(Relaxed)
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            viewer.press(key);
        }
    }
    Ok(())
}
