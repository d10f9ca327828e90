//! `sternhalma play`.
//!
//! `dialogue` answers each line that is entered. `plain` and `full_screen` are two ways of entering them.

mod dialogue;
mod draw;
mod full_screen;
mod game_file;
mod partial_move;
mod plain;
mod task;
#[cfg(test)]
mod tests;
mod words;

use crate::cli::console::{Console, Failure};
use crate::cli::new_game_options::NewGameOptions;
use crate::cli::picture::rotation;
use crate::cli::reading::{as_link, is_stdin, parse_colour};
use crate::cli::screen;
use crate::game::analysis::Level;
use crate::game::board::Colour;
use crate::write::actions::computer::{Computer, ComputerSeat};
use crate::write::actions::live_game::LiveGame;
use dialogue::Dialogue;
use full_screen::PlayScreen;
use game_file::GameFile;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// On the full screen the computer takes at least so long, so that each move can be seen.
const PACE: Duration = Duration::from_millis(400);

/// Play in the terminal, against the computer or each other
///
/// Type a move, or choose a piece and a target by mouse or arrow keys. In the game, `help` says more.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma play
  sternhalma play game.ccn --level 4 --computer red
  sternhalma play --players 3 --name Ana --name Bo
  sternhalma play --rules capture")]
pub(in crate::cli) struct PlayCommand {
    /// A record to start or to go on with; it is saved after every turn
    file: Option<PathBuf>,
    /// A colour for the computer, `all` or `none`; may be repeated [default: those with no --name, else all but the first]
    #[arg(long, value_name = "COLOUR", value_delimiter = ',')]
    computer: Vec<ComputerSeat>,
    /// How well the computer plays [default: 2]
    #[arg(long, value_name = "1..5")]
    level: Option<Level>,
    /// Keep this colour's start at the bottom [default: that of the person to move]
    #[arg(long, value_name = "COLOUR", value_parser = parse_colour)]
    side: Option<Colour>,
    /// Play in lines of text, as without a terminal: for screen readers and scripts
    #[arg(long)]
    plain: bool,
    #[command(flatten, next_help_heading = "A new game")]
    new: NewGameOptions,
}

impl PlayCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let (mut dialogue, greeting) = self.start(console)?;
        if self.plain || !screen::is_available() || !io::stdin().is_terminal() {
            plain::run(&mut dialogue, &greeting, console)?;
            return dialogue.close(console);
        }
        let colour = console.screen().colour;
        let mut screen = PlayScreen::new(&mut dialogue, greeting, PACE, colour);
        let result = screen::run(&mut screen);
        drop(screen);
        console.print(dialogue.parting_text(colour))?;
        dialogue.close(console).and(result)
    }

    /// Sets up or resumes the game, and gives the first words to show.
    fn start(&self, console: &mut Console) -> Result<(Dialogue, String), Failure> {
        let path = self.file.as_deref();
        let exists = |path: &&Path| as_link(path).is_some() || path.symlink_metadata().is_ok();
        let old_path = path.filter(|path| is_stdin(path) || exists(path));
        let resumed = old_path.map(|path| GameFile::open(path, self.new.game_number(), console));
        let (file, record, game, warning) = match resumed.transpose()? {
            Some((file, record, game)) => {
                let unused = "the file exists, so the options for a new game are not used";
                (
                    Some(file),
                    record,
                    game,
                    self.new.sets_anything().then_some(unused),
                )
            }
            None => {
                let new = self.new.create(console)?;
                (None, new.record, new.game, new.warning)
            }
        };
        rotation(&game, self.side)?;
        let computer = Computer::choose(&self.computer, self.level, &game, &record.tags)?;
        let live = LiveGame::new(record, &game, computer);
        let create = |path| GameFile::create(path, live.record());
        let file = file.map(Ok).or_else(|| path.map(create)).transpose()?;
        let dialogue = Dialogue::new(live, file, self.side);
        let warning = warning.map(|warning| format!("note: {warning}\n"));
        let greeting = warning.unwrap_or_default() + &dialogue.greeting();
        Ok((dialogue, greeting))
    }
}
