//! The CCN format: a game as written, its notation and YAML forms, its replay and its diagnostics.
//!
//! It takes decoded text. It never sees bytes, mail or chats, and never lays out a report.

pub(crate) mod diagnostic;
pub(crate) mod link;
pub(crate) mod notation;
pub(crate) mod parsers;
pub(crate) mod pbem;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod vocabulary;
pub(crate) mod yaml;
