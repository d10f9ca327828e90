//! The options with which `show` and `move` draw a position, and the drawing itself.

mod addressee;

pub(super) use addressee::{OutputFile, Parcel, Successor};

use super::console::{Console, Failure};
use crate::ccn::record::Record;
use crate::ccn::replay::Frame;
use crate::game::board::Coords;
use crate::write::publish::{self, Page, Waypoint};
use crate::write::render::{self, Scene};
use crate::write::report::{forum, standing};
use clap::ValueEnum;
use std::io::{self, IsTerminal};
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct Picture {
    /// What to draw [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Medium>,
    #[command(flatten)]
    addressee: OutputFile,
    /// A wider board, with every hole named
    #[arg(long)]
    labels: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Medium {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Bbcode,
    Svg,
    Png,
    #[value(alias = "htm")]
    Html,
}

/// What is drawn.
#[derive(Clone, Copy)]
pub(super) struct Sitter<'a> {
    pub record: &'a Record,
    pub frame: &'a Frame,
    pub coords: Coords,
    /// How many sixths the board is turned clockwise.
    pub sixths: u8,
    /// Where the frame stands, if not at the end of the game.
    pub waypoint: Option<Waypoint>,
    /// For a reply: whole lines that announce the new turns.
    pub words: Option<&'a str>,
}

impl<'a> Sitter<'a> {
    pub(super) fn new(record: &'a Record, frame: &'a Frame, coords: Coords) -> Self {
        Self {
            record,
            frame,
            coords,
            sixths: 0,
            waypoint: None,
            words: None,
        }
    }

    fn scene(&self) -> Scene<'a> {
        Scene {
            trail: &self.frame.path,
            sixths: self.sixths,
            ..Scene::new(&self.frame.game, self.coords)
        }
    }

    fn page(&self) -> String {
        let page = Page {
            record: self.record,
            sixths: self.sixths,
            opening: self.waypoint,
            review: None,
        };
        page.html().unwrap_or_default()
    }

    fn svg(&self) -> String {
        let last = self.frame.turn(self.coords);
        let caption = standing::caption(&self.frame.game, &self.record.tags, last);
        render::svg(&self.scene(), &caption)
    }
}

impl Picture {
    /// Fails for a format that cannot be written, and for an output that is one of `inputs`.
    pub(super) fn check(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
        let medium = self.medium()?;
        self.addressee.spare(inputs)?;
        if medium == Medium::Png && !self.addressee.is_file() && io::stdout().is_terminal() {
            return Err(Failure::advised(
                "a PNG cannot be shown in the terminal",
                "add `-o board.png`",
            ));
        }
        Ok(())
    }

    /// Draws, and readies the output. Nothing is printed or replaced until the parcel is sent.
    ///
    /// A reply's words go into a text. Beside a picture that goes to a file, they are printed.
    pub(super) fn draw(
        &self,
        sitter: &Sitter<'_>,
        console: &mut Console,
    ) -> Result<Parcel, Failure> {
        let medium = self.medium()?;
        let on_screen = console.screen().colour;
        let bytes = match medium {
            Medium::Text if self.addressee.is_file() => {
                self.text(sitter, console.uses_colour(false)).into_bytes()
            }
            Medium::Text => self.text(sitter, on_screen).into_bytes(),
            Medium::Markdown => forum::markdown(&self.text(sitter, false)).into_bytes(),
            Medium::Bbcode => forum::bbcode(&self.text(sitter, false)).into_bytes(),
            Medium::Svg => sitter.svg().into_bytes(),
            Medium::Html => sitter.page().into_bytes(),
            Medium::Png => png(&sitter.svg(), console)?,
        };
        let is_text = matches!(medium, Medium::Text | Medium::Markdown | Medium::Bbcode);
        let successor = match sitter.words {
            Some(_) if is_text => Successor::Text(sitter.record),
            _ => Successor::Picture,
        };
        let parcel = self.addressee.pack(bytes, successor)?;
        Ok(match sitter.words {
            Some(_) if !is_text && self.addressee.is_file() => {
                parcel.with_letter(self.text(sitter, on_screen))
            }
            _ => parcel,
        })
    }

    fn medium(&self) -> Result<Medium, Failure> {
        self.addressee.format(self.format, Medium::Text)
    }

    fn text(&self, sitter: &Sitter<'_>, colour: bool) -> String {
        let board = render::diagram(&sitter.scene(), self.labels, colour);
        let standing = standing::lines(&sitter.frame.game, &sitter.record.tags);
        if let Some(words) = sitter.words {
            return format!("{words}\n{board}\n{standing}");
        }
        let branch = sitter.waypoint.unwrap_or_default().branch;
        let after = publish::after(sitter.frame, sitter.coords, branch);
        format!("{board}\n{after}{standing}")
    }
}

#[cfg(feature = "png")]
fn png(svg: &str, console: &mut Console) -> Result<Vec<u8>, Failure> {
    let (bytes, is_whole) = render::png(svg)
        .map_err(|cause| Failure::new(format!("cannot draw the picture: {cause}")))?;
    if !is_whole {
        console.note(
            "the built-in font lacks some characters of the names, which show as boxes; \
             an SVG uses the reader's fonts",
        );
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
