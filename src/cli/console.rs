//! Standard output, standard error and the exit status.

use super::terminal;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Code, Diagnostic, Severity};
use crate::ccn::replay::Outcome;
use crate::text::{clean, count};
use crate::write::UsageError;
use crate::write::render::Scene;
use crate::write::report::{self, GameTitle, Screen};
use clap::ColorChoice;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

/// The most errors, and the most warnings and notes, that one run shows.
pub(super) const MAX_REPORTS: usize = 200;

/// The exit status. A worse one replaces a better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ExitStatus {
    Success = 0,
    Invalid = 1,
    /// Bad usage, or a file that cannot be read or written.
    Error = 2,
    /// A match was stopped by a signal. It is the status of a program that Ctrl-C has killed.
    Interrupted = 130,
}

/// Why a command stops early.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    /// The reason has already been printed.
    Reported,
    /// Bad usage, or a file that cannot be written.
    Error(UsageError),
    /// A file that cannot be read, and the operating system's message.
    Unreadable {
        file: String,
        cause: String,
    },
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>) -> Self {
        UsageError::new(message).into()
    }

    pub(super) fn with_help(message: impl Into<String>, help: impl Into<String>) -> Self {
        UsageError::with_help(message, help).into()
    }

    pub(super) fn cannot_read(file: &str, error: &io::Error) -> Self {
        Self::Unreadable {
            file: file.to_owned(),
            cause: os_message(error),
        }
    }

    pub(super) fn cannot_write(what: impl std::fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write {what}: {}", os_message(error))),
        }
    }
}

/// A diagnostic about the arguments, rather than about a record.
impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        UsageError::from(error).into()
    }
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Self {
        Self::Error(error)
    }
}

/// The operating system's message for an error, without the `(os error 2)` at its end.
pub(super) fn os_message(error: &io::Error) -> String {
    let message = error.to_string();
    let words = message.split(" (os error").next();
    words.unwrap_or_default().to_owned()
}

/// Everything that a command prints goes through this, which also keeps the exit status.
pub(super) struct Console {
    stdout: BufWriter<Stdout>,
    stdout_is_terminal: bool,
    colour: ColorChoice,
    status: ExitStatus,
    /// Whether each diagnostic takes only one line.
    pub one_line_reports: bool,
    /// A bar to clear before anything is written to the terminal.
    pub progress: Option<indicatif::ProgressBar>,
    /// During `capture`, what would have gone to standard error.
    captured: Option<String>,
    /// The diagnostics reported so far, including those past the limit.
    errors: usize,
    warnings_and_notes: usize,
}

impl Console {
    pub(super) fn new(colour: ColorChoice) -> Self {
        Self {
            stdout: BufWriter::with_capacity(1 << 15, io::stdout()),
            stdout_is_terminal: io::stdout().is_terminal(),
            colour,
            status: ExitStatus::Success,
            one_line_reports: false,
            progress: None,
            captured: None,
            errors: 0,
            warnings_and_notes: 0,
        }
    }

    /// What standard output can show.
    pub(super) fn screen(&self) -> Screen {
        Screen {
            colour: self.uses_colour(self.stdout_is_terminal),
            width: terminal::stdout_width(),
        }
    }

    fn stderr_screen(&self) -> Screen {
        Screen {
            colour: self.uses_colour(io::stderr().is_terminal()),
            width: terminal::stderr_width(),
        }
    }

    pub(super) fn uses_colour(&self, is_terminal: bool) -> bool {
        match self.colour {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => terminal::environment_wants_colour(is_terminal),
        }
    }

    pub(super) fn print(&mut self, text: impl AsRef<[u8]>) -> Result<(), Failure> {
        let mut write = || {
            self.stdout.write_all(text.as_ref())?;
            if self.stdout_is_terminal {
                self.stdout.flush()?;
            }
            Ok(())
        };
        let written = match &self.progress {
            Some(bar) if self.stdout_is_terminal => bar.suspend(write),
            _ => write(),
        };
        written.map_err(|error| Failure::cannot_write("standard output", &error))
    }

    /// Prints a line that somebody is waiting for.
    pub(super) fn print_line_now(&mut self, line: &str) -> Result<(), Failure> {
        self.print(format!("{line}\n"))?;
        self.stdout
            .flush()
            .map_err(|error| Failure::cannot_write("standard output", &error))
    }

