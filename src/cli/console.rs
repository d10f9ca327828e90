//! Standard output, standard error and the exit status.

use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic, Severity};
use crate::ccn::replay::Outcome;
use crate::text::{clean, count};
use crate::write::render::Scene;
use crate::write::report::{self, Screen, Title};
use clap::ColorChoice;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

/// The most errors, and the most warnings and notes, that one run shows.
pub(super) const MOST_REPORTS: usize = 200;

/// The exit status. A worse one replaces a better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine = 0,
    Invalid = 1,
    Trouble = 2,
}

/// Why a command stops short.
#[derive(Debug)]
pub(super) enum Failure {
    /// The reason has been reported.
    Reported,
    /// Bad usage, or a file that cannot be used: the message, and any help.
    Trouble(String, Option<String>),
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::Trouble(message.into(), None)
    }

    pub(super) fn advised(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Trouble(message.into(), Some(help.into()))
    }

    pub(super) fn writing(what: impl std::fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write {what}: {}", cause(error))),
        }
    }
}

/// A diagnostic about the arguments, rather than about a record.
impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Trouble(error.to_string(), error.help().map(str::to_owned))
    }
}

/// The system's words for an error, without its number.
pub(super) fn cause(error: &io::Error) -> String {
    error
        .to_string()
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// By the conventions of <https://no-color.org> and <https://bixense.com/clicolors>.
fn environment_wants_colour(is_terminal: bool) -> bool {
    let value = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let is = |name, word| value(name).is_some_and(|value| value == word);
    let is_forced = value("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_shown = is_terminal && !is("CLICOLOR", "0") && !is("TERM", "dumb");
    value("NO_COLOR").is_none() && (is_forced || is_shown)
}

/// The colour for clap's help and errors, which it writes before it has given the value of
/// `--color`.
pub(super) fn colour_for_clap() -> ColorChoice {
    let arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    let arguments: Vec<String> = arguments.take_while(|it| it != "--").collect();
    let value = |(at, argument): (usize, &String)| {
        let rest = argument
            .strip_prefix("--color")
            .or(argument.strip_prefix("--colour"))?;
        let next = arguments.get(at + 1).filter(|_| rest.is_empty());
        rest.strip_prefix('=')
            .or(next.map(String::as_str))?
            .parse()
            .ok()
    };
    match arguments.iter().enumerate().rev().find_map(value) {
        Some(choice @ (ColorChoice::Always | ColorChoice::Never)) => choice,
        _ if environment_wants_colour(false) => ColorChoice::Always,
        // clap asks which of its two streams is a terminal, but takes even `0` as forcing colour.
        _ if environment_wants_colour(io::stdout().is_terminal() || io::stderr().is_terminal()) => {
            ColorChoice::Auto
        }
        _ => ColorChoice::Never,
    }
}

pub(super) struct Console {
    out: BufWriter<Stdout>,
    choice: ColorChoice,
    status: Status,
    /// Reports take one line each.
    pub terse: bool,
    /// A bar to clear before anything is written to the terminal.
    pub progress: Option<indicatif::ProgressBar>,
    to_terminal: bool,
    /// How many errors, and how many other diagnostics, have been met.
    reports: [usize; 2],
}

impl Console {
    pub(super) fn new(choice: ColorChoice) -> Self {
        let to_terminal = io::stdout().is_terminal();
        let out = BufWriter::with_capacity(1 << 15, io::stdout());
        Self {
            out,
            choice,
            status: Status::Fine,
            terse: false,
            progress: None,
            to_terminal,
            reports: [0; 2],
        }
    }

    /// What standard output can show.
    pub(super) fn screen(&self) -> Screen {
        let measured = || terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into());
        let given = std::env::var("COLUMNS")
            .ok()
            .and_then(|it| it.parse::<u16>().ok());
        let width = given
            .filter(|&it| it > 0)
            .map(usize::from)
            .or_else(measured);
        Screen {
            colour: self.uses_colour(self.to_terminal),
            width,
        }
    }

    fn error_screen(&self) -> Screen {
        let width = terminal_size::terminal_size_of(io::stderr()).map(|size| size.0.0.into());
        Screen {
            colour: self.uses_colour(io::stderr().is_terminal()),
            width,
        }
    }

    pub(super) fn uses_colour(&self, is_terminal: bool) -> bool {
        match self.choice {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => environment_wants_colour(is_terminal),
        }
    }

    pub(super) fn print(&mut self, text: impl AsRef<[u8]>) -> Result<(), Failure> {
        let (out, to_terminal) = (&mut self.out, self.to_terminal);
        let mut write = || {
            out.write_all(text.as_ref())
                .and_then(|()| if to_terminal { out.flush() } else { Ok(()) })
        };
        let written = match &self.progress {
            Some(bar) if to_terminal => bar.suspend(write),
            _ => write(),
        };
        written.map_err(|error| Failure::writing("standard output", &error))
    }

    /// Writes to standard error, after all that has been printed.
    fn tell(&mut self, text: &str) {
        // A failure to flush comes back at the end, and one of standard error has nowhere to go.
        let mut write = || drop((self.out.flush(), io::stderr().write_all(text.as_bytes())));
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub(super) fn note(&mut self, message: &str) {
        self.tell(&format!("note: {}\n", clean(message)));
    }

    pub(super) fn worsen(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Whether further errors are only counted.
    pub(super) fn is_full(&self) -> bool {
        self.reports[0] >= MOST_REPORTS
    }

    /// Shows a diagnostic. An error makes the run fail.
    pub(super) fn report(
        &mut self,
        diagnostic: &Diagnostic,
        title: Title<'_>,
        scene: Option<Scene<'_>>,
    ) {
        self.worsen(if diagnostic.is_error() {
            Status::Invalid
        } else {
            Status::Fine
        });
        let met = &mut self.reports[usize::from(!diagnostic.is_error())];
        *met += 1;
        if *met <= MOST_REPORTS {
            let text = if self.terse {
                report::short(diagnostic, title)
            } else {
                report::full(diagnostic, title, scene, self.error_screen())
            };
            self.tell(&text);
        }
    }

    /// Shows those of an outcome's diagnostics that are `wanted`.
    pub(super) fn report_some(
        &mut self,
        outcome: &Outcome,
        title: Title<'_>,
        wanted: impl Fn(&Diagnostic) -> bool,
    ) {
        let scene = outcome.game().map(|game| Scene::new(game, outcome.coords));
        outcome
            .diagnostics()
            .iter()
            .filter(|found| wanted(found))
            .for_each(|found| self.report(found, title, scene));
    }

    /// Shows an outcome's errors and warnings, and any guess at its encoding.
    pub(super) fn report_faults(&mut self, outcome: &Outcome, title: Title<'_>) {
        self.report_some(outcome, title, |found| {
            found.severity() != Severity::Note
                || found.is(Code::MoreReports)
                || found.is(Code::EncodingGuessed)
        });
    }

    /// Shows why a file cannot be read.
    pub(super) fn unreadable(&mut self, file: &str, error: &io::Error) -> Failure {
        let error = InputFault::Unreadable(cause(error)).into();
        self.tell(&report::short(&error, Title::file(file)));
        self.worsen(Status::Trouble);
        Failure::Reported
    }

    /// Reports the failure of one input among several. Only a closed pipe stops the rest.
    pub(super) fn carry_on(&mut self, result: Result<(), Failure>) -> Result<(), Failure> {
        match result {
            Err(Failure::Trouble(message, help)) => {
                let help = help
                    .iter()
                    .flat_map(|help| help.lines())
                    .map(|line| format!("  help: {}\n", clean(line)));
                self.tell(&format!(
                    "error: {}\n{}",
                    clean(&message),
                    help.collect::<String>()
                ));
                self.worsen(Status::Trouble);
            }
            Err(Failure::Reported) => self.worsen(Status::Invalid),
            other => return other,
        }
        Ok(())
    }

    pub(super) fn finish(mut self, result: Result<(), Failure>) -> ExitCode {
        let flushed = self
            .out
            .flush()
            .map_err(|error| Failure::writing("standard output", &error));
        if self.carry_on(result.and(flushed)).is_err() {
            // What a shell reports for any program whose reader has gone. 0 would vouch for games
            // not yet checked.
            return ExitCode::from(141);
        }
        for (met, noun) in self
            .reports
            .into_iter()
            .zip(["more error", "more lesser report"])
        {
            if met > MOST_REPORTS {
                self.note(&format!(
                    "{} not shown; `check --format json` gives every game's",
                    count(met - MOST_REPORTS, noun)
                ));
            }
        }
        ExitCode::from(self.status as u8)
    }
}
