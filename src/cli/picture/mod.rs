//! The options with which `show` and `move` draw a position.

mod output_file;

use crate::write::picture::FramePicture;
pub(super) use output_file::{OutputOptions, PendingOutput};

use super::console::{Console, Failure};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::text::{is_unsafe, join};
use crate::write::publish::check_length;
use crate::write::render;
use crate::write::report::forum;
use clap::ValueEnum;
use std::io::{self, IsTerminal};
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct PictureOptions {
    /// What to draw [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<PictureFormat>,
    #[command(flatten)]
    output: OutputOptions,
    /// A wider board, with every hole named
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    reply_to: ReplyToOption,
}

#[derive(clap::Args)]
pub(super) struct ReplyToOption {
    /// On a page, the address to which "Open as mail" sends the answer
    #[arg(long, value_name = "ADDRESS", value_parser = parse_addresses)]
    reply_to: Option<String>,
}

fn parse_addresses(text: &str) -> Result<String, &'static str> {
    let is_address = |address: &str| {
        let (user, host) = address.split_once('@').unwrap_or_default();
        let is_foreign = |c: char| c.is_whitespace() || is_unsafe(c) || "<>:;".contains(c);
        !user.is_empty() && !host.is_empty() && !host.contains('@') && !address.contains(is_foreign)
    };
    let addresses = text.split(',').map(str::trim);
    match addresses.clone().all(is_address) {
        true => Ok(join(addresses, ",")),
        false => Err("give only the address, such as ana@example.org"),
    }
}

impl ReplyToOption {
    /// Fails if there is an address, but no page to put it on.
    pub(super) fn address(&self, is_page: bool) -> Result<Option<&str>, Failure> {
        match self.reply_to.as_deref() {
            Some(_) if !is_page => Err(Failure::with_help(
                "`--reply-to` is for a page, and this output is none",
                "add `-o game.html`, or leave it out",
            )),
            address => Ok(address),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PictureFormat {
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

impl PictureOptions {
    /// Fails for a format that cannot be written, and for an output that is one of `inputs`.
    pub(super) fn check(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
        let format = self.format()?;
        self.output.check_not_input(inputs)?;
        if format == PictureFormat::Png && !self.output.is_file() && io::stdout().is_terminal() {
            return Err(Failure::with_help(
                "a PNG cannot be shown in the terminal",
                "add `-o board.png`",
            ));
        }
        Ok(())
    }

    pub(super) fn draw(
        &self,
        picture: &FramePicture<'_>,
        console: &mut Console,
    ) -> Result<PendingOutput, Failure> {
        use PictureFormat::{Bbcode, Html, Markdown, Png, Svg, Text};
        let format = self.format()?;
        let text = |colour| picture.text(self.labels, colour);
        let reply_to = self.reply_to.address(format == Html)?;
        // Within a block of code, a link could not be followed.
        let with_link = |text: String| match picture.link {
            Some(link) => format!("{text}\n{link}\n").into_bytes(),
            None => text.into_bytes(),
        };
        let bytes = match format {
            Text if self.output.is_file() => with_link(text(console.uses_colour(false))),
            Text => with_link(text(console.screen().colour)),
            Markdown => with_link(forum::markdown_block(&text(false))),
            Bbcode => with_link(forum::bbcode_block(&text(false))),
            Svg => picture.svg().into_bytes(),
            Html => {
                check_length(picture.record).map_err(|error| Failure::new(error.message()))?;
                picture.html(reply_to).into_bytes()
            }
            Png => png(&picture.svg(), console)?,
        };
        let is_text = matches!(format, Text | Markdown | Bbcode);
        let is_reply = picture.announcement.is_some();
        let new_game = (is_reply && is_text).then_some(picture.record);
        let mut output = self.output.prepare(bytes, new_game)?;
        // An image or a page cannot hold the text of a reply, so that is printed too.
        if is_reply && !is_text && self.output.is_file() {
            output.printed = with_link(text(console.screen().colour));
        } else if picture.link.is_some() && !is_text {
            return Err(Failure::with_help(
                "a picture or a page cannot hold the link",
                "write it to a file with `-o`, and the reply is printed with its link",
            ));
        }
        Ok(output)
    }

    fn format(&self) -> Result<PictureFormat, Failure> {
        self.output.format(self.format, PictureFormat::Text)
    }
}

/// The rotation of the board that `--side` asks for.
pub(super) fn rotation(game: &Game, side: Option<Colour>) -> Result<u8, Failure> {
    let Some(colour) = side else { return Ok(0) };
    render::rotation_for(game, colour)
        .ok_or_else(|| Failure::new(format!("{colour} has no seat in this game")))
}

#[cfg(feature = "png")]
fn png(svg: &str, console: &mut Console) -> Result<Vec<u8>, Failure> {
    let (bytes, has_all_glyphs) = render::png(svg)
        .map_err(|cause| Failure::new(format!("cannot draw the picture: {cause}")))?;
    if !has_all_glyphs {
        console.note(
            "the built-in font lacks some characters of the names, which show as boxes; \
             an SVG uses the reader's fonts",
        );
    }
    Ok(bytes)
}

#[cfg(not(feature = "png"))]
fn png(_: &str, _: &mut Console) -> Result<Vec<u8>, Failure> {
    Err(Failure::with_help(
        "this build has no `png` feature",
        "use `--format svg`, or install with the default features",
    ))
}
