//! `sternhalma explain`.

use crate::ccn::diagnostic::Code;
use crate::cli::console::{Console, Failure};
use crate::text::{did_you_mean, quoted};
use crate::write::reference;

/// Give the rule behind a diagnostic's code, with an example
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sternhalma explain nothing-to-hop")]
pub(in crate::cli) struct ExplainCommand {
    /// A code from a report; with none, every code is listed
    code: Option<String>,
}

impl ExplainCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let Some(word) = &self.code else {
            return console.print(reference::codes());
        };
        // A code may be pasted as reports write it: `error[no-piece]`.
        let name = word.rsplit('[').next().unwrap_or(word);
        let name = name.trim_end_matches([']', ':']);
        let code = Code::parse(name).ok_or_else(|| {
            let nearest = did_you_mean(name, Code::ALL.iter().map(|code| code.name()));
            Failure::with_help(
                format!("{} is no diagnostic code", quoted(word)),
                nearest.unwrap_or("`sternhalma explain` lists them all".to_owned()),
            )
        })?;
        console.print(reference::explanation(code, console.screen()))
    }
}
