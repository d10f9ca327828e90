//! `sternhalma convert`.

use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::ccn::record::Record;
use crate::ccn::replay::{Options, Outcome, reading_faults, rename};
use crate::cli::console::{Console, Failure};
use crate::cli::destination::{Destination, Plan, real};
use crate::cli::filter::{self, Filter};
use crate::cli::reading::{InputFiles, Reading, is_stdin};
use crate::cli::sweep::{Jobs, Sweep, Swept, Vicinity};
use crate::cli::walk;
use crate::game::board::Coords;
use crate::season::{Criteria, Positions, Selection, Sifted, write_names};
use crate::write::format::Format;
use std::path::PathBuf;

/// About as many as JSON takes, so that a game's text need seldom grow.
const BYTES_A_TURN: usize = 44;

/// Write records as notation, YAML or JSON, losing nothing, or as positions to train on
///
/// A record is written as it stands, legal or not. A game with text that cannot be read is
/// reported and not written, and nor are the positions of an invalid game.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma convert game.ccn --to yaml
  sternhalma convert thread.mbox --to ccn --with-names -o game.ccn
  sternhalma convert games/ --to yaml --out-dir archive/
  sternhalma convert archive/ --to positions --status over --unique=mirror")]
pub(in crate::cli) struct Convert {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The form to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Product,
    /// Rewrite hole names in this naming
    #[arg(long, value_name = "NAME", ignore_case = true)]
    to_coords: Option<Coords>,
    /// Write a thread's senders, subject and date as tags
    #[arg(long)]
    with_names: bool,
    /// Write every game to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a file in this folder for each file read
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Product {
    Ccn,
    #[value(alias = "yml")]
    Yaml,
    Json,
    Positions,
}

impl Product {
    /// None for what is no record.
    fn format(self) -> Option<Format> {
        match self {
            Self::Ccn => Some(Format::Ccn),
            Self::Yaml => Some(Format::Yaml),
            Self::Json => Some(Format::Json),
            Self::Positions => None,
        }
    }
}

/// What a thread made of one game.
struct Converted {
    diagnostics: Vec<Diagnostic>,
    /// None if one of the diagnostics says why it cannot be written.
    text: Option<Payload>,
}

enum Payload {
    Record(Vec<u8>),
    Positions(Positions),
}

impl Convert {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let criteria = self.filter.criteria(&self.paths, &self.reading, console)?;
        let found = walk::inputs(&self.paths, self.reading.thread, console)?.into_iter();
        let (inputs, names): (Vec<_>, Vec<_>) = found.map(|it| (it.input, it.relative)).unzip();
        let mut destination = self.destination(&inputs, &names, console)?;
        if inputs.is_empty() {
            destination.miss_game();
        }
        let sweep = Sweep {
            inputs: &inputs,
            reading: &self.reading,
            jobs: self.jobs,
        };
        let examine = |record, around: &mut Vicinity| self.convert(record, &criteria, around);
        // Games are numbered on through the inputs of one output, so that no two share a number.
        let (mut selection, mut earlier, mut number) = (Selection::default(), 0, 0);
        let mut has_refused = false;
        let remarks = sweep.steps(console, examine, |step, console| match step {
            Swept::Game(title, sifted) => {
                number = earlier + title.game;
                let Some(Converted { diagnostics, text }) = selection.admit(sifted) else {
                    return Ok(());
                };
                for found in &diagnostics {
                    console.report(found, title, None);
                }
                let text = match text {
                    Some(Payload::Record(text)) => text,
                    Some(Payload::Positions(positions)) => positions.numbered(number).into_bytes(),
                    None => {
                        has_refused = true;
                        destination.miss_game();
                        return Ok(());
                    }
                };
                destination.write_game(&text, console)
            }
            Swept::End { is_whole } => {
                earlier = if destination.is_folder() { 0 } else { number };
                if !is_whole {
                    destination.miss_game();
                }
                destination.finish_input(console)
            }
        })?;
        remarks.count_left_out(console);
        filter::account_for(&selection, console);
        let finished = destination.finish(console);
        if self.to == Product::Positions && has_refused {
            console.note("`--status playing,over` leaves invalid games out");
        }
        finished
    }

    fn destination(
        &self,
        inputs: &[InputFiles],
        names: &[PathBuf],
        console: &mut Console,
    ) -> Result<Destination, Failure> {
        let separator = self.to.format().map_or("", Format::separator);
        if let Some(folder) = &self.out_dir {
            let extension = self.to.format().map_or("jsonl", Format::extension);
            let others = self.filter.file();
            let plan = Plan::new(folder, extension, (inputs, names), others, console)?;
            return Ok(Destination::folder(plan, self.force, separator));
        }
        let Some(path) = self.output.as_ref().filter(|path| !is_stdin(path)) else {
            return Ok(Destination::standard_output(separator));
        };
        // A record may be converted in place, but positions cannot be read back.
        let mut files = inputs.iter().flat_map(|input| &input.files);
        if self.to == Product::Positions && files.any(|file| real(file) == real(path)) {
            return Err(Failure::advised(
                format!("the positions would overwrite the input {}", path.display()),
                "give `-o` another file",
            ));
        }
        Destination::file(path, self.force, separator)
    }

    fn convert(
        &self,
        record: Record,
        criteria: &Criteria,
        vicinity: &mut Vicinity,
    ) -> Sifted<Converted> {
        let options = Options {
            without_advice: self.to != Product::Positions || !vicinity.may_show_error(),
            ..Options::VERDICT
        };
        match self.to.format() {
            Some(format) if criteria.is_empty() => Sifted::Kept(self.record(record, format), None),
            Some(format) => (criteria.sift(&record, options)).map(|_| self.record(record, format)),
            None => criteria.sift(&record, options).map(|outcome| {
                if !outcome.is_valid() {
                    vicinity.count_error();
                }
                self.positions(&record, &outcome)
            }),
        }
    }

    fn record(&self, mut record: Record, format: Format) -> Converted {
        let mut diagnostics = reading_faults(&record);
        if self.with_names {
            write_names(&mut record);
        }
        let write = |record: &Record| {
            let mut text = Vec::with_capacity(BYTES_A_TURN * (record.line.len() + 8));
            format.write_into(record, &mut text).map(|()| text)
        };
        let written = match self.to_coords {
            _ if record.findings.has_errors() => None,
            Some(coords) => Some(rename(&record, coords).and_then(|it| write(&it))),
            None => Some(write(&record)),
        };
        let text = written.and_then(|it| it.map_err(|error| diagnostics.push(error)).ok());
        Converted {
            diagnostics,
            text: text.map(Payload::Record),
        }
    }

    fn positions(&self, record: &Record, outcome: &Outcome) -> Converted {
        let coords = self.to_coords.unwrap_or_default();
        let end = outcome.game().filter(|_| outcome.is_valid());
        let faults = outcome.diagnostics().iter();
        let faults = faults.filter(|found| found.severity() != Severity::Note);
        Converted {
            diagnostics: faults.cloned().collect(),
            text: end.map(|end| Payload::Positions(Positions::new(record, end, coords))),
        }
    }
}
