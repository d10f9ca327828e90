//! `engine`, `match` and the example bots.

mod engine;
#[cfg(unix)]
mod matches;
