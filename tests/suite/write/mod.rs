//! Pictures, pages and write-ups.

mod escaping;
mod publish;
mod show;
