//! `sternhalma rules`.

use crate::cli::console::{Console, Failure};
use crate::game::rules::{PRESETS, RULINGS};
use crate::write::report::{indented, table};

/// List the presets and rulings that make up a ruleset
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sternhalma rules")]
pub(in crate::cli) struct Rules;

impl Rules {
    pub(in crate::cli) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let mut out = "A ruleset is a list of presets and rulings, applied from left to right.\n\
            Give it as [Rules \"fast ruling-b\"] in a record, or with --rules.\n\nPresets\n"
            .to_owned();
        let presets = PRESETS.iter().map(|preset| {
            let sets = if preset.sets.is_empty() {
                String::new()
            } else {
                format!(" ({})", preset.sets)
            };
            vec![preset.name.to_owned(), format!("{}{sets}", preset.meaning)]
        });
        out += &indented(&table(&presets.collect::<Vec<_>>(), 2), 2);
        out += "\nRulings, each with its default first\n";
        for ruling in RULINGS {
            out += &format!(
                "\n  {}{}\n",
                ruling.question,
                if ruling.set_up { " (set-up)" } else { "" }
            );
            for (word, meaning) in ruling.values {
                out += &format!("    {:<22}  {meaning}\n", format!("{}={word}", ruling.name));
            }
        }
        console.print(out)
    }
}
