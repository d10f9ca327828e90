//! `sternhalma legal`.

use crate::cli::console::{Console, Failure};
use crate::cli::frame_options::FrameOptions;
use crate::cli::reading::ReadOptions;
use crate::cli::value_enums::ReportFormat;
use crate::cli::walk;
use crate::text::count;
use crate::write::actions::legal_moves::{LegalMoveList, movable_piece};
use crate::write::render::Scene;
use crate::write::report::standing;
use std::path::PathBuf;

/// List the legal moves, the farthest advance first
///
/// Each distinct result is listed once, by its shortest route. In Capture only single hops are.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma legal game.ccn
  sternhalma legal game.ccn c6 --board")]
pub(in crate::cli) struct LegalCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Only the moves of the piece in this hole
    hole: Option<String>,
    /// Also mark that piece's targets on the board
    #[arg(long, requires = "hole")]
    board: bool,
    /// A path or a JSON object on each line
    #[arg(long, default_value = "human", conflicts_with = "board")]
    format: ReportFormat,
    #[command(flatten)]
    frame: FrameOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

impl LegalCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        let chosen = self.reading.chosen_game(&input, console)?;
        let (frame, outcome) = self.frame.selector().find(&chosen.record)?;
        console.report_problems(&outcome, chosen.title());
        let game = &frame.ok_or(Failure::Reported)?.game;
        let coords = outcome.coords;
        let headline = standing::headline(game, &chosen.record.tags);
        if !outcome.is_valid() {
            console.note(&format!(
                "these moves are from a position before the error: {headline}"
            ));
        }
        if game.is_over() {
            console.note(&format!("the game is over: {headline}"));
            return Ok(());
        }
        let origin = self
            .hole
            .as_ref()
            .map(|name| movable_piece(game, coords, name));
        let origin = origin.transpose()?;
        let moves = LegalMoveList::new(game, coords, origin);
        if self.board {
            let scene = Scene {
                trail: &moves.targets,
                ringed: origin.as_slice(),
                ..Scene::new(game, coords)
            };
            console.print(scene.text(console.screen().colour) + "\n")?;
        }
        console.print(match self.format {
            ReportFormat::Human => moves.text(),
            ReportFormat::Json => moves.json(game, coords),
        })?;
        if moves.unnamed() > 0 {
            console.note(&format!(
                "left out: {} with a hole that has no `{}` name",
                count(moves.unnamed(), "move"),
                coords.word()
            ));
        }
        if let Some(origin) = origin.filter(|_| moves.targets.is_empty()) {
            let name = coords.spell(origin);
            console.note(&format!("the piece at {name} cannot move"));
        }
        Ok(())
    }
}
