//! `sternhalma convert`.

mod split;

use crate::ccn::record::Record;
use crate::ccn::replay::ReplayOptions;
use crate::cli::bulk::{BulkRun, RunContext, RunEvent};
use crate::cli::console::{Console, Failure};
use crate::cli::destination::{Destination, FolderPlan, OutputTarget, real_path};
use crate::cli::query::{Query, QueryOptions};
use crate::cli::reading::is_stdin;
use crate::game::board::Coords;
use crate::season::{CheckedGame, Criteria, FilterResult};
use crate::text::count;
use crate::write::UsageError;
use crate::write::actions::trim::{RecordPart, along_side_line, strip};
use crate::write::format::{Conversion, RecordFormat};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Write records as notation, YAML or JSON, losing nothing, or as positions to train on
///
/// A record is written as it stands, legal or not. A game with text that cannot be read is
/// reported and not written, and nor are the positions of an invalid game.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma convert game.ccn --to yaml
  sternhalma convert study.ccn --to ccn --line 2 --strip lines,comments
  sternhalma convert thread.mbox --to ccn --with-names -o game.ccn
  sternhalma convert games/ --to yaml --out-dir archive/
  sternhalma convert league.mbox --split --out-dir games/
  sternhalma convert archive/ --to positions --status over --unique=mirror")]
pub(in crate::cli) struct ConvertCommand {
    /// The form to write; with --split, ccn unless it is given
    #[arg(long, value_name = "FORMAT", ignore_case = true, required = false)]
    #[arg(
        required_unless_present = "split",
        default_value_if("split", "true", "ccn")
    )]
    to: ConvertFormat,
    /// Rewrite hole names in this naming
    #[arg(long, value_name = "NAME", ignore_case = true)]
    to_coords: Option<Coords>,
    /// Write a thread's senders, subject and date as tags
    #[arg(long)]
    with_names: bool,
    /// Leave these out; commas part several
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true)]
    strip: Vec<RecordPart>,
    /// Make this side line the game, counted from 1 in the order written
    #[arg(long, value_name = "N")]
    line: Option<NonZeroUsize>,
    /// Write every game to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a file in this folder for each file read
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// With --out-dir, write a file for each game; a thread's record then overrules the thread
    #[arg(long, requires = "out_dir", conflicts_with_all = ["to_coords", "line"])]
    split: bool,
    /// Overwrite files that exist; --split never does
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    query: QueryOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ConvertFormat {
    Ccn,
    #[value(alias = "yml")]
    Yaml,
    Json,
    Positions,
}

impl ConvertFormat {
    /// None for positions, which are not a record.
    fn record_format(self) -> Option<RecordFormat> {
        match self {
            Self::Ccn => Some(RecordFormat::Ccn),
            Self::Yaml => Some(RecordFormat::Yaml),
            Self::Json => Some(RecordFormat::Json),
            Self::Positions => None,
        }
    }
}

