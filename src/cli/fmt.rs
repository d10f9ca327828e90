//! `sternhalma fmt`.

use super::console::{Console, Failure, Status};
use super::editing::{document, not_rewritable};
use super::files::{Draft, read_bounded};
use super::reading::{self, Input, Reading, is_stdin};
use super::walk;

use crate::format::Format;
use crate::input::Document;
use crate::record::Record;
use crate::replay::complete_with_outcome;
use crate::report::Title;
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
pub(super) struct Fmt {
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
    reading: Reading,
}

impl Fmt {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let mut printed = false;
        for found in walk::inputs(&self.paths, self.reading.thread, console)? {
            let result = if self.write || self.check {
                self.rewrite(&found.input, console)
            } else {
                self.print(&found.input, &mut printed, console)
            };
            console.carry_on(result)?;
        }
        Ok(())
    }

    fn print(
        &self,
        input: &Input,
        printed: &mut bool,
        console: &mut Console,
    ) -> Result<(), Failure> {
        self.reading.each_game(input, console, |game, console| {
            let format = Format::of(game.syntax);
            let Some(text) = self.formatted(&game.record, format, game.title(&input.name), console)
            else {
                return Ok(());
            };
            let separator = if std::mem::replace(printed, true) {
                format.separator()
            } else {
                ""
            };
            console.print(separator.to_owned() + &text)
        })
    }

    fn rewrite(&self, input: &Input, console: &mut Console) -> Result<(), Failure> {
        let (path, name) = (&input.files[0], &input.name);
        let (bytes, document, _lock) = if is_stdin(path) && self.check {
            let bytes = reading::open(path)
                .and_then(read_bounded)
                .map_err(|error| console.unreadable(name, &error))?;
            let document = Document::new(&bytes, &self.reading.overrides())
                .map_err(|kind| not_rewritable(name, kind))?;
            (bytes, document, None)
        } else {
            document(path, self.write, &self.reading, console)
                .map(|(bytes, document, lock)| (bytes, document, Some(lock)))?
        };
        let (format, records) = (
            Format::of(document.syntax),
            document.records(&self.reading.overrides()),
        );
        let title = |game| Title {
            file: name,
            game,
            among_others: records.len() > 1,
        };
        let texts: Vec<_> = (1..)
            .zip(&records)
            .map(|(game, record)| self.formatted(record, format, title(game), console))
            .collect();
        let Some(texts) = texts.into_iter().collect::<Option<Vec<String>>>() else {
            console.note(&format!(
                "{name} was left as it is, since part of it cannot be read"
            ));
            return Ok(());
        };
        let text = texts.join(format.separator());
        if text.as_bytes() == bytes {
            Ok(())
        } else if self.check {
            console.worsen(Status::Invalid);
            console.print(format!("{} would change\n", Title::file(name)))
        } else {
            Draft::holding(path, text.as_bytes())?.replace()
        }
    }

    /// Reports the record's faults, and gives its canonical text unless part of it cannot be read.
    fn formatted(
        &self,
        record: &Record,
        format: Format,
        title: Title<'_>,
        console: &mut Console,
    ) -> Option<String> {
        let (whole, outcome) = complete_with_outcome(record);
        let text = format.write(&whole).ok();
        if text.is_none() || !self.check {
            // Renumbering hides a wrong round number and a comment hides a move not played, so say so now.
            console.report_faults(&outcome, title);
        }
        text
    }
}