    /// Writes to standard error, after flushing standard output.
    fn write_stderr(&mut self, text: &str) {
        if let Some(captured) = &mut self.captured {
            return captured.push_str(text);
        }
        // `finish` reports a failure to flush. A failure of standard error cannot be reported.
        let mut write = || drop((self.stdout.flush(), io::stderr().write_all(text.as_bytes())));
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Runs `work` with a console that keeps its reports and its failure as text, and has no exit status.
    pub(super) fn capture<T>(
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> (Option<T>, String) {
        let mut console = Self::new(ColorChoice::Never);
        console.captured = Some(String::new());
        console.one_line_reports = true;
        let result = work(&mut console).map_err(|failure| console.report_and_continue(failure));
        (result.ok(), console.captured.unwrap_or_default())
    }

    pub(super) fn note(&mut self, message: &str) {
        self.write_stderr(&format!("note: {}\n", clean(message)));
    }

    pub(super) fn raise_status(&mut self, status: ExitStatus) {
        self.status = self.status.max(status);
    }

    /// Whether bad usage, or a file that cannot be read or written, has been reported.
    pub(super) fn has_failed(&self) -> bool {
        self.status >= ExitStatus::Error
    }

    /// Whether further errors are only counted.
    pub(super) fn is_at_error_limit(&self) -> bool {
        self.errors >= MAX_REPORTS
    }

    /// Shows a diagnostic. An error makes the run fail.
    pub(super) fn report(
        &mut self,
        diagnostic: &Diagnostic,
        title: GameTitle<'_>,
        scene: Option<Scene<'_>>,
    ) {
        let reported = if diagnostic.is_error() {
            self.raise_status(ExitStatus::Invalid);
            &mut self.errors
        } else {
            &mut self.warnings_and_notes
        };
        *reported += 1;
        if *reported <= MAX_REPORTS {
            let text = if self.one_line_reports {
                report::short_diagnostic(diagnostic, title)
            } else {
                report::full_diagnostic(diagnostic, title, scene, self.stderr_screen())
            };
            self.write_stderr(&text);
        }
    }

    /// Shows those of an outcome's diagnostics that are `wanted`.
    pub(super) fn report_matching(
        &mut self,
        outcome: &Outcome,
        title: GameTitle<'_>,
        wanted: impl Fn(&Diagnostic) -> bool,
    ) {
        let scene = outcome.game().map(|game| Scene::new(game, outcome.coords));
        for diagnostic in outcome.diagnostics().iter().filter(|found| wanted(found)) {
            self.report(diagnostic, title, scene);
        }
    }

    /// Shows an outcome's errors and warnings, and any guess at its encoding.
    pub(super) fn report_problems(&mut self, outcome: &Outcome, title: GameTitle<'_>) {
        self.report_matching(outcome, title, |found| {
            found.severity() != Severity::Note
                || found.is(Code::MoreReports)
                || found.is(Code::EncodingGuessed)
        });
    }

    /// Reports the failure of one input among several. Only a closed pipe stops the rest.
    pub(super) fn report_and_continue(&mut self, failure: Failure) -> Result<(), Failure> {
        match failure {
            Failure::Error(UsageError { message, help }) => {
                let mut text = format!("error: {}\n", clean(&message));
                for line in help.iter().flat_map(|help| help.lines()) {
                    text += &format!("  help: {}\n", clean(line));
                }
                self.write_stderr(&text);
                self.raise_status(ExitStatus::Error);
            }
            Failure::Unreadable { file, cause } => {
                let error = InputFault::Unreadable(cause).into();
                self.write_stderr(&report::short_diagnostic(&error, GameTitle::file(&file)));
                self.raise_status(ExitStatus::Error);
            }
            Failure::Reported => self.raise_status(ExitStatus::Invalid),
            Failure::ClosedPipe => return Err(failure),
        }
        Ok(())
    }

    /// Reports the result of a command, and gives the exit status.
    pub(super) fn finish(mut self, result: Result<(), Failure>) -> ExitCode {
        let flushed = self.stdout.flush();
        let flushed = flushed.map_err(|error| Failure::cannot_write("standard output", &error));
        if let Err(failure) = result.and(flushed)
            && self.report_and_continue(failure).is_err()
        {
            // The status of a program killed by SIGPIPE. 0 would claim that the games not yet
            // checked are valid.
            return ExitCode::from(141);
        }
        for (reported, noun) in [
            (self.errors, "more error"),
            (self.warnings_and_notes, "more lesser report"),
        ] {
            if reported > MAX_REPORTS {
                self.note(&format!(
                    "{} not shown; `check --format json` gives every game's",
                    count(reported - MAX_REPORTS, noun)
                ));
            }
        }
        ExitCode::from(self.status as u8)
    }
}
