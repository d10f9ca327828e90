//! A diagnostic for a person to read.

use super::excerpt::{Excerpts, source_name};
use super::{Screen, Title, indented};
use crate::ccn::diagnostic::{Diagnostic, Severity};
use crate::text::clean;
use crate::write::render::{self, Scene};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use std::fmt::{self, Display};

/// `a.ccn:3:7: error[no-piece]: ...`, as compilers write it.
pub(crate) fn short(diagnostic: &Diagnostic, title: Title<'_>) -> String {
    let place = diagnostic.site().map_or_else(
        || clean(title.file),
        |site| {
            let location = site.location();
            format!(
                "{}:{}:{}",
                source_name(title.file, site),
                location.line,
                location.column
            )
        },
    );
    let game = title.among_others.then(|| format!("game {}", title.game));
    let when: Vec<&str> = game
        .as_deref()
        .into_iter()
        .chain(diagnostic.moment())
        .collect();
    let when = if when.is_empty() {
        String::new()
    } else {
        when.join(", ") + ": "
    };
    format!(
        "{place}: {}[{}]: {when}{diagnostic}\n",
        diagnostic.severity(),
        diagnostic.code()
    )
}

/// The report with its excerpts and help, and the marked holes on the board of `scene`.
pub(crate) fn full(
    diagnostic: &Diagnostic,
    title: Title<'_>,
    scene: Option<Scene<'_>>,
    screen: Screen,
) -> String {
    if diagnostic.severity() == Severity::Note {
        let help = diagnostic.help().into_iter().flat_map(str::lines);
        return short(diagnostic, title)
            + &help
                .map(|line| format!("  help: {line}\n"))
                .collect::<String>();
    }
    let theme = if screen.colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_width(screen.width.unwrap_or(80).max(40))
        .with_wrap_lines(screen.width.is_some());
    let report = Report {
        diagnostic,
        title,
        excerpts: Excerpts::new(title.file, diagnostic.labels()),
    };
    let mut out = String::new();
    if handler.render_report(&mut out, &report).is_err() {
        return short(diagnostic, title);
    }
    if let Some(scene) = scene.filter(|_| !diagnostic.holes().is_empty()) {
        let board = render::board(&Scene {
            game: diagnostic.board().unwrap_or(scene.game),
            ringed: diagnostic.holes(),
            ..scene
        });
        out = out + "\n" + &indented(&render::paint(&board, screen.colour), 4);
    }
    out + "\n"
}

struct Report<'a> {
    diagnostic: &'a Diagnostic,
    title: Title<'a>,
    excerpts: Excerpts,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let (diagnostic, title) = (self.diagnostic, self.title);
        let moment = diagnostic
            .moment()
            .map(|moment| format!(", {moment}"))
            .unwrap_or_default();
        Some(Box::new(format!(
            "{}[{}]: {title}{moment}",
            diagnostic.severity(),
            diagnostic.code()
        )))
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
