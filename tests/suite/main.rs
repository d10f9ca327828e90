//! Tests of the binary and of the public library. They share one crate, so that they link once.

mod harness;

mod archives;
mod check;
mod convert;
mod diff;
mod documents;
mod fixtures;
mod fmt;
mod hostile_text;
mod limits;
mod look_up;
mod new;
mod play;
mod properties;
mod show;
mod threads;
mod typed;
#[cfg(unix)]
mod writing;
