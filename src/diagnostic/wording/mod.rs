//! Every kind of fault as data, and the words for it. No other part builds a message.

pub(crate) mod input;
pub(crate) mod structured;
pub(crate) mod tags;
pub(crate) mod text;
pub(crate) mod thread;
