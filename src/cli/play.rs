//! `sternhalma move`.

use super::console::{Console, Failure};
use super::editing::Editing;
use super::reading::{self, Reading};
use super::walk;
use crate::diagnostic::text::count;
use crate::diagnostic::{Code, Diagnostic, Location, Site, Source};
use crate::record::{Key, NoteKind, Record};
use crate::render::{self, Scene};
use crate::replay::{complete, last_frame};
use crate::report::standing;
use crate::{input, notation, thread};
use std::path::PathBuf;

/// Judge a move, add it to a record, and print a reply to send
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma move game.ccn d6-e7
  sternhalma move game.ccn b6-f8 --comment \"a ladder\"
  sternhalma move game.ccn --from reply.eml")]
pub(super) struct Move {
    /// The record, in notation, YAML or JSON
    file: PathBuf,
    /// A path, its two ends, `pass` or `resign`; out of turn, `G: resign`
    #[arg(value_name = "MOVE", required_unless_present = "from")]
    words: Vec<String>,
    /// Add the new turns of a mail or a pasted post; `-` is standard input
    #[arg(long, value_name = "REPLY", conflicts_with_all = ["words", "comment"])]
    from: Option<PathBuf>,
    /// A comment to keep with the move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Judge and print, but leave the file as it is
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Move {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        // A reply may be slow to come from standard input, so it is read before the file is locked.
        let mut reply = None;
        if let Some(path) = &self.from {
            let input = walk::input(path, true, console)?;
            reply = Some(
                reading::messages(&input.files, true)
                    .map_err(|error| console.unreadable(&input.name, &error))?,
            );
        }
        // With a reply, `--thread` is about the reply, which is read as one anyway.
        let mut reading = self.reading.clone();
        reading.thread &= reply.is_none();
        let file = Editing::open(&self.file, !self.dry_run, &reading, console)?;
        let (old, before) = (file.record(), file.record().replay());
        if !before.is_valid() {
            console.report_faults(&before, file.title());
            let last_is_illegal =
                before.turns() + 1 == old.line.len() && self.reading.overrides().is_empty();
            let advice = if last_is_illegal {
                "; `sternhalma undo` takes back its last turn"
            } else {
                ""
            };
            console.note(&format!(
                "the record is invalid as it stands, so nothing was added{advice}"
            ));
            return Ok(());
        }
        let mut new = match reply {
            Some(messages) => answered(&file, messages)?,
            None => self.played(old),
        };
        let (played, has_news) = (old.line.len(), new.line.len() > old.line.len());
        if has_news
            && old.tags.get(Key::Termination).is_some()
            && before.game().is_some_and(|game| game.is_over())
        {
            let error = Diagnostic::new(
                Code::GameOver,
                "the game is already over, by its `Result` and `Termination` tags",
            );
            new.findings.push(
                error
                    .advise("to play on, take those tags away")
                    .after_turns(played),
            );
        }
        let (frame, outcome) = last_frame(&new, |_| true);
        let is_old = |found: &Diagnostic| {
            before.diagnostics().iter().any(|old| {
                old.code() == found.code()
                    && old.turn() == found.turn()
                    && old.message() == found.message()
            })
        };
        console.report_some(&outcome, file.title(), |found| !is_old(found));
        let Some(frame) = frame.filter(|_| outcome.is_valid()) else {
            return Err(Failure::Reported);
        };
        if !has_news {
            console.note(&format!(
                "the reply holds no new turn; {} still has {}",
                file.title(),
                count(played, "turn")
            ));
            return Ok(());
        }
        let new = complete(&new);
        let bytes = file.appending(&new)?;
        if !self.dry_run {
            file.save(&bytes)?;
        }
        let board = render::board(&Scene {
            trail: &frame.path,
            ..Scene::new(&frame.game, outcome.coords)
        });
        let board = render::paint(&board, console.screen().colour);
        console.print(format!(
            "{}\n{board}\n{}",
            announcement(&new, played),
            standing::lines(&frame.game, &new.tags)
        ))?;
        if !file.stands_alone(&bytes) {
            console.note("the record is now valid only with these options; `sternhalma fmt --write` with them writes them into it");
        }
        if self.dry_run {
            console.note(&format!("a dry run: {} is unchanged", file.title()));
        }
        Ok(())
    }

    /// The record with the move of the command line, or with the error that says why it is none.
    fn played(&self, old: &Record) -> Record {
        let source = Source::new(
            crate::server::blank_passwords(self.words.join(" ")),
            Location::START,
            Some("your move".into()),
        );
        let mut new = old.clone();
        match notation::one_turn(&Site::new(&source, 0..source.text.len()), &old.tags) {
            Ok(written) => new.line.copy_turn(&written.line, 0),
            Err(error) => new.findings.push(error.after_turns(old.line.len())),
        }
        if let Some(text) = self
            .comment
            .as_deref()
            .filter(|text| !text.trim().is_empty())
        {
            let text = crate::server::blank_passwords(text.to_owned());
            new.line.note(NoteKind::Comment, text, Default::default());
        }
        new
    }
}

/// The record with the new turns of a reply.
fn answered(file: &Editing<'_>, messages: input::Mailbag) -> Result<Record, Failure> {
    let mut threads = input::threads(messages);
    if threads.len() > 1 {
        threads.retain(|thread| {
            thread::games(thread, file.overrides())
                .iter()
                .any(|record| !record.line.is_empty())
        });
    }
    if threads.len() > 1 {
        let message = format!(
            "the reply holds {} threads with a game in them",
            threads.len()
        );
        return Err(Failure::advised(
            message,
            "save only this game's message, and pass that",
        ));
    }
    Ok(thread::extend(
        file.record(),
        &threads.pop().unwrap_or_default(),
        file.overrides(),
    ))
}

/// The turns from `first` on, each with its round. The game's first turn comes with the tags, to agree the rules.
fn announcement(record: &Record, first: usize) -> String {
    let tags = record
        .tags
        .iter()
        .filter(|_| first == 0)
        .map(|tag| notation::write_tag(tag) + "\n");
    let mut out: String = tags.collect();
    out.extend((!out.is_empty()).then_some('\n'));
    let mut round = None;
    for (index, turn) in record.line.turns().enumerate() {
        round = turn.round.or(round);
        if index >= first {
            out = out + &notation::write_turn(record, index, round) + "\n";
        }
    }
    out
}
