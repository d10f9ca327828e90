//! A module for each subcommand. Each parses its flags, calls the library and prints.

pub(super) mod analyse;
pub(super) mod check;
pub(super) mod completions;
pub(super) mod convert;
pub(super) mod diff;
pub(super) mod end;
pub(super) mod explain;
pub(super) mod fmt;
pub(super) mod legal;
pub(super) mod list;
pub(super) mod make_move;
pub(super) mod new;
pub(super) mod publish;
pub(super) mod rules;
pub(super) mod show;
pub(super) mod stats;
pub(super) mod undo;
pub(super) mod view;
