//! The reference texts that `rules` and `explain` print.

use super::report::{DEFAULT_WIDTH, GameTitle, Screen, aligned_columns, full_diagnostic, indented};
use crate::ccn::diagnostic::Code;
use crate::ccn::replay::{ReplayOptions, rename, replay};
use crate::game::board::Coords;
use crate::game::rules::{PRESETS, RULINGS};
use crate::read::input::Reader;
use crate::write::render::Scene;

/// Every preset, and every ruling with its values.
pub(crate) fn rules() -> String {
    let mut out = "A ruleset is a list of presets and rulings, applied from left to right.\n\
        Give it as [Rules \"fast ruling-b\"] in a record, or with --rules.\n\nPresets\n"
        .to_owned();
    let presets = PRESETS.iter().map(|preset| {
        let meaning = match preset.sets {
            "" => preset.meaning.to_owned(),
            sets => format!("{} ({sets})", preset.meaning),
        };
        vec![preset.name.to_owned(), meaning]
    });
    out += &indented(&aligned_columns(&presets.collect::<Vec<_>>(), 2), 2);
    out += "\nRulings, each with its default first\n";
    for ruling in RULINGS {
        let kind = if ruling.is_set_up { " (set-up)" } else { "" };
        out += &format!("\n  {}{kind}\n", ruling.question);
        for (word, meaning) in ruling.values {
            out += &format!("    {:<22}  {meaning}\n", format!("{}={word}", ruling.name));
        }
    }
    out
}

/// Every diagnostic code with its severity.
pub(crate) fn codes() -> String {
    let row = |code: &Code| vec![code.name().to_owned(), code.severity().to_string()];
    aligned_columns(&Code::ALL.iter().map(row).collect::<Vec<_>>(), 2)
}

/// The rule behind a code, and an example with the report that it gets.
pub(crate) fn explanation(code: Code, screen: Screen) -> String {
    let width = screen.width.unwrap_or(DEFAULT_WIDTH).min(DEFAULT_WIDTH);
    let rule = textwrap::fill(code.rule(), width);
    let mut out = format!("{}[{}]\n\n{rule}\n", code.severity(), code.name());
    if let Some(example) = code.example() {
        let report = example_report(example, code, screen).unwrap_or_default();
        let report = indented(report.trim_end(), 4);
        let example = indented(example, 4);
        out += &format!("\nFor example, this:\n\n{example}\ngives:\n\n{report}\n");
    }
    out
}

/// The example's report for `code`. Some codes arise only in strict mode, under a time limit, or in renaming holes.
fn example_report(example: &str, code: Code, screen: Screen) -> Option<String> {
    let options = ReplayOptions {
        strict: matches!(code, Code::Prose | Code::LandingsLeftOut),
        time_limit: (code == Code::SlowTurn).then_some(7),
        ..ReplayOptions::default()
    };
    let mut records = Reader::new(example.as_bytes()).flatten();
    records.find_map(|record| {
        let outcome = replay(&record, options);
        let renaming_error = rename(&record, Coords::Rhombus).err();
        let mut diagnostics = outcome.diagnostics().iter().chain(&renaming_error);
        let diagnostic = diagnostics.find(|found| found.is(code))?;
        let scene = outcome.game().map(|game| Scene::new(game, outcome.coords));
        let title = GameTitle::file("example");
        Some(full_diagnostic(diagnostic, title, scene, screen))
    })
}