impl ConvertCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        if let Some(folder) = self.out_dir.as_ref().filter(|_| self.split) {
            let no_record = || {
                Failure::with_help(
                    "`--split` writes records, and positions are none",
                    "leave out `--split`",
                )
            };
            return self.split(
                folder,
                self.to.record_format().ok_or_else(no_record)?,
                console,
            );
        }
        let query = Query::new(&self.query, console)?;
        let Query { criteria, run, .. } = &query;
        let separator = self.to.record_format().map_or("", RecordFormat::separator);
        let mut destination = Destination::new(self.target(run, console)?, self.force, separator)?;
        if run.inputs.is_empty() {
            destination.mark_incomplete();
        }
        let mut selection = query.selection(console, |record| self.trim(record).0);
        // Game numbers run on from one input to the next, so that those of one output are unique.
        let mut earlier_games = 0;
        let mut number = 0;
        let mut has_failed_game = false;
        let examine =
            |record, context: &mut RunContext| self.trim_and_convert(record, criteria, context);
        let mail = run.for_each_event(console, examine, |event, console| match event {
            RunEvent::Game(title, result) => {
                number = earlier_games + title.game;
                let (conversion, replaced_turns) = match selection.accept(result) {
                    Some(Ok(converted)) => converted,
                    Some(Err(UsageError { message, help })) => {
                        destination.mark_incomplete();
                        let message = format!("{title}: {message}");
                        return console.report_and_continue(UsageError { message, help }.into());
                    }
                    None => return Ok(()),
                };
                if replaced_turns > 0 {
                    let turns = count(replaced_turns, "turn");
                    console.note(&format!(
                        "{title}: the side line takes the place of {turns}"
                    ));
                }
                for diagnostic in &conversion.diagnostics {
                    console.report(diagnostic, title, None);
                }
                let Some(text) = conversion.into_bytes(number) else {
                    has_failed_game = true;
                    destination.mark_incomplete();
                    return Ok(());
                };
                destination.write_game(&text, console)
            }
            RunEvent::EndOfInput { is_complete } => {
                earlier_games = if destination.is_folder() { 0 } else { number };
                if !is_complete {
                    destination.mark_incomplete();
                }
                destination.finish_input(console)
            }
        })?;
        mail.note_left_out(console);
        query.note_filtered_out(&selection, console);
        let finished = destination.finish(console);
        if self.to == ConvertFormat::Positions && has_failed_game {
            console.note("`--status playing,over` leaves invalid games out");
        }
        finished
    }

    fn target(&self, run: &BulkRun<'_>, console: &mut Console) -> Result<OutputTarget, Failure> {
        if let Some(folder) = &self.out_dir {
            let extension = self
                .to
                .record_format()
                .map_or("jsonl", RecordFormat::extension);
            let also_read = self.query.filter.reaches.as_ref();
            let plan = FolderPlan::new(folder, extension, run, also_read, console)?;
            return Ok(OutputTarget::Folder(plan));
        }
        let Some(path) = self.output.as_ref().filter(|path| !is_stdin(path)) else {
            return Ok(OutputTarget::StandardOutput);
        };
        // A record may be converted in place, but positions cannot be read back.
        let mut files = run.inputs.iter().flat_map(|input| &input.files);
        let is_output = |file: &PathBuf| real_path(file) == real_path(path);
        if self.to == ConvertFormat::Positions && files.any(is_output) {
            return Err(Failure::with_help(
                format!("the positions would overwrite the input {}", path.display()),
                "give `-o` another file",
            ));
        }
        Ok(OutputTarget::File(path.clone()))
    }

    /// The record after `--line` and `--strip`, and how many turns the side line has replaced.
    fn trim(&self, mut record: Record) -> (Record, Result<usize, UsageError>) {
        let mut replaced_turns = 0;
        if let Some(number) = self.line.filter(|_| !record.findings.has_errors()) {
            match along_side_line(&record, number.get()) {
                Ok(found) => (record, replaced_turns) = found,
                Err(error) => return (record, Err(error)),
            }
        }
        if !self.strip.is_empty() {
            strip(&mut record.line, &self.strip);
        }
        (record, Ok(replaced_turns))
    }

    /// Also gives how many turns `--line` has replaced.
    fn trim_and_convert(
        &self,
        record: Record,
        criteria: &Criteria,
        context: &mut RunContext,
    ) -> FilterResult<Result<(Conversion, usize), UsageError>> {
        let (record, replaced_turns) = self.trim(record);
        let result = self.convert(record, criteria, context);
        result.map(|conversion| Ok((conversion, replaced_turns?)))
    }

    fn convert(
        &self,
        record: Record,
        criteria: &Criteria,
        context: &mut RunContext,
    ) -> FilterResult<Conversion> {
        let options = ReplayOptions {
            without_advice: self.to != ConvertFormat::Positions || !context.may_show_error(),
            ..ReplayOptions::default()
        };
        let Some(format) = self.to.record_format() else {
            return criteria.apply(&record, options).map(|outcome| {
                if !outcome.is_valid() {
                    context.count_error();
                }
                let coords = self.to_coords.unwrap_or_default();
                Conversion::positions(CheckedGame::new(&record, &outcome), coords)
            });
        };
        let result = criteria.apply_without_outcome(&record, options);
        result.map(|()| Conversion::record(record, format, self.to_coords, self.with_names))
    }
}
