//! `sternhalma explain`.

use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::replay::{Options, rename, replay};
use crate::cli::console::{Console, Failure};
use crate::game::board::Coords;
use crate::read::input::Reader;
use crate::text::{did_you_mean, quoted};
use crate::write::render::Scene;
use crate::write::report::{self, Screen, Title, indented, table};

/// Give the rule behind a diagnostic's code, with an example
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sternhalma explain nothing-to-hop")]
pub(in crate::cli) struct Explain {
    /// A code from a report; with none, every code is listed
    code: Option<String>,
}

impl Explain {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let Some(word) = &self.code else {
            let rows: Vec<_> = Code::ALL
                .iter()
                .map(|code| vec![code.name().to_owned(), code.severity().to_string()])
                .collect();
            return console.print(table(&rows, 2));
        };
        // A code may be pasted as reports write it: `error[no-piece]`.
        let name = word
            .rsplit('[')
            .next()
            .unwrap_or(word)
            .trim_end_matches([']', ':']);
        let code = Code::parse(name).ok_or_else(|| {
            let nearest = did_you_mean(name, Code::ALL.iter().map(|code| code.name()));
            Failure::advised(
                format!("{} is no diagnostic code", quoted(word)),
                nearest.unwrap_or("`sternhalma explain` lists them all".to_owned()),
            )
        })?;
        let screen = console.screen();
        let rule = textwrap::fill(code.rule(), screen.width.unwrap_or(80).min(80));
        console.print(format!("{}[{}]\n\n{rule}\n", code.severity(), code.name()))?;
        if let Some(example) = code.example() {
            let report = report_on(example, code, screen).unwrap_or_default();
            console.print(format!(
                "\nFor example, this:\n\n{}\ngives:\n\n{}\n",
                indented(example, 4),
                indented(report.trim_end(), 4)
            ))?;
        }
        Ok(())
    }
}

/// The report with this code that the example gets, under the option that the code needs.
fn report_on(example: &str, code: Code, screen: Screen) -> Option<String> {
    let options = Options {
        strict: matches!(code, Code::Prose | Code::LandingsLeftOut),
        ..Options::default()
    };
    Reader::new(example.as_bytes())
        .flatten()
        .find_map(|record| {
            let outcome = replay(&record, options, |_, _| {});
            let renaming = rename(&record, Coords::Rhombus).err();
            let found: &Diagnostic = outcome
                .diagnostics()
                .iter()
                .chain(&renaming)
                .find(|found| found.is(code))?;
            Some(report::full(
                found,
                Title::file("example"),
                outcome.game().map(|game| Scene::new(game, outcome.coords)),
                screen,
            ))
        })
}
