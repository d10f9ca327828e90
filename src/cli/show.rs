//! `sternhalma show`.

use super::console::{Console, Failure};
use super::files::Draft;
use super::moment::Moment;
use super::reading::{Reading, colour, is_stdin};
use super::walk;
use crate::board::Colour;
use crate::diagnostic::Code;
use crate::render::{self, Scene};
use crate::report::{forum, standing};
use clap::ValueEnum;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// Draw the board, as text or as a picture
#[derive(clap::Args)]
#[command(after_help = "\
In text, a letter is a piece, * is the last move's path, (R) is where it ended, and # is a spare peg.

Examples:
  sternhalma show game.ccn
  sternhalma show game.ccn --at 12G --from green --format bbcode
  sternhalma show game.ccn -o board.png")]
pub(super) struct Show {
    /// The record; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    moment: Moment,
    /// What to draw [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A wider board, with every hole named
    #[arg(long)]
    labels: bool,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, value_name = "COLOUR", value_parser = colour())]
    from: Option<Colour>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Bbcode,
    Svg,
    Png,
}

impl Show {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let (input, format) = (
            walk::input(&self.file, self.reading.thread, console)?,
            self.format()?,
        );
        let game = self.reading.one_game(&input, console)?;
        let (frame, outcome) = self.moment.find(&game.record)?;
        if let Some(frame) = &frame {
            let (tags, last) = (&game.record.tags, frame.turn(outcome.coords));
            let mut scene = Scene {
                trail: &frame.path,
                ..Scene::new(&frame.game, outcome.coords)
            };
            if let Some(colour) = self.from {
                scene = scene
                    .seen_by(colour)
                    .ok_or_else(|| Failure::new(format!("{colour} has no seat in this game")))?;
            }
            let text = |colour| {
                let board = if self.labels {
                    render::labelled_board(&scene)
                } else {
                    render::board(&scene)
                };
                let last = last
                    .as_ref()
                    .map(|turn| format!("after {{{turn}}}\n"))
                    .unwrap_or_default();
                format!(
                    "{}\n{last}{}",
                    render::paint(&board, colour),
                    standing::lines(&frame.game, tags)
                )
            };
            let svg = || render::svg(&scene, &standing::caption(&frame.game, tags, last.clone()));
            let bytes = match format {
                Format::Text => text(if self.file_out().is_some() {
                    console.uses_colour(false)
                } else {
                    console.screen().colour
                })
                .into_bytes(),
                Format::Markdown => forum::markdown(&text(false)).into_bytes(),
                Format::Bbcode => forum::bbcode(&text(false)).into_bytes(),
                Format::Svg => svg().into_bytes(),
                Format::Png => png(&svg(), console)?,
            };
            match self.file_out() {
                Some(path) => Draft::holding(path, &bytes)?.replace()?,
                None => console.print(bytes)?,
            }
        }
        let at_the_end = frame.is_some_and(|frame| frame.game.turns() == outcome.turns());
        console.report_some(&outcome, game.title(&input.name), |found| {
            !found.is(Code::Swap) && (at_the_end || found.severity() != crate::Severity::Note)
        });
        Ok(())
    }

    fn file_out(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| !is_stdin(path))
    }

    fn format(&self) -> Result<Format, Failure> {
        let extension = self
            .file_out()
            .and_then(|path| path.extension())
            .map(|it| it.to_string_lossy());
        let by_extension = |extension: &str| {
            Format::from_str(extension, true).map_err(|_| {
                Failure::advised(
                    format!("`.{extension}` is no format that `show` writes"),
                    "use .txt, .md, .bbcode, .svg or .png, or pass `--format`",
                )
            })
        };
        let format = self
            .format
            .map(Ok)
            .or(extension.as_deref().map(by_extension))
            .unwrap_or(Ok(Format::Text))?;
        match self.file_out() {
            Some(path) if same_file::is_same_file(path, &self.file).unwrap_or(false) => {
                Err(Failure::new("the output would overwrite the record itself"))
            }
            None if format == Format::Png && io::stdout().is_terminal() => Err(Failure::advised(
                "a PNG cannot be shown in the terminal",
                "add `-o board.png`",
            )),
            _ => Ok(format),
        }
    }
}

#[cfg(feature = "png")]
fn png(svg: &str, console: &mut Console) -> Result<Vec<u8>, Failure> {
    let (bytes, is_whole) = render::png(svg)
        .map_err(|cause| Failure::new(format!("cannot draw the picture: {cause}")))?;
    if !is_whole {
        console.note("the built-in font lacks some characters of the names, which show as boxes; an SVG uses the reader's fonts");
    }
    Ok(bytes)
}

#[cfg(not(feature = "png"))]
fn png(_: &str, _: &mut Console) -> Result<Vec<u8>, Failure> {
    Err(Failure::advised(
        "this build has no `png` feature",
        "use `--format svg`, or install with the default features",
    ))
}
