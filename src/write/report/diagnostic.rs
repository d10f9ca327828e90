//! A diagnostic for a person to read.

use super::excerpt::{Excerpts, source_name};
use super::layout::DEFAULT_WIDTH;
use super::{GameTitle, Screen, indented};
use crate::ccn::diagnostic::{Diagnostic, Location, Severity};
use crate::text::clean;
use crate::write::render::Scene;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use std::fmt::{self, Display};

/// `a.ccn:3:7: error[no-piece]: ...`, as compilers write it.
pub(crate) fn short_diagnostic(diagnostic: &Diagnostic, title: GameTitle<'_>) -> String {
    let location = match diagnostic.span() {
        Some(span) => {
            let Location { line, column } = span.location();
            format!("{}:{line}:{column}", source_name(title.file, span))
        }
        None => clean(title.file),
    };
    let context = match (title.among_others, diagnostic.context()) {
        (true, Some(context)) => format!("game {}, {context}: ", title.game),
        (true, None) => format!("game {}: ", title.game),
        (false, Some(context)) => format!("{context}: "),
        (false, None) => String::new(),
    };
    let kind = severity_and_code(diagnostic);
    format!("{location}: {kind}: {context}{diagnostic}\n")
}

/// `error[no-piece]`.
fn severity_and_code(diagnostic: &Diagnostic) -> String {
    format!("{}[{}]", diagnostic.severity(), diagnostic.code())
}

/// The report with its excerpts and help, and the marked holes on the board of `scene`.
pub(crate) fn full_diagnostic(
    diagnostic: &Diagnostic,
    title: GameTitle<'_>,
    scene: Option<Scene<'_>>,
    screen: Screen,
) -> String {
    if diagnostic.severity() == Severity::Note {
        let help = diagnostic.help().into_iter().flat_map(str::lines);
        let help: String = help.map(|line| format!("  help: {line}\n")).collect();
        return short_diagnostic(diagnostic, title) + &help;
    }
    let theme = if screen.colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    // Unlike `new`, `new_themed` asks nothing of the terminal or the environment.
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_width(screen.width.unwrap_or(DEFAULT_WIDTH).max(40))
        .with_wrap_lines(screen.width.is_some());
    let report = MietteReport {
        diagnostic,
        title,
        excerpts: Excerpts::new(title.file, diagnostic.labels()),
    };
    let mut out = String::new();
    if handler.render_report(&mut out, &report).is_err() {
        return short_diagnostic(diagnostic, title);
    }
    if let Some(scene) = scene.filter(|_| !diagnostic.holes().is_empty()) {
        let scene = Scene {
            game: diagnostic.side_line_game().unwrap_or(scene.game),
            ringed: diagnostic.holes(),
            ..scene
        };
        out = out + "\n" + &indented(&scene.text(screen.colour), 4);
    }
    out + "\n"
}

/// A diagnostic in the form that miette renders.
#[derive(Debug)]
struct MietteReport<'a> {
    diagnostic: &'a Diagnostic,
    title: GameTitle<'a>,
    excerpts: Excerpts,
}

impl Display for MietteReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for MietteReport<'_> {}

impl miette::Diagnostic for MietteReport<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let mut heading = format!("{}: {}", severity_and_code(self.diagnostic), self.title);
        if let Some(context) = self.diagnostic.context() {
            heading += &format!(", {context}");
        }
        Some(Box::new(heading))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.diagnostic.is_error() {
            miette::Severity::Error
        } else {
            miette::Severity::Warning
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.diagnostic.help()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels()))
    }
}
