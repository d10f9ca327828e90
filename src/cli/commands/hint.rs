//! `sternhalma hint`.

use super::analyse::{SearchOptions, earlier_positions};
use crate::cli::console::{Console, Failure};
use crate::cli::picture::rotation;
use crate::cli::reading::{ReadOptions, parse_colour};
use crate::cli::walk;
use crate::game::board::Colour;
use crate::write::analysis::text;
use crate::write::render::Scene;
use std::path::PathBuf;

/// Suggest a move, and draw it on the board
#[derive(clap::Args)]
#[command(after_help = "\
It is the first of the best moves that `sternhalma analyse` lists.

Example:
  sternhalma hint game.ccn")]
pub(in crate::cli) struct HintCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, value_name = "COLOUR", value_parser = parse_colour)]
    side: Option<Colour>,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

impl HintCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        let chosen = self.reading.chosen_game(&input, console)?;
        let record = &chosen.record;
        let outcome = record.replay();
        console.report_problems(&outcome, chosen.title());
        let game = outcome.valid_game().ok_or(Failure::Reported)?;
        let scene = Scene {
            rotation: rotation(game, self.side)?,
            ..Scene::new(game, outcome.coords)
        };
        let earlier = earlier_positions(record, &outcome, game);
        let (best, _) = self
            .search
            .run(game, |analyser| analyser.best_moves(game, &earlier));
        let colour = console.screen().colour;
        console.print(text::hint(scene, best.first(), &record.tags, colour))
    }
}
