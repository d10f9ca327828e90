//! `sternhalma man`.

use crate::cli::Cli;
use crate::cli::console::{Console, Failure};
use crate::text::count;
use clap::CommandFactory;
use std::path::PathBuf;

/// Write a man page for the program, and one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  sternhalma man ~/.local/share/man/man1")]
pub(in crate::cli) struct ManCommand {
    /// The folder for the pages; older pages there are replaced
    folder: PathBuf,
}

impl ManCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let pages = count(1 + Cli::command().get_subcommands().count(), "page");
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.folder))
            .map_err(|error| Failure::cannot_write(self.folder.display(), &error))?;
        console.print(format!("wrote {pages} to {}\n", self.folder.display()))
    }
}
