//! From a stream of bytes to records, whatever the encoding and the kind of input.
//!
//! It never opens a file, and never gives the verdict on a record.

pub(crate) mod correspondence;
pub(crate) mod encoding;
pub(crate) mod input;
pub(crate) mod maildir;
