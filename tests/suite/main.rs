//! Tests of the binary and of the public library. They share one crate, so that they link once.
//!
//! The folders mirror the groups of `src`. Beside them, `docs` tests the documentation, and
//! `source` tests the design. With `STERNHALMA_THOROUGH` set, tests take more seeds and larger input.

mod api;
mod bots;
mod ccn;
mod cli;
mod docs;
mod game;
mod harness;
mod read;
mod season;
mod source;
mod write;
