//! The command line: a file for each subcommand in `commands`, and beside it what they share.
//!
//! Only this group knows clap, the terminal, the environment, the clock and the file system. A
//! command parses flags, calls the library and prints. It never parses a record, judges a move or
//! lays out a report itself.

mod bulk;
mod commands;
mod console;
mod destination;
mod editing;
mod files;
mod filter;
mod frame_options;
mod lines;
mod new_game_options;
mod next_command;
mod overview;
mod parallel;
mod picture;
mod progress;
mod query;
mod read_ahead;
mod reading;
mod screen;
mod table_options;
mod terminal;
mod value_enums;
mod walk;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser};
use commands::Command;
use console::Console;
use std::process::ExitCode;

/// Validate, compare, convert, draw and play Chinese checkers games
///
/// Games may be in notation (`R: a5-c5-e3`), YAML, JSON, mail or forum text.
#[derive(Parser)]
#[command(
    name = "sternhalma",
    version,
    max_term_width = 100,
    help_template = overview::template(),
    after_help = "\
Examples:
  sternhalma play
  sternhalma check game.ccn
  sternhalma show thread.mbox

Exit status: 0 fine; 1 an invalid record; 2 bad usage or a file that cannot be read."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(
        long,
        alias = "colour",
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 99
    )]
    color: ColorChoice,
}

/// Runs the `sternhalma` command on the process's arguments, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    let matches = Cli::command()
        .color(terminal::colour_for_clap())
        .get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut console = Console::new(cli.color);
    let result = cli.command.run(&mut console);
    console.finish(result)
}
