//! `sternhalma man`.

use crate::cli::Cli;
use crate::cli::console::{Console, Failure};
use crate::text::count;
use clap::CommandFactory;
use clap_mangen::Man;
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
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let commands: Vec<_> = [&program]
            .into_iter()
            .chain(program.get_subcommands())
            .collect();
        let write = |command: &&clap::Command| {
            // clap_mangen would leave out the text of an option that the short help hides.
            let page = Man::new(
                (*command)
                    .clone()
                    .mut_args(|option| option.hide_short_help(false)),
            );
            let source = concat!("sternhalma ", env!("CARGO_PKG_VERSION"));
            page.source(source).generate_to(&self.folder).map(drop)
        };
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| commands.iter().try_for_each(write))
            .map_err(|error| Failure::cannot_write(self.folder.display(), &error))?;
        let pages = count(commands.len(), "page");
        console.print(format!("wrote {pages} to {}\n", self.folder.display()))
    }
}
