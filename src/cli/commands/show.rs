//! `sternhalma show`.

use crate::ccn::diagnostic::Code;
use crate::cli::console::{Console, Failure};
use crate::cli::moment::Moment;
use crate::cli::picture::{Picture, Sitter};
use crate::cli::reading::{Reading, colour};
use crate::cli::walk;
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::write::publish::{LineTree, Waypoint};
use crate::write::render;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Draw the board, as text or as a picture
#[derive(clap::Args)]
#[command(after_help = "\
In text, a letter is a piece, * is the last move's path, (R) is where it ended, and # is a spare peg.

Examples:
  sternhalma show game.ccn
  sternhalma show game.ccn --at 12G --from green --format bbcode
  sternhalma show game.ccn --line 2
  sternhalma show game.ccn -o board.png")]
pub(in crate::cli) struct Show {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    moment: Moment,
    /// In this side line, counted from 1 in the order written
    #[arg(long, value_name = "N")]
    line: Option<NonZeroUsize>,
    #[command(flatten)]
    picture: Picture,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, value_name = "COLOUR", value_parser = colour())]
    from: Option<Colour>,
    #[command(flatten)]
    reading: Reading,
}

impl Show {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::input(&self.file, self.reading.thread, console)?;
        self.picture.check(&input.files)?;
        let game = self.reading.one_game(&input, console)?;
        let (frame, outcome, waypoint) = match self.line {
            Some(line) => {
                let tree = LineTree::new(&game.record);
                let waypoint = self.moment.find_in_line(&tree, line.get());
                // The game's own error may be why the line cannot be found.
                let waypoint = waypoint.inspect_err(|_| {
                    console.report_faults(&tree.outcome, game.title(&input.name));
                })?;
                (tree.frame(waypoint).cloned(), tree.outcome, waypoint)
            }
            None => {
                let (frame, outcome) = self.moment.find(&game.record)?;
                let turns = frame.as_ref().map_or(0, |frame| frame.game.turns());
                (frame, outcome, Waypoint { branch: 0, turns })
            }
        };
        if let Some(frame) = &frame {
            let sitter = Sitter {
                sixths: sixths(&frame.game, self.from)?,
                waypoint: Some(waypoint),
                ..Sitter::new(&game.record, frame, outcome.coords)
            };
            self.picture.draw(&sitter, console)?.send(console)?;
        }
        let at_the_end = waypoint.branch == 0 && waypoint.turns == outcome.turns();
        console.report_some(&outcome, game.title(&input.name), |found| {
            !found.is(Code::Swap) && (at_the_end || found.severity() != crate::Severity::Note)
        });
        Ok(())
    }
}

/// How far `--from` turns the board.
pub(super) fn sixths(game: &Game, from: Option<Colour>) -> Result<u8, Failure> {
    from.map_or(Ok(0), |colour| {
        render::sixths_for(game, colour)
            .ok_or_else(|| Failure::new(format!("{colour} has no seat in this game")))
    })
}
