//! What the terminal and the environment say about colour and width, and its signals.

use clap::ColorChoice;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Follows the conventions of <https://no-color.org> and <https://bixense.com/clicolors>.
pub(super) fn environment_wants_colour(is_terminal: bool) -> bool {
    let value = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let is = |name, word| value(name).is_some_and(|value| value == word);
    let is_forced = value("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_shown = is_terminal && !is("CLICOLOR", "0") && !is("TERM", "dumb");
    value("NO_COLOR").is_none() && (is_forced || is_shown)
}

/// The colour for clap's help and errors. clap writes those before it returns the value of
/// `--color`, so this looks for that option by itself.
pub(super) fn colour_for_clap() -> ColorChoice {
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let arguments: Vec<String> = arguments.take_while(|word| word != "--").collect();
    let choice = |(index, argument): (usize, &String)| {
        let rest = argument
            .strip_prefix("--color")
            .or(argument.strip_prefix("--colour"))?;
        let next = arguments.get(index + 1).filter(|_| rest.is_empty());
        let value = rest.strip_prefix('=').or(next.map(String::as_str))?;
        value.parse().ok()
    };
    match arguments.iter().enumerate().rev().find_map(choice) {
        Some(choice @ (ColorChoice::Always | ColorChoice::Never)) => choice,
        _ if environment_wants_colour(false) => ColorChoice::Always,
        // With `Auto`, clap checks each stream for a terminal, but misreads `CLICOLOR_FORCE=0`.
        _ if environment_wants_colour(io::stdout().is_terminal() || io::stderr().is_terminal()) => {
            ColorChoice::Auto
        }
        _ => ColorChoice::Never,
    }
}

/// The value of `COLUMNS`, or else the width of the terminal, if standard output is one.
pub(super) fn stdout_width() -> Option<usize> {
    let given = std::env::var("COLUMNS").ok();
    let given = given.and_then(|columns| columns.parse::<u16>().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    let width = given.filter(|&columns| columns > 0).or_else(measured);
    width.map(usize::from)
}

pub(super) fn stderr_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0.into())
}

/// A flag that Ctrl-C and the like set, in place of ending the program. A second signal ends it.
pub(super) fn interruption_flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&flag))?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&flag))?;
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}
