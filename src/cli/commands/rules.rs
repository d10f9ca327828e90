//! `sternhalma rules`.

use crate::cli::console::{Console, Failure};
use crate::write::reference;

/// List the presets and rulings that make up a ruleset
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sternhalma rules")]
pub(in crate::cli) struct RulesCommand;

impl RulesCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        console.print(reference::rules())
    }
}
