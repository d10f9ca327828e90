//! Every kind of fault as data, and the message for it. No other module builds a `Diagnostic`.

pub(crate) mod advice;
pub(crate) mod argument;
pub(crate) mod ending;
pub(crate) mod input;
pub(crate) mod link;
pub(crate) mod not_played;
mod path;
pub(crate) mod players;
pub(crate) mod referee;
pub(crate) mod setup;
pub(crate) mod structured;
pub(crate) mod tags;
pub(crate) mod text;
pub(crate) mod thread;
pub(crate) mod turn;
