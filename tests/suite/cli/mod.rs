//! The commands.

mod analyse;
#[cfg(unix)]
mod atomic_writes;
mod check;
mod colour;
mod conditional_lines;
mod convert;
mod diff;
mod end;
mod fmt;
mod help;
mod legal;
mod many_games;
mod move_and_undo;
mod move_from;
mod new;
mod play;
mod replies;
#[cfg(target_os = "linux")]
mod terminal;
