//! `sternhalma new`.

use crate::cli::console::{Console, Failure};
use crate::cli::editing::create_record_file;
use crate::cli::new_game_options::{NewGame, NewGameOptions};
use crate::cli::next_command::{command_line, path_argument};
use crate::cli::reading::{display_name, is_stdin};
use crate::game::rules::BlockedHome;
use crate::text::clean;
use crate::write::actions::legal_moves::example_move;
use crate::write::format::RecordFormat;
use crate::write::render::Scene;
use crate::write::report::{GameTitle, standing, summary};
use std::path::PathBuf;

const BLOCKING_WARNING: &str =
    "A piece left behind can block a home for good; `--rules ruling-b` prevents that.\n";

/// Start a record for a new game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma new game.ccn --name Ana --name Bo --rules ruling-b --first random
  sternhalma new teams.ccn --players 6 --teams
  sternhalma new chaos.yaml --players 3 --rules chaos --seed 7
  sternhalma new resumed.ccn --position game.ccn --at 12G")]
pub(in crate::cli) struct NewCommand {
    /// The file to create; .yaml and .json choose those forms, and `-` is standard output
    file: PathBuf,
    #[command(flatten)]
    game: NewGameOptions,
}

impl NewCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let NewGame {
            record,
            game,
            warning,
        } = self.game.create(console)?;
        if let Some(warning) = warning {
            console.note(warning);
        }
        if is_stdin(&self.file) {
            return console.print(RecordFormat::Ccn.write(&record)?);
        }
        create_record_file(&self.file, &record)?;
        let name = display_name(&self.file);
        let coords = record.tags.coords().unwrap_or_default();
        let rows = summary::setup_rows(&game, &record.tags, coords);
        let can_be_blocked = game.rules().blocked() == BlockedHome::None
            && !game.is_capture()
            && game.sides().count() > 1;
        let first_move = example_move(&game, coords).unwrap_or("pass".to_owned());
        console.print(format!(
            "started {}\n{rows}\n{}\n{}\n{}Next, give the first move, such as:\n  {}\n",
            GameTitle::file(&name),
            Scene::new(&game, coords).text(console.screen().colour),
            standing::headline_and_places(&game, &record.tags),
            if can_be_blocked { BLOCKING_WARNING } else { "" },
            clean(&command_line(["move", &path_argument(&name), &first_move]))
        ))
    }
}
