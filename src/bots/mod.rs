//! Programs that play: the UGI protocol, and the refereeing of matches.
//!
//! It knows lines of text. Processes, threads and the clock are the caller's.

pub(crate) mod contest;
pub(crate) mod ugi;
