//! `sternhalma fmt`.

use crate::ccn::record::Record;
use crate::ccn::replay::complete_with_outcome;
use crate::cli::console::{Console, ExitStatus, Failure};
use crate::cli::editing::{EditMode, OpenFile};
use crate::cli::reading::{NumberedRecord, ReadOptions};
use crate::cli::walk::{self, InputFiles};
use crate::write::format::RecordFormat;
use crate::write::report::GameTitle;
use std::path::PathBuf;

/// Write records in the canonical form, with seats, labels, rounds and landings filled in
///
/// YAML stays YAML, and JSON stays JSON. Prose is kept as comments.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma fmt typed.txt
  sternhalma fmt --write game.ccn
  sternhalma fmt --check games/")]
pub(in crate::cli) struct FmtCommand {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Rewrite each file in place
    #[arg(short, long, conflicts_with_all = ["check", "game"])]
    write: bool,
    /// Name the files that would change, and exit with 1 if any would
    #[arg(long, conflicts_with = "game")]
    check: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

impl FmtCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let mut has_printed = false;
        for input in walk::find_inputs(&self.paths, self.reading.thread, console)? {
            let mut print = |game: Result<_, Failure>| self.print(game?, &mut has_printed, console);
            let result = if self.write || self.check {
                self.rewrite(&input, console)
            } else if self.reading.game.is_some() {
                print(self.reading.find_game(&input))
            } else {
                self.reading.games(&input).try_for_each(print)
            };
            result.or_else(|failure| console.report_and_continue(failure))?;
        }
        Ok(())
    }

    fn print(
        &self,
        game: NumberedRecord,
        has_printed: &mut bool,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let format = RecordFormat::of(game.syntax);
        let Some(text) = self.formatted(&game.record, format, game.title(), console) else {
            return Ok(());
        };
        if std::mem::replace(has_printed, true) {
            console.print(format.separator())?;
        }
        console.print(text)
    }

    fn rewrite(&self, input: &InputFiles, console: &mut Console) -> Result<(), Failure> {
        let mode = EditMode::change_if(self.write);
        let file = OpenFile::new(&input.files[0], mode, &self.reading, console)?;
        let name = &file.name;
        let format = file.contents.format();
        let games = file.contents.games.iter().enumerate();
        let texts: Vec<_> = games
            .map(|(index, record)| self.formatted(record, format, file.title(index), console))
            .collect();
        let Some(texts) = texts.into_iter().collect::<Option<Vec<String>>>() else {
            console.note(&format!(
                "{name} was left as it is, since part of it cannot be read"
            ));
            return Ok(());
        };
        let bytes = texts.join(format.separator()).into_bytes();
        if bytes == file.bytes {
            return Ok(());
        } else if self.check {
            console.raise_status(ExitStatus::Invalid);
            return console.print(format!("{} would change\n", GameTitle::file(name)));
        }
        let revision = file.contents.rewritten_as(bytes).map_err(|encoding| {
            let encoding = encoding.name();
            Failure::with_help(
                format!("{name} was left as it is: not all of it is {encoding}"),
                "name its encoding with `--encoding`",
            )
        })?;
        file.save(&revision, console)
    }

    /// Reports the record's faults, and returns its canonical text unless part of it cannot be read.
    fn formatted(
        &self,
        record: &Record,
        format: RecordFormat,
        title: GameTitle<'_>,
        console: &mut Console,
    ) -> Option<String> {
        let (completed, outcome) = complete_with_outcome(record);
        let text = format.write(&completed).ok();
        if text.is_none() || !self.check {
            // Renumbering hides a wrong round number and a comment hides a move not played, so say so now.
            console.report_problems(&outcome, title);
        }
        text
    }
}
