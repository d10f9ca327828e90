//! `sternhalma move`.

mod reply;

use crate::ccn::diagnostic::{Code, InputSpan};
use crate::ccn::link::has_link;
use crate::ccn::record::Record;
use crate::cli::console::{Console, Failure};
use crate::cli::editing::{EditMode, OpenGame};
use crate::cli::picture::{PictureOptions, rotation};
use crate::cli::reading::{ReadOptions, parse_colour, parse_link_base};
use crate::game::board::Colour;
use crate::text::count;
use crate::write::actions::add_turns::{RecordUpdate, is_new_diagnostic, typed_text};
use crate::write::picture::FramePicture;
use crate::write::publish;
use crate::write::report::GameTitle;
use reply::ReplyOptions;
use std::path::PathBuf;

/// Judge a move, add it to a record, and print a reply to send
///
/// With no move, it prints the last reply again.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma move game.ccn d6-e7
  sternhalma move game.ccn b6-f8 --comment \"a ladder\"
  sternhalma move game.ccn b6-f8 --if \"p12-l10 c7-e9\"
  sternhalma move game.ccn --from reply.eml
  sternhalma move game.ccn d6-e7 --link https://example.org/play/
  sternhalma move game.ccn --side green      (the last reply again, with the board turned)")]
pub(in crate::cli) struct MoveCommand {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// A path, its two ends, `pass` or `resign`; out of turn, `G: resign`
    #[arg(value_name = "MOVE", conflicts_with = "from")]
    words: Vec<String>,
    #[command(flatten)]
    reply: ReplyOptions,
    /// A comment to keep with the move, or else with the last turn
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with = "from")]
    comment: Option<String>,
    /// Prepare an answer: the next turn that you expect, then yours, and so on
    #[arg(long = "if", value_name = "TURNS")]
    conditions: Vec<String>,
    /// End the reply with a link that holds the game, for the app at this address
    #[arg(long, value_name = "BASE", value_parser = parse_link_base)]
    link: Option<String>,
    /// Judge and print, but leave the file as it is
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    picture: PictureOptions,
    /// Turn the board so that this colour's start is at the bottom
    #[arg(long, value_name = "COLOUR", value_parser = parse_colour)]
    side: Option<Colour>,
    #[command(flatten)]
    reading: ReadOptions,
}

impl MoveCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if self.words.iter().any(|word| has_link(word)) {
            return Err(Failure::with_help(
                "a link is a whole reply, not a move",
                "put `--from` before it",
            ));
        }
        let inputs: Vec<_> = self.reply.from.iter().chain([&self.file]).collect();
        self.picture.check(&inputs)?;
        // A reply may be slow to come from standard input, so it is read before the file is locked.
        let threads = self.reply.read(&self.reading, console)?;
        // With a reply, `--thread` applies to the reply, which is read as a thread anyway.
        let mut reading = self.reading.clone();
        reading.thread &= threads.is_none();
        let mode = EditMode::change_if(!self.dry_run && !self.only_repeats());
        let file = OpenGame::open(&self.file, mode, &reading, console)?;
        let title = file.title();
        let before = file.record().replay();
        if !before.is_valid() {
            return Err(file.refuse_invalid("nothing was added", console));
        }
        let mut update = match threads {
            Some(threads) => {
                let policy = self.reply.policy();
                RecordUpdate::with_reply(file.record(), &threads, file.overrides(), policy)?
            }
            None => self.add_move(file.record(), console)?,
        };
        let outcome = &update.new.outcome;
        console.report_matching(outcome, title, |found| is_new_diagnostic(found, &before));
        if let Some(error) = outcome.first_error() {
            if error.is(Code::MissingTurn) {
                console.note("run `move --from` on the message with that turn first");
            }
            return Err(Failure::Reported);
        }
        self.add_conditionals(&mut update, title, console)?;
        self.reply.report(&update, &file, console);
        if !file.differs_from(&update.new.record) && !self.only_repeats() {
            let turns = count(file.record().line.len(), "turn");
            let what = match update.held_back.is_empty() {
                true => "the reply holds no new turn",
                false => "nothing was added",
            };
            console.note(&format!("{what}; {title} still has {turns}"));
            return Ok(());
        }

        let summary = update.summary().ok_or(Failure::Reported)?;
        let link = self.link.as_deref();
        let link = link
            .map(|base| publish::link(base, &summary.record))
            .transpose()?;
        let picture = FramePicture {
            record: &summary.record,
            frame: &summary.last_frame,
            rotation: rotation(&summary.last_frame.game, self.side)?,
            id: None,
            announcement: Some(&summary.announcement),
            link: link.as_deref(),
        };
        // The picture is drawn first, so that a refused output leaves the file as it was.
        let output = self.picture.draw(&picture, console)?;
        if self.only_repeats() {
            return output.send(console);
        }
        file.save(&update.new.record, console)?;
        for note in update.conditional_notes() {
            console.note(&note);
        }
        output.send(console)?;
        if self.dry_run {
            console.note(&format!("a dry run: {title} is unchanged"));
        }
        Ok(())
    }

    /// Whether there is nothing to add, so that the last reply is all that is wanted.
    fn only_repeats(&self) -> bool {
        self.words.is_empty()
            && self.comment.is_none()
            && self.conditions.is_empty()
            && self.reply.from.is_none()
    }

    fn add_move<'a>(
        &self,
        record: &'a Record,
        console: &mut Console,
    ) -> Result<RecordUpdate<'a>, Failure> {
        let has_move = !self.words.is_empty();
        let comment = self.comment.as_ref().filter(|text| !text.trim().is_empty());
        if comment.is_some() && !has_move && record.line.is_empty() {
            return Err(Failure::with_help(
                "there is no turn to comment on",
                "give the move too",
            ));
        }
        let turn = has_move.then(|| argument(&self.words.join(" "), "your move", console));
        let comment = comment.map(|text| argument(text, "your comment", console));
        let repeats_last_turns = comment.is_some() || self.only_repeats();
        let mut update = RecordUpdate::with_turn(record, turn, comment);
        update.repeats_last_turns = repeats_last_turns;
        Ok(update)
    }

    fn add_conditionals(
        &self,
        update: &mut RecordUpdate<'_>,
        title: GameTitle<'_>,
        console: &mut Console,
    ) -> Result<(), Failure> {
        for turns in &self.conditions {
            let turns = argument(turns, "your conditional line", console);
            let added = update.add_conditional(&turns).map_err(|error| {
                console.report(&error, title, None);
                if let Some(answer) = update.last_prepared_answer() {
                    console.note(&format!(
                        "your move is answered at once by the prepared {answer}, so a new line \
                         must go on from there; nothing was added"
                    ));
                }
                Failure::Reported
            })?;
            for warning in &added.warnings {
                console.report(warning, title, None);
            }
            if added
                .warnings
                .iter()
                .any(|found| found.is(Code::WrongRound))
            {
                console.note("the line is kept with the game's numbers; `sternhalma undo --conditional` withdraws it");
            }
            for earlier in added.replaced {
                console.note(&format!("this answer takes the place of {earlier}"));
            }
        }
        Ok(())
    }
}

/// An argument as text that diagnostics can point into. Warns if a password had to be blanked.
fn argument(text: &str, origin: &str, console: &mut Console) -> InputSpan {
    let typed = typed_text(text, origin);
    if typed.text() != text {
        console.note(&format!(
            "{origin} holds a server's password, which is left out"
        ));
    }
    typed
}
