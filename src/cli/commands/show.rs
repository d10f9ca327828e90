//! `sternhalma show`.

use crate::ccn::diagnostic::{Code, Severity};
use crate::cli::console::{Console, Failure};
use crate::cli::frame_options::FrameOptions;
use crate::cli::picture::{PictureOptions, rotation};
use crate::cli::reading::{ReadOptions, parse_colour};
use crate::cli::walk;
use crate::game::board::Colour;
use crate::write::frames::{FrameId, LineTree};
use crate::write::picture::FramePicture;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Draw the board, as text or as a picture
#[derive(clap::Args)]
#[command(after_help = "\
In text, a letter is a piece, * is the last move's path, (R) is where it ended, and # is a spare peg.

Examples:
  sternhalma show game.ccn
  sternhalma show game.ccn --at 12G --side green --format bbcode
  sternhalma show game.ccn --line 2
  sternhalma show game.ccn -o board.png")]
pub(in crate::cli) struct ShowCommand {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    frame: FrameOptions,
    /// In this side line, counted from 1 in the order written
    #[arg(long, value_name = "N")]
    line: Option<NonZeroUsize>,
    #[command(flatten)]
    picture: PictureOptions,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, alias = "from", value_name = "COLOUR", value_parser = parse_colour)]
    side: Option<Colour>,
    #[command(flatten)]
    reading: ReadOptions,
}

impl ShowCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let input = walk::single_input(&self.file, self.reading.thread, console)?;
        self.picture.check(&input.files)?;
        let game = self.reading.chosen_game(&input, console)?;
        let title = game.title();
        let (frame, outcome, id) = match self.line {
            Some(line) => {
                let tree = LineTree::new(&game.record);
                let id = self.frame.selector().find_in_line(&tree, line.get());
                // The game's own error may be why the line cannot be found.
                let id = id.inspect_err(|_| console.report_problems(&tree.outcome, title))?;
                (tree.frame(id).cloned(), tree.outcome, id)
            }
            None => {
                let (frame, outcome) = self.frame.selector().find(&game.record)?;
                let turns = frame.as_ref().map_or(0, |frame| frame.game.turns());
                (frame, outcome, FrameId::in_main_line(turns))
            }
        };
        if let Some(frame) = &frame {
            let picture = FramePicture {
                record: &game.record,
                frame,
                rotation: rotation(&frame.game, self.side)?,
                id: Some(id),
                announcement: None,
                link: None,
            };
            self.picture.draw(&picture, console)?.send(console)?;
        }
        let at_the_end = id == FrameId::in_main_line(outcome.turns());
        console.report_matching(&outcome, title, |found| {
            !found.is(Code::Swap) && (at_the_end || found.severity() != Severity::Note)
        });
        Ok(())
    }
}
