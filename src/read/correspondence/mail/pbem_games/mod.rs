//! Messages to Richard's PBeM server, which calls a game's number its "board".
//!
//! `split` sorts their commands by game. `apply` rewrites them to what the server would have
//! played, so that merging a thread needs no knowledge of commands.

mod apply;
mod split;

pub(crate) use apply::apply_commands;
pub(crate) use split::split_by_game;
