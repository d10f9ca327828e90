//! `sternhalma completions`.

use crate::cli::Cli;
use crate::cli::console::{Console, Failure};
use clap::CommandFactory;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sternhalma completions bash > ~/.local/share/bash-completion/completions/sternhalma"
)]
pub(in crate::cli) struct CompletionsCommand {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        // clap_complete panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sternhalma", &mut script);
        console.print(script)
    }
}
