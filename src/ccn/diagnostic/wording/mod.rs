//! Every kind of fault as data, and the words for it. No other part builds a message.

pub(crate) mod advice;
pub(crate) mod cast;
pub(crate) mod ending;
pub(crate) mod input;
mod path;
pub(crate) mod setup;
pub(crate) mod structured;
pub(crate) mod tags;
pub(crate) mod text;
pub(crate) mod thread;
pub(crate) mod turn;
